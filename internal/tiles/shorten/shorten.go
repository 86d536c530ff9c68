// Package shorten takes wasted moves out of a solution.
package shorten

import (
	"math/rand/v2"
	"sync/atomic"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/prune"
)

// Loops returns a path without the stretches that come back to the same board.
func Loops(p grid.Puzzle, path grid.Path) grid.Path {
	rng := rand.New(rand.NewPCG(0, 0))
	tileKeys, cellKeys := make([]uint64, p.Cells()), make([]uint64, p.Cells())
	for i := range tileKeys {
		tileKeys[i], cellKeys[i] = rng.Uint64(), rng.Uint64()
	}
	// hashes[i] is of the board after i steps of the result.
	var short grid.Path
	hashes, steps, q := []uint64{0}, map[uint64]int{0: 0}, p.Clone()
	for d := range path.All() {
		to := q.Gap
		q.Move(d)
		hash := hashes[len(hashes)-1] + tileKeys[q.Tiles[to]]*(cellKeys[to]-cellKeys[q.Gap])
		before, seen := steps[hash]
		if !seen {
			short.Push(d)
			hashes, steps[hash] = append(hashes, hash), short.Len()
			continue
		}
		for ; short.Len() > before; hashes = hashes[:len(hashes)-1] {
			delete(steps, hashes[len(hashes)-1])
			short.Pop()
		}
	}
	if !p.SolvedBy(short) { // two boards had one hash
		return path
	}
	return short
}

// Windows solves each stretch of a path again, exactly.
type Windows struct {
	Rules  *prune.Automaton
	Length int   // of a stretch
	Nodes  int64 // the most to spend on one
	Stop   func() bool
}

// overlap is how many stretches cover each step.
const overlap = 3

// Count returns about how many stretches a path of so many steps has.
func (w Windows) Count(steps int) int { return 1 + steps*overlap/w.Length }

// Shorten returns a path with the same effect as the given one, and no longer,
// and the number of nodes generated. The threads do not change either.
func (w Windows) Shorten(cores *budget.Pool, p grid.Puzzle, path grid.Path) (grid.Path, int64) {
	piece := 8 * w.Length
	gaps, offsets := []int{p.Gap}, p.Offsets() // where each piece starts
	for i, gap := 0, p.Gap; i+1 < path.Len(); i++ {
		if gap += offsets[path.At(i)]; (i+1)%piece == 0 {
			gaps = append(gaps, gap)
		}
	}
	var nodes atomic.Int64
	pieces := make([]grid.Path, len(gaps))
	cores.For(len(pieces), func(i int) {
		pieces[i] = w.slide(p.Shape, gaps[i], path.Slice(i*piece, min(path.Len(), (i+1)*piece)), &nodes)
	})
	var short grid.Path
	for _, piece := range pieces {
		short.Join(piece)
	}
	return short, nodes.Load()
}

// slide moves a window along a path that starts with the gap on the given cell.
func (w Windows) slide(s grid.Shape, gap int, path grid.Path, nodes *atomic.Int64) grid.Path {
	for i := 0; i < path.Len() && !w.Stop(); {
		j := min(path.Len(), i+w.Length)
		if better, ok := w.resolve(effect(s, gap, path.Slice(i, j)), j-i, nodes); ok {
			rest := path
			path = rest.Slice(0, i)
			path.Extend(better, 0, better.Len())
			path.Extend(rest, j, rest.Len())
			continue
		}
		if j == path.Len() {
			break
		}
		for range w.Length / overlap {
			gap += s.Offsets()[path.At(i)]
			i++
		}
	}
	return path
}

// effect returns the puzzle that a stretch solves, on the cells that it visits
// and their neighbours. Which tiles those cells really hold makes no difference.
func effect(s grid.Shape, gap int, stretch grid.Path) grid.Puzzle {
	x, y := s.XY(gap)
	left, right, top, bottom := x, x, y, y
	for d := range stretch.All() {
		dx, dy := d.Delta()
		x, y = x+dx, y+dy
		left, right, top, bottom = min(left, x), max(right, x), min(top, y), max(bottom, y)
	}
	box := grid.Box{X: left, Y: top, Shape: grid.Shape{W: right - left + 1, H: bottom - top + 1}}.Grow(s)
	p := grid.Solved(box.Shape, (y-box.Y)*box.W+x-box.X)
	p.Play(stretch.Reverse())
	return p
}

// resolve looks for a solution of fewer than length steps.
func (w Windows) resolve(p grid.Puzzle, length int, nodes *atomic.Int64) (path grid.Path, found bool) {
	search := idastar.NewConflictSearch(p, w.Rules)
	outcome, alone := idastar.Exhausted, budget.NewPool(0)
	for limit := search.Bound(); limit < length && outcome == idastar.Exhausted; limit += 2 {
		search.Begin(limit)
		outcome = search.Run(alone, func() bool { return search.Nodes() > w.Nodes || w.Stop() })
	}
	nodes.Add(search.Nodes() + int64(length))
	path, _ = search.Path() // this search cannot fail
	return path, outcome == idastar.Found
}
