package idastar

import (
	"slices"
	"unsafe"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
)

// A small tree is often too narrow to keep two batches full, and to widen it wastes nodes. So in a list, a core
// hides its waiting for memory by taking turns between a few puzzles, with one batch for each.

// company is how many puzzles take turns. More would crowd each other out of the cache.
const company = 3

// TogetherBytes is the memory that Together takes.
const TogetherBytes = company * int64(unsafe.Sizeof(worker{})+unsafe.Sizeof(kernel.Queue{}))

// A Proof is a shortest solution of one of several puzzles.
type Proof struct {
	Puzzle int
	Path   grid.Path
	Nodes  int64
}

// A member is a worker that has a whole puzzle to itself.
type member struct {
	*worker
	number int
}

// Together proves solvable puzzles of the tables' shape and goal on one core, until all are done or stop
// returns true. It returns their proofs in any order, and all the nodes that it made. A puzzle on which a
// table proves damaged has no proof.
func Together(t Tables, puzzles []grid.Puzzle, stop func() bool) (proofs []Proof, nodes int64) {
	roots, err := t.Heuristic.Roots(puzzles)
	if err != nil {
		return nil, 0
	}
	var members []member
	leave := func(m member) {
		nodes += m.Nodes()
		m.own = m.endBestFirst(m.own)
		m.release()
	}
	for next := 0; !stop(); {
		for ; len(members) < company && next < len(puzzles); next++ {
			s := &Search{Tables: t, heuristic: t.Heuristic, puzzle: puzzles[next], root: roots[next]}
			if s.AddInversions() != nil {
				continue
			}
			s.Begin(s.Bound())
			members = append(members, member{newWorker(s, nil), next})
			members[len(members)-1].goOn()
		}
		if len(members) == 0 {
			break
		}
		i := takeTurns(members)
		m := members[i]
		if m.goOn() {
			continue
		}
		if m.found {
			path, err := m.Path()
			if err == nil {
				proofs = append(proofs, Proof{m.number, path, m.Nodes()})
			}
		}
		leave(m)
		members = slices.Delete(members, i, i+1)
	}
	for _, m := range members {
		leave(m)
	}
	return proofs, nodes
}

// takeTurns steps each member in turn until one has used its quota or run out of nodes, and returns that one.
func takeTurns(members []member) int {
	for {
		for i, m := range members {
			if !m.step(&m.lanes[0]) {
				return i
			}
		}
	}
}

// goOn gives a member whose batch is empty its next quota of nodes, beginning the next iteration if need be. It
// reports whether there is any more to do.
func (m member) goOn() bool {
	m.countNodes()
	m.reviewOrder()
	if m.queue == nil && len(m.own) == 0 && !m.found {
		if m.limit+2 > m.root.Reach() {
			return false
		}
		m.Begin(m.limit + 2)
		m.own = append(m.own, m.stack...)
	}
	m.allow(1)
	return !m.found
}
