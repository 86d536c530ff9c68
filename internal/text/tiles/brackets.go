package tiles

import (
	"strings"
	"unicode"

	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
)

// What programs print around a list, or around a number in one.
var (
	arrayType = lines.Pattern(`(?:new +)?[\w.]*(?:\[[\d.]*\])+[\w.*]* *$`) // as in [2][2]int{ or new int[][]{
	scalar    = lines.Pattern(`n(?:p|umpy)\.\w+\(([^()\[\]]*)\)`)          // np.int64(7)
	dataType  = lines.Pattern(`dtype *= *[^()\s]*`)
)

// bareLists strips the types from the text of a list, keeping its line breaks.
func bareLists(text string) string {
	const longestType = 40
	parts := strings.Split(text, "{")
	for i, part := range parts[:len(parts)-1] {
		if start := max(len(part)-longestType, 0); strings.Contains(part[start:], "]") {
			parts[i] = part[:start] + arrayType().ReplaceAllLiteralString(part[start:], "")
		}
	}
	return dataType().ReplaceAllLiteralString(scalar().ReplaceAllString(strings.Join(parts, "{"), "$1"), "")
}

// A list is what stands between a pair of brackets: tiles, or other lists.
type list struct {
	row   // the line on which it opens, and the text of its tiles
	lists []list
}

// A listParser reads brackets from the lines of one text.
type listParser struct {
	text  string // the text that has not been read
	lines []row  // the lines from the one that is being read to the last
}

// bracketedRows returns the rows of the board in some lines of bracketed text. A board that
// is flat, with no inner lists, is reported as such.
func bracketedRows(text []row) (rows []row, isFlat bool, err *lines.Error) {
	texts := make([]string, len(text))
	for i, l := range text {
		texts[i] = l.text
	}
	joined := strings.Join(texts, "\n")
	if countAny(joined, records.Openers) > records.MaxLists {
		return nil, false, errTooLarge().At(text[0].line)
	}
	p := listParser{text: bareLists(joined), lines: text}
	top, err := p.parse(0, 0)
	if err != nil {
		return nil, false, err
	}
	if len(top.lists) == 1 {
		top = top.lists[0]
	}
	if top.lists == nil {
		rows = splitRows(top.row)
		return rows, len(rows) == 1, nil
	}
	for len(top.lists) == 1 && top.lists[0].lists != nil {
		top = top.lists[0]
	}
	for _, inner := range top.lists {
		if inner.lists != nil {
			err := lines.Errorf("the brackets hold several boards, and most of them are unsound; write one a line to see why")
			return nil, false, err.At(inner.line)
		}
		rows = append(rows, inner.row)
	}
	return rows, false, nil
}

// parse reads up to closer, or to the end of the text if closer is 0.
func (p *listParser) parse(closer byte, depth int) (list, *lines.Error) {
	l := list{row: row{line: p.lines[0].line}}
	if depth > records.MaxDepth {
		err := lines.Errorf("brackets are nested more than %d deep; a board needs two, as in [[1,2],[0,3]]", records.MaxDepth)
		return l, err.At(l.line)
	}
	for {
		text, bracket := p.advance()
		kind := strings.IndexByte(records.Openers, bracket)
		if kind < 0 {
			return p.finish(l, text, bracket, closer)
		}
		before := trimCallee(text)
		if err := p.checkBetween(before); err != nil {
			return l, err
		}
		if callee := text[len(before):]; records.Rearranges().MatchString(callee) {
			return l, lines.Errorf("%s may rearrange the tiles; write the rows themselves", lines.Show(callee)).At(p.lines[0].line)
		}
		inner, err := p.parse(records.Closers[kind], depth+1)
		if err != nil {
			return l, err
		}
		if bracket == '(' && before != text && len(inner.lists) == 1 { // the parentheses of array([...]) are no list
			inner = inner.lists[0]
		}
		if l.lists != nil && (inner.lists == nil) != (l.lists[0].lists == nil) {
			return l, lines.Errorf("the rows are nested unevenly; write them as in [[1,2],[0,3]]").At(inner.line)
		}
		l.lists = append(l.lists, inner)
	}
}

// finish completes the list l, given the text before the next bracket, that bracket, and the one that should close l.
func (p *listParser) finish(l list, text string, bracket, closer byte) (list, *lines.Error) {
	switch {
	case bracket == closer && l.lists == nil:
		l.text = strings.TrimSuffix(strings.TrimSpace(strings.ReplaceAll(text, "\n", " ")), ",")
		return l, nil
	case bracket == closer:
		return l, p.checkBetween(text)
	case bracket == 0:
		return l, lines.Errorf("a bracket is never closed; add the missing %c", closer).At(l.line)
	default:
		err := lines.Errorf("the bracket %c closes nothing; remove it, or match it with its opening one", bracket)
		return l, err.At(p.lines[0].line)
	}
}

// advance returns the text up to the next bracket, and that bracket or 0.
func (p *listParser) advance() (text string, bracket byte) {
	text = p.text
	if i := strings.IndexAny(text, records.Openers+records.Closers); i >= 0 {
		text, bracket, p.text = text[:i], text[i], text[i+1:]
	} else {
		p.text = ""
	}
	p.lines = p.lines[strings.Count(text, "\n"):]
	return text, bracket
}

// checkBetween refuses anything but separators beside an inner list.
func (p *listParser) checkBetween(text string) *lines.Error {
	if stray := strings.Trim(text, spaces+",;\n"); stray != "" {
		return lines.Errorf("%s stands outside the brackets of a row; move it in, or remove it", lines.Show(stray)).At(p.lines[0].line)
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
