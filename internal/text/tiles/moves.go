package tiles

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/slide/slide/internal/text/lines"
)

// Stroke is one move as somebody wrote it. What it lacks depends on the notation.
type Stroke struct {
	Dir   int    // 0 to 3 for up, down, left and right, as written; or NoDir
	Times int    // how often Dir is repeated
	Tile  string // the label or number before Dir, or standing alone
	// Row and Column, from 1, are the tile's place in the form r2c3U.
	Row, Column int
}

// NoDir is the Dir of a Stroke that is only a label or a number.
const NoDir = -1

// maxTimes is the most that a count may repeat a direction: no line is longer.
const maxTimes = MaxSide

var directionWords = map[string]int{
	"up": 0, "down": 1, "left": 2, "right": 3,
	"north": 0, "south": 1, "west": 2, "east": 3,
}

// fillers are words that may stand between moves and say nothing.
var fillers = map[string]bool{
	"move": true, "moves": true, "slide": true, "tile": true, "tiles": true, "then": true,
	"solution": true, "answer": true, "path": true, "actions": true,
}

// wordDirection returns the direction that a word such as "Up" stands for.
func wordDirection(word string) int {
	if len(word) <= len("right") {
		if d, ok := directionWords[strings.ToLower(word)]; ok {
			return d
		}
	}
	return NoDir
}

// direction returns the direction that a letter or an arrow stands for.
func direction(r rune) int {
	switch r {
	case 'U', 'u', '↑', '⬆':
		return 0
	case 'D', 'd', '↓', '⬇':
		return 1
	case 'L', 'l', '←', '⬅':
		return 2
	case 'R', 'r', '→', '➡':
		return 3
	}
	return NoDir
}

// moveWords yields the words of a solution, without the punctuation of lists. A
// dash is a sign at the start of a word, and elsewhere parts two.
func moveWords(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for field := range strings.FieldsFuncSeq(text, partsMoves) {
			for field = strings.TrimRight(field, "-"); field != ""; {
				word := field
				if dash := strings.IndexByte(field[1:], '-'); dash >= 0 {
					word = field[:1+dash]
				}
				field = strings.TrimLeft(field[len(word):], "-")
				if !fillers[strings.ToLower(word[:min(len(word), len("solution")+1)])] && !yield(word) {
					return
				}
			}
		}
	}
}

func partsMoves(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(delimiters+quotes+"[](){}:>=./\ufe0f", r)
}

// Labels yields the moves of text in which each word is a tile's label or a number.
func Labels(text string) iter.Seq2[Stroke, error] {
	return func(yield func(Stroke, error) bool) {
		for word := range moveWords(text) {
			if !yield(Stroke{Dir: NoDir, Tile: canonical(word)}, nil) {
				return
			}
		}
	}
}

// Directions yields the moves of text in which each has a direction: letters with
// or without counts, words or arrows, perhaps after the tile that moves. It ends
// with an error at the first thing that is none of those.
func Directions(text string) iter.Seq2[Stroke, error] {
	return func(yield func(Stroke, error) bool) {
		// Beside directions that are spelt out, a D or an L is a tile.
		tile, spelt := "", hasDirectionWord(text)
		emit := func(s Stroke) bool {
			s.Tile, tile = tile, ""
			return yield(s, nil)
		}
		for word := range moveWords(text) {
			var going bool
			if d := wordDirection(word); d != NoDir {
				going = emit(Stroke{Dir: d, Times: 1})
			} else if s, ok := placedStroke(word); ok && tile == "" {
				going = emit(s)
			} else if n := countLetters(word); !spelt && (n == 1 || n > 1 && tile == "") {
				going = letters(word, emit)
			} else if going = tile == ""; going {
				tile = canonical(word)
			} else {
				break
			}
			if !going {
				return
			}
		}
		if tile != "" {
			yield(Stroke{}, lines.Errorf("%s is not a move; write directions (U, D, L, R, words or arrows) or the tiles to slide", lines.Show(tile)))
		}
	}
}

// hasDirectionWord reports whether text spells out a direction near its start.
func hasDirectionWord(text string) bool {
	for word := range moveWords(text[:min(len(text), 64)]) {
		if wordDirection(word) != NoDir {
			return true
		}
	}
	return false
}

// countLetters returns how many moves a word such as "UL2" makes, or 0 if it is
// not of that kind.
func countLetters(word string) int {
	n := 0
	if !letters(word, func(s Stroke) bool { n += s.Times; return true }) {
		return 0
	}
	return n
}

// letters passes each direction of a word such as "UL2" to emit. It
// reports whether the whole word is of that kind and emit took it all.
func letters(word string, emit func(Stroke) bool) bool {
	for word != "" {
		r, size := utf8.DecodeRuneInString(word)
		s := Stroke{Dir: direction(r), Times: 1}
		rest := strings.TrimLeft(word[size:], "0123456789")
		if count := word[size : len(word)-len(rest)]; count != "" {
			s.Times, _ = strconv.Atoi(count) // too many digits give a number out of range
		}
		if s.Dir == NoDir || s.Times < 1 || s.Times > maxTimes || !emit(s) {
			return false
		}
		word = rest
	}
	return true
}

// placedStroke reads a word such as r2c3U.
func placedStroke(word string) (s Stroke, ok bool) {
	row, column, ok := strings.Cut(word, "c")
	if !ok || len(row) < 2 || row[0] != 'r' || len(column) < 2 {
		return s, false
	}
	s.Dir, s.Times = direction(rune(column[len(column)-1])), 1
	s.Row, _ = strconv.Atoi(row[1:]) // 0 if it is not a number
	s.Column, _ = strconv.Atoi(column[:len(column)-1])
	return s, s.Dir != NoDir && s.Row > 0 && s.Column > 0
}
