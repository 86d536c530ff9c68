package levels

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/slide/slide/internal/blocksearch"
	"github.com/slide/slide/internal/budget"
)

// Order says which levels to make.
type Order struct {
	Game
	// Count levels are spread evenly over the lengths from Least to Most.
	Count, Least, Most int
	// Seed fixes the levels, on every machine and thread count.
	Seed [2]uint64
	// Exclude has puzzles whose families, and their mirror images, are not wanted.
	Exclude []blocksearch.Puzzle
	// Progress, unless it is nil, hears how many levels have been found.
	Progress func(found int)
}

// mostLevels keeps a pack, which is held until it is whole, to some hundreds of megabytes.
const mostLevels = 200_000

func (o *Order) check() error {
	switch {
	case o.Count < 0 || o.Count > mostLevels:
		return fmt.Errorf("a pack cannot have %d puzzles; ask for 0 to %d", o.Count, mostLevels)
	case o.Least > o.Most:
		return fmt.Errorf("the range of moves %d-%d runs backward; write %[2]d-%[1]d", o.Least, o.Most)
	case o.Least < 1:
		return fmt.Errorf("no puzzle takes %d moves; ask for 1 to %d", o.Least, o.longest())
	case o.Most > o.longest():
		return fmt.Errorf("no puzzle takes %d moves; ask for 1 to %d", o.Most, o.longest())
	}
	return o.Game.check()
}

// spread returns how many levels of each length are wanted. Given two or more, it includes both ends of the range.
func (o *Order) spread() []int {
	wanted, lengths := make([]int, o.Most+1), o.Most-o.Least+1
	for i := range o.Count {
		switch {
		case o.Count >= lengths:
			wanted[o.Least+i*lengths/o.Count]++
		case o.Count == 1:
			wanted[(o.Least+o.Most)/2]++
		default:
			wanted[o.Least+i*(lengths-1)/(o.Count-1)]++
		}
	}
	return wanted
}

// The shape of the search. It works in rounds of a fixed size, so that the number of threads changes nothing.
const (
	roundSize  = 32
	roundPrice = 20 * time.Millisecond // as counted work
	poolSize   = 1024
	// patience is how many changes to a candidate count against it as much as one move of hardness counts for it.
	patience = 32
	// mostIdle is how many rounds without a new level make the search stuck.
	mostIdle = 250
	// firstStall is how many rounds without a harder candidate lead to the first restart.
	firstStall = 8
	// mostRepeats is how many repeated levels in a row show that a length has few others. The levels that it still lacks
	// then pass to the next length.
	mostRepeats = 200
	// threadBytes is the most memory that one thread needs.
	threadBytes = 48 << 20
)

// A search makes one pack.
type search struct {
	Order
	rng  *rand.Rand
	pool []*candidate
	// spares has the hardest few candidates that have not become levels, hardest first.
	spares []*candidate
	// record is the greatest hardness since the last restart, and stalled counts the rounds since that was reached.
	record, stalled, restarts int
	memo                      *blocksearch.Memo

	levels          []Level
	wanted, repeats []int // for each length
	// taken has, for the signature of each level or excluded puzzle, the fingerprints of their families. A fingerprint
	// of 0 stands for every family.
	taken map[uint64][]uint64
}

// Make returns the levels of an order, easiest first. No two are of one family, or of families that mirror each other.
//
// It calls begin for a new budget whenever it has found a level. If a budget ends first, it returns the levels so far and
// the hardest near miss, with blocksearch.ErrInterrupted or budget.ErrMemory.
func Make(o Order, begin func() (b budget.Budget, end func())) ([]Level, error) {
	o.Board.W, o.Board.H = cmp.Or(o.Board.W, o.kit().board.W), cmp.Or(o.Board.H, o.kit().board.H)
	if err := o.check(); err != nil {
		return nil, err
	}
	s := &search{
		Order: o, rng: rand.New(rand.NewPCG(o.Seed[0], o.Seed[1])), memo: new(blocksearch.Memo),
		wanted: o.spread(), repeats: make([]int, o.Most+1), taken: map[uint64][]uint64{},
	}
	err := s.exclude(begin)
	for err == nil && len(s.levels) < o.Count {
		b, end := begin()
		err = s.findMore(b)
		end()
		if o.Progress != nil {
			o.Progress(len(s.levels))
		}
	}
	slices.SortStableFunc(s.levels, func(a, b Level) int { return cmp.Compare(a.Length, b.Length) })
	return s.levels, err
}

// exclude marks the families of the excluded puzzles as taken.
func (s *search) exclude(begin func() (budget.Budget, func())) error {
	for some := range slices.Chunk(s.Exclude, roundSize) {
		var grades [roundSize]blocksearch.Grades
		b, end := begin()
		err := each(b, len(some), func(i int) (err error) {
			if !s.Cars && some[i].Shape == s.Board && len(some[i].Pieces) <= MostPieces {
				grades[i], err = blocksearch.Grade(b, some[i], s.Metric)
			}
			return err
		})
		end()
		if err != nil {
			return err
		}
		for i, p := range some {
			s.taken[p.Signature()] = append(s.taken[p.Signature()], grades[i].Fingerprint)
		}
	}
	return nil
}

// findMore searches until the pack has grown. It keeps a tenth of the time for finishing a near miss.
func (s *search) findMore(b budget.Budget) (err error) {
	sooner := b.Less(b.Left() / 10)
	for found, idle := len(s.levels), 0; err == nil && len(s.levels) == found; idle++ {
		s.isStuck = s.isStuck || idle == mostIdle
		err = s.round(sooner)
		if !s.isListable() {
			s.restartIfStalled()
		}
	}
	if errors.Is(err, blocksearch.ErrInterrupted) && !b.Cancelled() {
		s.addNearMiss(b)
	}
	return err
}

// restartIfStalled empties the pool if it has long had no harder candidate, and waits longer each time. Where families
// cannot be listed, one line of changes soon fills the pool, and may lead nowhere.
func (s *search) restartIfStalled() {
	s.stalled++
	if s.stalled > firstStall+2*s.restarts && s.record < s.hardestWanted(s.Most) {
		s.pool, s.record, s.stalled, s.restarts = nil, 0, 0, s.restarts+1
	}
}

// round makes some new candidates, and offers them as levels.
func (s *search) round(b budget.Budget) error {
	b.Charge(roundPrice)
	if b.Interrupted() || b.Left() <= 0 {
		return blocksearch.ErrInterrupted
	}
	var parents, children [roundSize]*candidate
	for i := range parents {
		parents[i] = s.choose()
	}
	seed := s.rng.Uint64()
	err := each(b, roundSize, func(i int) (err error) {
		children[i], err = s.child(b, parents[i], s.memo, rand.New(rand.NewPCG(seed, uint64(i))))
		return err
	})
	if err != nil {
		return err
	}
	var fresh []*candidate
	for i, c := range children {
		if s.memo.Add(c.Landmarks) && c.Route != nil {
			// A change that leaves the hardness as it was has seldom changed the puzzle.
			c.offered = parents[i] != nil && parents[i].offered && parents[i].hardness() == c.hardness()
			if c.hardness() > s.record {
				s.record, s.stalled = c.hardness(), 0
			}
			c.Landmarks, fresh = nil, append(fresh, c)
		}
	}
	s.pool = append(s.pool, fresh...)
	if len(s.pool) > 2*poolSize {
		top := s.hardestWanted(s.Most)
		slices.SortStableFunc(s.pool, func(a, b *candidate) int { return cmp.Compare(b.promise(top), a.promise(top)) })
		s.pool = slices.Delete(s.pool, poolSize, len(s.pool))
	}
	err = s.offer(b, fresh)
	s.spares = slices.DeleteFunc(append(s.spares, fresh...), func(c *candidate) bool { return c.offered || c.hardness() == 0 })
	slices.SortStableFunc(s.spares, func(a, b *candidate) int { return cmp.Compare(b.hardness(), a.hardness()) })
	s.spares = s.spares[:min(len(s.spares), roundSize)]
	return err
}

// each calls do for each number below n, on as many cores as have memory enough, and returns the first error.
func each(b budget.Budget, n int, do func(i int) error) error {
	errs, threads := make([]error, n), make(chan struct{}, max(1, b.Memory.Limit()/threadBytes))
	b.Cores.For(n, func(i int) {
		threads <- struct{}{}
		errs[i] = do(i)
		<-threads
	})
	return cmp.Or(errs...)
}

// promise says how likely a change to the candidate is to give a level, where none longer than top is wanted.
func (c *candidate) promise(top int) int {
	return min(c.hardness(), top)*patience - c.tries
}

// choose returns the candidate to change next, or nil if it is better to start afresh. Of equals it takes the newest.
func (s *search) choose() (best *candidate) {
	top, most := s.hardestWanted(s.Most), 1
	for _, c := range s.pool {
		if promise := c.promise(top); promise >= most {
			best, most = c, promise
		}
	}
	if best != nil {
		best.tries++
	}
	return best
}

// hardestWanted returns the greatest length, up to most, that the pack still lacks, or 0 if there is none.
func (s *search) hardestWanted(most int) int {
	length := min(most, s.Most)
	for length > 0 && s.wanted[length] == 0 {
		length--
	}
	return length
}

// offer makes a level from each candidate that has a length which the pack lacks, and keeps those that are no repeats.
func (s *search) offer(b budget.Budget, candidates []*candidate) error {
	var chosen []*candidate
	var levels []Level
	for _, c := range candidates {
		if length := s.hardestWanted(c.hardness()); length > 0 && !c.offered {
			s.wanted[length]--
			chosen, levels = append(chosen, c), append(levels, Level{Grades: blocksearch.Grades{Length: length}})
		}
	}
	err := each(b, len(chosen), func(i int) (err error) {
		levels[i], err = chosen[i].level(b, levels[i].Length)
		return err
	})
	if err != nil {
		return err
	}
	for i, level := range levels {
		chosen[i].offered = true
		length := level.Length
		if s.keep(level) {
			s.repeats[length] = 0
			continue
		}
		s.repeats[length]++
		if s.repeats[length] > mostRepeats && length < s.Most {
			length++
		}
		s.wanted[length]++
	}
	return nil
}

// keep adds a level to the pack, and reports whether it did. It does not if the level might be a repeat.
func (s *search) keep(level Level) bool {
	if s.Cars {
		level.Fingerprint = 0 // even where they cannot be reached from each other, the same cars in the same lanes look alike
	}
	signature := level.Puzzle.Signature()
	clashes := func(other uint64) bool { return other == level.Fingerprint || other == 0 || level.Fingerprint == 0 }
	if slices.ContainsFunc(s.taken[signature], clashes) {
		return false
	}
	s.taken[signature], s.levels = append(s.taken[signature], level.Fingerprint), append(s.levels, level)
	return true
}

// addNearMiss adds the hardest candidate that has not become a level, at its full length or the longest wanted.
func (s *search) addNearMiss(b budget.Budget) {
	for _, c := range s.spares {
		level, err := c.level(b, min(c.hardness(), s.Most))
		level.NearMiss = true
		if err != nil && !errors.Is(err, blocksearch.ErrInterrupted) || s.keep(level) {
			return
		}
	}
}
