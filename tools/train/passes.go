package main

import "github.com/slide/slide/internal/tiles/score"

// A gradient is in whole numbers, so that it is the same on every processor.
type gradient struct {
	rows  [score.Rows][score.Units]int32
	terms [score.Terms]int32
}

// The passes are replaced by quicker ones where the processor has the instructions.
var forward, backward = forwardPlain, backwardPlain

// forwardPlain returns what some windows add to the score, and puts their units in hidden.
func forwardPlain(n *score.Network, windows []score.Window, hidden []score.Row) (sum int32) {
	for i := range windows {
		hidden[i] = n.Hidden(&windows[i])
		for unit, value := range hidden[i] {
			sum += int32(score.Sign(unit)) * max(int32(value), -int32(value))
		}
	}
	return sum
}

// backwardPlain adds the gradient of that sum, times an error, to g.
func backwardPlain(g *gradient, windows []score.Window, hidden []score.Row, err int32) {
	for i := range windows {
		var slopes [score.Units]int32
		for unit, value := range hidden[i] {
			slopes[unit] = err * int32(score.Sign(unit)) * int32(max(-1, min(1, value)))
		}
		for _, row := range windows[i] {
			for unit, slope := range &slopes {
				g.rows[row][unit] += slope
			}
		}
	}
}
