package textbook

import (
	"errors"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// An additive pattern database (Korf and Felner) splits the tiles into groups. For one
// group it forgets all the other tiles, and records for every placing how many moves of
// the group's own tiles bring them home. No move is counted by two groups, so their values
// can be added. Here the groups are the tiles in the goal's order, a few at a time; slide's
// own search uses bigger and better ones.

const (
	maxPatternCells = 25
	maxGroup        = 4
)

// group is some tiles of one goal.
type group struct {
	grid.Shape
	size  int
	homes placing
}

// placing has the gap's cell and then the cell of each tile of a group.
type placing [1 + maxGroup]uint8

// index returns where a placing is in its group's table.
func (g group) index(p placing) (i int) {
	for _, cell := range p[:1+g.size] {
		i = i*g.Cells() + int(cell)
	}
	return i
}

func patterns(p grid.Puzzle) (func(grid.Puzzle) float64, error) {
	if p.Cells() > maxPatternCells {
		return nil, errors.New("pattern databases serve boards of up to 25 cells; use another heuristic")
	}
	size := maxGroup
	if p.Cells() > 16 {
		size-- // to keep the tables quick to build
	}
	var groups []group
	var tables [][]uint8
	tiles := slices.Delete(p.Goal().Tiles, p.Home, p.Home+1)
	for homes := range slices.Chunk(tiles, size) {
		g := group{p.Shape, len(homes), placing{uint8(p.Home)}}
		for i, home := range homes {
			g.homes[1+i] = uint8(home)
		}
		groups, tables = append(groups, g), append(tables, remember(&databases, g, group.distances))
	}
	return func(p grid.Puzzle) (total float64) {
		var where [maxPatternCells]uint8
		for cell, home := range p.Tiles {
			where[home] = uint8(cell)
		}
		for i, g := range groups {
			var placed placing
			for j, home := range g.homes[:1+g.size] {
				placed[j] = where[home]
			}
			total += float64(max(1, tables[i][g.index(placed)]) - 1)
		}
		return total
	}, nil
}

// distances returns one more than the moves that each placing needs, or 0 for one that
// cannot be reached. It searches back from the goal a layer at a time. A move of any other
// tile is free, so it adds to the layer in hand.
func (g group) distances() []uint8 {
	last := uint8(g.Cells() - 1)
	table := make([]uint8, 1+g.index(placing{last, last, last, last, last}))
	for value, layer := uint8(1), []placing{g.homes}; len(layer) > 0; value++ {
		var next []placing
		for len(layer) > 0 {
			p := layer[len(layer)-1]
			layer = layer[:len(layer)-1]
			if table[g.index(p)] != 0 {
				continue
			}
			table[g.index(p)] = value
			for d := range grid.Dir(4) {
				to, onBoard := g.Step(int(p[0]), d)
				if !onBoard {
					continue
				}
				q := p
				q[0] = uint8(to)
				if tile := slices.Index(p[:1+g.size], q[0]); tile < 0 {
					layer = append(layer, q)
				} else {
					q[tile] = p[0]
					next = append(next, q)
				}
			}
		}
		layer = next
	}
	return table
}
