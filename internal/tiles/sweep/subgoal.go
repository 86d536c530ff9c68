package sweep

import (
	"math"
	"slices"
)

// patience is how many steps a beam may go without progress before a rescue. It must be less than historySteps.
const patience = 60

// A rescue tries ever wider beams, from firstRescue up to lastRescue.
const firstRescue, lastRescue = 32, 1 << 14

// place brings the targets home, by the steps in s.done, and reports whether it could.
func (s *stage) place(width int, t *tuning, stop func() bool) bool {
	for root, tries := s.layer[0], 0; root.astray > 0; tries++ {
		root = s.pursue(root, width, t, stop)
		if root.astray == 0 {
			break
		}
		for wide := firstRescue; ; wide *= 8 {
			if stop() || wide > lastRescue || tries > 8*len(s.places)+s.padded.H {
				return false
			}
			if next, ok := s.rescue(root, wide, stop); ok {
				root = next
				break
			}
		}
	}
	return true
}

// pursue searches until the targets are home or their estimate stops falling, and
// adopts the best board it saw.
func (s *stage) pursue(root node, width int, t *tuning, stop func() bool) node {
	best, bestDepth, end := root, -1, math.MaxInt
	cost := func(n *node, depth int) int32 { return n.pull + int32(depth)*int32(t.Toll) }
	for s.depth < end && s.depth-bestDepth <= patience && !stop() {
		s.expand()
		for i := range s.children {
			c := &s.children[i]
			switch {
			case c.astray == 0:
				// A few moves more may leave the other tiles much better placed.
				end = min(end, s.depth+int(t.Linger))
				if best.astray > 0 || cost(c, s.depth) < cost(&best, bestDepth) {
					best, bestDepth = *c, s.depth
				}
			case best.astray == 0:
			case c.subgoal < best.subgoal || c.subgoal == best.subgoal && s.depth == bestDepth && c.score < best.score:
				best, bestDepth = *c, s.depth
			}
		}
		if end != math.MaxInt {
			s.children = slices.DeleteFunc(s.children, func(c node) bool { return c.astray == 0 })
		}
		if !s.advance(width) {
			break
		}
	}
	return s.adopt(best, bestDepth)
}

// rescue searches for a board whose targets are nearer home, to get out of a dead end such as a hole in the line
// that cannot be filled without disturbing its neighbours. It never returns to a placing of
// the gap and the targets.
func (s *stage) rescue(root node, width int, stop func() bool) (node, bool) {
	s.chooser.spent = map[uint32]bool{}
	defer func() { s.chooser.spent = nil }()
	for s.depth < 40+s.padded.W+s.padded.H && !stop() {
		s.expand()
		for _, c := range s.children {
			if c.astray < root.astray {
				return s.adopt(c, s.depth), true
			}
		}
		if !s.advance(width) {
			break
		}
	}
	return s.adopt(root, -1), false
}
