package web

import (
	"context"
	"net/http"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/report"
)

type solveRequest struct {
	puzzle
	Time    float64 `json:"time"`
	Optimal bool    `json:"optimal"`
}

const (
	// instantCells is the size up to which the library looks an answer up.
	instantCells = 9
	// A board is worth a glance if it has up to easyCells, or is within easyDistance of its goal by
	// Manhattan distance. A random 5x5 board is about 76 away.
	easyCells, easyDistance = 16, 40
)

func (s *Server) solve(out *reply, r *http.Request) error {
	var q solveRequest
	if err := decode(r, &q); err != nil {
		return err
	}
	limit, err := s.limit(q.Time, defaultSearch)
	if err != nil {
		return err
	}
	if out.offerStream(r); q.Kind == kindBlocks {
		return s.solveBlocks(r.Context(), out, &q, limit)
	}
	return s.solveTiles(r.Context(), out, &q, limit)
}

// schedule finds a turn for a search, which reports whether more time would be of no use. While others
// are searching, one that may be easy is first given a glance, and queues only if that fails. A
// glance waits neither for a turn nor, being so short, for a big table that another is building.
func (s *Server) schedule(ctx context.Context, out *reply, easy bool, limit time.Duration, search func(time.Duration) (settled bool)) error {
	if easy && s.searches.inUse() {
		settled := false
		if err := s.glances.run(ctx, nil, func() { settled = search(min(s.glance, limit)) }); err != nil || settled || limit <= s.glance {
			return err
		}
	}
	return s.searches.run(ctx, out.queued, func() { search(limit) })
}

func (s *Server) solveTiles(ctx context.Context, out *reply, q *solveRequest, limit time.Duration) error {
	t, err := q.tiles(maxCells)
	if err != nil {
		return err
	}
	a := slide.Answer{Entry: slide.Entry{Board: t.board}}
	search := func(allowed time.Duration) bool {
		options := t.options(slide.WithTime(allowed))
		if q.Optimal {
			options = append(options, slide.WithOptimal())
		}
		if out.streamed && allowed == limit { // a glance is silent, as a refusal may follow it
			hear, stop := s.relay(out)
			defer stop()
			options = append(options, slide.WithProgress(hear))
		}
		a.Solution, a.Err = s.tiles.Solve(ctx, t.board, options...)
		return a.Solution.Optimal || a.Err != nil && report.ExitCode(a.Err) != report.ExitLimit
	}
	if t.plain() && (t.board.Cells() <= instantCells || slide.Check(ctx, t.board, slide.WithGoal(t.goal)) != nil) {
		search(limit)
	} else if err := s.schedule(ctx, out, t.mayBeEasy(), limit, search); err != nil {
		return err
	}
	if report.ExitCode(a.Err) == report.ExitBadInput {
		return a.Err
	}
	return out.result(record(func(w *report.Writer) { w.Answer(&a) }))
}

func (t *tileBoard) mayBeEasy() bool {
	distance, _ := t.board.Manhattan(t.goal) // it fits the goal
	return t.board.Cells() <= easyCells || distance <= easyDistance
}

func (s *Server) solveBlocks(ctx context.Context, out *reply, q *solveRequest, limit time.Duration) error {
	p, metric, err := q.blocks()
	if err != nil {
		return err
	}
	a := blocks.Answer{Entry: blocks.Entry{Puzzle: p}}
	err = s.schedule(ctx, out, true, limit, func(allowed time.Duration) bool {
		ctx, cancel := context.WithTimeout(ctx, allowed)
		defer cancel()
		a.Solution, a.Err = s.blocks.Solve(ctx, p, metric)
		return report.ExitCode(a.Err) != report.ExitLimit
	})
	if err != nil {
		return err
	} else if report.ExitCode(a.Err) == report.ExitBadInput {
		return a.Err
	}
	return out.result(record(func(w *report.Writer) { w.Blocks(&a) }))
}
