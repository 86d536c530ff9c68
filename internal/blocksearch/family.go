package blocksearch

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/slide/slide/internal/budget"
)

// A Family is all the positions that can be reached from a start. Every move can be undone, so any of its positions
// leads to the same family.
type Family struct {
	// Route has the positions along a shortest solution from one of the hardest, or is nil if there is no solution.
	// Route[d] is d moves from the goal, and has the first cell of each piece.
	Route [][]uint8
	// Landmarks has hashes by which a [Memo] can recognise the family: that of the whole, and those of a few positions.
	Landmarks []uint64
}

// landmarkSpacing is how many positions a family has for each one that is a landmark. A position's hash decides whether
// it is one, so every listing of the family meets the same landmarks, wherever it starts.
const landmarkSpacing = 128

// A Memo holds the landmarks of families that have been surveyed. A newer one may overwrite an older.
type Memo [1 << 19]uint64

func (m *Memo) slot(landmark uint64) *uint64 { return &m[landmark>>32%uint64(len(m))] }

// Add keeps a family's landmarks, and reports whether all of them were new. No survey may be using the Memo.
func (m *Memo) Add(landmarks []uint64) bool {
	isNew := true
	for _, landmark := range landmarks {
		isNew = isNew && *m.slot(landmark) != landmark
		*m.slot(landmark) = landmark
	}
	return isNew
}

// A Surveyor lists families, on one core.
type Surveyor struct {
	Metric Metric
	// Most is the most positions that are worth listing.
	Most int
	// Memo has the families that need not be listed again.
	Memo *Memo
	// Rand picks among the routes.
	Rand *rand.Rand
}

// ErrRoomy says that a family has too many positions to list.
var ErrRoomy = errors.New("too many positions")

// Survey lists a puzzle's family. If it meets a landmark that is in the Memo, it returns an empty Family. With ErrRoomy come the
// landmarks that it passed.
func (s Surveyor) Survey(b budget.Budget, p Puzzle) (Family, error) {
	a := account{budget: &b}
	defer a.release()
	m, err := compile(p, together, &a)
	if err != nil || m.hopeless {
		return Family{}, err
	}
	return sizeFor(m).survey(m, s, &a)
}

// A lister numbers the positions of a family in breadth-first order, and keeps each one's distance from the start.
type lister[K position, B bitboard] struct {
	*expander[K, B]
	*table[K, int32]
	account  *account
	children []K
}

// newLister returns a lister that has only the start. The caller must release it, even after an error.
func newLister[K position, B bitboard](m *model, metric Metric, mirror bool, a *account) (*lister[K, B], error) {
	l := &lister[K, B]{table: newTable[K, int32](a), account: a}
	p, err := newPacking[K, B](m, metric, mirror, a)
	if err != nil {
		return l, err
	}
	l.expander, err = newExpander(p, a)
	if err == nil {
		err = l.makeRoom(1)
	}
	if err == nil {
		l.add(p.canonical(m.start()), 0)
	}
	return l, err
}

// expand adds the neighbours of the i'th position, and appends their numbers to dst.
func (l *lister[K, B]) expand(dst []int32, i int) ([]int32, error) {
	parent := l.items[i]
	l.children = l.neighbours(l.children[:0], parent.key)
	if err := l.makeRoom(len(l.children)); err != nil {
		return dst, err
	}
	for _, child := range l.children {
		dst = append(dst, int32(l.number(child, parent.value+1)))
	}
	return dst, l.account.spend(len(l.children) * len(parent.key))
}

// A graph has the moves between numbered positions. The neighbours of i are ends[first[i]:first[i+1]].
type graph struct{ first, ends []int32 }

// graphs spares each survey the growing of a new graph.
var graphs = sync.Pool{New: func() any { return new(graph) }}

func (g *graph) neighbours(i int32) []int32 { return g.ends[g.first[i]:g.first[i+1]] }

// distances returns how far each position is from the nearest of some goals, and the positions in that order.
func (g *graph) distances(goals []int32) (distance, order []int32) {
	distance, order = slices.Repeat([]int32{-1}, len(g.first)-1), slices.Grow(goals, len(g.first))
	for _, goal := range goals {
		distance[goal] = 0
	}
	for i := 0; i < len(order); i++ {
		for _, next := range g.neighbours(order[i]) {
			if distance[next] < 0 {
				distance[next], order = distance[order[i]]+1, append(order, next)
			}
		}
	}
	return distance, order
}

const (
	// graphBytes is about the most that a position takes in a graph, with the room that its slices have to grow.
	graphBytes = 192
	// reserveEvery is how many positions a survey reserves memory for at a time.
	reserveEvery = 1024
)

func (size[K, B]) survey(m *model, s Surveyor, a *account) (f Family, err error) {
	l, err := newLister[K, B](m, s.Metric, m.mirrored, a)
	defer l.release()
	g, goals, whole := graphs.Get().(*graph), []int32(nil), newFingerprint(m)
	defer graphs.Put(g)
	g.first, g.ends = append(g.first[:0], 0), g.ends[:0]
	for i := 0; err == nil && i < len(l.items); i++ {
		if len(l.items) > s.Most {
			return f, ErrRoomy
		}
		hash := whole.add(l.unpack(l.items[i].key))
		if hash%landmarkSpacing == 0 {
			if *s.Memo.slot(hash) == hash {
				return Family{}, nil
			}
			f.Landmarks = append(f.Landmarks, hash)
		}
		if l.isGoal(l.items[i].key) {
			goals = append(goals, int32(i))
		}
		g.ends, err = l.expand(g.ends, i)
		g.first = append(g.first, int32(len(g.ends)))
		if err == nil && i%reserveEvery == 0 {
			err = a.reserve(reserveEvery * graphBytes)
		}
	}
	f.Landmarks = append(f.Landmarks, whole.value())
	if err != nil || goals == nil {
		return f, err
	}

	distance, order := g.distances(goals)
	longest := distance[order[len(order)-1]]
	hardest := order[slices.IndexFunc(order, func(i int32) bool { return distance[i] == longest }):]
	f.Route = make([][]uint8, longest+1)
	for d, choices := longest, hardest; d >= 0; d-- {
		at := choices[s.Rand.IntN(len(choices))]
		f.Route[d] = make([]uint8, len(m.Pieces))
		for piece, cells := range m.cellsAt(l.unpack(l.items[at].key)) {
			f.Route[d][piece] = uint8(cells[0])
		}
		choices = slices.DeleteFunc(slices.Clone(g.neighbours(at)), func(i int32) bool { return distance[i] != d-1 })
	}
	return f, nil
}
