package grid

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Puzzle is a board as the engines see it. Every tile is named after its home,
// the cell it has in the goal, so the goal is always 0, 1, 2, and so on. The
// gap is the tile named Home.
type Puzzle struct {
	Shape
	Tiles []uint16 // the tile on each cell
	Gap   int      // where the gap is
	Home  int      // where the gap belongs
	// Walls hold their own tiles, which never move. A lower bound for the same puzzle without walls still holds,
	// but only some engines can solve a puzzle that has them.
	Walls Walls `json:",omitempty"`
}

// Solved returns the goal of a shape whose gap belongs at home.
func Solved(s Shape, home int) Puzzle {
	p := Puzzle{Shape: s, Tiles: make([]uint16, s.Cells()), Gap: home, Home: home}
	for cell := range p.Tiles {
		p.Tiles[cell] = uint16(cell)
	}
	return p
}

// Goal returns the puzzle when it is solved.
func (p Puzzle) Goal() Puzzle {
	goal := Solved(p.Shape, p.Home)
	goal.Walls = p.Walls
	return goal
}

// Random returns a solvable puzzle, each one as likely as any other.
func Random(s Shape, home int, rng *rand.Rand) Puzzle {
	p := Solved(s, home)
	if s.IsLine() {
		// Tiles cannot pass each other: only the gap's place is free.
		to := rng.IntN(s.Cells())
		p.Tiles = slices.Insert(slices.Delete(p.Tiles, home, home+1), to, uint16(home))
		p.Gap = to
		return p
	}
	rng.Shuffle(len(p.Tiles), func(i, j int) { p.Tiles[i], p.Tiles[j] = p.Tiles[j], p.Tiles[i] })
	p.Gap = slices.Index(p.Tiles, uint16(home))
	// Swapping the first two tiles pairs each unsolvable arrangement with one
	// solvable one, so mending the former this way keeps the choice uniform.
	if !p.Solvable() {
		p.SwapFirstTiles()
	}
	return p
}

// SwapFirstTiles exchanges the first two tiles, which flips the parity.
func (p Puzzle) SwapFirstTiles() {
	a, b := 0, 1
	if p.Gap <= 1 {
		a, b = 1-p.Gap, 2
	}
	p.Tiles[a], p.Tiles[b] = p.Tiles[b], p.Tiles[a]
}

// Clone returns a copy with its own tiles.
func (p Puzzle) Clone() Puzzle {
	p.Tiles = slices.Clone(p.Tiles)
	return p
}

// IsSolved reports whether every tile is home.
func (p Puzzle) IsSolved() bool { return p.Astray() == 0 }

// Move steps the gap, and reports whether the board had room for that.
func (p *Puzzle) Move(d Dir) bool {
	to, ok := p.Step(p.Gap, d)
	ok = ok && !p.Walls.Has(to)
	if ok {
		p.Tiles[p.Gap], p.Tiles[to] = p.Tiles[to], uint16(p.Home)
		p.Gap = to
	}
	return ok
}

// Play makes the steps of a path, up to the first that would leave the board,
// and reports whether it made them all.
func (p *Puzzle) Play(path Path) bool {
	offsets, across := p.Offsets(), [4]int{Left: -1, Right: 1}
	tiles, gap, legal := p.Tiles, p.Gap, true
	x, _ := p.XY(gap)
	for i := range path.Len() {
		d := path.At(i)
		to := gap + offsets[d]
		x += across[d]
		if uint(x) >= uint(p.W) || uint(to) >= uint(len(tiles)) || p.Walls.Has(to) {
			legal = false
			break
		}
		tiles[gap], gap = tiles[to], to
	}
	tiles[gap], p.Gap = uint16(p.Home), gap
	return legal
}

// After returns the puzzle at the end of a path, and whether the path is legal.
func (p Puzzle) After(path Path) (Puzzle, bool) {
	q := p.Clone()
	legal := q.Play(path)
	return q, legal
}

// SolvedBy reports whether a path is legal and ends at the goal.
func (p Puzzle) SolvedBy(path Path) bool {
	q, ok := p.After(path)
	return ok && q.IsSolved()
}

// Map returns the puzzle, goal included, after the symmetry m.
func (p Puzzle) Map(m Symmetry) Puzzle {
	gap, home := m.Cell(p.Shape, p.Gap), m.Cell(p.Shape, p.Home)
	q := Puzzle{m.Shape(p.Shape), make([]uint16, len(p.Tiles)), gap, home, slices.Clone(p.Walls)}
	for cell, tile := range p.Tiles {
		q.Tiles[m.Cell(p.Shape, cell)] = uint16(m.Cell(p.Shape, int(tile)))
	}
	for cell, wall := range p.Walls {
		q.Walls[m.Cell(p.Shape, cell)] = wall
	}
	return q
}

// Toward returns the puzzle of getting from p to q.
func (p Puzzle) Toward(q Puzzle) Puzzle {
	place := make([]uint16, len(q.Tiles))
	for cell, tile := range q.Tiles {
		place[tile] = uint16(cell)
	}
	r := Puzzle{p.Shape, make([]uint16, len(p.Tiles)), p.Gap, q.Gap, p.Walls}
	for cell, tile := range p.Tiles {
		r.Tiles[cell] = place[tile]
	}
	return r
}

// Inverse returns the puzzle of getting from the goal to p.
func (p Puzzle) Inverse() Puzzle { return p.Goal().Toward(p) }

// String writes the puzzle and its goal ready to paste into a command.
func (p Puzzle) String() string {
	rows := func(tiles []uint16) string {
		var b strings.Builder
		for cell, tile := range tiles {
			if cell > 0 {
				b.WriteByte(" /"[max(0, 1-cell%p.W)])
			}
			label := int(tile)
			if label == p.Home {
				label = 0
			} else if label < p.Home {
				label++
			}
			if p.Walls.Has(cell) {
				b.WriteByte('@')
			} else {
				fmt.Fprint(&b, label)
			}
		}
		return b.String()
	}
	return fmt.Sprintf("%q --goal %q", rows(p.Tiles), rows(Solved(p.Shape, p.Home).Tiles))
}
