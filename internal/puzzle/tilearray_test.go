package puzzle

import (
	"slices"
	"strconv"
	"testing"

	"github.com/slide/slide"
)

// Any bytes are refused, or unpack into boards that have those numbers on their cells.
func FuzzUnpack(f *testing.F) {
	f.Add([]byte{1, 2, 3, 4, 0, 5})
	f.Add([]byte{1, 1, 3, 4, 0, 255, 5, 4, 3, 2, 1, 0})
	f.Add([]byte{1, 2, 3})
	kind := kindOf(f, Settings{Size: "3x2"}).(*TileKind)
	f.Fuzz(func(t *testing.T, packed []byte) {
		array, err := kind.Array(packed)
		if (err != nil) != (len(packed)%6 != 0) {
			t.Fatalf("%v: %v", packed, err)
		}
		if err != nil {
			return
		}
		for e := range kind.Unpack(array) {
			for cell, number := range packed[:6] {
				want := strconv.Itoa(int(number))
				if number == 0 {
					want = slide.Gap
				}
				if e.Err == nil && slices.Contains(packed[:6], 0) && e.tiles.Board.Tile(cell) != want {
					t.Errorf("%v became %v", packed[:6], e.tiles.Board)
				}
			}
			packed = packed[6:]
		}
	})
}
