package blocksearch

import (
	"math"
	"slices"
)

// The puzzles that a seed gives depend on which candidates are too roomy to survey, and they must
// never change. So every number in this file is fixed.

// roomyCheck is how many parents are expanded between two checks.
const roomyCheck = 1 << 10

// widthSteps are the values that the width of a layer is rounded up to.
var widthSteps = []int64{
	1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 848, 1280, 1792, 2560, 3408, 5120, 7168, 9216,
	12288, 16384, 21504, 27648, 34816, 44032, 55296, 69632, 88064, 110592,
}

// roomy reports whether a search is too big, given the positions in its finished layers, those in
// its widest, and the size of its hash table. That is at about a hundred thousand positions.
func roomy(seen, widest, table int64) bool {
	step, _ := slices.BinarySearch(widthSteps, widest)
	return step == len(widthSteps) || seen+2*widthSteps[step]+2*table > 1<<18
}

// growSmall expands all the parents in a search of one shard, unless it proves roomy.
func (b *bfs[K, B]) growSmall(most int) error {
	s, widest := &b.shards[0], slices.Max(b.counts)
	for b.parentsLeft() > 0 {
		if err := b.growAlone(min(roomyCheck, b.parentsLeft()), math.MaxInt); err != nil {
			return err
		}
		if b.seen > int64(most) || roomy(b.seen, max(widest, int64(s.recent[0])), int64(len(s.table))) {
			return ErrRoomy
		}
	}
	return nil
}
