package method

import (
	"context"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/reduce"
)

// hand moves tiles as a person does: one at a time, taking the gap round each to push it on.
type hand struct {
	grid.Puzzle
	fixed []bool // the cells that may not be disturbed
	path  grid.Path
}

// ByHand returns a beginner's moves for stage n of a method. The earlier stages must be done, and the puzzle
// solvable.
func ByHand(p grid.Puzzle, stages []Stage, n int) grid.Path {
	h := &hand{Puzzle: p.Clone(), fixed: make([]bool, p.Cells())}
	for _, s := range stages[:n] {
		h.fix(s.Cells...)
	}
	h.solve(stages[n])
	return h.path
}

func (h *hand) fix(cells ...int) {
	for _, cell := range cells {
		h.fixed[cell] = true
	}
}

func (h *hand) solve(s Stage) {
	switch {
	case s.lines != nil:
		for _, line := range s.lines {
			h.solve(line)
		}
	case s.Lines == "":
		path, _ := reduce.Solve(context.Background(), h.Crop(s.Box)) // that context never ends
		h.play(slices.Collect(path.All())...)
	case len(s.Cells) > 2:
		for _, piece := range s.pieces() {
			h.solve(piece)
		}
	case s.Done(h.Puzzle):
	case len(s.Cells) == 1:
		h.carry(s.Cells[0], s.Cells[0])
	default:
		trial := &hand{Puzzle: h.Clone(), fixed: h.fixed}
		trial.pair(s)
		for i := 0; !s.Done(h.Puzzle); i++ { // stop early if the pair falls into place on the way
			h.play(trial.path.At(i))
		}
	}
	h.fix(s.Cells...)
}

func (h *hand) play(steps ...grid.Dir) {
	for _, d := range steps {
		h.Move(d)
		h.path.Push(d)
	}
}

func (h *hand) where(tile int) int { return slices.Index(h.Tiles, uint16(tile)) }

// route returns the gap's shortest way to a cell, keeping off the fixed cells and the cell avoid.
func (h *hand) route(to, avoid int) (steps []grid.Dir, ok bool) {
	return h.Route(h.Gap, to, func(cell int) bool { return !h.fixed[cell] && cell != avoid })
}

// carry takes a tile to a cell. At each step it goes the way that is quicker for the gap.
func (h *hand) carry(tile, to int) {
	for at := h.where(tile); at != to; {
		var best []grid.Dir
		for _, d := range grid.Dirs {
			next, inside := h.Step(at, d)
			if !inside || h.fixed[next] || h.Distance(next, to) > h.Distance(at, to) {
				continue
			}
			if steps, ok := h.route(next, at); ok && (best == nil || len(steps)+1 < len(best)) {
				steps = append(steps, d.Opposite())
				best = steps
			}
		}
		h.play(best...)
		at -= h.Offsets()[best[len(best)-1]]
	}
}

// pair places the last two tiles of a line. The first is parked in the corner and the second beside
// it, and then both turn in:
//
//	_ a      a b
//	. b  ->  . _
func (h *hand) pair(s Stage) {
	first, corner, inward := s.Cells[0], s.Cells[1], h.Offsets()[s.Inward]
	h.carry(first, corner)
	if h.Gap == first { // out of the dead end
		h.play(s.Inward)
	}
	h.fixed[corner] = true
	if h.where(corner) == first {
		h.free(s)
	}
	h.carry(corner, corner+inward)
	steps, _ := h.route(first, corner+inward)
	h.play(append(steps, s.Along, s.Inward)...)
}

// free lets the second tile of a pair out of the dead end beside the first, which goes back to the
// corner. The gap does that within the two cells and the four next to them:
//
//	b a      . a
//	_ .  ->  . b
//	. .      . _
func (h *hand) free(s Stage) {
	in, on := s.Inward, s.Along
	out, back := in.Opposite(), on.Opposite()
	steps, _ := h.route(s.Cells[0]+h.Offsets()[in], s.Cells[0])
	h.play(append(steps, out, on, in, back, in, on, out, out, back, in, on, in)...)
}
