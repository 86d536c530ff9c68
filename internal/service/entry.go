package service

// A board's text may be a record, such as a line of "slide solve --format json". What the record
// says of its puzzle must agree with what the request says, as it must with a command's flags.

import (
	"iter"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
)

// single returns the entry of a list that has exactly one.
func single[E any](entries iter.Seq[E]) (first E, ok bool) {
	for e := range entries {
		if ok {
			return first, false
		}
		first, ok = e, true
	}
	return first, ok
}

// readTiles reads one board, with the goal and metric that its text gives, if any.
func readTiles(text string, reading ...slide.Option) slide.Entry {
	// Most requests are one line of numbers. That is no record, and is quicker to read if not taken for one.
	if strings.Trim(text, "0123456789 /,[]") == "" {
		if b, err := slide.Parse(text, reading...); err == nil && min(b.Width(), b.Height()) > 1 {
			return slide.Entry{Board: b}
		}
	}
	return readRecord(text, reading...)
}

func readRecord(text string, reading ...slide.Option) slide.Entry {
	e, ok := single(slide.Read(strings.NewReader(text), reading...))
	if !ok { // Parse says what is wrong with having several
		e = slide.Entry{}
		e.Board, e.Err = slide.Parse(text, reading...)
	}
	return e
}

// readBlocks is readTiles for a block puzzle.
func readBlocks(text string, reading blocks.Reading) blocks.Entry {
	e, ok := single(blocks.Read(strings.NewReader(text), reading))
	if !ok {
		e = blocks.Entry{}
		e.Puzzle, e.Err = blocks.Parse(text, reading)
	}
	return e
}

// usualGoals are those that have a name.
var usualGoals = []slide.Goal{slide.GapLast(), slide.GapFirst(), slide.Snail()}

// byName returns the usual goal that puts a board's tiles where a given goal does, or else that
// goal. Records spell out even the usual ones.
func byName(goal slide.Goal, b slide.Board) slide.Goal {
	target, err := goal.For(b)
	for _, usual := range usualGoals {
		if same, _ := usual.For(b); err == nil && same == target { // one that does not fit gives no board
			return usual
		}
	}
	return goal
}
