package report

import (
	"math"
	"strconv"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
)

// This file writes the moves of tiles.

// shownMoves is the longest solution that a terminal is shown whole.
const shownMoves = 1200

// separator returns what goes between a solution's moves, which is nothing if each is one letter.
func separator(s *slide.Solution, spelling string) string {
	if s.Metric == slide.Single && spelling != "numbers" && len(s.Start.Gaps()) == 1 {
		return ""
	}
	return " "
}

// letters writes a letter for each of the first so many steps of a solution: the tile's direction, or the gap's.
func (w *Writer) letters(s *slide.Solution, count int, byGap bool) {
	for d := range s.Directions() {
		if count == 0 {
			return
		} else if byGap {
			d = d.Opposite()
		}
		w.out.WriteByte(d.Letter())
		count--
	}
}

// stepFields writes a solution as single steps: the direction and the label of each tile that slides.
func (w *Writer) stepFields(s *slide.Solution) {
	f := &w.fields
	f.Stream("moves", func() { w.letters(s, math.MaxInt, false) })
	f.Words("tiles", func(yield func(string) bool) {
		s.Steps()(func(step slide.Step) bool { return yield(step.Tile) })
	})
	if len(s.Start.Gaps()) > 1 {
		f.Ints("cells", func(yield func(int) bool) {
			s.Steps()(func(step slide.Step) bool { return yield(step.Cell) })
		})
	}
}

// tileMovesText says how the moves are spelt, and lists them.
func (w *Writer) tileMovesText(a *puzzle.Answer) {
	runs := ""
	if a.Tiles.Metric == slide.Multi {
		runs = ", and a number counts the tiles pushed"
	}
	switch {
	case len(a.Tiles.Start.Gaps()) > 1:
		w.say("Each move is a tile's row and column, and the way it slides:")
	case w.Spelling == "numbers":
		w.say("The tiles to slide, in order:")
	case w.Spelling == "gap":
		w.say("Each letter is the way the gap moves%s:", runs)
	default:
		w.say("Each letter is the way a tile slides%s:", runs)
	}
	if a.Tiles.Stages != nil {
		w.stagesText(a.Tiles)
	} else {
		w.abridged(a)
	}
}

// abridged writes a solution's moves, or only the first of them if they would flood a terminal.
func (w *Writer) abridged(a *puzzle.Answer) {
	if w.Columns == 0 || a.Length <= shownMoves {
		w.moves(a, a.Length)
		w.out.WriteByte('\n')
		return
	}
	const shown = shownMoves / 4
	w.moves(a, shown)
	w.out.WriteString("…\n")
	w.say("and %s more; --format moves, or sending the output to a file, gives them all.", phrase.Number(a.Length-shown))
}

// appendRows appends a board as a JSON list of rows, with null for a gap.
func appendRows(dst []byte, b slide.Board) []byte {
	dst = append(dst, "[["...)
	for cell := range b.Cells() {
		if cell > 0 && cell%b.Width() == 0 {
			dst = append(dst, "],["...)
		} else if cell > 0 {
			dst = append(dst, ',')
		}
		tile := b.Tile(cell)
		if n, err := strconv.ParseUint(tile, 10, 32); err == nil {
			dst = strconv.AppendUint(dst, n, 10)
		} else if tile == slide.Gap {
			dst = append(dst, "null"...)
		} else {
			dst = appendJSON(dst, tile)
		}
	}
	return append(dst, "]]"...)
}
