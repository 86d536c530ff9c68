// Package beam finds short solutions, with no proof, by breadth-first searches
// that keep only the most promising boards at each depth.
//
// Tabled serves boards that have pattern tables. Sweep serves the bigger ones,
// until what is left of them is small enough for Tabled. Neither one's answer
// depends on how the threads happen to be scheduled.
package beam

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/prune"
)

// A layer is split into shards by the boards' hashes. Equal boards meet in one
// shard, so threads need no locks. The fewer the shards, the nearer close kin stay
// to each other, and the more of their look-ups hit the cache.
const (
	shardNodes = 1 << 9
	maxShards  = 64
)

// TabledBytes returns about how much memory Tabled needs for a width and a limit.
func TabledBytes(width, limit int) int64 { return int64(width) * int64(420+4*limit) }

// shard is one part of a layer.
type shard struct {
	links [][]uint32             // by depth and node: its parent's tag, and the step from there
	out   [2][][]kernel.Node     // by parity of depth and destination: its nodes' children
	eases [kernel.MaxSlack]int32 // how many of those children have each Ease
	goal  *kernel.Node           // one of them, if it is the goal
	made  int64
}

// cutoff says which nodes are good enough for a layer.
type cutoff struct {
	ease  int
	share uint32 // of the nodes that have exactly that ease, out of 1<<16
}

type tabled struct {
	heuristic *kernel.Heuristic
	rules     *prune.Automaton
	shards    []shard
}

// workspace is what a thread needs while it works on a shard.
type workspace struct {
	batch kernel.Batch
	seen  []uint32
	links []uint32
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Tabled is a beam search that pattern tables guide.
type Tabled struct {
	Cores     *budget.Pool
	Heuristic *kernel.Heuristic
	// Width is about how many boards to keep at each depth.
	Width int
	// Shards is the most cores that can share the work. It changes the answer.
	Shards int
	Stop   func() bool
}

// Run looks for a solution of at most limit steps. The limit must be at least the
// root's bound, and of its parity.
func (b Tabled) Run(root *kernel.Root, limit int) (path grid.Path, found bool, nodes int64) {
	// A longer automaton would drop paths whose twins the beam has already lost.
	t := tabled{b.Heuristic, prune.Everything(), make([]shard, min(maxShards, b.Shards, 1+b.Width/shardNodes))}
	for i := range t.shards {
		t.shards[i].out = [2][][]kernel.Node{make([][]kernel.Node, len(t.shards)), make([][]kernel.Node, len(t.shards))}
	}
	t.shards[0].out[1][0] = []kernel.Node{root.Node(limit)}
	for depth, cut, alive := 0, (cutoff{share: 1 << 16}), true; alive && !found && !b.Stop(); depth++ {
		b.Cores.For(len(t.shards), func(i int) {
			if i == 0 || !b.Stop() {
				t.advance(i, depth, cut)
			}
		})
		for i := range t.shards {
			if goal := t.shards[i].goal; goal != nil && !found {
				path, found = t.trace(goal, depth), true
			}
		}
		cut, alive = t.choose(b.Width)
	}
	for i := range t.shards {
		nodes += t.shards[i].made
	}
	return path, found, nodes
}

// advance admits to one shard the good and distinct children that the last layer
// sent it, and expands them.
func (t *tabled) advance(i, depth int, cut cutoff) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	s, in, out := &t.shards[i], (depth+1)%2, t.shards[i].out[depth%2]
	clear(s.eases[:])
	for to := range out {
		out[to] = out[to][:0]
	}
	arrivals := 0
	for from := range t.shards {
		arrivals += len(t.shards[from].out[in][i])
	}
	w.seen, w.links = resized(w.seen, 1<<bits.Len(uint(arrivals+arrivals/2))), w.links[:0]
	clear(w.seen)

	for from := range t.shards {
		nodes := t.shards[from].out[in][i]
		for j := range nodes {
			n := &nodes[j]
			ease, hash := n.Slack(), n.Hash()
			if ease < cut.ease || ease == cut.ease && uint32(uint16(hash)) >= cut.share || !hashSet(w.seen).add(uint32(hash>>16)) {
				continue
			}
			w.links = append(w.links, uint32(n.Trail())<<2|uint32(n.Step()))
			n.Tag(uint64((len(w.links)-1)*maxShards + i))
			if w.batch.Add(nodes[j : j+1]...); w.batch.Len() == kernel.MaxBatch/2 {
				t.expand(s, &w.batch, out)
			}
		}
	}
	if w.batch.Len() > 0 {
		t.expand(s, &w.batch, out)
	}
	s.links = append(s.links, slices.Clone(w.links))
}

// expand sends the batch's children to their shards, and empties it.
func (t *tabled) expand(s *shard, b *kernel.Batch, out [][]kernel.Node) {
	made, _ := b.Expand(t.heuristic, t.rules)
	s.made += int64(made)
	for i := range b.Len() {
		n := b.At(i)
		if t.heuristic.IsGoal(&n) {
			s.goal = new(n)
		}
		s.eases[n.Slack()]++
		to := n.Hash() >> 48 * uint64(len(out)) >> 16
		out[to] = append(out[to], n)
	}
	b.Truncate(0)
}

// choose returns the cutoff that about width children pass, and whether there
// are any children at all.
func (t *tabled) choose(width int) (cut cutoff, alive bool) {
	for ease := kernel.MaxSlack - 1; ease >= 0; ease-- {
		count := 0
		for i := range t.shards {
			count += int(t.shards[i].eases[ease])
		}
		if count > width {
			return cutoff{ease, uint32(int64(width) << 16 / int64(count))}, true
		}
		width -= count
		alive = alive || count > 0
	}
	return cutoff{share: 1 << 16}, alive
}

// trace returns the path to a child of a node at the given depth.
func (t *tabled) trace(n *kernel.Node, depth int) grid.Path {
	back, tag := grid.PathOf(n.Step().Opposite()), uint32(n.Trail())
	for ; depth > 0; depth-- {
		link := t.shards[tag%maxShards].links[depth][tag/maxShards]
		back.Push(grid.Dir(link & 3).Opposite())
		tag = link >> 2
	}
	return back.Reverse()
}

// hashSet is a set of hashes, in a power of two of cells that never fill up. A
// clash only costs a beam one board.
type hashSet []uint32

// add reports whether a hash is new.
func (set hashSet) add(hash uint32) bool {
	mask := uint32(len(set) - 1)
	hash |= 1 << 31
	for at := hash & mask; set[at] != hash; at = (at + 1) & mask {
		if set[at] == 0 {
			set[at] = hash
			return true
		}
	}
	return false
}
