package board

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/slide/slide/internal/text/tiles"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
)

// Goal is one of the usual orders of the tiles, which suit any size, or a given board.
type Goal struct {
	Order Order
	Board Board // if Order is Given
}

// Order says how a Goal arranges the tiles.
type Order uint8

// The orders.
const (
	GapLast Order = iota
	GapFirst
	Snail
	Given
)

// OrderNames has the name of each usual order.
var OrderNames = [Given]string{"last", "first", "snail"}

// GoalOf returns the Goal that was read from some text.
func GoalOf(read tiles.Goal) Goal {
	if read.Grid != nil {
		return Goal{Given, Pack(*read.Grid)}
	}
	return Goal{Order: Order(slices.Index(OrderNames[:], read.Name))}
}

// OfSize returns the goal as a board of some size. A given board must have that size, unless the size is 0x0.
func (g Goal) OfSize(s grid.Shape) (Board, error) {
	if g.Order == Given {
		if s != (grid.Shape{}) && s != g.Board.Shape() {
			return Board{}, fmt.Errorf("the goal is %v, not %v; change one of them", g.Board.Shape(), s)
		}
		return g.Board, nil
	}
	if _, _, err := tiles.ParseSize(s.String()); err != nil {
		return Board{}, err
	}
	return g.Order.arrange(Board{width: uint16(s.W), height: uint16(s.H)}), nil
}

// arrange returns a board with the size and labels of b, and its tiles in one of the usual orders.
func (o Order) arrange(b Board) Board {
	codes := make([]uint16, b.Shape().Cells())
	if o == Snail {
		for i, cell := range b.Shape().Spiral()[:len(codes)-1] {
			codes[cell] = uint16(i + 1)
		}
		return b.With(codes)
	}
	for cell := range codes {
		codes[cell] = uint16(cell)
	}
	if o == GapLast {
		codes = append(codes[1:], tiles.Gap)
	}
	return b.With(codes)
}

// Target is a goal worked out for boards of one size and set of tiles.
type Target struct {
	Board Board
	// Homes has the cell in which each code belongs. It is nil unless the goal is ordinary.
	Homes []uint16

	goal   Goal
	sample Board    // a board that fits the goal
	wants  []uint16 // unless the goal is ordinary, what each cell asks for, in the sample's codes
}

// recent has the last Target of each order, since the boards of a list mostly share one.
var recent [Given + 1]atomic.Pointer[Target]

// Target works the goal out for a board. It fails if the board has another size or other tiles than the goal needs.
func (g Goal) Target(b Board) (*Target, error) {
	if b.Cells() == 0 {
		return nil, errors.New("the board has no cells; make one with New or Parse")
	}
	if t := recent[g.Order].Load(); t != nil && t.goal == g && t.suits(b) {
		return t, nil
	}
	t := &Target{Board: g.Board, goal: g, sample: b}
	switch {
	case g.Order == Given && g.Board.Cells() == 0:
		return nil, errors.New("the goal has no cells; make it from a board")
	case g.Order == Given:
		if err := b.Grid().Fits(g.Board.Grid()); err != nil {
			return nil, err
		}
		if b.Gaps() == nil {
			return nil, errors.New("the board has no gap, so nothing can move; leave a cell empty")
		}
	case b.Ordinary():
		t.Board = g.Order.arrange(b)
	default:
		return nil, b.Grid().Plain()
	}
	switch {
	case t.Board.Ordinary():
		t.Homes = make([]uint16, b.Cells())
		for cell := range t.Homes {
			t.Homes[t.Board.Code(cell)] = uint16(cell)
		}
	// The engines' code for a wildcard is general.Any, so a tile may have that code only if the goal has no wildcard.
	case b.Kinds() > general.Any || b.Kinds() == general.Any && t.Board.HasTile(tiles.Wildcard):
		return nil, errors.New("there are too many different tiles for a goal with wildcards; use a smaller board")
	default:
		t.wants = wantsOf(t.Board, b)
	}
	recent[g.Order].Store(t)
	return t, nil
}

// wantsOf returns what each cell of a goal asks for, in the codes of a board that fits it.
func wantsOf(goal, b Board) []uint16 {
	codes := map[string]uint16{WallLabel: general.Wall}
	for code, label := range b.Labels() {
		codes[label] = uint16(code)
	}
	codes[tiles.Wildcard] = general.Any
	wants := make([]uint16, goal.Cells())
	for cell := range wants {
		wants[cell] = codes[goal.Tile(cell)]
	}
	return wants
}

// suits reports whether a board has the same size, walls and tiles as the sample.
func (t *Target) suits(b Board) bool {
	s := &t.sample
	if s.width != b.width || s.height != b.height || s.labels != b.labels || s.labelSize != b.labelSize {
		return false
	}
	if t.Ordinary() {
		return b.Ordinary()
	}
	surplus := make([]int32, b.Kinds()+1)
	for cell := range b.Cells() {
		if s.IsWall(cell) != b.IsWall(cell) {
			return false
		} else if !b.IsWall(cell) {
			surplus[s.Code(cell)]++
			surplus[b.Code(cell)]--
		}
	}
	return !slices.ContainsFunc(surplus, func(n int32) bool { return n != 0 })
}

// Ordinary reports whether the goal has one gap, no walls or wildcards, and tiles that all differ.
func (t *Target) Ordinary() bool { return t.Homes != nil }

// Puzzle returns a board as the engines see it, if the target is ordinary.
func (t *Target) Puzzle(b Board) grid.Puzzle {
	p := grid.Puzzle{Shape: b.Shape(), Tiles: make([]uint16, b.Cells()), Home: int(t.Homes[tiles.Gap])}
	for cell := range p.Tiles {
		code := b.Code(cell)
		p.Tiles[cell] = t.Homes[code]
		if code == tiles.Gap {
			p.Gap = cell
		}
	}
	return p
}

// BoardOf is the inverse of Puzzle.
func (t *Target) BoardOf(p grid.Puzzle) Board {
	codes := make([]uint16, len(p.Tiles))
	for cell, tile := range p.Tiles {
		codes[cell] = t.Board.Code(int(tile))
	}
	return t.Board.With(codes)
}

// General returns a board as the engines see it, if the target is not ordinary.
func (t *Target) General(b Board) general.Puzzle {
	return general.New(b.Shape(), b.Codes(nil), t.wants)
}

// Bound returns a lower bound on a board's solutions that takes no search, in the multi-tile metric if multi is set.
func (t *Target) Bound(b Board, multi bool) int {
	switch {
	case !t.Ordinary():
		return t.General(b).Bound(multi)
	case multi:
		return t.Puzzle(b).Pushes()
	}
	return t.Puzzle(b).Manhattan()
}

// Reached reports whether a board with the given codes is the goal.
func (t *Target) Reached(codes []uint16) bool {
	if !t.Ordinary() {
		return general.Puzzle{Goal: t.wants}.Reached(codes)
	}
	for cell, code := range codes {
		if code != t.Board.Code(cell) {
			return false
		}
	}
	return true
}

// ErrReplay says that an engine gave a wrong solution or bound.
var ErrReplay = errors.New("internal error: a solution failed its replay; please report this board")

// SolvedBy reports whether some steps are legal, and take a board to the goal. It plays them on the user's
// own board, so that a fault in the engines' relabelling or reflection cannot hide.
func (t *Target) SolvedBy(b Board, steps general.Moves) bool {
	var room [32]uint16
	codes, shape := b.Codes(room[:0]), b.Shape()
	if t.Ordinary() {
		p := grid.Puzzle{Shape: shape, Tiles: codes, Gap: slices.Index(codes, tiles.Gap), Home: tiles.Gap}
		return steps.Cells == nil && p.Play(steps.Path) && t.Reached(codes)
	}
	if steps.Cells != nil && len(steps.Cells) != steps.Path.Len() {
		return false
	}
	for step := range Walk(shape, b.Gap(), steps, false) {
		if gap, err := b.Push(codes, step); err != nil || gap != step.To(shape) {
			return false
		}
	}
	return t.Reached(codes)
}
