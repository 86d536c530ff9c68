package service

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/report"
)

type solveRequest struct {
	puzzle
	Time       float64   `json:"time"`
	Optimal    bool      `json:"optimal"`
	From       movesText `json:"from"`
	Method     string    `json:"method"`
	BestMoves  bool      `json:"best_moves"`
	Iterations bool      `json:"iterations"`
}

const (
	// instantCells is the size up to which the library looks an answer up.
	instantCells = 9
	// A board is worth a glance if it has up to easyCells, or is within easyDistance of its goal by
	// Manhattan distance. A random 5x5 board is about 76 away.
	easyCells, easyDistance = 16, 40
)

func (s *Service) solve(ctx context.Context, c *call) (Record, error) {
	var q solveRequest
	if err := c.decode(&q); err != nil {
		return nil, err
	}
	limit, err := s.limit(q.Time, defaultSearch)
	if err != nil {
		return nil, err
	}
	switch {
	case q.BestMoves && (q.From.given || q.Method != ""):
		return nil, errors.New("best_moves cannot go with from or method; give only one")
	case q.Iterations && (q.BestMoves || q.Method != "" || q.Kind == kindBlocks):
		return nil, errors.New("iterations are only for tiles, with no method or best_moves; leave them out")
	case q.Kind == kindBlocks:
		return s.solveBlocks(ctx, c, &q, limit)
	}
	return s.solveTiles(ctx, c, &q, limit)
}

// schedule finds a turn for a search, which reports whether more time would be of no use. While others
// are searching, one that may be easy is first given a glance, and queues only if that fails. A
// glance waits neither for a turn nor, being so short, for a big table that another is building.
func (s *Service) schedule(ctx context.Context, c *call, easy bool, limit time.Duration, search func(time.Duration) (settled bool)) error {
	if easy && s.searches.inUse() {
		settled := false
		if err := s.glances.run(ctx, nil, func() { settled = search(min(s.config.Glance, limit)) }); err != nil || settled || limit <= s.config.Glance {
			return err
		}
	}
	return s.searches.run(ctx, c.queued, func() { search(limit) })
}

func (s *Service) solveTiles(ctx context.Context, c *call, q *solveRequest, limit time.Duration) (Record, error) {
	t, err := q.tiles(maxCells)
	if err != nil {
		return nil, err
	}
	shared, err := t.from(q.From, t.options(slide.WithMethod(slide.Method(q.Method))))
	if err != nil {
		return nil, err
	}
	a := slide.Advised{Answer: slide.Answer{Entry: slide.Entry{Board: t.board}}}
	search := func(allowed time.Duration) bool {
		options := append(slices.Clip(shared), slide.WithTime(allowed))
		if q.Optimal {
			options = append(options, slide.WithOptimal())
		}
		if q.Iterations {
			options = append(options, slide.WithIterations())
		}
		if c.Event != nil && allowed == limit { // a glance is silent, as a refusal may follow it
			hear, stop := s.relayTiles(c)
			defer stop()
			options = append(options, slide.WithProgress(hear))
		}
		if q.BestMoves {
			a.Choices, a.Solution, a.Err = s.tiles.BestMoves(ctx, t.board, options...)
		} else {
			a.Solution, a.Err = s.tiles.Solve(ctx, t.board, options...)
		}
		return report.ExitCode(a.Err) != report.ExitLimit && (a.Err != nil || a.Solution.Optimal || q.Method == string(slide.Beginner))
	}
	if t.plain() && (t.board.Cells() <= instantCells || slide.Check(ctx, t.board, slide.WithGoal(t.goal)) != nil) {
		search(limit)
	} else if err := s.schedule(ctx, c, t.mayBeEasy() || q.Method == string(slide.Beginner), limit, search); err != nil {
		return nil, err
	}
	if report.ExitCode(a.Err) == report.ExitBadInput {
		return nil, a.Err
	}
	if q.BestMoves {
		return record(func(w *report.Writer) { w.Advised(&a) }), nil
	}
	return record(func(w *report.Writer) {
		w.Iterations = q.Iterations
		w.Answer(&a.Answer)
	}), nil
}

func (t *tileBoard) mayBeEasy() bool {
	distance, _ := t.board.Manhattan(t.goal) // it fits the goal
	return t.board.Cells() <= easyCells || distance <= easyDistance
}

func (s *Service) solveBlocks(ctx context.Context, c *call, q *solveRequest, limit time.Duration) (Record, error) {
	p, metric, err := q.blocks()
	if err != nil {
		return nil, err
	}
	solver, err := blocksFrom(s.blocks, p, q.From)
	if err != nil {
		return nil, err
	} else if q.Method != "" {
		return nil, errors.New("a method is only for tiles; leave it out")
	}
	a := blocks.Advised{Answer: blocks.Answer{Entry: blocks.Entry{Puzzle: p}}}
	err = s.schedule(ctx, c, true, limit, func(allowed time.Duration) bool {
		ctx, cancel := budget.WithDeadline(ctx, time.Now().Add(allowed))
		defer cancel()
		solver := solver
		if c.Event != nil && allowed == limit {
			hear, stop := relayBlocks(c)
			defer stop()
			solver = solver.WithProgress(hear)
		}
		if q.BestMoves {
			a.Choices, a.Solution, a.Err = solver.BestMoves(ctx, p, metric)
		} else {
			a.Solution, a.Err = solver.Solve(ctx, p, metric)
		}
		return report.ExitCode(a.Err) != report.ExitLimit
	})
	if err != nil {
		return nil, err
	} else if report.ExitCode(a.Err) == report.ExitBadInput {
		return nil, a.Err
	}
	if q.BestMoves {
		return record(func(w *report.Writer) { w.BlocksAdvised(&a) }), nil
	}
	return record(func(w *report.Writer) { w.Blocks(&a.Answer) }), nil
}
