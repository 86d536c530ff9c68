package tui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/puzzle"
)

var arrows = map[string]slide.Direction{
	"up": slide.Up, "down": slide.Down, "left": slide.Left, "right": slide.Right,
	"w": slide.Up, "s": slide.Down, "a": slide.Left, "d": slide.Right,
}

func (m *model) press(key string) tea.Cmd {
	was := m.wish
	m.wish, m.message = nothing, ""
	if d, ok := arrows[key]; ok {
		m.steer(d)
		return nil
	}
	switch key {
	case "q", "esc", "ctrl+c":
		return tea.Quit
	case "u", "backspace", "ctrl+z":
		m.game.Undo()
	case "r", "ctrl+y":
		m.game.Redo()
	case "0", "home":
		m.game.Restart()
		m.began, m.helped = time.Time{}, false
	case "tab":
		m.selectNext(1)
	case "shift+tab":
		m.selectNext(-1)
	case "h", "?":
		m.wish = hint
	case "n", ".":
		m.wish = step
	case "space", "p":
		if was != watch {
			m.wish = watch
		}
	}
	return m.grant()
}

// selectNext chooses the next piece that can move.
func (m *model) selectNext(by int) {
	pieces, moves := m.game.Now().View().Pieces, m.game.Now().Moves()
	for range pieces {
		m.selected = (m.selected + by + len(pieces)) % len(pieces)
		if slices.ContainsFunc(moves, func(move puzzle.Move) bool { return m.mover(move) == m.selected }) {
			return
		}
	}
}

// steer moves the chosen piece a step if it can go that way, and otherwise the first that can.
func (m *model) steer(d slide.Direction) {
	if m.Inverted {
		d = d.Opposite()
	}
	moves := slices.DeleteFunc(m.game.Now().Moves(), func(move puzzle.Move) bool { return len(move.Path) > 1 || move.Path[0] != d })
	chosen := slices.IndexFunc(moves, func(move puzzle.Move) bool { return m.Select && m.mover(move) == m.selected })
	if chosen < 0 && (!m.Select || len(moves) == 1) {
		chosen = min(0, len(moves)-1)
	}
	if chosen >= 0 {
		m.selected = m.mover(moves[chosen])
		m.move(moves[chosen])
	} else if len(moves) > 1 {
		m.message = "Several pieces can go " + d.String() + "; choose one with tab or the mouse."
	}
}

// drag moves the piece on one cell as near as it can to another. A click moves it if it has only one
// way to go.
func (m *model) drag(from, to int) {
	id := m.pieceOn(from)
	if id < 0 || to < 0 {
		return
	}
	view := m.game.Now().View()
	m.selected, m.wish, m.message = id, nothing, ""
	moves := slices.DeleteFunc(m.game.Now().Moves(), func(move puzzle.Move) bool { return m.mover(move) != id })
	if from == to {
		moves = slices.DeleteFunc(moves, func(move puzzle.Move) bool { return len(move.Path) > 1 })
		if len(moves) == 1 {
			m.move(moves[0])
		}
		return
	}
	miss := func(move puzzle.Move) int {
		dx, dy := to%view.Width-from%view.Width, to/view.Width-from/view.Width
		for _, d := range move.Path {
			dx, dy = dx-[4]int{slide.Left: -1, slide.Right: 1}[d], dy-[4]int{slide.Up: -1, slide.Down: 1}[d]
		}
		return dx*dx + dy*dy
	}
	// The move with no path stands for staying put.
	best := slices.MinFunc(append([]puzzle.Move{{}}, moves...), func(a, b puzzle.Move) int { return miss(a) - miss(b) })
	if best.Path != nil {
		m.move(best)
	}
}
