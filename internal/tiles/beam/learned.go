package beam

import (
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/reduce"
	"github.com/slide/slide/internal/tiles/score"
)

// Learned solves a board of any size with a beam under the learned score, as wide at each layer
// as its budget allows.
type Learned struct {
	Cores *budget.Pool
	Multi bool
	// Expected is about how many moves the solution will have.
	Expected int
	// Limit, if not 0, is the number of moves at which the search gives up.
	Limit int
	// Afford returns how many more nodes there is time for, given those so far.
	Afford func(nodes int64) int64
	// Width is the most nodes that a layer may have.
	Width int
	// Stop is called often, from several goroutines, with the nodes so far.
	Stop func(nodes int64) bool

	// Nodes counts the nodes generated, and Moves the layers.
	Nodes int64
	Moves int

	manhattan int // the Manhattan distance at the start
}

// MinWidth is the narrowest beam. A narrower one loses more in moves than it saves in time.
const MinWidth = 4

// LearnedBytes returns about how much memory Learned needs: a fixed amount, and more for each node of its width.
func LearnedBytes(p grid.Puzzle, multi bool, threads int) (fixed, perWidth int64) {
	layout, board := score.Bytes(p)
	return layout + board*int64(6+threads), int64(280 + 8*remembered(p) + 24*fanOut(p.Shape, multi))
}

// Children returns about how many children a node has.
func Children(s grid.Shape, multi bool) float64 {
	if multi {
		return float64(s.W+s.H-2) / 2
	}
	return 3 - 2/float64(s.W) - 2/float64(s.H)
}

// Run works until the puzzle is solved, the unsolved part has no more than the given cells, or it is stopped.
// Whenever a beam stalls, Run solves one line as package reduce would, and starts a new beam on the rest. Among
// walls it just starts a new beam, for as long as each comes nearer the goal.
func (b *Learned) Run(p grid.Puzzle, cells int) *reduce.Reduction {
	team := b.Cores.Team()
	defer team.Close()
	b.manhattan = p.Manhattan()
	o := reduce.New(p)
	for (o.Rest.Cells() > cells || p.Walls != nil) && !o.Rest.IsSolved() && !b.over(0, 0) {
		m := grid.Canonical(o.Rest.Shape, o.Rest.Home)
		before := o.Rest.Manhattan()
		o.Play(b.descend(o.Rest.Map(m), team).Map(m.Inverse()))
		if p.Walls != nil && o.Rest.Manhattan() < before {
			continue
		} else if o.Rest.IsSolved() || p.Walls != nil || b.over(0, 0) {
			break
		}
		o.Rest = o.Rest.Crop(o.Rest.Disorder())
		if o.Rest.Cells() > cells {
			o.Turn()
			o.Play(reduce.Line(o.Rest))
			o.Strip()
		}
	}
	return o
}

// over reports whether to stop, given the nodes and depth of a beam that is under way.
func (b *Learned) over(nodes int64, depth int) bool {
	return b.Stop(b.Nodes+nodes) || b.Limit > 0 && b.Moves+depth >= b.Limit
}

// descend returns the steps to the goal, or to the nearest that one beam comes to it.
func (b *Learned) descend(p grid.Puzzle, team *budget.Team) grid.Path {
	b.Nodes += int64(4 * p.Cells()) // charge for setting the beam up
	width := b.width(p.Shape, p.Manhattan(), 0, b.Nodes)
	t := NewPilot(score.For(p.Shape, b.Multi).Lay(p), p, b.Multi, width, team)
	stop := func() bool { return b.Stop(b.Nodes + t.Nodes) }
	for polled := int64(0); !t.Solved() && t.Advance(width, stop); {
		if t.Nodes-polled < pollNodes {
			continue
		}
		if b.over(t.Nodes, t.Depth()) {
			break
		}
		polled, width = t.Nodes, b.width(p.Shape, t.Manhattan, t.Depth()%t.interval, b.Nodes+t.Nodes)
	}
	b.Nodes, b.Moves = b.Nodes+t.Nodes, b.Moves+t.Depth()
	return t.nearestLeaf().Path()
}

const pollNodes = 512

// width spreads the nodes that can be afforded over the moves still to be found. It estimates those moves from the
// Manhattan distance that the board had some layers ago; since is how many layers.
func (b *Learned) width(s grid.Shape, manhattan, since int, nodes int64) int {
	// The last steps of the distance take the most moves, and islands may add many more.
	share := float64(manhattan) / float64(b.manhattan)
	moves := float64(float64(b.Expected) * share * (1.25 - float64(0.25*min(1, share))))
	moves = max(moves-float64(since+10), float64(b.Expected)/12, 10)
	return int(max(MinWidth, min(float64(b.Afford(nodes))/(moves*Children(s, b.Multi)), float64(b.Width))))
}
