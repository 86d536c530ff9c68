package records

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/slide/slide/internal/text/lines"
)

// This file joins the boards of loose text to their goals and settings. A goal belongs to
// the board before it, unless the first goal comes before any board: then each holds for
// all the boards up to the next. In a block puzzle file, a key that comes again begins the
// next puzzle, and nothing carries over.

// maxHeld is how many titled boards wait to see whether a goal follows them.
const maxHeld = 64

type pairing struct {
	open  draft   // the puzzle being gathered
	held  []draft // the boards before it, which have no goal
	keyed bool    // the next board has the key of a block puzzle file

	leading     draft // the goal that holds for the boards below it
	leadingUsed bool
	paired      bool // some board has been given a goal
	answered    bool // the last board was yielded without one
}

type draft struct {
	Record
	cue       cue
	titled    bool
	keyed     bool // it is a block puzzle file
	goalFirst bool
}

// waits reports whether a board is waiting for its goal.
func (p *pairing) waits() bool { return p.open.BoardLine > 0 && p.open.Goal == "" }

// hasGoal reports whether the text has stated a goal, or seems to have.
func (p *pairing) hasGoal() bool {
	return p.paired || p.open.Goal != "" || len(p.held) > 0 && (p.open.cue.role == goal || p.held[len(p.held)-1].cue.role == goal)
}

// addBoard takes in a board or a goal.
func (r *reader) addBoard(b *Record, c cue, titled, isGrid bool) {
	if c == (cue{goal, true}) || r.Pairs && r.waits() {
		r.addGoal(b)
		return
	}
	d := &r.open
	if d.BoardLine > 0 {
		r.close()
	}
	alone := !titled && !r.Pairs && !r.goalMayFollow(isGrid)
	if alone && d.Line == 0 && len(r.held) == 0 { // nothing is pending, so long lists skip the draft
		r.sendWithGoal(b, true)
		return
	}
	d.Line, d.BoardLine, d.Board, d.ID, d.Size, d.Err = cmp.Or(d.Line, b.Line), b.BoardLine, b.Board, b.ID, b.Size, cmp.Or(d.Err, b.Err)
	d.cue, d.titled, d.keyed, r.keyed = c, titled, d.keyed || r.keyed, false
	switch {
	case d.keyed || r.Keys && d.Goal != "": // more keys may follow
	case d.Goal != "" || r.leading.Goal != "" || alone:
		r.settle()
	}
}

// goalMayFollow reports whether a title, a name or a key comes next. It never waits on a pipe: there it
// sees only the line below a grid, which was read to find the grid's end.
func (r *reader) goalMayFollow(isGrid bool) bool {
	var next *Line
	switch {
	case r.Bare:
	case r.stored:
		next, _ = r.After(-1)
	case isGrid && len(r.lines) > 0:
		next = r.lines[0]
	}
	return next != nil && (next.Kind == label || next.name != "" && !unicode.IsDigit(rune(next.name[0])) || next.Kind == Content && !next.numeric && r.dialect.IsProse(next))
}

func (r *reader) addGoal(g *Record) {
	d := &r.open
	if d.Goal != "" {
		r.close()
	}
	r.dropLeading()
	switch {
	case d.BoardLine == 0 && r.answered && !d.keyed:
		r.refuse(g.Line, lines.Errorf(`this goal comes too late: a pipe's boards are answered as they arrive; put "Start:" above the board, or name the file instead of piping it`))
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
		"version": &r.open.Version, "rules": &r.open.Rules, "along": &r.open.Along, "gates": &r.open.Gates, "goal-means": &r.open.GoalMeans,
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
	case d.Goal == "" && !d.keyed && r.leading.Goal == "" && len(r.held) < maxHeld:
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

// release yields the held boards. They may come in twos, of which one has words that hint at a
// goal. That is taken for the goal if the other's words hint at a start, and else both are
// refused. So are a labelled start and a board with an unknown title, such as "Output:".
func (r *reader) release() {
	hinted := len(r.held) > 0 && len(r.held)%2 == 0
	for two := range slices.Chunk(r.held, 2) {
		hinted = hinted && ((two[0].cue.role == goal) != (two[1].cue.role == goal) ||
			two[0].cue == cue{start, true} && two[1].titled && two[1].cue.role == none)
	}
	for i := 0; i < len(r.held); i++ {
		d := &r.held[i]
		if hinted {
			i++
			g, line := &r.held[i], d.Line
			if d.cue.role == goal {
				d, g = g, d
			}
			d.Line, d.Goal, d.Err = line, g.Board, cmp.Or(d.Err, g.Err)
			if d.cue.role != start || g.cue.role != goal {
				d.Err = lines.Errorf(`the words above line %d may make that board the goal; title the two "Start:" and "Goal:", or put # before the words`, g.Line).At(g.Line)
			}
		}
		r.sendWithGoal(&d.Record, false)
	}
	r.held = r.held[:0]
}

// sendWithGoal yields a record, which may inherit the goal that stands above it.
func (r *reader) sendWithGoal(record *Record, inherits bool) {
	if record.Goal == "" && inherits && r.leading.Goal != "" {
		record.Goal, r.leadingUsed = r.leading.Goal, true
	}
	r.paired, r.answered = r.paired || record.Goal != "", record.Goal == "" && !record.IsRow()
	r.send(record)
}

// dropLeading forgets the goal above, and refuses it if no board took it.
func (r *reader) dropLeading() {
	if g := &r.leading; g.Goal != "" && !r.leadingUsed {
		r.refuse(g.Line, lines.Errorf("this goal has no board; add the board to start from"))
	}
	r.leading = draft{}
}
