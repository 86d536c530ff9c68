package vision

// The pieces are found by branch and bound. The first cell that is not yet covered is given each shape in turn, the
// cheapest first. A cell's cost is that of what it holds, and of its joins to the right and downwards.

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
	costs  []float64 // of each cell
	excess float64   // the whole cost, less the least that those cells could have
}

// A tiler covers a board with the forms of one game.
type tiler struct {
	cars     bool
	rarity   float64     // of the game, on a board of this size
	placings [][]placing // by their first cell, the cheapest first
}

func newTiler(v *survey, board image.Rectangle, cars bool) *tiler {
	t, forms := &tiler{cars: cars, placings: make([][]placing, area(board))}, klotskiForms
	if cars {
		forms = carForms
	}
	if cars != (board.Dx() == board.Dy()) {
		t.rarity = 5
	}
	for first, origin := range points(board) {
		for _, f := range forms {
			if p, fits := place(v, board, f, origin); fits {
				t.placings[first] = append(t.placings[first], p)
			}
		}
		slices.SortStableFunc(t.placings[first], func(a, b placing) int { return cmp.Compare(a.excess, b.excess) })
	}
	return t
}

func place(v *survey, board image.Rectangle, f form, origin image.Point) (p placing, fits bool) {
	p = placing{output: f.output, excess: f.rarity}
	for _, offset := range f.cells {
		at := origin.Add(offset)
		if !at.In(board) {
			return p, false
		}
		own := v.at(at)
		cost, least := model.Cost(own[f.output]), model.Cost(max(own[model.Empty], own[model.Wall], own[model.Piece]))
		for i, step := range []image.Point{{1, 0}, {0, 1}} {
			if logit := own[model.JoinsRight+i]; at.Add(step).In(board) {
				if !slices.Contains(f.cells, offset.Add(step)) {
					logit = -logit
				}
				cost, least = cost+model.Cost(logit), least+model.Cost(math.Abs(logit))
			}
		}
		cell := (at.Y-board.Min.Y)*board.Dx() + at.X - board.Min.X
		p.cells, p.mask, p.costs, p.excess = append(p.cells, cell), p.mask|1<<cell, append(p.costs, cost), p.excess+cost-least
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

// each visits the tilings whose excess is under a limit, which the visitor may lower. It reports whether it saw
// them all, since it gives up on a board that is all doubt.
func (t *tiler) each(limit *float64, visit func(tiling []*placing, excess float64)) (complete bool) {
	budget := 100_000
	var extend func(tiling []*placing, first int, covered uint64, excess float64)
	extend = func(tiling []*placing, first int, covered uint64, excess float64) {
		for covered>>first&1 == 1 {
			first++
		}
		if first == len(t.placings) {
			excess += t.oddity(tiling)
			if excess < *limit {
				visit(tiling, excess)
			}
			return
		}
		budget--
		for i := range t.placings[first] {
			if p := &t.placings[first][i]; p.mask&covered == 0 && excess+p.excess < *limit && budget > 0 {
				extend(append(tiling, p), first+1, covered|p.mask, excess+p.excess)
			}
		}
	}
	extend(make([]*placing, 0, len(t.placings)), 0, 0, t.rarity)
	return budget > 0
}

// isFaint reports whether a car may be floor, or walls. The reader's mistakes in one car go together, so several weak
// signs of it are no better than one. A Klotski needs no such test, since it has a known number of empty cells.
func isFaint(v *survey, board image.Rectangle, cells []int) bool {
	piece, join := math.Inf(-1), math.Inf(-1)
	for _, cell := range cells {
		own := v.at(points(board)[cell])
		piece, join = max(piece, own[model.Piece]), max(join, own[model.JoinsRight], own[model.JoinsDown])
	}
	return piece < 3 || piece < 5 && join < 2
}

// tile finds the pieces and the game, and reports whether the board can be covered in any likely way.
func (b *Blocks) tile(v *survey, board image.Rectangle) bool {
	const hopeless, margin, misfit = 30, 4, 3
	tilers := []*tiler{newTiler(v, board, true), newTiler(v, board, false)}
	var best []*placing
	limit := float64(hopeless)
	for _, t := range tilers {
		t.each(&limit, func(tiling []*placing, excess float64) { best, b.Cars, limit = slices.Clone(tiling), t.cars, excess })
	}
	if best == nil {
		return false
	}
	b.Cells = make([]int, area(board))
	pieces := 0
	for _, p := range best {
		content := map[int]int{model.Empty: Empty, model.Wall: Wall, model.Piece: pieces}[p.output]
		pieces = max(pieces, content+1)
		for i, cell := range p.cells {
			b.Cells[cell] = content
			b.evidence -= p.costs[i]
			if p.costs[i] > misfit {
				b.doubt(errPieces, p.cells...)
			}
		}
		if b.Cars && p.output == model.Piece && isFaint(v, board, p.cells) {
			b.doubt(errPieces, p.cells...)
		}
	}
	limit += margin
	for _, t := range tilers {
		var differs uint64
		complete := t.each(&limit, func(tiling []*placing, _ float64) {
			for _, p := range tiling {
				if !slices.ContainsFunc(best, func(q *placing) bool { return q.mask == p.mask && q.output == p.output }) {
					differs |= p.mask
				}
			}
		})
		b.doubt(errPieces, cellsWhere(len(b.Cells), func(cell int) bool { return !complete || differs>>cell&1 == 1 })...)
	}
	return true
}
