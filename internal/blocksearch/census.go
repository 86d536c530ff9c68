package blocksearch

import "github.com/slide/slide/internal/budget"

// Census describes the positions that can be reached from a start.
type Census struct {
	Positions int64
	// FromStart and ToGoal count the positions at each distance from the start, and from the nearest goal. ToGoal is
	// nil if no goal can be reached.
	FromStart, ToGoal []int64
	// Hardest has the cells of each piece in a position far from the goal, if ToGoal is not nil.
	Hardest [][]int
}

// TakeCensus explores every position that can be reached. If it fails with budget.ErrMemory or ErrInterrupted,
// FromStart still counts the layers that it finished.
func TakeCensus(b budget.Budget, p Puzzle, metric Metric) (c Census, err error) {
	a := account{budget: &b}
	defer a.release()
	m, err := compile(p, together, &a)
	if err == nil {
		c, err = sizeFor(m).census(m, metric, &a)
	}
	if c.FromStart == nil {
		c.Positions, c.FromStart = 1, []int64{1} // the start is known without a search
	}
	return c, err
}

func (size[K, B]) census(m *model, metric Metric, a *account) (c Census, err error) {
	p, err := newPacking[K, B](m, metric, false, a)
	if err != nil {
		return c, err
	}
	shards := a.budget.Cores.Size()
	b, goals := &bfs[K, B]{account: account{budget: a.budget}}, &list[K]{account: account{budget: a.budget}}
	defer b.release()
	defer goals.release()

	err = b.beginAt(m.start(), p, shards)
	if err == nil {
		err = b.exhaust()
	}
	c.Positions, c.FromStart = b.seen, b.counts
	if err != nil {
		return c, err
	}
	err = b.collectGoals(goals)
	if err != nil || goals.capacity == 0 {
		return c, err
	}

	if err := b.begin(p, shards); err != nil {
		return c, err
	}
	if err := goals.scan(mark{}, goals.end(), b.add); err != nil {
		return c, err
	}
	goals.release()
	if _, err := b.closeLayer(); err != nil {
		return c, err
	}
	if err := b.exhaust(); err != nil {
		return c, err
	}
	hardest, err := b.least(b.depth(), func(K) bool { return true })
	if err != nil {
		return c, err
	}
	c.ToGoal, c.Hardest = b.counts, b.cellsAt(b.unpack(hardest))
	return c, nil
}

// exhaust makes layers until there are no more.
func (b *bfs[K, B]) exhaust() (err error) {
	for more := true; more; {
		err = b.grow(b.budget.Cores, func() bool { return false })
		if err != nil {
			return err
		}
		more, err = b.closeLayer()
	}
	return err
}

func (b *bfs[K, B]) collectGoals(goals *list[K]) (err error) {
	for depth := 0; err == nil && depth <= b.depth(); depth++ {
		err = b.scan(depth, func(positions []K) error {
			for _, k := range positions {
				if !b.isGoal(k) {
					continue
				}
				if err := goals.add(k); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return err
}
