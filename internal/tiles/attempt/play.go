package attempt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/moves"
	"github.com/slide/slide/internal/text/tiles"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/grid"
)

// An Attempt is an answer, played in one spelling as far as its first illegal move.
type Attempt struct {
	Answer   moves.Answer
	Spelling Spelling
	// Count is the number of legal moves in the metric, and Moves has as many of them as the Reader keeps.
	Count int
	Moves []board.Move
	// Fault says why the next move is illegal, if there is one.
	Fault error
	// Solves says that all the moves are legal and reach the goal. OppositeSolves says that they are
	// directions which do not, but would if each were turned round.
	Solves, OppositeSolves bool

	reader     *Reader
	start      *board.Board
	base       int        // the number of the first row, column or cell: 0 or 1
	codes      []uint16   // of the board after the legal moves
	gap        int        // the gap that the last move left
	gaps       int        // how many the board has
	last       board.Move // of the legal moves
	read       int        // how many of the answer's steps or boards have been read
	unreadable error      // why the answer is not in this spelling at all
}

// End returns the board after the legal moves.
func (a *Attempt) End() board.Board { return a.start.With(a.codes) }

func (a *Attempt) legal() bool { return a.Fault == nil && a.unreadable == nil }

// equal reports whether two attempts make the same claim, or the same moves.
func (a *Attempt) equal(b *Attempt) bool {
	if a.Spelling == LengthOnly || b.Spelling == LengthOnly {
		return a.Spelling == b.Spelling && a.Answer.Length == b.Answer.Length
	}
	return a.legal() == b.legal() && a.Count == b.Count && slices.Equal(a.Moves, b.Moves) && slices.Equal(a.codes, b.codes)
}

// play plays an answer in one spelling, with rows, columns and cells numbered from base.
func (r *Reader) play(ctx context.Context, answer moves.Answer, spelling Spelling, base int) *Attempt {
	a := &Attempt{Answer: answer, Spelling: spelling, reader: r, start: &r.Start, base: base}
	gaps := r.Start.Gaps()
	a.codes, a.gap, a.gaps = r.Start.Codes(nil), gaps[0], len(gaps)
	a.unreadable = a.playAll(ctx)
	return a
}

// playAll, and each of the methods that play one step, returns an error if the answer is not in the Attempt's
// spelling. A move that is only illegal sets Fault, and the rest of the answer is then read but not played.
func (a *Attempt) playAll(ctx context.Context) error {
	steps, play := a.Answer.Labels(), a.playLabel
	switch a.Spelling {
	case LengthOnly:
		if a.Answer.Claim == moves.None {
			return errors.New("the answer is not a length; write one whole number, or -1 for unsolvable")
		}
		return nil
	case BoardList:
		return a.playBoards(ctx)
	case GapOffsets:
		play = a.playOffset
	case GapCells:
		play = a.playCell
	case TileDirections, GapDirections:
		steps, play = a.Answer.Directions(), a.playDirection
	}
	for s, err := range steps {
		a.read++
		if err == nil {
			err = play(s)
		}
		if err == nil && a.read%longAnswer == 0 {
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *Attempt) playBoards(ctx context.Context) error {
	if len(a.Answer.Text) < a.start.Cells() {
		return option.Errorf("the moves are not a list of boards; leave out {WithSpelling}")
	}
	for e := range a.Answer.Boards(a.start.Grid()) {
		a.read++
		switch {
		case len(a.Answer.Text) >= longAnswer && ctx.Err() != nil:
			return ctx.Err()
		case e.Err != nil && a.read == 1:
			return fmt.Errorf("the first board of the solution: %w", e.Err)
		case e.Err != nil:
			a.fail("the board after it cannot be read: %v", e.Err)
		case a.read > 1 || !slices.Equal(e.Grid.Cells, a.codes): // the list may begin with the start, which is no move
			a.playBoard(e.Grid.Cells)
		}
	}
	return nil
}

func (a *Attempt) playBoard(codes []uint16) {
	for _, m := range a.legalMoves() {
		if codes[m.Cell] == tiles.Gap && a.End().After(m) == a.start.With(codes) {
			a.move(m)
			return
		}
	}
	a.fail("no single move leads to the next board")
}

func (a *Attempt) playDirection(s moves.Step) error {
	d := grid.Dir(s.Dir)
	switch {
	case s.Placed:
		return a.playPlace(s)
	case s.Name != "": // with a tile named, the direction can only be the tile's
		a.Spelling = TileDirections
		return a.moveTile(s.Name, func(m board.Move) bool { return m.Dir == d })
	case a.Count == 0 && a.gaps > 1:
		return errors.New("with several gaps a direction does not say which tile moves; write moves like r2c3U, or 4 up")
	case a.Spelling == TileDirections:
		d = d.Opposite()
	}
	for range s.Times {
		a.moveGap(d)
	}
	return nil
}

func (a *Attempt) playPlace(s moves.Step) error {
	shape, row, column := a.start.Shape(), s.Row-a.base, s.Column-a.base
	if row < 0 || row >= shape.H || column < 0 || column >= shape.W {
		a.fail("there is no row %d, column %d", s.Row, s.Column)
	}
	cell := row*shape.W + column
	if s.Dir != moves.NoDir {
		a.move(board.Move{Cell: cell, Dir: grid.Dir(s.Dir)})
		return nil
	}
	a.Spelling = GapCells
	return a.visit(cell, fmt.Sprintf("row %d, column %d", s.Row, s.Column))
}

func (a *Attempt) playCell(s moves.Step) error {
	cell, err := strconv.Atoi(s.Name)
	if err != nil {
		return fmt.Errorf("%s is not a cell; number them row by row from 0, or write (row, column)", lines.Show(s.Name))
	}
	return a.visit(cell-a.base, "cell "+s.Name)
}

func (a *Attempt) playLabel(s moves.Step) error {
	return a.moveTile(s.Name, func(board.Move) bool { return true })
}

func (a *Attempt) playOffset(s moves.Step) error {
	offset, _ := strconv.Atoi(s.Name) // a word gives 0, which is not an offset either
	offsets := a.start.Shape().Offsets()
	d := slices.Index(offsets[:], offset)
	if d < 0 {
		return fmt.Errorf("%.24q is not an offset of the gap; those are 1, -1, %d and %d", s.Name, offsets[1], offsets[0])
	}
	a.moveGap(grid.Dir(d))
	return nil
}

// visit takes the gap to a cell. The answer may begin with the cell where the gap starts, which is no move.
func (a *Attempt) visit(cell int, name string) error {
	if a.read == 1 && cell == a.gap {
		return nil
	}
	return a.moveOne(func(m board.Move) bool { return m.Cell == cell }, "the gap cannot reach %s in one move", name)
}

// moveTile is moveOne for the moves of the tiles with a label.
func (a *Attempt) moveTile(label string, fits func(board.Move) bool) error {
	if a.start.HasTile(label) {
		return a.moveOne(func(m board.Move) bool { return fits(m) && a.start.Label(a.codes[m.Cell]) == label },
			"tile %s cannot slide there: no gap is beside it that way", label)
	}
	// A number, or a short word among the moves of a board with words on its tiles, names a tile that the
	// board lacks, which is an illegal move. Any other word shows that the answer is not in this spelling.
	number := strings.Trim(label, "0123456789") == ""
	lettered := a.start.Label(uint16(a.start.Kinds())) >= ":" // the last label begins with no digit
	if !number && (!lettered || a.Count == 0 || utf8.RuneCountInString(label) > a.start.LongestLabel()) {
		return moves.NotAMove(label)
	}
	a.fail("there is no tile %s", phrase.Printable(label))
	return nil
}

// moveOne makes the only legal move that fits accepts. If there is none, Fault is a format
// filled in with the name of what was to move.
func (a *Attempt) moveOne(fits func(board.Move) bool, format, name string) error {
	if !a.legal() {
		return nil
	}
	found := slices.DeleteFunc(a.legalMoves(), func(m board.Move) bool { return !fits(m) })
	switch len(found) {
	case 0:
		a.fail(format, name)
	case 1:
		a.move(found[0])
	default:
		return fmt.Errorf("move %d, %s, could be any of %d moves; write moves like r2c3U", a.Count+1, name, len(found))
	}
	return nil
}

func (a *Attempt) legalMoves() []board.Move {
	gaps := []int{a.gap}
	if a.gaps > 1 {
		gaps = a.End().Gaps()
	}
	return a.start.MovesInto(make([]board.Move, 0, 4), a.codes, gaps, a.reader.Multi)
}

// moveGap slides whatever tile the gap meets in a direction.
func (a *Attempt) moveGap(d grid.Dir) {
	cell, inside := a.start.Shape().Step(a.gap, d)
	switch m := (board.Move{Cell: cell, Dir: d.Opposite()}); {
	case a.Fault != nil:
	case !inside:
		a.fail("the gap is at the edge, so it cannot move %s and no tile can slide %s", board.Ways[d], board.Ways[m.Dir])
	case a.gaps == 1 && !a.start.IsWall(cell): // most steps of a long answer, and they cannot be illegal
		a.codes[a.gap], a.codes[cell] = a.codes[cell], tiles.Gap
		a.record(m)
	default:
		a.move(m)
	}
}

// move makes a move if all before it were legal and it is too.
func (a *Attempt) move(m board.Move) {
	if a.Fault != nil {
		return
	}
	next, inside := a.start.Shape().Step(m.Cell, m.Dir)
	if inside && !a.reader.Multi && a.codes[m.Cell] != tiles.Gap && a.codes[next] != tiles.Gap {
		a.fail("tile %s is not next to a gap on that side", a.start.Label(a.codes[m.Cell]))
		return
	}
	_, a.Fault = a.start.Push(a.codes, m)
	if a.Fault == nil {
		a.record(m)
	}
}

// record counts a move that has been made. A step that goes on with a push takes that push's place.
func (a *Attempt) record(m board.Move) {
	if a.reader.Multi && a.Count > 0 && a.last.Joins(a.start.Shape(), m) {
		a.Count--
		a.Moves = a.Moves[:min(a.Count, len(a.Moves))]
	}
	if a.Count < KeptMoves || a.reader.KeepAll {
		a.Moves = append(a.Moves, m)
	}
	a.Count, a.last, a.gap = a.Count+1, m, m.Cell
}

// fail sets Fault, unless an earlier move has.
func (a *Attempt) fail(format string, args ...any) {
	if a.Fault == nil {
		a.Fault = option.Errorf(format, args...)
	}
}
