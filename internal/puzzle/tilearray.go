package puzzle

import (
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/wiring"
)

// An Array is boards of one size, packed for sending in bulk. It has the number on each cell, row by row and board
// after board, with 0 for a gap. A number takes one byte, or on boards of more than 256 cells two, the low one first.
type Array struct {
	Width, Height int
	Bytes         []byte
}

func (a *Array) isWide() bool { return a.Width*a.Height > 256 }

// BoardBytes returns how many bytes each board takes.
func (a *Array) BoardBytes() int {
	if a.isWide() {
		return 2 * a.Width * a.Height
	}
	return a.Width * a.Height
}

// Packer returns a function that adds a board from [TileKind.Generate] to an array. It fails if the goal, whose tiles
// those boards have, has one that an Array cannot hold.
func (k *TileKind) Packer(a *Array) (func(*Entry), error) {
	unwrap := wiring.Unwrap.(func(slide.Board) board.Board)
	goal, _ := k.GoalBoard() // the Array has been made for it
	wide, most := a.isWide(), 1<<8-1
	if wide {
		most = 1<<16 - 1
	}
	numbers := make([]uint16, goal.Cells()+1) // for each code that a board has on a cell
	for cell, label := range goal.Tiles() {
		number, _ := strconv.Atoi(label) // a label that is no number gives 0
		if label != slide.Gap && (number < 1 || number > most || label != strconv.Itoa(number)) {
			return nil, fmt.Errorf("an array holds only gaps and tiles numbered from 1 to %d, not %.40q; give another goal", most, label)
		}
		numbers[unwrap(goal).Code(cell)] = uint16(number)
	}
	var codes []uint16
	return func(e *Entry) {
		codes = unwrap(e.tiles.Board).Codes(codes[:0])
		packed := a.Bytes
		for _, code := range codes {
			packed = append(packed, byte(numbers[code]))
			if wide {
				packed = append(packed, byte(numbers[code]>>8))
			}
		}
		a.Bytes = packed
	}, nil
}

// numbers yields the numbers on each board, in a slice that it uses again for the next.
func (a *Array) numbers() iter.Seq[[]uint16] {
	numbers, wide := make([]uint16, a.Width*a.Height), a.isWide()
	return convert(slices.Chunk(a.Bytes, a.BoardBytes()), func(packed []byte) []uint16 {
		for cell := range numbers {
			if wide {
				numbers[cell] = binary.LittleEndian.Uint16(packed[2*cell:])
			} else {
				numbers[cell] = uint16(packed[cell])
			}
		}
		return numbers
	})
}

// Array returns some bytes as an Array with the size of [TileKind.GoalBoard].
func (k *TileKind) Array(bytes []byte) (*Array, error) {
	goal, err := k.GoalBoard()
	if err != nil {
		return nil, err
	}
	a := &Array{goal.Width(), goal.Height(), bytes}
	if len(bytes)%a.BoardBytes() != 0 {
		return nil, fmt.Errorf("%d bytes are no whole number of %dx%d boards; give the right size", len(bytes), a.Width, a.Height)
	}
	return a, nil
}

// Unpack yields the boards of an array. Each is read as its text would be, so it has the same meaning and errors.
func (k *TileKind) Unpack(a *Array) iter.Seq[Entry] {
	var text []byte
	return convert(a.numbers(), func(numbers []uint16) Entry {
		text = text[:0]
		for cell, number := range numbers {
			separator := byte(' ')
			if cell%a.Width == 0 {
				separator = '/'
			}
			text = strconv.AppendUint(append(text, separator), uint64(number), 10)
		}
		return k.Parse(string(text[1:]))
	})
}
