package tiles

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
)

// Entry is one board of a list, or the reason it is unreadable.
type Entry struct {
	Line int    // the board's first line, from 1
	ID   string // a row's id, or a leading index
	Grid Grid

	// Goal is the board's own goal, which takes the place of Options.Goal. Entries may share its Grid.
	Goal Goal
	// Metric is "single", "multi" or "", and Moves the text of a solution, if a row has them.
	Metric, Moves string

	// Err, a *lines.Error, says why this board is unreadable. The entries after it are still read.
	Err error
}

// Read yields every board of a file, in constant memory. An input with no board, or one that
// fails, yields an Entry with Err.
func Read(r io.Reader, o Options) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		if err := o.Check(); err != nil {
			yield(Entry{Err: err})
			return
		}
		o.impliesGoal = !o.HasGoal
		p, empty := parser{Options: o}, true
		for record := range records.Read(r, newDialect(o), o.framing()) {
			empty = false
			if !yield(p.entry(record)) {
				return
			}
		}
		if empty {
			yield(Entry{Line: 1, Err: errNoBoard().At(1)})
		}
	}
}

// Unframed reads a class file, in which a line has a name and moves as well as a board. It yields a record
// for each row of a table, and one for each other line, whole.
func Unframed(r io.Reader, o Options) iter.Seq[*records.Record] {
	framing := o.framing()
	framing.Attempts = true
	return records.Read(r, newDialect(o), framing)
}

// RowReader returns a function that reads the rows of one file.
func RowReader(o Options) func(*records.Record) Entry { return (&parser{Options: o}).entry }

// Parse reads the contents of a file that holds exactly one board, in any form. Its errors are
// of type *lines.Error.
func Parse(text string, o Options) (Grid, error) {
	if err := o.Check(); err != nil {
		return Grid{}, err
	}
	if g, ok := readQuickly(text, o); ok { // which spares a plain board the decoding
		return g, nil
	}
	c, err := parseField(lines.Decode(text), o)
	return c.grid, err.OrNil()
}

// parseField is Parse for text that is already decoded.
func parseField(text string, o Options) (candidate, *lines.Error) {
	if g, ok := readQuickly(text, o); ok {
		return candidate{grid: g}, nil
	}
	if o.Input == inputPair {
		o.Input = inputAuto
	}
	r, err := only(text, o)
	switch {
	case err != nil:
		return candidate{}, err
	case r.Goal != "" && !r.IsRow():
		return candidate{}, lines.Errorf("there is a goal too, where only a board is expected; give it apart").At(r.Line)
	}
	return (&parser{Options: o}).read(&r, &Entry{})
}

// only returns the record of a text that should hold just one, or else an error.
func only(text string, o Options) (first records.Record, err *lines.Error) {
	if len(text) > records.MaxText {
		return first, errTooLong().At(1)
	}
	found := records.FirstTwo(text, newDialect(o), o.framing())
	switch len(found) {
	case 0:
		return first, errNoBoard().At(1)
	case 1:
		return found[0], found[0].Err
	}
	p := parser{Options: o}
	_, firstErr := p.read(&found[0], &Entry{})
	_, secondErr := p.read(&found[1], &Entry{})
	second := lines.Errorf("a second board begins where only one is expected; remove it").At(found[1].Line)
	return found[0], cmp.Or(firstErr, secondErr, second)
}

// A parser turns records into entries.
type parser struct {
	Options
	habit    string // the name of the last board's reading
	lastGoal cachedGoal
}

func (p *parser) entry(r *records.Record) Entry {
	e := Entry{Line: r.Line, ID: r.ID, Moves: r.Moves}
	if r.Err == nil && r.Goal == "" && r.Size == "" && r.Metric == "" {
		if g, ok := readQuickly(r.Board, p.Options); ok {
			e.Grid, p.habit = g, ""
			return e
		}
	}
	c, err := p.read(r, &e)
	if err != nil {
		e.Goal, e.Err = Goal{}, err
		return e
	}
	e.Grid, p.habit = c.grid, c.name
	if c.id != "" && !r.IsRow() {
		e.ID = cmp.Or(e.ID, strings.Clone(c.id))
	}
	if e.Goal == (Goal{}) {
		e.Goal.Grid = c.goal
	}
	if r.Cells != "" {
		e.Moves = placeMoves(r.Moves, r.Cells, e.Grid)
	}
	return e
}

// metrics has the names that a row may give to each metric.
var metrics = map[string]string{"": "", "single": "single", "stm": "single", "multi": "multi", "mtm": "multi"}

// read returns the board of a record, and fills in the goal and metric of e. An error in a row is put on the row's line.
func (p *parser) read(r *records.Record, e *Entry) (c candidate, err *lines.Error) {
	defer func() {
		if err != nil && (r.IsRow() || err.Line == 0) {
			err = err.At(r.Line)
		}
	}()
	if r.Err != nil {
		return c, r.Err
	}
	o := p.Options
	if r.Size != "" {
		width, height, err := ParseSize(r.Size)
		if err != nil {
			return c, lines.Errorf("size: %v", err)
		}
		if o.Width > 0 && (o.Width != width || o.Height != height) {
			return c, lines.Errorf("this board is %dx%d, but {WithSize} is %dx%d; drop one of them", width, height, o.Width, o.Height)
		}
		o.Width, o.Height = width, height
	}
	if r.Metric != "" {
		e.Metric = metrics[strings.ToLower(r.Metric)]
		if e.Metric == "" {
			return c, lines.Errorf("there is no metric %s; use single or multi, or rename the column", lines.Show(r.Metric))
		}
	}
	e.Goal, err = p.goal(r, o)
	if err != nil {
		return c, err
	}
	if e.Goal != (Goal{}) {
		o.Goal, o.impliesGoal = e.Goal.Grid, false
	}
	if r.IsRow() {
		return parseField(r.Board, o)
	}
	if g, ok := readQuickly(r.Board, o); ok {
		return candidate{grid: g}, nil
	}
	c, err = parseBoard(r.Board, r.BoardLine, o, p.habit)
	if err != nil && !strings.Contains(r.Board, "\n") && newDialect(o).isRemark(classify(r.Board)) {
		err = lines.Errorf("%s is not a board; write rows such as 1 2 3/4 5 6/7 8 0, or put # before a remark",
			lines.Show(strings.TrimSpace(r.Board))).At(r.BoardLine)
	}
	return c, err
}

// placeMoves joins the letters of a solution to the cells that they start from, as in
// "r2c3U", since with several gaps a letter alone is no move. It changes nothing unless
// there is a cell for each letter.
func placeMoves(letters, cells string, g Grid) string {
	if strings.Trim(letters, "UDLR") != "" || !slices.Contains(g.Cells[slices.Index(g.Cells, Gap)+1:], Gap) {
		return letters
	}
	numbers := strings.FieldsFunc(cells, func(c rune) bool { return strings.ContainsRune("[], \t\n", c) })
	if len(numbers) != len(letters) {
		return letters
	}
	var moves []byte
	for i, text := range numbers {
		cell, err := strconv.Atoi(text)
		if err != nil || cell < 0 {
			return letters
		}
		moves = fmt.Appendf(moves, "r%dc%d%c ", cell/g.Width+1, cell%g.Width+1, letters[i])
	}
	return strings.TrimSpace(string(moves))
}
