package records

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/slide/slide/internal/text/lines"
)

// This file joins the boards of loose text to their goals and settings. A goal belongs to
// the board before it, unless the first goal comes before any board: then each holds for
// all the boards up to the next. In a block puzzle file, a key that comes again begins the
// next puzzle, and nothing carries over.

// maxHeld is the most boards that are held back to see whether a goal follows them.
const maxHeld = 64

type pairing struct {
	open  draft   // the puzzle being gathered
	held  []draft // the boards before it, which have no goal
	keyed bool    // the next board stands after "board:", as in a block puzzle file

	leading     draft // the goal that holds for the boards below it
	leadingUsed bool  // some board has taken that goal
	answered    bool  // the last board was yielded with no goal, so a goal that comes now is too late
}

// A draft is a puzzle that has not been yielded, since more of it may follow.
type draft struct {
	Record
	cue       cue
	titled    bool
	title     string // the title above the board, or else the name before it on its line
	keyed     bool   // it is written as a block puzzle file
	goalFirst bool   // its goal came before its board
}

// waits reports whether a board is waiting for its goal.
func (p *pairing) waits() bool { return p.open.BoardLine > 0 && p.open.Goal == "" }

// addBoard takes in a board or a goal.
func (r *reader) addBoard(b *Record, c cue, titled bool, title string) {
	if c == (cue{goal, true}) || r.Pairs && r.waits() {
		r.addGoal(b)
		return
	}
	d := &r.open
	if d.BoardLine > 0 {
		r.close()
	}
	if len(r.held) > 0 && !titled && title == "" && !r.Pairs && !r.isBoard(b.Board) { // a bad entry pairs with no held board
		r.release()
	}
	if c == (cue{start, true}) && len(r.held) == 1 && !r.held[0].titled { // a goal below is this start's, not the held board's
		r.release()
	}
	alone := !titled && !r.Pairs && !r.goalMayFollow()
	if alone && d.Line == 0 && len(r.held) == 0 { // nothing is pending, so long lists skip the draft
		r.sendWithGoal(b, true)
		return
	}
	d.Line, d.Err = cmp.Or(d.Line, b.Line), cmp.Or(d.Err, b.Err)
	d.BoardLine, d.Board, d.ID, d.Size = b.BoardLine, b.Board, b.ID, b.Size
	d.cue, d.titled, d.title, d.keyed, r.keyed = c, titled, title, d.keyed || r.keyed, false
	switch {
	case d.keyed || r.Keys && d.Goal != "": // more keys may follow
	case d.Goal != "" || r.leading.Goal != "" || alone:
		r.settle()
	}
}

// goalMayFollow reports whether a title, a name or a key comes next, in what has arrived.
func (r *reader) goalMayFollow() bool {
	if r.Bare {
		return false
	}
	next := r.arrived()
	if next == nil || next.numeric {
		return false
	}
	named := next.name != "" && !unicode.IsDigit(rune(next.name[0]))
	return next.Kind == label || named || next.Kind == Content && r.dialect.IsProse(next)
}

func (r *reader) addGoal(g *Record) {
	d := &r.open
	if d.Goal != "" {
		r.close()
	}
	r.dropLeading()
	switch {
	case d.BoardLine == 0 && r.answered && !d.keyed:
		r.refuse(g.Line, lines.Errorf(`this goal comes too late: the board above it has been answered; `+
			`put "Start:" above that board, or the goal first`))
		return
	case d.BoardLine > 0 && !d.keyed && (len(r.held) > 0 || r.answered && !d.cue.sure):
		err := lines.Errorf("the goal on line %d follows several boards; put it above them all, or after each", g.Line)
		for i := range r.held {
			r.held[i].Err = err.At(r.held[i].Line)
		}
		d.Err = err.At(d.Line)
	}
	d.Line, d.Goal, d.goalFirst, d.Err = cmp.Or(d.Line, g.Line), g.Board, d.BoardLine == 0, cmp.Or(d.Err, g.Err)
	if d.BoardLine > 0 && !r.Keys {
		r.settle()
	}
}

// addSetting takes in a line of a block puzzle file such as "rules: free".
func (r *reader) addSetting(line int, key, value string) {
	field := map[string]*string{
		"version":    &r.open.Version,
		"rules":      &r.open.Rules,
		"along":      &r.open.Along,
		"gates":      &r.open.Gates,
		"goal-means": &r.open.GoalMeans,
	}[key]
	if *field != "" {
		r.close()
	}
	*field, r.open.Line, r.open.keyed = value, cmp.Or(r.open.Line, line), true
}

// addFault gives the puzzle being gathered an error, unless it has one.
func (r *reader) addFault(err *lines.Error) {
	r.open.Line, r.open.Err = cmp.Or(r.open.Line, err.Line), cmp.Or(r.open.Err, err)
}

// close ends the puzzle being gathered, and yields it unless a goal may yet be meant for it.
func (r *reader) close() {
	d := &r.open
	if d.Goal != "" && !d.keyed && d.goalFirst {
		r.leading, r.leadingUsed = *d, d.BoardLine > 0
	}
	switch {
	case d.Line == 0, d.BoardLine == 0 && r.leading.Line == d.Line:
	case d.BoardLine == 0:
		r.release()
		r.refuse(d.Line, cmp.Or(d.Err, lines.Errorf("there is no board; draw one below board:")))
	case d.Goal == "" && r.Pairs:
		r.refuse(d.Line, lines.Errorf("this board has no goal after it; add one, or drop {WithInput pair}"))
	case d.Goal == "" && !d.keyed && r.leading.Goal == "":
		if len(r.held) == maxHeld {
			r.release()
		}
		r.held = append(r.held, *d)
	default:
		r.release()
		r.sendWithGoal(&d.Record, !d.keyed)
	}
	r.open = draft{}
}

// settle yields all that is gathered or held.
func (r *reader) settle() {
	if r.open.Line > 0 {
		r.close()
	}
	r.release()
}

// release yields the held boards. If they come in twos, each two may be a start and its goal. They are joined
// if one's title speaks of a start and the other's of a goal. If the titles merely differ, both are refused.
func (r *reader) release() {
	paired := len(r.held) > 0 && len(r.held)%2 == 0 && !r.List
	for two := range slices.Chunk(r.held, 2) {
		paired = paired && ((two[0].cue.role == goal) != (two[1].cue.role == goal) || r.alternates(two))
	}
	for two := range slices.Chunk(r.held, 2) {
		d, g := &two[0], &two[len(two)-1]
		if d.cue.role == goal {
			d, g = g, d
		}
		switch {
		case paired && d.cue.role == start && g.cue.role == goal:
			d.Line, d.Goal, d.Err = two[0].Line, g.Board, cmp.Or(d.Err, g.Err)
			two = []draft{*d}
		case paired:
			d.Err, g.Err = errTwoReadings(g.Line).At(d.Line), errTwoReadings(g.Line).At(g.Line)
		}
		for i := range two {
			r.sendWithGoal(&two[i].Record, false)
		}
	}
	r.held = r.held[:0]
}

// alternates reports whether two held boards repeat the titles of the first two, and might be a start and its goal.
func (r *reader) alternates(two []draft) bool {
	return sameTitle(two[0].title, r.held[0].title) && sameTitle(two[1].title, r.held[1].title) &&
		(two[0].title != "" || r.sent == 0) && r.mayBePair(two[0].title, two[1].title)
}

// mayBePair reports whether boards with these titles might be a start and its goal, in any language.
func (r *reader) mayBePair(first, second string) bool {
	if r.List || r.HasGoal || sameTitle(second, "") || first == "" && numbersIn(second) > 0 {
		return false
	}
	return !sameTitle(first, second)
}

// sameTitle reports whether two titles have the same letters, so that at most a number differs.
func sameTitle(a, b string) bool {
	letters := func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}
	return strings.Map(letters, a) == strings.Map(letters, b)
}

func errTwoReadings(line int) *lines.Error {
	return lines.Errorf("the board on line %d could be a goal or another puzzle; give {WithInput pair} or {WithInput list}", line)
}

// sendWithGoal yields a record. If it inherits and has no goal, it takes the one that stands above the list.
func (r *reader) sendWithGoal(record *Record, inherits bool) {
	if record.Goal == "" && inherits && r.leading.Goal != "" {
		record.Goal, r.leadingUsed = r.leading.Goal, true
	}
	r.answered = record.Goal == "" && !record.IsRow()
	r.send(record)
}

// dropLeading forgets the goal that stood above a list, and yields an error if no board took it.
func (r *reader) dropLeading() {
	if g := &r.leading; g.Goal != "" && !r.leadingUsed {
		r.refuse(g.Line, lines.Errorf("this goal has no board; add the board to start from"))
	}
	r.leading = draft{}
}
