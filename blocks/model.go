package blocks

import (
	"math/bits"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// model is a puzzle compiled for the search.
//
// Pieces that are interchangeable form a class. Each class has a list of placings: the places
// where one of its pieces could stand if it were alone on the board. In a packed position, a class
// of one piece is a field with the number of its placing, and a bigger class is a bit for each
// placing. Either way a position is the exclusive or of a code for each piece's placing, so it has
// only one spelling, and a move is two more.
//
// Pieces that move along their length cannot pass their likes, so each is a class of its own.
type model struct {
	Puzzle
	classes  []class
	placings []placing // of all the classes, end to end
	words    int       // in a packed position
	mirrored bool      // whether the goal is as far from a position as from its mirror image
	hopeless bool      // whether the goal wants a piece where none could stand even alone
	lanes    *lanes    // or nil
}

type class struct {
	pieces     []int // in the Puzzle
	first, end int   // its placings
	bit, width int   // where it is in a packed position
	wanted     []int // the placings that the goal wants filled
}

type placing struct {
	cells  []int
	next   [4]int // the placing one step away, or -1
	mirror int
	class  int
}

func compile(p Puzzle) *model {
	m := &model{Puzzle: p}
	done, used := make([]bool, len(p.pieces)), 1 // the first bit marks a position as not empty
	placed := 0                                  // of the goal's pieces
	single := func(piece Piece) bool { return piece.Along || !p.byShape && indexOf(p.goal, piece.Name) >= 0 }
	for i, piece := range p.pieces {
		if done[i] {
			continue
		}
		c := class{first: len(m.placings)}
		m.addPlacings(piece)
		c.end = len(m.placings)
		for j, other := range p.pieces {
			if j == i || !done[j] && !single(piece) && !single(other) && m.find(c, other.Cells) >= 0 {
				done[j], c.pieces = true, append(c.pieces, j)
			}
		}
		for _, want := range p.goal {
			if at := m.find(c, want.Cells); at >= 0 && (p.byShape || want.Name == piece.Name) && len(c.wanted) < len(c.pieces) {
				c.wanted, placed = append(c.wanted, at), placed+1
			}
		}
		if c.width = c.end - c.first; len(c.pieces) == 1 {
			if c.width = bits.Len(uint(c.width - 1)); used%64+c.width > 64 { // a field stays within one word
				used += 64 - used%64
			}
		}
		c.bit, used = min(used, used*c.width), used+c.width
		m.classes = append(m.classes, c)
	}
	m.words, m.hopeless = (used+63)/64, placed < len(p.goal)
	m.mirrored = m.findMirrors()
	m.lanes = newLanes(m)
	return m
}

// addPlacings lists all the places that a piece could get to by itself.
func (m *model) addPlacings(piece Piece) {
	number := map[int]int{piece.Cells[0]: len(m.placings)}
	m.placings = append(m.placings, placing{cells: piece.Cells, class: len(m.classes)})
	for i := len(m.placings) - 1; i < len(m.placings); i++ {
		for _, d := range grid.Dirs {
			piece.Cells, m.placings[i].next[d] = m.placings[i].cells, -1
			cells, ok := m.step(piece, d)
			if !ok {
				continue
			}
			if _, known := number[cells[0]]; !known {
				number[cells[0]], m.placings = len(m.placings), append(m.placings, placing{cells: cells, class: len(m.classes)})
			}
			m.placings[i].next[d] = number[cells[0]]
		}
	}
}

// find returns the placing of a class that has the given cells, or -1.
func (m *model) find(c class, cells []int) int {
	for i := c.first; i < c.end; i++ {
		if slices.Equal(m.placings[i].cells, cells) {
			return i
		}
	}
	return -1
}

// findMirrors pairs each placing with its image from left to right, and reports whether every one
// has an image that plays the same part: in its own class if the goal names it, and otherwise in
// one with as many pieces.
func (m *model) findMirrors() bool {
	image := func(cells []int) []int {
		flipped := make([]int, len(cells))
		for i, cell := range cells {
			flipped[i] = grid.FlipX.Cell(m.shape, cell)
		}
		slices.Sort(flipped)
		return flipped
	}
	if slices.ContainsFunc(m.goal, func(g Piece) bool { return !slices.Equal(g.Cells, image(g.Cells)) }) ||
		slices.ContainsFunc(m.pieces, func(p Piece) bool { return p.Along }) {
		return false
	}
	for i := range m.placings {
		p, own := &m.placings[i], m.classes[m.placings[i].class]
		flipped := image(p.cells)
		p.mirror = m.find(own, flipped)
		for _, c := range m.classes {
			if p.mirror < 0 && own.wanted == nil && c.wanted == nil && len(c.pieces) == len(own.pieces) {
				p.mirror = m.find(c, flipped)
			}
		}
		if p.mirror < 0 {
			return false
		}
	}
	return true
}

// puzzleAt returns the puzzle with its pieces in the given placings.
func (m *model) puzzleAt(placings []uint16) Puzzle {
	p, placed := m.Puzzle, make([]int, len(m.classes))
	p.pieces = slices.Clone(p.pieces)
	for _, i := range placings {
		c := m.placings[i].class
		p.pieces[m.classes[c].pieces[placed[c]]].Cells = m.placings[i].cells
		placed[c]++
	}
	return p
}

// placingsOf is the inverse of puzzleAt, but for the order and the names of like pieces.
func (m *model) placingsOf(p Puzzle) []uint16 {
	placings := make([]uint16, 0, len(p.pieces))
	for _, c := range m.classes {
		for _, piece := range c.pieces {
			placings = append(placings, uint16(m.find(c, p.pieces[piece].Cells)))
		}
	}
	return placings
}
