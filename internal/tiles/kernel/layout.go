package kernel

import (
	"sync"

	"github.com/slide/slide/internal/tiles/pdb"
)

// The assembly sees only its own package's names, so what it needs of a [pdb.Layout] is
// repeated here.
const (
	maxTiles   = pdb.MaxTiles
	lowCells   = pdb.LowCells
	lowMask    = 1<<lowCells - 1
	regionMask = pdb.RegionMask
	rowShift   = pdb.RowShift
)

var (
	lowRank     [1 << lowCells]uint16
	lowRankOnce sync.Once
)

// copyLowRank fills lowRank from any table's, as they are all the same.
func copyLowRank(from *[1 << lowCells]uint16) { lowRankOnce.Do(func() { lowRank = *from }) }
