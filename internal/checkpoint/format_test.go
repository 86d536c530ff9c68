package checkpoint

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"testing"

	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/grid"
)

var sample = record{Key{1, 2, 3}, 7, &Work{engines.Result{
	Solved: true,
	Path:   grid.Packed(35, 0x1b1b1b1b1b1b1b1b, 0x27),
	Cells:  []uint16{3, 60000},
	Length: 35,
	Lower:  31,
	Nodes:  1 << 50,
	Remainder: engines.Remainder{
		Subtrees: []grid.Path{grid.PathOf(grid.Left), grid.PathOf(grid.Up, grid.Right, grid.Down, grid.Down, grid.Left)},
		Backward: true,
	},
}, 1 << 55}}

func TestRecordsComeBackWhole(t *testing.T) {
	for _, want := range []record{sample, {key: Key{9}}} {
		data := want.append(nil)
		if got, err := newReader(bytes.NewReader(data), 0, int64(len(data))).record(); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v (%v), want %+v", got, err, want)
		}
	}
}

// The checksum is added here, or no input would get past it.
func FuzzCheck(f *testing.F) {
	f.Add(sample.append(header{3, "limits"}.append(nil)))
	f.Fuzz(func(t *testing.T, data []byte) {
		sum := newChecksum()
		_, _ = sum.Write(data)
		file := bytes.NewReader(binary.LittleEndian.AppendUint32(bytes.Clone(data), sum.Sum32()))
		_, from, to, err := check(file, file.Size())
		for r := newReader(file, from, to); err == nil && r.left > 0; {
			if _, err := r.record(); err != nil {
				t.Fatalf("a file that was checked fails: %v", err)
			}
		}
	})
}
