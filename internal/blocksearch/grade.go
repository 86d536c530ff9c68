package blocksearch

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/slide/slide/internal/budget"
)

// Grades say how hard a puzzle is, beyond its length. A field is zero if the search could not list enough positions
// to know it.
type Grades struct {
	// Positions counts the puzzle's family. Fingerprint is a hash of it, which its mirror images share.
	Positions   int64
	Fingerprint uint64
	// Length is that of a shortest solution, and Solutions counts those. Two are the same if they pass through the
	// same positions.
	Length    int
	Solutions *big.Int
	// MustMove counts the pieces that move in every shortest solution.
	MustMove int
}

// mostGraded is how many positions Grade lists if each packs into one word, and it lists fewer that are longer.
// The largest family of Rush Hour on 6x6 has 541,934.
const mostGraded = 600_000

// Grade searches a puzzle of at most 64 pieces breadth-first, on one core.
func Grade(b budget.Budget, p Puzzle, metric Metric) (Grades, error) {
	a := account{budget: &b}
	defer a.release()
	m, err := compile(p, together, &a)
	if err != nil {
		return Grades{}, err
	}
	return sizeFor(m).grade(m, metric, &a)
}

func (size[K, B]) grade(m *model, metric Metric, a *account) (g Grades, err error) {
	l, err := newLister[K, B](m, metric, false, a)
	defer l.release()
	var goals []int // the nearest
	var scratch []int32
	sum, done, most := newFingerprint(m), 0, mostGraded/m.words
	if len(l.mask) == maxWords { // however short a position is, it is stored at that length
		most = mostGraded / maxWords
	}
	for ; err == nil && done < len(l.items) && len(l.items) <= most; done++ {
		at := l.items[done]
		if l.isGoal(at.key) && (goals == nil || at.value == l.items[goals[0]].value) {
			goals = append(goals, done)
		}
		sum.add(l.unpack(at.key))
		scratch, err = l.expand(scratch[:0], done)
	}
	if err != nil {
		return g, err
	}
	isWhole := done == len(l.items)
	if isWhole {
		g.Positions, g.Fingerprint = int64(done), sum.value()
	}
	if goals != nil && (isWhole || l.items[done].value > l.items[goals[0]].value) {
		g.Length = int(l.items[goals[0]].value)
		err = l.countSolutions(&g, goals)
	}
	return g, err
}

// countSolutions works back from the nearest goals to the start, through the positions that lie on shortest solutions.
func (l *lister[K, B]) countSolutions(g *Grades, goals []int) error {
	// An onward describes the shortest ways from a position to a goal.
	type onward struct {
		count big.Int
		// moved has a bit for each piece whose place at the start is left empty at some point on every way.
		moved uint64
	}
	start, layer := l.start(), map[int]*onward{}
	for _, goal := range goals {
		layer[goal] = &onward{count: *big.NewInt(1)}
	}
	for depth := int32(g.Length) - 1; depth >= 0; depth-- {
		earlier := map[int]*onward{}
		for i, way := range layer {
			placings := l.unpack(l.items[i].key)
			for piece, at := range start {
				if !slices.Contains(placings, at) {
					way.moved |= 1 << piece
				}
			}
			l.children = l.neighbours(l.children[:0], l.items[i].key)
			for _, k := range l.children {
				before := l.find(k)
				if before < 0 || l.items[before].value != depth {
					continue
				}
				if earlier[before] == nil {
					earlier[before] = &onward{moved: way.moved}
				}
				sum := earlier[before]
				sum.count.Add(&sum.count, &way.count)
				sum.moved &= way.moved
			}
			if err := l.account.spend(len(l.children) * len(start)); err != nil {
				return err
			}
		}
		layer = earlier
	}
	g.Solutions, g.MustMove = &layer[0].count, bits.OnesCount64(layer[0].moved)
	return nil
}
