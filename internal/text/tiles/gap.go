package tiles

import (
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// isGapSymbol reports whether a canonical token can only be a gap.
func isGapSymbol(token string) bool {
	switch token {
	case "", "-1", "-", "--", ".", "..", "*", "**", "·", "□", "⬜":
		return true
	}
	if isDigit(token[0]) {
		return false
	}
	return strings.Trim(token, "_") == "" || isOneOf(token, "none", "null", "nil", "nan")
}

// isGapLetter reports whether a token is a gap among numbers, though a tile
// among words.
func isGapLetter(token string) bool {
	return isOneOf(token, "x", "xx", "b", "o", "blank", "empty", "gap")
}

// isGapMark reports whether a canonical token often stands for the gap.
func isGapMark(token string) bool {
	return token == "0" || isGapSymbol(token) || isGapLetter(token)
}

func isOneOf(token string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(token, word) })
}

// letterGap returns the one word among numbers if it is a gap letter, or "".
func letterGap(tokens []string) string {
	word := ""
	for _, token := range tokens {
		switch {
		case phrase.IsNumber(token) || token == wallMark || token == Wildcard || token == word:
		case word != "" || !isGapLetter(token):
			return ""
		default:
			word = token
		}
	}
	return word
}

// clearGaps replaces the canonical tokens that are gaps by "". It tries each kind of mark in turn: the
// token of WithGap or a symbol, a lone letter among numbers, 0, and the highest number. The first kind
// that occurs is the gap, and later kinds are tiles. It returns false if it got as far as the highest number.
func clearGaps(tokens []string, o Options) (marked bool) {
	gap := o.gapToken()
	if clearAll(tokens, func(token string) bool { return token == gap || isGapSymbol(token) }) || gap != "" {
		return true
	}
	gap = "0"
	if letter := letterGap(tokens); letter != "" {
		gap = letter
	}
	if clearAll(tokens, func(token string) bool { return token == gap }) {
		return true
	}
	if countsFromOne(tokens) {
		tokens[slices.Index(tokens, strconv.Itoa(len(tokens)))] = ""
	}
	return false
}

func clearAll(tokens []string, isGap func(string) bool) (found bool) {
	for i, token := range tokens {
		if isGap(token) {
			tokens[i], found = "", true
		}
	}
	return found
}

// countsFromOne reports whether n tokens are the numbers 1 to n in some order.
func countsFromOne(tokens []string) bool {
	seen := make([]bool, len(tokens)+1)
	for _, token := range tokens {
		n := value(token)
		if n < 1 || n > len(tokens) || seen[n] {
			return false
		}
		seen[n] = true
	}
	return true
}

// explainNoGap says why a grid has no gap, with the likeliest way out.
func explainNoGap(g Grid, o Options) *lines.Error {
	if o.Gap != "" {
		return lines.Errorf("there is no %s, which {WithGap} names as the gap; correct the board or the flag", lines.Show(o.gapToken()))
	}
	for _, letters := range [][]string{{"x"}, {"xx", "blank", "empty", "gap"}, {"b", "o"}} {
		if i := slices.IndexFunc(g.Labels, func(label string) bool { return isOneOf(label, letters...) }); i >= 0 {
			cell := g.find(g.Labels[i])
			return g.errorf(cell,
				"no gap is marked, and %s at %s may be a tile or the gap; write the gap as _, or name it with {WithGap %s}",
				lines.Show(g.Labels[i]), g.place(cell), g.Labels[i])
		}
	}
	if err := checkDistinct(g); err != nil && !o.mayRepeat() {
		return err
	}
	if n := g.numbers(); n > 0 && n < len(g.Labels) && g.Labels[n] != Wildcard {
		cell := g.find(g.Labels[n])
		return g.errorf(cell, "%s at %s is not a number, and there is no gap; if it is the gap, write 0 or name it with {WithGap}",
			lines.Show(g.Labels[n]), g.place(cell))
	}
	return errNoGap()
}
