package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

// maxComplaints is how many unreadable boards of a list are named on standard error
// when the output names them all anyway.
const maxComplaints = 20

// list is what the commands that answer puzzle after puzzle have in common.
type list struct {
	*job
	input  *input
	writer *report.Writer
	stop   func() // takes the status line away
	// respelt says that moves are to be written otherwise than as the tiles' directions.
	respelt bool

	outcomes []string // in the order they were first seen
	counts   map[string]int64
}

// newList starts on the puzzles that the arguments name. The caller must finish it.
func (a *app) newList(f *flags, args []string) (*list, error) {
	j, err := a.newJob(f)
	if err != nil {
		return nil, err
	}
	switch {
	case f.screenshot != "" && len(args) > 0:
		return nil, errors.New("there is both a board and --image; give only one")
	case f.screenshot != "" && f.screenshot != "-" && !exists(f.screenshot):
		return nil, fmt.Errorf("--image %s: %w", f.screenshot, errNoFile)
	case f.screenshot != "":
		args = []string{f.screenshot}
	}
	l := &list{job: j, input: j.newInput(args), writer: j.newWriter(), counts: map[string]int64{}}
	l.writer.Sources, l.progress.total = len(l.input.args) > 1, l.input.total
	l.stop = a.showStatus(l.progress.text)
	return l, nil
}

// onList has a command do some work on the puzzles that its arguments name, and returns the command.
func (a *app) onList(f *flags, work func(context.Context, *list) error) *cobra.Command {
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		l, err := a.newList(f, args)
		if err != nil {
			return err
		}
		defer l.finish()
		return work(cmd.Context(), l)
	}
	return f.cmd
}

func (l *list) entries(ctx context.Context) iter.Seq[puzzle.Entry] {
	all := l.input.entries(ctx, l.puzzles.Read)
	if !l.respelt {
		return all
	}
	return func(yield func(puzzle.Entry) bool) {
		all(func(e puzzle.Entry) bool {
			if len(e.Puzzle().(*puzzle.Tiles).Board.Gaps()) > 1 {
				e.Err = errors.New("with several gaps, each move is written as a tile's place and direction; leave out --moves")
			}
			return yield(e)
		})
	}
}

// only returns the one puzzle that the arguments name.
func (l *list) only(ctx context.Context) (puzzle.Entry, error) {
	e, one := puzzle.Only(l.entries(ctx))
	switch {
	case e.Err != nil:
		return e, fmt.Errorf("%s: %w", report.Place(&e), e.Err)
	case ctx.Err() != nil:
		return e, ctx.Err()
	case !one:
		return e, errors.New("this takes one puzzle, and there are several; give just one")
	}
	return e, nil
}

// readMoves returns the moves that an argument gives, as text or in a file.
func (l *list) readMoves(arg string) (string, error) {
	arg = strings.TrimSpace(arg)
	if len(filepath.Ext(arg)) > 2 && looksLikeFile(arg) && !strings.Contains(arg, " ") && !exists(arg) {
		return "", fmt.Errorf("%s: %w", arg, errNoFile)
	}
	return readArgument(arg, l.memory, l.kind.movesCost)
}

// answered accounts for one entry. The outcome describes it in the summary, unless err does.
func (l *list) answered(e *puzzle.Entry, outcome string, err error) {
	code := report.ExitCode(err)
	l.raise(code)
	switch code {
	case report.ExitUnsolvable:
		outcome = "unsolvable"
	case report.ExitLimit:
		outcome = "past the limits"
		if l.isBare() && l.counts[outcome] < maxComplaints {
			l.flush()
			l.note("%s: %v", report.Place(e), err)
		}
	case report.ExitInterrupted:
		outcome = "interrupted"
	case report.ExitBadInput:
		outcome = "unreadable"
		if !l.writer.WritesRecords() || l.counts[outcome] < maxComplaints {
			l.flush() // so that the complaint comes after the answers before it
			l.complain("%s: %v", report.Place(e), err)
		}
	}
	l.counts[outcome]++
	if l.counts[outcome] == 1 {
		l.outcomes = append(l.outcomes, outcome)
	}
	l.progress.finish(e)
}

// isBare reports whether the format has no room to say what is proven.
func (l *list) isBare() bool { return l.format == "moves" || l.format == "boards" }

// finish ends the list with a summary. A single board gets one only if nothing else says that it lacks a proof.
func (l *list) finish() {
	l.stop()
	done := l.progress.done.Load()
	if l.close() != nil || done < 2 && (!l.isBare() || l.counts[unproven] == 0) {
		return
	}
	parts := make([]string, len(l.outcomes))
	for i, outcome := range l.outcomes {
		parts[i] = phrase.Number(l.counts[outcome]) + " " + outcome
	}
	l.note("%s in %s: %s", phrase.Count(done, "board"), report.Time(time.Since(l.progress.began)), strings.Join(parts, ", "))
}
