package blocks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/tiles/grid"
)

// Axis is the one line on which a piece may move. A piece with the zero Axis moves on both.
type Axis string

// The axes.
const (
	Horizontal Axis = "horizontal" // only left and right
	Vertical   Axis = "vertical"   // only up and down
)

func (a Axis) allows(d grid.Dir) bool { return a == "" || d.Vertical() == (a == Vertical) }

// isCar reports whether a piece is a straight line of two or more cells.
func (p Puzzle) isCar(piece Piece) bool { return p.lengthwise(piece) != "" }

// lengthwise returns the axis on which a car lies, or the zero Axis for any other piece.
func (p Puzzle) lengthwise(piece Piece) Axis {
	switch b := box(p.shape, piece.Cells); {
	case b.H == 1 && b.W > 1:
		return Horizontal
	case b.W == 1 && b.H > 1:
		return Vertical
	}
	return ""
}

// held returns a piece that may move only on an axis.
func (p Puzzle) held(piece Piece, axis Axis) Piece {
	piece.Axis, piece.Along = axis, axis != "" && axis == p.lengthwise(piece)
	return piece
}

// alongItem matches one item of [Reading.Along]: some names, and perhaps a colon and an axis.
var alongItem = lines.Pattern(`([^\s,:]*)\s*:\s*([^\s,]*)|([^\s,:]+)`)

// holdPieces gives an axis to the pieces that a [Reading.Along] lists, and in Rush Hour to all the others too.
func (p *Puzzle) holdPieces(along string) error {
	for _, item := range alongItem().FindAllStringSubmatch(lines.Fold(along), -1) {
		names, axis := item[1]+item[3], Axis(strings.ToLower(item[2]))
		hasColon := item[3] == ""
		if hasColon && (names == "" || axis != Horizontal && axis != Vertical) {
			return fmt.Errorf("%s in along is not like A:horizontal or A:vertical; write the piece, and then its axis",
				lines.Show(item[0]))
		}
		for _, name := range p.Split(names) {
			if err := p.hold(name, axis); err != nil {
				return err
			}
		}
	}
	for i, piece := range p.pieces {
		if p.rules != RushHour || piece.Axis != "" {
			continue
		}
		if !p.isCar(piece) {
			return p.notACar(piece)
		}
		p.pieces[i] = p.held(piece, p.lengthwise(piece))
	}
	return nil
}

// hold gives a piece an axis. The zero Axis stands for that of its length.
func (p *Puzzle) hold(name string, axis Axis) error {
	i := indexOf(p.pieces, name)
	if i < 0 {
		return fmt.Errorf("along names piece %q, which is not on the board; list pieces as in BC or A:horizontal", name)
	}
	piece := p.pieces[i]
	if axis == "" {
		axis = p.lengthwise(piece)
	}
	switch {
	case axis == "":
		return fmt.Errorf("piece %s has no length to move along; write %[1]s:horizontal or %[1]s:vertical", name)
	case piece.Axis != "" && piece.Axis != axis:
		return fmt.Errorf("along holds piece %s to both axes; leave one out", name)
	}
	p.pieces[i] = p.held(piece, axis)
	return nil
}

func (p Puzzle) notACar(piece Piece) error {
	if len(piece.Cells) == 1 {
		return option.Errorf("car %s at %s is one cell, so it has no length to move along; "+
			"write a wall as #, or give {Reading.Rules free}", piece.Name, place(p.shape, piece.Cells[0]))
	}
	bend := 2
	for bend < len(piece.Cells) && box(p.shape, piece.Cells[:bend]).IsLine() {
		bend++
	}
	return option.Errorf("car %s is bent at %s; a car is one straight line, so mend it or give {Reading.Rules free}",
		piece.Name, place(p.shape, piece.Cells[bend-1]))
}

// AlongString lists the pieces that are held to an axis, as [Reading.Along] takes them, such as
// "BC I:horizontal". It leaves out the cars of Rush Hour, which the rules hold to their length.
func (p Puzzle) AlongString() string {
	var cars, items []string
	for _, piece := range p.pieces {
		switch {
		case piece.Along && p.rules != RushHour:
			cars = append(cars, piece.Name)
		case !piece.Along && piece.Axis != "":
			items = append(items, piece.Name+":"+string(piece.Axis))
		}
	}
	if cars != nil {
		items = slices.Insert(items, 0, strings.Join(cars, p.separator()))
	}
	return strings.Join(items, " ")
}
