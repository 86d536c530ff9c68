package service

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
)

// movesText is some moves: a string in any notation, or a list of the words of one.
type movesText struct {
	text  string
	given bool
}

func (m *movesText) UnmarshalJSON(data []byte) error {
	var words []any
	if m.given = string(data) != "null"; json.Unmarshal(data, &words) != nil {
		if json.Unmarshal(data, &m.text) != nil {
			m.text = string(data) // a number
		}
		return nil
	}
	all := make([]string, len(words))
	for i, word := range words {
		switch word.(type) {
		case string, float64:
			all[i] = fmt.Sprint(word)
		default: // places or boards, which are read as they are written
			m.text = string(data)
			return nil
		}
	}
	m.text = strings.Join(all, " ")
	return nil
}

// moves reads the field of a request that has legal moves from the board.
func (t *tileBoard) moves(field string, m movesText) ([]slide.Move, error) {
	if m.text == "" {
		return nil, nil
	}
	moves, err := slide.ParseMoves(t.board, m.text, slide.WithGoal(t.goal), slide.WithMetric(t.metric))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", field, err)
	}
	return moves, nil
}

// from adds the option of a known solution, if one is given.
func (t *tileBoard) from(m movesText, options []slide.Option) ([]slide.Option, error) {
	moves, err := t.moves("from", m)
	if m.given {
		options = append(options, slide.WithFrom(moves))
	}
	return options, err
}

func blockMoves(p blocks.Puzzle, field string, m movesText) ([]blocks.Move, error) {
	if m.text == "" {
		return nil, nil
	}
	moves, err := p.ParseMoves(m.text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", field, err)
	}
	return moves, nil
}

// blocksFrom returns a solver that starts from a known solution, if one is given.
func blocksFrom(solver *blocks.Solver, p blocks.Puzzle, m movesText) (*blocks.Solver, error) {
	moves, err := blockMoves(p, "from", m)
	if m.given {
		solver = solver.From(moves)
	}
	return solver, err
}
