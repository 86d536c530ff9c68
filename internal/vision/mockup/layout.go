package mockup

import (
	"image"
	"slices"
)

// A layout is a block puzzle, which may be unsolvable.
type layout struct {
	columns, rows int
	cells         []int // as in [Scene.Blocks]
	// pieces has the cells of each piece from Target on, as one rectangle, or two that overlap if it is bent.
	pieces [][]image.Rectangle
	cars   bool
	exit   image.Rectangle // the cells, just outside the board, by which the Target leaves
}

func newLayout(columns, rows int) *layout {
	return &layout{columns: columns, rows: rows, cells: make([]int, columns*rows)}
}

func (l *layout) bounds() image.Rectangle { return image.Rect(0, 0, l.columns, l.rows) }

// add adds a piece if there is room for it, and returns how many cells it took.
func (l *layout) add(parts ...image.Rectangle) (taken int) {
	var cells []int
	for _, part := range parts {
		if !part.In(l.bounds()) {
			return 0
		}
		for i := range part.Dx() * part.Dy() {
			cell := (part.Min.Y+i/part.Dx())*l.columns + part.Min.X + i%part.Dx()
			if l.cells[cell] != Empty {
				return 0
			}
			cells = append(cells, cell)
		}
	}
	l.pieces = append(l.pieces, parts)
	for _, cell := range cells {
		l.cells[cell] = len(l.pieces)
	}
	return len(cells) - len(parts) + 1
}

func sized(x, y, w, h int) image.Rectangle { return image.Rect(x, y, x+w, y+h) }

func (a *Artist) rushHour() *layout {
	side := 4 + a.weighted(1, 2, 30, 2, 2)
	l := newLayout(side, side)
	l.cars = true
	row, column := (side-1)/2, min(a.Random.IntN(side-2), a.Random.IntN(side-1))
	if a.chance(0.1) {
		row = a.Random.IntN(side)
	}
	l.exit = sized(side, row, 1, 1)
	taken := l.add(sized(column, row, 2+a.weighted(40, 1)*min(1, side-3-column), 1))
	for walls := a.weighted(13, 4, 2, 1); walls > 0; walls-- {
		if cell := a.Random.IntN(len(l.cells)); cell/side != row {
			l.cells[cell] = Wall
		}
	}
	wanted := int(float64(len(l.cells)) * min(a.between(0.3, 1.15), 0.9))
	for try := 0; try < 400 && taken < wanted; try++ {
		x, y, length := a.Random.IntN(side), a.Random.IntN(side), 2+a.weighted(60, 35, 1)
		if a.chance(0.5) {
			taken += l.add(sized(x, y, 1, length))
		} else if y != row || x < column && a.chance(0.15) {
			taken += l.add(sized(x, y, length, 1))
		}
	}
	return l
}

func (a *Artist) klotski() *layout {
	l := newLayout(4, 5)
	odd := a.chance(0.15)
	if odd && a.chance(0.6) {
		l = newLayout(4+a.weighted(3, 1, 2), 4+a.weighted(1, 2, 3))
	}
	l.exit = sized((l.columns-2)/2, l.rows, 2, 1)
	at := image.Pt((l.columns-2)/2, 0)
	if a.chance(0.5) {
		at = image.Pt(a.Random.IntN(l.columns-1), a.Random.IntN(l.rows-1))
	}
	left := len(l.cells) - l.add(sized(at.X, at.Y, 2, 2))
	singles := oneOf(a, 2, 3, 6, 20)
	for empty := 2 + a.weighted(50, 1, 2, 1, 1); left > empty; {
		x, y := a.Random.IntN(l.columns), a.Random.IntN(l.rows)
		switch kind := a.weighted(12, 7, singles, 2, 2); {
		case left-empty == 1 || kind == 2:
			left -= l.add(sized(x, y, 1, 1))
		case kind == 0:
			left -= l.add(sized(x, y, 1, 2))
		case kind == 1:
			left -= l.add(sized(x, y, 2, 1))
		case odd && kind == 3 && left-empty > 2:
			left -= l.add(oneOf(a, sized(x, y, 3, 1), sized(x, y, 1, 3)))
		case odd && left-empty > 2:
			left -= l.add(sized(x, y+a.Random.IntN(2), 2, 1), sized(x+a.Random.IntN(2), y, 1, 2))
		}
	}
	return l
}

// touching returns the colours of those pieces, of the first few, that touch another. Pieces count from 0.
func (l *layout) touching(piece int, colours []colour) (found []colour) {
	for other, c := range colours {
		if slices.ContainsFunc(l.pieces[other], func(r image.Rectangle) bool {
			return slices.ContainsFunc(l.pieces[piece], r.Inset(-1).Overlaps)
		}) {
			found = append(found, c)
		}
	}
	return found
}
