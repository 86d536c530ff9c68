package blocks

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"time"

	"github.com/slide/slide/internal/budget"
)

// Choice is a legal move, and the length of a shortest solution from the position that it leads to.
type Choice struct {
	Move
	Distance int
	// Best says that the move begins a shortest solution.
	Best bool
}

// choiceFields is a Choice without the methods of its Move, which would marshal only that.
type choiceFields struct {
	Move     Move
	Distance int
	Best     bool
}

// MarshalJSON returns an object with the move as text, its distance, and whether it is best.
func (c Choice) MarshalJSON() ([]byte, error) {
	return json.Marshal(choiceFields{c.Move, c.Distance, c.Best})
}

// UnmarshalJSON reads what [Choice.MarshalJSON] wrote.
func (c *Choice) UnmarshalJSON(data []byte) error {
	var f choiceFields
	err := json.Unmarshal(data, &f)
	*c = Choice{f.Move, f.Distance, f.Best}
	return err
}

// BestMoves returns each of [Puzzle.Moves] with its proven distance, and one shortest solution. The
// time limit is for all of that. If it cannot finish there are no choices, and the error is as from
// [Solver.Solve].
func (s *Solver) BestMoves(ctx context.Context, p Puzzle, metric Metric) ([]Choice, Solution, error) {
	began := time.Now()
	b, end := s.begin(ctx)
	defer end()
	sol, err := s.solveWithin(ctx, b, p, metric, request{progress: s.progress})
	if err != nil {
		return nil, sol, err
	}
	var choices []Choice
	for _, m := range p.Moves(metric) {
		next, _ := p.Apply(m) // it is legal
		distance, err := distance(b, next, metric, len(sol.Moves)+1)
		if err != nil {
			return nil, sol, s.limited(ctx, err, "before every move's distance was proven")
		}
		choices = append(choices, Choice{m, distance, distance < len(sol.Moves)})
	}
	sol.Elapsed = time.Since(began)
	return choices, sol, nil
}

// distance returns how far a solvable puzzle is from its goal, or most if it is no nearer than that.
func distance(b budget.Budget, p Puzzle, metric Metric, most int) (int, error) {
	sol, err := solve(b, p, metric, request{under: most})
	if _, dead := errors.AsType[*UnsolvableError](err); !dead && sol.LowerBound >= most {
		return most, nil
	}
	return sol.LowerBound, err
}

// Advised is an Answer with the choices of [Solver.BestMoves], which are nil if there is an error.
type Advised struct {
	Answer
	Choices []Choice
}

// BestMovesList is [Solver.BestMoves] for a list, in the manner of [Solver.SolveList].
func (s *Solver) BestMovesList(ctx context.Context, entries iter.Seq[Entry], metric Metric) iter.Seq[Advised] {
	return mapEntries(ctx, s, entries, func(ctx context.Context, e Entry) (a Advised) {
		a.Entry, a.Err = e, e.Err
		if e.Err == nil {
			a.Choices, a.Solution, a.Err = s.BestMoves(ctx, e.Puzzle, cmp.Or(e.Metric, metric))
		}
		return a
	})
}
