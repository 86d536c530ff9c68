package puzzle

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"iter"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/wiring"
)

// The names of the kinds.
const (
	KindTiles  = "tiles"
	KindBlocks = "blocks"
)

// Kind is tiles or blocks, with the settings that were given for them. Its lists yield their results in the order
// of the entries, and a result is valid only until the next is yielded.
type Kind interface {
	// Read yields the puzzles in a stream.
	Read(io.Reader) iter.Seq[Entry]
	// ReadAttempts yields the puzzles of a class file, each with its moves.
	ReadAttempts(io.Reader) iter.Seq[Entry]
	// Parse reads a text that must hold exactly one puzzle.
	Parse(text string) Entry
	// See reads the puzzle in a screenshot or a photograph. The reference, which may be nil, is the whole picture
	// that its tiles were cut from.
	See(screenshot, reference image.Image) Sight
	// Generate makes random puzzles. It ends with the first that has an error.
	Generate(context.Context, Order, Ask) iter.Seq[Entry]

	// SolveList solves entries on all the threads. An error, which ends the list, is about Ask.Checkpoint.
	SolveList(context.Context, iter.Seq[Entry], Ask) iter.Seq2[*Answer, error]
	// VerifyList judges the Moves of each entry, on all the threads.
	VerifyList(context.Context, iter.Seq[Entry], Ask) iter.Seq[*Verdict]
}

// Settings are what flags, or the fields of a request, say about the puzzles. Each is as the user wrote it, and is
// empty unless it was given. A puzzle whose own text contradicts one is an error.
type Settings struct {
	Kind, Size, Goal, Metric, Input string
	// Gap is only for tiles, and the rest are only for blocks.
	Gap                            string
	Rules, Along, Gates, GoalMeans string
}

// Order says which puzzles to generate.
type Order struct {
	Count int
	Seed  uint64
	// Lengths, unless it is nil, is the range of the lengths of their shortest solutions.
	Lengths *Range
	// Exclude has puzzles that none may repeat.
	Exclude []Entry

	// These are only for blocks, and are as in a blocks.Pack.
	Walls, Pieces int
	UsualShapes   bool
	Progress      func(found int)

	// The rest are only for tiles. Walk, unless it is nil, is a number of random moves from the goal. All asks for
	// every board of the Lengths, in place of Count random ones.
	Walk                    *int
	Unsolvable, Unique, All bool
}

// Range is the whole numbers from Least to Most.
type Range struct{ Least, Most int }

// Solver holds the tables, and one budget of threads and memory, for puzzles of both kinds. It is safe for
// concurrent use.
type Solver struct {
	tiles     *slide.Solver
	resources *budget.Resources
	note      func(string)
}

// NewSolver returns a Solver that draws on parts.Resources, which must not be nil. Unless note is nil, it hears of anything
// that the user might act on, such as a cache that cannot be written.
func NewSolver(parts wiring.Parts, note func(string)) (s *Solver, err error) {
	s = &Solver{resources: parts.Resources, note: note}
	if note == nil {
		s.note = func(string) {}
	}
	threads := slide.WithThreads(parts.Resources.Cores.Size()) // only so that a bad number is refused
	s.tiles, err = slide.NewSolver(wiring.Option(parts).(slide.Option), threads, slide.WithProgress(func(news slide.Progress) {
		if news.Note != "" {
			s.note(news.Note)
		}
	}))
	return s, err
}

// Kind returns the kind that some settings name, which by default is tiles.
func (s *Solver) Kind(settings Settings) (Kind, error) {
	switch cmp.Or(settings.Kind, KindTiles) {
	case KindTiles:
		return s.Tiles(settings)
	case KindBlocks:
		return s.blocks(settings)
	}
	return nil, fmt.Errorf("kind cannot be %.40q; use tiles or blocks", settings.Kind)
}

// Only returns the first of some entries, and whether there is exactly one.
func Only(entries iter.Seq[Entry]) (first Entry, one bool) {
	for e := range entries {
		if one {
			return first, false
		}
		first, one = e, true
	}
	return first, one
}
