package vision

// The pieces are found by branch and bound. The first cell that is not yet covered is given each shape in turn, the
// cheapest first. A cell's cost is that of what it holds, and of its joins to the right and downwards.
//
// The reader's mistakes about one piece go together, so several weak signs of it are no better than one. A tiling is
// therefore beyond doubt only if it is still the cheapest when each of its answers costs a margin more.

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/slide/slide/internal/vision/model"
)

// A form is something that may cover cells: a piece of some shape, a wall or nothing.
type form struct {
	output int           // the cell reader's output for it
	cells  []image.Point // from the first in reading order
	rarity float64       // its cost, before anything is seen
}

func oblong(w, h int, rarity float64) form {
	return form{model.Piece, points(image.Rect(0, 0, w, h)), rarity}
}

func bent(second, third image.Point) form {
	return form{model.Piece, []image.Point{{}, second, third}, 3}
}

var (
	vacant   = form{model.Empty, []image.Point{{}}, 0}
	carForms = []form{
		vacant, {model.Wall, []image.Point{{}}, 1},
		oblong(2, 1, 0), oblong(1, 2, 0), oblong(3, 1, 0), oblong(1, 3, 0), oblong(4, 1, 3), oblong(1, 4, 3),
	}
	klotskiForms = []form{
		vacant, oblong(1, 1, 0), oblong(2, 1, 0), oblong(1, 2, 0), oblong(2, 2, 0), oblong(3, 1, 3), oblong(1, 3, 3),
		bent(image.Pt(1, 0), image.Pt(0, 1)), bent(image.Pt(1, 0), image.Pt(1, 1)),
		bent(image.Pt(0, 1), image.Pt(1, 1)), bent(image.Pt(-1, 1), image.Pt(0, 1)),
	}
)

// A placing is a form at some place on the board.
type placing struct {
	output int
	cells  []int
	mask   uint64
	claims [][]*float64 // for each cell, the price of what it holds, and then those of its joins
	excess float64      // the whole cost, less the least that those cells could have
}

// prices has the costs of the answers to the three questions about a cell.
type prices struct {
	holds [3]float64    // nothing, a wall or a piece
	joins [2][2]float64 // to the right, and downwards: no or yes
}

func pricesOf(v *survey, board image.Rectangle) []prices {
	all := make([]prices, area(board))
	for cell, at := range points(board) {
		own := v.at(at)
		for i := range all[cell].holds {
			all[cell].holds[i] = model.Cost(own[model.Empty+i])
		}
		for i := range all[cell].joins {
			all[cell].joins[i] = [2]float64{model.Cost(-own[model.JoinsRight+i]), model.Cost(own[model.JoinsRight+i])}
		}
	}
	return all
}

// A tiler covers a board with the forms of one game.
type tiler struct {
	cars     bool
	rarity   float64     // of the game, on a board of this size
	placings [][]placing // by their first cell, the cheapest first
}

func newTiler(cells []prices, size image.Point, cars bool) *tiler {
	t, forms := &tiler{cars: cars, placings: make([][]placing, len(cells))}, klotskiForms
	if cars {
		forms = carForms
	}
	if cars != (size.X == size.Y) {
		t.rarity = 5
	}
	for first, origin := range points(image.Rectangle{Max: size}) {
		for _, f := range forms {
			if p, fits := place(cells, size, f, origin); fits {
				t.placings[first] = append(t.placings[first], p)
			}
		}
		slices.SortStableFunc(t.placings[first], func(a, b placing) int { return cmp.Compare(a.excess, b.excess) })
	}
	return t
}

func place(cells []prices, size image.Point, f form, origin image.Point) (p placing, fits bool) {
	p, board := placing{output: f.output, excess: f.rarity}, image.Rectangle{Max: size}
	for _, offset := range f.cells {
		at := origin.Add(offset)
		if !at.In(board) {
			return p, false
		}
		cell := at.Y*size.X + at.X
		var claims []*float64
		claim := func(costs []float64, answer int) {
			claims, p.excess = append(claims, &costs[answer]), p.excess+costs[answer]-slices.Min(costs)
		}
		claim(cells[cell].holds[:], f.output-model.Empty)
		for i, step := range []image.Point{{1, 0}, {0, 1}} {
			switch {
			case slices.Contains(f.cells, offset.Add(step)):
				claim(cells[cell].joins[i][:], 1)
			case at.Add(step).In(board):
				claim(cells[cell].joins[i][:], 0)
			}
		}
		p.cells, p.mask, p.claims = append(p.cells, cell), p.mask|1<<cell, append(p.claims, claims)
	}
	return p, true
}

// oddity returns the cost of a whole tiling's breaking the customs of its game.
func (t *tiler) oddity(tiling []*placing) float64 {
	var pieces, squares, empty int
	for _, p := range tiling {
		switch {
		case p.output == model.Empty:
			empty++
		case p.output == model.Piece && len(p.cells) == 4 && !t.cars:
			squares++
		case p.output == model.Piece:
			pieces++
		}
	}
	switch {
	case pieces < 2 || empty == 0 || !t.cars && squares != 1:
		return math.Inf(1)
	case !t.cars && empty != 2:
		return 5
	}
	return 0
}

// search returns the cheapest tiling and its excess, or nil and the limit if none is under that. It also reports
// whether it was complete, since it gives up on a board that is all doubt.
func (t *tiler) search(limit float64) (best []*placing, least float64, complete bool) {
	budget := 100_000
	var extend func(tiling []*placing, first int, covered uint64, excess float64)
	extend = func(tiling []*placing, first int, covered uint64, excess float64) {
		for covered>>first&1 == 1 {
			first++
		}
		if first == len(t.placings) {
			excess += t.oddity(tiling)
			if excess < limit {
				best, limit = slices.Clone(tiling), excess
			}
			return
		}
		budget--
		for i := range t.placings[first] {
			if p := &t.placings[first][i]; p.mask&covered == 0 && excess+p.excess < limit && budget > 0 {
				extend(append(tiling, p), first+1, covered|p.mask, excess+p.excess)
			}
		}
	}
	extend(make([]*placing, 0, len(t.placings)), 0, 0, t.rarity)
	return best, limit, budget > 0
}

// cheapest returns the best tiling of either game whose excess is under a limit, or nil. It also reports whether
// that is surely the best.
func cheapest(cells []prices, size image.Point, limit float64) (best []*placing, cars, complete bool) {
	complete = true
	for _, t := range []*tiler{newTiler(cells, size, true), newTiler(cells, size, false)} {
		tiling, excess, finished := t.search(limit)
		if tiling != nil {
			best, cars, limit = tiling, t.cars, excess
		}
		complete = complete && finished
	}
	return best, cars, complete
}

// tile finds the pieces and the game, and reports whether the board can be covered in any likely way.
func (b *Blocks) tile(v *survey, board image.Rectangle) bool {
	const hopeless, misfit = 30, 3
	cells := pricesOf(v, board)
	best, cars, _ := cheapest(cells, board.Size(), hopeless)
	if best == nil {
		return false
	}
	holdMargin, joinMargin := 3.75, 3.75
	if !cars && len(cellsWhere(len(best), func(i int) bool { return best[i].output == model.Empty })) == 2 {
		// A mistake in what one cell holds would not leave a Klotski its usual two empty cells.
		holdMargin, joinMargin = 2, 4
	}
	b.Cells, b.Cars = make([]int, len(cells)), cars
	pieces := 0
	for _, p := range best {
		content := map[int]int{model.Empty: Empty, model.Wall: Wall, model.Piece: pieces}[p.output]
		pieces = max(pieces, content+1)
		for i, cell := range p.cells {
			hold, joins := p.claims[i][0], p.claims[i][1:]
			cost := *hold
			*hold += holdMargin
			for _, join := range joins {
				cost += *join
				*join += joinMargin
			}
			b.Cells[cell], b.evidence = content, b.evidence-cost
			if cost > misfit {
				b.doubt(errPieces, p.cells...)
			}
		}
	}
	rival, _, complete := cheapest(cells, board.Size(), math.Inf(1))
	if !complete {
		b.doubtAll(errPieces)
	}
	for _, p := range rival {
		if !slices.ContainsFunc(best, func(q *placing) bool { return q.mask == p.mask && q.output == p.output }) {
			b.doubt(errPieces, p.cells...)
		}
	}
	return true
}
