package records

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// loose is what the reader remembers between the boards of loose text.
type loose struct {
	titled    bool   // a title stands above the next board
	cue       cue    // what that title says of the board's role
	lastTitle string // the most recent title, even if its board has been read
	titleLine int    // the line number of lastTitle

	inList     bool // the last board was on one line
	afterBlank bool // a blank line has come since the last board
	begun      bool // something other than titles has been read

	number   numberLine // a number that stands alone above the next board
	promised numberLine // a first number that was taken for the count of boards
	// countIsSide says that the count equals the first board's side, and so may be only a side. The number
	// of boards is then not checked if there is just one, or if the others have sides above them too.
	countIsSide bool
}

type numberLine struct{ line, value int }

// readLoose reads the first line of the window, and any that belong with it.
func (r *reader) readLoose(l *Line) {
	switch {
	case l.Kind == Broken:
		r.settle()
		r.refuse(l.Number, l.err)
		r.drop(1)
	case r.Attempts && r.sent == 0 && r.topsTable():
		r.drop(1)
	case r.Attempts:
		r.send(&Record{Line: l.Number, BoardLine: l.Number, Board: strings.Trim(lines.Fold(l.Raw), " ")})
		r.drop(1)
	case l.Kind == label:
		r.readLabel(l)
	case !l.numeric && r.inList && !r.afterBlank && !r.titled && r.dialect.IsProse(l) && !r.isHeading(l):
		r.readBoard(Frame{End: 1}) // a bad entry, refused at once since the writer may be waiting for its answer
	default:
		r.readContent(l)
	}
}

// topsTable reports whether the window holds a few lines of words and then a table, whose titles they are.
func (r *reader) topsTable() bool {
	l, i := r.Peek(0), 0
	for l != nil && l.Kind == Content && i < 8 && r.dialect.IsProse(l) {
		l, i = r.After(i)
	}
	return l != nil && l.Kind == structured
}

// harmlessKeys match the keys that a block puzzle file may have to no effect. Any other unknown key may be a typo.
var harmlessKeys = lines.Pattern(`(?i)^(id|name|title|author|date|source|note|comment|difficulty)$|\s`)

// goalKeys match unknown keys that are meant to change a block puzzle, so that they must not be taken for titles.
var goalKeys = lines.Pattern(`(?i)^(exit|red|target|goal)\b`)

// readLabel reads a title or a key, and leaves anything after it on the line to be framed.
func (r *reader) readLabel(l *Line) {
	switch {
	case r.Keys && l.key() != "":
		if r.open.BoardLine > 0 && r.afterBlank && r.topsBoard() {
			r.close()
		}
		r.addSetting(l.Number, l.key(), strings.Trim(l.Body, spaces))
		r.drop(1)
	case r.inList && !r.afterBlank && l.Body != "" && !l.cue.sure && r.dialect.IsProse(l) && !r.isHeading(l) && !r.open.keyed:
		l.Kind, l.Body = Content, l.Text
		r.readBoard(Frame{End: 1})
	case r.Keys && l.Body != "" && !l.cue.sure && goalKeys().MatchString(l.name) && len(l.Body) < len("on the right"):
		r.refuseKey(l)
		r.drop(1)
	case l.Body == "" || r.isTitleWithColon(l):
		r.takeTitle(l, cmp.Or(l.cue, cueOf(l.Text)))
		r.drop(1)
	case r.Keys && !l.cue.sure && !HasTitleWord(l.name) && !strings.ContainsAny(l.Body, "/"+Openers) && !r.isBoard(l.Body):
		if !harmlessKeys().MatchString(l.name) {
			r.refuseKey(l)
		}
		r.drop(1)
	default:
		r.takeTitle(l, l.cue)
		l.Kind = Content
		r.readBoard(r.frame())
	}
}

// isTitleWithColon reports whether a label that has words after its colon, such as "Note: a hard one", is all title.
func (r *reader) isTitleWithColon(l *Line) bool {
	unknownKey := r.Keys && !l.cue.sure && !harmlessKeys().MatchString(l.name) && !HasTitleWord(l.name)
	return l.cue != cue{goal, true} && !unknownKey && r.dialect.IsProse(l) && !r.isBoard(l.Body)
}

// topsBoard reports whether the settings at the front of the window lead straight to a line "board:". They
// then belong to that board, and not to the one before them.
func (r *reader) topsBoard() bool {
	for i := range 8 {
		if l := r.Peek(i); l == nil || l.Kind != label || l.key() == "" {
			return l != nil && l.Kind == label && strings.EqualFold(l.name, "board")
		}
	}
	return false
}

func (r *reader) refuseKey(l *Line) {
	r.addFault(lines.Errorf("there is no key %s; use version, rules, along, gates, goal-means, board or goal",
		lines.Show(l.name)).At(l.Number))
}

func (r *reader) takeTitle(l *Line, c cue) {
	if r.titled && r.cue.sure && c.role == none { // a remark between a label and its board leaves the label in force
		c = r.cue
	}
	r.titled, r.cue, r.lastTitle, r.titleLine = true, c, l.Text, l.Number
	if l.name != "" && l.Body != "" && !r.dialect.IsProse(l) { // its board follows on the line
		r.lastTitle = l.name
	}
	r.keyed = r.keyed || r.Keys && strings.EqualFold(l.name, "board")
}

// isHeading reports whether words among one-line boards are a title, and not a bad entry. They are if they
// are numbered, like "Puzzle 5" or "Week 4" after "Week 3", or speak of a start or a goal while a board lacks one.
func (r *reader) isHeading(l *Line) bool {
	word := func(text string) string {
		first, _, _ := strings.Cut(strings.Trim(text, spaces), " ")
		return first
	}
	return numbersIn(l.Text) > 0 && (HasTitleWord(l.Text) || word(l.Text) == word(r.lastTitle) && l.Text != r.lastTitle) ||
		r.waits() && cueOf(l.Text).role >= start && len(strings.Fields(l.Text)) > 2
}

func (r *reader) frame() Frame {
	l := r.Peek(0)
	secondOfPair := r.Pairs && r.open.BoardLine > 0 && (!r.dialect.IsProse(l) || r.mayBeGoal(l.Body))
	r.Goal = r.cue == cue{goal, true} || secondOfPair
	r.Labelled = r.cue.sure || r.Pairs
	r.Patient = r.single || r.titled
	return r.dialect.Frame(&r.Window)
}

func (r *reader) readContent(l *Line) {
	f := r.frame()
	switch {
	case f.Number:
		r.readNumber(l)
	case f.Title && !r.standsForBoard(l):
		r.takeTitle(l, cueOf(l.Text))
		r.drop(1)
	case f.End == 1 && r.endsQuestion(l):
		r.drop(1)
	default:
		if l.cue.role != none || l.name != "" && numbersIn(l.name) == 0 && !r.dialect.IsProse(l) {
			r.takeTitle(l, l.cue)
		}
		r.readBoard(f)
	}
}

var sentence = lines.Pattern(`^\D*\pL+ \pL+ \D*[.?!]\W*$`)

// endsQuestion reports whether l is a closing sentence, such as "Give the moves as letters.", below a single puzzle
// that came with its goal. Such a sentence has no digits, so it cannot be a puzzle.
func (r *reader) endsQuestion(l *Line) bool {
	posed := r.sent == 1 && !r.answered || r.sent == 0 && (r.open.Goal != "" || len(r.held) == 1 && r.open.titled)
	if !posed || !r.dialect.IsProse(l) || !sentence().MatchString(l.Text) {
		return false
	}
	next, _ := r.After(0)
	return next == nil
}

// standsForBoard reports whether words that could be a title take the place of a board in a list of
// one a line. They are then a bad entry, so that the answers keep step with the lines.
func (r *reader) standsForBoard(l *Line) bool {
	switch {
	case placeholders().MatchString(l.Text):
		return true
	case r.titled || r.isHeading(l):
		return false
	case r.inList:
		next, _ := r.After(0) // never nil, since the Dialect finds a title only above another line
		return r.isListed(next) || next.Kind == Content && r.dialect.IsProse(next)
	case r.single || r.begun || cueOf(l.Text).sure || numberedTitle().MatchString(l.Text):
		return false
	}
	// What is left is words above the first board. They are a bad entry only if a list of one-line boards follows.
	above, first, i := 0, l, 0
	for first != nil && first.Kind == Content && i < maxHeld && r.dialect.IsProse(first) {
		above = i
		first, i = r.After(i)
	}
	if !r.isListed(first) {
		return false
	}
	second, j := r.After(i)
	if second == nil || second.cue.role >= start || second.Kind == Content && cueOf(second.Text).role >= start {
		return false
	}
	third, k := r.After(j)
	secondIsTitle := second.Kind == label && second.Body == "" || r.dialect.IsProse(second)
	if above == 0 && secondIsTitle && r.isListed(third) && !sameTitle(l.Text, second.Text) {
		// Just two boards, each under its own title, may be a start and its goal.
		if fourth, _ := r.After(k); fourth == nil && !placeholders().MatchString(second.Text) {
			second.Kind, second.Body = label, ""
			return false
		}
	}
	return i-above <= j-i // a title has more blank lines below it than the first board has
}

// isListed reports whether l is a puzzle on one line.
func (r *reader) isListed(l *Line) bool {
	return l != nil && (l.Kind == Content || l.Kind == label && l.cue.role < start) && r.isOneLine(l.Body)
}

// readBoard makes a record of the lines that a frame marks out, or several if they are a list of boards.
func (r *reader) readBoard(f Frame) {
	f.End = max(f.End, 1)
	first, rows, record := r.Peek(0), r.Peek(f.Start), &r.row
	*record = Record{Line: first.Number, BoardLine: rows.Number, Board: r.Text(f.Start, f.End), Err: f.Err}
	record.Err = cmp.Or(r.Peek(f.End-1).err, record.Err)
	title := ""
	if r.titled {
		title = r.lastTitle
	} else if first.name != "" && !r.dialect.IsProse(first) {
		title = first.name
	}
	if name := rows.name; phrase.IsNumber(name) && f.End == f.Start+1 {
		record.ID = cmp.Or(strings.TrimLeft(name, "0"), "0")
	} else if strings.Contains(name, "x") && name[0] <= '9' {
		record.Size = name
	}
	r.drop(f.End)
	for f.CutOff && r.Peek(0) != nil && r.Peek(0).Kind == Content {
		r.drop(1)
	}
	var items []string
	if !f.Sound {
		items = r.listed(record.Board)
	}
	if r.number.line > 0 {
		r.explainNumber(record, f.End == 1, len(items))
	}
	if len(items) > 1 && r.cue == (cue{goal, true}) {
		record.Err = lines.Errorf(`several boards are labelled as the goal; ` +
			`write "start = ..." and "goal = ..." on lines of their own`).At(record.Line)
		r.cue = cue{}
	}
	if items == nil || record.Err != nil {
		r.addBoard(record, r.cue, r.titled, title)
	} else {
		for _, record.Board = range items {
			r.addBoard(record, cue{}, false, "")
		}
	}
	r.titled, r.cue, r.inList, r.afterBlank, r.begun = false, cue{}, f.End == 1, false, true
}

// readNumber sets a number aside until the board below it shows what it means.
func (r *reader) readNumber(l *Line) {
	if r.number.line > 0 && r.mayCount() {
		r.promised, r.begun = r.number, true
	} else if r.number.line > 0 {
		r.refuseNumber()
	}
	n, _ := strconv.ParseFloat(strings.Trim(l.Body, spaces+`,;|"'`+Openers+Closers), 64) // the Dialect found it a number
	r.number = numberLine{l.Number, int(n)}
	r.drop(1)
}

func (r *reader) mayCount() bool { return !r.begun && r.number.value > 0 && !r.Side }

func (r *reader) refuseNumber() {
	r.settle()
	r.refuse(r.number.line, lines.Errorf("%d is neither a board nor the side of the next; remove it", r.number.value))
}

// explainNumber takes the number above a board for its side, or for a count of boards.
func (r *reader) explainNumber(record *Record, oneLine bool, items int) {
	n := r.number.value
	width, height := r.dialect.Measure(record.Board)
	switch fits := width == n && height == n && n > 0; {
	case r.mayCount() && (r.Count || n == 1 || items > 1 || !fits && r.hasMore()):
		r.promised = r.number
	case fits && r.mayCount():
		r.promised, r.countIsSide, record.Line = r.number, true, r.number.line
	case fits && r.countIsSide:
		r.promised, record.Line = numberLine{}, r.number.line
	case !fits && oneLine && (r.begun || n < 1):
		r.refuseNumber()
	case fits, width == 0: // an invalid board will get an error of its own
		record.Line = r.number.line
	default:
		record.Line = r.number.line
		record.Err = lines.Errorf("%d is neither the size of the board below (it is %dx%d) nor a count of boards; "+
			"correct or remove it ({WithInput size} or {WithInput count} says which is meant)", n, width, height).At(record.Line)
	}
	r.number = numberLine{}
}

// hasMore reports whether another board follows, with no side above it.
func (r *reader) hasMore() bool {
	next, _ := r.After(-1)
	if next == nil {
		return false
	}
	body := strings.Trim(next.Body, spaces)
	return !phrase.IsNumber(body) || len(body) > 3
}

// finish ends the input.
func (r *reader) finish() {
	if r.number.line > 0 {
		r.refuseNumber()
	}
	if r.cue == (cue{goal, true}) {
		if !r.open.titled && !r.open.keyed { // so that a closing "The end" does not spoil the last board of a list
			r.settle()
		}
		r.addFault(lines.Errorf("no board follows %s; put the goal below it, or remove it", lines.Show(r.lastTitle)).At(r.titleLine))
	}
	if r.sent == 1 && r.answered && len(r.held) == 0 && r.waits() && r.open.titled && r.mayBePair("", r.open.title) {
		r.open.Err = errTwoReadings(r.open.Line).At(r.open.Line)
	}
	r.settle()
	if g := &r.leading; r.sent == 0 && g.Goal != "" { // a lone board is the puzzle, even if it is labelled as a goal
		if !r.Keys && numbersIn(g.Goal) == 0 && !strings.ContainsAny(r.lastTitle, ":=") && r.isBoard(r.lastTitle+"\n"+g.Goal) {
			g.Err = lines.Errorf("%s could be a title or a row; put a colon after it, or give --input grid",
				lines.Show(r.lastTitle)).At(r.titleLine)
		}
		r.send(&Record{Line: g.Line, BoardLine: g.Line, Board: g.Goal, Err: g.Err})
	} else {
		r.dropLeading()
	}
	if n := r.promised.value; n > 0 && n != r.sent && (!r.countIsSide || r.sent > 1) {
		r.refuse(r.promised.line, lines.Errorf("the first number promises %s, but the input has %d; "+
			"correct or remove it, or give {WithInput size} if it is their side", phrase.Count(n, "board"), r.sent))
	}
}
