package service

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/puzzle"
)

// entryCost is the most memory that a board in a list takes, besides its cells.
const entryCost = 384

type labelRequest struct {
	setting
	limits
	// The boards come either packed, as in a puzzle.Array, or each as text.
	Packed []byte      `json:"packed"`
	Boards []boardText `json:"boards"`
	Input  string      `json:"input"`
	Gap    string      `json:"gap"`
	After  bool        `json:"after"`
	// First is the index that errors give the first board, for a client that sends a long list in parts.
	First int `json:"first"`
}

func (s *Service) label(ctx context.Context, c *call) (Record, error) {
	var q labelRequest
	if err := c.decode(&q); err != nil {
		return nil, err
	}
	settings := q.settings()
	settings.Input, settings.Gap = q.Input, q.Gap
	kind, err := s.solver.Tiles(settings)
	if err != nil {
		return nil, err
	}
	ask, err := s.ask(q.limits, defaultSearch)
	switch {
	case err != nil:
		return nil, err
	case (q.Packed == nil) == (q.Boards == nil):
		return nil, errors.New(`give either boards or packed, as in {"boards": ["1 2/0 3"]}`)
	}
	ask.BestMoves = q.After
	boards := func(yield func(puzzle.Entry) bool) {
		for _, text := range q.Boards {
			if !yield(kind.Parse(string(text))) {
				return
			}
		}
	}
	var labels puzzle.Labels
	if q.Packed != nil {
		array, err := kind.Array(q.Packed)
		if err != nil {
			return nil, err
		}
		found := false
		if q.Input+q.Gap == "" { // either gives the numbers another meaning
			err = s.quick.run(ctx, nil, func() { labels, found = kind.LookUp(array, q.After) })
		}
		if err != nil || found {
			return labelsRecord(labels), err
		}
		boards = kind.Unpack(array)
	}
	entries, err := c.gather(boards, "board", q.First)
	if err != nil {
		return nil, err
	}
	refused := s.scheduleList(ctx, c, func(ctx context.Context) { labels, err = kind.Label(ctx, entries, ask) })
	return labelsRecord(labels), cmp.Or(refused, err)
}

// gather returns a list of boards of tiles, and reserves its memory. An error names a board by a noun and its index,
// which is counted from first.
func (c *call) gather(boards iter.Seq[puzzle.Entry], noun string, first int) (entries []puzzle.Entry, err error) {
	for e := range boards {
		if e.Err == nil {
			e.Err = checkCells(puzzle.TileEntry(e).Board.Cells(), maxCells)
		}
		if e.Err != nil {
			return nil, fmt.Errorf("the %s at index %d: %w", noun, first+len(entries), e.Err)
		}
		if err := c.held.grow(entryCost); err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// scheduleList finds a turn for the work on a list. A request's time is for each board, so the whole is held to the server's.
func (s *Service) scheduleList(ctx context.Context, c *call, work func(context.Context)) error {
	return s.searches.run(ctx, c.queued, func() {
		ctx, cancel := budget.WithDeadline(ctx, time.Now().Add(s.config.Time))
		defer cancel()
		work(ctx)
	})
}

func labelsRecord(labels puzzle.Labels) Record {
	pack := func(numbers []int32) []byte {
		packed, _ := binary.Append([]byte{}, binary.LittleEndian, numbers) // it fails only for other types
		return packed
	}
	return Value(map[string][]byte{"distance": pack(labels.Distance), "after": pack(labels.After)})
}
