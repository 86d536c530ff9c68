package report

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
)

var answerLayout = newLayout(
	`id size board goal metric solvable length lower_bound optimal moves tiles cells solutions
	nodes expanded max_frontier max_depth branching seconds reason error line file`,
	`id size board goal rules along metric solvable length lower_bound optimal moves
	nodes seconds reason error line file gates goal_means`)

// Answer writes the answer for one puzzle. In text, bad input is left to the front end, which has standard error.
func (w *Writer) Answer(a *puzzle.Answer) {
	switch w.Format {
	case "json", "csv":
		if w.answerFields(a) {
			w.fields.End()
		}
	case "boards":
		w.boards(a)
	case "moves":
		w.movesLine(a)
	default:
		w.answerText(a)
	}
}

// Progress writes the record of an answer so far, with the time until its bound rises, unless that is 0.
func (w *Writer) Progress(a *puzzle.Answer, left time.Duration) {
	w.answerFields(a)
	if left > 0 {
		w.fields.Seconds("seconds_left", left)
	}
	w.fields.End()
}

// Hint writes the record of an answer, with its first move as the command would spell it.
func (w *Writer) Hint(a *puzzle.Answer) {
	w.answerFields(a)
	for word := range a.Words("") {
		w.fields.String("next", word)
		break
	}
	w.fields.End()
}

// answerFields begins an answer's record, and reports whether it is still to be ended.
func (w *Writer) answerFields(a *puzzle.Answer) bool {
	f := &w.fields
	if !w.begin(answerLayout, &a.Entry, a.Err) {
		return false
	}
	w.solvable(a)
	if a.Found {
		f.Int("length", int64(a.Length))
	}
	if ExitCode(a.Err) != ExitUnsolvable {
		f.Int("lower_bound", int64(a.LowerBound))
	}
	if a.Found {
		f.Bool("optimal", a.Optimal)
		w.movesFields(a)
	}
	if a.Count != nil {
		f.Literal("solutions", a.Count.String())
	}
	w.costFields(a)
	w.choiceFields(a.Choices)
	if slices.Contains(w.Extra, "iterations") {
		w.iterationsField(a.Tiles.Iterations)
	}
	if a.Tiles != nil && a.Tiles.Stages != nil {
		w.stagesField(a.Tiles)
	}
	return true
}

func (w *Writer) movesFields(a *puzzle.Answer) {
	if a.Tiles != nil {
		w.stepFields(a.Tiles)
	} else {
		w.fields.Words("moves", a.Words(w.Spelling))
	}
	if w.API {
		w.fields.Words("plan", a.Words(puzzle.Canonical))
	}
}

// costFields writes the work that a search did, and why it fell short if it did.
func (w *Writer) costFields(a *puzzle.Answer) {
	w.fields.Int("nodes", a.Nodes)
	if a.Tiles != nil && a.Tiles.Stats != nil {
		w.stats(a.Tiles.Stats)
	}
	w.fields.Seconds("seconds", a.Elapsed)
	w.shortfall(a.Err)
}

// standsAlone reports whether an answer's moves may be written with nothing beside them. They may not if they lack a
// proof that was asked for, as one is for blocks by default.
func standsAlone(a *puzzle.Answer) bool {
	return a.Found && (a.Err == nil || a.Tiles != nil && ExitCode(a.Err) != ExitLimit)
}

// movesLine writes the format "moves".
func (w *Writer) movesLine(a *puzzle.Answer) {
	switch {
	case a.Count != nil:
		w.out.WriteString(a.Count.String())
	case a.Choices != nil:
		w.out.WriteString(strings.Join(bestOf(a.Choices), " "))
	case standsAlone(a) && !slices.Contains(w.Extra, "best_moves"):
		w.moves(a, a.Length)
	case ExitCode(a.Err) == ExitUnsolvable:
		w.out.WriteString("unsolvable")
	case ExitCode(a.Err) == ExitBadInput:
		w.out.WriteString("error")
	default:
		w.out.WriteString("unknown")
	}
	w.out.WriteByte('\n')
}

// moves writes the first so many moves of a solution.
func (w *Writer) moves(a *puzzle.Answer, count int) {
	if a.Tiles != nil && separator(a.Tiles, w.Spelling) == "" {
		w.letters(a.Tiles, count, w.Spelling == "gap")
		return
	}
	w.words(a, count)
}

// words writes the first so many moves of a solution, with spaces between them.
func (w *Writer) words(a *puzzle.Answer, count int) {
	written := 0
	for word := range a.Words(w.Spelling) {
		if written == count {
			return
		} else if written > 0 {
			w.out.WriteByte(' ')
		}
		w.out.WriteString(word)
		written++
	}
}

// boards writes every position of a solution as one JSON list.
func (w *Writer) boards(a *puzzle.Answer) {
	if ExitCode(a.Err) != ExitUnsolvable && !standsAlone(a) {
		w.out.WriteString("null\n")
		return
	}
	w.out.WriteByte('[')
	comma := ""
	for p := range a.Positions() {
		b := append(w.out.AvailableBuffer(), comma...)
		if t, ok := p.(*puzzle.Tiles); ok {
			b = appendRows(b, t.Board)
		} else {
			b = appendJSON(b, p.Text().String())
		}
		if _, err := w.out.Write(b); err != nil {
			return // a big board's list is all but endless
		}
		comma = ","
	}
	w.out.WriteString("]\n")
}

// Headline says how long a solution is and what is proven.
func Headline(a *puzzle.Answer) string {
	noun := "move"
	if a.Tiles != nil && a.Tiles.Metric == slide.Multi {
		noun = "multi-tile move"
	}
	length := phrase.Count(a.Length, noun)
	switch {
	case !a.Found:
		return "No solution yet; none is shorter than " + phrase.Count(a.LowerBound, noun)
	case a.Optimal && a.Length == 0:
		return "0 moves: already solved"
	case a.Tiles != nil && a.Tiles.Stages != nil:
		return length + " in " + phrase.Count(len(a.Tiles.Stages), "stage")
	case a.Optimal:
		return length + ", proven shortest"
	case a.Length == a.LowerBound:
		return length + ", though this algorithm does not promise the fewest"
	}
	return length + "; no solution is shorter than " + phrase.Number(a.LowerBound)
}

func (w *Writer) answerText(a *puzzle.Answer) {
	if !w.outcome(a) {
		return
	}
	if a.Length > 0 && a.Tiles != nil {
		w.tileMovesText(a)
	} else if a.Length > 0 {
		w.blockMovesText(a)
	}
	if a.Count != nil {
		w.total(a.Count)
	}
	w.choicesText(a.Choices)
	if slices.Contains(w.Extra, "iterations") {
		w.iterationsText(a.Tiles.Iterations)
		if a.Optimal && a.Tiles.Iterations == nil {
			w.say("It took no iterations.")
		}
	}
}

// outcome writes the text of an answer up to its moves, and reports whether there is any more to say.
func (w *Writer) outcome(a *puzzle.Answer) bool {
	if ExitCode(a.Err) == ExitBadInput {
		return false
	}
	w.heading(&a.Entry)
	if ExitCode(a.Err) == ExitUnsolvable {
		w.unsolvable(a.Err)
		return false
	}
	cost := Time(a.Elapsed)
	if a.Tiles == nil {
		cost += ", " + phrase.Count(a.Nodes, "position")
	}
	w.say("%s (%s).", w.bold(Headline(a)), cost)
	if a.Err != nil {
		w.say("%s", sentence(w.reason(a.Err)))
	}
	if a.Tiles != nil && a.Tiles.Stats != nil {
		w.say("%s", statsSentence(a.Tiles.Stats))
	}
	return true
}

func bestOf(choices []puzzle.Choice) (words []string) {
	for _, c := range choices {
		if c.Best {
			words = append(words, c.Word)
		}
	}
	return words
}

// choiceFields writes nothing unless the choices are known.
func (w *Writer) choiceFields(choices []puzzle.Choice) {
	if choices == nil {
		return
	}
	w.fields.Words("best_moves", slices.Values(bestOf(choices)))
	pairs := make([]string, len(choices))
	for i, c := range choices {
		pairs[i] = c.Word + "="
		if !w.fields.CSV {
			pairs[i] = string(appendJSON(nil, c.Word)) + ":"
		}
		pairs[i] += strconv.Itoa(c.Distance)
	}
	if w.fields.CSV {
		w.fields.Words("distances", slices.Values(pairs))
	} else {
		w.fields.Literal("distances", "{"+strings.Join(pairs, ",")+"}")
	}
}

func (w *Writer) choicesText(choices []puzzle.Choice) {
	best := bestOf(choices)
	if best == nil {
		return
	}
	left := make([]string, len(choices))
	for i, c := range choices {
		left[i] = c.Word + " " + phrase.Number(c.Distance)
	}
	w.say("A shortest solution can begin with %s.", strings.Join(best, " or "))
	w.say("The moves left after each first move: %s.", strings.Join(left, ", "))
}
