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
// A position is novel if the piece that has just moved stands in a new relation to some other piece: the two have
// never had those placings together, at that distance from the goal. When no position is novel, the pairs that have
// been seen least often come first (Rosa and Lipovetzky, 2024). The logarithm of that count is the position's
// staleness. Distance from the goal breaks ties. No position is dropped, so a search that runs out of positions has
// shown that there is no solution.
//
// Later searches look for a shorter solution, so they rank a position by a weighted sum of its staleness, the moves
// made and the distance left, much as weighted A* does. The best weights vary from board to board, so each search
// tries different ones.

// novelty counts the times that pairs of placings have been seen.
type novelty struct {
	placings int
	// counts has a row for each distance from the goal and placing of the piece that moved, and a column for the
	// placing of the other piece. If there is too little memory for every row, several share one.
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

// visit counts the pairs of the moved piece with each piece of a position, and returns the position's staleness.
func (n *novelty) visit(distance int, moved uint16, all []uint16) int {
	row := n.counts[(distance*n.placings+int(moved))%(len(n.counts)/n.placings)*n.placings:]
	least := uint16(math.MaxUint16 - 1)
	for _, at := range all {
		count := min(row[at], math.MaxUint16-1)
		row[at], least = count+1, min(least, count)
	}
	return bits.Len16(least)
}

// An agenda holds the positions of a search, and queues those that wait to be expanded. There is a queue for each
// rank, chained through link.next.
type agenda[K position] struct {
	*table[K, link]
	queues [18 * distances]struct{ first, last int32 }
	least  int // the queues of all lower ranks are empty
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

// A tactic says how one search ranks its positions, of which the least rank is expanded first, and when it gives up.
type tactic struct {
	guide
	// The weights of staleness, of distance from the goal, and of the moves made so far.
	perStale, perFar, perMove int
	most                      int // the positions that the search may store
}

// errGaveUp ends one attempt at a solution. The improver then makes another.
var errGaveUp = errors.New("the search was given up")

// nextTactic returns the tactic for the next search. A patient search has no limit on its positions.
func (im *improver[K, B]) nextTactic(patient bool) tactic {
	most := 32 * im.width()
	if patient {
		most = math.MaxInt
	}
	im.rounds++
	if im.best == nil {
		return tactic{guide: newGuide(im.model, false), perStale: distances, perFar: 1, most: most}
	}
	perStale := max(2, len(im.best)/[...]int{16, 4, 8, 2}[im.rounds%4])
	return tactic{guide: newGuide(im.model, im.byStep), perStale: perStale, perFar: 2, perMove: 1, most: most}
}

// explore searches from a position to a goal, and returns the hops. It shuffles the children of each position, so
// each call may find a different solution.
func (im *improver[K, B]) explore(from K, t tactic) ([]hop, error) {
	memory := im.part()
	defer memory.release()
	open := &agenda[K]{table: newTable[K, link](&memory)}
	defer open.release()
	pairs, err := newNovelty(len(im.placings), t.furthest()+1, &memory)
	if err := cmp.Or(err, open.makeRoom(1)); err != nil {
		return nil, err
	}
	open.add(from, link{})
	if im.isGoal(from) {
		return []hop{}, nil
	}
	// For each placing, 1 more than the number of the last parent that had it. That shows which piece a child has moved.
	inParent := make([]int32, len(im.placings))
	for i := 0; i >= 0; i = open.pop() {
		if len(open.items) > t.most {
			return nil, errGaveUp
		}
		children, err := im.expand(open.items[i].key)
		if err := cmp.Or(err, open.makeRoom(len(children))); err != nil {
			return nil, err
		}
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
