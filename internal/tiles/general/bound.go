package general

import "slices"

// Draw a line between two columns. If the goal wants more tiles of some kind on one side
// than are there, that many must cross it. A step crosses one line, so the sum over all
// kinds and lines, rows too, is a lower bound that one step changes by at most one. For
// tiles that are all different it is the Manhattan distance.

// shortfall returns how many tiles of one kind must cross a line. The board has total of them, of which have are
// before the line. The goal asks for wanted of them, of which want are before the line.
func shortfall(have, total, want, wanted int) int {
	return max(0, want-have) + max(0, wanted-want-(total-have))
}

// crossings returns the steps that tiles must make along each axis.
func (p Puzzle) crossings() (steps [2]int) {
	holding, asking := p.kinds()
	for kind, homes := range asking {
		if kind == Gap || kind >= Any {
			continue
		}
		for axis := range steps {
			have, want := p.along(holding[kind], axis), p.along(homes, axis)
			// The first i homes need i tiles, so the ith tile must come back as far as the ith home. The same
			// holds when counting from the other end. Those steps add up to the shortfalls of all the lines.
			spare := len(have) - len(want)
			for i, home := range want {
				steps[axis] += max(0, have[i]-home) + max(0, home-have[i+spare])
			}
		}
	}
	return steps
}

// along returns the columns of some cells, or for axis 1 their rows, in order.
func (p Puzzle) along(cells []int, axis int) []int {
	places := make([]int, len(cells))
	for i, cell := range cells {
		x, y := p.XY(cell)
		places[i] = [2]int{x, y}[axis]
	}
	slices.Sort(places)
	return places
}

// Steps returns a lower bound on the steps that tiles must make.
func (p Puzzle) Steps() int {
	steps := p.crossings()
	return steps[0] + steps[1]
}

// Bound returns a lower bound on the length of a solution, in either metric.
func (p Puzzle) Bound(multi bool) int {
	bound := p.moves(p.crossings(), multi)
	if bound == 0 && !p.Reached(p.Tiles) {
		bound = 1
	}
	return p.Round(bound, multi)
}

func (p Puzzle) moves(steps [2]int, multi bool) int {
	if multi {
		steps[0], steps[1] = p.Pushes(steps[0], steps[1])
	}
	return steps[0] + steps[1]
}

// Round raises a bound to the parity of the solutions. A single step takes one gap to a
// cell of the other colour.
func (p Puzzle) Round(bound int, multi bool) int {
	if multi || p.Loose() {
		return bound
	}
	parity := bound
	for _, cell := range append(cellsOf(p.Tiles, Gap), cellsOf(p.Goal, Gap)...) {
		parity += p.Distance(0, cell)
	}
	return bound + parity%2
}
