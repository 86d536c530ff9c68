package tiles

import (
	"slices"
	"strings"
	"unicode"
)

// maxPreamble is how many lines of prose we look past, to learn whether they
// are titles or the rows of a board of words.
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

// isCaption reports whether l ends as a line that announces the next does.
func isCaption(l *line) bool {
	text := strings.TrimRight(l.text, spaces+",;*")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "=")
}

// isProse reports whether l has words, and no more numbers than words.
func (s *stream) isProse(l *line) bool {
	words, numbers := s.countWords(l)
	return words > 0 && (words >= numbers || isCaption(l))
}

// countWords counts the words of l that can be no tile or gap that we know of,
// and its numbers.
func (s *stream) countWords(l *line) (words, numbers int) {
	if l.kind != cellRow && l.kind != whole || !hasLetter(l.text) {
		return 0, 0
	}
	for _, token := range tokensOf(unquoteLine(l.text)) {
		switch {
		case isNumber(canonical(token)):
			numbers++
		case isWord(token) && !isGapMark(token) && !isBadHex(token) && !s.inGoal(token):
			words++
		}
	}
	return words, numbers
}

// isBadHex reports whether a long token is mostly digits, and so an attempt at
// a compact board.
func isBadHex(token string) bool {
	return len(token) >= wide && 2*countAny(token, "0123456789") >= len(token)
}

func (s *stream) inGoal(token string) bool {
	if s.Goal == nil {
		return false
	}
	_, found := slices.BinarySearchFunc(s.Goal.Labels, token, compareLabels)
	return found
}

// isTitle reports whether line i is prose that stands above a board.
func (s *stream) isTitle(i int) bool {
	if s.Input == inputGrid || s.Input == inputLine {
		return false
	}
	l := s.peek(i)
	words, numbers := s.countWords(l)
	if words == 0 || numbers > max(words, 2) && !isCaption(l) || s.isAttempt(l) {
		return false
	}
	next, j := s.after(i)
	switch {
	case next == nil:
		return false
	case isCaption(l) || parseHeader(next) != nil:
		return true
	case hasGap(l) && (len(l.tokens) == len(next.tokens) || s.isProse(next)):
		return false
	case next.kind != cellRow:
		return true
	case !alike(len(l.tokens), len(next.tokens)) && len(next.tokens) > 1:
		return true
	case len(l.tokens) == 1 && len(next.tokens) == 1 && len(l.cells) == len(next.cells):
		return len(next.cells) >= wide && s.isBoard(next) // or else both are compact rows
	case len(l.tokens) == 1 && len(next.tokens) == 1:
		return !alike(len(l.cells), len(next.cells)) || !s.isProse(next)
	case s.isProse(next):
		return s.leadsToNumbers(j)
	}
	return words >= numbers && !s.topsGrid(i)
}

// titleWords begin numbered titles so often that they are never a typo.
var titleWords = []string{"puzzle", "board", "level", "case", "test", "example", "problem", "step", "move", "state", "size"}

// isMistypedRow reports whether l, which has words, would be one more row of a grid
// if they were tiles: the rest of it is a gap or tiles that the grid would then lack.
// The grid has so many rows, one of which is row.
func (s *stream) isMistypedRow(l, row *line, seen tally, rows, width int) bool {
	if l.kind != cellRow || !alike(len(l.tokens), width) || !s.isProse(l) || isCaption(l) || s.mayRepeat() ||
		l.tokens[0] == s.title || isOneOf(strings.ToLower(l.tokens[0]), titleWords...) {
		return false
	}
	fitting := 0
	for _, token := range l.tokens {
		switch token = canonical(token); {
		case seen[token]:
			return false
		case isGapMark(token), isNumber(token) && value(token) >= 0 && value(token) <= (rows+2)*width:
			fitting++
		case !isWord(token):
			return false
		}
	}
	return fitting > 0 && len(l.tokens) <= width || width == 2 && showsEmptyCell(l, row)
}

// topsGrid reports whether line i is the mistyped first row of the grid below it.
func (s *stream) topsGrid(i int) bool {
	seen, rows, width := tally{}, 0, 0
	for l, j := s.after(i); l != nil && rows < MaxSide && len(seen) < MaxCells; l, j = s.after(j) {
		if l.kind != cellRow || rows > 0 && !alike(width, len(l.tokens)) || seen.holds(l.tokens) || s.isProse(l) {
			break
		}
		seen.add(l.tokens)
		if rows, width = rows+1, max(width, len(l.tokens)); !s.ready(j) {
			break
		}
	}
	first, _ := s.after(i)
	return rows > 0 && s.isMistypedRow(s.peek(i), first, seen, rows, width)
}

// isAttempt reports whether a line with words in it is meant for a board, sound
// or not.
func (s *stream) isAttempt(l *line) bool {
	if isObject(l.body) {
		return true
	}
	if _, depth := nesting(l.body); depth > 1 {
		return true
	}
	return l.kind == whole && hasGap(l) || s.isBoard(l)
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
func (s *stream) isRemark(l *line) bool {
	return l.kind == cellRow && s.isProse(l) && !strings.ContainsAny(l.body, "_0") && !slices.ContainsFunc(l.tokens, isGapMark)
}

// leadsToNumbers reports whether the prose at i soon gives way to something
// that is no row of words.
func (s *stream) leadsToNumbers(i int) bool {
	for range maxPreamble {
		l := s.peek(i)
		switch {
		case l == nil || s.isProse(l) && (hasGap(l) || s.isAttempt(l)):
			return false
		case !s.isProse(l) || parseHeader(l) != nil:
			return true
		}
		_, i = s.after(i)
	}
	return false
}

// skipsTitle drops the first line if it is a title. Within a list of one-line
// boards, prose is rather a bad line, unless it is a caption, begins as the
// last title did, or stands above a grid.
func (s *stream) skipsTitle() bool {
	l := s.peek(0)
	inList := s.list.cells > 0
	if inList && !s.ready(0) && !isCaption(l) || !s.isTitle(0) {
		return false
	}
	title := tokensOf(l.text)[0]
	if _, j := s.after(0); inList && !isCaption(l) && title != s.title && s.extent(j) == j+1 {
		return false
	}
	s.title = title
	s.drop(1)
	return true
}
