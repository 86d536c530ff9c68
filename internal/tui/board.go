package tui

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

// layout is where the board is on the screen, and how big each cell.
type layout struct {
	puzzle.View
	left, top    int
	across, down int // 0 if the board does not fit
}

// The lines above and below the board.
const (
	headerLines = 2
	footerLines = 5
)

// layout uses the roomiest cells that fit: boxes, or else bare labels.
func (m *model) layout() layout {
	l, widest := layout{View: m.game.Now().View(), left: 1, top: headerLines}, 1
	for _, p := range l.Pieces {
		widest = max(widest, report.Width(p.Label))
	}
	for _, size := range [][2]int{{max(7, widest+4), 3}, {widest + 2, 3}, {widest + 2, 1}, {widest + 1, 1}} {
		if l.left+l.Width*size[0] <= m.width && l.top+l.Height*size[1]+footerLines <= m.height {
			l.across, l.down = size[0], size[1]
			break
		}
	}
	return l
}

// cellAt returns the cell at a place on the screen, or -1.
func (l layout) cellAt(x, y int) int {
	x, y = x-l.left, y-l.top
	if x < 0 || y < 0 || x >= l.Width*l.across || y >= l.Height*l.down {
		return -1
	}
	return y/l.down*l.Width + x/l.across
}

// A cell holds the ID of a piece, or one of these.
const (
	empty = -1 - iota
	wall
	gate
	wanted // empty, and the goal wants a block there
	nobody
)

func (l layout) owners() []int {
	owners := slices.Repeat([]int{empty}, l.Width*l.Height)
	mark := func(cells []int, owner int) {
		for _, cell := range cells {
			owners[cell] = owner
		}
	}
	mark(l.Walls, wall)
	for _, g := range l.Gates {
		owners[g.Cell] = gate
	}
	for _, p := range l.Goal {
		if p.Key {
			mark(p.Cells, wanted)
		}
	}
	for _, p := range l.Pieces {
		mark(p.Cells, p.ID)
	}
	return owners
}

// draw returns the board's lines. The marked piece has a heavy outline.
func (l layout) draw(marked int, colour bool) (lines []string) {
	owners := l.owners()
	for y := range l.Height * l.down {
		line := strings.Repeat(" ", l.left)
		for x := range l.Width {
			cell := y/l.down*l.Width + x
			text := l.slice(owners, cell, y%l.down, owners[cell] == marked)
			if colour {
				text = l.style(owners[cell], owners[cell] == marked).Render(text)
			}
			line += text
		}
		lines = append(lines, line)
	}
	return lines
}

func (l layout) style(owner int, marked bool) lipgloss.Style {
	style := lipgloss.NewStyle().Bold(marked)
	switch {
	case owner < 0:
		return style.Faint(true)
	case marked:
		return style.Foreground(lipgloss.Yellow)
	case l.Pieces[owner].Home:
		return style.Foreground(lipgloss.Green)
	case l.Pieces[owner].Key:
		return style.Foreground(lipgloss.Red)
	}
	return style
}

func centre(text, fill string, width int) string {
	spare := width - report.Width(text)
	return strings.Repeat(fill, (spare+1)/2) + text + strings.Repeat(fill, spare/2)
}

// slice returns one line of one cell. The cells of a piece share one outline.
func (l layout) slice(owners []int, cell, line int, heavy bool) string {
	owner := owners[cell]
	switch {
	case owner == wall:
		return strings.Repeat("░", l.across)
	case owner == gate && line == l.down/2:
		return strings.Repeat("╌", l.across)
	case owner < 0 && line == l.down/2:
		return centre(map[int]string{empty: "·", wanted: "×"}[owner], " ", l.across)
	case owner < 0:
		return strings.Repeat(" ", l.across)
	}
	label := l.Pieces[owner].Label
	if l.down == 1 {
		if heavy && l.across >= report.Width(label)+2 {
			label = "[" + label + "]"
		}
		return centre(label, " ", l.across)
	}
	joined := func(dx, dy int) bool {
		x, y := cell%l.Width+dx, cell/l.Width+dy
		return x >= 0 && x < l.Width && y >= 0 && y < l.Height && owners[y*l.Width+x] == owner
	}
	pen := strings.Split("─│╭╮╰╯", "")
	if heavy {
		pen = strings.Split("━┃┏┓┗┛", "")
	}
	dy := line - 1
	edge := func(dx int) string {
		corner := func(dx, dy int) string { return pen[2+(dx+1)/2+dy+1] }
		switch beside, beyond := joined(dx, 0), joined(0, dy); {
		case beside && beyond && joined(dx, dy):
			return " "
		case beside && beyond:
			return corner(-dx, -dy)
		case beyond:
			return pen[1]
		case beside:
			return pen[0]
		}
		return corner(dx, dy)
	}
	middle := strings.Repeat(" ", l.across-2)
	if !joined(0, dy) {
		middle = strings.Repeat(pen[0], l.across-2)
	} else if dy == 0 && cell == l.Pieces[owner].Cells[0] {
		middle = centre(label, " ", l.across-2)
	}
	return edge(-1) + middle + edge(1)
}
