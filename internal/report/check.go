package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/textbook"
)

var checkColumns = []string{"id", "size", "board", "goal", "solvable", "reason", "swap", "reachable",
	"inversions", "gap_row", "cycles", "swaps", "gap_distance",
	"misplaced", "euclidean", "manhattan", "linear_conflict", "walking", "pattern", "error", "line", "file", "inversion"}

// Check writes whether a board can reach its goal, given the error from
// slide.Check. The working and the estimate may be nil.
func (w *Writer) Check(e *slide.Entry, goal slide.Board, err error, working *Working, estimate *slide.Solution) {
	unsolvable, _ := errors.AsType[*slide.UnsolvableError](err)
	if w.Format == "text" {
		if ExitCode(err) == ExitBadInput {
			return
		}
		switch w.heading(e, goal); {
		case unsolvable != nil:
			w.unsolvable(unsolvable)
		case err != nil:
			w.say("%s: %s.", w.bold("Unknown"), w.reason(err))
		default:
			w.say("%s.", w.bold("Solvable"))
		}
		if working != nil {
			w.working(working)
		}
		if estimate != nil {
			w.estimate(estimate)
		}
		return
	}
	columns := checkColumns
	if w.Iterations {
		columns = append(slices.Clip(columns), "length", "lower_bound", "iterations")
	}
	if !w.begin(columns, e, goal, err) {
		return
	}
	f := &w.fields
	if w.solvable(false, err); err != nil {
		f.String("reason", w.reason(err))
	}
	if unsolvable != nil {
		var swap, reachable []string
		for _, cell := range unsolvable.Swap {
			swap = append(swap, e.Board.Tile(cell))
		}
		for _, goal := range unsolvable.Reachable {
			reachable = append(reachable, goal.String())
		}
		f.Words("swap", slices.Values(swap))
		f.Words("reachable", slices.Values(reachable))
	}
	if working != nil {
		w.workingFields(working)
	}
	if estimate != nil {
		if estimate.Found {
			f.Int("length", int64(estimate.Length))
		}
		f.Int("lower_bound", int64(estimate.LowerBound))
		w.iterationsField(estimate.Iterations)
	}
	f.End()
}

// estimate writes what a short search found, and what the rest of a proof would take.
func (w *Writer) estimate(s *slide.Solution) {
	w.out.WriteByte('\n')
	w.say("%s (%s).", w.bold(Headline(s)), Time(s.Elapsed))
	w.iterationsText(s.Iterations)
	if n := len(s.Iterations); !s.Optimal && (n == 0 || !s.Iterations[n-1].Estimated) {
		w.say("There is no forecast for a proof: too few iterations have ended, or the next would take years.")
	}
}

// Working is how solvability and the heuristics come out for a board.
type Working struct {
	textbook.Parity
	Estimates []Estimate
}

// Estimate is one heuristic's value.
type Estimate struct {
	Name  string
	Value float64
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
	for _, e := range p.Estimates {
		line(e.Name, decimal(e.Value, 2))
	}
}

func (w *Writer) workingFields(p *Working) {
	f := &w.fields
	f.Int("inversions", p.Inversions)
	f.Int("gap_row", int64(p.GapRow))
	f.Words("cycles", slices.Values(p.cycles()))
	f.Int("swaps", int64(p.Swaps))
	f.Int("gap_distance", int64(p.GapDistance))
	for _, e := range p.Estimates {
		f.Literal(strings.ReplaceAll(e.Name, "-", "_"), decimal(e.Value, 4))
	}
}
