package pebble

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
)

// An Obstacle is why a board cannot be solved.
type Obstacle uint8

// The obstacles.
const (
	None      Obstacle = iota // the board can be solved
	Unknown                   // the goal leaves open where the gaps end, in too many ways to try
	WalledOff                 // a room has the wrong tiles or gaps
	Confined                  // no tile that can get to a cell fits it
	Ring                      // the tiles are in the wrong order round a ring
	Parity                    // the tiles of a component are an odd permutation
)

// A Ruling says what keeps a board from being solved, if anything, and names a cell of the goal that cannot be
// satisfied.
type Ruling struct {
	Obstacle
	Cell int
}

// Decide works out whether a puzzle can be solved, in time about proportional to its size.
func Decide(p general.Puzzle) Ruling {
	_, ruling := Settle(p)
	return ruling
}

// Settle is Decide, and also chooses where the gaps end if the goal leaves that open. If it finds no obstacle, the
// puzzle that it returns is solvable, and its goal shows its gaps.
func Settle(p general.Puzzle) (general.Puzzle, Ruling) {
	f := p.Floor()
	if !p.Loose() {
		_, ruling := assign(f, p, false)
		return p, ruling
	}
	// Try each room's gaps on consecutive wildcards of that room, starting from each wildcard in turn.
	var gaps, wildcards [][]int
	most, exhaustive := 0, true
	for room := range rooms(f, p.Tiles) {
		here, wild := holding(p.Tiles, room, general.Gap), holding(p.Goal, room, general.Any)
		if len(wild) < len(here) {
			return p, Ruling{WalledOff, room[0]}
		} else if len(here) > 0 {
			slices.SortStableFunc(wild, func(a, b int) int { return p.Distance(a, here[0]) - p.Distance(b, here[0]) })
			exhaustive = exhaustive && len(gaps) == 0 && (len(here) == 1 || len(here) >= len(wild)-1)
			gaps, wildcards, most = append(gaps, here), append(wildcards, wild), max(most, len(wild))
		}
	}
	tries, ruling := min(most, 1+1<<18/p.Cells()), Ruling{}
	for first := range tries {
		q := p
		q.Goal = slices.Clone(p.Goal)
		for room, wild := range wildcards {
			for i := range gaps[room] {
				q.Goal[wild[(first+i)%len(wild)]] = general.Gap
			}
		}
		_, tried := assign(f, q, false)
		if tried.Obstacle == None {
			return q, tried
		} else if first == 0 {
			ruling = tried
		}
	}
	if ruling.Obstacle != WalledOff && (!exhaustive || tries < most) {
		ruling.Obstacle = Unknown
	}
	return p, ruling
}

// rooms yields the parts of a board that walls keep apart, each with its survey. That is rooted at
// the room's first gap, if it has any.
func rooms(f grid.Floor, tiles []uint16) iter.Seq2[[]int, *survey] {
	return func(yield func([]int, *survey) bool) {
		s := newSurvey(f)
		for _, gapsOnly := range []bool{true, false} {
			for cell, kind := range tiles {
				if kind != general.Wall && s.place[cell] == 0 && (kind == general.Gap || !gapsOnly) && !yield(s.explore(cell), s) {
					return
				}
			}
		}
	}
}

func holding(kinds []uint16, cells []int, kind uint16) []int {
	return slices.DeleteFunc(slices.Clone(cells), func(cell int) bool { return kinds[cell] != kind })
}

func isGapOf(kinds []uint16) func(int) bool {
	return func(cell int) bool { return kinds[cell] == general.Gap }
}

// assign gives the tile on each cell a home, such that all the tiles can reach their homes together. With near it
// prefers close homes, which takes longer. The goal must show its gaps.
func assign(f grid.Floor, p general.Puzzle, near bool) (homes []int, ruling Ruling) {
	a := assigner{p, near, make([]int, p.Cells())}
	for cell := range a.homes {
		a.homes[cell] = cell
	}
	for room, s := range rooms(f, p.Goal) {
		gaps := holding(p.Tiles, room, general.Gap)
		if cell, lacks := a.lacking(room, room); lacks || len(gaps) != len(holding(p.Goal, room, general.Gap)) {
			return nil, Ruling{WalledOff, cell}
		}
		from, to := s.pair(p, gaps)
		for i := range to {
			if ruling := a.orbit(from[i].cells, to[i]); ruling.Obstacle != None {
				if len(gaps) == 0 {
					ruling.Obstacle = WalledOff
				}
				return nil, ruling
			}
		}
	}
	return a.homes, Ruling{}
}

// pair returns the room's orbits on the board, whose gaps are on the given cells, and the matching orbits on the
// goal.
func (s *survey) pair(p general.Puzzle, gaps []int) (from, to []orbit) {
	switch {
	case len(gaps) == 0:
		to = []orbit{{freedom: still, cells: s.order}}
		return to, to
	case len(gaps) == 1:
		// The tiles on the gap's way home would each go back a cell.
		source := map[int]int{}
		for cell := gaps[0]; cell != s.order[0]; cell = int(s.parent[cell]) {
			source[cell] = int(s.parent[cell])
		}
		to = s.components()
		for _, o := range to {
			o.cells = slices.Clone(o.cells)
			for i, cell := range o.cells {
				if before, moves := source[cell]; moves {
					o.cells[i] = before
				}
			}
			from = append(from, o)
		}
		return from, to
	case s.isRing():
		ring := func(kinds []uint16) []orbit {
			return []orbit{{freedom: turning, cells: slices.DeleteFunc(slices.Clone(s.order), isGapOf(kinds))}}
		}
		return ring(p.Tiles), ring(p.Goal)
	}
	return s.orbits(isGapOf(p.Tiles)), s.orbits(isGapOf(p.Goal))
}

type assigner struct {
	general.Puzzle
	near  bool
	homes []int
}

// lacking reports whether the tiles on some cells fail to supply every kind that some homes ask for, and if so
// returns a home that goes without.
func (a assigner) lacking(cells, homes []int) (home int, lacks bool) {
	spare := make(map[uint16]int, len(cells))
	for _, cell := range cells {
		spare[a.Tiles[cell]]++
	}
	for _, home := range homes {
		spare[a.Goal[home]]--
		if spare[a.Goal[home]] < 0 && a.Goal[home] != general.Any {
			return home, true
		}
	}
	return homes[0], false
}

// orbit gives homes in one orbit of the goal to the tiles on some cells. If the gaps went home, the tile on
// cells[i] would arrive on o.cells[i].
func (a assigner) orbit(cells []int, o orbit) Ruling {
	if len(cells) == 0 {
		return Ruling{}
	}
	if cell, lacks := a.lacking(cells, o.cells); lacks {
		return Ruling{Confined, cell}
	}
	if o.freedom == still || o.freedom == turning {
		return a.turn(cells, o)
	}
	a.Match(cells, o.cells, a.near, func(cell, home int) { a.homes[cell] = home })
	if o.freedom == whole || !a.odd(cells, o.cells) {
		return Ruling{}
	}
	// Two tiles that are alike, or bound for wildcards, may trade homes.
	seen := map[int]int{}
	for _, cell := range cells {
		for _, class := range [2]int{int(a.Tiles[cell]), -int(a.Goal[a.homes[cell]])} {
			if other, twice := seen[class]; twice {
				a.homes[cell], a.homes[other] = a.homes[other], a.homes[cell]
				return Ruling{}
			}
			seen[class] = cell
		}
	}
	return Ruling{Parity, slices.Min(o.cells)}
}

// turn tries each rotation that an orbit allows, the smallest first.
func (a assigner) turn(cells []int, o orbit) Ruling {
	n := len(cells)
	for try := 0; try < n && (try == 0 || o.freedom == turning); try++ {
		by, fits := (try+1)/2*(1-2*(try%2))+n, 0
		for fits < n && general.Fits(a.Tiles[cells[fits]], a.Goal[o.cells[(fits+by)%n]]) {
			a.homes[cells[fits]] = o.cells[(fits+by)%n]
			fits++
		}
		if fits == n {
			return Ruling{}
		}
	}
	return Ruling{Ring, slices.Min(o.cells)}
}

// odd reports whether the homes of the tiles on some cells are an odd permutation of some places.
func (a assigner) odd(cells, places []int) (odd bool) {
	next := make(map[int]int, len(cells))
	for i, cell := range cells {
		next[places[i]] = a.homes[cell]
	}
	for _, place := range places { // sort the permutation by swaps
		for to := next[place]; to != place; to = next[place] {
			next[place], next[to], odd = next[to], to, !odd
		}
	}
	return odd
}

// Solvable reports whether an ordinary puzzle with walls can be solved.
func Solvable(p grid.Puzzle) bool { return Decide(general.Ordinary(p)).Obstacle == None }

// Shuffle returns a board that can reach a goal with no wildcards, each as likely as any other.
// Every placing of the gaps has as many such boards, one for each permutation that is allowed.
func Shuffle(goal general.Puzzle, rng *rand.Rand) []uint16 {
	p := goal
	p.Tiles = slices.Clone(goal.Goal)
	for room, s := range rooms(p.Floor(), p.Goal) {
		gaps := slices.Clone(room)
		rng.Shuffle(len(gaps), func(i, j int) { gaps[i], gaps[j] = gaps[j], gaps[i] })
		gaps = gaps[:len(holding(p.Goal, room, general.Gap))]
		for _, cell := range room {
			p.Tiles[cell] = general.Any
		}
		for _, cell := range gaps {
			p.Tiles[cell] = general.Gap
		}
		from, to := s.pair(p, gaps)
		for i, o := range to {
			for j, home := range o.permuted(rng) {
				p.Tiles[from[i].cells[j]] = p.Goal[home]
			}
		}
	}
	return p.Tiles
}

// permuted returns the cells in any order that the orbit allows.
func (o orbit) permuted(rng *rand.Rand) []int {
	cells, odd := slices.Clone(o.cells), false
	switch {
	case o.freedom == still || len(cells) == 0:
		return cells
	case o.freedom == turning:
		by := rng.IntN(len(cells))
		return slices.Concat(cells[by:], cells[:by])
	}
	rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j], odd = cells[j], cells[i], odd != (i != j) })
	if odd && o.freedom == even {
		cells[0], cells[1] = cells[1], cells[0]
	}
	return cells
}
