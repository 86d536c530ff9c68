package tui

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
)

func (m *model) View() tea.View {
	l, marked := m.layout(), nobody
	advice, hinted := m.advice(l)
	if m.Select || hinted {
		marked = m.selected
	}
	lines := []string{" " + m.score(), ""}
	if l.across == 0 {
		lines = append(lines, fmt.Sprintf(" The %dx%d board does not fit.", l.Width, l.Height), " Enlarge the window, or press q.")
	} else {
		lines = append(append(append(lines, l.draw(marked, m.Colour)...), "", " "+advice), m.stage()...)
		choose := ""
		if m.Select {
			choose = "tab choose · "
		}
		faint := lipgloss.NewStyle().Faint(m.Colour)
		lines = append(lines,
			faint.Render(" arrows, wasd or mouse move · "+choose+"u undo · r redo · 0 restart"),
			faint.Render(" h hint · space watch or pause · n next move · q quit"))
	}
	v := tea.NewView(lipgloss.NewStyle().MaxWidth(m.width).MaxHeight(m.height).Render(strings.Join(lines, "\n")))
	v.AltScreen, v.MouseMode = true, tea.MouseModeCellMotion
	return v
}

// score returns the moves made, the fewest that would do, and the time.
func (m *model) score() string {
	best := "shortest …"
	switch {
	case m.best == nil:
	case m.best.Optimal:
		best = "shortest " + phrase.Number(m.best.Left)
	case m.best.Stage != "":
		best = "by the method " + phrase.Number(m.best.Left)
	case m.best.Left > 0:
		best = "shortest " + phrase.Number(m.best.LowerBound) + " to " + phrase.Number(m.best.Left)
	default:
		best = "no solution known"
	}
	var played time.Duration
	if !m.began.IsZero() {
		played = cmp.Or(m.ended, m.now()).Sub(m.began)
	}
	return fmt.Sprintf("moves %s · %s · %d:%02d", phrase.Number(m.game.Count()),
		best, int(played.Minutes()), int(played.Seconds())%60)
}

// advice returns the line under the board, and whether it is a hint.
func (m *model) advice(l layout) (string, bool) {
	next, known := m.game.Hint()
	switch {
	case m.game.Now().Solved():
		return m.verdict(), false
	case m.wish == nothing:
		return m.message, false
	case !known:
		return "Thinking…", false
	case m.wish == watch:
		return phrase.Count(next.Left, "move") + " to go.", false
	}
	label := l.Pieces[m.selected].Label
	return fmt.Sprintf("Slide %s %s; %s to go.", label, describe(next.Move), phrase.Count(next.Left, "move")), true
}

// stage returns the lines that say what a method is at, or an empty one.
func (m *model) stage() []string {
	next, _ := m.game.Hint()
	if next.Stage == "" {
		return []string{""}
	}
	style := lipgloss.NewStyle().Width(min(m.width, 80)).PaddingLeft(1)
	text := style.Render("Stage: " + phrase.Printable(next.Stage+". "+next.Advice))
	return append(strings.Split(text, "\n"), "")
}

func describe(move puzzle.Move) string {
	words := make([]string, len(move.Path))
	for i, d := range move.Path {
		words[i] = d.String()
	}
	return strings.Join(words, ", ")
}

func (m *model) verdict() string {
	text := "Solved in " + phrase.Count(m.game.Count(), "move")
	if m.helped {
		text += ", with help"
	}
	switch {
	case m.best == nil || !m.best.Optimal:
		return text + "."
	case m.game.Count() == m.best.Left:
		return text + ": the fewest possible."
	}
	return fmt.Sprintf("%s: %d more than the fewest.", text, m.game.Count()-m.best.Left)
}
