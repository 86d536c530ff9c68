package score

import (
	"math/bits"
	"unsafe"
)

//go:generate go run ../../../tools/kernelgen

// words are a Row, eight units to a word.
type words [Units / 8]uint64

func wordsOf(r *Row) *words { return (*words)(unsafe.Pointer(r)) }

// shiftPlain returns what the windows add to the score as a tile goes from the first of two cells
// to the second, below it or to its right, and its token changes. The other cell is the gap.
func (b *Board) shiftPlain(first, tile int, vertical bool, from, onto tokenOffset) int32 {
	if vertical {
		return b.change(0, first, 0, 1, from, onto) + b.change(1, tile, 0, 0, from, onto)
	}
	return b.change(0, first, 1, 0, from, onto) + b.change(1, tile, 0, 0, from, onto)
}

// change returns how the value of a view's windows changes when the token from leaves a cell, and the token onto
// arrives at an offset of right and down from it. The gap's rows are zero, so it stands for no token.
func (b *Board) change(view, cell, right, down int, from, onto tokenOffset) (sum int32) {
	rowsOf := func(token tokenOffset) *[WindowCells]Row {
		return (*[WindowCells]Row)(b.network.Rows[view*ViewRows+int(token)/(Units/8):])
	}
	var patch [6][6]*[WindowCells]Row
	for y := range 5 + down {
		for x, c := range b.cells[cell+(y-2)*b.stride-2:][:5+right] {
			patch[y][x] = rowsOf(c.tokens[view])
		}
	}
	none, leaving, arriving := rowsOf(GapToken), rowsOf(from), rowsOf(onto)
	patch[2][2], patch[2+down][2+right] = none, none
	for y := range 3 + down {
		for x := range 3 + right {
			before, after := &none[0], &none[0]
			if x < 3 && y < 3 {
				before = &leaving[(2-y)*3+2-x]
			}
			if x >= right && y >= down {
				after = &arriving[(2+down-y)*3+2+right-x]
			}
			top, middle, bottom := patch[y][x:x+3], patch[y+1][x:x+3], patch[y+2][x:x+3]
			sum += windowChange(&[...]*Row{
				&b.biases[cell+(y-1)*b.stride+x-1][view],
				&top[0][0], &top[1][1], &top[2][2], &middle[0][3], &middle[1][4], &middle[2][5], &bottom[0][6], &bottom[1][7], &bottom[2][8],
			}, before, after)
		}
	}
	return sum
}

const (
	eachLane  = 0x0001000100010001
	evenBytes = 0xff * eachLane
)

// windowChange returns how a window's value changes when its row before is replaced by after, and the shared rows
// stay. It adds eight units at a time in a word. The even bytes are also summed by themselves, which lets
// magnitudes take out the carries between bytes.
func windowChange(shared *[1 + WindowCells]*Row, before, after *Row) int32 {
	var all0, all1, all2, all3, even0, even1, even2, even3 uint64
	for _, row := range shared {
		w := wordsOf(row)
		all0, all1, all2, all3 = all0+w[0], all1+w[1], all2+w[2], all3+w[3]
		even0, even1, even2, even3 = even0+w[0]&evenBytes, even1+w[1]&evenBytes, even2+w[2]&evenBytes, even3+w[3]&evenBytes
	}
	b, a := wordsOf(before), wordsOf(after)
	return magnitudes(all0, even0, a[0]) - magnitudes(all0, even0, b[0]) -
		magnitudes(all1, even1, a[1]) + magnitudes(all1, even1, b[1]) +
		magnitudes(all2, even2, a[2]) - magnitudes(all2, even2, b[2]) -
		magnitudes(all3, even3, a[3]) + magnitudes(all3, even3, b[3])
}

// magnitudes adds a last word to the two sums from windowChange, and returns the total distance of the eight units
// from 128.
func magnitudes(all, even, last uint64) int32 {
	even += last & evenBytes
	units := even&evenBytes | (all+last-even)&^evenBytes
	// Flipping the low bits of a byte under 128 leaves it one short of its distance.
	under := ^units & 0x8080808080808080
	short := (units ^ (under - under>>7)) & 0x7f7f7f7f7f7f7f7f
	return int32((short&evenBytes+short>>8&evenBytes)*eachLane>>48) + int32(bits.OnesCount64(under))
}
