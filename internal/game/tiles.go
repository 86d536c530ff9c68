package game

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide"
)

type tiles struct {
	board, target slide.Board
	ids           []int // of the tile on each cell, or -1
	goal          slide.Goal
	metric        slide.Metric
	solver        *slide.Solver
}

// Tiles returns a board as a Puzzle. It fails if the board does not fit the goal.
func Tiles(solver *slide.Solver, b slide.Board, goal slide.Goal, metric slide.Metric) (Puzzle, error) {
	target, err := goal.For(b)
	if err != nil {
		return nil, err
	}
	t, next := tiles{b, target, make([]int, b.Cells()), goal, metric, solver}, 0
	for cell, label := range b.Tiles() {
		if t.ids[cell] = -1; label != slide.Gap && label != slide.Wall {
			t.ids[cell] = next
			next++
		}
	}
	return t, nil
}

func (t tiles) String() string { return t.board.String() }
func (t tiles) Solved() bool   { return t.goal.Reached(t.board) }

func (t tiles) View() View {
	v := View{Width: t.board.Width(), Height: t.board.Height(), Pieces: make([]Piece, 1+slices.Max(t.ids))}
	for cell, id := range t.ids {
		label, want := t.board.Tile(cell), t.target.Tile(cell)
		if id >= 0 {
			v.Pieces[id] = Piece{ID: id, Label: label, Cells: []int{cell}, Home: label == want}
		}
		switch want {
		case slide.Wall:
			v.Walls = append(v.Walls, cell)
		case slide.Gap:
			v.Gaps = append(v.Gaps, cell)
		case slide.Wildcard:
		default:
			v.Goal = append(v.Goal, Piece{ID: len(v.Goal), Label: want, Cells: []int{cell}, Home: true})
		}
	}
	return v
}

func fromTile(m slide.Move) Move { return Move{m.Cell, []slide.Direction{m.Dir}} }

func (t tiles) Moves() (moves []Move) {
	for _, m := range t.board.MovesIn(slide.Multi) {
		moves = append(moves, fromTile(m))
	}
	return moves
}

// offset returns what a step adds to a cell's number.
func offset(width int, d slide.Direction) int {
	return [4]int{slide.Up: -width, slide.Down: width, slide.Left: -1, slide.Right: 1}[d&3]
}

func (t tiles) Apply(m Move) (Puzzle, error) {
	t.ids = slices.Clone(t.ids)
	for _, d := range m.Path {
		var err error
		if t.board, err = t.board.Apply(slide.Move{Cell: m.Cell, Dir: d}); err != nil {
			return nil, err
		}
		step := offset(t.board.Width(), d)
		for cell, carried := m.Cell, -1; ; cell += step {
			if t.ids[cell], carried = carried, t.ids[cell]; carried < 0 {
				break
			}
		}
		m.Cell += step
	}
	return t, nil
}

func (t tiles) Count(moves []Move) (count int) {
	filled, last := slices.Clone(t.ids), slide.Move{Cell: -1}
	for _, m := range moves {
		for _, d := range m.Path {
			step, gap := offset(t.board.Width(), d), m.Cell
			for ; filled[gap] >= 0; gap += step {
				if t.metric == slide.Single {
					count++
				}
			}
			if t.metric == slide.Multi && last != (slide.Move{Cell: gap, Dir: d}) { // or it goes on with the same push
				count++
			}
			filled[gap], filled[m.Cell], last = 0, -1, slide.Move{Cell: m.Cell, Dir: d}
			m.Cell += step
		}
	}
	return count
}

func (t tiles) Coach() (Coach, error) {
	coach, err := t.solver.NewCoach(t.board, slide.WithGoal(t.goal), slide.WithMetric(t.metric))
	return tileCoach{coach}, err
}

type tileCoach struct{ *slide.Coach }

func (c tileCoach) Play(m Move) { _ = c.Coach.Play(slide.Move{Cell: m.Cell, Dir: m.Path[0]}) } // it is legal

func (c tileCoach) Think(ctx context.Context) error {
	_, err := c.Hint(ctx)
	return err
}

func (c tileCoach) Ready() (Hint, bool) {
	h, ready := c.Coach.Ready()
	return Hint{fromTile(h.Move), h.Left, h.LowerBound, h.Optimal, h.Stage.Name, h.Stage.Advice}, ready
}

// directions has the letter of each slide.Direction.
const directions = "UDLR"

func (t tiles) ReadMoves(word string) (moves []Move, err error) {
	number, path, placed := strings.Cut(word, ":")
	if !placed {
		path = word
	}
	cell, err := strconv.Atoi(number)
	if path == "" || strings.Trim(path, directions) != "" || placed && (err != nil || len(path) > 1) {
		return nil, fmt.Errorf("%.20q is not a move; write a cell and a direction, such as 5:L, or letters, such as LUUR", word)
	}
	direction := func(i int) slide.Direction { return slide.Direction(strings.IndexByte(directions, path[i])) }
	if placed {
		return []Move{{cell, []slide.Direction{direction(0)}}}, nil
	}
	gaps := t.board.Gaps()
	if len(gaps) != 1 {
		return nil, errors.New("with several gaps a letter does not say which tile slides; put its cell first, as in 5:L")
	}
	cell = gaps[0]
	for i := range len(path) {
		if cell -= offset(t.board.Width(), direction(i)); t.metric == slide.Multi && i > 0 && path[i] == path[i-1] {
			moves[len(moves)-1].Cell = cell
		} else {
			moves = append(moves, Move{cell, []slide.Direction{direction(i)}})
		}
	}
	return moves, nil
}

func (t tiles) Motion(m Move) Motion {
	motion := Motion{Path: letters(m.Path)}
	motion.Word = strconv.Itoa(m.Cell) + ":" + motion.Path
	for cell := m.Cell; t.ids[cell] >= 0; cell += offset(t.board.Width(), m.Path[0]) {
		motion.Pieces = append(motion.Pieces, t.ids[cell])
	}
	return motion
}
