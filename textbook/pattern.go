package textbook

import (
	"errors"
	"slices"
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
	width, height int
	size          int
	homes         placing
}

// placing has the gap's cell and then the cell of each tile of a group.
type placing [1 + maxGroup]uint8

// index returns where a placing is in its group's table.
func (g group) index(p placing) (i int) {
	for _, cell := range p[:1+g.size] {
		i = i*g.width*g.height + int(cell)
	}
	return i
}

func patterns(l layout) (func(layout) float64, error) {
	if len(l.homes) > maxPatternCells {
		return nil, errors.New("pattern databases serve boards of up to 25 cells; use another heuristic")
	}
	size := maxGroup
	if len(l.homes) > 16 {
		size-- // to keep the tables quick to build
	}
	var groups []group
	var tables [][]uint8
	tiles := slices.DeleteFunc(slices.Sorted(slices.Values(l.homes)), func(home int) bool { return home == l.gapHome })
	for homes := range slices.Chunk(tiles, size) {
		g := group{l.width, l.height, len(homes), placing{uint8(l.gapHome)}}
		for i, home := range homes {
			g.homes[1+i] = uint8(home)
		}
		groups, tables = append(groups, g), append(tables, remember(&databases, g, group.distances))
	}
	return func(l layout) (total float64) {
		var where [maxPatternCells]uint8
		for cell, home := range l.homes {
			where[home] = uint8(cell)
		}
		for i, g := range groups {
			var p placing
			for j, home := range g.homes[:1+g.size] {
				p[j] = where[home]
			}
			total += float64(max(1, tables[i][g.index(p)]) - 1)
		}
		return total
	}, nil
}

// distances returns one more than the moves that each placing needs, or 0 for one that
// cannot be reached. It searches back from the goal a layer at a time. A move of any other
// tile is free, so it adds to the layer in hand.
func (g group) distances() []uint8 {
	last := uint8(g.width*g.height - 1)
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
			x, y := int(p[0])%g.width, int(p[0])/g.width
			for _, to := range [4][2]int{{x, y - 1}, {x, y + 1}, {x - 1, y}, {x + 1, y}} {
				if to[0] < 0 || to[0] >= g.width || to[1] < 0 || to[1] >= g.height {
					continue
				}
				q := p
				q[0] = uint8(to[1]*g.width + to[0])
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
