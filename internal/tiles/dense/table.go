// Package dense has pattern tables for any small floor, walls and all, and IDA* over them.
//
// Unlike those of package pdb they have a byte for every way to put a few tiles and the gap on any
// cells, possible or not. That wastes room, but one takes milliseconds to build and a multiplication
// to look up, so each board can have its own.
package dense

import (
	"math/bits"
	"slices"

	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/tiles/grid"
)

// MaxCells is the most cells that a Room has, so that a set of them fits a word.
const MaxCells = 64

// MaxTiles is the most tiles that a Table has.
const MaxTiles = 6

// A Room is the cells that a gap can reach, numbered afresh from 0.
type Room struct {
	cells   []int32 // the board's cell for each of the room's numbers
	numbers []int8  // by a cell of the board; grid.Off outside the room
	next    [MaxCells][4]int8
	beside  [MaxCells]uint64
}

// NewRoom returns the room of a cell, unless it has more than MaxCells.
func NewRoom(f grid.Floor, cell int) (*Room, bool) {
	_, cells := f.Distances(cell)
	if len(cells) > MaxCells {
		return nil, false
	}
	r := &Room{cells: cells, numbers: slices.Repeat([]int8{grid.Off}, f.Cells())}
	for number, cell := range cells {
		r.numbers[cell] = int8(number)
	}
	for number, cell := range cells {
		for d, to := range f.Next[cell] {
			r.next[number][d] = grid.Off
			if to != grid.Off {
				r.next[number][d] = r.numbers[to]
				r.beside[number] |= 1 << r.numbers[to]
			}
		}
	}
	return r, true
}

// Has reports whether a cell of the board is in the room.
func (r *Room) Has(cell int) bool { return r.numbers[cell] != grid.Off }

// Entries returns the size of a table for the given number of tiles.
func (r *Room) Entries(tiles int) int64 {
	entries := int64(len(r.cells))
	for range tiles {
		entries *= int64(len(r.cells))
	}
	return entries
}

// A Table has the fewest steps that take a few tiles home, by the cells of the gap and of each.
type Table struct {
	room       *Room
	homes      []int // the homes of the table's tiles, as cells of the board
	strides    [MaxTiles]int
	allocation *mem.Allocation
	steps      []uint8 // each entry's steps plus one, or 0 if it cannot be reached
}

// places has one of the room's cell numbers in each byte: the gap's, and then each tile's.
type places uint64

func (p places) at(i int) int { return int(uint8(p >> (8 * i & 63))) }

func (r *Room) newTable(homes []int) (t *Table, goal places) {
	t = &Table{room: r, homes: homes, allocation: mem.Alloc(int(r.Entries(len(homes))))}
	t.steps = t.allocation.Bytes
	for i, home := range homes {
		t.strides[i] = int(r.Entries(i))
		goal |= places(r.numbers[home]) << (8 * (i + 1))
	}
	return t, goal
}

// Free returns the table's memory to the system.
func (t *Table) Free() { t.allocation.Free() }

// row returns the index of the entry for the tiles' places with the gap on cell 0, and the set of the tiles'
// cells.
func (t *Table) row(p places) (index int, taken uint64) {
	for i := range t.homes {
		index, taken = index+p.at(i+1)*t.strides[i], taken|1<<p.at(i+1)
	}
	return index, taken
}

// Homes returns the homes of the table's tiles.
func (t *Table) Homes() []int { return t.homes }

// Steps returns the table's value for the cells that the gap and its tiles are on, or -1 if
// they cannot get home from there.
func (t *Table) Steps(gap int, cells []int) int {
	index := int(t.room.numbers[gap])
	for i, cell := range cells {
		index += int(t.room.numbers[cell]) * t.strides[i]
	}
	return int(t.steps[index]) - 1
}

// pollStates is how many states a build expands between calls of stop.
const pollStates = 1 << 12

// Additive returns a table that counts only its own tiles' steps, so that those of different tiles
// can be added (Korf and Felner, 2002). It returns nil if stop returns true first.
//
// The gap goes anywhere in its region for nothing, so the search is breadth first over regions.
func (r *Room) Additive(homes []int, gapHome int, stop func() bool) *Table {
	type state struct {
		places
		region uint64
	}
	t, goal := r.newTable(homes)
	flood := func(row int, taken uint64, gap int, value uint8) (region uint64) {
		for edge := uint64(1) << gap; edge != 0; edge &^= region {
			cell := bits.TrailingZeros64(edge)
			t.steps[row+cell], region, edge = value, region|1<<cell, edge|r.beside[cell]&^taken
		}
		return region
	}
	row, taken := t.row(goal)
	layer, next := []state{{goal, flood(row, taken, int(r.numbers[gapHome]), 1)}}, []state(nil)
	for value := uint8(2); len(layer) > 0; value = min(value, 254) + 1 {
		for n, s := range layer {
			if n%pollStates == 0 && stop() {
				t.Free()
				return nil
			}
			row, taken = t.row(s.places)
			for i := range homes {
				from := s.at(i + 1)
				for ways := r.beside[from] & s.region; ways != 0; ways &= ways - 1 {
					to := bits.TrailingZeros64(ways)
					if child := row + (to-from)*t.strides[i]; t.steps[child+from] == 0 {
						next = append(next, state{s.places ^ places(from^to)<<(8*(i+1)), flood(child, taken^(1<<from|1<<to), from, value)})
					}
				}
			}
		}
		layer, next = next, layer[:0]
	}
	return t
}

// Whole returns a table that counts every step, with the gap ending on any of some cells. Such
// tables cannot be added, but are the stronger when few tiles matter. It returns nil if stop returns
// true first.
func (r *Room) Whole(homes, gapHomes []int, stop func() bool) *Table {
	t, goal := r.newTable(homes)
	var layer, next []places
	row, _ := t.row(goal)
	for _, cell := range gapHomes {
		layer, t.steps[row+int(r.numbers[cell])] = append(layer, goal|places(r.numbers[cell])), 1
	}
	for value := uint8(2); len(layer) > 0; value = min(value, 254) + 1 {
		for n, p := range layer {
			if n%pollStates == 0 && stop() {
				t.Free()
				return nil
			}
			row, taken := t.row(p)
			gap := p.at(0)
			for ways := r.beside[gap]; ways != 0; ways &= ways - 1 {
				to := bits.TrailingZeros64(ways)
				child, index := p^places(gap^to), row+to
				for i := 0; taken>>to&1 == 1 && i < len(homes); i++ {
					if p.at(i+1) == to {
						child, index = child^places(gap^to)<<(8*(i+1)), index+(gap-to)*t.strides[i]
					}
				}
				if t.steps[index] == 0 {
					t.steps[index], next = value, append(next, child)
				}
			}
		}
		layer, next = next, layer[:0]
	}
	return t
}

// Partition splits the homes of a room's tiles into groups of at most size. Neighbours get in each other's way
// most, so each group starts with the remaining home that is farthest from the gap's, and adds those nearest to
// the group.
func (r *Room) Partition(f grid.Floor, gapHome, size int) (groups [][]int) {
	_, left := f.Distances(gapHome)
	left = left[1:]
	for len(left) > 0 {
		spread := make([]int32, f.Cells()) // each cell's total distance from the group
		var group []int
		for at := len(left) - 1; at >= 0 && len(group) < size; {
			distances, _ := f.Distances(int(left[at]))
			group = append(group, int(left[at]))
			left, at = slices.Delete(left, at, at+1), -1
			for i, cell := range left {
				spread[cell] += distances[cell]
				if at < 0 || spread[cell] <= spread[left[at]] {
					at = i
				}
			}
		}
		groups = append(groups, group)
	}
	return groups
}
