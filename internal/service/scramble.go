package service

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/budget"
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

// made is a new puzzle.
type made struct {
	Size   string `json:"size"`
	Board  string `json:"board"`
	Goal   string `json:"goal"`
	Rules  string `json:"rules,omitempty"`
	Metric string `json:"metric"`
	Length *int   `json:"length,omitempty"`
}

func (s *Service) scramble(ctx context.Context, c *call) (Record, error) {
	var q scrambleRequest
	if err := c.decode(&q); err != nil {
		return nil, err
	}
	limit, err := s.limit(q.Time, defaultSearch)
	if err != nil {
		return nil, err
	}
	seed := *cmp.Or(q.Seed, new(rand.Uint64()))
	prepare := s.mixTiles
	if q.Kind == kindBlocks {
		prepare = s.mixBlocks
	}
	mix, err := prepare(&q, seed)
	if err != nil {
		return nil, err
	}
	var m made
	refused := s.schedule(ctx, c, true, limit, func(allowed time.Duration) bool {
		ctx, cancel := budget.WithDeadline(ctx, time.Now().Add(allowed))
		defer cancel()
		m, err = mix(ctx)
		return report.ExitCode(err) != report.ExitLimit
	})
	if err := cmp.Or(refused, err); err != nil {
		return nil, err
	}
	return Value(m), nil
}

type mixer func(context.Context) (made, error)

func (s *Service) mixTiles(q *scrambleRequest, seed uint64) (mixer, error) {
	if q.Walls != 0 || q.Pieces != 0 {
		return nil, errors.New(`walls and pieces are only for blocks; add "kind": "blocks", or draw the walls in the goal`)
	}
	t, err := q.tiles("")
	if err != nil {
		return nil, err
	} else if t.plain() && q.Size == "" {
		t.width, t.height = 4, 4
	}
	if err := checkCells(t.width*t.height, maxCells); err != nil {
		return nil, err
	}
	goal, err := t.goal.Board(t.width, t.height)
	if err == nil {
		err = checkCells(goal.Cells(), maxCells)
	}
	options := t.options(slide.WithSeed(seed), slide.WithTime(s.config.Time))
	if q.Length != nil {
		options = append(options, slide.WithDistance(*q.Length))
	}
	return func(ctx context.Context) (made, error) {
		for b, err := range s.tiles.Scrambles(ctx, goal.Width(), goal.Height(), 1, options...) {
			return made{Size: report.Size(b), Board: b.String(), Goal: goal.String(), Metric: t.metric.String(), Length: q.Length}, err
		}
		return made{}, ctx.Err()
	}, err
}

// usualBlockLength makes a puzzle that is quick to find, and not quick to solve by hand.
const usualBlockLength = 15

func (s *Service) mixBlocks(q *scrambleRequest, seed uint64) (mixer, error) {
	if q.Goal != "" {
		return nil, errors.New("the rules give a new block puzzle its goal; leave that out")
	}
	metric, err := q.blockMetric()
	recipe := blocks.Recipe{
		Rules: cmp.Or(blocks.Rules(q.Rules), blocks.RushHour), Moves: *cmp.Or(q.Length, new(usualBlockLength)), Metric: metric, Seed: seed,
		Walls: q.Walls, Pieces: q.Pieces,
	}
	if err == nil && q.Size != "" {
		recipe.Width, recipe.Height, err = slide.ParseSize(q.Size)
	}
	return func(ctx context.Context) (made, error) {
		p, err := s.blocks.Generate(ctx, recipe)
		if err != nil {
			return made{}, err
		}
		return made{report.Size(p), p.String(), p.GoalString(), string(p.Rules()), string(metric), &recipe.Moves}, nil
	}, err
}
