package slide

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"sort"
	"time"

	"github.com/slide/slide/internal/answerkey"
)

// Verdict is what [Solver.Verify] finds of somebody's solution. Moves are counted
// from 1, in the metric.
type Verdict struct {
	// Correct says that the moves are legal and reach the goal, and under
	// [WithOptimal] that they are not known to be too many; or that an answer of
	// [LengthOnly] is the truth.
	Correct bool
	// Spelling is how the moves were read.
	Spelling Spelling
	// Length is the number of legal moves. For [LengthOnly] it is the length that
	// was claimed, and -1 claims that the board is unsolvable.
	Length int
	// MovesMissing says that the answer is a bare length where moves were asked for.
	MovesMissing bool

	// Illegal is the first illegal move, or 0 if there is none, and Fault says what
	// is wrong with it.
	Illegal int
	Fault   string
	// FaultErr is the error whose text is Fault.
	FaultErr error
	// End is the board after the legal moves, and Solves says that all the moves
	// were legal and End is the goal.
	End    Board
	Solves bool
	// OppositeSolves says that the directions fail as they were read, but would
	// solve the board in the opposite convention.
	OppositeSolves bool

	// Unsolvable is not nil if the board has no solution at all.
	Unsolvable *UnsolvableError
	// Best is the shortest solution known, and the bound. If Best.Optimal and
	// Solves, then Length-Best.Length moves were too many.
	Best Solution
	// FirstWaste is the first move that is on no shortest solution, or 0 if there is
	// none or it could not be found in the time.
	FirstWaste int
	// Left is how many moves End is from the goal, if LeftProven.
	Left       int
	LeftProven bool
	// Stages are those of [WithMethod] that the legal moves finish. A stage ends once its tiles, and
	// all earlier ones, have moved for the last time.
	Stages []Split
	// NotSet says that the board, with its goal and metric, is not one of those of [WithKey]. Nothing
	// is searched then.
	NotSet bool
}

// WithKey gives the boards that a class was set, and makes an answer to any other wrong. An entry
// whose ID is in the key must have a board with that ID. Unreadable entries of the key count for nothing.
func WithKey(key []Entry) Option { return func(c *config) { c.answerKey = &key } }

// wasSet returns the test of an entry against the key, if there is one. It takes the entry's own configuration.
func (c *config) wasSet() func(e *Entry, c *config) bool {
	if c.answerKey == nil {
		return func(*Entry, *config) bool { return true }
	}
	question := func(e *Entry, c *config) string {
		goal, _ := c.goal.For(e.Board)
		return fmt.Sprint(e.Board, "\n", goal, "\n", c.metric)
	}
	var key answerkey.Key
	for _, e := range *c.answerKey {
		if e.Err == nil {
			key.Add(e.ID, question(&e, c.of(&e)))
		}
	}
	return func(e *Entry, c *config) bool { return key.Allows(e.ID, question(e, c)) }
}

// Verify replays a solution, written in any [Spelling], and compares it with the
// shortest. The text may hold the solution among other words, if it marks just one.
// A wrong solution is no error. An error means that the moves are
// unreadable or the board does not fit the goal; or that the limits ended the search
// before it could replay the moves, or judge a bare length, or the shortness that [WithOptimal] asks for;
// or that ctx was cancelled.
func (s *Solver) Verify(ctx context.Context, b Board, moves string, options ...Option) (Verdict, error) {
	c, err := s.configure(options)
	if err != nil {
		return Verdict{}, err
	}
	return s.verify(ctx, b, moves, c, c.wasSet()(&Entry{Board: b}, &c))
}

// Graded is an entry of a list with what [Solver.Verify] returned for it.
type Graded struct {
	Entry   Entry
	Verdict Verdict
	Err     error
}

// VerifyList is [Solver.Verify] for the entries of [ReadAttempts], in the manner of
// [Solver.SolveList].
func (s *Solver) VerifyList(ctx context.Context, entries iter.Seq[Entry], options ...Option) iter.Seq[Graded] {
	shared, _ := s.configure(options) // an error becomes every entry's
	wasSet := shared.wasSet()
	return mapEntries(ctx, s, entries, options, func(ctx context.Context, e Entry, c *config, _ func() int) (g Graded) {
		if g.Entry, g.Err = e, e.Err; e.Err == nil {
			g.Verdict, g.Err = s.verify(ctx, e.Board, e.Moves, *c, wasSet(&e, c))
		}
		return g
	})
}

func (s *Solver) verify(ctx context.Context, b Board, text string, c config, set bool) (Verdict, error) {
	t, err := c.goal.resolve(b)
	if err != nil {
		return Verdict{}, err
	}
	q, cancel := s.inquire(ctx, c)
	defer cancel()
	c.keepMoves = c.method != "" && b.Cells() <= maxMethodCells
	a, v, err := replayAttempt(q.ctx, b, text, &c, t)
	if errors.Is(err, context.DeadlineExceeded) {
		err = &LimitError{Reason: "there is not the time to replay so many moves; allow more time"}
	}
	if err != nil {
		return Verdict{}, err
	}
	v.MovesMissing = c.spelling != LengthOnly && v.Spelling == LengthOnly && v.Length != unsolvableClaim
	if v.NotSet = !set; v.NotSet {
		v.Best = Solution{Start: b, Goal: t.board, Metric: c.metric}
		return v, nil
	}
	if c.method != "" && v.Spelling != LengthOnly {
		made, deadline := Solution{Start: b}, c.deadline(q.ctx, q.began)
		if made.setMoves(a.moves); !deadline.IsZero() { // the whole board has the other half
			deadline = deadline.Add(-time.Until(deadline) / 2)
		}
		if v.Stages, err = s.split(q.ctx, b, t, made.path, deadline, &c); err != nil {
			return Verdict{}, err
		}
	}
	switch {
	case v.Solves: // then it only remains to look for something shorter
		v.Best, err = q.ask(b, 0, v.Length)
	case v.Spelling == LengthOnly && v.Length != unsolvableClaim:
		v.Best, err = q.weigh(b, &v, t)
	default:
		v.Best, err = q.ask(b, 0, 0)
	}
	if v.Unsolvable, _ = errors.AsType[*UnsolvableError](err); v.Unsolvable != nil {
		if a.answer.Text == "[]" { // how a list of boards says so
			v.Spelling, v.Length = LengthOnly, unsolvableClaim
		}
		v.Correct = v.Length == unsolvableClaim
		return v, nil
	}
	if v.Solves && (!v.Best.Found || v.Length < v.Best.Length) && v.Length <= keptMoves {
		v.Best.setMoves(a.moves)
		v.Best.Optimal = v.Best.Length == v.Best.LowerBound
	}
	v.borrowOpening(t, &c)
	if v.Best.Optimal {
		v.FirstWaste, err = q.firstWaste(b, a.moves, v.Best.Length, v.Solves && v.Length == v.Best.Length), nil
	}
	if v.Spelling != LengthOnly {
		v.Left, v.LeftProven = q.left(&v, t)
	}
	return v, v.judge(c.optimal, t, err)
}

// firstLook is how long the shortest solution is sought for an answer that is wrong whatever it is.
const firstLook = time.Second

// weigh searches for as long as it takes to judge a length. After firstLook, it stops at whatever refutes it.
func (q *inquiry) weigh(b Board, v *Verdict, t *target) (Solution, error) {
	c := q.c
	c.optimal, c.algorithm, c.method, c.known = false, nil, "", nil
	if c.effort == 0 {
		c.time, c.timed = firstLook, true
	}
	first, err := q.solve(q.ctx, b, &c, q.waiting)
	if _, limited := errors.AsType[*LimitError](err); err != nil && !limited {
		return first, err
	}
	if first.Optimal || v.MovesMissing || t.refutes(first, v.Length) {
		return first, nil
	}
	proof, err := q.ask(b, first.LowerBound, v.Length+1)
	if !proof.Found || first.Found && first.Length < proof.Length {
		first.LowerBound = max(first.LowerBound, proof.LowerBound)
		first.Optimal = first.Found && first.Length == first.LowerBound
		return first, err
	}
	return proof, err
}

// refutes reports whether what is known of a board shows that its shortest solution has not so many moves.
// With one gap that has a home, each single-tile move changes the parity of its distance from there.
func (t *target) refutes(best Solution, length int) bool {
	if length < best.LowerBound || best.Found && length > best.Length {
		return true
	}
	gaps, homes := best.Start.Gaps(), t.board.Gaps()
	return best.Metric == Single && len(gaps) == 1 && len(homes) == 1 && (length+t.board.shape().Distance(gaps[0], homes[0]))%2 == 1
}

// left returns how far the board that an answer reaches is from the goal, if that can be proven.
func (q *inquiry) left(v *Verdict, t *target) (moves int, proven bool) {
	if t.reached(v.End.appendCodes(nil)) {
		return 0, true
	}
	q.c.progress = nil // news of this board would mislead
	rest, _ := q.ask(v.End, 0, 0)
	if !rest.Optimal {
		return 0, false
	}
	return rest.Length, true
}

// readingTime is about what each byte of an answer takes before its replay can be interrupted.
const readingTime = 40 * time.Nanosecond

// replayAttempt reads and plays an answer. If that is a long one, the error may be ctx's.
func replayAttempt(ctx context.Context, b Board, text string, c *config, t *target) (a *attempt, v Verdict, err error) {
	long := len(text) >= pollSteps
	if deadline, ok := ctx.Deadline(); ok && long && time.Until(deadline) < time.Duration(len(text))*readingTime {
		return nil, v, context.DeadlineExceeded
	}
	a, err = readAttempt(ctx, b, text, c)
	if err == nil {
		v = a.verdict(ctx, t)
	}
	if long { // a replay that was cut short is no evidence
		err = cmp.Or(ctx.Err(), err)
	}
	return a, v, err
}

// verdict returns what is known without a search.
func (a *attempt) verdict(ctx context.Context, t *target) Verdict {
	v := Verdict{Spelling: a.spelling, Length: a.count, End: a.start.with(a.codes)}
	switch {
	case a.spelling == LengthOnly:
		v.Length = a.answer.Length
	case a.fault != nil:
		v.Illegal, v.Fault, v.FaultErr = a.count+1, a.fault.Error(), a.fault
	default:
		v.Solves = t.reached(a.codes)
	}
	if !v.Solves && a.spelling <= GapDirections && !a.answer.Gap {
		other := newAttempt(ctx, a.start, a.metric, a.spelling^1)
		other.answer, other.base = a.answer, a.base
		v.OppositeSolves = other.read() == nil && other.fault == nil && t.reached(other.codes)
	}
	return v
}

// judge sets Correct, and returns the search's error if the verdict hangs on it.
func (v *Verdict) judge(mustBeShortest bool, t *target, err error) error {
	tooLong := v.Best.Found && v.Length > v.Best.Length
	open := false
	switch {
	case v.MovesMissing:
	case v.Spelling == LengthOnly:
		v.Correct = v.Best.Optimal && v.Length == v.Best.Length
		open = !t.refutes(v.Best, v.Length) || v.Length == unsolvableClaim && !v.Best.Found
	case mustBeShortest:
		v.Correct = v.Solves && !tooLong
		open = v.Correct
	default:
		v.Correct = v.Solves
	}
	if _, limited := errors.AsType[*LimitError](err); limited && !open {
		return nil
	}
	return err
}

// firstWaste finds the first move that is on no shortest solution. The moves made
// plus the moves needed never fall along a path, so it can be found by halving.
func (q *inquiry) firstWaste(b Board, moves []Move, shortest int, none bool) int {
	if none {
		return 0
	}
	failed := false
	n := min(len(moves), shortest+1)
	i := sort.Search(n, func(i int) bool {
		if i == shortest || failed {
			return true
		}
		after, _ := b.Apply(moves[:i+1]...) // they are legal
		on, err := q.takes(after, shortest-i-1)
		failed = err != nil
		return !on
	})
	if failed || i == n {
		return 0
	}
	return i + 1
}
