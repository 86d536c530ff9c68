package main

import "slices"

// A solver is IDA* (Korf, 1985) over additive pattern tables (Korf and Felner, 2002), written
// to be checked by eye. It skips only the move that undoes the last.
//
// A table is indexed by a key, which has the cell of each of its tiles as a digit in base
// cells. It holds the fewest moves of those tiles that bring them home.
type solver struct {
	beside [][]int
	tables [][]uint8
	part   []int // by tile: its table
	weight []int // by tile: the value of its digit in the key

	tiles []int // the board being searched
	keys  []int // its key in each table
}

func newSolver(side int, parts [][]int) *solver {
	cells := side * side
	s := &solver{beside: neighbours(side), part: make([]int, cells), weight: make([]int, cells)}
	for part, tiles := range parts {
		size := 1
		for _, tile := range tiles {
			s.part[tile], s.weight[tile] = part, size
			size *= cells
		}
		s.tables = append(s.tables, s.newTable(tiles, size))
	}
	return s
}

// newTable searches breadth first from the goal, over keys and cells of the gap. Moving a tile
// that is not the table's costs nothing, so it stays in the same layer.
func (s *solver) newTable(tiles []int, size int) []uint8 {
	type state struct{ key, gap int }
	cells, goal := len(s.beside), state{}
	for _, tile := range tiles {
		goal.key += tile * s.weight[tile]
	}
	table, seen := slices.Repeat([]uint8{255}, size), make([]bool, size*cells)
	for moves, layer := uint8(0), []state{goal}; len(layer) > 0; moves++ {
		var next []state
		for i := 0; i < len(layer); i++ {
			at := layer[i]
			if seen[at.key*cells+at.gap] {
				continue
			}
			seen[at.key*cells+at.gap] = true
			table[at.key] = min(table[at.key], moves)
			for _, to := range s.beside[at.gap] {
				n := slices.IndexFunc(tiles, func(tile int) bool { return at.key/s.weight[tile]%cells == to })
				if n < 0 {
					layer = append(layer, state{at.key, to})
				} else {
					next = append(next, state{at.key + (at.gap-to)*s.weight[tiles[n]], to})
				}
			}
		}
		layer = next
	}
	return table
}

// length returns the length of a solvable board's shortest solutions.
func (s *solver) length(b board) int {
	s.tiles, s.keys = slices.Clone(b.tiles), make([]int, len(s.tables))
	for cell, tile := range b.tiles {
		s.keys[s.part[tile]] += cell * s.weight[tile] // the gap's weight is 0, so it changes no key
	}
	bound := 0
	for part, key := range s.keys {
		bound += int(s.tables[part][key])
	}
	// A table's value has the parity of its tiles' Manhattan distance, and so the bound has
	// that of every solution.
	limit := bound
	for !s.solves(slices.Index(b.tiles, 0), -1, bound, limit) {
		limit += 2
	}
	return limit
}

// solves reports whether the board, whose lower bound is given, can be solved in the moves
// that are left. The gap has just come from the cell last.
func (s *solver) solves(gap, last, bound, left int) bool {
	if bound == 0 {
		return true
	}
	for _, to := range s.beside[gap] {
		if to == last {
			continue
		}
		tile := s.tiles[to]
		part := s.part[tile]
		before := s.keys[part]
		after := before + (gap-to)*s.weight[tile]
		next := bound - int(s.tables[part][before]) + int(s.tables[part][after])
		if next >= left {
			continue
		}
		s.tiles[gap], s.tiles[to], s.keys[part] = tile, 0, after
		found := s.solves(to, gap, next, left-1)
		s.tiles[gap], s.tiles[to], s.keys[part] = 0, tile, before
		if found {
			return true
		}
	}
	return false
}
