package idastar

import "github.com/slide/slide/internal/budget"

// Race returns whichever of two searches has the smaller trees, or nil if stop returns true first. Their puzzles
// must have the same shortest length. In each iteration they take turns until one has finished. The race ends at
// the given limit, or sooner, once the winner of an iteration has made an eighth of sample nodes.
func Race(a, b *Search, limit int, sample int64, stop func() bool) (winner *Search) {
	alone, racers := budget.NewPool(0), [2]*Search{a, b}
	for at := max(a.Bound(), b.Bound()); ; at += 2 {
		a.beginDepthFirst(at)
		b.beginDepthFirst(at)
		var made [2]int64
		behind := 0
		for outcome := Paused; outcome == Paused; {
			if stop() {
				return nil
			}
			if made[1-behind] < made[behind] {
				behind = 1 - behind
			}
			before := racers[behind].Nodes()
			outcome = racers[behind].Run(alone, func() bool { return true })
			made[behind] += racers[behind].Nodes() - before
		}
		if at >= limit || made[behind] >= sample/8 {
			return racers[behind]
		}
	}
}
