package idastar

import (
	"math/rand/v2"

	"github.com/slide/slide/internal/tiles/kernel"
)

// A stratum is one node that stands for all the nodes of its kind, whose estimated number is weight.
type stratum struct {
	node   kernel.Node
	weight float64
}

// Estimate returns about how many nodes are left in the iteration. However many they
// are, it takes a millisecond or two for each degree of precision, from 1 to 256.
//
// It samples by strata (Chen, 1992). Nodes with the same moves left and much the same
// slack have subtrees of much the same size, so one of them, drawn by weight, is
// expanded for all. That is unbiased.
func (s *Search) Estimate(precision int) float64 {
	rng := rand.New(rand.NewPCG(uint64(s.Nodes()), 0))
	entering := make([][]kernel.Node, s.limit+1) // by the moves left
	for _, b := range s.branches() {
		for _, node := range b.stack {
			left := s.limit - b.base.Len() - node.Depth()
			entering[left] = append(entering[left], node)
		}
	}

	var level, next []stratum
	slots := map[uint32]int{} // each kind's place in next
	add := func(node *kernel.Node, weight float64) {
		kind := node.Kind(precision)
		slot, seen := slots[kind]
		if !seen {
			slot, slots[kind], next = len(next), len(next), append(next, stratum{})
		}
		st := &next[slot]
		st.weight += weight
		if rng.Float64()*st.weight < weight {
			st.node = *node
		}
	}
	batch, total := new(kernel.Batch), 0.0
	var parents, children int
	for left := s.limit; left > 0; left-- {
		for i := range entering[left] {
			add(&entering[left][i], 1)
		}
		level, next = next, level[:0]
		clear(slots)
		for i := range level {
			total += level[i].weight
			level[i].node.Tag(uint64(i))
			batch.Add(level[i].node)
			if batch.Len() < kernel.MaxBatch && i+1 < len(level) {
				continue
			}
			parents += batch.Len()
			made, _ := batch.Expand(s.heuristic, s.Automaton)
			for j := range batch.Len() {
				child := batch.At(j)
				add(&child, level[child.Trail()].weight)
			}
			children += made
			batch.Truncate(0)
		}
	}
	return total * float64(children) / float64(max(1, parents))
}
