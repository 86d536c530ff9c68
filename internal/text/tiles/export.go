package tiles

import (
	"io"
	"iter"

	"github.com/slide/slide/internal/text/records"
)

// Unframed yields the rows of a file's tables, and each other line whole, for files in which
// a line is more than a board.
func Unframed(r io.Reader, o Options) iter.Seq[*records.Record] {
	framing := o.framing()
	framing.Attempts = true
	return records.Read(r, newDialect(o), framing)
}

// RowReader returns a function that reads the rows of one file.
func RowReader(o Options) func(*records.Record) Entry { return (&parser{Options: o}).entry }
