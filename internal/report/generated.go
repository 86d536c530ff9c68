package report

import (
	"strings"

	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/puzzle"
)

var generatedLayout = newLayout(
	"id size board goal",
	"id size board goal rules along metric length gates goal_means positions must_move solutions near_miss")

// Generated writes a new puzzle. For tiles, the record states the length of its shortest solution unless that is nil.
// A block puzzle carries its own length and grades.
func (w *Writer) Generated(e *puzzle.Entry, length *int) {
	switch w.Format {
	case "text":
		w.out.Write(append(e.Puzzle().Text().Append(w.out.AvailableBuffer()), '\n'))
	case "grid":
		w.separate()
		board, _ := e.Puzzle().Symbols()
		w.out.WriteString(strings.Join(align(board, e.Puzzle().Header().Width), "\n") + "\n")
	default:
		w.begin(generatedLayout, e, nil)
		if b, ok := e.Puzzle().(*puzzle.Blocks); ok {
			w.grades(b.Level)
		} else if length != nil {
			w.fields.Int("length", int64(*length))
		}
		w.fields.End()
	}
}

// grades writes those of a level's grades that are known.
func (w *Writer) grades(l *blocks.Level) {
	f := &w.fields
	f.Int("length", int64(l.Moves))
	if l.Positions > 0 {
		f.Int("positions", l.Positions)
	}
	if l.Solutions != nil {
		f.Int("must_move", int64(l.MustMove))
		f.Literal("solutions", l.Solutions.String())
	}
	if l.NearMiss {
		f.Bool("near_miss", true)
	}
}
