package tiles

import (
	"strings"
	"unicode"
)

// A kind says what a line can be a part of.
type kind int

const (
	blank   kind = iota // parts boards
	ignored             // a comment, or a rule of a box
	cellRow             // a row of a grid or a flat board, or perhaps a title
	whole               // shows its own rows, so needs no other line
	opening             // leaves a bracket open
	broken              // could not be read
)

// A line is one line of input, tidied.
type line struct {
	number int
	kind   kind
	raw    string // as saved
	text   string // folded, without its comment
	body   string // that without a name, and a flat list's brackets
	id     string // the index of "7: 1 2 0 3"
	err    *Error // why it is broken

	tokens []string // of body, if kind is tiles
	cells  []string // the same, but with a compact token cut up
}

// sheetErrors keeps a spreadsheet's failed cell from turning the rest of its row
// into a comment. What it leaves is neither a tile nor a title.
var sheetErrors = strings.NewReplacer(
	"#DIV/0!", failedCell, "#N/A", failedCell, "#NAME?", failedCell, "#NULL!", failedCell,
	"#NUM!", failedCell, "#REF!", failedCell, "#VALUE!", failedCell)

const failedCell = "???"

func newLine(number int, raw string) *line {
	l := &line{number: number, raw: raw}
	folded := fold(raw)
	if strings.Contains(folded, "#") {
		folded = sheetErrors.Replace(folded)
	}
	l.text = cutComment(folded)
	trimmed := strings.Trim(l.text, spaces)
	switch {
	case isFence(trimmed):
		l.kind = blank
	case isRule(trimmed), trimmed == "" && l.text != folded, len(trimmed) <= 5 && strings.HasPrefix(strings.ToLower(trimmed), "sep="):
		l.kind = ignored
	case strings.Trim(trimmed, spaces+`,;"`) == "":
		l.kind = blank
	default:
		l.body, l.id = cutName(unquoteLine(l.text))
		l.classify()
	}
	return l
}

// classify finds the kind of a line that has a body.
func (l *line) classify() {
	l.kind = whole
	if strings.ContainsAny(l.body, openers+closers) {
		if open, _ := nesting(l.body); open > 0 {
			l.kind = opening
			return
		}
		if isObject(l.body) {
			return
		}
		boards, isFlat, _ := bracketedBoards([]row{{l.number, l.body}})
		if !isFlat {
			return
		}
		l.body = boards[0][0].text
	}
	if rows := splitRows(row{l.number, l.body}); len(rows) > 1 {
		return
	}
	l.kind, l.tokens = cellRow, tokensOf(l.body)
	switch {
	case len(l.tokens) != 1:
		l.cells = l.tokens
	case len(l.tokens[0]) > 8*MaxCells: // spares every later look at it
		l.kind, l.tokens, l.err = broken, nil, errTooLarge().at(l.number)
	case isDashed(l.tokens[0]):
		l.cells = dashed(l.tokens[0])
	default:
		l.cells = characters(l.tokens[0])
	}
}

// cutComment removes a # or // comment that is not in double quotes.
func cutComment(text string) string {
	if !strings.Contains(text, "#") && !strings.Contains(text, "//") {
		return text
	}
	quoted := false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '#' || strings.HasPrefix(text[i:], "//")):
			return text[:i]
		}
	}
	return text
}

// isFence reports whether text opens or closes a Markdown code block.
func isFence(text string) bool {
	return (strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")) && !strings.ContainsAny(strings.TrimLeft(text, "`~"), "`~")
}

// isRule reports whether text is a line of a box or table with no tile in it.
// Dashes with spaces between are gaps.
func isRule(text string) bool {
	return strings.Trim(text, spaces+"-+=|:") == "" && (strings.ContainsAny(text, "+=|") || strings.Contains(text, "---"))
}

// unquoteLine removes the quotes from a line that is one quotation, as a
// spreadsheet saves a cell and a program prints a string.
func unquoteLine(text string) string {
	trimmed := strings.Trim(text, spaces+",;")
	if inside, n := cutQuoted(trimmed); n > 0 && n == len(trimmed) && len(strings.TrimSpace(inside)) > 3 {
		return inside
	}
	return text
}

// cutName removes the "board =" or "Start:" before a board, or the "7:" or
// "7)" that is its id.
func cutName(text string) (body, id string) {
	for _, mark := range []string{"=", ":", ")"} {
		name, rest, found := strings.Cut(text, mark)
		if !found {
			continue
		}
		name = strings.Trim(name, spaces)
		if open, _ := nesting(name); open != 0 || strings.ContainsAny(name, quotes+",/") {
			continue
		}
		if isNumber(name) {
			return unquoteLine(rest), canonical(name)
		}
		if mark != ")" && name != "" && unicode.IsLetter([]rune(name[:min(len(name), 4)])[0]) {
			return unquoteLine(rest), ""
		}
	}
	return text, ""
}
