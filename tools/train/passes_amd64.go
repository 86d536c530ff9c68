//go:build !purego

package main

import (
	"golang.org/x/sys/cpu"

	"github.com/slide/slide/internal/tiles/score"
)

func init() {
	if cpu.X86.HasAVX2 {
		forward, backward = forwardAVX2, backwardAVX2
	}
}

//go:noescape
func forwardAVX2(n *score.Network, windows []score.Window, hidden []score.Row) int32

//go:noescape
func backwardAVX2(sums *gradient, windows []score.Window, hidden []score.Row, err int32)
