package slide

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/tiles/pebble"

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
	if p.Open() {
		if p.Solvable() {
			return true, nil
		}
		e.Reason, e.Swap = parityReason(p.Assign()), bestSwap(p.Assign())
		return false, e
	}
	ruling := pebble.Decide(p)
	x, y := p.XY(ruling.Cell)
	place := fmt.Sprintf("row %d, column %d", y+1, x+1)
	switch ruling.Obstacle {
	case pebble.None, pebble.Unknown:
		return ruling.Obstacle == pebble.None, nil
	case pebble.WalledOff:
		e.Reason = "the walls cut off a part of the board, at " + place + ", that lacks the tiles the goal wants there, or a gap to move them with"
	case pebble.Confined:
		e.Reason = "the goal wants tile " + t.board.Tile(ruling.Cell) + " at " + place + ", but it cannot get there: the way is too narrow for tiles to pass each other with " + phrase.Count(p.Gaps(), "gap")
		if p.IsLine() {
			e.Reason = lineReason
		}
	case pebble.Ring:
		e.Reason = "the tiles on the ring of cells through " + place + " can only go round it, and they are not in the goal's order"
	case pebble.Parity:
		e.Reason = "with the gap home, the tiles in the part of the board round " + place + " are an odd number of swaps from the goal, and every trip of the gap makes an even number"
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
	if c.method != "" {
		return s.followMethod(ctx, j, c)
	} else if c.algorithm != nil {
		return s.useAlgorithm(ctx, j, c)
	}
	sol, err := s.search(ctx, j, c, waiting, engines.Problem{General: &p})
	if exhausted, ok := errors.AsType[*engines.ExhaustedError](err); ok {
		err = &UnsolvableError{Board: j.Start, Goal: j.Goal, Reason: exhausted.Error()}
	}
	return sol, err
}

// shuffle returns a random board that can reach a goal that is not ordinary.
func (t *target) shuffle(rng *rand.Rand) Board {
	goal := t.board
	if p := t.general(goal); !p.Open() {
		return goal.with(pebble.Shuffle(p, rng))
	}
	// With two tiles or gaps alike, every arrangement is solvable.
	codes := goal.appendCodes(nil)
	rng.Shuffle(len(codes), func(i, j int) { codes[i], codes[j] = codes[j], codes[i] })
	return goal.with(codes)
}
