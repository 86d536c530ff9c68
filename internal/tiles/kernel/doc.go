// Package kernel is the inner loop of the searches that use pattern tables: it makes the
// children of many nodes at once, looks them up, and drops those that cannot lie on a
// solution within the limit.
//
//	h := kernel.NewHeuristic(shape, home, partitions)
//	root, err := h.Root(puzzle)
//	batch.Add(root.Node(limit))
//	batch.Expand(h, automaton) // the batch now holds the surviving children
//
// A node's slack is how far its moves made plus its lower bound are below the limit, in
// units of two moves. heuristic.go says which tables are added up, node.go how a node is
// packed, and batch.go how a batch is expanded. The kernel comes in plain Go, AVX2, AVX-512
// and NEON, and the fastest that the processor can run is used. The build tag purego leaves
// out the assembly.
package kernel
