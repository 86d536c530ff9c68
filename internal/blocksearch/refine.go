package blocksearch

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/slide/slide/internal/schedule"
)

// Taking pieces off the board never makes a puzzle harder. So a puzzle with only some of its pieces,
// an abstraction, gives a lower bound; and on a roomy board most pieces need never be looked at.
//
// To test whether some solution is as short as the current lower bound, the refiner begins with no pieces. It puts
// back one class at a time: whichever most often stands in the way of the abstraction's shortest solutions. That is
// counterexample-guided abstraction refinement (Clarke and others, 2000; Seipp and Helmert, 2018). It ends when such
// a solution works among all the pieces, or when the abstraction has no solution within the bound, which then rises
// by one.
//
// For each abstraction it keeps a corridor: the positions that lie on solutions within the bound, each with its
// distance from the goal. Take any solution of the next abstraction and leave out the moves of the pieces just put
// back: what remains lies in the corridor. So the next search can drop every position that, without those pieces, is
// outside the corridor or too far from its goal.
//
// Pieces of the goal that are still off the board will need at least the moves that they would need alone. The
// abstraction does not count those moves, so its bound is lowered by that many.

type refiner[K position, B bitboard] struct {
	*task
	whole    *packing[K, B]
	start    K
	placings []uint16 // the placing of each piece at the start
	targets  []target
	children []K
	rng      *rand.Rand
	gained   int64 // task.seen when the refiner last raised the bound
}

// An abstraction is a puzzle with some classes of pieces left out.
type abstraction[K position, B bitboard] struct {
	*expander[K, B]
	has  []bool // whether each class is on the board
	bits K      // a mask of the bits that those classes use in a position
	// corridor has the distance to the goal of each position on a solution within the bound. It is
	// nil if there are no pieces.
	corridor *table[K, int32]
	// narrowed says that some position was dropped for being beyond the bound. If none was, an empty corridor shows
	// that there is no solution of any length.
	narrowed bool
}

const (
	// trials is how many of an abstraction's shortest solutions are tried among all the pieces.
	trials = 32
	// outrun is how many positions a refiner may expand without raising the bound, while another prover does, before
	// it retires.
	outrun = 1 << 20
)

func (size[K, B]) refine(t *task, m *model, metric Metric) error {
	if m.hopeless {
		return &Deadlock{Pieces: m.piecesWhere(m.isKey)}
	}
	p, err := newPacking[K, B](m, metric, false, &t.account)
	if err != nil {
		return err
	}
	r := &refiner[K, B]{task: t, whole: p, placings: m.start(), targets: m.targets(metric), rng: rand.New(rand.NewPCG(1, 1))}
	r.start = p.canonical(r.placings)
	r.children, err = alloc[K](&t.account, p.mostChildren)
	t.run.Raise(distance(r.targets, r.placings))
	for err == nil && !t.run.Proven() {
		err = r.test(t.run.Lower)
	}
	return err
}

// test offers a solution with as many moves as the bound, or raises the bound by one. It returns early if another
// prover raises the bound first.
func (r *refiner[K, B]) test(bound int) error {
	memory := r.part()
	defer memory.release()
	a, err := r.abstract(make([]bool, len(r.whole.classes)), &memory)
	if err != nil {
		return err
	}
	defer func() { a.corridor.release() }()
	isOutrun := func() bool { return r.run.Lower > bound }
	for !isOutrun() {
		line, culprit, err := r.try(a)
		if err != nil {
			return err
		}
		if culprit < 0 {
			r.run.Offer(r.whole.moves(line), len(line))
			return nil
		}
		has := slices.Clone(a.has)
		has[culprit] = true
		finer, err := r.abstract(has, &memory)
		if err == nil {
			err = r.survey(finer, a, bound, isOutrun)
		}
		if err != nil {
			return err
		}
		a.corridor.release()
		a = finer
		if len(a.corridor.items) > 0 || isOutrun() {
			continue
		}
		if !a.narrowed {
			isOnBoard := func(piece int) bool { return has[r.whole.placings[r.placings[piece]].class] }
			return &Deadlock{Pieces: r.whole.piecesWhere(isOnBoard)}
		}
		r.run.Raise(bound + 1)
		r.gained = r.seen
		return nil
	}
	if r.seen-r.gained > outrun {
		return schedule.ErrDone
	}
	return nil
}

// piecesWhere returns the indexes of the pieces that pass a test.
func (m *model) piecesWhere(test func(piece int) bool) (pieces []int) {
	for i := range m.Pieces {
		if test(i) {
			pieces = append(pieces, i)
		}
	}
	return pieces
}

func (r *refiner[K, B]) abstract(has []bool, memory *account) (*abstraction[K, B], error) {
	p, bits := r.whole.only(has)
	e, err := newExpander(p, memory)
	return &abstraction[K, B]{expander: e, has: has, bits: bits}, err
}

// survey finds the corridor of an abstraction, searching only within the corridor of a coarser one. It searches
// forward from the start, and then back from the goals that it reached. The corridor is incomplete if quit returns
// true.
func (r *refiner[K, B]) survey(a, coarse *abstraction[K, B], bound int, quit func() bool) error {
	var added []target
	for _, t := range r.targets {
		switch class := r.whole.placings[t.class.first].class; {
		case !a.has[class]:
			bound -= distance([]target{t}, r.placings)
		case !coarse.has[class]:
			added = append(added, t)
		}
	}
	reached := newTable[K, int32](&r.account)
	defer reached.release()
	a.corridor, a.narrowed = newTable[K, int32](&r.account), coarse.narrowed
	err := reached.makeRoom(1)
	if err != nil {
		return err
	}
	reached.add(and(r.start, a.bits), 0)
	err = r.spread(a, reached, quit, func(k K, moves int) bool {
		if coarse.corridor != nil {
			i := coarse.corridor.find(and(k, coarse.bits))
			if i < 0 {
				return false
			}
			moves += int(coarse.corridor.items[i].value)
		}
		if added != nil && moves <= bound {
			moves += distance(added, a.unpack(k))
		}
		a.narrowed = a.narrowed || moves > bound && reached.find(k) < 0
		return moves <= bound
	})
	for i := 0; err == nil && i < len(reached.items) && !quit(); i++ {
		if k := reached.items[i].key; a.isGoal(k) {
			err = a.corridor.makeRoom(1)
			if err == nil {
				a.corridor.add(k, 0)
			}
		}
		err = cmp.Or(err, r.spend(1))
	}
	if err == nil {
		err = r.spread(a, a.corridor, quit, func(k K, moves int) bool {
			i := reached.find(k)
			return i >= 0 && int(reached.items[i].value)+moves <= bound
		})
	}
	if err != nil {
		a.corridor.release()
		return err
	}
	a.narrowed = a.narrowed || len(a.corridor.items) > 0 && len(a.corridor.items) < len(reached.items)
	return nil
}

// spread is a breadth-first search from the positions in a table. It adds each child that keep accepts to the table,
// with its number of moves from the nearest of them.
func (r *refiner[K, B]) spread(a *abstraction[K, B], t *table[K, int32], quit func() bool, keep func(k K, moves int) bool) error {
	for i := 0; i < len(t.items) && !quit(); i++ {
		children, moves := a.neighbours(r.children[:0], t.items[i].key), t.items[i].value+1
		if err := cmp.Or(t.makeRoom(len(children)), r.spend(2*len(children)*len(r.start)+1)); err != nil {
			return err
		}
		for _, k := range children {
			if keep(k, int(moves)) {
				t.add(k, moves)
			}
		}
		r.seen++
	}
	return nil
}

// try plays some of an abstraction's shortest solutions among all the pieces. It returns one that works, and -1. If
// none does, it returns the class to put back next: one with an unfilled target, or else the one that was most often
// in the way.
func (r *refiner[K, B]) try(a *abstraction[K, B]) (line []hop, culprit int, err error) {
	var absent []uint16
	spoilt := make([]int, len(a.has))
	for _, at := range r.placings {
		if !a.has[r.whole.placings[at].class] {
			absent = append(absent, at)
		}
	}
	for _, t := range r.targets {
		if class := r.whole.placings[t.class.first].class; !a.has[class] && distance([]target{t}, r.placings) > 0 {
			return nil, class, nil
		}
	}
	for range trials {
		var crossed B
		line, crossed, err = r.walk(a, xor(a.taken(absent), a.spare))
		works := true
		for _, at := range absent {
			if overlap(&a.stands[at].covers, &crossed) != 0 {
				spoilt[a.placings[at].class]++
				works = false
			}
		}
		if works || err != nil {
			return line, -1, err
		}
	}
	return nil, slices.Index(spoilt, slices.Max(spoilt)), nil
}

// walk returns a random shortest solution of an abstraction, and the cells that it crosses. At each move it keeps
// off the cells in avoid, if some move of a shortest solution does.
func (r *refiner[K, B]) walk(a *abstraction[K, B], avoid B) (line []hop, crossed B, err error) {
	if a.corridor == nil {
		return nil, crossed, nil
	}
	k := and(r.start, a.bits)
	for left := a.corridor.items[a.corridor.find(k)].value; left > 0; left-- {
		children, taken := a.neighbours(r.children[:0], k), a.taken(a.unpack(k))
		if err := r.spend(len(children) * (len(k) + len(r.placings))); err != nil {
			return nil, crossed, err
		}
		r.rng.Shuffle(len(children), func(i, j int) { children[i], children[j] = children[j], children[i] })
		var h hop
		var cells B
		passes := false
		for _, child := range children {
			if i := a.corridor.find(child); !passes && i >= 0 && a.corridor.items[i].value < left {
				h = a.hopBetween(k, child)
				cells, passes = a.sweep(h, union(avoid, xor(taken, a.stands[h.from].covers)))
			}
		}
		if !passes {
			cells, _ = a.sweep(h, xor(taken, a.stands[h.from].covers))
		}
		k, line, crossed = a.after(k, h), append(line, h), union(crossed, cells)
	}
	return line, crossed, nil
}
