package tiles

import (
	"slices"
	"strings"

	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
)

// The readings that Options.Input can force.
const (
	inputAuto    = "auto"
	inputGrid    = "grid"    // lines are rows, up to a blank line
	inputLine    = "line"    // each line is a board, and all of it tiles
	inputSize    = "size"    // a number above a board is its side
	inputCount   = "count"   // the first number counts the boards
	inputIndex   = "index"   // each line is an index, a board and perhaps a length
	inputLength  = "length"  // each line is a board and a length
	inputHex     = "hex"     // letters are the digits from 10 up
	inputLetters = "letters" // letters are labels, even among numbers
	inputPair    = "pair"    // each board is followed by its goal
	inputList    = "list"    // each board is a puzzle, whatever its title hints
)

// Inputs returns the names that Options.Input accepts, "auto" first.
func Inputs() []string {
	return []string{
		inputAuto, inputGrid, inputLine, inputSize, inputCount, inputIndex, inputLength, inputHex, inputLetters, inputPair, inputList,
	}
}

// Options settle what the text alone cannot. The zero value recognises every
// form and accepts only boards that are Plain.
type Options struct {
	Width, Height int    // WithSize; 0 if not given
	Input         string // WithInput: one of Inputs, or "" for auto
	Gap           string // WithGap: the token that marks the gap

	// Goal is a goal that is a board. It fixes the size, and a reading is
	// valid if and only if it Fits.
	Goal *Grid

	// Free is for reading a goal, or text from Append. Repeats, several gaps,
	// walls, wildcards and any labels are legal, though a reading that is Plain
	// wins over those that are not.
	Free bool

	// HasGoal says that a goal was asked for, by its name or as Goal.
	HasGoal bool
	// Memory is as in records.Options.
	Memory int64

	slow        bool // take no fast path, so that tests can compare
	impliesGoal bool // no goal was given, so one may be worked out from the number that WithGap names
}

// Check reports options under which nothing could be read.
func (o Options) Check() error {
	if o.Input != "" && !slices.Contains(Inputs(), o.Input) {
		return lines.Errorf("unknown {WithInput} %s; use one of %s", lines.Show(o.Input), strings.Join(Inputs(), ", "))
	}
	if gap := o.gapToken(); gap != "" && !isGapSymbol(gap) && gap != wallMark && labelFault(gap) != "" {
		return lines.Errorf("{WithGap} %s cannot stand in a cell; give one number, letter or word, as the board writes it",
			lines.Show(o.Gap))
	}
	if o.Width == 0 && o.Height == 0 {
		return nil
	}
	if err := checkSize(o.Width, o.Height); err != nil {
		return err
	}
	if o.Goal != nil && (o.Goal.Width != o.Width || o.Goal.Height != o.Height) {
		return lines.Errorf("{WithSize} is %dx%d but the goal is %dx%d; drop {WithSize}, or give a {WithGoal} of that size",
			o.Width, o.Height, o.Goal.Width, o.Goal.Height)
	}
	return nil
}

// size returns the size that every board must have, or zeros.
func (o Options) size() (width, height int) {
	if o.Width == 0 && o.Goal != nil {
		return o.Goal.Width, o.Goal.Height
	}
	return o.Width, o.Height
}

// sizeSource names what fixed the size, for a message.
func (o Options) sizeSource() string {
	if o.Width == 0 {
		return "the goal"
	}
	return "the size given"
}

func (o Options) gapToken() string { return Canonical(strings.TrimSpace(lines.Fold(o.Gap))) }

// oneLine reports whether Input makes every line a board.
func (o Options) oneLine() bool {
	return o.Input == inputLine || o.Input == inputIndex || o.Input == inputLength
}

// mayRepeat reports whether one board may have a token twice.
func (o Options) mayRepeat() bool {
	if o.Goal != nil {
		return o.Goal.Labels != nil && (len(o.Goal.Labels) < len(o.Goal.Cells)-1 || slices.Contains(o.Goal.Labels, Wildcard))
	}
	return o.Free
}

// framing returns the options that bear on where records begin and end.
func (o Options) framing() records.Options {
	return records.Options{
		Bare: o.Input == inputGrid || o.Input == inputLine, Pairs: o.Input == inputPair,
		Count: o.Input == inputCount, Side: o.Input == inputSize, List: o.Input == inputList,
		HasGoal: o.HasGoal || o.Goal != nil, Memory: o.Memory,
	}
}

// strict returns o without Free.
func (o Options) strict() Options {
	o.Free = false
	return o
}
