package tiles

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// TestMain fixes rapid's seed; -rapid.seed on the command line overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func drawBoard(t *rapid.T, width, height int) Grid {
	cells := make([]uint16, width*height)
	for i := range cells {
		cells[i] = uint16(i)
	}
	return Grid{Width: width, Height: height, Cells: rapid.Permutation(cells).Draw(t, "cells")}
}

// A form writes a board: each cell by a format, then rows, then the whole.
type form struct {
	name           string
	cell, gap      string // a format for a tile, and the text of the gap
	inRow, between string // separators
	open, close    string // around each row
	head, tail     string // around the board; {w} and {h} stand for its size
	square         bool   // shows no shape
}

var forms = []form{
	{name: "grid", cell: "%d", gap: "0", inRow: " ", between: "\n"},
	{name: "padded", cell: "%02d", gap: "__", inRow: "  ", between: "\r\n", open: " "},
	{name: "double spaced", cell: "%d", gap: "x", inRow: " ", between: "\n\n"},
	{name: "aligned", cell: "%3d", gap: "   ", between: "\n"},
	{name: "tabs", cell: "%d", inRow: "\t", between: "\n"},
	{name: "spreadsheet", cell: "%d", inRow: ";", between: "\r\n"},
	{name: "trailing commas", cell: "%d", inRow: ",", between: "\n", close: ","},
	{
		name:    "boxed",
		cell:    "%2d",
		gap:     "  ",
		inRow:   "│",
		between: "\n├──┼──┤\n",
		open:    "│",
		close:   "│",
		head:    "┌──┐\n",
		tail:    "\n└──┘",
	},
	{name: "box sides", cell: "%3d", gap: "   ", between: "\n", open: "|", close: " |"},
	{name: "dashes", cell: "%d", gap: "_", inRow: "-", between: "\n"},
	{name: "slashes", cell: "%d", gap: "0", inRow: " ", between: "/"},
	{name: "python", cell: "%d", gap: "None", inRow: ", ", between: ", ", open: "[", close: "]", head: "board = [", tail: "]"},
	{name: "numpy", cell: "%2d.", gap: " 0.", inRow: " ", between: "\n ", open: "[", close: "]", head: "[", tail: "]"},
	{name: "java", cell: "%d", gap: "-1", inRow: ", ", between: "\n", open: "[", close: "]"},
	{name: "go", cell: "%d", gap: "0", inRow: ", ", between: ",\n", open: "\t{", close: "}", head: "[{h}][{w}]int{\n", tail: ",\n}"},
	{name: "json", cell: "%d", gap: "null", inRow: ",", between: ",", open: "[", close: "]", head: `{"board":[`, tail: "]}"},
	{name: "titled", cell: "%d", gap: ".", inRow: " ", between: "\n", head: "A puzzle\n"},
	{name: "rows first", cell: "%d", gap: "0", inRow: " ", between: "\n", head: "{h} {w}\n"},
	{name: "columns first", cell: "%d", gap: "0", inRow: " ", between: "\n", head: "{w} {h}\n"},
	{name: "side first", cell: "%d", gap: "0", inRow: " ", between: " # row\n", head: "{w}\n", square: true},
	{name: "flat", cell: "%d", gap: "0", inRow: " ", between: " ", square: true},
	{name: "flat fields", cell: "%d", inRow: ",", between: ",", square: true},
	{name: "braces", cell: "'%d'", gap: "''", inRow: ",", between: ",", head: "{", tail: "}", square: true},
}

func (f form) write(g Grid) string {
	var rows []string
	for row := range slices.Chunk(g.Cells, g.Width) {
		cells := make([]string, len(row))
		for i, tile := range row {
			cells[i] = f.gap
			if tile != Gap {
				cells[i] = fmt.Sprintf(f.cell, tile)
			}
		}
		rows = append(rows, f.open+strings.Join(cells, f.inRow)+f.close)
	}
	head := strings.NewReplacer("{w}", strconv.Itoa(g.Width), "{h}", strconv.Itoa(g.Height)).Replace(f.head)
	return head + strings.Join(rows, f.between) + f.tail + "\n"
}

func (f form) drawSize(t *rapid.T) (width, height int) {
	width = rapid.IntRange(2, 9).Draw(t, "width")
	if f.square {
		return width, width
	}
	return width, rapid.IntRange(2, 9).Draw(t, "height")
}

func TestEveryFormReadsBack(t *testing.T) {
	for _, f := range forms {
		t.Run(f.name, rapid.MakeCheck(func(t *rapid.T) {
			width, height := f.drawSize(t)
			want := drawBoard(t, width, height)
			o := rapid.SampledFrom([]Options{{}, {Free: true}, sized(width, height), {Goal: &want}}).Draw(t, "options")
			if g, err := Parse(f.write(want), o); err != nil || !g.equal(want) {
				t.Fatalf("%s\nread as %s, %v", f.write(want), text(g), err)
			}
		}))
	}
}

func TestSeveralBoardsReadBack(t *testing.T) {
	for _, f := range forms {
		t.Run(f.name, rapid.MakeCheck(func(t *rapid.T) {
			width, height := f.drawSize(t)
			parting := rapid.SampledFrom([]string{"", "\n"}).Draw(t, "parting")
			if f.between == "\n\n" {
				parting = "\n"
			}
			var input string
			var want []string
			for range 3 {
				g := drawBoard(t, width, height)
				input, want = input+f.write(g)+parting, append(want, text(g))
			}
			if entries := readAll(input, Options{}); summarise(entries) != all(want...) {
				t.Fatalf("%s\nread as %s\n%v", input, summarise(entries), entries)
			}
		}))
	}
}

// A board with one tile mistyped must give no board at all, even a smaller one.
func TestTypoIsNeverRead(t *testing.T) {
	for _, f := range forms {
		if f.between == "\n\n" {
			continue // sound rows above a blank line are a board, whatever follows
		}
		t.Run(f.name, rapid.MakeCheck(func(t *rapid.T) {
			width, height := f.drawSize(t)
			g, n := drawBoard(t, width, height), width*height
			if width == 2 && slices.Index(g.Cells, Gap) < 2 && strings.TrimSpace(f.gap) == "" {
				t.Skip("a number alone on the first line may truly be a size")
			}
			cell := rapid.IntRange(0, n-1).Filter(func(cell int) bool { return g.Cells[cell] != Gap }).Draw(t, "cell")
			g.Cells[cell] = rapid.Uint16Range(1, uint16(n+1)).Filter(func(tile uint16) bool { return tile != g.Cells[cell] }).Draw(t,
				"typo")
			entries := readAll(f.write(g), Options{})
			if slices.ContainsFunc(entries, func(e Entry) bool { return e.Err == nil && len(e.Grid.Cells) <= n }) {
				t.Fatalf("%s\nread as %s", f.write(g), summarise(entries))
			}
		}))
	}
}

func checkRoundTrip(t interface{ Fatalf(string, ...any) }, g Grid) {
	back, err := Parse(text(g), Options{Width: g.Width, Height: g.Height, Free: true})
	if err != nil || !back.equal(g) {
		t.Fatalf("%q read back as %q, %v", text(g), text(back), err)
	}
}

func TestAppendReadsBack(t *testing.T) {
	label := rapid.SampledFrom([]string{
		"", "@", "?", "0", "1", "2", "3", "12", "123", "x", "B", "a", "ant", "board", "id", "dtype", "sep", "a_", "猫", "2x2", "$",
	})
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			width, height := rapid.IntRange(1, 4).Draw(t, "width"), rapid.IntRange(1, 4).Draw(t, "height")
			labels := rapid.SliceOfN(label, width*height, width*height).Draw(t, "labels")
			labels[rapid.IntRange(0, len(labels)-1).Draw(t, "gap")] = ""
			if g, err := FromLabels(width, height, labels); err == nil {
				checkRoundTrip(t, g)
			}
		}
	})
}
