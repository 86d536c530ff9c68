package blocks

import (
	"io"
	"iter"

	"github.com/slide/slide/internal/text/moves"
	"github.com/slide/slide/internal/text/records"
)

// ReadAttempts is [Read] for puzzles that come with moves to be checked: a table with a column
// named moves, or lines that each have a puzzle and then its moves, perhaps after a name, which
// becomes the ID.
func ReadAttempts(in io.Reader, r Reading) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		r, err := r.checked()
		if err != nil {
			yield(Entry{Err: err})
			return
		}
		framing := r.framing()
		framing.Attempts = true
		for a := range r.class().Read(records.Read(in, r.dialect(), framing)) {
			e := a.Board
			e.ID, e.Line, e.Moves, e.Err = a.Name, a.Line, a.Moves, a.Err
			if !yield(e) {
				return
			}
		}
	}
}

func (r Reading) class() *moves.Class[Entry] {
	return &moves.Class[Entry]{
		Row: func(record *records.Record) (Entry, error) {
			e := r.entry(record)
			return e, e.Err
		},
		Board: func(text string) (Entry, error) {
			p, err := r.parse(text)
			return Entry{Puzzle: p}, err
		},
		Same:     func(a, b Entry) bool { return a.Puzzle.String() == b.Puzzle.String() },
		AreMoves: func(text string, e Entry) bool { return moves.AreBlockMoves(text, e.Puzzle.has) },
	}
}
