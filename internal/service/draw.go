package service

import (
	"cmp"
	"context"
	"strings"

	"github.com/slide/slide/picture"
)

type drawRequest struct {
	puzzle
	Moves movesText `json:"moves"`
	Cell  int       `json:"cell"`
	Dark  bool      `json:"dark"`
}

// drawingCost is more than the memory that an SVG takes for each of its cells or moves.
const drawingCost = 4 << 10

func (s *Service) draw(ctx context.Context, c *call) (Record, error) {
	var q drawRequest
	if err := c.decode(&q); err != nil {
		return nil, err
	}
	var svg strings.Builder
	var err error
	refused := s.glances.run(ctx, nil, func() {
		var scene picture.Scene
		if scene, err = q.scene(&c.held); err == nil {
			err = scene.SVG(&svg, picture.Style{Cell: q.Cell, Dark: q.Dark})
		}
	})
	return Value(map[string]string{"svg": svg.String()}), cmp.Or(refused, err)
}

func (q *drawRequest) scene(held *reservation) (none picture.Scene, err error) {
	reserve := func(cells, moves int) error {
		return held.grow(drawingCost * int64(cells+min(moves, picture.MaxMoves)))
	}
	if q.Kind == kindBlocks {
		p, _, err := q.blocks()
		if err != nil {
			return none, err
		}
		moves, err := blockMoves(p, "moves", q.Moves)
		if err := cmp.Or(err, reserve(p.Width()*p.Height(), len(moves))); err != nil {
			return none, err
		}
		return picture.Blocks(p, moves...)
	}
	t, err := q.tiles(maxPlayCells)
	if err != nil {
		return none, err
	}
	moves, err := t.moves("moves", q.Moves)
	if err := cmp.Or(err, reserve(t.board.Cells(), len(moves))); err != nil {
		return none, err
	}
	return picture.Tiles(t.board, t.goal, moves...)
}
