package blocks

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
	"github.com/slide/slide/internal/tiles/grid"
)

// Dialect is the records.Dialect of block puzzles.
type Dialect struct {
	// Size returns the size of the board that text draws or names, or zeros if it is none.
	Size func(text string) (width, height int)
	// Complete reports whether text is a puzzle, with rules and a goal.
	Complete func(text string) bool
	// IsName reports whether text names a built-in puzzle.
	IsName func(text string) bool
	// Gates says that hyphens are known to be gates.
	Gates bool
}

// Measure implements records.Dialect.
func (d Dialect) Measure(text string) (width, height int) {
	width, height = d.Size(text)
	if height < 2 { // any word would pass for a board of one row
		return 0, 0
	}
	return width, height
}

// GoalItem matches a piece with its row and column, at the start of a list of them.
var GoalItem = lines.Pattern(`^[\s,;]*([\pL\d_]{1,16}|\*)[\s=:@,;]+(-?\d{1,9})[\s,;]+(-?\d{1,9})[\s,;]*`)

// Clean implements records.Dialect. A # is a wall, so it begins a comment only before words.
func (d Dialect) Clean(text string) (string, records.Kind) {
	trimmed := strings.Trim(text, " \t\"")
	if rest := strings.TrimLeft(strings.TrimLeft(trimmed, "#"), "0123456789"); strings.HasPrefix(trimmed, "//") ||
		strings.HasPrefix(trimmed, "#") && strings.HasPrefix(rest, " ") && !strings.HasSuffix(rest, "#") && hasWord(rest) {
		return "", records.Ignored
	}
	if at := strings.Index(text, " //"); at >= 0 && !strings.Contains(text[:at], "/") {
		text = strings.TrimRight(text[:at], " ")
	}
	switch {
	case records.IsDivider(text) && strings.ContainsAny(text, "+=|"):
		return "", records.Ignored
	case records.IsEmpty(text), trimmed == "#": // a comment with no words
		return text, records.Blank
	}
	return text, records.Content
}

var letters = lines.Pattern(`\pL+`)

// hasWord reports whether text has a run of letters that is more like a word than like a row of pieces. In a script
// with capitals, a word has three or more letters, all but the first in lower case, and if they are ASCII, a vowel.
// In any other script it has two or more letters.
func hasWord(text string) bool {
	for _, word := range letters().FindAllString(text, 16) {
		first, size := utf8.DecodeRuneInString(word)
		rest, length := word[size:], utf8.RuneCountInString(word)
		spoken := length < len(word) || strings.ContainsAny(strings.ToLower(word), "aeiouy") && strings.Trim(rest, "ox") != ""
		switch {
		case unicode.Is(unicode.Lo, first):
			if length > 1 {
				return true
			}
		case length >= 3 && rest == strings.ToLower(rest) && spoken:
			return true
		}
	}
	return false
}

// IsProse implements records.Dialect.
func (d Dialect) IsProse(l *records.Line) bool {
	text := strings.Trim(l.Body, " \t,;")
	if l.IsRow || len(text) > MaxText || !hasWord(text) {
		return false
	}
	if d.standsAlone(text) && (!strings.Contains(text, " ") || d.isBoard(text)) {
		return false
	}
	return !strings.ContainsAny(text, ".#_[") || strings.Count(text, " ") > 1 && !strings.Contains(text, "[")
}

func (d Dialect) isBoard(text string) bool {
	width, _ := d.Measure(text)
	return width > 0
}

// standsAlone reports whether one line is meant as a whole board, even if that board has faults.
func (d Dialect) standsAlone(text string) bool {
	_, depth := records.Nesting(text)
	if depth > 1 || strings.Contains(text, "/") || d.IsName(text) || rushHourLine().MatchString(text) {
		return true
	}
	g, err := Parse(text, grid.Shape{}, false)
	return err == nil && g.H > 1
}

// widthOf returns the number of cells in a line, taken as a row.
func widthOf(text string) int {
	if len(text) > MaxText {
		return 0
	}
	text, _ = cutExit(text)
	rows, _, err := rowsOf(text, emptyMarks(text, false))
	if err != nil || len(rows) != 1 {
		return 0
	}
	from, to := inkedPart(rows[0])
	return to - from
}

// wordsOf returns the words of a line, which may be the cells of a row of long names.
func wordsOf(text string) []string {
	return strings.FieldsFunc(text[:min(len(text), MaxText)], func(r rune) bool { return strings.ContainsRune(delimiters+" ", r) })
}

// hasNames reports whether a line of words is a row of pieces with long names. It must have as many words as the
// neighbouring line. It must also have a mark for an empty cell or a wall, or a word that is repeated beside it or
// in the same column of that line.
func hasNames(text, neighbour string) bool {
	own, other := wordsOf(text), wordsOf(neighbour)
	for i := 0; len(own) == len(other) && len(own) > 1 && i < len(own); i++ {
		if own[i] == other[i] || i > 0 && own[i] == own[i-1] || hasAny([]string{cellOf(own[i])}, "._#0") {
			return true
		}
	}
	return false
}

var (
	countLine = lines.Pattern(`^\s*\d{1,3}[\s,;]*$`)
	sizeLine  = lines.Pattern(`^\s*(\d{1,2})[\s,;x]+(\d{1,2})[\s,;]*$`)
)

// Frame implements records.Dialect.
func (d Dialect) Frame(w *records.Window) records.Frame {
	first := w.Peek(0)
	switch {
	case w.Goal || first.IsRow:
	case d.isTitle(w, 0):
		next := w.Peek(1)
		if next != nil && hasWord(next.Body) && hasNames(next.Body, first.Body) && !records.HasTitleWord(first.Body) {
			end, _ := d.extent(w, 1)
			err := lines.Errorf("the first line could be a title or a row; put // before a title, or / between the rows")
			return records.Frame{End: end, Err: err.At(first.Number)}
		}
		return records.Frame{Title: true, End: 1}
	case countLine().MatchString(first.Body):
		next, _ := w.After(0)
		if next != nil && (next.Kind != records.Content || widthOf(next.Body) != widthOf(first.Body)) && !w.Labelled {
			return records.Frame{Number: true}
		}
	case sizeLine().MatchString(first.Body):
		if f := d.underSize(w); f.End > 0 {
			return f
		}
	}
	end, cutOff := d.extent(w, 0)
	isRemark := func(l *records.Line) bool { return d.IsProse(l) && len(wordsOf(l.Body)) > 1 }
	if end > 1 && isRemark(first) && isRemark(w.Peek(end-1)) && !strings.ContainsAny(w.Text(0, end), ".#_0") {
		end = 1
	}
	return records.Frame{End: end, CutOff: cutOff}
}

// underSize frames the board below a first line of two numbers that give its size. It returns the zero Frame if that
// line may be a row of the board.
func (d Dialect) underSize(w *records.Window) records.Frame {
	first := w.Peek(0)
	next, start := w.After(0)
	if next == nil || next.Kind != records.Content {
		return records.Frame{}
	}
	end, _ := d.extent(w, start)
	g, _ := Parse(w.Text(start, end), grid.Shape{}, false)
	m := sizeLine().FindStringSubmatch(first.Body)
	// The line "3 2" could be a row of three cells, but not above a board that marks its empty cells with dots.
	dotted := g.W > 2 && g.Has(".")
	switch {
	case (g.W > 3 || dotted) && (m[1]+"x"+m[2] == g.String() || m[2]+"x"+m[1] == g.String()):
		return records.Frame{Start: start, End: end}
	case dotted && !strings.ContainsAny(first.Body, "x,;\t"):
		err := lines.Errorf("%s %s is not the size of the board below (it is %v); correct or remove it", m[1], m[2], g.Shape)
		return records.Frame{End: end, Err: err.At(first.Number)}
	}
	return records.Frame{}
}

// isTitle reports whether line i is a title or a ruled line, and not a row of the grid below it.
func (d Dialect) isTitle(w *records.Window, i int) bool {
	l := w.Peek(i)
	ruled := records.IsDivider(l.Body)
	if !ruled && !d.IsProse(l) {
		return false
	}
	next, _ := w.After(i)
	if next == nil || next.Kind != records.Content {
		return next != nil
	}
	width, below := widthOf(l.Body), widthOf(next.Body)
	switch {
	case ruled:
		return width != below
	case hasNames(l.Body, next.Body) && !records.HasTitleWord(l.Body):
		return false
	case records.HasTitleWord(l.Body) || d.standsAlone(next.Body) || width < below-1 || width > below+1:
		return true
	}
	// A line as long as a row is a title only if it has spaces or lower case, and the next row has none.
	text := strings.Trim(l.Body, " \t,;")
	lower := func(r rune) bool { return unicode.IsLower(r) && r != 'o' && r != 'x' }
	return strings.Contains(text, " ") && !strings.Contains(strings.TrimSpace(next.Body), " ") ||
		unicode.IsUpper([]rune(text)[0]) && !strings.ContainsFunc(next.Body, lower) && strings.ContainsFunc(text[1:], lower)
}

// extent returns the index of the line after the board that begins at line i. CutOff says that the board grew too
// large before it ended.
func (d Dialect) extent(w *records.Window, i int) (end int, cutOff bool) {
	first := w.Peek(i)
	if open, _ := records.Nesting(first.Body); open > 0 {
		return w.BracketEnd(i), false
	}
	// The rows under a file's key, and the lines of a goal's list of places, belong together even if one could stand
	// alone.
	runsOn := func(l *records.Line) bool { return l.IsRow || w.Goal && GoalItem().MatchString(l.Body) }
	if !runsOn(first) && d.standsAlone(first.Body) {
		return i + 1, false
	}
	width, size, symbols := widthOf(first.Body), 0, ""
	for end = i + 1; end-i <= 2*MaxCells && size <= MaxText; end++ {
		above := w.Peek(end - 1)
		symbols, size = symbols+above.Body, size+len(above.Raw)
		marked := strings.ContainsAny(symbols, emptyMarks(symbols, d.Gates))
		switch l := w.Peek(end); {
		case l == nil || l.Kind > records.Broken:
			return end, false
		case l.Kind == records.Broken:
			return end + 1, false
		case l.Kind == records.Blank:
			if isEmptyRow(l, first) && !marked {
				continue
			}
			if !d.continuesPastBlank(w, i, end, width) {
				return end, false
			}
			_, end = w.After(end)
		case runsOn(l):
		case widthOf(l.Body) == width && isInScriptOf(l.Body, symbols) && !d.standsAlone(l.Body):
		case hasWord(symbols) && len(wordsOf(first.Body)) > 1 && len(wordsOf(l.Body)) == len(wordsOf(first.Body)): // long names
		case d.standsAlone(l.Body), end > i+1 && (d.isTitle(w, end) || records.IsDivider(l.Body) && widthOf(l.Body) != width):
			return end, false
		}
	}
	return end, true
}

// isInScriptOf reports whether a line is one word with no capitals, and the rows above it have letters that are not
// capitals too. Such a line is another row, however like a word it looks.
func isInScriptOf(line, rows string) bool {
	small := func(r rune) bool { return unicode.IsLetter(r) && !unicode.IsUpper(r) && r != 'o' && r != 'x' }
	return len(wordsOf(line)) == 1 && !strings.ContainsFunc(line, unicode.IsUpper) && strings.ContainsFunc(rows, small)
}

// isEmptyRow reports whether a blank line is as wide as a row, in spaces or in fields.
func isEmptyRow(l, row *records.Line) bool {
	marks := func(text string) int {
		return strings.Count(text, ",") + strings.Count(text, ";") + strings.Count(text, "\t")
	}
	return marks(l.Body) == marks(row.Body) && (marks(l.Body) > 0 || len(l.Body) == len(row.Body))
}

// continuesPastBlank reports whether the grid that begins at line start has more rows below the blank line at end. A
// grid that is already a complete puzzle ends there, so that a program which writes one puzzle to a pipe gets its
// answer without writing more.
func (d Dialect) continuesPastBlank(w *records.Window, start, end, width int) bool {
	spaced := end == start+1 || w.Peek(end-2).Kind == records.Blank
	if !spaced && !w.Patient && (w.Labelled || d.Complete(w.Text(start, end))) {
		return false
	}
	next, place := w.After(end)
	switch {
	case next == nil || next.Kind != records.Content || d.standsAlone(next.Body) || d.isTitle(w, place):
		return false
	case w.Goal && GoalItem().MatchString(next.Body):
		return true
	case widthOf(next.Body) != width:
		return false
	}
	below := place + 1
	isRow := func(i int) bool { return w.Peek(i) != nil && w.Peek(i).Kind == records.Content && !d.isTitle(w, i) }
	for below-start <= MaxCells && isRow(below) {
		below++
	}
	// Two separate boards would use the same letters. Read as one, they would have pieces in two parts, and so be no
	// board.
	return spaced && place == end+1 && below == place+1 || d.isBoard(w.Text(start, below))
}
