package slide

import (
	"cmp"
	"io"
	"iter"

	"github.com/slide/slide/internal/text/moves"
	"github.com/slide/slide/internal/text/records"
	"github.com/slide/slide/internal/text/tiles"
)

// ReadAttempts is [Read] for boards that come with moves to be checked: a table
// with a column named moves, or lines that each have a board and then its moves,
// perhaps after a name, which becomes the ID.
func ReadAttempts(r io.Reader, options ...Option) iter.Seq[Entry] {
	return readEntries(readClass, r, options)
}

func readClass(r io.Reader, c *config) iter.Seq[tiles.Entry] {
	return func(yield func(tiles.Entry) bool) {
		o := c.reading()
		class := moves.TileClass(o)
		if c.readsMoves() {
			row := c.scrambleReader()
			class.Row = func(r *records.Record) (tiles.Entry, error) {
				e := row(r)
				return e, e.Err
			}
			class.Board = func(text string) (tiles.Entry, error) { return class.Row(&records.Record{Board: text}) }
		}
		for a := range class.Read(tiles.Unframed(r, o)) {
			e := a.Board
			e.ID, e.Line, e.Moves, e.Err = a.Name, a.Line, cmp.Or(e.Moves, a.Moves), a.Err
			if !yield(e) {
				return
			}
		}
	}
}
