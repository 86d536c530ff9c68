package moves

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/tiles"
)

// NotAMove is the error for a word of an answer that no notation for tiles explains.
func NotAMove(word string) error {
	return lines.Errorf("%s is not a move; write directions (U, D, L, R, words or arrows) or the tiles to slide", lines.Show(word))
}

// Labels yields the moves of an answer in which each word is a tile's label or a number.
func (a Answer) Labels() iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		for w := range a.words(labelFillers) {
			if !yield(Step{Name: tiles.Canonical(w.text), Dir: NoDir}, nil) {
				return
			}
		}
	}
}

// Directions yields the moves of an answer in which each has a direction or a place: letters
// with or without counts, words or arrows, perhaps after the tile or its place. It ends with
// an error at the first thing that is none of those.
func (a Answer) Directions() iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		var held Step // a tile or place that waits for its direction
		going, spelt := true, a.spellsDirections()
		emit := func(s Step) bool {
			held.Dir, held.Times = s.Dir, s.Times
			going = going && yield(held, nil)
			held = Step{}
			return going
		}
		for w := range a.words(directionFillers) {
			d, n := wordDirection(w.text), countLetters(w.text)
			switch {
			case d != NoDir:
				emit(Step{Dir: d, Times: 1})
			// Beside directions that are spelt out, a D or an L is a tile.
			case !spelt && (n == 1 || n > 1 && held == Step{}):
				letters(w.text, emit)
			case held.Name != "":
				yield(Step{}, NotAMove(held.Name))
				return
			default:
				if held.Placed {
					emit(Step{Dir: NoDir, Times: 1})
				}
				for rest := w.text; rest != "" && going; {
					held, rest = a.cutTile(rest)
					r, size := utf8.DecodeRuneInString(rest)
					if rest != "" {
						emit(Step{Dir: direction(r), Times: 1})
					}
					rest = rest[size:]
				}
			}
			if !going {
				return
			}
		}
		if held.Placed {
			emit(Step{Dir: NoDir, Times: 1})
		} else if held.Name != "" {
			yield(Step{}, NotAMove(held.Name))
		}
	}
}

// spellsDirections reports whether an answer spells out a direction near its start.
func (a Answer) spellsDirections() bool {
	a.Text = head(a.Text)
	for w := range a.words(nil) {
		if wordDirection(w.text) != NoDir {
			return true
		}
	}
	return false
}

// cutTile returns the tile or place that begins a word such as 4U7L or r2c3U. The rest is
// empty, or begins with a direction.
func (a Answer) cutTile(word string) (s Step, rest string) {
	number := func(text string) (int, string) {
		rest := strings.TrimLeft(text, digits)
		n, err := strconv.Atoi(text[:len(text)-len(rest)])
		if err != nil {
			return -1, rest
		}
		return n, rest
	}
	if word[0] == 'r' {
		s.Row, rest = number(word[1:])
		s.Column, rest = number(strings.TrimPrefix(rest, "c"))
		s.Placed = s.Row >= 0 && s.Column >= 0
	}
	if !s.Placed {
		rest = strings.TrimLeft(word, digits)
		if rest == word {
			_, size := utf8.DecodeLastRuneInString(word)
			rest = word[len(word)-size:]
		}
		s = Step{Name: tiles.Canonical(word[:len(word)-len(rest)])}
	}
	r, _ := utf8.DecodeRuneInString(rest)
	wordIsName := a.names.Has(word) || !phrase.IsNumber(s.Name) && !a.names.Has(s.Name)
	if rest != "" && (direction(r) == NoDir || !s.Placed && wordIsName) {
		return Step{Name: word}, ""
	}
	return s, rest
}

var pair = lines.Pattern(`[(\[] *(\d+) *, *(\d+) *[)\]]`)

// Pairs returns the answer with each "(2, 3)" as the place r2c3, and how many of those there
// are near its start.
func (a Answer) Pairs() (Answer, int) {
	n := len(pair().FindAllStringIndex(head(a.Text), -1))
	if n > 0 {
		a.Text = pair().ReplaceAllString(a.Text, " r${1}c$2 ")
	}
	return a, n
}

// Letters reads text that is nothing but directions.
func Letters(text string) (steps []Step, err error) {
	for s, err := range (Names{Has: func(string) bool { return false }}).answer(plain(text)).Directions() {
		if err != nil || s.Name != "" || s.Placed {
			steps = nil
			break
		}
		steps = append(steps, s)
	}
	if steps == nil {
		return nil, lines.Errorf("%s is not a list of directions; write the way that each tile slides, as in URDL3", lines.Show(text))
	}
	return steps, nil
}
