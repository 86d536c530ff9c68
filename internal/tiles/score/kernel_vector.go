//go:build (amd64 || arm64) && !purego

package score

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// Every arm64 processor has NEON.
var vector = cpu.X86.HasAVX2 || runtime.GOARCH == "arm64"

func (b *Board) shift(first, tile int, vertical bool, from, onto tokenOffset) int32 {
	if !vector {
		return b.shiftPlain(first, tile, vertical, from, onto)
	}
	return shiftVector(&b.network.Rows[0], &b.cells[0], &b.biases[0], b.stride, first, tile, vertical, from, onto)
}

// shiftVector is shiftPlain.
//
//go:noescape
func shiftVector(rows *Row, cells *cell, biases *[2]Row, stride, first, tile int, vertical bool, from, onto tokenOffset) int32
