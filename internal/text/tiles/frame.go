package tiles

import (
	"slices"
	"strings"

	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
)

// This file finds where a board ends. The main evidence is repetition: rows of one board
// share no tiles, while neighbouring boards share nearly all. A line is named by its index in the
// window, and a board's end is the index after its last line.
//
// A line such as "1 2 3 0" is a 2x2 board or the top of a 4x4, and only the next line can
// tell. But a sound grid ends at a blank line, or with the last row of the size given,
// whatever follows, since its writer may be waiting for the answer.

// wide is the fewest cells at which a line that is a valid board is taken for one. A shorter row of a grid
// may be a valid board by chance.
const wide = 9

// dialect is the records.Dialect of tiles.
type dialect struct {
	Options
	w          *records.Window
	alwaysFree bool   // Options.Free as the caller gave it; Frame also sets that for each labelled board
	list       int    // how many cells the last board had, if it was on one line
	above      string // the text of the last board, if it was a grid
}

func newDialect(o Options) *dialect { return &dialect{Options: o, alwaysFree: o.Free} }

func (d *dialect) peek(i int) *line { return lineOf(d.w.Peek(i)) }

// after returns the first line past line i that is not blank, and its index.
func (d *dialect) after(i int) (*line, int) {
	l, j := d.w.After(i)
	return lineOf(l), j
}

// Measure implements records.Dialect.
func (d *dialect) Measure(text string) (width, height int) {
	var q quickBoard
	width, height = q.read(text, &d.Options)
	if width > 0 {
		return width, height
	}
	c, err := parseBoard(text, 1, d.Options, "")
	if err != nil {
		return 0, 0
	}
	return c.width, c.height
}

// isSound reports whether text is a valid board even with Options.Free off.
func (d *dialect) isSound(text string) bool {
	strict := dialect{Options: d.strict()}
	width, _ := strict.Measure(text)
	return width > 0
}

func (d *dialect) isValid(start, end int) bool { return d.isSound(d.w.Text(start, end)) }

func (d *dialect) isBoard(l *line) bool { return l.kind != other && d.isSound(l.body) }

// Frame implements records.Dialect.
func (d *dialect) Frame(w *records.Window) (f records.Frame) {
	// A labelled board may come with a goal that allows repeated tiles, walls or several gaps.
	d.w, d.Free = w, d.alwaysFree || w.Labelled
	above := d.above
	d.above = ""
	if end := d.quickEnd(); end > 0 {
		return records.Frame{End: end, Sound: true}
	}
	first := d.peek(0)
	switch {
	case w.Goal && (isGoalName(first.body) || d.isRemark(first) && !d.isProse(d.peek(1))):
		return records.Frame{End: 1}
	case d.isTitle(0):
		return records.Frame{Title: true, End: 1}
	case d.isNumberLine(0):
		return records.Frame{Number: true}
	}
	f = d.underDimensions()
	if f.End == 0 {
		f.End, f.CutOff = d.extent(0)
	}
	d.list = 0
	if f.End == 1 {
		d.list = max(len(first.cells), len(tokensOf(strings.ReplaceAll(first.body, "/", " "))))
	}

	if text := w.Text(f.Start, f.End); above != "" && !d.isSound(text) && d.isSound(above+"\n"+text) {
		f.Err = lines.Errorf("these are more rows of the board above, which the blank line ended too soon; remove that line")
		f.Err.Line = w.Peek(0).Number
	} else if f.End > 1 {
		d.above = text
	}
	return f
}

// quickEnd is the fast path of Frame. It returns the end of a plain board that is one line with its rows
// marked, one line as long as the board before, or a grid with a blank line below. Otherwise it returns 0.
func (d *dialect) quickEnd() int {
	var q quickBoard
	first := d.w.Peek(0).Body
	if width, _ := q.read(first, &d.Options); width > 0 && (q.rows > 0 || q.n == d.list && q.n > 4) {
		d.list = q.n
		return 1
	}
	width, _ := d.size()
	q = quickBoard{}
	hasOptions := d.slow || width > 0 || d.Input != "" && d.Input != inputAuto || d.Gap != ""
	if hasOptions || d.w.Patient || strings.ContainsAny(first, "/[,") || !scanTiles(&q, first) || q.n < 3 || q.n >= wide {
		return 0
	}
	end := 1
	for ; q.endRow(); end++ {
		l := d.w.Peek(end)
		if l != nil && l.Kind == records.Blank && end > 1 && q.seen == 1<<q.n-1 {
			d.list, d.above = 0, d.w.Text(0, end)
			return end
		}
		if l == nil || l.Kind != records.Content || strings.ContainsAny(l.Body, "/[,") || !scanTiles(&q, l.Body) {
			break
		}
	}
	return 0
}

// extent returns the end of the board that begins at line i, and whether the board was cut off at a limit.
func (d *dialect) extent(i int) (end int, cutOff bool) {
	switch l := d.peek(i); {
	case l.kind == opening:
		end = d.w.BracketEnd(i)
		text := d.w.Text(i, end)
		open, _ := records.Nesting(text)
		return end, open > records.MaxDepth || len(text) > records.MaxText/2 && open > 0
	case l.kind != cellRow || d.standsAlone(i):
		return i + 1, false
	}
	g := d.gather(i, true)
	// A few lines that make no grid may be a list, with a bad line among its boards.
	for j := i; j < g.end && g.end-i <= 4 && d.Input != inputGrid; j++ {
		if l := d.peek(j); len(l.cells) >= wide && d.isBoard(l) && !d.isValid(i, g.end) {
			return i + 1, false
		}
	}
	return g.end, g.tooLarge()
}

func (d *dialect) end(i int) int {
	end, _ := d.extent(i)
	return end
}

// standsAlone reports whether line i is a whole board, sound or not, rather than the first
// row of one.
func (d *dialect) standsAlone(i int) bool {
	l := d.peek(i)
	n := d.width(l)
	width, height := d.size()
	switch {
	case d.Input == inputGrid:
		return false
	case d.oneLine(), height == 1, n == d.list && n > 4:
		return true
	case width > 0 && d.mayRepeat():
		return n > width+1 || d.isBoard(l)
	case width > 0 && (n > 4 || hasGap(l)) && d.isBoard(l):
		return true
	case n >= wide && (len(l.tokens) == 1 || d.list > 0 || !d.w.Patient && hasGap(l) && d.peek(i+1).kind == other) && d.isBoard(l):
		return true
	}
	next, j := d.after(i)
	switch {
	case next.kind != cellRow:
		return true
	case n >= 4 && !d.mayRepeat() && make(tally).add(l.cells).holds(next.cells):
		return true
	case alike(n, d.width(next)):
		return d.isBoard(l) && d.isBoard(next)
	}
	return d.isBoard(next) || (n >= wide || j > i+1 || d.isProse(next)) && d.isBoard(l)
}

// alike reports whether lines of n and m cells could be rows of one grid. They may differ by one, since
// the gap may be left blank.
func alike(n, m int) bool { return n-1 <= m && m <= n+1 }

// width returns the number of cells in a line, taken as a row.
func (d *dialect) width(l *line) int {
	if width, _ := d.size(); width == 1 {
		return len(l.tokens)
	}
	return len(l.cells)
}

// A tally is the set of cells seen so far.
type tally map[string]bool

func (t tally) add(cells []string) tally {
	for _, cell := range cells {
		t[Canonical(cell)] = true
	}
	return t
}

// shared returns how many of cells have been seen.
func (t tally) shared(cells []string) int {
	n := 0
	for _, cell := range cells {
		if t[Canonical(cell)] {
			n++
		}
	}
	return n
}

// holds reports whether most of cells have been seen before, which is more repetition than a typo explains.
func (t tally) holds(cells []string) bool { return 2*t.shared(cells) > len(cells) }

// A draft is a grid whose rows are being gathered.
type draft struct {
	start, end  int
	rows, width int
	cells       []string
	text        int // the total length of its lines
	seen        tally
	marked      bool // a gap has been seen
	compact     bool // its rows are single tokens, to be cut up
}

// cellsOf returns the cells of l, taken as a row of g.
func (g *draft) cellsOf(l *line) []string {
	if g.compact {
		return l.cells
	}
	return l.tokens
}

func (g *draft) add(l *line, place int) {
	cells := g.cellsOf(l)
	g.marked = g.marked || g.rows > 0 && len(cells) != g.width ||
		slices.ContainsFunc(cells, func(cell string) bool { return isGapMark(Canonical(cell)) })
	g.end, g.rows, g.width = place+1, g.rows+1, max(g.width, len(cells))
	g.cells, g.text = append(g.cells, cells...), g.text+len(l.body)
	g.seen.add(cells)
}

func (g *draft) tooLarge() bool {
	return g.rows > MaxSide || len(g.cells) > MaxCells || g.text > records.MaxText
}

// gather returns the grid whose first row is line i. If bridge is set, the grid may have blank
// lines among its rows.
func (d *dialect) gather(i int, bridge bool) *draft {
	g := &draft{start: i, seen: tally{}}
	width, height := d.size()
	if width != 1 && len(d.peek(i).tokens) == 1 {
		next, _ := d.after(i)
		g.compact = len(next.tokens) <= 1
	}
	for place := i; ; {
		g.add(d.peek(place), place)
		if g.tooLarge() || g.rows == height && (d.mayRepeat() || d.isValid(g.start, g.end)) {
			return g
		}
		switch next := d.w.Peek(g.end); {
		case next == nil:
			return g
		case next.Kind == records.Broken: // the grid may have been cut short
			g.end++
			return g
		case next.Kind != records.Blank && d.continues(g):
			place = g.end
		case next.Kind == records.Blank && bridge && d.continuesPastBlank(g):
			_, place = d.after(g.end)
		default:
			return g
		}
	}
}

// continues reports whether the line right below g is another of its rows. If in doubt it says yes, so that
// a bad line makes the whole grid an error, instead of leaving a smaller grid that might pass for a board.
func (d *dialect) continues(g *draft) bool {
	next := d.peek(g.end)
	width, _ := d.size()
	switch {
	case next.kind != cellRow:
		return false
	case g.rows < 2 || d.Input == inputGrid || width > 0 && d.mayRepeat(), d.isOddRow(g, next):
		return true
	case (g.marked || g.rows >= g.width) && d.beginsAnother(g):
		return false
	case !g.seen.holds(g.cellsOf(next)):
		return true
	}
	// The tiles have begun to repeat. That is a second grid if g is square, or as many rows again follow.
	another := g.rows == g.width || d.hasRows(g.end, g.rows)
	return !another || d.mayRepeat() && !d.isValid(g.start, g.end)
}

// beginsAnother reports whether the line below g is a title or a size, or begins a board of
// another width.
func (d *dialect) beginsAnother(g *draft) bool {
	next := d.peek(g.end)
	switch n := len(g.cellsOf(next)); {
	case d.isProse(next) && !d.isBoard(next):
		return !d.isProse(d.peek(g.start)) && d.isTitle(g.end)
	case n == g.width, n == g.width-1 && !g.marked:
		return false
	}
	side := len(next.cells)
	return d.isNumberLine(g.end) || side >= wide && d.isBoard(next) ||
		side >= 2 && side <= MaxSide && d.hasRows(g.end, side) && d.isValid(g.end, g.end+side)
}

// isOddRow reports whether l is a row of g, though it looks like a title or a size.
func (d *dialect) isOddRow(g *draft, l *line) bool {
	row := d.peek(g.end - 1)
	if isLoneNumber(l) {
		return g.width == 2 && !g.marked && d.Input != inputSize && d.Input != inputCount && showsEmptyCell(l, row)
	}
	return d.isMistypedRow(l, row, g)
}

// hasRows reports whether n rows begin at i.
func (d *dialect) hasRows(i, n int) bool {
	cells, text := 0, 0
	for j := range n {
		l := d.peek(i + j)
		cells, text = cells+len(l.cells), text+len(l.body)
		if l.kind != cellRow || cells > MaxCells || text > records.MaxText {
			return false
		}
	}
	return true
}

// continuesPastBlank reports whether the rows after the blank line below g are more of the
// same grid.
func (d *dialect) continuesPastBlank(g *draft) bool {
	// A grid looks whole if it has no blank line within it, and marks a gap or is square.
	whole := g.rows > 1 && g.rows == g.end-g.start && (g.marked || g.rows == g.width)
	if d.Input == inputGrid || whole && !d.w.Patient && d.isValid(g.start, g.end) {
		return false
	}
	next, start := d.after(g.end)
	if next.kind != cellRow || !alike(g.width, len(g.cellsOf(next))) {
		return false
	}
	if !d.isOddRow(g, next) && (d.isTitle(start) || d.isNumberLine(start)) {
		return false
	}
	// Repeated tiles show that another board begins. A single one is taken for a typo, even in a short row.
	if cells := g.cellsOf(next); !d.mayRepeat() && g.seen.holds(cells) && g.seen.shared(cells) > 1 {
		return false
	}
	below := d.gather(start, false)
	if shared := g.seen.shared(below.cells); !d.mayRepeat() && shared > 1 && 3*shared > len(below.cells) {
		return false
	}
	if _, height := d.size(); height > 0 {
		return g.rows+below.rows <= height
	}
	if d.w.Labelled && g.rows > 1 && g.rows == below.rows && g.marked { // a start and a goal, with like tiles
		return false
	}
	return !d.isValid(start, below.end) || !d.isValid(g.start, g.end)
}
