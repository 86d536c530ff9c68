package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A board is square. In the goal tile n is on cell n, and the gap, tile 0, comes first.
type board struct {
	side  int
	tiles []int // the tile on each cell
}

func solved(side int) board {
	b := board{side, make([]int, side*side)}
	for cell := range b.tiles {
		b.tiles[cell] = cell
	}
	return b
}

// neighbours returns the cells beside each cell.
func neighbours(side int) [][]int {
	beside := make([][]int, side*side)
	for a := range beside {
		for b := range beside {
			dx, dy := a%side-b%side, a/side-b/side
			if dx*dx+dy*dy == 1 {
				beside[a] = append(beside[a], b)
			}
		}
	}
	return beside
}

// shuffled returns a solvable board, each as likely as any other.
func shuffled(side int, rng *rand.Rand) board {
	for {
		if b := (board{side, rng.Perm(side * side)}); b.solvable() {
			return b
		}
	}
}

// solvable compares two parities that every move flips together: that of the permutation, and
// that of the gap's distance from its home.
func (b board) solvable() bool {
	gap := slices.Index(b.tiles, 0)
	flips := gap%b.side + gap/b.side
	for cell, tile := range b.tiles {
		for _, earlier := range b.tiles[:cell] {
			if earlier > tile {
				flips++
			}
		}
	}
	return flips%2 == 0
}

// walked returns the board after random steps from the goal, none of which undoes the last.
func walked(side, steps int, rng *rand.Rand) board {
	b, beside := solved(side), neighbours(side)
	for gap, last := 0, -1; steps > 0; {
		if to := beside[gap][rng.IntN(len(beside[gap]))]; to != last {
			b.tiles[gap], b.tiles[to] = b.tiles[to], 0
			gap, last = to, gap
			steps--
		}
	}
	return b
}

func (b board) String() string {
	var rows []string
	for row := range slices.Chunk(b.tiles, b.side) {
		rows = append(rows, strings.Trim(fmt.Sprint(row), "[]"))
	}
	return strings.Join(rows, "/")
}
