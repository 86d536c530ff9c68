package service

import (
	"cmp"
	"context"
	"fmt"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/game"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/report"
)

const (
	// maxPlayCells is as many as a screen can show, and maxPlayText has room for several solutions of
	// such a board.
	maxPlayCells = 400
	maxPlayText  = 200_000
	// briefPlay is the length of moves' text that takes no longer to replay than to schedule.
	briefPlay = 2000
)

type playRequest struct {
	puzzle
	Moves []string `json:"moves"`
	// Defaults says that the goal and the metric give way to any that the board's text states.
	Defaults bool `json:"defaults"`
}

// giveWay drops the request's metric, and its goal if the board's text has one of its own.
func (q *playRequest) giveWay() {
	q.Metric = ""
	if q.Kind != kindBlocks && readTiles(string(q.Board), slide.WithGap(q.Gap)).Goal != nil {
		q.Goal = ""
	}
}

// position is a puzzle after some moves, with all that a client needs to draw it and to play on
// without knowing the rules.
type position struct {
	Size     string   `json:"size"`
	Board    string   `json:"board"`
	Goal     string   `json:"goal"`
	OwnGoal  string   `json:"own_goal,omitempty"`
	Rules    string   `json:"rules,omitempty"`
	Along    string   `json:"along,omitempty"`
	Gates    string   `json:"gates,omitempty"`
	Means    string   `json:"goal_means,omitempty"`
	Metric   string   `json:"metric"`
	Solved   bool     `json:"solved"`
	Walls    []int    `json:"walls"`
	Gaps     []int    `json:"gaps"`
	Gateways []piece  `json:"gateways,omitempty"`
	Pieces   []piece  `json:"pieces"`
	Homes    []piece  `json:"homes"`
	Played   []played `json:"played"`
	Legal    []motion `json:"legal"`
}

type piece struct {
	Label string `json:"label"`
	Cells []int  `json:"cells"`
	Along bool   `json:"along,omitempty"`
}

type motion struct {
	Word   string `json:"move"`
	Pieces []int  `json:"pieces"`
	Path   string `json:"path"`
}

type played struct {
	motion
	Length int  `json:"length"`
	Solved bool `json:"solved"`
}

func (s *Service) play(ctx context.Context, c *call) (Record, error) {
	var q playRequest
	if err := c.decode(&q); err != nil {
		return nil, err
	}
	start, at, err := s.game(&q.puzzle)
	if err != nil && q.Defaults {
		q.giveWay()
		start, at, err = s.game(&q.puzzle)
	}
	if err != nil {
		return nil, err
	}
	text := 0
	for _, word := range q.Moves {
		text += len(word)
	}
	if text > maxPlayText {
		return nil, fmt.Errorf("the moves have more than %s characters; start from a later board", phrase.Number(maxPlayText))
	}
	var (
		steps   []game.Step
		end     game.Puzzle
		refused error
	)
	replay := func() { steps, end, err = game.Replay(ctx, start, q.Moves) }
	if text <= briefPlay {
		replay()
	} else {
		refused = s.glances.run(ctx, nil, replay)
	}
	if err := cmp.Or(refused, err); err != nil {
		return nil, err
	}
	at.show(end, steps)
	return Value(at), nil
}

// game returns a puzzle, and the parts of its position that no move changes.
func (s *Service) game(q *puzzle) (game.Puzzle, *position, error) {
	if q.Kind == kindBlocks {
		p, metric, err := q.blocks()
		if err != nil {
			return nil, nil, err
		}
		at := &position{Size: report.Size(p), Goal: p.GoalString(), Rules: string(p.Rules()), Along: p.AlongString(), Metric: string(metric)}
		if at.Gates = p.GatesString(); p.GoalMeans() != blocks.Named {
			at.Means = string(p.GoalMeans())
		}
		return game.Blocks(s.blocks, p, metric), at, nil
	}
	t, err := q.tiles(maxPlayCells)
	if err != nil {
		return nil, nil, err
	}
	at := &position{Size: report.Size(t.board), Goal: t.target.String(), Metric: t.metric.String()}
	if t.ownGoal {
		at.OwnGoal = t.goal.String()
	}
	p, err := game.Tiles(s.tiles, t.board, t.goal, t.metric)
	return p, at, err
}

func (at *position) show(p game.Puzzle, steps []game.Step) {
	view := p.View()
	at.Board, at.Solved, at.Walls = p.String(), p.Solved(), append([]int{}, view.Walls...)
	at.Gateways = each(view.Gates, func(g blocks.Gate) piece { return piece{Label: g.Pieces, Cells: []int{g.Cell}} })
	at.Gaps = append([]int{}, view.Gaps...)
	at.Pieces = each(view.Pieces, pieceOf)
	at.Homes = each(view.Goal, pieceOf)
	at.Played = each(steps, func(s game.Step) played { return played{motion(s.Motion), s.Count, s.Solved} })
	at.Legal = each(p.Moves(), func(m game.Move) motion { return motion(p.Motion(m)) })
}

func pieceOf(p game.Piece) piece { return piece{p.Label, p.Cells, p.Along} }

// each converts a list. The result is never nil, which JSON would write as null.
func each[From, To any](all []From, convert func(From) To) []To {
	converted := make([]To, len(all))
	for i, one := range all {
		converted[i] = convert(one)
	}
	return converted
}
