package service

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

type scramblesRequest struct {
	setting
	Count int `json:"count"`
	// Length is the least and the most moves that a shortest solution may have.
	Length     []int   `json:"length"`
	Walk       *int    `json:"walk"`
	Unsolvable bool    `json:"unsolvable"`
	Unique     bool    `json:"unique"`
	Exclude    []byte  `json:"exclude"`
	Seed       *uint64 `json:"seed"`
	Time       float64 `json:"time"`
}

const (
	// partBytes is about how many bytes of boards an event carries.
	partBytes = 64 << 10
	// packedCost is the memory for each byte of packed boards that waits to be sent: the byte, and its text as that grows.
	packedCost = 5
)

// order returns the Order that a request describes. It leaves Exclude for the caller to fill in.
func (q *scramblesRequest) order() (o puzzle.Order, err error) {
	o = puzzle.Order{Count: q.Count, Seed: *cmp.Or(q.Seed, new(rand.Uint64()))}
	o.Walk, o.Unsolvable, o.Unique = q.Walk, q.Unsolvable, q.Unique
	switch {
	case q.Count < 0:
		return o, errors.New("count cannot be negative; use 0 or more")
	case q.Walk != nil && q.Length != nil, q.Unsolvable && (q.Walk != nil || q.Length != nil):
		return o, errors.New("walk, length and unsolvable each make a different kind of board; give only one")
	case q.Length != nil:
		o.Lengths, err = rangeOf(q.Length)
	}
	return o, err
}

// scrambles answers with boards of tiles, packed as in a puzzle.Array. A client that takes events gets the boards in
// parts as they are made, of which the answer is the last, so there may be any number.
func (s *Service) scrambles(ctx context.Context, c *call) (Record, error) {
	q := scramblesRequest{Count: 1}
	if err := c.decode(&q); err != nil {
		return nil, err
	}
	kind, err := s.solver.Tiles(q.settings())
	if err != nil {
		return nil, err
	}
	order, badOrder := q.order()
	ask, badTime := s.ask(limits{Time: q.Time}, defaultSearch)
	excluded, badArray := kind.Array(q.Exclude)
	if err := cmp.Or(badOrder, badTime, badArray); err != nil {
		return nil, err
	}
	order.Exclude, err = c.gather(kind.Unpack(excluded), "excluded board", 0)
	if err := cmp.Or(err, checkCells(excluded.Width*excluded.Height, maxCells)); err != nil {
		return nil, err
	}
	made := puzzle.Array{Width: excluded.Width, Height: excluded.Height, Bytes: []byte{}}
	perPart := min(q.Count, math.MaxInt32) // the cap keeps the count of their bytes from overflowing
	if c.Event != nil {
		perPart = min(perPart, partBytes/made.BoardBytes())
	}
	pack, err := kind.Packer(&made)
	if err := cmp.Or(err, c.held.grow(packedCost*int64(perPart)*int64(made.BoardBytes()))); err != nil {
		return nil, err
	}
	part := func() Record {
		return Value(map[string]any{"size": report.Size(made.Width, made.Height), "packed": made.Bytes})
	}
	refused := s.scheduleList(ctx, c, func(ctx context.Context) {
		var e puzzle.Entry // one for the whole list spares an allocation a board
		for e = range kind.Generate(ctx, order, ask) {
			if e.Err != nil {
				break
			}
			if c.Event != nil && len(made.Bytes) == perPart*made.BoardBytes() {
				c.Event("boards", part())
				made.Bytes = made.Bytes[:0]
			}
			pack(&e)
		}
		err = e.Err
		if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
			err = &slide.LimitError{Reason: "the server's time for a request ran out; ask for fewer boards"}
		}
	})
	return part(), cmp.Or(refused, err)
}
