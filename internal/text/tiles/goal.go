package tiles

import (
	"strings"

	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
)

// A Goal is a name ("last", "first" or "snail") or a board. The zero Goal is none.
type Goal struct {
	Name string
	Grid *Grid
}

func goalName(text string) string {
	return strings.ToLower(strings.Trim(lines.Fold(text), spaces+quotes+",;\n"))
}

func isGoalName(text string) bool {
	return len(text) < 64 && isOneOf(goalName(text), "last", "first", "snail")
}

// ParseGoal reads the contents of a file that holds one goal, which may have repeats, several
// gaps, walls and wildcards. If it holds a start too, that is passed over.
func ParseGoal(text string, o Options) (Goal, error) {
	if err := o.Check(); err != nil {
		return Goal{}, err
	}
	o.Goal, o.Free = nil, true
	r, err := only(lines.Decode(text), o)
	if err != nil {
		return Goal{}, err
	}
	if r.Goal != "" && !r.IsRow() {
		r.Board, r.Goal = r.Goal, ""
	}
	if isGoalName(r.Board) {
		return Goal{Name: goalName(r.Board)}, nil
	}
	c, err := (&parser{Options: o}).read(&r, &Entry{})
	return Goal{Grid: &c.grid}, err.OrNil()
}

// goal reads a record's goal. A goal whose cells are all on one line takes its shape from the board.
func (p *parser) goal(r *records.Record, o Options) (Goal, *lines.Error) {
	switch c := p.lastGoal; {
	case r.Goal == "":
		return Goal{}, nil
	case c.text == r.Goal && c.width == o.Width && c.height == o.Height:
		return Goal{Grid: c.grid}, nil
	case isGoalName(r.Goal):
		return Goal{Name: goalName(r.Goal)}, nil
	}
	o.Goal, o.Free = nil, true
	c, err := parseField(r.Goal, o)
	if err == nil {
		p.lastGoal = cachedGoal{r.Goal, o.Width, o.Height, &c.grid}
	} else if shape, boardErr := parseField(r.Board, o); boardErr == nil {
		o.Width, o.Height = shape.grid.Width, shape.grid.Height
		c, err = parseField(r.Goal, o)
	}
	if err != nil {
		return Goal{}, lines.Errorf("the goal %s is not last, first, snail or a board (%v)", lines.Show(strings.TrimSpace(r.Goal)), err)
	}
	return Goal{Grid: &c.grid}, nil
}

// A cachedGoal saves reading the same goal for every row.
type cachedGoal struct {
	text          string
	width, height int
	grid          *Grid
}
