package slide

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/slide/slide/internal/text/tiles"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
)

// Goal is the arrangement to reach: one of the usual orders, which suit a board of
// any size, or a given board. Goals can be compared with ==. The zero Goal is
// [GapLast].
type Goal struct {
	order order
	board Board
}

type order uint8

const (
	gapLast order = iota
	gapFirst
	snail
	given
)

var orderNames = [given]string{"last", "first", "snail"}

// GapLast returns the goal with the tiles in order and then the gap. Numbers are
// ordered by value, and words alphabetically after them.
func GapLast() Goal { return Goal{order: gapLast} }

// GapFirst returns the goal with the gap and then the tiles in order.
func GapFirst() Goal { return Goal{order: gapFirst} }

// Snail returns the goal with the tiles in a clockwise spiral from the top left,
// and the gap at its end.
func Snail() Goal { return Goal{order: snail} }

// GoalOf returns the goal of reaching b. Tiles with equal labels are
// interchangeable, and a [Wildcard] matches any tile. If b shows no gap, the gaps may end
// on any of its wildcards.
func GoalOf(b Board) Goal { return Goal{given, b} }

func goalOf(read tiles.Goal) Goal {
	if read.Grid != nil {
		return GoalOf(pack(*read.Grid))
	}
	return Goal{order: order(slices.Index(orderNames[:], read.Name))}
}

// ParseGoal reads "last", "first", "snail" or a board, which may have repeated
// tiles, several gaps, walls and wildcards. It heeds [WithSize] and [WithGap].
func ParseGoal(text string, options ...Option) (Goal, error) {
	c, err := configure(options)
	if err != nil {
		return Goal{}, err
	}
	g, err := tiles.ParseGoal(text, tiles.Options{Width: c.width, Height: c.height, Gap: c.gap})
	if err != nil {
		return Goal{}, err
	}
	return goalOf(g), nil
}

// String returns "last", "first", "snail", or the text of the given board.
func (g Goal) String() string {
	if g.order == given {
		return g.board.String()
	}
	return orderNames[g.order]
}

// For returns the goal as a board with the size and tiles of b. It fails if b has
// other tiles than the goal needs.
func (g Goal) For(b Board) (Board, error) {
	t, err := g.resolve(b)
	if err != nil {
		return Board{}, err
	}
	return t.board, nil
}

// agrees reports whether two goals ask the same of a board.
func (g Goal) agrees(other Goal, b Board) bool {
	mine, _ := g.For(b) // one that does not fit gives no board
	theirs, _ := other.For(b)
	return mine == theirs
}

// Board returns the goal as a board of the given size, with its tiles numbered
// from 1. A goal that is a board must have that size, unless the size is 0x0.
func (g Goal) Board(width, height int) (Board, error) {
	if g.order == given {
		if (width != 0 || height != 0) && (width != g.board.Width() || height != g.board.Height()) {
			return Board{}, fmt.Errorf("the goal is %v, not %dx%d; change one of them", g.board.shape(), width, height)
		}
		return g.board, nil
	}
	if _, _, err := ParseSize(grid.Shape{W: width, H: height}.String()); err != nil {
		return Board{}, err
	}
	return g.arrange(Board{width: uint16(width), height: uint16(height)}), nil
}

// arrange returns the goal of one of the usual orders for boards like b.
func (g Goal) arrange(b Board) Board {
	codes := make([]uint16, b.shape().Cells())
	var spiral []int
	if g.order == snail {
		spiral = b.shape().Spiral()
	}
	for i := range len(codes) - 1 {
		switch g.order {
		case gapFirst:
			codes[i+1] = uint16(i + 1)
		case snail:
			codes[spiral[i]] = uint16(i + 1)
		default:
			codes[i] = uint16(i + 1)
		}
	}
	return b.with(codes)
}

// target is a goal worked out for boards of one size and set of tiles.
type target struct {
	goal   Goal
	board  Board
	sample Board    // one that fits
	homes  []uint16 // the cell of each code, if the goal is ordinary
	wants  []uint16 // otherwise, what each cell asks for, in the board's codes
}

// recent has the last target of each kind, since a list's boards mostly share one.
var recent [given + 1]atomic.Pointer[target]

func (g Goal) resolve(b Board) (*target, error) {
	if b.Cells() == 0 {
		return nil, errNoCells
	}
	if t := recent[g.order].Load(); t != nil && t.goal == g && t.suits(b) {
		return t, nil
	}
	t := &target{goal: g, board: g.board, sample: b}
	switch {
	case g.order == given && g.board.Cells() == 0:
		return nil, errors.New("the goal has no cells; make it from a board")
	case g.order == given:
		if err := b.grid().Fits(g.board.grid()); err != nil {
			return nil, err
		}
		if b.Gaps() == nil {
			return nil, errors.New("the board has no gap, so nothing can move; leave a cell empty")
		}
	case b.ordinary():
		t.board = g.arrange(b)
	default:
		return nil, b.grid().Plain()
	}
	if t.board.ordinary() {
		t.homes = make([]uint16, b.Cells())
		for cell := range t.homes {
			t.homes[t.board.code(cell)] = uint16(cell)
		}
	} else {
		// One tile may have the wildcard's code, if the goal has no other: it is all that is left for that cell.
		if b.kinds() > general.Any || b.kinds() == general.Any && t.board.hasTile(Wildcard) {
			return nil, errors.New("there are too many different tiles for a goal with wildcards; use a smaller board")
		}
		t.wants = wantsOf(t.board, b)
	}
	recent[g.order].Store(t)
	return t, nil
}

// suits reports whether a board has the same size, walls and tiles as the sample.
func (t *target) suits(b Board) bool {
	s := t.sample
	if s.width != b.width || s.height != b.height || s.labels != b.labels || s.labelSize != b.labelSize {
		return false
	}
	if t.homes != nil {
		return b.ordinary()
	}
	surplus := make([]int32, b.kinds()+1)
	for cell := range b.Cells() {
		if s.isWall(cell) != b.isWall(cell) {
			return false
		} else if !b.isWall(cell) {
			surplus[s.code(cell)]++
			surplus[b.code(cell)]--
		}
	}
	return !slices.ContainsFunc(surplus, func(n int32) bool { return n != 0 })
}

// puzzle returns a board as the engines see it. The target must be ordinary.
func (t *target) puzzle(b Board) grid.Puzzle {
	p := grid.Puzzle{Shape: b.shape(), Tiles: make([]uint16, b.Cells()), Home: int(t.homes[tiles.Gap])}
	for cell := range p.Tiles {
		code := b.code(cell)
		if p.Tiles[cell] = t.homes[code]; code == tiles.Gap {
			p.Gap = cell
		}
	}
	return p
}

// boardOf is the inverse of puzzle.
func (t *target) boardOf(p grid.Puzzle) Board {
	codes := make([]uint16, len(p.Tiles))
	for cell, tile := range p.Tiles {
		codes[cell] = t.board.code(int(tile))
	}
	return t.board.with(codes)
}

// reached reports whether a board with the given codes is the goal.
func (t *target) reached(codes []uint16) bool {
	if t.homes == nil {
		return general.Puzzle{Goal: t.wants}.Reached(codes)
	}
	for cell, code := range codes {
		if code != t.board.code(cell) {
			return false
		}
	}
	return true
}

func (t *target) manhattan(b Board) int {
	if t.homes == nil {
		return t.general(b).Steps()
	}
	return t.puzzle(b).Manhattan()
}

// Reached reports whether a board is the goal.
func (g Goal) Reached(b Board) bool {
	t, err := g.resolve(b)
	return err == nil && t.reached(b.appendCodes(make([]uint16, 0, 32)))
}
