package blocks

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/text/lines"
)

// Gate is a cell that only some pieces may cross or stand on.
type Gate struct {
	Cell int
	// Pieces lists the names of the pieces that may cross, in order. [Puzzle.Split] parts them.
	Pieces string
}

func (p Puzzle) admits(g Gate, piece Piece) bool {
	return slices.Contains(p.Split(g.Pieces), piece.Name)
}

// Gates returns the gates in the order of their cells.
func (p Puzzle) Gates() []Gate { return slices.Clone(p.gates) }

// GatesString returns the gates as [Reading] takes them, such as "A 6 2, A 6 3".
func (p Puzzle) GatesString() string {
	var items []string
	for _, g := range p.gates {
		x, y := p.shape.XY(g.Cell)
		for names := range strings.FieldsSeq(g.Pieces) {
			items = append(items, fmt.Sprintf("%s %d %d", names, y, x))
		}
	}
	return strings.Join(items, ", ")
}

// barredAt returns the first of some cells that is a gate closed to a piece, or -1.
func (p Puzzle) barredAt(piece Piece, cells []int) int {
	for _, g := range p.gates {
		if slices.Contains(cells, g.Cell) && !p.admits(g, piece) {
			return g.Cell
		}
	}
	return -1
}

// gateItem matches some pieces, and perhaps a row and a column, at the start of a list of them.
var gateItem = lines.Pattern(`^([\pL\d*_]+)(?:[\s=:@]+(\d{1,9})[\s,]+(\d{1,9}))?(?:[\s,;]+|$)`)

// openGates records which pieces may cross each gate that was drawn, and adds the gates that a [Reading.Gates]
// lists.
func (p *Puzzle) openGates(text string) error {
	const drawn = -1 // the key in admitted for the pieces that may cross every gate drawn as a hyphen
	admitted := map[int][]string{}
	for text = strings.TrimSpace(text); text != ""; {
		match := gateItem().FindStringSubmatch(text)
		if match == nil {
			return fmt.Errorf(`%.20q in the gates is not like "A" or "A 6 2"; `+
				`write the pieces that may cross, then perhaps a row and column from 0`, text)
		}
		for _, name := range p.Split(match[1]) {
			if !p.has(name) {
				return fmt.Errorf("the gates name piece %.20s, which is not on the board; check its letter", name)
			}
		}
		cell := drawn
		if match[2] != "" {
			y, _ := strconv.Atoi(match[2]) // the pattern allows only a few digits
			x, _ := strconv.Atoi(match[3])
			cell = y*p.shape.W + x
			if x >= p.shape.W || y >= p.shape.H || p.walls[cell] {
				return fmt.Errorf("the gate at row %d, column %d is on a wall or off the %v board; count from 0", y, x, p.shape)
			}
		}
		admitted[cell], text = append(admitted[cell], p.Split(match[1])...), text[len(match[0]):]
	}
	if admitted[drawn] != nil && p.gates == nil {
		return fmt.Errorf(`the board shows no gate for %s to cross; draw one as -, or give its row and column, as in "%[1]s 0 0"`,
			admitted[drawn][0])
	}
	for _, g := range p.gates {
		admitted[g.Cell] = append(admitted[g.Cell], admitted[drawn]...)
		switch {
		case admitted[g.Cell] != nil:
		case p.has("*"):
			admitted[g.Cell] = []string{"*"}
		default:
			return option.Errorf("'-' at %s could be an empty cell or a gate; "+
				"write . for an empty cell, or name the pieces that may cross in {Reading.Gates}", place(p.shape, g.Cell))
		}
	}
	delete(admitted, drawn)
	p.gates = nil
	for _, cell := range slices.Sorted(maps.Keys(admitted)) {
		slices.SortFunc(admitted[cell], compareNames)
		p.gates = append(p.gates, Gate{cell, strings.Join(slices.Compact(admitted[cell]), p.separator())})
	}
	for _, piece := range p.pieces {
		if at := p.barredAt(piece, piece.Cells); at >= 0 {
			return fmt.Errorf("piece %s stands on the gate at %s, which it may not cross; move it, or open the gate to it",
				piece.Name, place(p.shape, at))
		}
	}
	return nil
}
