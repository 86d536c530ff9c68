package prune

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"unsafe"

	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/tiles/grid"
)

// MaxSide is the largest width or height of a box.
const MaxSide = 12

// The paths are played on a plane big enough for a box in any position.
const (
	side   = 2*MaxSide + 1
	centre = side * side / 2
)

var offsets = grid.Shape{W: side, H: side}.Offsets()

// Special values of path.next, for a step that leads to no child.
const (
	absent    = 0  // the path would leave the box, or end in a shorter redundant path
	redundant = -1 // the path has a twin, and no shorter stretch of it has one
)

// path is a node in the tree of the paths that have no redundant stretch.
type path struct {
	steps  uint64 // two bits each, after a leading one
	effect uint64 // a hash of where it leaves the tiles
	next   [4]int32
	suffix int32    // the path without its first step
	reach  [4]uint8 // how far it goes from its start in each direction
}

// explorer grows the tree a level at a time, in the paths' order.
type explorer struct {
	box      grid.Shape
	paths    []path
	hashRoom *mem.Allocation // holds byEffect
	byEffect []uint32        // open addressing, with a cell for each path of equal effect
	plane    [side * side]uint16
	keys     [side * side]uint64
}

// Build returns the automaton that rejects the redundant stretches of up to
// length steps, at most 31, that fit in a box. A path that outgrows the box is
// never rejected, so the automaton is right for boards of any size. It asks ctx
// for its Err every millisecond or so.
func Build(ctx context.Context, box grid.Shape, length int) (*Automaton, error) {
	machine, err := explore(ctx, box, length)
	if err != nil {
		return nil, err
	}
	return minimise(ctx, machine)
}

// pollPaths is how many paths or states a loop visits between looks at its context.
const pollPaths = 1 << 12

// interrupted reports whether a loop that has come to item i should stop.
func interrupted(ctx context.Context, i int) bool { return i%pollPaths == 0 && ctx.Err() != nil }

// explore grows the tree of paths, and returns the state machine that it stands for.
func explore(ctx context.Context, box grid.Shape, length int) ([][4]int32, error) {
	// The tree gets all its room at the start, as growing would hold two copies at once.
	most := int(min(mostPaths(box, length), maxRoom))
	room := mem.Alloc(most * pathBytes)
	defer room.Free()
	e := &explorer{box: box, hashRoom: new(mem.Allocation)}
	e.paths = unsafe.Slice((*path)(unsafe.Pointer(&room.Bytes[0])), most)[:1]
	e.paths[0] = path{steps: 1}
	defer func() { e.hashRoom.Free() }()
	rng := rand.New(rand.NewPCG(0, 0))
	for cell := range e.plane {
		e.plane[cell], e.keys[cell] = uint16(cell), rng.Uint64()
	}
	for depth, level := 0, 1; depth < length; depth++ {
		before := len(e.paths)
		if err := e.rehash(ctx, before+3*level+1); err != nil {
			return nil, err
		}
		e.walk(ctx, 0, centre, depth)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		level = len(e.paths) - before
	}
	e.hashRoom.Free()
	return e.states(ctx)
}

// rehash makes byEffect big enough for n paths.
func (e *explorer) rehash(ctx context.Context, n int) error {
	e.hashRoom.Free()
	e.hashRoom = mem.Alloc(4 << bits.Len(uint(n+n/4)))
	e.byEffect = mem.View[uint32](e.hashRoom)
	for i, p := range e.paths {
		if interrupted(ctx, i) {
			return ctx.Err()
		}
		at, _ := e.find(p, false)
		e.byEffect[at] = uint32(i) + 1
	}
	return nil
}

// walk plays every path that is depth steps below the given one, and extends it.
func (e *explorer) walk(ctx context.Context, at int32, gap, depth int) {
	if depth == 8 && ctx.Err() != nil {
		return
	}
	for _, d := range grid.Dirs {
		to := gap + offsets[d]
		if depth == 0 {
			e.extend(at, d, gap)
		} else if next := e.paths[at].next[d]; next > 0 {
			e.plane[gap], e.plane[to] = e.plane[to], e.plane[gap]
			e.walk(ctx, next, to, depth-1)
			e.plane[gap], e.plane[to] = e.plane[to], e.plane[gap]
		}
	}
}

// extend adds a step to a path that has been played and left the gap at gap.
func (e *explorer) extend(at int32, d grid.Dir, gap int) {
	p := e.paths[at]
	q := path{steps: p.steps<<2 | uint64(d), reach: p.reach}
	if at != 0 {
		q.suffix = e.paths[p.suffix].next[d]
		if q.suffix <= 0 {
			return
		}
	}
	to := gap + offsets[d]
	x, y := to%side-MaxSide, to/side-MaxSide
	q.reach[d] = uint8(max(int(q.reach[d]), [4]int{-y, y, -x, x}[d]))
	if int(q.reach[grid.Left]+q.reach[grid.Right]) >= e.box.W || int(q.reach[grid.Up]+q.reach[grid.Down]) >= e.box.H {
		return
	}
	// The hash is the sum over the tiles of a key for the tile times a key for
	// its cell, less that sum at the start.
	q.effect = p.effect + bits.RotateLeft64(e.keys[e.plane[to]], 32)*(e.keys[gap]-e.keys[to])
	free, twinned := e.find(q, true)
	if twinned {
		e.paths[at].next[d] = redundant
		return
	}
	e.paths[at].next[d] = int32(len(e.paths))
	e.paths = append(e.paths, q)
	e.byEffect[free] = uint32(len(e.paths))
}

// find returns the free cell of byEffect in which a path belongs. With wantTwin, it stops and reports true if it
// meets a twin of the path first.
func (e *explorer) find(p path, wantTwin bool) (free int, twinned bool) {
	mask := len(e.byEffect) - 1
	for free = int(p.effect>>33) & mask; e.byEffect[free] != 0; free = (free + 1) & mask {
		if q := &e.paths[e.byEffect[free]-1]; wantTwin && q.effect == p.effect && q.within(p) && sameEffect(p.steps, q.steps) {
			return 0, true
		}
	}
	return free, false
}

func (p *path) within(q path) bool {
	return p.reach[0] <= q.reach[0] && p.reach[1] <= q.reach[1] && p.reach[2] <= q.reach[2] && p.reach[3] <= q.reach[3]
}

// sameEffect plays both paths, so that a clash of hashes cannot cost a solution.
func sameEffect(a, b uint64) bool {
	play := func(steps uint64) (moved [side * side]int16) {
		gap := centre
		for shift := bits.Len64(steps) - 3; shift >= 0; shift -= 2 {
			// Each cell holds how far its tile has come, so that zero is the start.
			offset := offsets[steps>>shift&3]
			moved[gap], moved[gap+offset] = moved[gap+offset]-int16(offset), moved[gap]+int16(offset)
			gap += offset
		}
		return moved
	}
	return play(a) == play(b)
}

// states turns the tree into the transitions of a machine that finds the
// redundant paths as stretches of any other (Aho and Corasick, 1975). Its states
// are their proper prefixes, and the first is the empty path.
func (e *explorer) states(ctx context.Context) ([][4]int32, error) {
	needed := make([]bool, len(e.paths))
	for i := len(e.paths) - 1; i >= 0; i-- {
		if interrupted(ctx, i) {
			return nil, ctx.Err()
		}
		for _, next := range e.paths[i].next {
			needed[i] = needed[i] || next == redundant || next > 0 && needed[next]
		}
	}
	needed[0] = true
	// state maps a path to its longest suffix that is needed.
	state, count := make([]int32, len(e.paths)), int32(0)
	for i, p := range e.paths {
		if interrupted(ctx, i) {
			return nil, ctx.Err()
		}
		state[i] = state[p.suffix]
		if needed[i] {
			state[i] = count
			count++
		}
	}
	machine := make([][4]int32, 0, count)
	for i, p := range e.paths {
		if interrupted(ctx, i) {
			return nil, ctx.Err()
		}
		if !needed[i] {
			continue
		}
		var row [4]int32
		for d, next := range p.next {
			switch {
			case next == redundant:
				row[d] = redundant
			case next != absent:
				row[d] = state[next]
			case i != 0:
				row[d] = machine[state[p.suffix]][d]
			}
		}
		machine = append(machine, row)
	}
	return machine, nil
}

// minimise merges the states that no path can tell apart (Moore, 1956), which
// lets far more of the automaton stay in the cache.
func minimise(ctx context.Context, machine [][4]int32) (*Automaton, error) {
	class, refined := make([]int32, len(machine)), make([]int32, len(machine))
	rows, number := make([][4]int32, 0, len(machine)), make(map[[4]int32]int32, len(machine))
	for before := -1; len(rows) > before; {
		before = len(rows)
		clear(number)
		rows = rows[:0]
		for i, row := range machine {
			if interrupted(ctx, i) {
				return nil, ctx.Err()
			}
			for d, next := range row {
				if next != redundant {
					row[d] = class[next]
				}
			}
			n, ok := number[row]
			if !ok {
				n = int32(len(rows))
				number[row], rows = n, append(rows, row)
			}
			refined[i] = n
		}
		class, refined = refined, class
	}
	transition := func(state int32) uint32 {
		if state == redundant {
			return 0
		}
		t := uint32(state+1) * 4 << 4
		for d, next := range rows[state] {
			if next != redundant {
				t |= 1 << d
			}
		}
		return t
	}
	a := &Automaton{Next: append(make([]uint32, 0, 4+4*len(rows)), transition(0), 0, 0, 0)}
	for _, row := range rows {
		a.Next = append(a.Next, transition(row[0]), transition(row[1]), transition(row[2]), transition(row[3]))
	}
	return a, nil
}
