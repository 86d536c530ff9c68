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
//
// Under WebAssembly each call, jump back and check of an index costs as much as adding a row, so there are few of any.
func (b *Board) change(view, at, right, down int, from, onto tokenOffset) (sum int32) {
	type token = *[WindowCells]Row
	rows := unsafe.Pointer(&b.network.Rows[view*ViewRows])
	rowsOf := func(t tokenOffset) token { return token(unsafe.Add(rows, 8*int(t))) }
	view &= 1 // which spares the checks of it as an index
	var patch [6][6]tokenOffset
	for y := range 5 + down {
		c := (*[6]cell)(b.cells[at+(y-2)*b.stride-2:])
		patch[y] = [6]tokenOffset{
			c[0].tokens[view], c[1].tokens[view], c[2].tokens[view], c[3].tokens[view], c[4].tokens[view], c[5].tokens[view],
		}
	}
	none, leaving, arriving := rowsOf(GapToken), rowsOf(from), rowsOf(onto)
	patch[2][2], patch[2+down][2+right] = GapToken, GapToken
	for y := range 3 + down {
		top, middle, bottom := &patch[y], &patch[y+1], &patch[y+2]
		biases := (*[4][2]Row)(b.biases[at+(y-1)*b.stride-1:])
		for x := range min(4, 3+right) {
			before, after := &none[0], &none[0]
			if x < 3 && y < 3 {
				before = &leaving[(2-y)*3+2-x]
			}
			if x >= right && y >= down {
				after = &arriving[(2+down-y)*3+2+right-x]
			}
			r0, r1, r2 := wordsOf(&rowsOf(top[x])[0]), wordsOf(&rowsOf(top[x+1])[1]), wordsOf(&rowsOf(top[x+2])[2])
			r3, r4, r5 := wordsOf(&rowsOf(middle[x])[3]), wordsOf(&rowsOf(middle[x+1])[4]), wordsOf(&rowsOf(middle[x+2])[5])
			r6, r7, r8 := wordsOf(&rowsOf(bottom[x])[6]), wordsOf(&rowsOf(bottom[x+1])[7]), wordsOf(&rowsOf(bottom[x+2])[8])
			bias, was, is := wordsOf(&biases[x][view]), wordsOf(before), wordsOf(after)
			// Eight units are added at a time in a word. The even bytes are also summed by themselves, which lets
			// magnitudes take out the carries between bytes.
			for i := range Units / 8 {
				all := bias[i] + r0[i] + r1[i] + r2[i] + r3[i] + r4[i] + r5[i] + r6[i] + r7[i] + r8[i]
				even := bias[i]&evenBytes + r0[i]&evenBytes + r1[i]&evenBytes + r2[i]&evenBytes + r3[i]&evenBytes +
					r4[i]&evenBytes + r5[i]&evenBytes + r6[i]&evenBytes + r7[i]&evenBytes + r8[i]&evenBytes
				// Taking away the sum so far gives alternate words opposite signs.
				sum = magnitudes(all, even, was[i]) - magnitudes(all, even, is[i]) - sum
			}
		}
	}
	return sum
}

const (
	eachLane  = 0x0001000100010001
	evenBytes = 0xff * eachLane
)

// magnitudes adds a last word to the sums of all bytes and of the even ones, and returns the total distance of the eight units
// from 128.
func magnitudes(all, even, last uint64) int32 {
	even += last & evenBytes
	units := even&evenBytes | (all+last-even)&^evenBytes
	// Flipping the low bits of a byte under 128 leaves it one short of its distance.
	under := ^units & 0x8080808080808080
	short := (units ^ (under - under>>7)) & 0x7f7f7f7f7f7f7f7f
	return int32((short&evenBytes+short>>8&evenBytes)*eachLane>>48) + int32(bits.OnesCount64(under))
}
