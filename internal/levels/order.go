package levels

import (
	"fmt"

	"github.com/slide/slide/internal/blocksearch"
)

// Order says which levels to make.
type Order struct {
	Game
	// Count levels are spread evenly over the lengths from Least to Most.
	Count, Least, Most int
	// Seed fixes the levels, on every machine and thread count.
	Seed [2]uint64
	// Exclude has puzzles whose families, and their mirror images, are not wanted.
	Exclude []blocksearch.Puzzle
	// Progress, unless it is nil, hears how many levels have been found.
	Progress func(found int)
}

// mostLevels keeps a pack, which is held until it is whole, to some hundreds of megabytes.
const mostLevels = 200_000

func (o *Order) check() error {
	switch {
	case o.Count < 0 || o.Count > mostLevels:
		return fmt.Errorf("a pack cannot have %d puzzles; ask for 0 to %d", o.Count, mostLevels)
	case o.Least < 1:
		return fmt.Errorf("no puzzle takes %d moves; ask for 1 to %d", o.Least, o.longest())
	case o.Most < 1 || o.Most > o.longest():
		return fmt.Errorf("no puzzle takes %d moves; ask for 1 to %d", o.Most, o.longest())
	case o.Least > o.Most:
		return fmt.Errorf("the range of moves %d-%d runs backward; write %[2]d-%[1]d", o.Least, o.Most)
	}
	return o.Game.check()
}

// spread returns how many levels of each length are wanted. Given two or more, it includes both ends of the range.
func (o *Order) spread() []int {
	wanted, lengths := make([]int, o.Most+1), o.Most-o.Least+1
	for i := range o.Count {
		switch {
		case o.Count >= lengths:
			wanted[o.Least+i*lengths/o.Count]++
		case o.Count == 1:
			wanted[(o.Least+o.Most)/2]++
		default:
			wanted[o.Least+i*(lengths-1)/(o.Count-1)]++
		}
	}
	return wanted
}
