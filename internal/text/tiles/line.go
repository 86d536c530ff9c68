package tiles

import (
	"strings"

	"github.com/slide/slide/internal/text/records"
)

// A kind says what a line can be a part of.
type kind int

const (
	other   kind = iota // a blank line, a label, or the end of the input
	cellRow             // a row of a grid, a board with no rows marked, or perhaps a title
	whole               // a board with its rows marked, which needs no other line
	opening             // leaves a bracket open
)

// A line is what framing needs to know of one line.
type line struct {
	kind   kind
	body   string   // the text, less the brackets round a list that has no inner lists
	tokens []string // the tokens of body, if the line is a cellRow
	cells  []string // the same, but a lone token such as 1203 is cut into its tiles
}

func classify(body string) *line {
	l := &line{kind: whole, body: body}
	if len(body) > records.MaxText || countAny(body, records.Openers) > records.MaxLists {
		return l
	}
	if strings.ContainsAny(body, records.Openers+records.Closers) {
		if open, _ := records.Nesting(body); open > 0 {
			l.kind = opening
			return l
		}
		rows, isFlat, _ := records.Lists(body, 0)
		if !isFlat {
			return l
		}
		l.body = rows[0].Text
	}
	if len(splitRows(row{Text: l.body})) > 1 {
		return l
	}
	l.kind, l.tokens = cellRow, tokensOf(l.body)
	switch {
	case len(l.tokens) != 1:
		l.cells = l.tokens
	case isDashed(l.tokens[0]):
		l.cells = dashed(l.tokens[0])
	default:
		l.cells = characters(l.tokens[0])
	}
	return l
}

// lineOf classifies a line of a window, once.
func lineOf(l *records.Line) *line {
	if l == nil || l.Kind != records.Content {
		return &line{}
	}
	if l.Memo == nil {
		l.Memo = classify(l.Body)
	}
	return l.Memo.(*line)
}

// sheetErrors replaces a spreadsheet's error values, whose # would turn the rest of the row into a
// comment. Their replacement, failedCell, can be neither a tile nor a title, so the board is refused.
var sheetErrors = strings.NewReplacer(
	"#DIV/0!", failedCell, "#N/A", failedCell, "#NAME?", failedCell, "#NULL!", failedCell,
	"#NUM!", failedCell, "#REF!", failedCell, "#VALUE!", failedCell)

const failedCell = "???"

// Clean implements records.Dialect.
func (*dialect) Clean(text string) (string, records.Kind) {
	bare := text
	if strings.Contains(text, "#") || strings.Contains(text, "//") {
		bare = cutComment(sheetErrors.Replace(text))
	}
	switch {
	case records.IsDivider(bare), bare != text && strings.Trim(bare, spaces+`"`) == "":
		return bare, records.Ignored
	case records.IsEmpty(bare):
		return bare, records.Blank
	}
	return bare, records.Content
}

// cutComment removes a # or // comment that is not in double quotes. In "Puzzle #2" there is none.
func cutComment(text string) string {
	quoted := false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case c == '#' && i+1 < len(text) && isDigit(text[i+1]) && hasLetter(text[:i]) && !strings.ContainsAny(text[:i], "0123456789_/"):
		case !quoted && (c == '#' || strings.HasPrefix(text[i:], "//")):
			return text[:i]
		}
	}
	return text
}
