package kernel

import (
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pdb"
)

// A Node is a board in a search, with enough state for each of its children to be judged by one look-up in each
// layer.
type Node [nodeWords]uint64

// The words of a Node.
const (
	// The cell of each tile, five bits each and twelve to a word. Fields that no
	// tile needs hold nowhere.
	wordPlaces = iota
	wordMorePlaces
	// A byte for each sum: how many more moves may raise that sum, plus 128. A move that lowers a sum leaves the
	// total of moves made and sum as it was. Any other move adds two to that total, so slack only ever falls.
	wordSlack
	// Each slot's value modulo four, and above them any inversions.
	wordValues
	// The first TrailSteps steps from the root.
	wordTrail
	// From the lowest bit up: the mark of the tile that moved last (8 bits), the
	// gap's cell (8), the depth (16), and the number of the automaton's
	// transition that led here (32), whose low two bits are the direction.
	wordState
	nodeWords
)

const (
	fieldBits     = 5
	fieldsPerWord = 12
	eachField     = (1<<(fieldBits*fieldsPerWord) - 1) / (1<<fieldBits - 1)
	eachByte      = 0x0101010101010101
	evenBytes     = 0x00ff00ff00ff00ff
	nowhere       = pdb.Nowhere // a field with every bit set

	// A byte of layer.fields says where a tile's field begins: the number of its lowest bit, plus inSecondWord if
	// it is in wordMorePlaces. It is noField if there is no such tile.
	inSecondWord = 0x80
	noField      = 0x40

	gapShift        = 8
	depthShift      = 16
	transitionShift = 32

	// TrailSteps is how many of its first steps a node remembers.
	TrailSteps = 32
	// maxSlack is the most by which a limit may exceed any sum at the root.
	maxSlack = 2 * 127
)

// field returns where a Node keeps a tile's cell.
func (h *Heuristic) field(tile int) (word, shift int) {
	if tile > h.Home {
		tile--
	}
	return tile / fieldsPerWord, tile % fieldsPerWord * fieldBits
}

// mark returns the number by which the kernels know a tile. They find the moved tile's field by its contents, so
// the cheapest name for it is the count of leading zeros above the field.
func mark(word, shift int) int { return 63 - (shift + fieldBits - 1) + word }

// Depth returns the number of steps from the root.
func (n *Node) Depth() int { return int(uint16(n[wordState] >> depthShift)) }

// Trail returns the first steps from the root, up to TrailSteps of them, two
// bits each from the lowest up.
func (n *Node) Trail() uint64 { return n[wordTrail] }

// Tag replaces the trail by a number that the node's children inherit, and that
// Trail returns from then on. The node's depth loses its meaning.
func (n *Node) Tag(tag uint64) {
	n[wordTrail] = tag
	n[wordState] = n[wordState]&^(0xffff<<depthShift) | TrailSteps<<depthShift
}

// SetTransition sets the automaton's state for a root that lies partway along a path, given the path's last
// transition.
func (n *Node) SetTransition(transition uint32) {
	n[wordState] = uint64(uint32(n[wordState])) | uint64(transition)<<transitionShift
}

// Slack returns the slack of all the sums together. Of two nodes at one depth,
// the one with more is on average the nearer to the goal.
func (n *Node) Slack() int { return totalSlack(n[wordSlack]) }

func totalSlack(slack uint64) int {
	slack &= 0x7f * eachByte
	return int((slack&evenBytes + slack>>8&evenBytes) * 0x0001000100010001 >> 48)
}

// Kind sorts nodes into classes whose subtrees are of much the same size. Nodes of one kind
// have the same total slack and the same least slack. A hash of the gap's cell and of every
// sum's slack splits each such class further, in the given number of ways, at most 256.
func (n *Node) Kind(ways int) uint32 {
	least := uint8(0x7f)
	for slack := n[wordSlack]; slack != 0; slack >>= 8 {
		least = min(least, uint8(slack)&0x7f)
	}
	hash := (n[wordSlack] + n[wordState]>>gapShift&0xff*0x632be59bd9b4e019) * 0x9e3779b97f4a7c15 >> 32
	return uint32(n.Slack())<<16 | uint32(least)<<8 | uint32(hash*uint64(ways)>>32)
}

// place returns a node that has only a puzzle's tiles and gap.
func (h *Heuristic) place(p grid.Puzzle) Node {
	n := Node{wordPlaces: nowhere * eachField, wordMorePlaces: nowhere * eachField, wordState: uint64(p.Gap) << gapShift}
	for cell, tile := range p.Tiles {
		if cell != p.Gap {
			word, shift := h.field(int(tile))
			n[wordPlaces+word] ^= uint64(cell^nowhere) << shift
		}
	}
	return n
}
