package report

import (
	"iter"
	"strconv"

	"github.com/slide/slide"
)

// separatorOf returns what goes between a solution's moves, in one of the Spellings.
func separatorOf(s *slide.Solution, spelling string) string {
	if s.Metric == slide.Single && spelling != "numbers" && len(s.Start.Gaps()) == 1 {
		return ""
	}
	return " "
}

// spell yields a solution's moves as words, and returns what goes between them.
func spell(s *slide.Solution, spelling string) (words iter.Seq[string], separator string) {
	if separatorOf(s, spelling) == "" {
		return func(yield func(string) bool) {
			s.Directions()(func(d slide.Direction) bool { return yield(letter(d, spelling)) })
		}, ""
	}
	several := len(s.Start.Gaps()) > 1
	return func(yield func(string) bool) {
		for last, tiles := range pushes(s) {
			if !yield(pushWord(last, tiles, s.Start.Width(), several, spelling)) {
				return
			}
		}
	}, " "
}

func letter(d slide.Direction, spelling string) string {
	if spelling == "gap" {
		d = d.Opposite()
	}
	return "UDLR"[d : d+1]
}

// pushWord writes the move in which a tile is pushed, and so many slide. With several gaps neither a
// letter nor a label says which move is meant.
func pushWord(pushed slide.Step, tiles, width int, several bool, spelling string) string {
	switch {
	case several:
		return "r" + strconv.Itoa(pushed.Cell/width+1) + "c" + strconv.Itoa(pushed.Cell%width+1) + letter(pushed.Dir, "")
	case spelling == "numbers":
		return pushed.Tile
	case tiles > 1:
		return letter(pushed.Dir, spelling) + strconv.Itoa(tiles)
	}
	return letter(pushed.Dir, spelling)
}

// moveWord writes a legal move from a board.
func moveWord(b slide.Board, m slide.Move, spelling string) string {
	tiles, step := 0, [4]int{slide.Up: -b.Width(), slide.Down: b.Width(), slide.Left: -1, slide.Right: 1}[m.Dir]
	for b.Tile(m.Cell+tiles*step) != slide.Gap {
		tiles++
	}
	return pushWord(slide.Step{Move: m, Tile: b.Tile(m.Cell)}, tiles, b.Width(), len(b.Gaps()) > 1, spelling)
}

// pushes yields each move as the step of the tile that is pushed, and the number
// of tiles that move.
func pushes(s *slide.Solution) iter.Seq2[slide.Step, int] {
	return func(yield func(slide.Step, int) bool) {
		var last slide.Step
		tiles, back := 0, [4]int{slide.Up: s.Start.Width(), slide.Down: -s.Start.Width(), slide.Left: 1, slide.Right: -1}
		for step := range s.Steps() {
			if tiles > 0 && (s.Metric == slide.Single || step.Dir != last.Dir || step.Cell != last.Cell+back[step.Dir]) {
				if !yield(last, tiles) {
					return
				}
				tiles = 0
			}
			last, tiles = step, tiles+1
		}
		if tiles > 0 {
			yield(last, tiles)
		}
	}
}

// moves writes a solution's moves, or the first limit of them if that is not 0.
func (w *Writer) moves(s *slide.Solution, limit int) {
	words, separator := spell(s, w.Spelling)
	n := 0
	for word := range words {
		if n > 0 {
			w.out.WriteString(separator)
		}
		w.out.WriteString(word)
		if n++; n == limit {
			return
		}
	}
}

func (w *Writer) movesLine(a *slide.Answer) {
	if usable(a) {
		w.moves(&a.Solution, 0)
	} else {
		w.out.WriteString(verdictWord(a.Err))
	}
	w.out.WriteByte('\n')
}

// verdictWord is what stands on a line in place of a missing answer.
func verdictWord(err error) string {
	switch ExitCode(err) {
	case ExitUnsolvable:
		return "unsolvable"
	case ExitBadInput:
		return "error"
	}
	return "unknown"
}
