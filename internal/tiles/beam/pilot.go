package beam

import (
	"cmp"
	"math"
	"slices"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/score"
)

// A Pilot is a Search that is steered past what its score cannot see. Every so many layers it
// looks at the best board, and does two things.
//
// It levels the score for the gap, as package score describes.
//
// It looks for an island: a small patch of disorder that the gap has left behind among solved
// tiles. The score gives no hint of where that is, and the longer it is left the dearer the way
// back. So one of its tiles becomes a subgoal. The gap is drawn to that tile, and the tile to its
// home, harder at every look, until it is there. The tile keeps its extra weight, as in guided
// local search (Voudouris and Tsang, 1999), so that the beam does not undo the repair. When the
// beam stalls with no island, the subgoal is the tile that belongs farthest from the gap's home.
type Pilot struct {
	*Search
	// Manhattan is the best board's Manhattan distance when the Pilot last looked at it.
	Manhattan int
	// Patience, if not 0, turns subgoals off, and makes the Pilot give up after this many layers without coming
	// nearer the goal.
	Patience int

	floor    grid.Floor
	ranks    []int32 // each cell's distance from the gap's home
	surface  *score.Surface
	interval int // layers between looks
	subgoal  int // a tile, or none
	pursued  int // for how many looks it has been the subgoal

	// The board that was nearest the goal, its Manhattan distance, and its depth.
	nearest                    Leaf
	nearestManhattan, nearedAt int
	// The least Manhattan distance since the last subgoal was reached, and the depth at which it was seen.
	lowest, lowestAt int

	seen  []bool
	patch []int32
}

const (
	// LeastInterval is the fewest layers between two looks.
	LeastInterval = 24
	// settleMoves is how many moves back the nodes of a layer must all have a common ancestor.
	settleMoves = 256
	// islandCells is the most cells that a patch of disorder may have to count as an island.
	islandCells = 30
	// Each look adds urge to the subgoal tile's urgency, and draw to the slope that draws the gap to it, up to
	// mostDraw.
	urge, draw, mostDraw = score.Move, score.Move * 3 / 4, 4 * score.Move
	// The slope does not act on a gap that is within leash steps of the subgoal.
	leash = 2
	// An island can wait if it is onTheWay steps nearer the gap's home than the gap is, since the gap will pass it
	// later.
	onTheWay = 4

	none = -1
)

// NewPilot starts a search from a puzzle that is not solved, for layers up to about some width.
func NewPilot(l *score.Layout, p grid.Puzzle, multi bool, width int, team *budget.Team) *Pilot {
	t := &Pilot{
		Search: NewSearch(l, l.NewGuide(), multi, team), floor: p.Floor(), surface: l.NewSurface(),
		interval: max(LeastInterval, p.Cells()/64), subgoal: none, seen: make([]bool, p.Cells()),
	}
	t.Start(p, width)
	t.ranks, _ = t.floor.Distances(p.Home)
	t.tilt(t.parentOf(t.Best()))
	t.nearest, t.nearestManhattan, t.lowest = t.Best(), t.Manhattan+1, t.Manhattan
	return t
}

// Tilt returns the levelling that is added to the score for each cell of the gap, without the slope toward any
// subgoal.
func (t *Pilot) Tilt() []int32 { return t.surface.Tilt }

// nearestLeaf returns the goal, or else the board that was nearest it.
func (t *Pilot) nearestLeaf() Leaf {
	if t.Solved() {
		return t.Best()
	}
	return t.nearest
}

// Advance is Search.Advance with steering. It also reports false once the beam has long come no nearer the goal.
func (t *Pilot) Advance(width int, stop func() bool) bool {
	if depth := t.Depth(); depth%t.interval == 0 && !t.stuck() {
		t.look(depth)
		if depth-t.nearedAt > cmp.Or(t.Patience, 8*t.interval+24*(t.layout.W+t.layout.H)) {
			return false
		}
	}
	return t.Search.Advance(width, stop)
}

func (t *Pilot) tilt(b *score.Board) {
	t.surface.Level(b)
	t.Manhattan = t.surface.Manhattan
	copy(t.guide.Tilt, t.surface.Tilt)
}

func (t *Pilot) look(depth int) {
	t.settle(settleMoves)
	b := t.parentOf(t.Best())
	t.tilt(b)
	if t.Manhattan < t.nearestManhattan {
		t.nearest, t.nearestManhattan, t.nearedAt = t.Best(), t.Manhattan, depth
	}
	if t.Manhattan < t.lowest {
		t.lowest, t.lowestAt = t.Manhattan, depth
	}
	stalled := depth-t.lowestAt >= 2*t.interval
	early := t.Manhattan > 3*b.Cells() // too few tiles are home to leave an island
	if t.Patience > 0 || t.subgoal == none && !stalled && early {
		return
	}
	p := b.Puzzle()
	if t.subgoal != none && !astray(p, t.subgoal) {
		t.subgoal, t.lowest, t.lowestAt, stalled = none, t.Manhattan, depth, false
	}
	if t.subgoal == none {
		t.subgoal, t.pursued = t.island(p), 0
	}
	if t.subgoal == none && stalled {
		t.subgoal = t.outermost(p)
	}
	if t.subgoal != none {
		t.pursue(p)
	}
}

// pursue makes the subgoal more pressing.
func (t *Pilot) pursue(p grid.Puzzle) {
	t.pursued++
	t.guide.Urgency[t.layout.Number(t.subgoal)] += urge
	slope := min(t.pursued*draw, mostDraw)
	distances, cells := t.floor.Distances(slices.Index(p.Tiles, uint16(t.subgoal)))
	for _, cell := range cells {
		t.guide.Tilt[t.layout.Number(int(cell))] += int32(slope * max(0, int(distances[cell])-leash))
	}
}

// astray reports whether the tile that belongs on a cell is elsewhere.
func astray(p grid.Puzzle, cell int) bool { return int(p.Tiles[cell]) != cell && cell != p.Home }

// outermost returns the tile astray that belongs farthest from the gap's home.
func (t *Pilot) outermost(p grid.Puzzle) int {
	tile, farthest := none, int32(0)
	for cell := range p.Tiles {
		if astray(p, cell) && t.ranks[cell] > farthest {
			tile, farthest = cell, t.ranks[cell]
		}
	}
	return tile
}

// island returns the outermost tile of the island nearest the gap. Those that lie well on the
// gap's way home can wait.
func (t *Pilot) island(p grid.Puzzle) int {
	clear(t.seen)
	t.flood(p, p.Gap)
	tile, nearest := none, math.MaxInt
	for cell := range p.Tiles {
		if t.seen[cell] || !astray(p, cell) {
			continue
		}
		if t.flood(p, cell) > islandCells {
			continue
		}
		outer := int(slices.MaxFunc(t.patch, func(a, b int32) int { return int(t.ranks[a] - t.ranks[b]) }))
		if p.Distance(outer, p.Gap) < nearest && int(t.ranks[outer])+onTheWay > int(t.ranks[p.Gap]) {
			tile, nearest = outer, p.Distance(outer, p.Gap)
		}
	}
	return tile
}

// flood finds the connected patch of unsolved cells around a cell, leaves it in t.patch, and returns its size.
func (t *Pilot) flood(p grid.Puzzle, from int) int {
	t.patch, t.seen[from] = append(t.patch[:0], int32(from)), true
	for i := 0; i < len(t.patch); i++ {
		x, y := p.XY(int(t.patch[i]))
		for row := max(0, y-1); row <= min(p.H-1, y+1); row++ {
			for cell := row*p.W + max(0, x-1); cell <= row*p.W+min(p.W-1, x+1); cell++ {
				if !t.seen[cell] && astray(p, cell) {
					t.patch, t.seen[cell] = append(t.patch, int32(cell)), true
				}
			}
		}
	}
	return len(t.patch)
}
