package blocks

import (
	"errors"
	"slices"
	"time"

	"github.com/slide/slide/internal/blocksearch"
	"github.com/slide/slide/internal/budget"
)

// A custom recipe is one with its own size, walls or number of pieces. Its layouts may have far too many positions
// to list. So the board is kept as full as the recipe allows, which leaves few positions. A layout that still has
// too many is judged by solving it from where it stands.

const (
	// mostListed is about how many positions are worth listing.
	mostListed = 1000
	// gaugeWork and gaugeBytes are what a search may use to judge a layout.
	gaugeWork, gaugeBytes = 5 * time.Millisecond, 24 << 20
)

// tryCustom makes a random change to a candidate, and judges the result. If the new layout has few enough positions
// to list, the hardest of them becomes the layout. Otherwise the layout is solved as it stands.
func (g *generator) tryCustom(now candidate) (candidate, error) {
	p := g.fill(g.changed(now), now.crossed)
	if g.Pieces != 0 && len(p.pieces) != g.Pieces {
		return now, errSpoilt
	}
	c, err := g.survey(p, mostListed)
	c.layout = c.puzzle
	if err == nil && c.moves < 0 {
		return now, errSpoilt
	}
	if isPromising := now.moves > 1 && now.crossed == nil; isPromising || !errors.Is(err, errSpoilt) {
		return c, err
	}
	run, err := g.gauge(p, 0)
	if err != nil {
		return now, err
	}
	if !run.Proven() {
		return now, errSpoilt
	}
	c = candidate{layout: p, moves: run.Length, crossed: slices.Clone(p.goal[0].Cells)}
	for i, m := range p.withPaths(run.Solution, g.Metric) {
		if i == run.Length-g.Moves {
			c.puzzle = p
		}
		for _, step := range Regroup([]Move{m}, PerStep) {
			p, _ = p.Apply(step) // the solver's moves are legal
			c.crossed = append(c.crossed, p.pieces[indexOf(p.pieces, m.Piece)].Cells...)
		}
	}
	return c, nil
}

// changed returns a candidate's layout after one random change: the goal's piece is moved, a wall or a piece is
// removed, or a piece is added. If the cells that the solution crosses are known, an added piece is put on one of
// them.
func (g *generator) changed(now candidate) Puzzle {
	rng, p, hero := g.rng, now.layout, now.layout.pieces[0]
	switch change := rng.IntN(8); {
	case change == 0:
		b := box(p.shape, hero.Cells)
		b.X = rng.IntN(p.shape.W - b.W + 1)
		if !hero.Along {
			b.Y = rng.IntN(p.shape.H - b.H + 1)
		}
		hero.Cells = rectangle(p.shape, b)
		if !slices.ContainsFunc(hero.Cells, p.IsWall) {
			return p.cleared(hero.Cells).with(0, hero)
		}
	case change == 1 && slices.Contains(p.walls, true):
		for p.walls = slices.Clone(p.walls); ; {
			if cell := rng.IntN(len(p.walls)); p.walls[cell] {
				p.walls[cell] = false
				return p
			}
		}
	case change > 4 && now.crossed == nil:
		return p.less(min(1, len(p.pieces)-1), rng)
	}
	for range 100 {
		piece, ok := p.randomPiece(rng)
		if ok && !meet(piece.Cells, p.pieces[0].Cells) && (now.crossed == nil || meet(piece.Cells, now.crossed)) {
			p = p.cleared(piece.Cells)
			p.pieces = append(p.pieces, piece)
			break
		}
	}
	return p
}

// fill gives a layout as many walls and pieces as the recipe asks for, as far as there is room. If the layout has
// too many pieces, it prefers to remove those that stand on none of the crossed cells.
func (g *generator) fill(p Puzzle, crossed []int) Puzzle {
	rng, hero, missing := g.rng, p.pieces[0], g.Walls
	p.walls, p.pieces = slices.Clone(p.walls), slices.Clone(p.pieces)
	for _, isWall := range p.walls {
		if isWall {
			missing--
		}
	}
	for missing > 0 {
		cell := rng.IntN(len(p.walls))
		inLane := hero.Along && cell/p.shape.W == hero.Cells[0]/p.shape.W
		if !p.walls[cell] && !inLane && !slices.Contains(hero.Cells, cell) && !slices.Contains(p.goal[0].Cells, cell) {
			p = p.cleared([]int{cell})
			p.walls[cell], missing = true, missing-1
		}
	}
	wanted, tries := g.Pieces, 100*g.Pieces
	if wanted == 0 {
		wanted, tries = len(pieceNames), 200
	}
	for n := 0; len(p.pieces) > wanted; n++ {
		if i := 1 + rng.IntN(len(p.pieces)-1); n > 20 || !meet(p.pieces[i].Cells, crossed) {
			p.pieces = slices.Delete(p.pieces, i, i+1)
		}
	}
	p = p.more(wanted-len(p.pieces), tries, rng)
	for g.Pieces == 0 && p.emptyCells() < 2 {
		p = p.less(1, rng)
	}
	return p.renamed()
}

// cleared returns a puzzle without the pieces that stand on some cells. The first piece, which is the goal's, always
// stays.
func (p Puzzle) cleared(cells []int) Puzzle {
	p.pieces = slices.Clone(p.pieces)
	others := slices.DeleteFunc(p.pieces[1:], func(piece Piece) bool { return meet(piece.Cells, cells) })
	p.pieces = p.pieces[:1+len(others)]
	return p
}

func (p Puzzle) emptyCells() (n int) {
	for cell, owner := range p.owners() {
		if owner < 0 && !p.walls[cell] {
			n++
		}
	}
	return n
}

func meet(a, b []int) bool {
	return slices.ContainsFunc(a, func(cell int) bool { return slices.Contains(b, cell) })
}

// mayNeed is [generator.needs] with a short search. If that cannot settle the question, the piece counts as needed.
func (g *generator) mayNeed(without Puzzle) (bool, error) {
	run, err := g.gauge(without, g.Moves)
	return err != nil || run.Lower < g.Moves, err
}

// gauge searches a puzzle with a fixed amount of counted work and of memory, so that the outcome is the same on
// every machine. Unless under is 0, the search ends as soon as it knows whether some solution has fewer moves than
// that.
func (g *generator) gauge(p Puzzle, under int) (*blocksearch.Run, error) {
	if !g.budget.Memory.Reserve(gaugeBytes) {
		return nil, budget.ErrMemory
	}
	defer g.budget.Memory.Release(gaugeBytes)
	ctx, cancel := g.budget.Context()
	defer cancel()
	b, end := budget.NewResources(1, gaugeBytes).Begin(ctx, time.Time{}, budget.MaxEffort)
	defer end()
	run := &blocksearch.Run{Budget: b.Within(gaugeWork)}
	run.Under = under
	run.Changed = func() { run.AnyWillDo = run.Solved && run.Length < under }
	_ = blocksearch.Solve(run, p.plain(), g.Metric.plain()) // the run keeps its solution and bound, whatever ended it
	if ctx.Err() != nil {
		return nil, blocksearch.ErrInterrupted
	}
	return run, nil
}
