package levels

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/slide/slide/internal/blocksearch"
	"github.com/slide/slide/internal/budget"
)

// A candidate is a layout that has been judged.
type candidate struct {
	layout
	// Family has a route from the family's hardest position, or from the layout itself if the family was too big to list.
	// It has no route if the layout is of no use.
	blocksearch.Family
	tries int // how many changes have been made to it
	// offered says that no level is to be made from it, since one has been made from it or from a parent that is just as hard.
	offered bool
}

// hardness returns the length of the candidate's route.
func (c *candidate) hardness() int { return len(c.Route) - 1 }

// crossed returns the areas that the moves of the candidate's route cross.
func (c *candidate) crossed() []piece {
	areas, from := []piece{c.home()}, c.at(c.Route[0])
	for _, corners := range c.Route[1:] {
		to := c.at(corners)
		for i, a := range from.pieces {
			if b := to.pieces[i]; a != b {
				area := block(a.W+max(a.X-b.X, b.X-a.X), a.H+max(a.Y-b.Y, b.Y-a.Y))
				areas = append(areas, area.at(min(a.X, b.X), min(a.Y, b.Y)))
			}
		}
		from = to
	}
	return areas
}

// child returns a candidate that differs from a parent by one random change, or a wholly new one if the parent is nil.
func (g *Game) child(b budget.Budget, parent *candidate, memo *blocksearch.Memo, rng *rand.Rand) (*candidate, error) {
	e := editor{layout: layout{Game: g, pieces: []piece{g.home()}}, Rand: rng}
	switch {
	case parent == nil:
		e.moveHero()
		e.crowd(g.Board.Cells() / 6)
	case g.isListable():
		e.layout = parent.at(parent.Route[rng.IntN(len(parent.Route))])
		e.change()
	default:
		e.layout, e.crossed = parent.at(parent.Route[parent.hardness()]), parent.crossed()
		e.change()
	}
	if !e.complete() {
		return &candidate{}, nil
	}
	return e.judge(b, memo, rng)
}

// What a layout may take to judge, if its family may be too big to list.
const (
	mostListedIfRoomy = 1000
	gaugeWork         = 5 * time.Millisecond
	gaugeBytes        = 24 << 20
)

// judge lists a layout's family, or failing that solves the layout.
func (l layout) judge(b budget.Budget, memo *blocksearch.Memo, rng *rand.Rand) (*candidate, error) {
	s := blocksearch.Surveyor{Metric: l.Metric, Most: l.kit().mostListed, Memo: memo, Rand: rng}
	if !l.isListable() {
		s.Most = mostListedIfRoomy
	}
	family, err := blocksearch.Family{}, blocksearch.ErrRoomy
	if l.isListable() || l.emptyCells() < l.Board.Cells()/4 {
		family, err = s.Survey(b, l.puzzle())
	}
	c := &candidate{layout: l, Family: family}
	if errors.Is(err, blocksearch.ErrRoomy) {
		err = nil
		if !l.isListable() {
			c.Landmarks = nil // the memo must not rule this family out, as another of its positions may be harder
			c.Route, err = l.route(b)
		}
	}
	return c, err
}

// route returns the positions along a shortest solution, from its end, or nil if none is soon proven.
func (l layout) route(b budget.Budget) ([][]uint8, error) {
	run, err := l.gauge(b, 0, l.isStuck || !l.Cars)
	if err != nil || !run.Proven() {
		return nil, err
	}
	var corners []uint8
	for _, piece := range l.pieces {
		corners = append(corners, uint8(l.cells(piece)[0]))
	}
	route := [][]uint8{corners}
	for _, m := range run.Solution {
		corners = slices.Clone(corners)
		corners[m.Piece], route = uint8(m.To), append(route, corners)
	}
	slices.Reverse(route)
	return route, nil
}

// gauge solves a layout in a way that has the same outcome on every machine. On a small board it goes on to the end, and on
// others it has a fixed amount of counted work and of memory.
//
// Given an under other than 0, it ends as soon as it knows whether some solution has fewer moves than that. If it is not
// thorough, it tries only [blocksearch.Descend].
func (l layout) gauge(b budget.Budget, under int, isThorough bool) (*blocksearch.Run, error) {
	resources, work := &budget.Resources{Cores: budget.NewPool(1), Memory: b.Memory}, budget.Forever
	if !l.isSmall() {
		if !b.Memory.Reserve(gaugeBytes) {
			return nil, budget.ErrMemory
		}
		defer b.Memory.Release(gaugeBytes)
		resources.Memory, work = budget.NewMemory(gaugeBytes), gaugeWork
	}
	ctx, cancel := b.Context()
	defer cancel()
	counted, end := resources.Begin(ctx, time.Time{}, budget.MaxEffort)
	defer end()
	run := &blocksearch.Run{Budget: counted.Within(work)}
	run.Under = under
	run.Changed = func() { run.AnyWillDo = run.Solved && run.Length < under }
	p := l.puzzle()
	// Whatever ends a search, the run keeps its solution and bound.
	if l.Cars {
		_ = blocksearch.Descend(run, p, l.Metric)
	}
	if isThorough && !run.Over() {
		_ = blocksearch.Solve(run, p, l.Metric)
	}
	if ctx.Err() != nil {
		return nil, blocksearch.ErrInterrupted
	}
	if l.isSmall() && !run.Over() {
		return nil, budget.ErrMemory
	}
	return run, nil
}

// Level is a puzzle of a pack. Its first piece is the one that has a goal. The Length of its Grades is always known.
type Level struct {
	Puzzle blocksearch.Puzzle
	blocksearch.Grades
	// NearMiss says that the level stands in for a longer one, which was not found in time.
	NearMiss bool
}

// level returns the position on the candidate's route that takes some number of moves, without its needless pieces. With
// an error it still returns a level of that length, which may have needless pieces and no other grades.
func (c *candidate) level(b budget.Budget, length int) (Level, error) {
	l, err := c.at(c.Route[length]).pruned(b, length)
	level := Level{Puzzle: l.puzzle()}
	if err == nil {
		level.Grades, err = blocksearch.Grade(b, level.Puzzle, l.Metric)
		if l.Cars && errors.Is(err, budget.ErrMemory) {
			err = nil // the level does without grades, which only Klotski needs to tell repeats
		}
	}
	if level.Solutions != nil && level.Length != length {
		err = fmt.Errorf("internal error: a level of %d moves takes %d; please report this seed", length, level.Length)
	}
	level.Length = length
	return level, err
}

// pruned returns a layout of the given length without the pieces that are proven not to add to that length. Taking a
// piece away never makes a puzzle harder, so one that matters goes on mattering, and one pass is enough.
func (l layout) pruned(b budget.Budget, length int) (layout, error) {
	for i := len(l.pieces) - 1; i > 0 && l.Pieces == 0; i-- {
		run, err := l.without(i).gauge(b, length, true)
		if err != nil {
			return l, err
		}
		if run.Lower >= length {
			l = l.without(i)
		}
	}
	return l, nil
}
