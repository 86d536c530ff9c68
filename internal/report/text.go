package report

import (
	"errors"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/phrase"
)

// A terminal is shown no more moves or rows than these.
const (
	shownMoves = 1200
	shownRows  = 50
)

func (w *Writer) bold(text string) string {
	if w.Colour {
		return ansi.Style{}.Bold().Styled(text)
	}
	return text
}

// say writes a paragraph.
func (w *Writer) say(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if w.Columns > 0 {
		text = wrap(text, min(w.Columns, 100))
	}
	w.out.WriteString(text + "\n")
}

// heading starts a board's text: its name if it has one, and it beside its goal.
func (w *Writer) heading(e *slide.Entry, goal slide.Board) {
	w.title(e)
	name, title := w.Goal, "Goal"
	if e.Goal != nil {
		name = *e.Goal
	}
	if name != slide.GoalOf(goal) {
		title += " (" + name.String() + ")"
	}
	left, right := Draw(e.Board), Draw(goal)
	across := max(len("Board"), Width(left[0])) + 4
	if w.Columns > 0 && (across+Width(right[0]) > w.Columns || len(left) > shownRows) {
		w.say("Board %s, too big to draw here. %s.", Size(e.Board), title)
		return
	}
	w.sideBySide(append([]string{"Board"}, left...), append([]string{title}, right...))
}

// title parts one answer from the last, and names it if it has a name.
func (w *Writer) title(e *slide.Entry) {
	if w.written++; w.written > 1 {
		w.out.WriteByte('\n')
	}
	switch {
	case e.ID != "":
		w.say("# %s", phrase.Printable(e.ID))
	case w.Sources:
		w.say("# %s", Place(e))
	}
}

// sideBySide writes drawings of equal height in a row, and an empty line.
func (w *Writer) sideBySide(drawings ...[]string) {
	lines := make([]string, len(drawings[0]))
	for _, drawing := range drawings {
		across := 0
		for _, line := range drawing {
			across = max(across, Width(line)+4)
		}
		for y, line := range drawing {
			lines[y] += line + strings.Repeat(" ", across-Width(line))
		}
	}
	for _, line := range lines {
		w.out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	w.out.WriteByte('\n')
}

// Draw returns a board's rows with their columns aligned, and _ for a gap.
func Draw(b slide.Board) (rows []string) {
	tiles, widest := b.Tiles(), 1
	for _, tile := range tiles {
		widest = max(widest, Width(tile))
	}
	var row strings.Builder
	for cell, tile := range tiles {
		if tile == slide.Gap {
			tile = "_"
		}
		row.WriteString(strings.Repeat(" ", min(1, row.Len())+widest-Width(tile)) + tile)
		if (cell+1)%b.Width() == 0 {
			rows = append(rows, row.String())
			row.Reset()
		}
	}
	return rows
}

// Headline says how long a solution is and what is proven.
func Headline(s *slide.Solution) string {
	noun := "move"
	if s.Metric == slide.Multi {
		noun = "multi-tile move"
	}
	switch {
	case s.Optimal && s.Length == 0:
		return "0 moves: already solved"
	case s.Stages != nil:
		return phrase.Count(s.Length, noun) + " in " + phrase.Count(len(s.Stages), "stage")
	case !s.Optimal && s.Found && s.Length == s.LowerBound:
		return phrase.Count(s.Length, noun) + ", though this algorithm does not promise the fewest"
	}
	return headline(s.Found, s.Optimal, s.Length, s.LowerBound, noun)
}

// headline words a length and a bound, for either kind of puzzle.
func headline(found, optimal bool, length, bound int, noun string) string {
	switch {
	case optimal:
		return phrase.Count(length, noun) + ", proven shortest"
	case found:
		return phrase.Count(length, noun) + "; no solution is shorter than " + phrase.Number(bound)
	}
	return "No solution yet; none is shorter than " + phrase.Count(bound, noun)
}

func (w *Writer) text(a *slide.Answer) {
	if !w.outcome(a) {
		return
	}
	s := &a.Solution
	if s.Length == 0 {
		return
	}
	if w.say("%s:", w.legend(s)); s.Stages != nil {
		w.stagesText(s)
	} else {
		w.abridged(s)
	}
}

// outcome writes all of an answer but its moves, and reports whether it has any.
// Bad input is left to the front end, which has standard error.
func (w *Writer) outcome(a *slide.Answer) bool {
	s := &a.Solution
	if ExitCode(a.Err) == ExitBadInput {
		return false
	}
	w.heading(&a.Entry, s.Goal)
	if e, ok := errors.AsType[*slide.UnsolvableError](a.Err); ok {
		w.unsolvable(e)
		return false
	}
	w.say("%s (%s).", w.bold(Headline(s)), Time(s.Elapsed))
	if a.Err != nil {
		w.say("%s", sentence(w.reason(a.Err)))
	}
	if s.Stats != nil {
		w.say("%s", statsSentence(s.Stats))
	}
	return s.Found
}

// legend says how the moves are spelt.
func (w *Writer) legend(s *slide.Solution) string {
	runs := ""
	if s.Metric == slide.Multi {
		runs = ", and a number counts the tiles pushed"
	}
	switch {
	case len(s.Start.Gaps()) > 1:
		return "Each move is a tile's row and column, and the way it slides"
	case w.Spelling == "numbers":
		return "The tiles to slide, in order"
	case w.Spelling == "gap":
		return "Each letter is the way the gap moves" + runs
	}
	return "Each letter is the way a tile slides" + runs
}

func (w *Writer) abridged(s *slide.Solution) {
	if w.Columns == 0 || s.Length <= shownMoves {
		w.moves(s, 0)
		w.out.WriteByte('\n')
		return
	}
	const shown = shownMoves / 4
	w.moves(s, shown)
	w.out.WriteString("…\n")
	w.say("and %s more; --format moves, or sending the output to a file, gives them all.", phrase.Number(s.Length-shown))
}

func (w *Writer) unsolvable(e *slide.UnsolvableError) {
	w.say("%s: %s.", w.bold("Unsolvable"), e.Reason)
	if e.Swap != nil {
		w.say("Swapping tiles %s and %s would make it solvable.", e.Board.Tile(e.Swap[0]), e.Board.Tile(e.Swap[1]))
	}
	var flags []string
	for _, goal := range e.Reachable {
		flags = append(flags, "--goal "+goal.String())
	}
	if flags != nil {
		w.say("As it is, it can reach %s.", strings.Join(flags, " or "))
	}
}
