package picture

import (
	"errors"
	"fmt"
	"slices"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
)

// MaxMoves is the most that a [Scene] holds. They take 25 minutes to watch.
const MaxMoves = 5000

// Scene is a board, of tiles or of blocks, and perhaps some moves on it. It is immutable,
// and may be drawn by several goroutines at once. The zero Scene cannot be drawn.
type Scene struct {
	width, height int
	walls         []int
	goalGaps      []int // the cells of the whole picture that are no tile's
	gates         []gate
	pieces        []piece
	moves         []move
	solved        bool                // the moves reach the goal
	stages        map[int]slide.Stage // by the index of each one's first move

	blocks bool
	exit   *slide.Direction // the side by which a game's one key piece leaves
}

// piece is a tile or a block where it starts.
type piece struct {
	label  string
	cells  []int
	colour colour
	// goal has a tile's cell in the whole picture, or a block's cells in the goal, if any.
	goal []int
}

// gate is a cell that only some blocks may cross.
type gate struct {
	cell   int
	pieces []int
}

// move slides some pieces together along a path. The foremost is last.
type move struct {
	pieces []int
	path   []slide.Direction
	words  string
}

func tooManyMoves(moves, most int, what, instead string) error {
	if moves > most {
		return fmt.Errorf("%d moves are too many for %s, which takes up to %d; %s", moves, what, most, instead)
	}
	return nil
}

func checkMoves(moves int) error {
	return tooManyMoves(moves, MaxMoves, "a picture", "draw only the board, or find a shorter solution")
}

// Solution returns the Scene of a solution's board and moves. On a sheet, each of its stages has a heading.
func Solution(sol slide.Solution) (Scene, error) {
	if !sol.Found {
		return Scene{}, errors.New("no solution was found, so there is none to draw; draw only the board")
	}
	if err := checkMoves(sol.Length); err != nil {
		return Scene{}, err
	}
	if sol.Stages == nil {
		return Tiles(sol.Start, slide.GoalOf(sol.Goal), slices.Collect(sol.Moves())...)
	}
	var moves []slide.Move
	stages := map[int]slide.Stage{}
	for _, stage := range sol.Stages {
		if len(stage.Moves) > 0 {
			stages[len(moves)], moves = stage, append(moves, stage.Moves...)
		}
	}
	s, err := Tiles(sol.Start, slide.GoalOf(sol.Goal), moves...)
	s.stages = stages
	return s, err
}

// Tiles returns the Scene of a board and some legal moves, which need not solve it. The goal
// gives each tile its colour, or its part of [Style.Image].
func Tiles(b slide.Board, goal slide.Goal, moves ...slide.Move) (Scene, error) {
	if err := checkMoves(len(moves)); err != nil {
		return Scene{}, err
	}
	target, err := goal.For(b)
	if err != nil {
		return Scene{}, err
	}
	end, err := b.Apply(moves...)
	if err != nil {
		return Scene{}, err
	}
	s := Scene{width: b.Width(), height: b.Height(), solved: goal.Reached(end)}
	pieceOn := make([]int, b.Cells())
	for cell, label := range b.Tiles() {
		pieceOn[cell] = -1
		if label == slide.Wall {
			s.walls = append(s.walls, cell)
		} else if label != slide.Gap {
			pieceOn[cell] = len(s.pieces)
			s.pieces = append(s.pieces, piece{label: label, cells: []int{cell}})
		}
	}
	for _, m := range moves {
		pushed, v := move{path: []slide.Direction{m.Dir}}, heading(m.Dir)
		for cell, carried := m.Cell, -1; ; cell += int(v.y)*s.width + int(v.x) {
			pieceOn[cell], carried = carried, pieceOn[cell]
			if carried < 0 {
				break
			}
			pushed.pieces = append(pushed.pieces, carried)
		}
		pushed.words = abridge(s.pieces[pushed.pieces[0]].label, captionLabel) + " " + m.Dir.String()
		s.moves = append(s.moves, pushed)
	}
	s.findHomes(target.Tiles(), pieceOn)
	s.colourTiles(target.Tiles())
	return s, nil
}

// findHomes gives each tile a cell of the goal. Among like tiles, one that ends on a cell
// that suits it keeps that cell, so that a solved picture is whole.
func (s *Scene) findHomes(target []string, pieceOn []int) {
	free := map[string][]int{}
	for cell, want := range target {
		if p := pieceOn[cell]; p >= 0 && (s.solved || s.pieces[p].label == want) {
			s.pieces[p].goal = []int{cell}
		} else {
			free[want] = append(free[want], cell)
		}
	}
	for i := range s.pieces {
		if p := &s.pieces[i]; p.goal == nil {
			want := p.label
			if len(free[want]) == 0 {
				want = slide.Wildcard
			}
			p.goal, free[want] = free[want][:1], free[want][1:]
		}
	}
	s.goalGaps = slices.Concat(free[slide.Gap], free[slide.Wildcard])
}

// Blocks returns the Scene of a block puzzle and some legal moves, such as a solution's.
func Blocks(p blocks.Puzzle, moves ...blocks.Move) (Scene, error) {
	if p.Width() == 0 {
		return Scene{}, errors.New("the puzzle has no cells; make it with blocks.Parse")
	}
	if err := checkMoves(len(moves)); err != nil {
		return Scene{}, err
	}
	s := Scene{width: p.Width(), height: p.Height(), blocks: true}
	for cell := range s.width * s.height {
		if p.IsWall(cell) {
			s.walls = append(s.walls, cell)
		}
	}
	named := map[string]int{}
	for i, block := range p.Pieces() {
		named[block.Name], s.pieces = i, append(s.pieces, piece{label: block.Name, cells: block.Cells})
	}
	for _, g := range p.Gates() {
		opening := gate{cell: g.Cell}
		for _, name := range p.Split(g.Pieces) {
			opening.pieces = append(opening.pieces, named[name])
		}
		s.gates = append(s.gates, opening)
	}
	for i, m := range moves {
		var err error
		p, err = p.Apply(m)
		if err != nil {
			return Scene{}, fmt.Errorf("move %d is illegal: %w", i+1, err)
		}
		if len(m.Path) > 0 {
			s.moves = append(s.moves, move{[]int{named[m.Piece]}, slices.Clone(m.Path), abridge(m.String(), 2*captionLabel)})
		}
	}
	for _, block := range p.Goal() { // if any like piece will do, the final goal names the ones that got there
		s.pieces[named[block.Name]].goal = block.Cells
	}
	s.findExit(p)
	s.colourBlocks()
	s.solved = p.Solved()
	return s, nil
}

// findExit opens the tray where Klotski and Rush Hour do, if the goal is there.
func (s *Scene) findExit(p blocks.Puzzle) {
	goal := p.Goal()
	if len(goal) != 1 {
		return
	}
	switch _, end := s.extent(goal[0].Cells); {
	case p.Rules() == blocks.Klotski && int(end.y) == s.height:
		s.exit = new(slide.Down)
	case p.Rules() == blocks.RushHour && int(end.x) == s.width:
		s.exit = new(slide.Right)
	}
}

// corner returns the top left corner of a cell.
func (s *Scene) corner(cell int) point {
	return point{float64(cell % s.width), float64(cell / s.width)}
}

// extent returns the corners of the rectangle round some cells.
func (s *Scene) extent(cells []int) (from, to point) {
	from = s.corner(cells[0])
	for _, cell := range cells {
		from, to = from.least(s.corner(cell)), to.most(s.corner(cell).add(point{1, 1}))
	}
	return from, to
}

// starts returns the corner of each piece's first cell, which is the origin of its figure.
func (s *Scene) starts() []point {
	places := make([]point, len(s.pieces))
	for i, p := range s.pieces {
		places[i] = s.corner(p.cells[0])
	}
	return places
}

// legs returns a move's straight stretches.
func (m move) legs() (legs []point) {
	for i, d := range m.path {
		if i == 0 || d != m.path[i-1] {
			legs = append(legs, point{})
		}
		legs[len(legs)-1] = legs[len(legs)-1].add(heading(d))
	}
	return legs
}
