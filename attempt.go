package slide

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
	"github.com/slide/slide/internal/tiles/grid"
)

// attempt is somebody's solution, played out under one reading.
type attempt struct {
	stop     func() error // why to give up on a long answer, if there is a reason
	start    Board
	metric   Metric
	answer   moves.Answer
	spelling Spelling
	base     int // the number of the first row, column or cell

	codes   []uint16 // of the board so far
	gap     int      // where the last move left one
	gaps    int      // how many the board has
	moves   []Move   // in the metric, and only the first keptMoves unless keepAll
	keepAll bool
	count   int // of the legal moves, in the metric
	last    Move
	steps   int // how many were read before this one
	boards  int // how many were read, for BoardList

	fault      error // why the next move is illegal
	unreadable error // why the answer is not in this spelling at all
}

// keptMoves is longer than any solution that can be proven shortest.
const keptMoves = 1 << 16

// unsolvableClaim is the length that says there is no solution.
const unsolvableClaim = -1

// pollSteps is how many steps are played between looks at the clock.
const pollSteps = 1 << 14

func newAttempt(ctx context.Context, start Board, metric Metric, spelling Spelling) *attempt {
	gaps := start.Gaps()
	return &attempt{stop: ctx.Err, start: start, metric: metric, spelling: spelling, codes: start.appendCodes(nil), gap: gaps[0], gaps: len(gaps)}
}

func (a *attempt) legal() bool { return a.fault == nil && a.unreadable == nil }

// equal reports whether two attempts make the same claim, or the same moves.
func (a *attempt) equal(b *attempt) bool {
	if a.spelling == LengthOnly || b.spelling == LengthOnly {
		return a.spelling == b.spelling && a.answer.Length == b.answer.Length
	}
	return a.legal() == b.legal() && a.count == b.count && slices.Equal(a.moves, b.moves) && slices.Equal(a.codes, b.codes)
}

// read plays the answer up to its first illegal move. The error says that it is not in
// the attempt's spelling at all.
func (a *attempt) read() error {
	steps, play := a.answer.Labels(), a.playLabel
	switch a.spelling {
	case LengthOnly:
		if a.answer.Claim == moves.None {
			return errors.New("the answer is not a length; write one whole number, or -1 for unsolvable")
		}
		return nil
	case BoardList:
		return a.readBoards()
	case GapOffsets:
		play = a.playOffset
	case GapCells:
		play = a.playCell
	case TileDirections, GapDirections:
		steps, play = a.answer.Directions(), a.playDirection
	case TileLabels:
	}
	for s, err := range steps {
		if err == nil {
			err = play(s)
		}
		if err == nil && a.steps%pollSteps == pollSteps-1 {
			err = a.stop()
		}
		if err != nil {
			return err
		}
		a.steps++
	}
	return nil
}

func (a *attempt) readBoards() error {
	if len(a.answer.Text) < a.start.Cells() {
		return option.Errorf("the moves are not a list of boards; leave out {WithSpelling}")
	}
	for e := range a.answer.Boards(a.start.grid()) {
		a.boards++
		switch {
		case len(a.answer.Text) >= pollSteps && a.stop() != nil:
			return a.stop()
		case e.Err != nil && a.boards == 1:
			return fmt.Errorf("the first board of the solution: %w", e.Err)
		case e.Err != nil:
			a.fail("the board after it cannot be read: %v", e.Err)
		case a.boards > 1 || !slices.Equal(e.Grid.Cells, a.codes): // the start may be left out
			a.playBoard(e.Grid.Cells)
		}
	}
	return nil
}

func (a *attempt) fail(format string, args ...any) {
	if a.fault == nil {
		a.fault = option.Errorf(format, args...)
	}
}

// move makes a move if all before it were legal and it is too.
func (a *attempt) move(m Move) {
	if a.fault != nil {
		return
	}
	next, ok := a.start.shape().Step(m.Cell, grid.Dir(m.Dir))
	if ok && a.metric == Single && a.codes[m.Cell] != tiles.Gap && a.codes[next] != tiles.Gap {
		a.fail("tile %s is not next to a gap on that side", a.start.label(a.codes[m.Cell]))
	} else if a.fault = a.start.push(a.codes, m); a.fault == nil {
		a.record(m, next)
	}
}

// record counts a move that has been made, whose tile went to the cell next.
func (a *attempt) record(m Move, next int) {
	// Steps that follow each other along a line are one push.
	if a.metric == Multi && a.count > 0 && a.last.Dir == m.Dir && next == a.last.Cell {
		a.count--
		a.moves = a.moves[:min(a.count, len(a.moves))]
	}
	if a.count < keptMoves || a.keepAll {
		a.moves = append(a.moves, m)
	}
	a.count, a.last, a.gap = a.count+1, m, m.Cell
}

// moveGap slides whatever tile the gap meets in a direction.
func (a *attempt) moveGap(d Direction) {
	cell, ok := a.start.shape().Step(a.gap, grid.Dir(d))
	switch {
	case a.fault != nil:
	case !ok:
		a.fail("the gap is at the edge, so it cannot move %v and no tile can slide %v", d, d.Opposite())
	case a.gaps == 1 && !a.start.isWall(cell): // then it cannot be illegal
		a.codes[a.gap], a.codes[cell] = a.codes[cell], tiles.Gap
		a.record(Move{cell, d.Opposite()}, a.gap)
	default:
		a.move(Move{cell, d.Opposite()})
	}
}

func (a *attempt) playDirection(s moves.Step) error {
	d := Direction(s.Dir)
	switch {
	case s.Placed:
		return a.playPlace(s)
	case s.Name != "": // with a tile named, the direction can only be the tile's
		a.spelling = TileDirections
		return a.moveTile(s.Name, func(m Move) bool { return m.Dir == d })
	case a.count == 0 && a.gaps > 1:
		return errors.New("with several gaps a direction does not say which tile moves; write moves like r2c3U, or 4 up")
	case a.spelling == TileDirections:
		d = d.Opposite()
	}
	for range s.Times {
		a.moveGap(d)
	}
	return nil
}

func (a *attempt) playPlace(s moves.Step) error {
	row, column := s.Row-a.base, s.Column-a.base
	if row < 0 || row >= a.start.Height() || column < 0 || column >= a.start.Width() {
		a.fail("there is no row %d, column %d", s.Row, s.Column)
	}
	cell := row*a.start.Width() + column
	if s.Dir != moves.NoDir {
		a.move(Move{cell, Direction(s.Dir)})
		return nil
	}
	a.spelling = GapCells
	return a.visit(cell, fmt.Sprintf("row %d, column %d", s.Row, s.Column))
}

func (a *attempt) playCell(s moves.Step) error {
	cell, err := strconv.Atoi(s.Name)
	if err != nil {
		return fmt.Errorf("%s is not a cell; number them row by row from 0, or write (row, column)", lines.Show(s.Name))
	}
	return a.visit(cell-a.base, "cell "+s.Name)
}

// visit takes the gap to a cell. The cell where it starts may be written first.
func (a *attempt) visit(cell int, name string) error {
	if a.steps == 0 && cell == a.gap {
		return nil
	}
	return a.moveOne(func(m Move) bool { return m.Cell == cell }, "the gap cannot reach %s in one move", name)
}

func (a *attempt) playLabel(s moves.Step) error {
	return a.moveTile(s.Name, func(Move) bool { return true })
}

// moveTile makes the one move of a tile with some label that fits.
func (a *attempt) moveTile(label string, fits func(Move) bool) error {
	if a.start.hasTile(label) {
		return a.moveOne(func(m Move) bool { return fits(m) && a.start.label(a.codes[m.Cell]) == label },
			"tile %s cannot slide there: no gap is beside it that way", label)
	}
	// What looks like the board's labels is a tile that it lacks, and the rest is no move.
	number := strings.Trim(label, "0123456789") == ""
	lettered := a.start.labels != "" && a.start.label(uint16(a.start.kinds()))[0] > '9'
	if !number && (!lettered || a.count == 0 || utf8.RuneCountInString(label) > int(a.start.labelSize)) {
		return moves.NotAMove(label)
	}
	a.fail("there is no tile %s", phrase.Printable(label))
	return nil
}

// moveOne makes the only legal move that fits. If there is none, the fault is worded by a
// format and the name of what was to move.
func (a *attempt) moveOne(fits func(Move) bool, format, name string) error {
	if !a.legal() {
		return nil
	}
	found := slices.DeleteFunc(a.open(), func(m Move) bool { return !fits(m) })
	switch len(found) {
	case 0:
		a.fail(format, name)
	case 1:
		a.move(found[0])
	default:
		return fmt.Errorf("move %d, %s, could be any of %d moves; write moves like r2c3U", a.count+1, name, len(found))
	}
	return nil
}

// open returns the moves that can be made now.
func (a *attempt) open() []Move {
	gaps := []int{a.gap}
	if a.gaps > 1 {
		gaps = a.start.with(a.codes).Gaps()
	}
	return a.start.movesInto(gaps, a.metric, func(cell int) uint16 { return a.codes[cell] })
}

func (a *attempt) playOffset(s moves.Step) error {
	offset, _ := strconv.Atoi(s.Name) // 0 is no offset
	offsets := a.start.shape().Offsets()
	d := slices.Index(offsets[:], offset)
	if d < 0 {
		return fmt.Errorf("%.24q is not an offset of the gap; those are 1, -1, %d and %d", s.Name, offsets[1], offsets[0])
	}
	a.moveGap(Direction(d))
	return nil
}

func (a *attempt) playBoard(codes []uint16) {
	for _, m := range a.open() {
		if after := slices.Clone(a.codes); codes[m.Cell] == tiles.Gap && a.start.push(after, m) == nil && slices.Equal(after, codes) {
			a.move(m)
			return
		}
	}
	a.fail("no single move leads to the next board")
}
