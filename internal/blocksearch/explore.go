package blocksearch

import (
	"cmp"
	"errors"
	"math"
	"math/bits"
	"slices"
)

// No estimate of the moves left is much of a guide on a crowded board, where the goal's piece may stand
// still for dozens of moves. So a first solution comes from best-first width search (Lipovetzky and
// Geffner, 2017), which prefers what it has not seen before.
//
// A position is novel if the piece that has just moved stands in a new relation to some other: the two
// have never had those placings together, at that distance from the goal. When nothing is novel, the
// pairs that have been seen least often come first (Rosa and Lipovetzky, 2024). Distance breaks ties.
// No position is dropped, so a search that runs dry has shown that there is no solution.
//
// Later searches are after a shorter solution, so they weigh novelty against the moves made and the
// distance, as weighted A* does those two. How much weight suits a board varies, so each tries another.

// novelty counts the times that pairs of placings have been seen.
type novelty struct {
	placings int
	// counts has a row for each distance and placing of the piece that moved. If there are too many
	// rows, they wrap round and share their counts.
	counts []uint16
}

const mostCounts = 1 << 22

// newNovelty returns counts for so many placings, and so many different distances.
func newNovelty(placings, kinds int, a *account) (n novelty, err error) {
	rows := min(int64(placings)*int64(kinds), min(mostCounts, a.budget.Memory.Free()/16)/int64(placings))
	n.placings = placings
	n.counts, err = alloc[uint16](a, int(rows|1)*placings)
	return n, err
}

// visit counts a position, and returns the logarithm of the least count among its pairs.
func (n *novelty) visit(distance int, moved uint16, all []uint16) int {
	row := n.counts[(distance*n.placings+int(moved))%(len(n.counts)/n.placings)*n.placings:]
	least := uint16(math.MaxUint16 - 1)
	for _, at := range all {
		count := min(row[at], math.MaxUint16-1)
		row[at], least = count+1, min(least, count)
	}
	return bits.Len16(least)
}

// An agenda is the positions that wait to be expanded: a queue for each rank, threaded through their
// links.
type agenda[K position] struct {
	*table[K, link]
	queues [18 * distances]struct{ first, last int32 }
	least  int // no lower rank has any
}

// push queues the table's last entry.
func (a *agenda[K]) push(rank int) {
	rank = min(rank, len(a.queues)-1)
	q, i := &a.queues[rank], int32(len(a.items)-1)
	if q.first == 0 {
		q.first = i
	} else {
		a.items[q.last].value.next = i
	}
	q.last, a.least = i, min(a.least, rank)
}

// pop returns the number of the earliest position of the least rank, or -1.
func (a *agenda[K]) pop() int {
	for ; a.least < len(a.queues); a.least++ {
		if q := &a.queues[a.least]; q.first != 0 {
			i := q.first
			q.first = a.items[i].value.next
			return int(i)
		}
	}
	return -1
}

// A tactic is how one search explores.
type tactic struct {
	guide
	// What a rank gains for each degree of staleness, of distance, and each move made.
	perStale, perFar, perMove int
	most                      int // positions, before it gives up
}

// errGaveUp ends one search, and leaves it to the next.
var errGaveUp = errors.New("the search was given up")

// nextTactic returns that for the next search, which goes on to the end if it is patient.
func (im *improver[K, B]) nextTactic(patient bool) tactic {
	most := 32 * im.width()
	if patient {
		most = math.MaxInt
	}
	im.rounds++
	if im.best == nil {
		return tactic{newGuide(im.model, false), distances, 1, 0, most}
	}
	return tactic{newGuide(im.model, im.short), max(2, len(im.best)/[...]int{16, 4, 8, 2}[im.rounds%4]), 2, 1, most}
}

// explore returns a solution from a position, which is another each time.
func (im *improver[K, B]) explore(from K, t tactic) ([]hop, error) {
	memory := im.part()
	defer memory.release()
	open := &agenda[K]{table: newTable[K, link](&memory)}
	defer open.release()
	pairs, err := newNovelty(len(im.placings), t.furthest()+1, &memory)
	if err = cmp.Or(err, open.makeRoom(1)); err != nil {
		return nil, err
	}
	open.add(from, link{})
	if im.isGoal(from) {
		return []hop{}, nil
	}
	inParent := make([]int32, len(im.placings)) // 1 more than the number of the last parent with each placing
	for i := 0; i >= 0; i = open.pop() {
		if len(open.items) > t.most {
			return nil, errGaveUp
		}
		children, err := im.expand(im.expander, open.items[i].key)
		if err = cmp.Or(err, open.makeRoom(len(children))); err != nil {
			return nil, err
		}
		open.prefetch(children)
		im.rng.Shuffle(len(children), func(i, j int) { children[i], children[j] = children[j], children[i] })
		parent, moves := im.unpack(open.items[i].key), open.items[i].value.moves+1
		if err := cmp.Or(t.study(parent, int(open.items[i].value.far)), im.spend(len(parent)*len(im.Goal))); err != nil {
			return nil, err
		}
		for _, at := range parent {
			inParent[at] = int32(i + 1)
		}
		for _, child := range children {
			if !open.add(child, link{parent: int32(i), moves: moves}) {
				continue
			}
			im.seen++
			if im.isGoal(child) {
				return im.lineTo(open.table, len(open.items)-1), nil
			}
			all := im.unpack(child)
			moved := all[slices.IndexFunc(all, func(at uint16) bool { return inParent[at] != int32(i+1) })]
			far, doubt := t.judge(all, moved)
			open.items[len(open.items)-1].value.far = int32(far)
			open.push((pairs.visit(far, moved, all)+doubt)*t.perStale + far*t.perFar + int(moves)*t.perMove)
			if err := im.spend(len(all) * (1 + len(im.Goal)) / 8); err != nil {
				return nil, err
			}
		}
	}
	return nil, &Deadlock{Positions: int64(len(open.items))}
}
