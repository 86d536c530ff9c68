package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/internal/wiring"
)

// maxComplaints is how many unreadable boards of a list are named on standard error
// when the output names them all anyway.
const maxComplaints = 20

// list is what the commands that answer board after board have in common.
type list struct {
	*app
	settings
	*progress
	solver *slide.Solver
	input  *input
	writer *report.Writer
	stop   func()
	// respelt says that moves are to be written otherwise than as the tiles' directions.
	respelt bool

	outcomes []string // in the order they were first seen
	counts   map[string]int64
}

// newSolver returns a solver for a command's flags, which reports to the progress.
func (a *app) newSolver(f *flags) (*slide.Solver, settings, *progress, error) {
	s, err := f.settings()
	if err != nil {
		return nil, s, nil, err
	}
	mem.LimitProcess(s.memory)
	p := a.newProgress()
	solver, err := slide.NewSolver(append(s.options, slide.WithProgress(p.hear), wiring.Option(a.parts).(slide.Option))...)
	return solver, s, p, err
}

// newList starts on the boards that the arguments name. The caller must finish it.
func (a *app) newList(f *flags, args []string) (*list, error) {
	solver, s, p, err := a.newSolver(f)
	if err != nil {
		return nil, err
	}
	l := &list{app: a, settings: s, progress: p, solver: solver, input: a.newInput(args), counts: map[string]int64{}}
	l.input.otherKind = blocksHint
	style := a.style()
	style.Format, style.Spelling, style.Goal, style.Sources = f.format, f.moves, s.goal, len(l.input.args) > 1
	style.Stages = s.staged
	l.writer, p.total = report.NewWriter(a.out, style), l.input.total
	l.stop = a.showStatus(p.text)
	return l, nil
}

func (l *list) entries(ctx context.Context) iter.Seq[slide.Entry] {
	return l.input.entries(ctx, func(r io.Reader) iter.Seq[slide.Entry] {
		return func(yield func(slide.Entry) bool) {
			for e := range slide.Read(r, l.options...) {
				if l.respelt && len(e.Board.Gaps()) > 1 {
					e.Board, e.Err = slide.Board{}, errors.New("with several gaps, each move is written as a tile's place and direction; leave out --moves")
				}
				if !yield(e) {
					return
				}
			}
		}
	})
}

// only returns the one board that the arguments name.
func (l *list) only(ctx context.Context) (slide.Entry, error) {
	e, err := only(l.entries(ctx))
	if e.Err != nil {
		err = fmt.Errorf("%s: %w", report.Place(&e), e.Err)
	}
	return e, err
}

// goalOf returns an entry's goal.
func (l *list) goalOf(e *slide.Entry) slide.Goal {
	if e.Goal != nil {
		return *e.Goal
	}
	return l.goal
}

// metricOf returns an entry's metric.
func (l *list) metricOf(e *slide.Entry) slide.Metric { return *cmp.Or(e.Metric, &l.metric) }

// optionsOf returns the options that state an entry's goal and metric, and some more.
func (l *list) optionsOf(e *slide.Entry, more ...slide.Option) []slide.Option {
	return append(more, slide.WithGoal(l.goalOf(e)), slide.WithMetric(l.metricOf(e)))
}

// answered accounts for one entry. The outcome describes it in the summary, unless
// err does.
func (l *list) answered(e *slide.Entry, outcome string, err error) {
	code := report.ExitCode(err)
	switch l.raise(code); code {
	case report.ExitUnsolvable:
		outcome = "unsolvable"
	case report.ExitLimit:
		outcome = "past the limits"
		if l.isBare() && l.counts[outcome] < maxComplaints {
			l.app.flush()
			l.app.note("%s: %v", report.Place(e), err)
		}
	case report.ExitInterrupted:
		outcome = "interrupted"
	case report.ExitBadInput:
		outcome = "unreadable"
		if hasErrors := l.writer.Format == "json" || l.writer.Format == "csv"; !hasErrors || l.counts[outcome] < maxComplaints {
			l.app.flush() // so that the complaint stands in its place
			l.app.complain("%s: %v", report.Place(e), err)
		}
	}
	if l.counts[outcome]++; l.counts[outcome] == 1 {
		l.outcomes = append(l.outcomes, outcome)
	}
	l.progress.finish(e.Board)
}

// isBare reports whether the format has no room to say what is proven.
func (l *list) isBare() bool { return l.writer.Format == "moves" || l.writer.Format == "boards" }

// finish ends the list with a summary, if there was more than one board, or nothing else says that the one lacks a proof.
func (l *list) finish() {
	l.stop()
	if l.app.close() != nil || l.done.Load() < 2 && (!l.isBare() || l.counts[unproven] == 0) {
		return
	}
	parts := make([]string, len(l.outcomes))
	for i, outcome := range l.outcomes {
		parts[i] = phrase.Number(l.counts[outcome]) + " " + outcome
	}
	l.app.note("%s in %s: %s", phrase.Count(l.done.Load(), "board"), report.Time(time.Since(l.began)), strings.Join(parts, ", "))
}
