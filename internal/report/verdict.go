package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
)

var verdictColumns = []string{
	"id", "size", "board", "goal", "metric", "correct", "read_as", "length", "legal", "illegal_move", "solves",
	"opposite_solves", "solvable", "shortest", "lower_bound", "excess", "first_waste", "reason", "error", "line", "file",
	"reached", "distance_left", "set",
}

// VerdictCode returns the exit code for a checked solution.
func VerdictCode(correct bool, err error) int {
	if err == nil && !correct {
		return ExitUnsolvable
	}
	return ExitCode(err)
}

// judgement returns the word that opens the verdict on an answer that could be read.
func judgement(correct bool, err error) string {
	switch {
	case err != nil:
		return "Undecided"
	case correct:
		return "Correct"
	}
	return "Wrong"
}

// unjudged returns the verdict on an answer that is unreadable, or too long for the limits.
func (w *Writer) unjudged(err error) string {
	if ExitCode(err) == ExitBadInput {
		return "Unreadable: " + phrase.Printable(w.reason(err)) + "."
	}
	return "Undecided: " + w.reason(err) + "."
}

// claim describes an answer that has a length, or -1, in place of moves.
func claim(length int, movesWanted bool) string {
	switch {
	case length < 0:
		return "the answer says that there is no solution"
	case movesWanted:
		return "the answer says " + phrase.Count(length, "move") + ", but the moves themselves were asked for"
	}
	return "the answer says " + phrase.Count(length, "move")
}

func (w *Writer) verdictLine(e *slide.Entry, verdict string) {
	w.out.WriteString(cmp.Or(phrase.Printable(e.ID), Place(e)) + ": " + verdict + "\n")
}

// unreadableRecord writes the verdict on an entry whose board or moves cannot be read.
func (w *Writer) unreadableRecord(columns []string, e *slide.Entry, err error) {
	w.open(columns, e, nil)
	if ExitCode(err) == ExitBadInput {
		w.fields.Bool("correct", false)
		w.fields.String("reason", w.unjudged(err))
	} else { // it is only too long for the limits
		w.fields.Null("correct")
	}
	w.endWithError(e, err)
}

func (w *Writer) correct(correct bool, err error) {
	if err == nil {
		w.fields.Bool("correct", correct)
	} else {
		w.fields.Null("correct")
	}
}

func (w *Writer) legality(illegal int, solves bool) {
	w.fields.Bool("legal", illegal == 0)
	if illegal > 0 {
		w.fields.Int("illegal_move", int64(illegal))
	}
	w.fields.Bool("solves", solves)
}

// Verdict writes what was found of one solution. In text, brief keeps it to a line.
func (w *Writer) Verdict(g *slide.Graded, brief bool) {
	switch {
	case w.Format != "text" && unplayed(g):
		w.unreadableRecord(w.staged(verdictColumns), &g.Entry, g.Err)
	case w.Format != "text":
		w.verdictRecord(g)
	case brief:
		w.verdictLine(&g.Entry, strings.Join(w.findings(g), " "))
	case !unplayed(g):
		w.heading(&g.Entry, g.Verdict.Best.Goal)
		for _, finding := range w.findings(g) {
			w.say("%s", finding)
		}
		w.say("The moves were read as %s.", readings[g.Verdict.Spelling])
	case ExitCode(g.Err) != ExitBadInput: // that is told on standard error
		w.say("%s", w.findings(g)[0])
	}
}

// unplayed reports whether nothing is known of an answer: it is unreadable, or too long for the limits.
func unplayed(g *slide.Graded) bool { return g.Err != nil && g.Verdict.End.Cells() == 0 }

var readings = map[slide.Spelling]string{
	slide.TileDirections: "the way each tile slides",
	slide.GapDirections:  "the way the gap moves",
	slide.TileLabels:     "the tiles to slide",
	slide.GapOffsets:     "offsets of the gap",
	slide.BoardList:      "a list of boards",
	slide.LengthOnly:     "only the length of a shortest solution",
	slide.GapCells:       "the cells that the gap visits",
}

func (w *Writer) verdictRecord(g *slide.Graded) {
	f, v := &w.fields, &g.Verdict
	w.begin(w.staged(verdictColumns), &g.Entry, v.Best.Goal, nil)
	f.String("metric", v.Best.Metric.String())
	w.correct(v.Correct, g.Err)
	f.String("read_as", v.Spelling.String())
	f.Int("length", int64(v.Length))
	if v.Spelling != slide.LengthOnly {
		w.legality(v.Illegal, v.Solves)
		f.Bool("opposite_solves", v.OppositeSolves)
	}
	if v.Unsolvable != nil {
		w.solvable(false, v.Unsolvable)
	} else if !v.NotSet {
		if w.solvable(v.Best.Found, g.Err); v.Best.Optimal {
			f.Int("shortest", int64(v.Best.Length))
		}
		f.Int("lower_bound", int64(v.Best.LowerBound))
	}
	if v.Solves && v.Best.Optimal {
		f.Int("excess", int64(v.Length-v.Best.Length))
	}
	if v.FirstWaste > 0 {
		f.Int("first_waste", int64(v.FirstWaste))
	}
	f.String("reason", strings.Join(w.findings(g), " "))
	if v.Spelling != slide.LengthOnly && !v.Solves {
		w.unfinished(v.End.String(), v.Left, v.LeftProven)
	}
	if v.NotSet {
		f.Bool("set", false)
	}
	if v.Stages != nil {
		var stages []stage
		for _, s := range v.Stages {
			made, best := stageOf(s.Made), stageOf(s.Best)
			made.Advice, best.Advice, best.Cells, made.Best = "", "", nil, &best
			stages = append(stages, made)
		}
		w.listField("stages", stages)
	}
	f.End()
}

// unfinished writes how far an attempt got.
func (w *Writer) unfinished(reached string, left int, proven bool) {
	if w.fields.String("reached", reached); proven {
		w.fields.Int("distance_left", int64(left))
	}
}

const notSet = "Wrong: this is not a puzzle that was set."

// findings returns a verdict in sentences.
func (w *Writer) findings(g *slide.Graded) (sentences []string) {
	v := &g.Verdict
	add := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	word := judgement(v.Correct, g.Err)
	switch {
	case unplayed(g):
		return []string{w.unjudged(g.Err)}
	case v.NotSet:
		return []string{notSet}
	case v.Spelling == slide.LengthOnly:
		add("%s: %s.", word, claim(v.Length, v.MovesMissing))
	case v.Illegal > 0:
		add("%s: move %s is illegal: %s.", word, phrase.Number(v.Illegal), w.reason(v.FaultErr))
	case v.Solves:
		add("%s: the goal is reached in %s.", word, phrase.Count(v.Length, "legal move"))
	case v.End.Cells() <= 36:
		add("%s: after %s the board is %v, not the goal.", word, phrase.Count(v.Length, "legal move"), v.End)
	default:
		add("%s: after %s the board is not the goal.", word, phrase.Count(v.Length, "legal move"))
	}
	if v.OppositeSolves {
		add("%s", w.reason(option.Errorf("Read as %s, they would solve it: use {WithSpelling %v}.", readings[v.Spelling^1], v.Spelling^1)))
		return sentences
	}
	if v.LeftProven && !v.Solves && v.Length > 0 {
		add("From there it takes %s.", phrase.Count(v.Left, "more move"))
	}
	if add("%s", comparison(v)); v.FirstWaste > 0 {
		add("Move %s is the first that wastes anything.", phrase.Number(v.FirstWaste))
	}
	if best := &v.Best; v.Spelling == slide.LengthOnly && !v.MovesMissing && best.Found && best.Length < v.Length && best.Length > 0 {
		words, separator := spell(best, Spellings[0])
		add("These tile directions solve it in %s: %s.", phrase.Number(best.Length), strings.Join(slices.Collect(words), separator))
	}
	if g.Err != nil {
		add("%s", sentence(w.reason(g.Err)))
	}
	return append(sentences, splitSentences(v.Stages)...)
}

func comparison(v *slide.Verdict) string {
	switch best := &v.Best; {
	case v.Unsolvable != nil:
		return "The board is unsolvable."
	case v.Solves && best.Optimal && v.Length == best.Length:
		return "No solution is shorter."
	case v.Solves && best.Optimal:
		return fmt.Sprintf("That is %s more than the shortest, %s.", phrase.Number(v.Length-best.Length), phrase.Number(best.Length))
	case best.Optimal:
		return fmt.Sprintf("The shortest solution has %s.", phrase.Count(best.Length, "move"))
	case best.Found:
		return fmt.Sprintf("The shortest solution has from %s to %s.", phrase.Number(best.LowerBound), phrase.Count(best.Length, "move"))
	default:
		return fmt.Sprintf("No solution is shorter than %s.", phrase.Number(best.LowerBound))
	}
}
