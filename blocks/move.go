package blocks

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/tiles/grid"
)

// Metric says what counts as one move. There is no default: the zero Metric is an error.
type Metric string

// The metrics. The classic Klotski takes 81, 90 and 116 moves in them.
const (
	PerPiece    Metric = "piece"    // one piece along any path
	PerStraight Metric = "straight" // one piece any distance in a line
	PerStep     Metric = "step"     // one piece one cell
)

func (m Metric) check() error {
	if m != PerPiece && m != PerStraight && m != PerStep {
		return fmt.Errorf("there is no metric %q; use piece, straight or step", m)
	}
	return nil
}

// joins reports whether two steps in a row of one piece count as one move.
func (m Metric) joins(first, second slide.Direction) bool {
	return m == PerPiece || m == PerStraight && first == second
}

// Move slides a piece a cell at a time along a path.
type Move struct {
	Piece string
	Path  []slide.Direction
}

// String returns the piece, a colon and a letter for each step, such as "B:DDR".
func (m Move) String() string {
	text := []byte(m.Piece + ":")
	for _, d := range m.Path {
		text = append(text, d.Letter())
	}
	return string(text)
}

// MarshalText returns the text of [Move.String], which is also the move's form in JSON.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads what [Move.MarshalText] wrote. Use [Puzzle.ParseMoves] for text from people.
func (m *Move) UnmarshalText(text []byte) error {
	piece, letters, ok := strings.Cut(string(text), ":")
	if !ok || strings.Trim(letters, "UDLR") != "" {
		return fmt.Errorf("%s is not a move; write the piece and its steps, as in B:DDR", lines.Show(string(text)))
	}
	*m = Move{Piece: piece}
	for _, letter := range letters {
		m.Path = append(m.Path, slide.Direction(strings.IndexRune("UDLR", letter)))
	}
	return nil
}

// Signed returns a move as Rush Hour's are often written, such as "B+2" or "B-1", where + is right or
// down. A move that is not along its piece's length is as [Move.String] has it.
func (p Puzzle) Signed(m Move) string {
	i := indexOf(p.pieces, m.Piece)
	if i < 0 || len(m.Path) == 0 || !p.isCar(p.pieces[i]) {
		return m.String()
	}
	d := m.Path[0]
	turns := slices.ContainsFunc(m.Path, func(e slide.Direction) bool { return e != d })
	if turns || !p.lengthwise(p.pieces[i]).allows(grid.Dir(d)) {
		return m.String()
	}
	dx, dy := grid.Dir(d).Delta()
	return fmt.Sprintf("%s%+d", m.Piece, (dx+dy)*len(m.Path))
}

// Regroup returns the same steps as moves of a metric.
func Regroup(moves []Move, metric Metric) []Move { return slices.Collect(regrouped(moves, metric)) }

// regrouped yields the moves of [Regroup] one at a time.
func regrouped(moves []Move, metric Metric) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		var last Move
		for _, m := range moves {
			for _, d := range m.Path {
				if last.Path != nil && (last.Piece != m.Piece || !metric.joins(last.Path[0], d)) {
					if !yield(last) {
						return
					}
					last = Move{}
				}
				last.Piece, last.Path = m.Piece, append(last.Path, d)
			}
		}
		if last.Path != nil {
			yield(last)
		}
	}
}

// Apply returns the puzzle after a move, or as it was and an error.
func (p Puzzle) Apply(m Move) (Puzzle, error) {
	i := indexOf(p.pieces, m.Piece)
	if i < 0 {
		return p, errNoPiece(m.Piece)
	}
	piece, owners := p.pieces[i], p.owners()
	for _, d := range m.Path {
		cells, ok := p.step(piece, grid.Dir(d))
		if at := p.barredAt(piece, cells); at >= 0 {
			return p, fmt.Errorf("piece %s cannot go %v: it may not cross the gate at %s", piece.Name, d, place(p.shape, at))
		}
		if !ok {
			return p, fmt.Errorf("piece %s cannot go %v from %s", piece.Name, d, place(p.shape, piece.Cells[0]))
		}
		if at := blocker(owners, cells, i); at >= 0 {
			other := p.pieces[owners[at]].Name
			return p, fmt.Errorf("piece %s cannot go %v: piece %s is in the way at %s", piece.Name, d, other, place(p.shape, at))
		}
		piece.Cells = cells
	}
	return p.with(i, piece), nil
}

func errNoPiece(name string) error {
	return fmt.Errorf("there is no piece %s", cmp.Or(phrase.Printable(name), "there"))
}

func (p Puzzle) with(i int, piece Piece) Puzzle {
	p.pieces = slices.Clone(p.pieces)
	p.pieces[i] = piece
	return p
}

// owners returns the number of the piece on each cell, or -1.
func (p Puzzle) owners() []int {
	owners := slices.Repeat([]int{-1}, len(p.walls))
	for i, piece := range p.pieces {
		for _, cell := range piece.Cells {
			owners[cell] = i
		}
	}
	return owners
}

// blocker returns the first of some cells that is covered by a piece other than the given one, or -1.
func blocker(owners, cells []int, piece int) int {
	for _, cell := range cells {
		if owners[cell] >= 0 && owners[cell] != piece {
			return cell
		}
	}
	return -1
}

// Moves returns the legal moves in a metric: one for each place that each piece can get to, by
// a shortest path.
func (p Puzzle) Moves(metric Metric) (moves []Move) {
	owners := p.owners()
	for i := range p.pieces {
		for path, piece := range p.reach(i, owners, metric) {
			moves = append(moves, Move{piece.Name, path})
		}
	}
	return moves
}

// reach yields each path by which one move can take a piece to a new place, and the piece as it then stands.
func (p Puzzle) reach(i int, owners []int, metric Metric) iter.Seq2[[]slide.Direction, Piece] {
	type stop struct {
		Piece
		path []slide.Direction
	}
	return func(yield func([]slide.Direction, Piece) bool) {
		var seen [MaxCells]bool
		seen[p.pieces[i].Cells[0]] = true
		for queue := []stop{{Piece: p.pieces[i]}}; len(queue) > 0; queue = queue[1:] {
			at := queue[0]
			for _, d := range grid.Dirs {
				if len(at.path) > 0 && !metric.joins(at.path[0], slide.Direction(d)) {
					continue
				}
				if cells, ok := p.step(at.Piece, d); ok && blocker(owners, cells, i) < 0 && !seen[cells[0]] {
					next := stop{at.Piece, append(slices.Clone(at.path), slide.Direction(d))}
					next.Cells = cells
					seen[cells[0]], queue = true, append(queue, next)
					if !yield(next.path, next.Piece) {
						return
					}
				}
			}
		}
	}
}
