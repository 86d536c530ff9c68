package tiles

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/slide/slide/internal/text/records"
)

// Spaces part tokens. Delimiters do too, and also show where one is empty.
const (
	spaces     = " \t"
	delimiters = ",;|"
	quotes     = "\"'`"
)

// maxTokens is where splitting gives up, safely past what any board has.
const maxTokens = MaxCells + MaxSide

// split cuts a row into unquoted tokens, with "" for each empty field that the
// given delimiters enclose.
func split(text, delims string) []string {
	var tokens []string
	filled, delimited := false, false
	for i := 0; i < len(text) && len(tokens) < maxTokens; {
		switch c := text[i]; {
		case c != ' ' && strings.IndexByte(delims, c) >= 0:
			if !filled {
				tokens = append(tokens, "")
			}
			i, filled, delimited = i+1, false, true
		case c == ' ' || c == '\t':
			i++
		default:
			token, n := cutToken(text[i:], delims)
			tokens, i, filled = append(tokens, token), i+n, true
		}
	}
	if delimited && !filled {
		tokens = append(tokens, "")
	}
	return tokens
}

// cutToken returns the token that text begins with, and its length as written.
func cutToken(text, delims string) (token string, n int) {
	if inside, n := records.CutQuoted(text); n > 0 {
		inside = strings.TrimSpace(inside)
		if inside == "" && text[0] == '\'' {
			return "_", n // '' is always a program's gap, whereas "" may be a spreadsheet's unused cell
		}
		return inside, n
	}
	for n < len(text) && text[n] != ' ' && text[n] != '\t' && strings.IndexByte(delims, text[n]) < 0 {
		n++
	}
	return text[:n], n
}

// tokensOf returns the tokens of text that are not empty.
func tokensOf(text string) []string {
	return slices.DeleteFunc(split(text, delimiters), func(token string) bool { return token == "" })
}

// characters cuts a compact token, such as 1203, into its cells.
func characters(token string) []string {
	if digits, ok := strings.CutPrefix(token, "0x"); ok && len(digits) >= 15 {
		token = digits
	}
	return strings.SplitN(token, "", min(maxTokens, utf8.RuneCountInString(token)))
}

// dashed cuts a token such as 1-2-0 into its cells.
func dashed(token string) []string { return strings.SplitN(token, "-", maxTokens) }

// isDashed reports whether the dashes of a token look like separators, rather
// than the gap of a compact board.
func isDashed(token string) bool {
	n := strings.Count(strings.Trim(token, "-"), "-")
	return n > 1 || n == 1 && len(token) < 9
}

// isTabbed reports whether tabs alone part the tokens of text, so that they may
// be a spreadsheet's delimiters rather than padding.
func isTabbed(text string) bool {
	return strings.Contains(text, "\t") && !strings.ContainsAny(strings.Trim(text, spaces), " "+delimiters)
}

type row = records.Row

// splitRows cuts a line at its slashes, or at semicolons or bars where these
// part groups of tiles, as in "1 2; 0 3". Any other line is one row.
func splitRows(r row) []row {
	for _, separator := range []string{"/", ";", "|"} {
		if !strings.Contains(r.Text, separator) {
			continue
		}
		var rows []row
		groups := 0
		for _, part := range strings.SplitN(strings.Trim(r.Text, spaces+separator), separator, maxTokens) {
			rows = append(rows, row{Line: r.Line, Text: part})
			if strings.ContainsAny(strings.Trim(part, spaces), spaces+",") {
				groups++
			}
		}
		if separator == "/" || groups > 1 {
			return rows
		}
	}
	return []row{r}
}
