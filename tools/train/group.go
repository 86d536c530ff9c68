package main

import (
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/score"
)

// A group is groupBoards boards from one layer of a beam, and then perhaps an anchor: the goal, or
// a board where a lookahead ended. Only the differences between their scores are fitted, so each
// keeps just the windows and terms that they do not all share.
type group []sample

const groupBoards = 4

type sample struct {
	windows []score.Window
	terms   []termCount // how often each term counts, less how often in the group's first sample
	target  int32       // what the windows and terms should add up to, give or take a constant for the group
}

type termCount struct{ term, count int16 }

// describe returns the group of some boards, with no targets.
func describe(layout *score.Layout, boards []grid.Puzzle) group {
	first := boards[0]
	counts := make([][score.Terms]int16, len(boards))
	centres := grid.Shape{W: first.W + 2, H: first.H + 2}
	changed := [2][]bool{make([]bool, centres.Cells()), make([]bool, centres.Cells())}
	for cell, tile := range first.Tiles {
		if !slices.ContainsFunc(boards[1:], func(p grid.Puzzle) bool { return p.Tiles[cell] != tile }) {
			continue
		}
		for view, seen := range [2]int{cell, int(tile)} {
			x, y := first.XY(seen)
			for i := range score.WindowCells {
				changed[view][(y+i/3)*centres.W+x+i%3] = true
			}
		}
		for i, p := range boards {
			if cell != p.Gap {
				dx, dy := layout.Displacement(int(p.Tiles[cell]), cell)
				score.EachTerm(dx, dy, func(term int) { counts[i][term]++ })
			}
		}
	}
	type place struct{ view, x, y int }
	places := make([]place, 0, 128)
	for view := range changed {
		for centre, is := range changed[view] {
			if is {
				x, y := centres.XY(centre)
				places = append(places, place{view, x - 1, y - 1})
			}
		}
	}
	g := make(group, len(boards))
	for i, p := range boards {
		views := layout.Views(p)
		g[i].windows = make([]score.Window, len(places))
		for j, at := range places {
			views.Window(&g[i].windows[j], at.view, at.x, at.y)
		}
		for term, count := range &counts[i] {
			if count != counts[0][term] {
				g[i].terms = append(g[i].terms, termCount{int16(term), count - counts[0][term]})
			}
		}
	}
	return g
}

// score returns what a sample adds up to, and leaves its windows' units in hidden.
func (s *sample) score(n *score.Network, hidden *[]score.Row) int32 {
	*hidden = slices.Grow((*hidden)[:0], len(s.windows))[:len(s.windows)]
	sum := forward(n, s.windows, *hidden)
	for _, t := range s.terms {
		sum += int32(n.Terms[t.term]) * int32(t.count)
	}
	return sum
}
