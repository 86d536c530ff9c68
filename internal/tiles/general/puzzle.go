// Package general handles the puzzles that are more than a permutation: those with
// tiles that are alike, goals with wildcards, several gaps, or walls.
//
// Choosing a home for every tile turns such a puzzle into an ordinary one, which the
// fast engines can solve. But the shortest solution is the least over all such choices,
// so a proof needs either all of them, if they are few, or this package's own search.
package general

import (
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// What a cell may hold, besides a kind of tile numbered from 1.
const (
	Gap  = 0
	Any  = 0xfffe // in a goal, any tile; on a board, a tile that no cell asks for
	Wall = 0xffff
)

// Puzzle is a board and its goal. They have the same walls, and the board has at least
// the tiles that the goal asks for. The goal has as many gaps, or else none, and then they
// may end on any of its wildcards.
type Puzzle struct {
	grid.Shape
	Tiles, Goal []uint16
}

// New returns a Puzzle, with the tiles that the goal does not ask for made all alike.
func New(s grid.Shape, tiles, goal []uint16) Puzzle {
	wanted := map[uint16]bool{Gap: true}
	for _, kind := range goal {
		wanted[kind] = true
	}
	p := Puzzle{s, slices.Clone(tiles), goal}
	for cell, kind := range tiles {
		if !wanted[kind] {
			p.Tiles[cell] = Any
		}
	}
	return p
}

// Ordinary returns a puzzle of fewer than Any cells, whose tiles are all different, as
// a Puzzle.
func Ordinary(p grid.Puzzle) Puzzle {
	kinds := func(tiles []uint16) []uint16 {
		renamed := make([]uint16, len(tiles))
		for cell, tile := range tiles {
			if int(tile) < p.Home {
				renamed[cell] = tile + 1
			} else if int(tile) > p.Home {
				renamed[cell] = tile
			}
		}
		return renamed
	}
	return Puzzle{p.Shape, kinds(p.Tiles), kinds(grid.Solved(p.Shape, p.Home).Tiles)}
}

// Moves is a solution. With several gaps a direction does not say which one steps, so
// Cells has the cell that it steps to.
type Moves struct {
	Path  grid.Path
	Cells []uint16
}

func (m *Moves) push(d grid.Dir, to int) {
	m.Path.Push(d)
	m.Cells = append(m.Cells, uint16(to))
}

// Then returns the moves of m and then those of n.
func (m Moves) Then(n Moves) Moves {
	path := m.Path.Clone()
	path.Extend(n.Path, 0, n.Path.Len())
	return Moves{path, slices.Concat(m.Cells, n.Cells)}
}

// Length returns the number of moves in either metric.
func (m Moves) Length(s grid.Shape, multi bool) int {
	switch {
	case !multi:
		return m.Path.Len()
	case m.Cells == nil:
		return m.Path.Runs()
	}
	runs := 0
	for i, to := range m.Cells {
		if d := m.Path.At(i); i == 0 || d != m.Path.At(i-1) || int(m.Cells[i-1])+s.Offsets()[d] != int(to) {
			runs++
		}
	}
	return runs
}

func fits(tile, wanted uint16) bool { return tile == wanted || wanted == Any }

// loose reports whether the goal leaves open where the gaps end.
func (p Puzzle) loose() bool { return !slices.Contains(p.Goal, Gap) }

// Reached reports whether a board is the goal.
func (p Puzzle) Reached(tiles []uint16) bool { return slices.EqualFunc(tiles, p.Goal, fits) }

func cellsOf(kinds []uint16, kind uint16) (cells []int) {
	for cell, k := range kinds {
		if k == kind {
			cells = append(cells, cell)
		}
	}
	return cells
}

// Gaps returns the number of gaps.
func (p Puzzle) Gaps() int { return len(cellsOf(p.Tiles, Gap)) }

// Open reports whether any even permutation can be made: the board has no walls, and
// is neither a line nor the ring of 2x2.
func (p Puzzle) Open() bool { return !p.IsLine() && p.Cells() > 4 && !slices.Contains(p.Tiles, Wall) }

// Ruling is what is known of solvability without a search.
type Ruling int

// The rulings.
const (
	Unknown Ruling = iota
	Solvable
	WrongOrder  // on a line
	WrongParity // of the only way to give the tiles homes
	WalledOff   // some part that the walls cut off has the wrong tiles, or no gap
)

// Rule decides solvability where a theorem does.
func (p Puzzle) Rule() Ruling {
	for _, room := range p.rooms() {
		if ruling := p.ruleRoom(room); ruling != Unknown {
			return ruling
		}
	}
	switch {
	case p.IsLine() && !p.loose():
		return Solvable
	case p.IsLine():
		return Unknown
	case p.Gaps() == 1 && p.Choices() == 1 && !p.Assign().Solvable():
		return WrongParity // which holds among walls too
	case p.Gaps() == 1 && p.Choices() == 2 && p.Open() && slices.Collect(p.Assignments()) == nil:
		return WrongParity // the gap and one tile may trade places, which need not help
	case p.Open():
		return Solvable
	}
	return Unknown
}

// rooms returns the parts of the board that walls keep apart, each in reading order.
func (p Puzzle) rooms() (rooms [][]int) {
	seen := make([]bool, p.Cells())
	for start, kind := range p.Tiles {
		if kind == Wall || seen[start] {
			continue
		}
		room := []int{start}
		seen[start] = true
		for i := 0; i < len(room); i++ {
			for _, d := range grid.Dirs {
				if next, ok := p.Step(room[i], d); ok && p.Tiles[next] != Wall && !seen[next] {
					seen[next], room = true, append(room, next)
				}
			}
		}
		slices.Sort(room)
		rooms = append(rooms, room)
	}
	return rooms
}

// ruleRoom returns why one room cannot be solved, or Unknown.
func (p Puzzle) ruleRoom(room []int) Ruling {
	surplus := map[uint16]int{}
	var tiles, wanted []uint16
	for _, cell := range room {
		surplus[p.Tiles[cell]]++
		surplus[p.Goal[cell]]--
		if p.Tiles[cell] != Gap {
			tiles = append(tiles, p.Tiles[cell])
		}
		if p.Goal[cell] != Gap {
			wanted = append(wanted, p.Goal[cell])
		}
	}
	for kind, n := range surplus {
		if n < 0 && kind != Any || n > 0 && kind == Gap && !p.loose() {
			return WalledOff
		}
	}
	switch {
	case slices.EqualFunc(tiles, wanted, fits):
	case len(tiles) == len(room):
		return WalledOff
	case p.IsLine() && !p.loose():
		return WrongOrder
	}
	return Unknown
}

// Sound reports whether a puzzle from elsewhere keeps the promises of its type.
func (p Puzzle) Sound() bool {
	if len(p.Tiles) != p.Cells() || len(p.Goal) != p.Cells() {
		return false
	}
	spare, wantsGap := map[uint16]int{}, slices.Contains(p.Goal, Gap)
	for cell, kind := range p.Tiles {
		if (kind == Wall) != (p.Goal[cell] == Wall) {
			return false
		}
		if spare[kind]++; p.Goal[cell] != Any {
			spare[p.Goal[cell]]--
		}
	}
	for _, n := range spare {
		if n < 0 {
			return false
		}
	}
	return slices.Contains(p.Tiles, Gap) && (!wantsGap || spare[Gap] == 0)
}
