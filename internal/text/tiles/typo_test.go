package tiles

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// spoilt writes a board with one cell replaced, and an empty line above one row.
func spoilt(cells []string, width, at int, typo, between string, blankRow int) string {
	var b strings.Builder
	for i, cell := range cells {
		if i == at {
			cell = typo
		}
		if i%width == 0 && i > 0 && i/width == blankRow {
			b.WriteString("\n")
		}
		b.WriteString(cell)
		if i%width == width-1 {
			b.WriteString("\n")
		} else {
			b.WriteString(between)
		}
	}
	return b.String()
}

// A grid with one typo is never answered as a smaller board.
func TestTyposLeaveNoSmallerBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		width, height := 2+random.IntN(2), 3+random.IntN(2)
		gap := []string{"0", "_", " ", fmt.Sprint(width * height)}[random.IntN(4)]
		// The hard cases have a valid board in their top or bottom rows.
		small := width * (2 + random.IntN(height-2))
		tiles := random.Perm(small)
		for _, tile := range random.Perm(width*height - small) {
			tiles = append(tiles, small+tile)
		}
		shift, turn := random.IntN(2), random.IntN(2)*small
		cells := make([]string, len(tiles))
		for i := range cells {
			if tile := (tiles[(i+turn)%len(tiles)] + shift) % len(tiles); tile > 0 {
				cells[i] = fmt.Sprint(tile)
			} else {
				cells[i] = gap
			}
		}
		if random.IntN(4) == 0 {
			random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		}
		typo := []string{"foo", "q", "77", fmt.Sprint(1 + random.IntN(len(cells)-1))}[random.IntN(4)]
		input := spoilt(cells, width, random.IntN(len(cells)), typo, []string{" ", ","}[random.IntN(2)], random.IntN(height))
		if random.IntN(2) == 0 {
			input += "\n" + asGrid(last4)
		}
		// Sound rows above a blank line are answered at once, unless they have a title.
		if strings.Contains(strings.TrimSuffix(input, "\n"+asGrid(last4)), "\n\n") {
			entries := readAll(input, Options{})
			if len(entries) == 1 && entries[0].Err == nil && len(entries[0].Grid.Cells) < len(cells) {
				t.Errorf("%q is read as %s, with no error", input, summarise(entries))
			}
			input = "Mine:\n" + input
		}
		for _, e := range readAll(input, Options{}) {
			if e.Err == nil && len(e.Grid.Cells) < len(cells) {
				t.Errorf("%q is read as %s", input, text(e.Grid))
			}
		}
	}
}

func TestRowsThatLookLikeSomethingElse(t *testing.T) {
	checkStreams(t, Options{}, []streamCase{
		{"word in the first row", "foo 5\n1 2\n3 0\n", "!1"},
		{"word beside the gap", ". foo\n1 2\n3 4\n", "!1"},
		{"word in the last row", "1 2\n3 0\nfoo 5\n\n" + asGrid(three), all("!1", three)},
		{"numbered title", "Puzzle 4\n1 2\n0 3\nPuzzle 5\n1 2\n0 3\n", all(two, two)},
		{"title with a number that is no tile", "Week 12\n1 2\n0 3\n", two},
		{"2 beside a blank gap", "  2\n1 2\n3 4\n", "!1"},
		{"2 beside an empty field", "2,\n1,2\n3,4\n", "!1"},
		{"sound with a blank gap", "  2\n1 5\n3 4\n", "0 2/1 5/3 4"},
		{"side in a spreadsheet", "2,\n1,2\n0,3\n2,\n1,2\n,3\n", all(two, two)},
		{"side indented like the rows", "  2\n  1 2\n  4 3\n", two},
		{"repeat below a blank line", "Mine:\n1 2\n3 0\n\n4 3\n", "!2"},
		{"word below a blank line", "Mine:\n1 2\n3 0\n\nfoo 5\n6 7\n", "!2"},
	})
}
