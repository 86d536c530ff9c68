package blocksearch

import "math"

// A target is a placing that the goal wants filled, with the moves that a piece of its class needs to
// get there if it is alone on the board.
type target struct {
	class *class
	moves []uint8 // from each placing of the class
}

// targets returns the goal's targets, with distances in a metric.
func (m *model) targets(metric Metric) (all []target) {
	for i := range m.classes {
		c := &m.classes[i]
		for _, wanted := range c.wanted {
			all = append(all, target{c, m.distancesTo(c, wanted, metric)})
		}
	}
	return all
}

func (m *model) distancesTo(c *class, wanted int, metric Metric) []uint8 {
	moves, seen := make([]uint8, c.end-c.first), make([]bool, c.end-c.first)
	seen[wanted-c.first] = true
	for queue := []int{wanted}; len(queue) > 0; queue = queue[1:] {
		distance := moves[queue[0]-c.first] + 1
		if metric == PerPiece {
			distance = 1
		}
		for d, to := range m.placings[queue[0]].next {
			for ; to >= 0; to = m.placings[to].next[d] {
				if !seen[to-c.first] {
					seen[to-c.first], moves[to-c.first], queue = true, distance, append(queue, to)
				}
				if metric != PerStraight {
					break
				}
			}
		}
	}
	return moves
}

// distance sums, over some targets, the moves that the nearest piece of the target's class would need if it were
// alone. Each target needs a piece of its own, so the sum is a lower bound in the metric that the targets were made
// for.
func distance(targets []target, placings []uint16) (sum int) {
	for _, t := range targets {
		nearest := uint8(math.MaxUint8)
		for _, at := range placings {
			if i := uint(int(at) - t.class.first); i < uint(len(t.moves)) {
				nearest = min(nearest, t.moves[i])
			}
		}
		sum += int(nearest)
	}
	return sum
}
