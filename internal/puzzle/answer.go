package puzzle

import (
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/picture"
)

// Ask is what a caller wants of a search, and how long it may take. Each operation heeds the fields that concern it.
type Ask struct {
	// Time is the limit for each puzzle, or 0 for none. Effort is a fixed amount of work in its place.
	Time   time.Duration
	Effort int
	// Optimal accepts only a solution that is proven shortest. Anytime accepts the best that was found. Given
	// neither, solving tiles is as with Anytime, and solving blocks as with Optimal.
	Optimal, Anytime bool
	// From is the text of a solution to start from, or nil.
	From *string
	// BestMoves asks for an Answer's Choices.
	BestMoves bool
	// Spelling names the notation of the moves that are given, and of an Answer's Choices. Empty is the usual one.
	Spelling string
	// Key has the puzzles that a class was set, or is nil if an answer to any puzzle counts.
	Key []Entry
	// Progress, unless it is nil, hears how a search is going. During a list, several goroutines call it at once.
	Progress func(Progress)

	// The rest are only for tiles, and are described by the options of package slide.
	Method     slide.Method
	Algorithm  slide.Algorithm
	Iterations bool
	// Estimate has Check forecast the time that a proof would take.
	Estimate bool
	// Count asks for the number of shortest solutions of each puzzle in a list.
	Count bool
	// Checkpoint names the file that keeps the work on a list.
	Checkpoint string
}

// Validate returns an error unless the limits make sense.
func (a *Ask) Validate() error {
	switch {
	case a.Effort < 0 || a.Effort > slide.MaxEffort:
		return fmt.Errorf("there is no effort %d; use 1 to %d", a.Effort, slide.MaxEffort)
	case a.Effort > 0 && a.Time > 0:
		return errors.New("an effort takes the place of a time limit; give only one")
	}
	return nil
}

// Progress is news of a search.
type Progress struct {
	// Best is the best solution and bound so far, or nil if the news is only of a table.
	Best *Answer
	// Left is about how long it will take until the bound rises or is met, or 0 if that is not known.
	Left time.Duration
	// Table names the table that is being built, if any, and Built says how much of it is done, from 0 to 1.
	Table string
	Built float64
}

// Answer is the best that is known of a puzzle.
type Answer struct {
	Entry Entry
	// Err is the entry's error or the library's. A solution may come with one, if it lacks a proof that was needed.
	Err error
	// Found says that there is a solution, of Length moves. Optimal says that it is proven shortest.
	Found, Optimal bool
	Length         int
	// LowerBound is proven: no solution has fewer moves.
	LowerBound int
	Nodes      int64
	Elapsed    time.Duration
	// Choices has every legal first move, if Ask.BestMoves was given and there is no error.
	Choices []Choice
	// Count is the number of shortest solutions, if Ask.Count was given and there is no error.
	Count *big.Int

	// Tiles has what only a search of tiles can tell, such as its stages and iterations. It is nil for blocks.
	Tiles  *slide.Solution
	blocks *blocks.Solution
}

// Choice is a legal first move, and the length of a shortest solution after it.
type Choice struct {
	Word     string
	Distance int
	// Best says that the move begins a shortest solution.
	Best bool
}

// Canonical names the notation that every command and route reads, whatever the board: r2c3L for the tile in row 2,
// column 3 pushed left, and B:DDR for a block and its path.
const Canonical = "canonical"

// Words yields the solution's moves, as the metric groups them, in the notation that a spelling names.
func (a *Answer) Words(spelling string) iter.Seq[string] {
	if a.blocks != nil {
		return blockWords(a.blocks, spelling)
	}
	return TileWords(a.Tiles.Start, a.Tiles.Moves(), spelling)
}

// Positions yields the start, and the position after each move. It yields nothing unless there is a solution.
func (a *Answer) Positions() iter.Seq[Puzzle] {
	if a.blocks != nil {
		return convert(a.blocks.Boards(), a.Entry.blocks.at)
	}
	return convert(a.Tiles.Boards(), a.Entry.tiles.at)
}

// Scene returns a picture of the solution.
func (a *Answer) Scene() (picture.Scene, error) {
	if a.blocks != nil {
		return picture.Blocks(a.blocks.Start, a.blocks.Moves...)
	}
	return picture.Solution(*a.Tiles)
}

// Verdict is what was found of somebody's solution. Moves are counted from 1.
type Verdict struct {
	// Best is the shortest solution known, and has the Entry. Its error says that the puzzle is unsolvable, or
	// that the search for a solution ended at a limit.
	Best Answer
	// Err says that the entry or its moves are unreadable, or that a limit left the verdict undecided.
	Err error
	// End is the position after the legal moves. If it is nil, the moves were never played and the rest is unknown.
	End Puzzle

	Correct bool
	// NotSet says that the puzzle is not in Ask.Key.
	NotSet bool
	// Length counts the legal moves. If Claimed, the answer has no moves but states this length, or -1 for
	// unsolvable. MovesMissing says that a length was not enough.
	Length                int
	Claimed, MovesMissing bool
	// Illegal is the first illegal move, or 0, and Fault says what is wrong with it.
	Illegal int
	Fault   error
	// Solves says that all the moves are legal, and reach the goal.
	Solves bool
	// FirstWaste is the first move that is on no shortest solution, or 0 if none is known.
	FirstWaste int
	// Left is how many moves End is from the goal, if LeftProven.
	Left       int
	LeftProven bool

	// Tiles has what only a verdict on tiles can tell, such as the notation that was read. It is nil for blocks.
	Tiles *slide.Verdict
}

// convert yields what a function makes of each item.
func convert[From, To any](items iter.Seq[From], f func(From) To) iter.Seq[To] {
	return func(yield func(To) bool) {
		items(func(item From) bool { return yield(f(item)) })
	}
}

// convertAll is convert for slices.
func convertAll[From, To any](items []From, f func(From) To) []To {
	return slices.Collect(convert(slices.Values(items), f))
}
