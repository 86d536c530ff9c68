package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/wiring"
)

// BlockMetrics names the metrics of blocks. The first is the default.
var BlockMetrics = []string{string(blocks.PerPiece), string(blocks.PerStraight), string(blocks.PerStep)}

// blockKind is the Kind of blocks.
type blockKind struct {
	resources     *budget.Resources
	reading       blocks.Reading
	width, height int           // 0 unless a size was given
	metric        blocks.Metric // for the puzzles that state none of their own
}

func (s *Solver) blocks(settings Settings) (k *blockKind, err error) {
	metric := cmp.Or(settings.Metric, BlockMetrics[0])
	switch {
	case !slices.Contains(BlockMetrics, metric):
		return nil, fmt.Errorf("metric cannot be %.40q for blocks; use piece, straight or step", metric)
	case settings.Gap != "":
		return nil, errors.New("gap is only for tiles; write . for an empty cell")
	}
	k = &blockKind{resources: s.resources, metric: blocks.Metric(metric)}
	k.reading = blocks.Reading{
		Rules: blocks.Rules(settings.Rules), Goal: settings.Goal, GoalMeans: blocks.Meaning(settings.GoalMeans),
		Along: settings.Along, Gates: settings.Gates, Input: settings.Input, Metric: blocks.Metric(settings.Metric),
		Memory: s.resources.Memory.Limit(),
	}
	if settings.Size != "" {
		k.width, k.height, err = slide.ParseSize(settings.Size)
		if err != nil {
			return nil, option.Errorf("{WithSize}: %w", err)
		}
	}
	return k, nil
}

// solver returns the library's solver for an Ask. It leaves out From and Key.
func (k *blockKind) solver(ask Ask) *blocks.Solver {
	s := wiring.BlockSolver(k.resources, ask.Time, ask.Effort).(*blocks.Solver)
	if ask.Optimal {
		s = s.Optimal()
	}
	if ask.Anytime {
		s = s.Anytime()
	}
	if hear := ask.Progress; hear != nil {
		s = s.WithProgress(func(best blocks.Solution) { hear(Progress{Best: new(k.answerSoFar(best))}) })
	}
	return s
}

// answerSoFar returns the Answer for a solution that comes with no entry.
func (k *blockKind) answerSoFar(s blocks.Solution) Answer {
	return blockAnswer(k.entry(blocks.Entry{Puzzle: s.Start, Metric: s.Metric}), s, nil)
}

// entry and libraryBlocks convert between this package's entries and the library's.
func (k *blockKind) entry(e blocks.Entry) Entry {
	p := &Blocks{Board: e.Puzzle, metric: cmp.Or(e.Metric, k.metric), kind: k}
	return Entry{ID: e.ID, Source: e.Source, Line: e.Line, Moves: e.Moves, Err: e.Err, blocks: p}
}

func libraryBlocks(e Entry) blocks.Entry {
	p := cmp.Or(e.blocks, new(Blocks)) // an entry with an error may have none
	return blocks.Entry{Puzzle: p.Board, Metric: p.metric, ID: e.ID, Source: e.Source, Line: e.Line, Moves: e.Moves, Err: e.Err}
}

func (k *blockKind) Read(r io.Reader) iter.Seq[Entry] {
	return convert(blocks.Read(r, k.reading), k.entry)
}

func (k *blockKind) ReadAttempts(r io.Reader) iter.Seq[Entry] {
	return convert(blocks.ReadAttempts(r, k.reading), k.entry)
}

func (k *blockKind) Parse(text string) Entry {
	e, one := Only(k.Read(strings.NewReader(text)))
	if !one {
		p, err := blocks.Parse(text, k.reading) // which says what is wrong with having several
		e = k.entry(blocks.Entry{Puzzle: p, Err: err})
	}
	e.Err = cmp.Or(e.Err, k.checkSize(e.blocks.Board))
	return e
}

// checkSize returns an error if a size was given, and a puzzle has another.
func (k *blockKind) checkSize(p blocks.Puzzle) error {
	if k.width > 0 && (p.Width() != k.width || p.Height() != k.height) {
		return option.Errorf("the board is %dx%d, not %dx%d; leave out {WithSize}", p.Width(), p.Height(), k.width, k.height)
	}
	return nil
}

func (k *blockKind) Generate(ctx context.Context, o Order, ask Ask) iter.Seq[Entry] {
	if k.reading.Goal != "" {
		return slices.Values([]Entry{{Err: errors.New("the rules give a new block puzzle its goal; leave that out")}})
	}
	pack := blocks.Pack{
		Recipe: blocks.Recipe{
			Rules: cmp.Or(k.reading.Rules, blocks.RushHour), Moves: o.Lengths.Least, Metric: k.metric, Seed: o.Seed,
			Width: k.width, Height: k.height, Walls: o.Walls, Pieces: o.Pieces, UsualShapes: o.UsualShapes,
		},
		Count: o.Count, MostMoves: o.Lengths.Most, Progress: o.Progress,
		Exclude: convertAll(o.Exclude, func(e Entry) blocks.Puzzle { return e.blocks.Board }),
	}
	return func(yield func(Entry) bool) {
		levels, err := k.solver(ask).GeneratePack(ctx, pack)
		for _, level := range levels {
			e := k.entry(blocks.Entry{Puzzle: level.Puzzle})
			e.blocks.Level = &level
			if !yield(e) {
				return
			}
		}
		if err != nil {
			yield(Entry{Err: err})
		}
	}
}

func (k *blockKind) SolveList(ctx context.Context, entries iter.Seq[Entry], ask Ask) iter.Seq2[*Answer, error] {
	return func(yield func(*Answer, error) bool) {
		solver, puzzles := k.solver(ask), convert(entries, libraryBlocks)
		if !ask.BestMoves {
			solver.SolveList(ctx, puzzles, k.metric)(func(a blocks.Answer) bool {
				return yield(new(blockAnswer(k.entry(a.Entry), a.Solution, a.Err)), nil)
			})
			return
		}
		solver.BestMovesList(ctx, puzzles, k.metric)(func(a blocks.Advised) bool {
			answer := blockAnswer(k.entry(a.Entry), a.Solution, a.Err)
			answer.Choices = blockChoices(a.Entry.Puzzle, a.Choices, ask.Spelling, a.Err)
			return yield(&answer, nil)
		})
	}
}

func (k *blockKind) VerifyList(ctx context.Context, entries iter.Seq[Entry], ask Ask) iter.Seq[*Verdict] {
	solver := k.solver(ask)
	if ask.Key != nil {
		solver = solver.WithKey(convertAll(ask.Key, libraryBlocks))
	}
	return convert(solver.VerifyList(ctx, convert(entries, libraryBlocks), k.metric), func(g blocks.Graded) *Verdict {
		e, v := k.entry(g.Entry), &g.Verdict
		verdict := &Verdict{
			Best: blockAnswer(e, v.Best, v.BestErr), Err: g.Err,
			Correct: v.Correct, NotSet: v.NotSet, Solves: v.Solves, Illegal: v.Illegal, Fault: errors.New(v.Fault),
			Length: v.Length, Claimed: v.Claimed, MovesMissing: v.Claimed && v.Length >= 0,
			FirstWaste: v.FirstWaste, Left: v.Left, LeftProven: v.LeftProven,
		}
		if v.End.Width() > 0 {
			verdict.End = e.blocks.at(v.End)
		}
		return verdict
	})
}
