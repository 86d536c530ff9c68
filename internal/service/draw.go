package service

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/picture"
)

type drawRequest struct {
	question
	Moves movesText `json:"moves"`
	Cell  int       `json:"cell"`
	Dark  bool      `json:"dark"`
}

// drawingCost is more than the memory that an SVG takes for each of its cells or moves.
const drawingCost = 4 << 10

func (s *Service) draw(ctx context.Context, c *call) (Record, error) {
	var q drawRequest
	p, err := s.read(c, &q, &q.question, maxPlayCells)
	if err != nil {
		return nil, err
	}
	var svg strings.Builder
	refused := s.quick.run(ctx, nil, func() { err = q.draw(&svg, p, &c.held) })
	return Value(map[string]string{"svg": svg.String()}), cmp.Or(refused, err)
}

func (q *drawRequest) draw(svg *strings.Builder, p puzzle.Puzzle, held *reservation) error {
	moves, err := p.ReadMoves(string(q.Moves))
	if err != nil {
		return fmt.Errorf("moves: %w", err)
	}
	h := p.Header()
	if err := held.grow(drawingCost * int64(h.Width*h.Height+min(len(moves), picture.MaxMoves))); err != nil {
		return err
	}
	scene, err := p.Scene(moves)
	if err != nil {
		return err
	}
	return scene.SVG(svg, picture.Style{Cell: q.Cell, Dark: q.Dark})
}
