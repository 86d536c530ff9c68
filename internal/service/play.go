package service

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/game"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

const (
	// maxPlayCells is as many as a screen can show, and maxPlayText has room for several solutions of
	// such a board.
	maxPlayCells = 400
	maxPlayText  = 200_000
	// Moves of up to briefPlay characters are replayed at once, which is quicker than finding them a turn.
	briefPlay = 2000
)

type playRequest struct {
	question
	Moves []string `json:"moves"`
	// Defaults says that the goal and the metric give way to any that the board's text states.
	Defaults bool `json:"defaults"`
}

// position is a puzzle after some moves, with all that a client needs to draw it and to play on
// without knowing the rules.
type position struct {
	Size     string          `json:"size"`
	Board    string          `json:"board"`
	Goal     string          `json:"goal"`
	OwnGoal  string          `json:"own_goal,omitempty"`
	Rules    string          `json:"rules,omitempty"`
	Along    string          `json:"along,omitempty"`
	Gates    string          `json:"gates,omitempty"`
	Means    string          `json:"goal_means,omitempty"`
	Metric   string          `json:"metric"`
	Solved   bool            `json:"solved"`
	Walls    []int           `json:"walls"`
	Gaps     []int           `json:"gaps"`
	Gateways []puzzle.Piece  `json:"gateways,omitempty"`
	Pieces   []puzzle.Piece  `json:"pieces"`
	Homes    []puzzle.Piece  `json:"homes"`
	Played   []played        `json:"played"`
	Legal    []puzzle.Motion `json:"legal"`
}

type played struct {
	puzzle.Motion
	Length int  `json:"length"`
	Solved bool `json:"solved"`
}

func (s *Service) play(ctx context.Context, c *call) (Record, error) {
	var q playRequest
	if err := c.decode(&q); err != nil {
		return nil, err
	}
	start, err := s.puzzle(&q.question, maxPlayCells)
	if err != nil && q.Defaults {
		start, err = s.giveWay(q.question)
	}
	if err != nil {
		return nil, err
	}
	text := 0
	for i, word := range q.Moves {
		text += len(word)
		q.Moves[i] = canonical(start, word)
	}
	if text > maxPlayText {
		return nil, fmt.Errorf("the moves have more than %s characters; start from a later board", phrase.Number(maxPlayText))
	}
	var (
		steps   []game.Step
		end     puzzle.Puzzle
		refused error
	)
	replay := func() { steps, end, err = game.Replay(ctx, start, q.Moves) }
	if text <= briefPlay {
		replay()
	} else {
		refused = s.quick.run(ctx, nil, replay)
	}
	if err := cmp.Or(refused, err); err != nil {
		return nil, err
	}
	return Value(positionOf(end, steps)), nil
}

// giveWay reads a puzzle without the request's metric, and for tiles without its goal if the board's text has one.
func (s *Service) giveWay(q question) (puzzle.Puzzle, error) {
	q.Metric = ""
	alone := q
	alone.Goal = ""
	p, _ := s.puzzle(&alone, maxPlayCells) // the last line reports any error
	if tiles, ok := p.(*puzzle.Tiles); ok && tiles.HasOwnGoal() {
		q = alone
	}
	return s.puzzle(&q, maxPlayCells)
}

// canonical rewrites a move that names its tile by the number of a cell, such as 5:L. Any other word stays as it is.
func canonical(p puzzle.Puzzle, word string) string {
	number, direction, _ := strings.Cut(word, ":")
	tiles, ok := p.(*puzzle.Tiles)
	if !ok || len(direction) != 1 || !phrase.IsNumber(number) {
		return word
	}
	cell, _ := strconv.Atoi(number) // one that is too big is off the board too
	return fmt.Sprintf("r%dc%d%s", cell/tiles.Board.Width()+1, cell%tiles.Board.Width()+1, direction)
}

func positionOf(p puzzle.Puzzle, steps []game.Step) position {
	h, view := p.Header(), p.View()
	at := position{
		Size: report.Size(h.Width, h.Height), Board: h.Board.String(), Goal: h.Goal.String(), Metric: h.Metric,
		Rules: h.Rules, Along: h.Along, Gates: h.Gates, Means: h.GoalMeans,
		Solved: p.Solved(), Walls: append([]int{}, view.Walls...), Gaps: append([]int{}, view.Gaps...),
		Gateways: each(view.Gates, func(g blocks.Gate) puzzle.Piece { return puzzle.Piece{Label: g.Pieces, Cells: []int{g.Cell}} }),
		Pieces:   append([]puzzle.Piece{}, view.Pieces...),
		Homes:    append([]puzzle.Piece{}, view.Goal...),
		Played:   each(steps, func(s game.Step) played { return played{s.Motion, s.Count, s.Solved} }),
		Legal:    each(p.Moves(), p.Motion),
	}
	if tiles, ok := p.(*puzzle.Tiles); ok && tiles.HasOwnGoal() {
		at.OwnGoal = tiles.Goal().String()
	}
	return at
}

// each converts a list. The result is never nil, which JSON would write as null.
func each[From, To any](all []From, convert func(From) To) []To {
	converted := make([]To, len(all))
	for i, one := range all {
		converted[i] = convert(one)
	}
	return converted
}
