package moves

import (
	"iter"
	"strings"
	"unicode"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
)

// A Class reads one class file: the rows of a table, or lines that each have a board and its
// moves, perhaps after a name.
type Class[B any] struct {
	// Row reads the board of a table's row.
	Row func(*records.Record) (B, error)
	// Board reads text that is exactly one board.
	Board func(text string) (B, error)
	// Same reports whether two boards are equal.
	Same func(a, b B) bool
	// AreMoves reports whether text is nothing but moves for a board, legal or not.
	AreMoves func(text string, b B) bool

	begun bool // a student's line has been seen
}

// An Attempt is one student's line. Its Moves may yet prove unreadable.
type Attempt[B any] struct {
	Line  int
	Name  string
	Board B
	Moves string
	Err   error // why there is no Board

	sure        bool // the Moves look like moves for the Board, so the line was cut in the right place
	awaitsMoves bool // the line is "Scramble: BOARD", so the moves may be on the next one
}

// heading matches the first words of a title or of a row of column names. Any other line is a
// student's, even with no board, since one who handed in nothing must not disappear.
var heading = lines.Pattern(`(?i)^\W*(?:(?:[\pL\d'-]+ )?` +
	`(?:class|course|homework|hw|assignment|exercise|week|lab|quiz|exam|test|section|` +
	`results|answers|solutions|submissions|puzzles?|boards?|klotski|rush hour)(?:\b|\d)|` +
	`(?:name|student|id)s?\W+(?:board|puzzle|moves|answer)|(?-i:[A-Z]{2,4} ?\d{3}\b[^:,;|\t]*$))`)

// Speed-solvers paste a board and its moves on two lines, under these labels.
var (
	scrambleLabel = lines.Pattern(`(?i)^\W*(?:scramble|board|puzzle|start)[ *]*:`)
	solutionLabel = lines.Pattern(`(?i)^\W*(?:solution|moves|answer)(?: ?\(.*?\))?[ *]*:`)
)

// Read yields an attempt for each student, or an error if there is none.
func (c *Class[B]) Read(all iter.Seq[*records.Record]) iter.Seq[Attempt[B]] {
	return func(yield func(Attempt[B]) bool) {
		var waiting *Attempt[B] // an attempt whose moves may be on the next line
		for r := range all {
			if last := waiting; last != nil {
				waiting = nil
				label := solutionLabel().FindString(head(r.Board))
				joins := label != "" && !r.IsRow()
				if joins {
					last.Moves = r.Board[len(label):]
				}
				if !yield(*last) {
					return
				}
				if joins {
					continue
				}
			}
			a, ok := c.attemptOf(r)
			if !ok {
				continue
			}
			c.begun, a.Line = true, r.Line
			if a.Err != nil {
				a.Err = lines.Errorf("%v", a.Err).At(r.Line)
			}
			if a.awaitsMoves {
				waiting = &a
			} else if !yield(a) {
				return
			}
		}
		if waiting != nil {
			yield(*waiting)
		} else if !c.begun {
			yield(Attempt[B]{Line: 1, Err: lines.Errorf("there is nothing to check; give a board and its moves on each line").At(1)})
		}
	}
}

func (c *Class[B]) attemptOf(r *records.Record) (Attempt[B], bool) {
	if r.Err == nil && !r.IsRow() {
		return c.cutLine(r.Board)
	}
	a := Attempt[B]{Name: r.ID, Moves: r.Moves}
	a.Board, a.Err = c.Row(r)
	if a.Err == nil && !r.HasMoves {
		a.Err = lines.Errorf("this board has no moves to check; put them in a column named moves")
	}
	return a, true
}

// cutLine reads the next line. It reports false for a heading above the first student.
func (c *Class[B]) cutLine(line string) (Attempt[B], bool) {
	if label := scrambleLabel().FindString(head(line)); label != "" {
		if b, err := c.Board(line[len(label):]); err == nil {
			return Attempt[B]{Board: b, awaitsMoves: true}, true
		}
	}
	a := c.cutNamed(line)
	if !c.begun && a.Err != nil && heading().MatchString(head(line)) && looksLikeWords(line) {
		return a, false
	}
	if a.Moves == "" && strings.EqualFold(a.Name, "goal") {
		a.Err = lines.Errorf("a class file cannot have a goal line; give --goal, or use a table with a goal column")
	}
	c.begun = true
	a.Name = phrase.Printable(a.Name)
	return a, true
}

var number = lines.Pattern(`\b\d+`)

// looksLikeWords reports whether text has too few numbers and rows to hold a board.
func looksLikeWords(text string) bool {
	return len(text) <= reach && len(number().FindAllString(text, 4)) < 4 && !strings.ContainsAny(text, "/[{")
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }
