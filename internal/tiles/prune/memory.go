package prune

import (
	"math"
	"unsafe"

	"github.com/slide/slide/internal/tiles/grid"
)

const (
	pathBytes = int(unsafe.Sizeof(path{}))
	// maxRoom is the most paths that are given room in advance. A bigger tree grows in the heap.
	maxRoom = 1 << 25
)

// growth bounds the paths of up to n steps in a box by scale times rate to the n. The true rate
// falls as the paths get longer, so a curve that touches the counts at one length lies above
// them at all others. These touch at about half a million paths.
var growth = map[grid.Shape]struct{ scale, rate float64 }{
	{W: 2, H: 5}:  {270, 1.40},
	{W: 2, H: 6}:  {91, 1.55},
	{W: 2, H: 7}:  {57, 1.64},
	{W: 2, H: 8}:  {31, 1.73},
	{W: 2, H: 9}:  {24, 1.78},
	{W: 2, H: 10}: {18, 1.82},
	{W: 2, H: 11}: {16, 1.84},
	{W: 2, H: 12}: {12, 1.88},
	{W: 3, H: 4}:  {47, 1.82},
	{W: 3, H: 5}:  {28, 2.00},
	{W: 3, H: 6}:  {16, 2.15},
	{W: 3, H: 7}:  {13, 2.22},
	{W: 3, H: 8}:  {11, 2.27},
	{W: 4, H: 4}:  {22, 2.13},
	{W: 4, H: 5}:  {11, 2.35},
	{W: 4, H: 6}:  {9, 2.45},
	{W: 5, H: 5}:  {8, 2.52},
}

// mostPaths returns at least the number of paths that Build keeps, which its time and memory are
// proportional to. It is close for upright boxes of 10 to 25 cells.
func mostPaths(box grid.Shape, length int) int64 {
	paths := 2 * math.Pow(3, float64(length)) // all that never undo a step
	if g, ok := growth[box]; ok {
		paths = min(paths, g.scale*math.Pow(g.rate, float64(length)))
	}
	return int64(paths)
}

// BuildBytes returns a little more than the most memory that Build takes at once.
func BuildBytes(box grid.Shape, length int) int64 {
	// The hash table takes up to 14 bytes a path. What comes after it is freed takes less, but
	// smaller ones may still be waiting for the garbage collector.
	const hashBytes, fixed = 14, 4 << 20
	paths := mostPaths(box, length)
	return paths*int64(pathBytes+hashBytes) + min(fixed, 64<<10+paths*2*hashBytes)
}

// AutomatonBytes returns a little more than the size of the automaton that Build returns.
func AutomatonBytes(box grid.Shape, length int) int64 {
	const stateBytes, pathsToAState = 16, 12
	return 1<<10 + mostPaths(box, length)*stateBytes/pathsToAState
}
