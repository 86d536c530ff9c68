package beam

import (
	"cmp"
	"math"
	"os"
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
	// Manhattan is the Manhattan distance at the last look.
	Manhattan int
	// Patience, if not 0, sets no subgoals, and gives up after a stall of so many layers.
	Patience int

	surface  *score.Surface
	interval int // layers between looks
	subgoal  int // a tile, or none
	pursued  int // for how many looks

	// The board that was nearest the goal, and its depth.
	nearest                    Leaf
	nearestManhattan, nearedAt int
	// The same, since the last subgoal was reached.
	lowest, lowestAt int

	seen  []bool
	patch []int32
}

const none = -1

// settleMoves is how long ago two nodes of a layer may have parted.
const settleMoves = 256

var Trace = os.Getenv("TRACE") != ""

var (
	// A beam has stalled if it comes no nearer the goal for so many layers.
	Stall = 48
	// IslandCells is the most that an island has.
	IslandCells = 30
	// What each look adds to a subgoal's urgency, and to the slope that draws the gap to it.
	Urge, Draw, MostDraw = score.Move, score.Move * 3 / 4, 4 * score.Move
	// Within so many steps of a subgoal the gap is free.
	Leash = 2
	Slack = 4
)

// NewPilot starts a search from a puzzle that is not solved, for layers up to about some width.
func NewPilot(l *score.Layout, p grid.Puzzle, multi bool, width int, team *budget.Team) *Pilot {
	t := &Pilot{
		Search: NewSearch(l, l.NewGuide(), multi, team), Manhattan: p.Manhattan(), surface: l.NewSurface(),
		interval: max(24, p.Cells()/64), subgoal: none, seen: make([]bool, p.Cells()),
	}
	t.Stratified = p.W == 2 && !multi
	t.Start(p, width)
	t.nearest, t.nearestManhattan, t.lowest = t.Best(), t.Manhattan+1, t.Manhattan
	t.level(t.parentOf(t.nearest))
	return t
}

// Tilt returns the levelling of the score, which has nothing of the subgoals.
func (t *Pilot) Tilt() []int32 { return t.surface.Tilt }

// Nearest returns the goal, or else the board that was nearest it.
func (t *Pilot) Nearest() Leaf {
	if t.Solved() {
		return t.Best()
	}
	return t.nearest
}

// Advance is that of a Search, but also reports false once steering has failed.
func (t *Pilot) Advance(width int, stop func() bool) bool {
	if depth := t.Depth(); depth%t.interval == 0 {
		t.look(depth)
		if depth-t.nearedAt > cmp.Or(t.Patience, 8*t.interval+24*(t.layout.W+t.layout.H)) {
			return false
		}
	}
	return t.Search.Advance(width, stop)
}

func (t *Pilot) level(b *score.Board) {
	if max(b.W, b.H) > 7 { // a beam sees across a smaller board
		t.surface.Level(b)
	}
	copy(t.guide.Tilt, t.surface.Tilt)
}

func (t *Pilot) look(depth int) {
	if t.Stratified { // its strata are far apart by nature
		t.settle(4 * settleMoves)
	} else {
		t.settle(settleMoves)
	}
	b := t.parentOf(t.Best())
	t.level(b)
	t.Manhattan = b.Manhattan()
	if Trace && depth%(4*t.interval) == 0 {
		print(depth, ":", t.Manhattan, "@", b.Gap()/b.Stride()-2, "/", t.subgoal/b.W, " ")
	}
	if t.Manhattan < t.nearestManhattan {
		t.nearest, t.nearestManhattan, t.nearedAt = t.Best(), t.Manhattan, depth
	}
	if t.Manhattan < t.lowest {
		t.lowest, t.lowestAt = t.Manhattan, depth
	}
	stalled := depth-t.lowestAt >= max(Stall, 2*t.interval)
	if t.Patience > 0 || t.subgoal == none && !stalled && t.Manhattan > 3*b.Cells() { // too few tiles are home to leave an island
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
		t.subgoal = outermost(p)
	}
	if t.subgoal != none {
		t.pursue(p)
	}
}

// pursue makes the subgoal more pressing.
func (t *Pilot) pursue(p grid.Puzzle) {
	t.pursued++
	t.guide.Urgency[t.layout.Number(t.subgoal)] += int32(Urge)
	slope := min(t.pursued*Draw, MostDraw)
	toX, toY := p.XY(slices.Index(p.Tiles, uint16(t.subgoal)))
	for y := range p.H {
		tilt := t.guide.Tilt[t.layout.Number(y*p.W):]
		for x := range p.W {
			tilt[x] += int32(slope * max(0, grid.Abs(x-toX)+grid.Abs(y-toY)-Leash))
		}
	}
}

// astray reports whether the tile that belongs on a cell is elsewhere.
func astray(p grid.Puzzle, cell int) bool { return int(p.Tiles[cell]) != cell && cell != p.Home }

// outermost returns the tile astray that belongs farthest from the gap's home.
func outermost(p grid.Puzzle) int {
	tile, farthest := none, 0
	for cell := range p.Tiles {
		if astray(p, cell) && p.Distance(cell, p.Home) > farthest {
			tile, farthest = cell, p.Distance(cell, p.Home)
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
		if t.flood(p, cell) > IslandCells {
			continue
		}
		outer := int(slices.MaxFunc(t.patch, func(a, b int32) int { return p.Distance(int(a), p.Home) - p.Distance(int(b), p.Home) }))
		if p.Distance(outer, p.Gap) < nearest && p.Distance(outer, p.Home)+Slack > p.Distance(p.Gap, p.Home) {
			tile, nearest = outer, p.Distance(outer, p.Gap)
		}
	}
	return tile
}

// flood finds the patch of cells astray that touch one, and returns its size.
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
