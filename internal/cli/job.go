package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

// A job is a command whose flags have been checked, with the solver that they ask for.
type job struct {
	*app
	*flags
	solver   *puzzle.Solver
	puzzles  puzzle.Kind
	progress *progress
	memory   int64 // 0 for the default
}

// newJob checks a command's flags, completes their Ask, and holds the process to --memory.
func (a *app) newJob(f *flags) (j *job, err error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	j = &job{app: a, flags: f, progress: a.newProgress()}
	j.memory, err = parseBytes(given(f.cmd, "memory"))
	if err != nil {
		return nil, err
	}
	if err := f.completeAsk(); err != nil {
		return nil, err
	}
	f.ask.Progress = j.progress.hear
	settings, err := f.settings()
	if err != nil {
		return nil, err
	}
	mem.LimitProcess(j.memory)
	parts := a.parts
	parts.Resources = budget.NewResources(f.threads, j.memory)
	j.solver, err = puzzle.NewSolver(parts, func(text string) { a.note("%s", text) })
	if err != nil {
		return nil, err
	}
	j.puzzles, err = j.solver.Kind(settings)
	return j, err
}

// completeAsk fills in the time and the method. There is no default time under --optimal or --effort.
func (f *flags) completeAsk() (err error) {
	if f.time != "" {
		f.ask.Time, err = parseTime(f.time)
	} else if !f.ask.Optimal && f.ask.Effort == 0 {
		f.ask.Time = slide.DefaultTime
	}
	if err != nil {
		return err
	}
	f.ask.Method = slide.Method(strings.TrimPrefix(given(f.cmd, "method"), noMethod))
	return f.ask.Validate()
}

// settings returns what the flags say about the puzzles. A puzzle's own text may state a goal or a metric in place
// of a default, but not in place of one that was given.
func (f *flags) settings() (s puzzle.Settings, err error) {
	chosen := func(flag string) string { return strings.TrimPrefix(given(f.cmd, flag), auto) }
	s = puzzle.Settings{
		Kind: f.kind.name, Size: f.size, Goal: given(f.cmd, "goal"), Metric: given(f.cmd, "metric"), Input: given(f.cmd, "input"),
		Gap: given(f.cmd, "gap"), Rules: chosen("rules"), Along: given(f.cmd, "along"), Gates: given(f.cmd, "gates"),
		GoalMeans: chosen("goal-means"),
	}
	if f.kind == tileKind && slices.Contains(goalNames, s.Goal) { // even if a file has that name
		return s, nil
	}
	if f.kind == tileKind && !exists(s.Goal) && looksLikeFile(s.Goal) {
		if _, err := slide.ParseGoal(s.Goal, slide.WithGap(s.Gap)); err != nil {
			return s, fmt.Errorf("--goal: %q is not last, first or snail, nor a board or a file", s.Goal)
		}
	}
	s.Goal, err = readArgument(s.Goal, 0, textCost)
	if err != nil {
		return s, fmt.Errorf("--goal: %w", err)
	}
	return s, nil
}

// tiles returns the kind of a job that is for tiles.
func (j *job) tiles() *puzzle.TileKind { return j.puzzles.(*puzzle.TileKind) }

// newWriter returns a writer to standard output, in the style that the flags ask for.
func (j *job) newWriter() *report.Writer {
	style := j.style()
	style.Kind, style.Format, style.Spelling = j.kind.name, j.format, j.ask.Spelling
	switch { // no two of these can go together
	case j.ask.BestMoves:
		style.Extra = []string{"best_moves", "distances"}
	case j.ask.Method != "":
		style.Extra = []string{"stages"}
	case j.ask.Iterations:
		style.Extra = []string{"iterations"}
	}
	return report.NewWriter(j.out, style)
}

// readAll returns all the puzzles in the file that a flag names, or an error at the first that is unreadable.
func readAll(kind puzzle.Kind, flag, path string) ([]puzzle.Entry, error) {
	return readFlagFile(flag, path, func(r io.Reader) ([]puzzle.Entry, error) {
		entries := []puzzle.Entry{}
		for e := range kind.Read(r) {
			if e.Err != nil {
				return nil, fmt.Errorf("line %d: %w", max(1, e.Line), e.Err)
			}
			entries = append(entries, e)
		}
		return entries, nil
	})
}
