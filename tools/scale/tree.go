package main

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"

	"github.com/slide/slide/internal/tiles/grid"
)

const (
	// Like package idastar, the simulated search expands a batch of nodes at once, and looks at the
	// clock every pollNodes.
	batch     = 128
	pollNodes = 1 << 13
	// poolSplits is how many splits, from the biggest subtrees measured, are pooled to serve for all bigger ones.
	poolSplits = 100
)

// split is the shares that a subtree's children have in its nodes.
type split []float64

func (s split) draw(rng *rand.Rand) (child int) {
	for x := rng.Float64(); child < len(s)-1 && x >= s[child]; child++ {
		x -= s[child]
	}
	return child
}

// tree stands for search trees of any size. A subtree is only a number of nodes, and it
// divides as a measured one of about its size did.
type tree struct {
	splits   [65][]split // the measured splits, by the number of bits in their subtree's size
	measured int
	nodes    int64   // the nodes of the iteration that was measured
	growth   float64 // how many times the nodes of the iteration before that is
}

// extend gives splits to the sizes that have none measured.
func (t *tree) extend() {
	var pool []split
	top := len(t.splits)
	for ; top > 0 && len(pool) < poolSplits; top-- {
		pool = append(pool, t.splits[top-1]...)
	}
	for class := len(t.splits) - 1; class >= 0; class-- {
		if class >= top {
			t.splits[class] = pool
		} else if t.splits[class] == nil {
			t.splits[class] = t.splits[class+1]
		}
	}
}

// search works on a stack of subtrees for about so many nodes, and returns what is left.
func (t *tree) search(stack []uint64, budget uint64, rng *rand.Rand) []uint64 {
	var parents [batch]uint64
	for len(stack) > 0 {
		top := max(0, len(stack)-batch)
		n, size := copy(parents[:], stack[top:]), sum(stack[top:])
		if size > budget && budget < pollNodes {
			break
		}
		stack = stack[:top]
		if size <= max(budget, pollNodes) {
			budget -= min(budget, size)
			continue
		}
		for _, parent := range parents[:n] {
			splits := t.splits[bits.Len64(parent)]
			for _, share := range splits[rng.IntN(len(splits))] {
				if child := uint64(share * float64(parent-1)); child > 0 {
					stack = append(stack, child)
				}
			}
		}
		budget -= min(budget, size-sum(stack[top:]))
	}
	return stack
}

func sum(sizes []uint64) (total uint64) {
	for _, size := range sizes {
		total += size
	}
	return total
}

// names returns paths that stand for subtrees of some sizes. A queue never reads a path, so each just encodes its size.
func names(sizes []uint64) []grid.Path {
	paths := make([]grid.Path, len(sizes))
	for i := range sizes {
		paths[i] = grid.Packed(32, sizes[i])
	}
	return paths
}

func appendSizes(sizes []uint64, names []grid.Path) []uint64 {
	var packed [9]byte
	for _, name := range names {
		sizes = append(sizes, binary.LittleEndian.Uint64(name.AppendPacked(packed[:0])[1:]))
	}
	return sizes
}
