package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
)

const (
	shownRows = 50 // a taller board is not drawn on a terminal
	gutter    = 4  // the columns between two drawings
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

// separate writes an empty line, unless this is the first item of the list.
func (w *Writer) separate() {
	if w.written > 0 {
		w.out.WriteByte('\n')
	}
	w.written++
}

// heading starts a puzzle's text: its name if it has one, the board beside its goal, and any rules.
func (w *Writer) heading(e *puzzle.Entry) {
	w.separate()
	if e.ID != "" {
		w.say("# %s", phrase.Printable(e.ID))
	} else if w.Sources {
		w.say("# %s", Place(e))
	}
	p, title := e.Puzzle(), "Goal"
	if t, ok := p.(*puzzle.Tiles); ok && t.HasUsualGoal() {
		title += " (" + t.Goal().String() + ")"
	}
	h := p.Header()
	board, goal := p.Symbols()
	left, right := align(board, h.Width), align(goal, h.Width)
	across := max(len("Board"), Width(left[0])) + gutter + Width(right[0])
	if w.Columns > 0 && (across > w.Columns || h.Height > shownRows) {
		w.say("Board %s, too big to draw here. %s.", Size(h.Width, h.Height), title)
	} else {
		w.sideBySide(slices.Insert(left, 0, "Board"), slices.Insert(right, 0, title))
	}
	if b, ok := p.(*puzzle.Blocks); ok {
		w.rulesText(b)
	}
}

// sideBySide writes drawings of equal height in a row, and an empty line.
func (w *Writer) sideBySide(drawings ...[]string) {
	lines := make([]string, len(drawings[0]))
	for _, drawing := range drawings {
		across := 0
		for _, line := range drawing {
			across = max(across, Width(line)+gutter)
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

// draw returns a title, and below it the rows of a position.
func draw(title string, p puzzle.Puzzle) []string {
	board, _ := p.Symbols()
	return slices.Insert(align(board, p.Header().Width), 0, title)
}

// align returns the symbols of a grid as its rows, with the columns lined up.
func align(symbols []string, width int) (rows []string) {
	widest := 1
	for _, symbol := range symbols {
		widest = max(widest, Width(symbol))
	}
	for cells := range slices.Chunk(symbols, width) {
		var row strings.Builder
		for x, symbol := range cells {
			row.WriteString(strings.Repeat(" ", min(1, x)+widest-Width(symbol)) + symbol)
		}
		rows = append(rows, row.String())
	}
	return rows
}

// unsolvable says why a puzzle has no solution, and for tiles what would give it one.
func (w *Writer) unsolvable(err error) {
	w.say("%s: %s.", w.bold("Unsolvable"), proof(err))
	swap, goals := remedies(err)
	if swap != nil {
		w.say("Swapping tiles %s and %s would make it solvable.", swap[0], swap[1])
	}
	if goals != nil {
		w.say("As it is, it can reach --goal %s.", strings.Join(goals, " or --goal "))
	}
}

// remedies returns the two tiles whose swap would make an unsolvable board solvable, and the usual goals that
// it can reach as it is. Either is nil if there are none.
func remedies(err error) (swap, goals []string) {
	if e, ok := errors.AsType[*slide.UnsolvableError](err); ok {
		for _, cell := range e.Swap {
			swap = append(swap, e.Board.Tile(cell))
		}
		for _, goal := range e.Reachable {
			goals = append(goals, goal.String())
		}
	}
	return swap, goals
}
