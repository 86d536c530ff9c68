package levels

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/slide/slide/internal/blocksearch"
	"github.com/slide/slide/internal/budget"
)

// The shape of the search. It works in rounds of a fixed size, so that the number of threads changes nothing.
const (
	roundSize  = 32
	roundPrice = 20 * time.Millisecond // as counted work
	// mostRepeats is how many repeated levels in a row show that a length has few others. The levels that it still lacks
	// then pass to the next length.
	mostRepeats = 200
	// threadBytes is the most memory that one thread needs.
	threadBytes = 64 << 20
)

// A search makes one pack.
type search struct {
	Order
	rng  *rand.Rand
	pool pool
	memo *blocksearch.Memo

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
	o.UsualShapes = o.UsualShapes || o.Count == 1 && o.Exclude == nil // one level cannot use the usual shapes up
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
			signature := p.Signature()
			s.taken[signature] = append(s.taken[signature], grades[i].Fingerprint)
		}
	}
	return nil
}

// findMore searches until the pack has grown. It keeps a tenth of the time for finishing a near miss.
func (s *search) findMore(b budget.Budget) (err error) {
	sooner := b.Less(b.Left() / 10)
	for found, idle := len(s.levels), 0; err == nil && len(s.levels) == found; idle++ {
		s.isStuck = s.isStuck || idle == s.kit().mostIdle
		err = s.round(sooner)
	}
	if errors.Is(err, blocksearch.ErrInterrupted) && !b.Cancelled() {
		s.addNearMiss(b)
	}
	return err
}

// round makes some new candidates, and offers them as levels.
func (s *search) round(b budget.Budget) error {
	b.Charge(roundPrice)
	if b.Interrupted() || b.Left() <= 0 {
		return blocksearch.ErrInterrupted
	}
	var parents, children [roundSize]*candidate
	top := s.hardestWanted(s.Most)
	for i := range parents {
		parents[i] = s.pool.choose(top)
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
			c.Landmarks, fresh = nil, append(fresh, c)
		}
	}
	err = s.offer(b, fresh)
	s.pool.add(fresh, top)
	if !s.isListable() {
		s.pool.restartIfStalled(top)
	}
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
	for _, c := range s.pool.spares {
		level, err := c.level(b, min(c.hardness(), s.Most))
		level.NearMiss = true
		if err != nil && !errors.Is(err, blocksearch.ErrInterrupted) || s.keep(level) {
			return
		}
	}
}
