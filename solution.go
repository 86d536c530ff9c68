package slide

import (
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/slide/slide/internal/text/tiles"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
)

// Solution is the best that is known of a board.
type Solution struct {
	Start, Goal Board
	Metric      Metric

	// Found says whether there are moves that reach the goal. Only a Solution that
	// comes with an error or in a [Progress] can lack them.
	Found bool
	// Length is the number of those moves, in the metric.
	Length int
	// LowerBound is proven: no solution has fewer moves.
	LowerBound int
	// Optimal says that this solution is proven shortest. With an [Algorithm], it says
	// only whether that guarantees it.
	Optimal bool

	// Nodes counts the boards that the searches generated.
	Nodes   int64
	Elapsed time.Duration

	// Iterations is set only by [WithIterations] and [Solver.Estimate]. A board that needs no search has none.
	Iterations []Iteration
	// Stats is set only by an [Algorithm].
	Stats *Stats
	// Stages is set only by a [Method]. In the [Multi] metric the last move of one stage and the first
	// of the next may be one move of the whole.
	Stages []Stage

	path  grid.Path // the gap's steps
	cells []uint16  // with several gaps, the cell that each step goes to
}

// Step is one tile sliding one cell.
type Step struct {
	Move
	Tile string
}

// walk calls visit with each single-tile move, and the codes of the board before
// it, until that returns false.
func (s *Solution) walk(visit func(m Move, codes []uint16) bool) {
	codes, path := s.Start.appendCodes(nil), s.path
	offsets, gap := s.Start.shape().Offsets(), slices.Index(codes, tiles.Gap)
	for i := range path.Len() {
		d := path.At(i)
		cell := gap + offsets[d]
		if s.cells != nil {
			cell = int(s.cells[i])
			gap = cell - offsets[d]
		}
		if !visit(Move{cell, Direction(d.Opposite())}, codes) {
			break
		}
		codes[gap], codes[cell], gap = codes[cell], tiles.Gap, cell
	}
}

// Directions yields the direction of each single-tile step. It is the cheapest way
// to read a long solution.
func (s Solution) Directions() iter.Seq[Direction] {
	return func(yield func(Direction) bool) {
		for i := range s.path.Len() {
			if !yield(Direction(s.path.At(i).Opposite())) {
				return
			}
		}
	}
}

// Steps yields each single-tile step, whatever the metric.
func (s Solution) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		label := s.Start.label
		if s.path.Len() > 4*s.Start.Cells() && s.Start.Cells() > 100 { // spare making each many times
			labels := make([]string, s.Start.kinds()+1)
			for code := range labels {
				labels[code] = s.Start.label(uint16(code))
			}
			label = func(code uint16) string { return labels[code] }
		}
		s.walk(func(m Move, codes []uint16) bool { return yield(Step{m, label(codes[m.Cell])}) })
	}
}

// Moves yields the Length moves, which [Board.Apply] accepts.
func (s Solution) Moves() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		var last Move
		pending, offsets := false, s.Start.shape().Offsets()
		s.walk(func(m Move, _ []uint16) bool {
			// The steps of one push come nearest tile first.
			if pending && (s.Metric == Single || m.Dir != last.Dir || m.Cell+offsets[m.Dir] != last.Cell) && !yield(last) {
				pending = false
				return false
			}
			last, pending = m, true
			return true
		})
		if pending {
			yield(last)
		}
	}
}

// Boards yields the start and the board after each move. It yields nothing unless
// a solution was found.
func (s Solution) Boards() iter.Seq[Board] {
	return func(yield func(Board) bool) {
		if !s.Found || !yield(s.Start) {
			return
		}
		codes := s.Start.appendCodes(nil)
		for m := range s.Moves() {
			if s.Start.push(codes, m) != nil || !yield(s.Start.with(codes)) {
				return
			}
		}
	}
}

// String returns a letter for each step: U, D, L or R, the way the tile slides.
// With several gaps that does not say which tile; [Solution.Steps] does.
func (s Solution) String() string {
	letters := make([]byte, 0, s.path.Len())
	for d := range s.Directions() {
		letters = append(letters, d.Letter())
	}
	return string(letters)
}

// setMoves makes the solution that of some moves, as far as they are legal.
func (s *Solution) setMoves(moves []Move) {
	s.path, s.cells = grid.Path{}, nil
	codes, shape, several := s.Start.appendCodes(nil), s.Start.shape(), len(s.Start.Gaps()) > 1
	for _, m := range moves {
		end, err := s.Start.reach(codes, m)
		if err != nil {
			break
		}
		for offset := shape.Offsets()[m.Dir]; end != m.Cell; end -= offset {
			codes[end], codes[end-offset] = codes[end-offset], tiles.Gap
			if s.path.Push(grid.Dir(m.Dir.Opposite())); several {
				s.cells = append(s.cells, uint16(end-offset))
			}
		}
	}
	s.Found, s.Length = true, s.measure()
}

// measure counts the moves in the metric.
func (s *Solution) measure() int {
	return general.Moves{Path: s.path, Cells: s.cells}.Length(s.Start.shape(), s.Metric == Multi)
}

var errReplay = errors.New("internal error: a solution failed its replay; please report this board")

// replay checks the moves on the user's own board, so that a fault in relabelling
// or reflection cannot hide.
func (s *Solution) replay(t *target) error {
	var room [32]uint16
	p := grid.Puzzle{Shape: s.Start.shape(), Tiles: s.Start.appendCodes(room[:0]), Home: tiles.Gap}
	p.Gap = slices.Index(p.Tiles, tiles.Gap)
	legal := s.cells == nil || len(s.cells) == s.path.Len() && t.homes == nil && !slices.ContainsFunc(s.cells, func(c uint16) bool { return int(c) >= p.Cells() })
	if t.homes != nil {
		legal = legal && p.Play(s.path)
	}
	// Among walls and other gaps, each step needs a closer look.
	for i := 0; t.homes == nil && legal && i < s.path.Len(); i++ {
		d := s.path.At(i)
		if s.cells != nil {
			p.Gap, legal = p.Step(int(s.cells[i]), d.Opposite())
		}
		to, inside := p.Step(p.Gap, d)
		legal = legal && inside && p.Tiles[p.Gap] == tiles.Gap && p.Tiles[to] != tiles.Gap && !s.Start.isWall(to) && p.Move(d)
	}
	if !legal || s.LowerBound > s.Length || s.Length != s.measure() || !t.reached(p.Tiles) {
		return errReplay
	}
	return nil
}
