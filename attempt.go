package slide

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/grid"
	"github.com/slide/slide/internal/text/tiles"
)

// Spelling is a way of writing a solution down.
type Spelling uint8

// The spellings. [Solver.Verify] tells them apart by itself, but for the first two,
// which are exact opposites.
const (
	TileDirections Spelling = iota // letters, words or arrows for the way tiles slide
	GapDirections                  // the same for the way the gap moves
	TileLabels                     // the tiles to slide
	GapOffsets                     // what each move adds to the gap's cell
	BoardList                      // the board after each move
	LengthOnly                     // the fewest moves, or -1 for unsolvable
)

// String returns "tile", "gap", "numbers", "offsets", "boards" or "length".
func (s Spelling) String() string {
	return [...]string{"tile", "gap", "numbers", "offsets", "boards", "length"}[min(s, LengthOnly)]
}

// WithSpelling says how the moves given to [Solver.Verify] are written. With the
// default, [TileDirections], or with [GapDirections], the others are still
// recognised.
func WithSpelling(s Spelling) Option { return func(c *config) { c.spelling = s } }

// ReadAttempts is [Read] for boards that come with moves to be checked: a table
// with a column named moves, or lines that each have a board and then its moves.
func ReadAttempts(r io.Reader, options ...Option) iter.Seq[Entry] {
	return readEntries(tiles.ReadAttempts, r, options)
}

// attempt is somebody's solution, played out under one reading.
type attempt struct {
	start    Board
	metric   Metric
	spelling Spelling

	codes []uint16 // of the board so far
	gap   int      // where the last move left one
	moves []Move   // the first keptMoves, in the metric
	count int      // of the legal moves, in the metric
	last  Move
	fault error // why the next move is illegal
	claim int   // the length, for LengthOnly
}

// keptMoves is longer than any solution that can be proven shortest.
const keptMoves = 1 << 16

// unsolvableClaim is the length that says there is no solution.
const unsolvableClaim = -1

func newAttempt(start Board, metric Metric, spelling Spelling) *attempt {
	return &attempt{start: start, metric: metric, spelling: spelling, codes: start.appendCodes(nil), gap: start.Gaps()[0]}
}

// readAttempt plays text in the one spelling that suits it.
func readAttempt(start Board, text string, c *config) (*attempt, error) {
	text = tiles.MovesText(text)
	play := func(s Spelling) (*attempt, error) {
		a := newAttempt(start, c.metric, s)
		return a, a.read(text)
	}
	if c.spelling > GapDirections {
		return play(c.spelling)
	}
	// A reading that is legal throughout beats one that is not, and whether it
	// reaches the goal is no evidence.
	var legal, illegal []*attempt
	_, unreadable := play(c.spelling)
	if !strings.ContainsFunc(text, func(r rune) bool { return r > '9' && r != '[' && r != ']' }) { // only numbers
		_, unreadable = play(TileLabels)
	}
	for _, s := range []Spelling{BoardList, c.spelling, TileLabels, GapOffsets} {
		switch a, err := play(s); {
		case err != nil:
		case s == BoardList:
			return a, nil
		case a.fault != nil:
			illegal = append(illegal, a)
		case len(legal) == 0 || !slices.Equal(a.moves, legal[0].moves):
			legal = append(legal, a)
		}
	}
	if claim, err := play(LengthOnly); err == nil {
		// One number is a length, unless as a move it is the whole solution.
		t, _ := c.goal.resolve(start) // the caller has
		if i := slices.IndexFunc(legal, func(a *attempt) bool { return a.count > 0 && t.reached(a.codes) }); i >= 0 {
			return legal[i], nil
		}
		return claim, nil
	}
	switch {
	case len(legal) > 1:
		return nil, fmt.Errorf("the moves are legal read in two ways; give --moves %v or --moves %v", legal[0].spelling, legal[1].spelling)
	case len(legal) == 1:
		return legal[0], nil
	case len(illegal) > 0:
		return slices.MaxFunc(illegal, func(a, b *attempt) int { return a.count - b.count }), nil
	}
	return nil, unreadable
}

// read plays text up to its first illegal move. The error says that it is not in
// the attempt's spelling at all.
func (a *attempt) read(text string) error {
	strokes, play := tiles.Labels(text), a.playLabel
	switch a.spelling {
	case LengthOnly:
		return a.readClaim(text)
	case BoardList:
		return a.readBoards(text)
	case GapOffsets:
		play = a.playOffset
	case TileDirections, GapDirections:
		strokes, play = tiles.Directions(text), a.playDirection
	case TileLabels:
	}
	for s, err := range strokes {
		if err == nil {
			err = play(s)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *attempt) readClaim(text string) (err error) {
	if slices.Contains([]string{"unsolvable", "impossible", "no solution", "no solution possible"}, strings.ToLower(strings.Trim(text, ".!"))) {
		a.claim = unsolvableClaim
		return nil
	}
	if a.claim, err = strconv.Atoi(text); err != nil || a.claim < unsolvableClaim {
		return errors.New("the answer is not a length; write one whole number, or -1 for unsolvable")
	}
	return nil
}

func (a *attempt) readBoards(text string) error {
	if len(text) < a.start.Cells() {
		return errors.New("the moves are not a list of boards; leave out --moves")
	}
	n := 0
	for e := range tiles.Boards(text, a.start.grid()) {
		if n++; e.Err != nil {
			if n == 1 {
				return fmt.Errorf("the first board of the solution: %w", e.Err)
			}
			a.fail("the board after it cannot be read: %v", e.Err)
		} else if n > 1 || !slices.Equal(e.Grid.Cells, a.codes) { // the start may be left out
			a.playBoard(e.Grid.Cells)
		}
	}
	return nil
}

func (a *attempt) fail(format string, args ...any) {
	if a.fault == nil {
		a.fault = fmt.Errorf(format, args...)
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
		// Steps that follow each other along a line are one push.
		if a.metric == Multi && a.count > 0 && a.last.Dir == m.Dir && next == a.last.Cell {
			a.count--
			a.moves = a.moves[:min(a.count, len(a.moves))]
		}
		if a.count < keptMoves {
			a.moves = append(a.moves, m)
		}
		a.count, a.last, a.gap = a.count+1, m, m.Cell
	}
}

// moveGap slides whatever tile the gap meets in a direction.
func (a *attempt) moveGap(d Direction) {
	if cell, ok := a.start.shape().Step(a.gap, grid.Dir(d)); ok {
		a.move(Move{cell, d.Opposite()})
	} else {
		a.fail("the gap is at the edge, so it cannot move %v and no tile can slide %v", d, d.Opposite())
	}
}

func (a *attempt) playDirection(s tiles.Stroke) error {
	d := Direction(s.Dir)
	switch {
	case s.Row > 0:
		if s.Row > a.start.Height() || s.Column > a.start.Width() {
			a.fail("there is no row %d, column %d", s.Row, s.Column)
		}
		a.move(Move{(s.Row-1)*a.start.Width() + s.Column - 1, d})
	case s.Tile != "": // with a tile named, the direction can only be the tile's
		a.spelling = TileDirections
		return a.moveTile(s.Tile, func(m Move) bool { return m.Dir == d })
	case a.count == 0 && len(a.start.Gaps()) > 1:
		return errors.New("with several gaps a direction does not say which tile moves; write moves like r2c3U, or 4 up")
	default:
		if a.spelling == TileDirections {
			d = d.Opposite()
		}
		for range s.Times {
			a.moveGap(d)
		}
	}
	return nil
}

func (a *attempt) playLabel(s tiles.Stroke) error {
	return a.moveTile(s.Tile, func(Move) bool { return true })
}

// moveTile makes the one move of a tile with some label that fits.
func (a *attempt) moveTile(label string, fits func(Move) bool) error {
	if !a.start.hasTile(label) {
		return fmt.Errorf("there is no tile %.24q; write directions (U, D, L, R, words or arrows) or the tiles to slide", label)
	}
	moves := slices.DeleteFunc(a.legal(), func(m Move) bool { return a.start.label(a.codes[m.Cell]) != label || !fits(m) })
	switch {
	case len(moves) == 0 || a.fault != nil:
		a.fail("tile %s cannot slide there: no gap is beside it that way", label)
	case len(moves) == 1:
		a.move(moves[0])
	default:
		return fmt.Errorf("move %d could be any of %d moves of a tile %s; write moves like r2c3U", a.count+1, len(moves), label)
	}
	return nil
}

// legal returns the moves that can be made now.
func (a *attempt) legal() []Move {
	gaps := []int{a.gap}
	if a.start.labels != "" && !a.start.ordinary() {
		gaps = a.start.with(a.codes).Gaps()
	}
	return a.start.movesInto(gaps, a.metric, func(cell int) uint16 { return a.codes[cell] })
}

func (a *attempt) playOffset(s tiles.Stroke) error {
	offset, _ := strconv.Atoi(s.Tile) // 0 is no offset
	offsets := a.start.shape().Offsets()
	d := slices.Index(offsets[:], offset)
	if d < 0 {
		return fmt.Errorf("%.24q is not an offset of the gap; those are 1, -1, %d and %d", s.Tile, offsets[1], offsets[0])
	}
	a.moveGap(Direction(d))
	return nil
}

func (a *attempt) playBoard(codes []uint16) {
	for _, m := range a.legal() {
		if after := slices.Clone(a.codes); codes[m.Cell] == tiles.Gap && a.start.push(after, m) == nil && slices.Equal(after, codes) {
			a.move(m)
			return
		}
	}
	a.fail("no single move leads to the next board")
}
