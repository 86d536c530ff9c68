package cli

import (
	"context"
	"fmt"
	"hash/maphash"
	"iter"
	"strconv"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/phrase"
)

// distances is a flag that is one number, or a range.
type distances struct{ least, most int }

func (d *distances) Type() string { return "range" }

func (d *distances) String() string {
	if d.least == d.most {
		return strconv.Itoa(d.least)
	}
	return fmt.Sprint(d.least, "-", d.most)
}

func (d *distances) Set(text string) (err error) {
	least, most, ranged := strings.Cut(strings.NewReplacer("..", "-", "–", "-", " ", "").Replace(text), "-")
	if !ranged || least == "" {
		least, most = text, text
	}
	if d.least, err = strconv.Atoi(least); err == nil {
		d.most, err = strconv.Atoi(most)
	}
	return err
}

// dealing is which of the boards that can be made are wanted.
type dealing struct {
	count       int
	unique, all bool
	exclude     []string
}

func (d dealing) boards(ctx context.Context, solver *slide.Solver, goal slide.Board, options []slide.Option) (iter.Seq2[slide.Board, error], error) {
	var excluded []slide.Board
	for _, path := range d.exclude {
		entries, err := readBoards("--exclude", path, []slide.Option{slide.WithGoal(slide.GoalOf(goal)), slide.WithSize(goal.Width(), goal.Height())})
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			excluded = append(excluded, e.Board)
		}
	}
	if excluded != nil {
		options = append(options, slide.WithExcluded(excluded))
	}
	if d.unique {
		options = append(options, slide.WithUnique())
	}
	if d.all {
		return solver.Boards(ctx, goal.Width(), goal.Height(), options...), nil
	}
	return solver.Scrambles(ctx, goal.Width(), goal.Height(), d.count, options...), nil
}

// repeats counts the boards of a list that came before, by their hashes.
type repeats struct {
	seed  maphash.Seed
	seen  map[uint64]struct{}
	count int
}

// maxWatched keeps the hashes to a few megabytes.
const maxWatched = 1 << 18

func (r *repeats) see(b slide.Board) {
	hash := maphash.Comparable(r.seed, b)
	if _, seen := r.seen[hash]; seen {
		r.count++
	} else if len(r.seen) < maxWatched {
		r.seen[hash] = struct{}{}
	}
}

func (r *repeats) String() string {
	text := phrase.Count(r.count, "board")
	if len(r.seen) == maxWatched {
		text = "at least " + text
	}
	return text
}
