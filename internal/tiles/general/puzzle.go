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
			switch {
			case p.Walls.Has(cell):
				renamed[cell] = Wall
			case int(tile) < p.Home:
				renamed[cell] = tile + 1
			case int(tile) > p.Home:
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

// Push adds the step of a gap to a cell.
func (m *Moves) Push(d grid.Dir, to int) {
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
	if !multi || m.Cells == nil {
		return m.Path.Moves(multi)
	}
	runs := 0
	for i, to := range m.Cells {
		if d := m.Path.At(i); i == 0 || d != m.Path.At(i-1) || int(m.Cells[i-1])+s.Offsets()[d] != int(to) {
			runs++
		}
	}
	return runs
}

// Fits reports whether a tile is of a kind that a goal wants.
func Fits(tile, wanted uint16) bool { return tile == wanted || wanted == Any }

// Loose reports whether the goal leaves open where the gaps end.
func (p Puzzle) Loose() bool { return !slices.Contains(p.Goal, Gap) }

// Reached reports whether a board is the goal.
func (p Puzzle) Reached(tiles []uint16) bool { return slices.EqualFunc(tiles, p.Goal, Fits) }

// After returns the puzzle after some legal moves.
func (p Puzzle) After(m Moves) Puzzle {
	tiles, offsets := slices.Clone(p.Tiles), p.Offsets()
	gap := slices.Index(tiles, Gap)
	for i := range m.Path.Len() {
		offset := offsets[m.Path.At(i)]
		if m.Cells != nil {
			gap = int(m.Cells[i]) - offset
		}
		tiles[gap], tiles[gap+offset], gap = tiles[gap+offset], Gap, gap+offset
	}
	p.Tiles = tiles
	return p
}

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

// GapCells returns where the gaps are, and where the goal shows them.
func (p Puzzle) GapCells() (gaps, homes []int) { return cellsOf(p.Tiles, Gap), cellsOf(p.Goal, Gap) }

// Walls returns which cells are walls, or nil if none is.
func (p Puzzle) Walls() (walls grid.Walls) {
	if slices.Contains(p.Tiles, Wall) {
		for _, kind := range p.Tiles {
			walls = append(walls, kind == Wall)
		}
	}
	return walls
}

// Floor returns the cells that are no walls, as a graph.
func (p Puzzle) Floor() grid.Floor { return grid.NewFloor(p.Shape, p.Walls()) }

// Open reports whether any even permutation can be made: the board has no walls, and
// is neither a line nor the ring of 2x2.
func (p Puzzle) Open() bool { return !p.IsLine() && p.Cells() > 4 && !slices.Contains(p.Tiles, Wall) }

// Solvable reports whether an Open puzzle can be solved. It always can if two tiles or gaps may trade homes, since
// that mends the parity.
func (p Puzzle) Solvable() bool {
	// With so few choices, the only trade may be between the gap and a tile, which need not mend the parity.
	if p.Gaps() == 1 && p.Choices() <= 2 {
		return slices.Collect(p.Assignments()) != nil
	}
	return true
}

// Sound reports whether a puzzle that was received from another process keeps the promises of its type.
func (p Puzzle) Sound() bool {
	if len(p.Tiles) != p.Cells() || len(p.Goal) != p.Cells() {
		return false
	}
	spare, wantsGap := map[uint16]int{}, slices.Contains(p.Goal, Gap)
	for cell, kind := range p.Tiles {
		if (kind == Wall) != (p.Goal[cell] == Wall) {
			return false
		}
		spare[kind]++
		if p.Goal[cell] != Any {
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
