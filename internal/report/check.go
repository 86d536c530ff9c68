package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/textbook"
)

var checkLayout = newLayout(
	`id size board goal solvable reason swap reachable inversions gap_row cycles swaps gap_distance
	misplaced euclidean manhattan linear_conflict walking pattern error line file inversion`,
	`id size board goal rules along gates goal_means solvable reason error line file`)

// Check writes whether a puzzle can reach its goal, with the working unless that is nil.
func (w *Writer) Check(a *puzzle.Answer, working *Working) {
	if w.Format == "text" {
		w.checkText(a, working)
		return
	}
	if !w.begin(checkLayout, &a.Entry, a.Err) {
		return
	}
	f := &w.fields
	w.solvable(a)
	w.shortfall(a.Err)
	if errors.As(a.Err, new(*slide.UnsolvableError)) {
		swap, goals := remedies(a.Err)
		f.Words("swap", slices.Values(swap))
		f.Words("reachable", slices.Values(goals))
	}
	if working != nil {
		w.workingFields(working)
	}
	if a.Found {
		f.Int("length", int64(a.Length))
	}
	if a.Tiles != nil {
		f.Int("lower_bound", int64(a.LowerBound))
		w.iterationsField(a.Tiles.Iterations)
	}
	f.End()
}

func (w *Writer) checkText(a *puzzle.Answer, working *Working) {
	if ExitCode(a.Err) == ExitBadInput {
		return
	}
	w.heading(&a.Entry)
	switch ExitCode(a.Err) {
	case ExitSolved:
		w.say("%s.", w.bold("Solvable"))
	case ExitUnsolvable:
		w.unsolvable(a.Err)
	default:
		w.say("%s: %s.", w.bold("Unknown"), w.reason(a.Err))
	}
	if working != nil {
		w.working(working)
	}
	if a.Tiles != nil {
		w.estimate(a)
	}
}

// estimate writes what a short search found, and what the rest of a proof would take.
func (w *Writer) estimate(a *puzzle.Answer) {
	iterations := a.Tiles.Iterations
	w.out.WriteByte('\n')
	w.say("%s (%s).", w.bold(Headline(a)), Time(a.Elapsed))
	w.iterationsText(iterations)
	if n := len(iterations); !a.Optimal && (n == 0 || !iterations[n-1].Estimated) {
		w.say("There is no forecast for a proof: too few iterations have ended, or the next would take years.")
	}
}

// Working is what a student would work out for a board: its parity, and the value of each heuristic.
type Working struct {
	textbook.Parity
	estimates []estimate
}

type estimate struct {
	heuristic string
	value     float64
}

// WorkingOf returns the working for a puzzle, or nil unless it has one gap and tiles that all differ.
func WorkingOf(p puzzle.Puzzle) *Working {
	t, ok := p.(*puzzle.Tiles)
	if !ok {
		return nil
	}
	parity, err := textbook.ParityOf(t.Board, t.Goal())
	if err != nil {
		return nil
	}
	w := &Working{Parity: parity}
	for _, h := range textbook.Heuristics() {
		if value, err := h.For(t.Board, t.Goal()); err == nil { // some suit only small boards
			w.estimates = append(w.estimates, estimate{h.Name, value(t.Board)})
		}
	}
	return w
}

func (p *Working) cycles() (all []string) {
	for _, cycle := range p.Cycles {
		cycle = slices.Clone(cycle)
		for i := range cycle {
			cycle[i] = cmp.Or(cycle[i], "_")
		}
		all = append(all, "("+strings.Join(cycle, " ")+")")
	}
	return all
}

func (w *Writer) working(p *Working) {
	parity := func(n int64) string { return phrase.Number(n) + [2]string{" (even)", " (odd)"}[n%2] }
	line := func(name, value string) { fmt.Fprintf(w.out, "%-17s%s\n", name, value) }
	w.out.WriteByte('\n')
	line("inversions", parity(p.Inversions))
	line("gap's row", fmt.Sprintf("%d from the top; %d in the goal", p.GapRow, p.GoalGapRow))
	line("cycles", abridge(cmp.Or(strings.Join(p.cycles(), " "), "none")))
	line("swaps", parity(int64(p.Swaps)))
	line("gap's distance", parity(int64(p.GapDistance)))
	w.out.WriteByte('\n')
	for _, e := range p.estimates {
		line(e.heuristic, decimal(e.value, 2))
	}
}

func (w *Writer) workingFields(p *Working) {
	f := &w.fields
	f.Int("inversions", p.Inversions)
	f.Int("gap_row", int64(p.GapRow))
	f.Words("cycles", slices.Values(p.cycles()))
	f.Int("swaps", int64(p.Swaps))
	f.Int("gap_distance", int64(p.GapDistance))
	for _, e := range p.estimates {
		f.Literal(strings.ReplaceAll(e.heuristic, "-", "_"), decimal(e.value, 4))
	}
}
