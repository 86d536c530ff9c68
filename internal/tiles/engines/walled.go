package engines

import (
	"cmp"
	"slices"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/dense"
)

// denseTables are tables that were built for one run, and the memory that is reserved for them.
type denseTables struct {
	memory *budget.Memory
	tables []*dense.Table
	bytes  int64
}

// build makes n tables side by side, by calling one for each, and replaces the present tables with them. If there
// is no memory or the run is interrupted, it keeps the present tables and reports false.
func (d *denseTables) build(r *run, n int, entries int64, one func(i int) *dense.Table) (bool, error) {
	bytes, queues := int64(n)*entries, int64(min(n, r.Cores.Size()))*entries*2
	if !d.memory.Reserve(bytes + queues) {
		return false, budget.ErrMemory
	}
	built := denseTables{d.memory, make([]*dense.Table, n), bytes}
	r.Cores.For(n, func(i int) { built.tables[i] = one(i) })
	d.memory.Release(queues)
	r.Charge(time.Duration(bytes) * denseEntry)
	complete := !slices.Contains(built.tables, nil)
	if complete {
		*d, built = built, *d
	}
	built.free()
	return complete, nil
}

func (d *denseTables) free() {
	for _, t := range d.tables {
		if t != nil {
			t.Free()
		}
	}
	d.memory.Release(d.bytes)
	d.tables, d.bytes = nil, 0
}

// denseProver is IDA* over tables that are built for the floor. They get a tile more whenever the
// search has taken, or is plainly about to take, as long as that would.
type denseProver struct {
	deepening
	denseTables
	room  *dense.Room
	tiles int           // how many tiles each table has
	next  [][]int       // the tiles' homes in each of the next bigger tables, or nil
	cost  time.Duration // the time to build the next tables
}

// mostDenseBytes is the most memory that one set of dense tables may take.
const mostDenseBytes = 2 << 30

// bigger returns how the tiles would be grouped in tables of one tile more, and the time to build those. It
// returns nil if such tables are impossible, needless or too big.
func (d *denseProver) bigger() (groups [][]int, cost time.Duration) {
	if d.tiles == dense.MaxTiles || len(d.tables) == 1 {
		return nil, 0
	}
	groups = d.room.Partition(d.puzzle.Floor(), d.puzzle.Home, d.tiles+1)
	bytes := int64(len(groups)) * d.room.Entries(d.tiles+1)
	if bytes > mostDenseBytes {
		return nil, 0
	}
	return groups, time.Duration(bytes) * denseEntry
}

func (r *run) denseProver(room *dense.Room) engine {
	d := &denseProver{deepening: deepening{run: r, price: denseNode}, room: room, denseTables: denseTables{memory: r.Memory}}
	r.atEnd(d.free)
	return engine{Work: d.Prove, Proves: true}
}

// Prove changes to bigger tables if they are due, and goes on with the iteration.
func (d *denseProver) Prove(slice time.Duration) error {
	if err := d.equip(); err != nil || d.Over() {
		return err
	}
	return d.deepening.Prove(slice)
}

// equip changes to bigger tables if they are due.
func (d *denseProver) equip() error {
	ahead := d.Predict(d.Lower) / 2 // halved, as a solution may end the iteration early
	if d.search != nil && (d.next == nil || d.cost > d.spent+ahead || d.cost > d.Left()/2) {
		return nil
	} else if d.search == nil {
		d.next, d.cost = d.bigger()
	}
	built, err := d.build(d.run, len(d.next), d.room.Entries(d.tiles+1), func(i int) *dense.Table {
		return d.room.Additive(d.next[i], d.puzzle.Home, d.Interrupted)
	})
	if !built {
		d.next = nil
		if d.search == nil || d.Counted() {
			return cmp.Or(err, schedule.ErrDone)
		}
		return nil
	}
	d.tiles++
	search := dense.NewSearch(d.puzzle, d.tables)
	d.replace(search)
	d.done, d.last, d.growth = 0, 0, 0
	d.next, d.cost = d.bigger()
	d.Raise(search.Bound())
	return nil
}
