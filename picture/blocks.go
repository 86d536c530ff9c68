package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/vision"
)

// BlockMatch is a block puzzle that was read from a picture.
type BlockMatch struct {
	// Puzzle calls the piece to free A, and the others B, C and so on in reading order.
	Puzzle blocks.Puzzle
	// Unsure lists, in order, the cells that may have been misread.
	Unsure []int
	// Bounds is where the board's cells are in the picture.
	Bounds image.Rectangle
}

// ReadBlocks finds the Rush Hour or the Klotski that a screenshot or a photograph shows: its pieces and walls, the
// piece to free, and the exit. Rules or a goal in the Reading hold in place of those that are seen.
//
// If anything is in doubt, ReadBlocks returns its best BlockMatch together with an error that names the cells. A
// puzzle that is quickly proven unsolvable is in doubt, since games set none. With any other error the BlockMatch
// is zero.
func ReadBlocks(screenshot image.Image, r blocks.Reading) (BlockMatch, error) {
	if screenshot == nil {
		return BlockMatch{}, errNoPicture
	}
	seen, ok := vision.ReadBlocks(screenshot)
	if !ok {
		return BlockMatch{}, errors.New("the picture has no Rush Hour or Klotski; crop it to the board, or type the board")
	}
	match, doubt := BlockMatch{Unsure: seen.Unsure, Bounds: seen.Bounds}, seen.Doubt
	if r.Goal == "" {
		r.Goal = fmt.Sprintf("A %d %d", seen.Goal.Y, seen.Goal.X)
		if doubt == nil && seen.GoalDoubt != nil {
			match.Unsure, doubt = cellsOf(seen, seen.Target), option.Errorf("%w; give {WithGoal}", seen.GoalDoubt)
		}
	}
	rules := blocks.Klotski
	if seen.Cars {
		rules = blocks.RushHour
	}
	r.Rules, r.Input = cmp.Or(r.Rules, rules), "letters"
	var err error
	match.Puzzle, err = blocks.Parse(lettered(seen), r)
	if err != nil {
		return BlockMatch{}, fmt.Errorf("the picture shows %s: %w", lettered(seen), err)
	}
	if doubt == nil && unsolvable(match.Puzzle) {
		match.Unsure = cellsOf(seen, seen.Target)
		doubt = errors.New("that piece could never get out, so something has been misread; compare the board with the picture")
	}
	return match, unsure(match.Unsure, seen.Columns, doubt)
}

func cellsOf(seen *vision.Blocks, piece int) (cells []int) {
	for cell, content := range seen.Cells {
		if content == piece {
			cells = append(cells, cell)
		}
	}
	return cells
}

// lettered returns a board as text.
func lettered(seen *vision.Blocks) string {
	// There are enough for any board that is read. The text of a puzzle gives o and x other meanings.
	const letters = "BCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz123456789"
	names := []byte("#." + letters[:seen.Target] + "A" + letters[seen.Target:])
	var rows []string
	for row := range slices.Chunk(seen.Cells, seen.Columns) {
		var text []byte
		for _, content := range row {
			text = append(text, names[content-vision.Wall])
		}
		rows = append(rows, string(text))
	}
	return strings.Join(rows, "/")
}

// unsolvable reports whether a little search proves that a puzzle has no solution.
func unsolvable(p blocks.Puzzle) bool {
	solver := blocks.NewSolver(blocks.Limits{Threads: 1, Memory: 16 << 20, Effort: 1})
	return errors.As(solver.Check(context.Background(), p), new(*blocks.UnsolvableError))
}
