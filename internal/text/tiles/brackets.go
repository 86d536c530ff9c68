package tiles

import (
	"regexp"
	"strings"
	"unicode"
)

const (
	openers  = "[({"
	closers  = "])}"
	maxDepth = 8
	maxLists = 4 * MaxCells // in one text, which may hold several boards
)

// What programs print around a list, or around a number in one.
var (
	arrayType = regexp.MustCompile(`(?:new +)?[\w.]*(?:\[[\d.]*\])+[\w.*]* *$`) // before a brace: [2][2]int, new int[][]
	scalar    = regexp.MustCompile(`n(?:p|umpy)\.\w+\(([^()\[\]]*)\)`)          // np.int64(7)
	dataType  = regexp.MustCompile(`dtype *= *[^()\s]*`)
)

// bareLists strips the types from the text of a list, keeping its line breaks.
func bareLists(text string) string {
	const longestType = 40
	parts := strings.Split(text, "{")
	for i, part := range parts[:len(parts)-1] {
		if start := max(len(part)-longestType, 0); strings.Contains(part[start:], "]") {
			parts[i] = part[:start] + arrayType.ReplaceAllLiteralString(part[start:], "")
		}
	}
	return dataType.ReplaceAllLiteralString(scalar.ReplaceAllString(strings.Join(parts, "{"), "$1"), "")
}

// nesting returns how many brackets text leaves open, and how deep they get.
// Brackets in double quotes are not counted.
func nesting(text string) (open, deepest int) {
	if len(text) > quickRecord && countAny(text, openers+closers) == 0 { // much faster than the loop
		return 0, 0
	}
	quoted := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '[' || c == '(' || c == '{':
			open++
			deepest = max(deepest, open)
		case c == ']' || c == ')' || c == '}':
			open--
		}
	}
	return open, deepest
}

func errTooDeep() *Error {
	return limitErrorf("brackets are nested more than %d deep; a board needs two, as in [[1,2],[0,3]]", maxDepth)
}

// A list is what stands between a pair of brackets: tiles, or other lists.
type list struct {
	row   // where it opens, and its tiles
	lists []list
}

// A listParser reads brackets from the lines of one text.
type listParser struct {
	text  string // what is left
	lines []row  // the first is the line reached
}

// bracketedBoards returns the rows of each board in lines of bracketed text.
// A board that is flat, with no inner lists, is reported as such.
func bracketedBoards(lines []row) (boards [][]row, isFlat bool, err *Error) {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	text := strings.Join(texts, "\n")
	if countAny(text, openers) > maxLists {
		return nil, false, errTooLarge().at(lines[0].line)
	}
	p := listParser{text: bareLists(text), lines: lines}
	top, err := p.parse(0, 0)
	if err != nil {
		return nil, false, err
	}
	if len(top.lists) == 1 {
		top = top.lists[0]
	}
	if top.lists == nil {
		rows := splitRows(top.row)
		return [][]row{rows}, len(rows) == 1, nil
	}
	return top.boards(), false, nil
}

// boards returns the lists of rows in l, however deep they lie.
func (l list) boards() [][]row {
	var boards [][]row
	var rows []row
	for _, inner := range l.lists {
		if inner.lists == nil {
			rows = append(rows, inner.row)
		} else {
			boards = append(boards, inner.boards()...)
		}
	}
	if rows != nil {
		boards = append(boards, rows)
	}
	return boards
}

// parse reads up to closer, or to the end of the text if closer is 0.
func (p *listParser) parse(closer byte, depth int) (list, *Error) {
	l := list{row: row{line: p.lines[0].line}}
	if depth > maxDepth {
		return l, errTooDeep().at(l.line)
	}
	for {
		text, bracket := p.advance()
		kind := strings.IndexByte(openers, bracket)
		if kind < 0 {
			return p.finish(l, text, bracket, closer)
		}
		before := trimCallee(text)
		if err := p.checkBetween(before); err != nil {
			return l, err
		}
		inner, err := p.parse(closers[kind], depth+1)
		if err != nil {
			return l, err
		}
		if bracket == '(' && before != text && len(inner.lists) == 1 { // array([...]) adds no level
			inner = inner.lists[0]
		}
		if l.lists != nil && (inner.lists == nil) != (l.lists[0].lists == nil) {
			return l, errorf("the rows are nested unevenly; write them as in [[1,2],[0,3]]").at(inner.line)
		}
		l.lists = append(l.lists, inner)
	}
}

// finish ends l with its last text, which bracket follows.
func (p *listParser) finish(l list, text string, bracket, closer byte) (list, *Error) {
	switch {
	case bracket == closer && l.lists == nil:
		l.text = strings.TrimSuffix(strings.TrimSpace(strings.ReplaceAll(text, "\n", " ")), ",")
		return l, nil
	case bracket == closer:
		return l, p.checkBetween(text)
	case bracket == 0:
		return l, errorf("a bracket is never closed; add the missing %c", closer).at(l.line)
	default:
		return l, errorf("the bracket %c closes nothing; remove it, or match it with its opening one", bracket).at(p.lines[0].line)
	}
}

// advance returns the text up to the next bracket, and that bracket or 0.
func (p *listParser) advance() (text string, bracket byte) {
	text = p.text
	if i := strings.IndexAny(text, openers+closers); i >= 0 {
		text, bracket, p.text = text[:i], text[i], text[i+1:]
	} else {
		p.text = ""
	}
	p.lines = p.lines[strings.Count(text, "\n"):]
	return text, bracket
}

// checkBetween refuses anything but separators beside an inner list.
func (p *listParser) checkBetween(text string) *Error {
	if stray := strings.Trim(text, spaces+",;\n"); stray != "" {
		return errorf("%s stands outside the brackets of a row; move it in, or remove it", show(stray)).at(p.lines[0].line)
	}
	return nil
}

// trimCallee removes the name that text ends in, as before the bracket of
// np.array( or vec![.
func trimCallee(text string) string {
	before := strings.TrimRightFunc(text, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._!", r)
	})
	if isWord(text[len(before):]) {
		return before
	}
	return text
}
