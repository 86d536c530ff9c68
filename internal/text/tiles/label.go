package tiles

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// maxLabel is the most characters that a label may have.
const maxLabel = 32

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// value returns the value of a number of up to nine digits, or else -1.
func value(s string) int {
	if len(s) > 9 || !phrase.IsNumber(s) {
		return -1
	}
	n, _ := strconv.Atoi(s) // nine digits always fit
	return n
}

// Canonical spells every whole number one way: 07, 7.0 and 7.00e+00 are
// all 7. It leaves other tokens as they are.
func Canonical(token string) string {
	switch {
	case len(token) < 2 || !isDigit(token[0]) && token[0] != '-':
		return token
	case phrase.IsNumber(token):
		return cmp.Or(strings.TrimLeft(token, "0"), "0")
	case strings.ContainsAny(token, ".+") && strings.Trim(token, "0123456789.eE+-") == "":
		if f, err := strconv.ParseFloat(token, 64); err == nil && f == math.Trunc(f) && math.Abs(f) < 1e9 {
			return strconv.Itoa(int(f))
		}
	}
	return token
}

// labelFault says why a tile cannot have this label, or returns "".
func labelFault(label string) string {
	switch {
	case label == Wildcard:
		return ""
	case utf8.RuneCountInString(label) > maxLabel:
		return fmt.Sprintf("is too long for a tile; the limit is %d characters", maxLabel)
	case label == failedCell:
		return "stands for a spreadsheet's error value; put the tile in that cell"
	case isGapSymbol(label):
		return "marks a gap, so it cannot be a tile; give the tile another label"
	case label[0] == '-' && phrase.IsNumber(label[1:]):
		return "is negative; tiles are whole numbers, letters or words, and the gap is 0 or -1"
	case Canonical(label) != label:
		return "would be read as a number; write it as " + Canonical(label)
	}
	for _, r := range label {
		if !inLabel(r) {
			return fmt.Sprintf("is not a tile, as it holds %q; tiles are whole numbers, letters or words", r)
		}
	}
	return ""
}

// inLabel reports whether a label may hold r. Separators, brackets, quotes and
// all that is invisible may not.
func inLabel(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_!$%&", r)
	}
	return r != utf8.RuneError && lines.Fold(string(r)) == string(r) && unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.S)
}

// compareLabels orders numbers by value, then words alphabetically, then the
// wildcard.
func compareLabels(a, b string) int {
	return cmp.Or(cmp.Compare(rankOf(a), rankOf(b)), cmp.Compare(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(a, b))
}

// rankOf returns the length of a number, and more than that for any other label.
func rankOf(label string) int {
	switch {
	case phrase.IsNumber(label):
		return len(label)
	case label != Wildcard:
		return math.MaxInt - 1
	}
	return math.MaxInt
}
