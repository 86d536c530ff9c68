package service

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

type scrambleRequest struct {
	setting
	Length *int    `json:"length"`
	Walls  int     `json:"walls"`
	Pieces int     `json:"pieces"`
	Seed   *uint64 `json:"seed"`
	Time   float64 `json:"time"`
}

// usualBlockLength makes a puzzle that is quick to find, and not quick to solve by hand.
const usualBlockLength = 15

func (s *Service) scramble(ctx context.Context, c *call) (Record, error) {
	var q scrambleRequest
	if err := c.decode(&q); err != nil {
		return nil, err
	}
	kind, err := s.solver.Kind(q.settings())
	if err != nil {
		return nil, err
	}
	ask, err := s.ask(limits{Time: q.Time}, defaultSearch)
	if tiles, ok := kind.(*puzzle.TileKind); ok {
		goal, _ := tiles.GoalBoard() // Generate reports any error
		err = cmp.Or(err, checkCells(goal.Cells(), maxCells))
	} else {
		q.Length = cmp.Or(q.Length, new(usualBlockLength))
	}
	if err != nil {
		return nil, err
	}
	order := puzzle.Order{Count: 1, Seed: *cmp.Or(q.Seed, new(rand.Uint64())), Walls: q.Walls, Pieces: q.Pieces}
	if q.Length != nil {
		order.Lengths = &puzzle.Range{Least: *q.Length, Most: *q.Length}
	}
	var e puzzle.Entry
	refused := s.schedule(ctx, c, true, ask, func(ctx context.Context, ask puzzle.Ask) (settled bool) {
		e = puzzle.Entry{Err: ctx.Err()}
		for made := range kind.Generate(ctx, order, ask) { // a near miss is followed by its error
			e = made
		}
		return report.ExitCode(e.Err) != report.ExitLimit
	})
	return record(func(w *report.Writer) {
		w.Extra = []string{"metric"}
		w.Generated(&e, q.Length)
	}), cmp.Or(refused, e.Err)
}
