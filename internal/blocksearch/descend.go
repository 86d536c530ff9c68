package blocksearch

import "slices"

// mostDescended is how many positions Descend may judge.
const mostDescended = 100

// Descend gives a run the [blockers] bound of a puzzle in which every piece is a car. It then looks briefly for a solution
// that is as short as the bound, depth-first, by the moves that the bound calls for. On a roomy board there often is one,
// and then this is many times as quick as [Solve].
func Descend(run *Run, p Puzzle, metric Metric) error {
	a := account{budget: &run.Budget}
	defer a.release()
	m, err := compile(p, together, &a)
	if err != nil || m.hopeless || !m.hasOnlyCars() {
		return err
	}
	return sizeFor(m).descend(run, m, metric, &a)
}

type descent[K position, B bitboard] struct {
	*expander[K, B]
	cars blockers
	seen map[K]bool
	line []hop // the solution, from its end
}

func (size[K, B]) descend(run *Run, m *model, metric Metric, a *account) error {
	p, err := newPacking[K, B](m, metric, false, a)
	if err != nil {
		return err
	}
	d := descent[K, B]{cars: newBlockers(m, metric == PerStep), seen: map[K]bool{}}
	d.expander, err = newExpander(p, a)
	if err != nil {
		return err
	}
	start := p.canonical(m.start())
	bound, ok := d.cars.estimate(d.unpack(start), 0)
	if !ok {
		return &Deadlock{}
	}
	run.Raise(bound)
	if !run.Over() && d.solves(start, bound) {
		slices.Reverse(d.line)
		run.Offer(m.moves(d.line), len(d.line))
	}
	return nil
}

// solves reports whether it finds a way from a position to the goal, in at most so many moves.
func (d *descent[K, B]) solves(k K, moves int) bool {
	if d.isGoal(k) {
		return true
	}
	if d.seen[k] || len(d.seen) == mostDescended {
		return false
	}
	d.seen[k] = true
	if !d.cars.allow(d.unpack(k), moves) {
		return false
	}
	var helpful []hop
	here := slices.Clone(d.unpack(k))
	for _, child := range d.neighbours(nil, k) {
		for car, to := range d.unpack(child) {
			if to != here[car] && d.cars.helps(car, to) {
				helpful = append(helpful, hop{here[car], to})
			}
		}
	}
	for _, h := range helpful {
		if d.solves(d.after(k, h), moves-1) {
			d.line = append(d.line, h)
			return true
		}
	}
	return false
}
