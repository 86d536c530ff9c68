package records

import (
	"strings"
	"unicode"

	"github.com/slide/slide/internal/text/lines"
)

// A Kind says what a line of loose text is.
type Kind uint8

// The kinds of line.
const (
	Content    Kind = iota // a board, a part of one, or prose
	Blank                  // an empty line, which parts boards
	Ignored                // a comment, or a dividing line of a box
	Broken                 // a line that could not be read
	label                  // a title or key that a board, a goal or a setting follows
	structured             // the first line of a table or of JSON
)

// A Line is one line of loose text.
type Line struct {
	Number int
	Kind   Kind
	Raw    string // the line as it is in the input
	Text   string // Raw with look-alike characters folded, and without its comment
	Body   string // Text without its name or its quotes
	Memo   any    // for the Dialect to keep what it has worked out
	IsRow  bool   // it is a row of a grid in a block puzzle file, whatever word it spells

	numeric bool   // it has only numbers
	name    string // what stands before a colon or an equals sign
	cue     cue    // what the name or title calls the board
	err     *lines.Error
	read    func(*reader) // for a structured line, reads the table or JSON that it begins
}

// A Window holds the lines of loose text that were looked at but are not yet used. It
// leaves out Ignored lines, and ends where a table or JSON begins.
type Window struct {
	// Labelled says that a label stands before the first line, and Goal that it is a goal's.
	Labelled, Goal bool
	// Patient says that the board need not be answered as soon as it is complete, so the Dialect may wait
	// for the lines below it to decide where it ends.
	Patient bool

	Options
	source  source
	dialect Dialect
	lines   []*Line
	blanks  int     // how many Blank lines have come in a row
	spare   []*Line // dropped lines, whose memory is used again

	// inFile says that a setting of a block puzzle file, such as "rules: free", has come since the last blank
	// line. inGrid says that "board:" or "goal:" has come after it, so that the lines below are rows.
	inFile, inGrid bool

	tableRows int    // how many lines of a Markdown table have come in a row
	secondRow string // the second of them, which divides the header from the rows
}

// Peek returns the line i places ahead, or nil past the end.
func (w *Window) Peek(i int) *Line {
	for i >= len(w.lines) {
		if n := len(w.lines); n > 0 && w.lines[n-1].Kind == structured || !w.fill() {
			return nil
		}
	}
	return w.lines[i]
}

// After returns the first line past line i that is not Blank, or nil, and its index.
func (w *Window) After(i int) (*Line, int) {
	for {
		i++
		if l := w.Peek(i); l == nil || l.Kind != Blank {
			return l, i
		}
	}
}

// arrived returns the first line that is not Blank, or nil if that would mean waiting for a writer.
func (w *Window) arrived() *Line {
	for i := 0; ; i++ {
		for i >= len(w.lines) {
			if len(w.source.ahead) == 0 && !w.source.scanner.Ready() || !w.fill() {
				return nil
			}
		}
		if w.lines[i].Kind != Blank {
			return w.lines[i]
		}
	}
}

// Text joins the lines from start up to end. An empty line stands in for each comment that was left out, so
// that an error can be traced to its line of the input.
func (w *Window) Text(start, end int) string {
	if end == start+1 {
		return w.lines[start].Body
	}
	var b strings.Builder
	b.Grow((len(w.lines[start].Body) + 2) * min(end-start, 8))
	number := w.lines[start].Number
	open, _ := Nesting(w.lines[start].Body)
	for i, l := range w.lines[start:end] {
		for range min(l.Number-number, maxRows) {
			b.WriteByte('\n')
		}
		number = l.Number
		if open > 0 && i > 0 { // within brackets, a line keeps its quotes, which mark an item of the list
			b.WriteString(l.Text)
		} else {
			b.WriteString(l.Body)
		}
	}
	return b.String()
}

func (w *Window) drop(n int) {
	w.spare = append(w.spare, w.lines[:min(n, maxRows)]...)
	if n == len(w.lines) {
		w.lines = w.lines[:0]
	} else {
		w.lines = w.lines[n:]
	}
}

// fill takes in the next line of the source, and reports whether there was one.
func (w *Window) fill() bool {
	raw, ok := w.source.look(0)
	if !ok {
		return false
	}
	l := Line{Number: raw.number, Raw: raw.text, Text: raw.text, Body: raw.text, err: raw.err, numeric: isNumeric(raw.text)}
	switch {
	case raw.err != nil:
		l.Kind, l.err = Broken, raw.err.At(raw.number)
	case !w.Attempts && isOversized(raw.text):
		tooLarge := lines.Errorf("the board is too large; this line has more cells than any board may")
		l = Line{Number: raw.number, Kind: Broken, err: tooLarge.At(raw.number)}
	case w.inGrid && IsSymbols(raw.text):
		l.IsRow = true
	case w.splitAtArrow(raw.text):
		return true
	case !l.numeric:
		l.Text = lines.Fold(raw.text)
		if w.splitBeside(l.Text) {
			return true
		}
		// Each of these returns the function that reads its kind of text, if that is at the front of the source.
		for _, find := range []func(*Window, string) func(*reader){findJSON, findCars, findTable} {
			l.read = find(w, l.Text)
			if l.read != nil {
				w.push(Line{Number: l.Number, Kind: structured, read: l.read})
				return true
			}
		}
		w.tidy(&l)
		if w.Keys && l.Kind != Ignored {
			w.inFile = l.Kind != Blank && (w.inFile || l.key() != "")
			w.inGrid = w.inFile && l.Body == "" && (l.name == "board" || l.name == "goal")
		}
	}
	w.source.use(1)
	w.push(l)
	return true
}

// push adds a line. A long run of blank ones is cut short, so that it cannot fill the window.
func (w *Window) push(l Line) {
	w.blanks++
	if l.Kind != Blank {
		w.blanks = 0
	}
	if l.Kind == Ignored || w.blanks > maxRows {
		return
	}
	if len(w.spare) == 0 {
		w.spare = append(w.spare, new(Line))
	}
	last := len(w.spare) - 1
	*w.spare[last] = l
	w.lines, w.spare = append(w.lines, w.spare[last]), w.spare[:last]
}

// isOversized reports whether a line has far too many numbers for a board, and is no bracketed list of
// boards. Such a line is refused before any memory is spent on splitting it.
func isOversized(text string) bool {
	return len(text) > MaxLists && !strings.ContainsAny(text[:maxTitle], Openers) && numbersIn(text) > MaxLists
}

// isNumeric reports whether text has digits, and only separators beside them, so that it
// needs no tidying. Long lists are made of such lines.
func isNumeric(text string) bool {
	digits := false
	for i := range len(text) {
		switch c := text[i]; {
		case '0' <= c && c <= '9':
			digits = true
		case c == ' ' || c == ',' || c == '[' || c == ']' || c == '\t' || c == '/' && (i == 0 || text[i-1] != '/'):
		default:
			return false
		}
	}
	return digits
}

var separatorHint = lines.Pattern(`(?i)^"?sep=.?"?[,;\t]*$`) // Excel's first line, such as sep=;

// tidy works out the kind, name and body of a line whose Text is folded.
func (w *Window) tidy(l *Line) {
	l.Text = w.withoutNumberSign(l.Text)
	whole := strings.Trim(l.Text, spaces)
	l.Text, l.Kind = w.dialect.Clean(l.Text)
	if w.Keys && w.isRowOfHyphens(whole) {
		l.Text, l.Kind = whole, Content
	}
	l.Body = l.Text
	switch {
	case isFence(whole):
		l.Kind, l.Body = Blank, ""
	case len(whole) < 64 && separatorHint().MatchString(whole):
		l.Kind = Ignored
	case w.Attempts:
	case len(whole) < 8 && loneArrow().MatchString(whole) && !w.Bare:
		l.Kind, l.Body, l.cue = label, "", cue{goal, true}
	case l.Kind == Content:
		l.cutName(&w.Options)
		if len(whole) > len(l.Text) && l.cue.role == none && !w.Bare {
			l.cue.role = remarkRole(whole)
		}
	case l.Kind == Ignored && !w.Bare:
		// A comment such as "# goal" or "## Start" hints at the next board's role. Any other means nothing.
		if c := cueOf(whole); c.sure && c.role != either && numbersIn(whole) < 2 {
			l.Kind, l.Text, l.Body, l.cue = label, whole, "", cue{role: c.role}
		}
	}
}

var numberSign = lines.Pattern(`^\s*#(\d+)[.:)]?\s+`)

// withoutNumberSign turns "#2 BOARD" into "2: BOARD", so that it is no comment. It leaves a remark
// such as "#2 is hard", and a board that is commented out, such as "#1 2/0 3".
func (w *Window) withoutNumberSign(text string) string {
	if !strings.HasPrefix(strings.TrimLeft(text, spaces), "#") {
		return text
	}
	m := numberSign().FindStringSubmatch(text)
	if m == nil {
		return text
	}
	rest := text[len(m[0]):]
	_, bare, _ := strings.Cut(text, "#")
	mayBeBoard := numbersIn(rest) >= 8 || strings.ContainsAny(rest, "/[")
	if w.Attempts || w.isBoard(rest) || mayBeBoard && !w.isBoard(bare) && !w.isBoard(text) {
		return m[1] + ": " + rest
	}
	return text
}

var hyphenRow = lines.Pattern(`^\|( *- *\|)+$`)

// isRowOfHyphens must be given each line in turn. It reports whether a line such as |-|-| is a row of empty cells
// in a block puzzle, rather than the divider that Markdown puts on a table's second line, or a repeat of that.
func (w *Window) isRowOfHyphens(text string) bool {
	if !strings.HasPrefix(text, "|") {
		w.tableRows = 0
		return false
	}
	w.tableRows++
	if w.tableRows == 2 {
		w.secondRow = text
	}
	return w.tableRows > 2 && text != w.secondRow && hyphenRow().MatchString(text)
}

const spaces = " \t"

// isFence reports whether text opens or closes a stretch of code in Markdown.
func isFence(text string) bool {
	return (strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")) &&
		!strings.ContainsAny(strings.TrimLeft(text, "`~"), "`~")
}

// IsDivider reports whether text is a dividing line of a box or a table, such as +--+--+. Dashes with only
// spaces between them are not one, since they may be cells.
func IsDivider(text string) bool {
	return strings.Trim(text, spaces+"-+=|:") == "" && (strings.ContainsAny(text, "+=|") || strings.Contains(text, "---"))
}

// IsSymbols reports whether text could be a row of a block puzzle as slide writes one.
func IsSymbols(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return !strings.ContainsRune(".#*-", r) && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// IsEmpty reports whether text is nothing, or a spreadsheet's row of nothing.
func IsEmpty(text string) bool { return strings.Trim(text, spaces+`,;"`) == "" }
