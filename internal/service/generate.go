package service

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

type generateRequest struct {
	Size   string `json:"size"`
	Rules  string `json:"rules"`
	Metric string `json:"metric"`
	Count  int    `json:"count"`
	// Length is the least and the most.
	Length      []int    `json:"length"`
	Walls       int      `json:"walls"`
	Pieces      int      `json:"pieces"`
	UsualShapes bool     `json:"usual_shapes"`
	Exclude     []string `json:"exclude"`
	Seed        *uint64  `json:"seed"`
	Time        float64  `json:"time"`
}

// levelBytes is about the memory that a level takes until it has been sent.
const levelBytes = 4 << 10

func rangeOf(ends []int) (*puzzle.Range, error) {
	if len(ends) != 2 {
		return nil, errors.New("a range of lengths is the least and the most; give two numbers, as in [10, 20]")
	}
	return &puzzle.Range{Least: ends[0], Most: ends[1]}, nil
}

// generate answers with a pack of block puzzles. The request's time is for the whole pack. If that runs out, the answer
// has the levels that were found, and a reason.
func (s *Service) generate(ctx context.Context, c *call) (Record, error) {
	q := generateRequest{Rules: "rush-hour", Count: 1, Length: []int{usualBlockLength, usualBlockLength}}
	if err := c.decode(&q); err != nil {
		return nil, err
	}
	lengths, badLengths := rangeOf(q.Length)
	kind, badSettings := s.solver.Kind(puzzle.Settings{Kind: puzzle.KindBlocks, Size: q.Size, Rules: q.Rules, Metric: q.Metric})
	ask, badTime := s.ask(limits{Time: q.Time}, defaultSearch)
	if err := cmp.Or(badLengths, badSettings, badTime); err != nil {
		return nil, err
	}
	if err := c.held.grow(levelBytes * (int64(max(0, min(q.Count, 1<<30))) + int64(len(q.Exclude)))); err != nil {
		return nil, err
	}
	order := puzzle.Order{
		Count: q.Count, Seed: *cmp.Or(q.Seed, new(rand.Uint64())), Lengths: lengths, Walls: q.Walls, Pieces: q.Pieces,
	}
	order.UsualShapes = q.UsualShapes
	anySize, _ := s.solver.Kind(puzzle.Settings{Kind: puzzle.KindBlocks, Rules: q.Rules}) // those settings have been checked
	for i, text := range q.Exclude {
		order.Exclude = append(order.Exclude, anySize.Parse(text))
		if err := order.Exclude[i].Err; err != nil {
			return nil, fmt.Errorf("excluded puzzle %d: %w", i+1, err)
		}
	}

	var levels []puzzle.Entry
	refused := s.schedule(ctx, c, false, ask, func(ctx context.Context, ask puzzle.Ask) bool {
		ctx, cancel := budget.WithDeadline(ctx, time.Now().Add(ask.Time))
		defer cancel()
		levels = slices.Collect(kind.Generate(ctx, order, ask))
		return true
	})
	var shortfall error
	if last := len(levels) - 1; last >= 0 && levels[last].Err != nil {
		levels, shortfall = levels[:last], levels[last].Err
	}
	if report.ExitCode(shortfall) != report.ExitLimit {
		refused = cmp.Or(refused, shortfall)
	}
	return packRecord(levels, shortfall), refused
}

func packRecord(levels []puzzle.Entry, shortfall error) Record {
	return func(out *bufio.Writer) {
		out.WriteString(`{"levels":[`)
		for i := range levels {
			if i > 0 {
				out.WriteByte(',')
			}
			record(func(w *report.Writer) {
				w.Extra = []string{"metric"}
				w.Generated(&levels[i], nil)
			}).Inline(out)
		}
		out.WriteString("]")
		if shortfall != nil {
			out.WriteString(`,"reason":`)
			Value(shortfall.Error()).Inline(out)
		}
		out.WriteString("}\n")
	}
}
