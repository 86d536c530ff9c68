package prune

import (
	"runtime"
	"testing"
)

// At these lengths all the memory comes from the heap, where it can be counted. A tree that
// outgrew Paths would be copied, and show here too.
func TestEstimatesCoverABuild(t *testing.T) {
	for box := range growth {
		for length := 4; mostPaths(box, length) < 50_000; length += 2 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			a, err := Build(t.Context(), box, length)
			runtime.ReadMemStats(&after)
			if err != nil {
				t.Fatal(err)
			}
			if got := int64(after.TotalAlloc - before.TotalAlloc); got > BuildBytes(box, length) {
				t.Errorf("%v, %d steps: the build takes %d bytes, over %d", box, length, got, BuildBytes(box, length))
			}
			if got := int64(4 * cap(a.Next)); got > AutomatonBytes(box, length) {
				t.Errorf("%v, %d steps: the automaton takes %d bytes, over %d", box, length, got, AutomatonBytes(box, length))
			}
		}
	}
}
