package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/textbook"
)

func statsSentence(s *slide.Stats) string {
	text := fmt.Sprintf("Nodes generated %s, expanded %s; largest frontier %s, greatest depth %s",
		phrase.Number(s.Generated), phrase.Number(s.Expanded), phrase.Number(s.MaxFrontier), phrase.Number(s.MaxDepth))
	if s.Branching > 0 {
		text += fmt.Sprintf(", effective branching factor %.2f", s.Branching)
	}
	return text + "."
}

func (w *Writer) stats(s *slide.Stats) {
	f := &w.fields
	f.Int("expanded", s.Expanded)
	f.Int("max_frontier", int64(s.MaxFrontier))
	f.Int("max_depth", int64(s.MaxDepth))
	if s.Branching > 0 {
		f.Literal("branching", decimal(s.Branching, 4))
	}
}

// OwnSearch names slide's own search among the textbook ones.
const OwnSearch = "auto"

// Trial is one algorithm's answer for a board.
type Trial struct {
	Algorithm, Heuristic string
	puzzle.Answer
}

// Try solves a board with one search of a comparison. The method OwnSearch stands for slide's own.
func Try(ctx context.Context, p puzzle.Puzzle, search textbook.Search, ask puzzle.Ask) Trial {
	if search.Method != OwnSearch {
		ask.Algorithm = search
	}
	return Trial{string(search.Method), search.Heuristic.Name, p.Solve(ctx, ask)}
}

// Trials returns the searches of a comparison: each uninformed algorithm once, each informed one with each heuristic, and
// slide's own last. They take their other details from base.
func Trials(algorithms, heuristics []string, base textbook.Search) (searches []textbook.Search) {
	for _, algorithm := range algorithms {
		search := base
		search.Method = textbook.Method(algorithm)
		if search.Method.Informed() {
			for _, name := range heuristics {
				search.Heuristic = heuristicNamed(name)
				searches = append(searches, search)
			}
		} else if algorithm != OwnSearch {
			searches = append(searches, search)
		}
	}
	if slices.Contains(algorithms, OwnSearch) {
		searches = append(searches, textbook.Search{Method: OwnSearch})
	}
	return searches
}

// heuristicNamed returns Manhattan for a name that no heuristic has, such as OwnSearch.
func heuristicNamed(name string) textbook.Heuristic {
	for _, h := range textbook.Heuristics() {
		if h.Name == name {
			return h
		}
	}
	return textbook.Manhattan
}

var trialLayout = newLayout(`id size board goal metric algorithm heuristic solvable length optimal
	nodes expanded max_frontier max_depth branching seconds reason error line file`, "")

// Trial writes one row of a comparison. First says that it is the first for its board.
func (w *Writer) Trial(t *Trial, first bool) {
	if w.Format == "text" {
		w.trialText(t, first)
		return
	}
	if !w.begin(trialLayout, &t.Entry, t.Entry.Err) {
		return
	}
	f := &w.fields
	f.String("algorithm", t.Algorithm)
	f.Optional("heuristic", t.Heuristic)
	w.solvable(&t.Answer)
	if t.Found {
		f.Int("length", int64(t.Length))
		f.Bool("optimal", t.Optimal)
	}
	w.costFields(&t.Answer)
	f.End()
}

func (w *Writer) trialText(t *Trial, first bool) {
	const row = "%-24s %8s %10s %10s %9s %5s %7s\n"
	s, name := t.Tiles, strings.TrimSpace(t.Algorithm+" "+t.Heuristic)
	if t.Entry.Err != nil || ExitCode(t.Err) == ExitUnsolvable {
		w.outcome(&t.Answer)
		return
	}
	if first {
		w.heading(&t.Entry)
		w.say("A ? marks a length that its search does not promise to be the shortest.")
		fmt.Fprintf(w.out, row, "search", "moves ", "generated", "expanded", "frontier", "b*", "time")
	}
	if ExitCode(t.Err) == ExitBadInput {
		w.out.WriteString(strings.ReplaceAll(wrap(name+": "+option.Flags.Of(t.Err), 76), "\n", "\n    ") + "\n")
		return
	}
	moves, expanded, frontier, branching := "gave up ", "", "", ""
	if s.Found {
		moves = phrase.Number(s.Length) + map[bool]string{true: " ", false: "?"}[s.Optimal]
	}
	if s.Stats != nil {
		expanded, frontier = phrase.Number(s.Stats.Expanded), phrase.Number(s.Stats.MaxFrontier)
		if s.Stats.Branching > 0 {
			branching = fmt.Sprintf("%.2f", s.Stats.Branching)
		}
	}
	fmt.Fprintf(w.out, row, name, moves, phrase.Number(s.Nodes), expanded, frontier, branching, Time(s.Elapsed))
}
