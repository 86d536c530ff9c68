package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
)

var verdictLayout = newLayout(
	`id size board goal metric correct read_as length legal illegal_move solves opposite_solves solvable shortest
	lower_bound excess first_waste reason error line file reached distance_left set`,
	`id size board goal rules along metric correct length legal illegal_move solves solvable shortest
	excess reason error line file gates goal_means first_waste reached distance_left set lower_bound`)

// Verdict writes what was found of one solution. In text, brief keeps it to a line.
func (w *Writer) Verdict(v *puzzle.Verdict, brief bool) {
	e := &v.Best.Entry
	switch {
	case w.Format != "text" && v.End == nil:
		w.unplayedRecord(v)
	case w.Format != "text":
		w.verdictRecord(v)
	case brief:
		w.out.WriteString(cmp.Or(phrase.Printable(e.ID), Place(e)) + ": " + strings.Join(w.findings(v), " ") + "\n")
	case v.End != nil:
		w.heading(e)
		for _, finding := range w.findings(v) {
			w.say("%s", finding)
		}
		if v.Tiles != nil {
			w.say("The moves were read as %s.", readings[v.Tiles.Spelling])
		}
	case ExitCode(v.Err) != ExitBadInput: // bad input is told on standard error
		w.say("%s", w.findings(v)[0])
	}
}

var readings = map[slide.Spelling]string{
	slide.TileDirections: "the way each tile slides",
	slide.GapDirections:  "the way the gap moves",
	slide.TileLabels:     "the tiles to slide",
	slide.GapOffsets:     "offsets of the gap",
	slide.BoardList:      "a list of boards",
	slide.LengthOnly:     "only the length of a shortest solution",
	slide.GapCells:       "the cells that the gap visits",
}

// unplayedRecord writes the verdict on an answer that is unreadable, or too long for the limits.
func (w *Writer) unplayedRecord(v *puzzle.Verdict) {
	w.open(verdictLayout, &v.Best.Entry)
	if ExitCode(v.Err) == ExitBadInput {
		w.fields.Bool("correct", false)
		w.fields.String("reason", w.findings(v)[0])
	} else {
		w.fields.Null("correct")
	}
	w.endWithError(&v.Best.Entry, v.Err)
}

func (w *Writer) verdictRecord(v *puzzle.Verdict) {
	f := &w.fields
	w.begin(verdictLayout, &v.Best.Entry, nil)
	if v.Err == nil {
		f.Bool("correct", v.Correct)
	} else {
		f.Null("correct")
	}
	if v.Tiles != nil {
		f.String("read_as", v.Tiles.Spelling.String())
	}
	f.Int("length", int64(v.Length))
	if !v.Claimed {
		w.replayFields(v)
	}
	if !v.NotSet || v.Best.Found || v.Best.Err != nil { // a board of tiles that was not set is not searched
		w.comparisonFields(v)
	}
	f.String("reason", strings.Join(w.findings(v), " "))
	if !v.Claimed && !v.Solves {
		f.Text("reached", v.End.Text())
		if v.LeftProven {
			f.Int("distance_left", int64(v.Left))
		}
	}
	if v.NotSet {
		f.Bool("set", false)
	}
	if v.Tiles != nil && v.Tiles.Stages != nil {
		w.splitsField(v.Tiles.Stages)
	}
	f.End()
}

// replayFields writes what came of playing the moves.
func (w *Writer) replayFields(v *puzzle.Verdict) {
	f := &w.fields
	f.Bool("legal", v.Illegal == 0)
	if v.Illegal > 0 {
		f.Int("illegal_move", int64(v.Illegal))
	}
	f.Bool("solves", v.Solves)
	if v.Tiles != nil {
		f.Bool("opposite_solves", v.Tiles.OppositeSolves)
	}
}

// comparisonFields writes how the answer compares with the shortest solution.
func (w *Writer) comparisonFields(v *puzzle.Verdict) {
	f, best := &w.fields, &v.Best
	w.solvable(best)
	if best.Optimal {
		f.Int("shortest", int64(best.Length))
	}
	if ExitCode(best.Err) != ExitUnsolvable {
		f.Int("lower_bound", int64(best.LowerBound))
	}
	if v.Solves && best.Optimal {
		f.Int("excess", int64(v.Length-best.Length))
	}
	if v.FirstWaste > 0 {
		f.Int("first_waste", int64(v.FirstWaste))
	}
}

// findings returns a verdict in sentences.
func (w *Writer) findings(v *puzzle.Verdict) (sentences []string) {
	add := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	switch {
	case v.End == nil && ExitCode(v.Err) == ExitBadInput:
		return []string{"Unreadable: " + phrase.Printable(w.reason(v.Err)) + "."}
	case v.End == nil:
		return []string{"Undecided: " + w.reason(v.Err) + "."}
	case v.NotSet:
		return []string{"Wrong: this is not a puzzle that was set."}
	case v.Err != nil:
		add("Undecided: %s.", w.attempt(v))
	case v.Correct:
		add("Correct: %s.", w.attempt(v))
	default:
		add("Wrong: %s.", w.attempt(v))
	}
	if v.Tiles != nil && v.Tiles.OppositeSolves {
		opposite := v.Tiles.Spelling ^ 1
		add("%s", w.reason(option.Errorf("Read as %s, they would solve it: use {WithSpelling %v}.", readings[opposite], opposite)))
		return sentences
	}
	if v.LeftProven && !v.Solves && !v.Claimed && v.Length > 0 {
		add("From there it takes %s.", phrase.Count(v.Left, "more move"))
	}
	add("%s", comparison(v))
	if v.FirstWaste > 0 {
		add("Move %s is the first that wastes anything.", phrase.Number(v.FirstWaste))
	}
	// A length that is too long is refuted by showing a shorter solution. Only for tiles can a length be an answer.
	if best := &v.Best; v.Claimed && !v.MovesMissing && best.Length > 0 && best.Length < v.Length {
		moves := strings.Join(slices.Collect(best.Words("")), separator(best.Tiles, ""))
		add("These tile directions solve it in %s: %s.", phrase.Number(best.Length), moves)
	}
	if v.Err != nil {
		add("%s", sentence(w.reason(v.Err)))
	}
	if v.Tiles != nil {
		sentences = append(sentences, splitSentences(v.Tiles.Stages)...)
	}
	return sentences
}

// shownText is the longest board that a sentence quotes: about 6x6 tiles.
const shownText = 100

// attempt says what an answer claims, or what its moves do.
func (w *Writer) attempt(v *puzzle.Verdict) string {
	legal := phrase.Count(v.Length, "legal move")
	switch {
	case v.Claimed && v.Length < 0:
		return "the answer says that there is no solution"
	case v.MovesMissing:
		return "the answer says " + phrase.Count(v.Length, "move") + ", but the moves themselves were asked for"
	case v.Claimed:
		return "the answer says " + phrase.Count(v.Length, "move")
	case v.Illegal > 0:
		return fmt.Sprintf("move %s is illegal: %s", phrase.Number(v.Illegal), w.reason(v.Fault))
	case v.Solves:
		return "the goal is reached in " + legal
	}
	if end := v.End.Text().String(); len(end) <= shownText {
		return fmt.Sprintf("after %s the board is %s, not the goal", legal, end)
	}
	return fmt.Sprintf("after %s the board is not the goal", legal)
}

// comparison sets an answer beside what is known of the shortest solution.
func comparison(v *puzzle.Verdict) string {
	switch best := &v.Best; {
	case ExitCode(best.Err) == ExitUnsolvable:
		return "The board is unsolvable."
	case v.Solves && best.Optimal && v.Length == best.Length:
		return "No solution is shorter."
	case v.Solves && best.Optimal:
		return fmt.Sprintf("That is %s more than the shortest, %s.", phrase.Number(v.Length-best.Length), phrase.Number(best.Length))
	case best.Optimal:
		return fmt.Sprintf("The shortest solution has %s.", phrase.Count(best.Length, "move"))
	case best.Found:
		return fmt.Sprintf("The shortest solution has from %s to %s.",
			phrase.Number(best.LowerBound), phrase.Count(best.Length, "move"))
	default:
		return fmt.Sprintf("No solution is shorter than %s.", phrase.Number(best.LowerBound))
	}
}
