package tiles

import (
	"slices"
	"strings"
	"unicode"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/records"
)

// This file tells titles from the rows of a board of words, and from rows with a typo.

// maxPreamble is how many lines of words are looked past, to learn whether they are titles or a board of words.
const maxPreamble = 8

func hasLetter(token string) bool { return strings.ContainsFunc(token, unicode.IsLetter) }

// isWord reports whether token has two letters running, or an ideograph.
func isWord(token string) bool {
	previous := false
	for _, r := range token {
		letter := unicode.IsLetter(r)
		if letter && previous || unicode.Is(unicode.Han, r) && len(token) > 3 {
			return true
		}
		previous = letter
	}
	return false
}

// IsProse implements records.Dialect.
func (d *dialect) IsProse(l *records.Line) bool { return isWord(l.Body) && d.isProse(classify(l.Body)) }

// isProse reports whether l has words, and no more numbers than words.
func (d *dialect) isProse(l *line) bool {
	words, numbers := d.countWords(l)
	return words > 0 && words >= numbers
}

// countWords counts the words and the numbers of l. A word for the gap, or a label of the goal, is not counted.
func (d *dialect) countWords(l *line) (words, numbers int) {
	if l.kind == opening || !isWord(l.body) {
		return 0, 0
	}
	for _, token := range tokensOf(l.body) {
		switch {
		case phrase.IsNumber(Canonical(token)):
			numbers++
		case isWord(token) && !isGapMark(token) && !isBadHex(token) && (d.Goal == nil || d.Goal.find(token) < 0):
			words++
		}
	}
	return words, numbers
}

// isBadHex reports whether a long token is mostly digits, and so an attempt at a compact board.
func isBadHex(token string) bool {
	return len(token) >= wide && 2*countAny(token, "0123456789") >= len(token)
}

// isTitle reports whether line i is prose that stands above a board.
func (d *dialect) isTitle(i int) bool {
	l := d.peek(i)
	words, numbers := d.countWords(l)
	if words == 0 || numbers > max(words, 2) || d.framing().Bare {
		return false
	}
	if _, depth := records.Nesting(l.body); depth > 1 || l.kind == whole && hasGap(l) || d.isBoard(l) {
		return false
	}
	next, j := d.after(i)
	switch {
	case d.w.Peek(j) == nil:
		return false
	case hasGap(l) && (len(l.tokens) == len(next.tokens) || d.isProse(next)):
		return false
	case next.kind != cellRow:
		return true
	case !alike(len(l.tokens), len(next.tokens)) && len(next.tokens) > 1:
		return true
	case len(l.tokens) == 1 && len(next.tokens) == 1 && len(l.cells) == len(next.cells):
		return len(next.cells) >= wide && d.isBoard(next) // otherwise both are rows of one character a tile
	case len(l.tokens) == 1 && len(next.tokens) == 1:
		return !alike(len(l.cells), len(next.cells)) || !d.isProse(next)
	case d.isProse(next):
		return d.leadsToNumbers(j)
	}
	return words >= numbers && !d.isMistypedRow(l, next, d.gather(j, true))
}

// isMistypedRow reports whether l, though it has words, is likely a row of g with a typo: its other tokens are
// a gap, or numbers that g lacks. row is some row of g, which shows how the columns line up.
func (d *dialect) isMistypedRow(l, row *line, g *draft) bool {
	if l.kind != cellRow || !alike(len(l.tokens), g.width) || !d.isProse(l) || d.mayRepeat() || records.HasTitleWord(l.body) {
		return false
	}
	fitting := 0
	for _, token := range l.tokens {
		token = Canonical(token)
		switch {
		case g.seen[token]:
			return false
		case isGapMark(token), phrase.IsNumber(token) && value(token) >= 0 && value(token) <= (g.rows+2)*g.width:
			fitting++
		case !isWord(token):
			return false
		}
	}
	return fitting > 0 && len(l.tokens) <= g.width || g.width == 2 && showsEmptyCell(l, row)
}

// hasGap reports whether l holds a 0, or an underscore that joins no words.
func hasGap(l *line) bool {
	for part := range strings.FieldsFuncSeq(l.body, func(r rune) bool { return strings.ContainsRune(spaces+delimiters+"/", r) }) {
		if part == "0" || part[0] == '_' || part[len(part)-1] == '_' {
			return true
		}
	}
	return false
}

// isRemark reports whether l is prose with no sign of being meant for a board.
func (d *dialect) isRemark(l *line) bool {
	marksGap := strings.Contains(l.body, "_") || hasGap(l) || slices.ContainsFunc(l.tokens, isGapSymbol)
	return l.kind == cellRow && d.isProse(l) && !marksGap
}

// leadsToNumbers reports whether the words at line i are followed, within maxPreamble lines, by something
// other than words. They are then titles, and not the rows of a board of words.
func (d *dialect) leadsToNumbers(i int) bool {
	for range maxPreamble {
		switch l := d.peek(i); {
		case d.w.Peek(i) == nil || d.isProse(l) && (hasGap(l) || d.isBoard(l)):
			return false
		case !d.isProse(l):
			return true
		}
		_, i = d.after(i)
	}
	return false
}
