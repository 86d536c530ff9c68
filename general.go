package slide

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/general"
)

// wantsOf returns what each cell of a goal asks for, in the codes of a board that fits it.
func wantsOf(goal, b Board) []uint16 {
	codes := map[string]uint16{Gap: general.Gap, Wall: general.Wall}
	for code := range uint16(b.kinds()) {
		codes[b.label(code+1)] = code + 1
	}
	codes[Wildcard] = general.Any
	wants := make([]uint16, goal.Cells())
	for cell := range wants {
		wants[cell] = codes[goal.Tile(cell)]
	}
	return wants
}

func (t *target) general(b Board) general.Puzzle {
	return general.New(b.shape(), b.appendCodes(nil), t.wants)
}

// rule applies the theorems about a goal that is not ordinary. It returns an error if one
// says that the board is unsolvable, and otherwise whether one says that it is solvable.
func (t *target) rule(b Board, p general.Puzzle) (solvable bool, err error) {
	e := &UnsolvableError{Board: b, Goal: t.board}
	switch p.Rule() {
	case general.Unknown:
		return false, nil
	case general.Solvable:
		return true, nil
	case general.WrongOrder:
		e.Reason = lineReason
	case general.WalledOff:
		e.Reason = "the walls cut off a part of the board that lacks the tiles the goal wants there, or a gap to move them with"
	case general.WrongParity:
		if e.Reason = parityReason(p.Assign()); p.Open() {
			e.Swap = bestSwap(p.Assign())
		}
	}
	return false, e
}

func (s *Solver) solveGeneral(ctx context.Context, j job, c *config, waiting func() int) (Solution, error) {
	p := j.target.general(j.Start)
	var err error
	if j.solvable, err = j.target.rule(j.Start, p); err != nil {
		j.Elapsed = time.Since(j.began)
		return j.Solution, err
	}
	if c.algorithm != nil {
		return s.useAlgorithm(ctx, j, c)
	}
	sol, err := s.search(ctx, j, c, waiting, engines.Problem{General: &p})
	if exhausted, ok := errors.AsType[*engines.ExhaustedError](err); ok {
		err = &UnsolvableError{Board: j.Start, Goal: j.Goal, Reason: exhausted.Error()}
	}
	return sol, err
}

func checkGeneral(ctx context.Context, b Board, t *target, options []Option) error {
	if solvable, err := t.rule(b, t.general(b)); solvable || err != nil {
		return err
	}
	_, err := Solve(ctx, b, append(options[:len(options):len(options)], func(c *config) {
		c.anyWillDo, c.optimal, c.algorithm = true, false, nil
	})...)
	return err
}

// shuffle returns a random board that can reach a goal that is not ordinary.
func (t *target) shuffle(rng *rand.Rand) Board {
	goal := t.board
	if !t.general(goal).Open() {
		n := goal.Cells()
		return wander(goal, min(200*n*n, maxWalk/20)+rng.IntN(2), rng, nil)
	}
	// With two tiles or gaps alike, every arrangement is solvable.
	codes := goal.appendCodes(nil)
	rng.Shuffle(len(codes), func(i, j int) { codes[i], codes[j] = codes[j], codes[i] })
	return goal.with(codes)
}
