package records

import (
	"strings"

	"github.com/slide/slide/internal/text/lines"
)

// This file takes the rows of one board out of a program's lists, such as array([[1, 2], [0, 3]]).

// What programs print around a list, or around a number in one.
var (
	arrayType = lines.Pattern(`(?:new +)?[\w.]*(?:\[[\d.]*\])+[\w.*]* *$`) // as in [2][2]int{ or new int[][]{
	npNumber  = lines.Pattern(`n(?:p|umpy)\.\w+\(([^()\[\]]*)\)`)          // np.int64(7)
	dataType  = lines.Pattern(`dtype *= *[^()\s]*`)
	callee    = lines.Pattern(`^[\w.]*\pL\pL[\w.]*!?$`) // as before the bracket of np.array( or vec![

	// rearranges matches the name of a function, such as from_cols, whose lists may not be the rows.
	rearranges = lines.Pattern(`(?i)col|transpos|flip|rot|revers|zip|shuffl|sort`)
)

// withoutTypes strips the types from the text of a list, keeping its line breaks.
func withoutTypes(text string) string {
	const longestType = 40
	parts := strings.Split(text, "{")
	for i, part := range parts[:len(parts)-1] {
		if start := max(len(part)-longestType, 0); strings.Contains(part[start:], "]") {
			parts[i] = part[:start] + arrayType().ReplaceAllLiteralString(part[start:], "")
		}
	}
	return dataType().ReplaceAllLiteralString(npNumber().ReplaceAllString(strings.Join(parts, "{"), "$1"), "")
}

// A Row is the text of one row of a board, or of all its cells if no rows are marked.
type Row struct {
	Line int
	Text string
}

// An opening is a bracket that has not been closed yet.
type opening struct {
	closer byte
	line   int
	levels int // of nesting that it adds: 1, or 0 for the parenthesis of a call such as array(...)
}

// Lists returns what stands in the innermost brackets of a text that begins on a given line. Those must all be
// items of one list, or of none. isFlat says that there is only one list, which may hold a whole board.
func Lists(text string, line int) (rows []Row, isFlat bool, err *lines.Error) {
	var open []opening
	innermost := false // the last bracket was an opening one
	crossed := 0       // how many levels have been entered or left since the last row ended
	text = withoutTypes(text)
	for at := strings.IndexAny(text, Openers+Closers); at >= 0; at = strings.IndexAny(text, Openers+Closers) {
		before, bracket := text[:at], text[at]
		text, line = text[at+1:], line+strings.Count(before, "\n")
		kind, top := strings.IndexByte(Openers, bracket), len(open)-1
		switch {
		case kind >= 0:
			o := opening{Closers[kind], line, 1}
			before = strings.TrimLeft(before, betweenItems)
			if before != "" && callee().MatchString(before) {
				if rearranges().MatchString(before) {
					return nil, false, lines.Errorf("%s may rearrange the cells; write the rows themselves", lines.Show(before)).At(line)
				}
				before = ""
				if bracket == '(' {
					o.levels = 0
				}
			}
			open, crossed, err = append(open, o), crossed+o.levels, checkBetween(before)
		case top < 0 || open[top].closer != bracket:
			err = lines.Errorf("the bracket %c closes nothing; remove it, or match it with its opening one", bracket)
		case !innermost:
			open, crossed, err = open[:top], crossed+open[top].levels, checkBetween(before)
		case rows != nil && crossed > 1:
			err = lines.Errorf("the rows are nested unevenly, or are those of several unsound boards; " +
				"write one board a line, as in [[1,2],[0,3]]")
		default:
			cells := strings.TrimSuffix(strings.TrimSpace(strings.ReplaceAll(before, "\n", " ")), ",")
			isFlat = rows == nil && crossed <= 1
			rows, open, crossed = append(rows, Row{open[top].line, cells}), open[:top], 0
		}
		if len(open) > MaxDepth {
			err = lines.Errorf("brackets are nested more than %d deep; a board needs two, as in [[1,2],[0,3]]", MaxDepth)
		}
		if err != nil {
			return nil, false, err.At(line)
		}
		innermost = kind >= 0
	}
	if top := len(open) - 1; top >= 0 {
		return nil, false, lines.Errorf("a bracket is never closed; add the missing %c", open[top].closer).At(open[top].line)
	}
	if err := checkBetween(text); err != nil {
		return nil, false, err.At(line)
	}
	return rows, isFlat, nil
}

// betweenItems has the characters that may part the items of a list.
const betweenItems = spaces + ",;\n"

// checkBetween refuses anything but separators beside an inner list.
func checkBetween(text string) *lines.Error {
	if stray := strings.Trim(text, betweenItems); stray != "" {
		return lines.Errorf("%s stands outside the brackets of a row; move it in, or remove it", lines.Show(stray))
	}
	return nil
}
