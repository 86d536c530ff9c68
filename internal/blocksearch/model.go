package blocksearch

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/slide/slide/internal/tiles/grid"
)

// model is a puzzle compiled for the search.
//
// Pieces that are interchangeable form a class. Each class has a list of placings: the places that one of its pieces
// could reach if it were alone on the board. In a packed position, a class of one piece is a field with the number
// of its placing, and a bigger class has a bit for each placing. Either way, each placing has a code, and a position
// is the exclusive or of the codes of its pieces' placings. So swapping interchangeable pieces leaves it the same,
// and a move takes two more exclusive ors.
//
// Like pieces that are held to an axis cannot pass each other, so nothing is gained by making them interchangeable.
// Each is a class of its own, unless several of them may fill the same target.
type model struct {
	Puzzle
	classes  []class
	placings []placing // those of each class in turn
	words    int       // the length of a packed position
	mirrored bool      // whether every position is as far from the goal as its mirror image is
	hopeless bool      // whether some target could not be filled even on an otherwise empty board
	lanes    *lanes    // a faster way to find moves, or nil if the puzzle does not suit it
}

type class struct {
	pieces     []int // indices of Puzzle.Pieces
	first, end int   // its range of model.placings
	bit, width int   // its range of bits in a packed position
	wanted     []int // the placings that the goal wants filled
	// byCorner finds a placing by its first cell. An entry is 1 for the class's first placing, 2 for its second and
	// so on, or 0 if no placing starts on that cell.
	byCorner []uint16
}

type placing struct {
	cells  []int
	next   [4]int // for each direction, the placing one step away, or -1
	mirror int    // the placing that is its mirror image, if the model is mirrored
	class  int
}

// grouping says which like pieces share a class.
type grouping bool

const (
	// together puts in one class all the like pieces that the goal does not tell apart, which gives the fewest positions.
	together grouping = false
	// apart puts pieces in one class only if they may fill the same target, so that refinement can take each other
	// piece off the board by itself.
	apart grouping = true
)

// compile makes the model of a puzzle, in memory that it charges to an account.
func compile(p Puzzle, like grouping, a *account) (*model, error) {
	m := &model{Puzzle: p}
	done, used := make([]bool, len(p.Pieces)), 1 // bit 0 is always set, so that zero can mark an empty slot
	placed := 0                                  // the targets that some class can fill
	for i, piece := range p.Pieces {
		if done[i] {
			continue
		}
		c, err := m.newClass(piece, a)
		if err != nil {
			return nil, err
		}
		isWanted := func(t Target) bool { return p.standsIn(i, t.Piece) && m.find(&c, t.Cells) >= 0 }
		shared := like == together && piece.Axis == BothAxes || slices.ContainsFunc(p.Goal, isWanted)
		for j, other := range p.Pieces {
			isLike := !done[j] && piece.hasRulesOf(other) && m.find(&c, other.Cells) >= 0
			if j == i || shared && isLike && (p.standsIn(i, j) || !p.isKey(i) && !p.isKey(j)) {
				done[j], c.pieces = true, append(c.pieces, j)
			}
		}
		for _, want := range p.Goal {
			if isWanted(want) && len(c.wanted) < len(c.pieces) {
				c.wanted, placed = append(c.wanted, m.find(&c, want.Cells)), placed+1
			}
		}
		c.width = c.end - c.first
		if len(c.pieces) == 1 {
			c.width = bits.Len(uint(c.width - 1))
			if used%64+c.width > 64 { // a field stays within one word
				used += 64 - used%64
			}
		}
		c.bit, used = min(used, used*c.width), used+c.width
		m.classes = append(m.classes, c)
	}
	m.words, m.hopeless = (used+63)/64, placed < len(p.Goal)
	m.mirrored = like == together && m.findMirrors(a)
	m.lanes = newLanes(m)
	return m, a.spend(0)
}

// newClass returns a class with no pieces yet, and lists all the places that a piece could get to
// by itself.
func (m *model) newClass(piece Piece, a *account) (class, error) {
	// There is at most one placing for each cell. Appending may double the memory that the list takes.
	err := a.reserve(len(m.Walls) * (2*int(unsafe.Sizeof(placing{})) + 8*len(piece.Cells)))
	if err != nil {
		return class{}, err
	}
	c := class{first: len(m.placings), byCorner: make([]uint16, len(m.Walls))}
	add := func(cells []int) {
		m.placings = append(m.placings, placing{cells: cells, class: len(m.classes)})
		c.byCorner[cells[0]] = uint16(len(m.placings) - c.first)
	}
	add(piece.Cells)
	for i := c.first; i < len(m.placings); i++ {
		piece.Cells = m.placings[i].cells
		for _, d := range grid.Dirs {
			m.placings[i].next[d] = -1
			if !m.canStep(piece, d) {
				continue
			}
			offset := m.Shape.Offsets()[d]
			corner := piece.Cells[0] + offset
			if c.byCorner[corner] == 0 {
				add(shifted(piece.Cells, offset))
			}
			m.placings[i].next[d] = c.first + int(c.byCorner[corner]) - 1
		}
	}
	c.end = len(m.placings)
	return c, a.spend(placingWork * (c.end - c.first))
}

// placingWork is about what it costs to make a placing, in the units of [account.spend].
const placingWork = 16

func shifted(cells []int, offset int) []int {
	moved := make([]int, len(cells))
	for i, cell := range cells {
		moved[i] = cell + offset
	}
	return moved
}

// sample returns a piece of a class.
func (m *model) sample(c *class) Piece { return m.Pieces[c.pieces[0]] }

// isComplete reports whether the goal places every piece, and so is a single position.
func (m *model) isComplete() bool { return !m.hopeless && len(m.Goal) == len(m.Pieces) }

// find returns the placing of a class that has the given cells, or -1.
func (m *model) find(c *class, cells []int) int {
	at := c.first + int(c.byCorner[cells[0]]) - 1
	if at < c.first || !slices.Equal(m.placings[at].cells, cells) {
		return -1
	}
	return at
}

// findMirrors pairs each placing with its image from left to right, and reports whether a position and its image can
// be treated as one. That needs every target to be symmetric, and every placing to have an image that plays the same
// part. For a class with targets the image must be in the same class. For any other, it may be in a class with no
// targets, as many pieces and the same rules. The result is false if the account is interrupted.
func (m *model) findMirrors(a *account) bool {
	image := func(cells []int) []int {
		flipped := make([]int, len(cells))
		for i, cell := range cells {
			flipped[i] = grid.FlipX.Cell(m.Shape, cell)
		}
		slices.Sort(flipped)
		return flipped
	}
	if slices.ContainsFunc(m.Goal, func(g Target) bool { return !slices.Equal(g.Cells, image(g.Cells)) }) ||
		slices.ContainsFunc(m.Pieces, func(p Piece) bool { return p.Axis != BothAxes }) {
		return false
	}
	for i := range m.placings {
		p, own := &m.placings[i], &m.classes[m.placings[i].class]
		flipped := image(p.cells)
		p.mirror = m.find(own, flipped)
		for j := 0; p.mirror < 0 && j < len(m.classes); j++ {
			c := &m.classes[j]
			if own.wanted == nil && c.wanted == nil && len(c.pieces) == len(own.pieces) && m.sample(c).hasRulesOf(m.sample(own)) {
				p.mirror = m.find(c, flipped)
			}
		}
		if p.mirror < 0 || a.spend(placingWork) != nil {
			return false
		}
	}
	// Two classes of one shape may both have chosen the same class for their images.
	for i, p := range m.placings {
		if m.placings[p.mirror].mirror != i {
			return false
		}
	}
	return true
}

// cellsAt returns the cells of each piece, given the placings of all in any order.
func (m *model) cellsAt(placings []uint16) [][]int {
	cells, placed := make([][]int, len(m.Pieces)), make([]int, len(m.classes))
	for _, i := range placings {
		c := m.placings[i].class
		cells[m.classes[c].pieces[placed[c]]] = m.placings[i].cells
		placed[c]++
	}
	return cells
}

// start returns the placing of each piece at the start.
func (m *model) start() []uint16 {
	placings := make([]uint16, len(m.Pieces))
	for i := range m.classes {
		c := &m.classes[i]
		for _, piece := range c.pieces {
			placings[piece] = uint16(m.find(c, m.Pieces[piece].Cells))
		}
	}
	return placings
}

// goal returns the placings that the goal wants filled.
func (m *model) goal() (placings []uint16) {
	for _, c := range m.classes {
		for _, at := range c.wanted {
			placings = append(placings, uint16(at))
		}
	}
	return placings
}

// floor returns how many cells are not walls, and how many of those no piece covers.
func (m *model) floor() (cells, empty int) {
	cells = len(m.Walls) - grid.Walls(m.Walls).Count()
	empty = cells
	for _, piece := range m.Pieces {
		empty -= len(piece.Cells)
	}
	return cells, empty
}

// mostMoves returns an upper bound on the number of legal moves in any position.
func (m *model) mostMoves(metric Metric) (n int) {
	_, empty := m.floor()
	reach := [...]int{PerPiece: maxCells, PerStraight: m.Shape.W + m.Shape.H, PerStep: 4}[metric]
	for _, c := range m.classes {
		// A piece's first cell must come to an empty cell or to another of its own.
		n += len(c.pieces) * min(reach, c.end-c.first-1, empty+len(m.placings[c.first].cells)-1)
	}
	return n
}
