package blocksearch

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
)

// finish runs one engine until it or the run is done.
func finish(run *Run, e interface{ Continue(time.Duration) error }) (err error) {
	for err == nil && !run.Over() {
		err = e.Continue(time.Millisecond)
	}
	return err
}

func isSolved(p Puzzle) bool {
	return !slices.ContainsFunc(p.Goal, func(want Target) bool {
		own := p.Pieces[want.Piece]
		return !slices.Equal(own.Cells, want.Cells) && !slices.ContainsFunc(p.Pieces, func(piece Piece) bool {
			return slices.Equal(piece.Cells, want.Cells) && own.Group != 0 && piece.Group == own.Group
		})
	})
}

// solves replays moves by the plain rules.
func solves(p Puzzle, moves []Move, metric Metric) bool {
	for _, m := range moves {
		after := plainMoves(p, metric)
		i := slices.IndexFunc(after, func(q Puzzle) bool { return q.Pieces[m.Piece].Cells[0] == m.To })
		if i < 0 || p.Pieces[m.Piece].Cells[0] == m.To {
			return false
		}
		p = after[i]
	}
	return isSolved(p)
}

// plainDistance is the oracle: breadth-first search by the plain rules. It returns -1 if there is no
// solution, and false if there are too many positions.
func plainDistance(p Puzzle, metric Metric) (int, bool) {
	key := func(p Puzzle) (corners [32]uint8) {
		for i, piece := range p.Pieces {
			corners[i] = uint8(piece.Cells[0])
		}
		return corners
	}
	seen := map[[32]uint8]bool{key(p): true}
	for depth, layer := 0, []Puzzle{p}; len(layer) > 0; depth++ {
		if slices.ContainsFunc(layer, isSolved) {
			return depth, true
		}
		var next []Puzzle
		for _, q := range layer {
			for _, r := range plainMoves(q, metric) {
				if !seen[key(r)] {
					seen[key(r)], next = true, append(next, r)
				}
			}
			if len(seen) > 600 {
				return 0, false
			}
		}
		layer = next
	}
	return -1, true
}

// randomTray returns a small puzzle, perhaps with walls, gates, axes and groups. Its goal comes from a
// walk, on which a piece may be taken off the board, so that some have no solution.
func randomTray(rng *rand.Rand, cars bool) Puzzle {
	w := 3 + rng.IntN(2)
	shapes := [][]int{{0}, {0}, {0, 1}, {0, w}, {0, 1, w}, {0, 1, w, w + 1}, {0, w, w + 1}}
	p := Puzzle{Shape: grid.Shape{W: w, H: 3 + rng.IntN(2)}}
	if cars {
		w += 2
		shapes, p.Shape = [][]int{{0, 1}, {0, w}, {0, 1}, {0, w}, {0, 1, 2}, {0, w, 2 * w}}, grid.Shape{W: w, H: p.Shape.H + 2}
	}
	groups, hasAxes, kinds := rng.IntN(3), rng.IntN(2) == 0, map[string]int{}
	var gates []int
	for cell := range p.Shape.Cells() {
		p.Walls = append(p.Walls, rng.IntN(30) == 0)
		if rng.IntN(30) == 0 {
			gates = append(gates, cell)
		}
	}
	for tries := 2*len(p.Walls) + rng.IntN(20); tries > 0 || len(p.Pieces) < 2; tries-- {
		cells := shifted(shapes[rng.IntN(len(shapes))], rng.IntN(len(p.Walls)))
		piece := Piece{Cells: cells}
		switch {
		case hasAxes && rng.IntN(4) == 0:
			piece.Axis = Axis(1 + rng.IntN(2))
		case cars:
			piece.Axis = lengthwise(cells)
		}
		if rng.IntN(2) == 0 {
			piece.Barred = gates
		}
		if groups > 0 {
			piece.Group = groupFor(piece, rng.IntN(groups), kinds)
		}
		if fitsOn := !slices.ContainsFunc(cells, func(cell int) bool {
			return cell >= len(p.Walls) || cell%w < cells[0]%w || slices.Contains(piece.Barred, cell)
		}); fitsOn && fits(p, -1, cells) && (len(p.Pieces) < 2 || rng.IntN(len(p.Walls)) > 2*len(p.Pieces)) {
			p.Pieces = append(p.Pieces, piece)
		}
	}
	end := p
	if rng.IntN(3) == 0 {
		end.Pieces = end.Pieces[:len(end.Pieces)-1]
	}
	for range 60 {
		if after := plainMoves(end, PerPiece); after != nil {
			end = after[rng.IntN(len(after))]
		}
	}
	for i, piece := range end.Pieces[:min(len(end.Pieces), []int{1, 2, 3, 99}[rng.IntN(4)])] {
		p.Goal = append(p.Goal, Target{i, piece.Cells})
	}
	return p
}

// groupFor returns a number that is the same for like pieces of one colour. Kinds keeps those given so far.
func groupFor(piece Piece, colour int, kinds map[string]int) int {
	kind := fmt.Sprint(shifted(piece.Cells, -piece.Cells[0]), piece.Axis, piece.Barred, colour)
	if kinds[kind] == 0 {
		kinds[kind] = len(kinds) + 1
	}
	return kinds[kind]
}

type trial struct {
	Puzzle
	metric Metric
	want   int
}

// agreesWith reports whether a run ended with the right proof: a shortest solution, or that there is none.
func (c trial) agreesWith(run *Run, err error) bool {
	if _, dead := errors.AsType[*Deadlock](err); dead {
		return c.want < 0
	}
	return run.Proven() && run.Length == c.want && len(run.Solution) == c.want && solves(c.Puzzle, run.Solution, c.metric)
}

// mirrorTray returns a puzzle of single cells and dominoes whose floor and targets are symmetric from left to
// right. A wall down the middle may part the floor in two, above a bottom row that holds the target.
func mirrorTray(rng *rand.Rand) Puzzle {
	const w, h = 5, 3
	p := Puzzle{Shape: grid.Shape{W: w, H: h}, Walls: make([]bool, w*h)}
	walls := [][]int{{0, 4, 5, 9}, {2, 6, 7, 8, 11, 13}, {1, 3, 6, 8, 11, 13}, {0, 2, 4, 10, 14}}
	for _, cell := range walls[rng.IntN(len(walls))] {
		p.Walls[cell] = true
	}
	kinds := map[string]int{}
	for wanted := 3 + rng.IntN(4); len(p.Pieces) < wanted; {
		piece := Piece{Cells: []int{rng.IntN(w * h)}}
		if len(p.Pieces) == 1 && piece.Cells[0] < w*(h-1) {
			piece.Cells = append(piece.Cells, piece.Cells[0]+w)
		}
		piece.Group = groupFor(piece, rng.IntN(2), kinds)
		if fits(p, -1, piece.Cells) {
			p.Pieces = append(p.Pieces, piece)
		}
	}
	p.Goal = []Target{{0, []int{12}}}
	if !p.Walls[7] && rng.IntN(2) == 0 {
		p.Goal = append(p.Goal, Target{2, []int{7}})
	}
	return p
}

// randomTrials are random puzzles with their distances.
var randomTrials = sync.OnceValue(func() (all []trial) {
	rng, n := rand.New(rand.NewPCG(3, 3)), 2200
	if testing.Short() {
		n /= 4
	}
	for i := range n {
		c := trial{Puzzle: randomTray(rng, i%2 == 0), metric: Metric(i % 3)}
		if i%5 == 0 {
			c.Puzzle = mirrorTray(rng)
		}
		if want, ok := plainDistance(c.Puzzle, c.metric); ok && want != 0 {
			c.want = want
			all = append(all, c)
		}
	}
	return all
})

func TestTheTrialsAreOfEveryKind(t *testing.T) {
	kinds, b := map[string]bool{}, begin(t, 1, 1<<30)
	for _, c := range randomTrials() {
		if m := must(compile(c.Puzzle, together, &account{budget: &b})); m.mirrored && c.Pieces[0].Group != 0 {
			kinds[fmt.Sprint("mirrored", c.want < 0)] = true
		}
		has := func(f func(Piece) bool) bool { return slices.ContainsFunc(c.Pieces, f) }
		hasOthers := has(func(p Piece) bool { return !c.isCar(p) })
		hasGates := has(func(p Piece) bool { return p.Barred != nil })
		hasGroups := has(func(p Piece) bool { return p.Group != 0 })
		kinds[fmt.Sprint(c.metric, hasOthers, hasGates, hasGroups)] = true
		if has(func(p Piece) bool { return p.Axis != BothAxes && !c.isCar(p) }) {
			kinds[fmt.Sprint("held", c.metric, hasGroups)] = true
		}
		kinds[fmt.Sprint(c.want < 0, len(c.Goal) == len(c.Pieces))] = true
	}
	if len(kinds) < 3*8+3*2+2+3 {
		t.Errorf("only these kinds were tried: %v", kinds)
	}
}

func TestBoundsNeverExceedTheDistance(t *testing.T) {
	b := begin(t, 1, 1<<30)
	tight := map[string]int{}
	for _, c := range randomTrials() {
		a := &account{budget: &b}
		m := must(compile(c.Puzzle, apart, a))
		bounds := map[string]int{"distances": distance(m.targets(c.metric), m.start())}
		if m.hasOnlyCars() {
			cars := newBlockers(m, c.metric == PerStep)
			moves, ok := cars.estimate(m.start(), 0)
			bounds["blockers"] = moves
			if !ok && c.want >= 0 {
				t.Fatalf("%+v: the blockers allow no solution", c)
			}
		}
		for name, bound := range bounds {
			if c.want >= 0 && bound > c.want {
				t.Fatalf("%+v: the %s give %d", c, name, bound)
			} else if bound == c.want && bound > 2 && m.hasOnlyCars() {
				tight[name]++
			}
		}
		a.release()
	}
	if tight["distances"] == 0 || tight["blockers"] <= tight["distances"] {
		t.Errorf("the bounds were seldom tight: %v", tight)
	}
}

// Each engine works alone, so that no other can hide its faults.
func TestEnginesMatchThePlainSearch(t *testing.T) {
	b := begin(t, 1, 1<<26)
	alone := func(run *Run, work func(*task) error) error {
		engine := newTask(run, work)
		defer engine.stop()
		return finish(run, engine)
	}
	engines := map[string]func(*Run, trial, *model, *account) error{
		"breadth-first": func(run *Run, c trial, m *model, a *account) error {
			bfs := must(sizeFor(m).prover(run, m, c.metric, a))
			defer bfs.release()
			return finish(run, bfs)
		},
		"deepening": func(run *Run, c trial, m *model, a *account) error {
			bfs := must(size[[4]uint64, [5]uint64]{}.prover(run, m, c.metric, a)).(*bfsProver[[4]uint64, [5]uint64])
			defer bfs.release()
			run.Raise(1)
			if m.hasOnlyCars() && !m.isComplete() {
				bfs.deepen()
			}
			return finish(run, bfs)
		},
		"refinement": func(run *Run, c trial, _ *model, _ *account) error {
			return alone(run, func(t *task) error { return refine(t, c.Puzzle, c.metric) })
		},
		"improver": func(run *Run, c trial, m *model, _ *account) error {
			// Each way has a few turns. Then the last goes on until it has seen every position.
			for _, w := range []way{clearing, inStages, branching, exploring, widening} {
				engine := newTask(run, func(t *task) error { return sizeFor(m).improve(t, m, c.metric, w) })
				defer engine.stop()
				goOn := func(turn int) bool { return turn < 1 || w == widening || w == exploring && !run.Solved }
				for turn := 0; goOn(turn) && !run.Over() && (m.isRoomy() || !w.needsRoom()); turn++ {
					if err := engine.Continue(100 * time.Microsecond); err != nil {
						return err
					}
				}
			}
			return nil
		},
	}
	for _, c := range randomTrials() {
		for name, engine := range engines {
			run, a := &Run{Budget: b.Within(time.Minute)}, &account{budget: &b}
			run.Changed = func() {
				if c.want >= 0 && run.Lower > c.want || run.Solved && !solves(c.Puzzle, run.Solution, c.metric) {
					t.Errorf("%s, %+v: %+v", name, c, run.Best)
				}
			}
			err := engine(run, c, must(compile(c.Puzzle, together, a)), a)
			if !c.agreesWith(run, err) {
				t.Fatalf("%s, %+v: %+v (%v)", name, c, run.Best, err)
			}
			a.release()
			if b.Memory.Free() != b.Memory.Limit() {
				t.Fatalf("%s, %+v: %d bytes are still held", name, c, b.Memory.Limit()-b.Memory.Free())
			}
		}
	}
}

// In counted time the opening is short, so all the engines have a turn even on these.
func TestEnginesTogetherMatchThePlainSearch(t *testing.T) {
	resources := budget.NewResources(1, 1<<26)
	for _, c := range randomTrials() {
		b, end := resources.Begin(t.Context(), time.Time{}, 4)
		run := &Run{Budget: b}
		err := Solve(run, c.Puzzle, c.metric)
		if !c.agreesWith(run, err) {
			t.Fatalf("%+v: %+v (%v)", c, run.Best, err)
		}
		end()
	}
}
