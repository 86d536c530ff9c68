package schedule

import (
	"errors"
	"slices"
	"time"

	"github.com/slide/slide/internal/budget"
)

// An Engine is one way to work on a puzzle whose solutions are of type S.
type Engine[S any] struct {
	// Work works for a slice of time, or for less if it has raised the bound. It returns nil if it can go on.
	// ErrDone and budget.ErrMemory retire the engine, and any other error ends the run.
	Work func(slice time.Duration) error
	// Proves says that the engine is a prover: it raises the lower bound, and may come upon a solution as it does.
	// Otherwise it is an improver, which offers solutions.
	Proves bool
	// Restarts says that the engine cannot be paused. Each slice is a fresh attempt, so the scheduler makes each
	// several times as long as the last.
	Restarts bool
	// Aside, if set, is a private Run that this improver reports to, so that it can work on one core while other
	// engines use the rest. The scheduler copies the main Run's state to Aside before each turn, and merges what
	// was found after it. Either all of a run's improvers have an Aside, or none does.
	Aside *Run[S]
}

// ErrDone from an engine says that it can find nothing more. From Schedule it says that no engine can.
var ErrDone = errors.New("no search can go further")

// An account is an engine with the time that it has used, and when it last made progress.
type account[S any] struct {
	Engine[S]
	used   time.Duration
	gained time.Duration // what used was when it last shortened the solution or raised the bound
	last   time.Duration // its last slice
	pace   pace          // kept only for a prover
	err    error
}

// A scheduler holds the engines of a run that have not retired.
type scheduler[S any] struct {
	*Run[S]
	provers, improvers []*account[S]
	opening            time.Duration
	between            bool // the bound has just risen, so no work would be lost by a solution that meets it

	// The improvers take turns in rounds.
	round time.Duration // this round's slice for an improver of full weight
	next  int           // whose turn it is
	final bool          // the round shares out all the time that is left
}

// Schedule gives the engines their turns until the run is Over, and then returns nil. If they can go no further
// before that, it returns why: budget.ErrMemory if that stopped any, or ErrDone.
//
// For the time given as opening only the provers work, since an easy puzzle is proven sooner than an improver
// makes one attempt. The improvers take their turns in the order given.
func (r *Run[S]) Schedule(opening time.Duration, engines ...Engine[S]) error {
	s := scheduler[S]{Run: r, opening: min(opening, r.Left()/4), round: firstAttempt}
	for _, e := range engines {
		a := &account[S]{Engine: e, pace: newPace(r.Lower)}
		if e.Proves {
			s.provers = append(s.provers, a)
		} else {
			s.improvers = append(s.improvers, a)
		}
	}
	cause := ErrDone
	for !r.Over() {
		if len(s.provers) == 0 && (len(s.improvers) == 0 || r.Optimal && r.Solved) {
			return cause
		}
		s.step()
		for _, a := range slices.Concat(s.provers, s.improvers) {
			// In counted time a lack of memory ends the run, since going on without an engine would change the
			// answer.
			if errors.Is(a.err, budget.ErrMemory) && !r.Counted() {
				cause = a.err
			} else if a.err != nil && !errors.Is(a.err, ErrDone) {
				return a.err
			}
		}
		s.retire()
	}
	return nil
}

// step gives one engine a turn.
func (s *scheduler[S]) step() {
	share := s.share()
	if len(s.improvers) > 0 {
		slice := s.attempt(share)
		if s.improversAreDue(slice, share) {
			s.improve(slice, share)
			return
		}
	}
	prover := s.dueProver()
	s.prove(prover, prover.proofSlice())
}

// retire drops the engines whose last turn returned an error.
func (s *scheduler[S]) retire() {
	failed := func(a *account[S]) bool { return a.err != nil }
	for _, a := range s.improvers[:s.next] {
		if failed(a) {
			s.next--
		}
	}
	s.provers, s.improvers = slices.DeleteFunc(s.provers, failed), slices.DeleteFunc(s.improvers, failed)
}

// turn lets an engine work for a slice on the Run that it reports to, and returns the time that it took.
func (a *account[S]) turn(r *Run[S], slice time.Duration) time.Duration {
	worked, solved, length, lower := r.worked, r.Solved, r.Length, r.Lower
	a.err = a.Work(slice)
	took := r.worked - worked
	// An attempt that did nothing, with no more time than the last, would do nothing again. Counted time would
	// then stand still for ever.
	if a.err == nil && took == 0 && slice <= a.last && a.Restarts && !a.Proves {
		a.err = ErrDone
	}
	a.used, a.last = a.used+took+1, slice
	if r.Solved != solved || r.Length != length || r.Lower != lower {
		a.gained = a.used
	}
	return took
}

func (s *scheduler[S]) prove(a *account[S], slice time.Duration) {
	lower := s.Lower
	s.proving += a.turn(s.Run, slice)
	s.between = s.Lower > lower
	if s.between {
		a.pace.record(s.Lower, a.used)
	}
}

// improve gives the next improver its turn.
func (s *scheduler[S]) improve(slice time.Duration, share float64) {
	a, nodes := s.improvers[s.next], s.Nodes
	if a.Aside != nil {
		s.improveAside(slice, share)
		return
	}
	s.improving += a.turn(s.Run, slice)
	s.improverNodes += s.Nodes - nodes
	s.next++
}

// improveAside gives turns to as many of the next improvers as there are cores for. A prover has any cores
// that are left, and at least one unless the improvers should have most of the time.
func (s *scheduler[S]) improveAside(slice time.Duration, share float64) {
	cores := 1
	if !s.Counted() {
		cores += s.Cores.Idle()
	}
	most := cores
	if share < shareUnsolved {
		most = max(1, cores-1)
	}
	group := s.improvers[s.next:min(s.next+most, len(s.improvers))]
	s.next += len(group)
	for _, a := range group {
		a.Aside.Budget, a.Aside.Aim, a.Aside.Best = s.Budget, s.Aim, s.Best
	}
	nodes, took, jobs := s.Nodes, make([]time.Duration, len(group)), len(group)
	if jobs < cores && len(s.provers) > 0 {
		jobs++
	}
	s.Cores.For(jobs, func(i int) {
		i -= jobs - len(group)
		if i >= 0 {
			took[i] = group[i].turn(group[i].Aside, slice)
			return
		}
		// This is job 0, so it runs on the scheduler's goroutine, as it must to report to the main Run.
		prover := s.dueProver()
		for end := s.Now() + slice; prover.err == nil && s.Now() < end && !s.Over(); {
			s.prove(prover, end-s.Now())
		}
	})
	s.improving += slices.Max(took)
	for _, a := range group {
		s.Nodes += a.Aside.Nodes - nodes
		if a.Aside.Solved {
			s.Offer(a.Aside.Solution, a.Aside.Length)
		}
		s.Raise(a.Aside.Lower)
	}
}
