package moves

import (
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/text/records"
	"github.com/slide/slide/internal/text/tiles"
)

// opening cleans only the start of a text, which is enough to show what notation it is in.
func (n Names) opening(text string) Answer {
	const enough = 4096
	if len(text) > enough {
		text = text[:max(strings.LastIndexAny(text[:enough], separators), enough/2)]
	}
	return n.answer(n.withStars(plain(text)))
}

// TileClass returns a Class for boards of tiles.
func TileClass(o tiles.Options) *Class[tiles.Entry] {
	row := tiles.RowReader(o)
	if o.Input == "" || o.Input == "auto" {
		o.Input = "line" // a number after the tiles is the answer, not part of the board
	}
	return &Class[tiles.Entry]{
		Row: func(r *records.Record) (tiles.Entry, error) {
			e := row(r)
			return e, e.Err
		},
		Board: func(text string) (tiles.Entry, error) {
			g, err := tiles.Parse(text, o)
			return tiles.Entry{Grid: g}, err
		},
		Same:     func(a, b tiles.Entry) bool { return reflect.DeepEqual(a.Grid, b.Grid) },
		AreMoves: func(text string, e tiles.Entry) bool { return areTileMoves(text, e.Grid) },
	}
}

// areTileMoves reports whether text begins as a solution of g does in some notation, be it
// legal or not.
func areTileMoves(text string, g tiles.Grid) bool {
	isTile := func(label string) bool {
		n, _ := strconv.Atoi(label) // a label that is no number gives 0, which is no tile
		return g.Labels == nil && n > 0 && n < len(g.Cells) || slices.Contains(g.Labels, label)
	}
	isOffset := func(word string) bool {
		word = strings.TrimLeft(word, "+-")
		return word == "1" || word == strconv.Itoa(g.Width)
	}
	a, _ := Names{Has: isTile}.opening(text).Pairs()
	if a.Claim != None || every(a.Labels(), isTile) || every(a.Labels(), isOffset) ||
		every(a.Directions(), func(name string) bool { return name == "" || isTile(name) }) {
		return true
	}
	for e := range a.Boards(g) {
		return e.Err == nil
	}
	return false
}

// every reports whether the steps can all be read, and their names pass a test.
func every(steps iter.Seq2[Step, error], test func(name string) bool) bool {
	for s, err := range steps {
		if err != nil || !test(s.Name) {
			return false
		}
	}
	return true
}

// AreBlockMoves reports whether text begins as a solution of a puzzle with certain pieces does.
func AreBlockMoves(text string, has func(piece string) bool) bool {
	a := Names{Has: has, Blocks: true}.opening(text)
	for legs, err := range a.Pieces() {
		if err != nil || !has(legs[0].Name) {
			return a.Claim != None
		}
	}
	return true
}
