package puzzle

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/slide/slide"
)

// directionLetters has the letter of each slide.Direction.
const directionLetters = "UDLR"

func letter(d slide.Direction) string { return directionLetters[d : d+1] }

// placeWord writes a move in the Canonical notation.
func placeWord(b slide.Board, m slide.Move) string {
	row, column := m.Cell/b.Width()+1, m.Cell%b.Width()+1
	if row > 9 || column > 9 {
		return "r" + strconv.Itoa(row) + "c" + strconv.Itoa(column) + letter(m.Dir)
	}
	return shortWords()[row][column][m.Dir]
}

// shortWords has the Canonical words with one digit for the row and one for the column. It spares an allocation for each move.
var shortWords = sync.OnceValue(func() *[10][10][4]string {
	words := new([10][10][4]string)
	for i := range 10 * 10 * 4 {
		row, column, d := i/40, i/4%10, i%4
		words[row][column][d] = string([]byte{'r', '0' + byte(row), 'c', '0' + byte(column), directionLetters[d]})
	}
	return words
})

// TileWords yields a word for each of some legal moves from a board. By default that is the tile's direction, with the
// number of tiles if several slide. The spellings "gap" and "numbers" give the gap's direction and the tile's label.
// With several gaps none of those says which move is meant, so the words are always Canonical.
func TileWords(b slide.Board, moves iter.Seq[slide.Move], spelling string) iter.Seq[string] {
	if spelling == Canonical || len(b.Gaps()) > 1 {
		return func(yield func(string) bool) { moves(func(m slide.Move) bool { return yield(placeWord(b, m)) }) }
	}
	return func(yield func(string) bool) {
		labels := b.Tiles()
		for m := range moves {
			word := letter(m.Dir)
			if spelling == slide.GapDirections.String() {
				word = letter(m.Dir.Opposite())
			}
			label := labels[m.Cell]
			tiles := push(labels, slide.Gap, m.Cell, offset(b, m.Dir))
			if spelling == slide.TileLabels.String() {
				word = label
			} else if tiles > 1 {
				word += strconv.Itoa(tiles)
			}
			if !yield(word) {
				return
			}
		}
	}
}

// Notations returns the name of each [slide.Spelling], in their order.
func Notations() (names []string) {
	for s := range slide.GapCells + 1 {
		names = append(names, s.String())
	}
	return names
}

// spellingOption takes one of the Notations, or "" for the first.
func spellingOption(name string) slide.Option {
	return slide.WithSpelling(slide.Spelling(max(0, slices.Index(Notations(), name))))
}

var canonicalWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^r(\d{1,5})c(\d{1,5})([UDLR])$`) })

// parseMoves reads moves in any notation, with directions that are the gap's if byGap. A Canonical word is exactly one
// move, even if it pushes several tiles and the metric counts each of them.
func (t *Tiles) parseMoves(text string, byGap bool) (moves []slide.Move, err error) {
	for word := range strings.FieldsSeq(text) {
		parts := canonicalWord().FindStringSubmatch(word)
		if parts == nil {
			spelling := slide.TileDirections
			if byGap {
				spelling = slide.GapDirections
			}
			return slide.ParseMoves(t.Board, text, slide.WithGoal(*t.goal), slide.WithMetric(*t.metric), slide.WithSpelling(spelling))
		}
		row, _ := strconv.Atoi(parts[1])
		column, _ := strconv.Atoi(parts[2])
		if row < 1 || row > t.Board.Height() || column < 1 || column > t.Board.Width() {
			return nil, fmt.Errorf("%s is not on the board; rows and columns count from 1", word)
		}
		direction := slide.Direction(strings.Index(directionLetters, parts[3]))
		moves = append(moves, slide.Move{Cell: (row-1)*t.Board.Width() + column - 1, Dir: direction})
	}
	return moves, nil
}
