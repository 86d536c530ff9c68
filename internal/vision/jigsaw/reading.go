package jigsaw

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"sync"

	"github.com/slide/slide"
)

// A Reading is a board that was read, and how sure that is.
type Reading struct {
	// Board and Goal give pieces that are alike the same label.
	Board slide.Board
	Goal  slide.Goal
	// Bounds is where the cells are in the scrambled picture, and Part is where the pieces are in the reference.
	Bounds, Part image.Rectangle
	// Missing lists, in order, the places in the reference whose piece may be one that no cell shows.
	Missing []int
	// Unsure lists, in order, the cells that may have been misread. If there are any, Doubt says why.
	Unsure []int
	Doubt  error
}

var (
	errStrangers = errors.New("not every piece is in the reference; " +
		"check the size and the goal, and crop both pictures to the board")
	errAlike   = errors.New("the pieces are too much alike; use a larger or sharper picture, or type the board")
	errMissing = errors.New("more than one piece could be the missing one; give the goal, with its gap where that piece belongs")
)

// read labels the cells, and says which are in doubt. Only the default goal may have its gap moved.
func (f *fit) read(reference image.Image, goal slide.Goal) (Reading, error) {
	r := Reading{Goal: goal, Bounds: f.seen.bounds(), Part: f.wanted.bounds()}
	// doubt adds cells to the unsure ones. The first reason that has any is the one that is given.
	doubt := func(cells []int, reason error) {
		for _, c := range cells {
			r.Unsure = append(r.Unsure, f.open[c])
			r.Doubt = cmp.Or(r.Doubt, reason)
		}
	}
	size, byDefault := f.seen.size, goal == slide.Goal{}
	doubt(f.strangers(), errStrangers)
	if (f.framed || f.moved()) && !f.convincing() {
		// With a choice of frames or of missing pieces, a wrong fit may pass the test for strangers by chance.
		doubt(f.gaps(), errStrangers)
	}
	home, moved := f.whole.Tiles(), f.moved()
	if moved && byDefault && r.Doubt == nil {
		home = numbered(len(home), slices.Index(f.missing, true))
	} else if moved {
		doubt(f.contradiction())
		f.solve(f.expected)
	}

	labels := make([]string, len(f.open))
	for p, place := range f.open {
		labels[p] = home[place]
	}
	pixels := sync.OnceValue(func() *fullSize { return newFullSize(reference, r.Part, size.X, size.Y) })
	labels = f.merge(labels, func(p, q int) bool { return pixels().alike(f.open[p], f.open[q]) })
	doubt(f.settle(labels), errAlike)
	doubt(f.strangers(), errStrangers) // again, since close-ups may have changed the assignment

	for _, gap := range f.gaps() {
		missing := f.pieceOn[gap]
		r.Missing = append(r.Missing, f.open[missing])
		for _, c := range f.suspects(missing) {
			r.Missing = append(r.Missing, f.open[f.pieceOn[c]])
			if moved || f.betrays(c, missing) {
				doubt([]int{c}, errMissing)
			}
		}
	}
	if byDefault {
		doubt(f.otherGaps(), errMissing)
	}
	r.Unsure, r.Missing = sortedSet(r.Unsure), sortedSet(r.Missing)

	start, end := slices.Clone(home), slices.Clone(home)
	for i, cell := range f.open {
		start[cell], end[cell] = labels[f.pieceOn[i]], labels[i]
	}
	board, err := slide.NewLabelled(slices.Collect(slices.Chunk(start, size.X)))
	if err != nil {
		return Reading{}, err
	}
	solved, err := slide.NewLabelled(slices.Collect(slices.Chunk(end, size.X)))
	if err != nil {
		return Reading{}, err
	}
	r.Board = board
	if solved != f.whole {
		r.Goal = goalOf(solved)
	}
	return r, nil
}

// contradiction returns the cells that show a piece which the goal has missing, and says which piece is missing instead.
func (f *fit) contradiction() (cells []int, reason error) {
	var place int
	for c, p := range f.pieceOn {
		if f.expected[p] && !f.missing[p] {
			cells = append(cells, c)
		} else if f.missing[p] && !f.expected[p] {
			place = f.open[p]
		}
	}
	row, column := place/f.whole.Width()+1, place%f.whole.Width()+1
	return cells, fmt.Errorf("the missing piece belongs at row %d column %d, where the goal has a tile; "+
		"give a goal with its gap there", row, column)
}

// numbered returns the labels of a board whose tiles are in order, with the gap on some cell.
func numbered(cells, gap int) (labels []string) {
	for tile := 1; tile < cells; tile++ {
		labels = append(labels, strconv.Itoa(tile))
	}
	return slices.Insert(labels, gap, slide.Gap)
}

// goalOf returns the goal of reaching a board, by its name if it is GapFirst.
func goalOf(solved slide.Board) slide.Goal {
	if slices.Equal(solved.Tiles(), numbered(solved.Cells(), 0)) {
		return slide.GapFirst()
	}
	return slide.GoalOf(solved)
}

func sortedSet(items []int) []int { return slices.Compact(slices.Sorted(slices.Values(items))) }
