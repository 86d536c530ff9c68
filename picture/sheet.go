package picture

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/phrase"
)

const (
	maxSheetMoves = 500
	// maxSheetCells bounds the cells of all a sheet's boards together.
	maxSheetCells = 150_000
)

// sheet lays out a board for each move and one for the end, under a heading.
func (p *painter) sheet() (*page, error) {
	most := min(maxSheetMoves, maxSheetCells/(p.width*p.height)-1)
	if err := tooManyMoves(len(p.moves), most, "a sheet of this board", "draw an animation"); err != nil {
		return nil, err
	}
	p.Labels = true // the captions name tiles
	pg := p.newPage(200)
	offset, tray := p.margin()
	em := max(0.32, 12/float64(p.Cell), tray.x/16)
	across := max(tray.x, 6*em)
	step := point{p.snap(across + 1.4*em), p.snap(tray.y + 3*em)}
	first, boards := point{p.snap(2 * em), p.snap(6.4 * em)}, len(p.moves)+1
	// A stage starts a new row, under a heading.
	corners := func(columns int) []point {
		all, at, column := make([]point, boards), first, 0
		for i := range all {
			stage, begins := p.stages[i]
			if i > 0 && (begins || column == columns) {
				at.y, column = at.y+step.y, 0
			}
			if begins {
				at.y += p.snap(headingHeight(stage) * em)
			}
			all[i], column = at.add(point{float64(column) * step.x, 0}), column+1
		}
		return all
	}
	size := func(columns int) point {
		return point{first.x + float64(columns)*step.x + 0.6*em, corners(columns)[boards-1].y + step.y - em}
	}
	// Choose the number of columns that fits on the smallest upright page with the proportions of A4.
	paper := func(columns int) float64 { return max(size(columns).x*math.Sqrt2, size(columns).y) }
	columns := 1
	for more := 2; more <= boards; more++ {
		if paper(more) < paper(columns) {
			columns = more
		}
	}
	pg.size = size(columns)
	pg.title, pg.paper = pg.title+". "+p.length(), p.paper
	titleSize := p.letters.fit(p.length(), 1.7*em, pg.size.x-4*em)
	pg.place(new(figure).write(p.length(), point{}, titleSize, 0, p.text), point{first.x, 2.6 * em})

	under, over, pieces, places := p.trayFigure(), p.goalFigure(), p.pieceFigures(), p.starts()
	veil := new(figure).fill(box(point{}, p.far(), gutter, radius+2*gutter), faint(p.tray, 0.5))
	for i, corner := range corners(columns) {
		if stage, begins := p.stages[i]; begins {
			pg.place(p.heading(stage, em, pg.size.x-4*em), corner.sub(point{0, (0.4 + headingHeight(stage)) * em}))
		}
		origin, caption := corner.add(offset), new(figure)
		pg.place(caption, corner.add(point{offset.x, -0.8 * em}))
		pg.place(under, origin)
		var m move
		if i < len(p.moves) {
			m = p.moves[i]
		}
		for piece, f := range pieces {
			if !slices.Contains(m.pieces, piece) {
				pg.place(f, origin.add(places[piece]))
			}
		}
		if i == len(p.moves) {
			words := "End"
			pg.place(over, origin)
			if p.solved {
				words = "Solved"
				pg.place(p.missingFigure(), origin)
			}
			caption.write(words, point{}, em, 0, p.text)
			break
		}
		number := fmt.Sprint(i+1, ".")
		indent := em * (p.letters.width(number) + 0.5)
		caption.write(number, point{}, em, 0, p.quiet)
		caption.write(m.words, point{indent, 0}, p.letters.fit(m.words, em, across-indent), 0, p.text)
		pg.place(veil, origin)
		for _, piece := range m.pieces {
			pg.place(pieces[piece], origin.add(places[piece]))
		}
		pg.place(over, origin)
		pg.place(p.arrow(m), origin.add(places[m.pieces[len(m.pieces)-1]]))
		for _, leg := range m.legs() {
			for _, piece := range m.pieces {
				places[piece] = places[piece].add(leg)
			}
		}
	}
	return pg, nil
}

// headingHeight returns the room that a stage's heading takes, in ems.
func headingHeight(stage slide.Stage) float64 { return 2.6 + 1.4*float64(len(adviceLines(stage))) }

func adviceLines(stage slide.Stage) []string {
	return slices.DeleteFunc(strings.SplitAfter(stage.Advice, ". "), func(line string) bool { return line == "" })
}

func (p *painter) heading(stage slide.Stage, em, across float64) *figure {
	title := fmt.Sprintf("%s%s: %s", strings.ToUpper(stage.Name[:1]), stage.Name[1:], phrase.Count(len(stage.Moves), "move"))
	f := new(figure).write(title, point{}, p.letters.fit(title, 1.3*em, across), 0, p.text)
	for i, line := range adviceLines(stage) {
		f.write(line, point{0, (1.6 + 1.4*float64(i)) * em}, p.letters.fit(line, em, across), 0, p.quiet)
	}
	return f
}

// arrow shows the path of a move's foremost piece, from its leading edge.
func (p *painter) arrow(m move) *figure {
	const stem, head = 0.055, 0.36
	piece, legs := p.pieces[m.pieces[len(m.pieces)-1]], m.legs()
	cells, ahead := p.relative(piece.cells, p.corner(piece.cells[0])), legs[0].unit()
	depth := ahead.dot
	front := depth(slices.MaxFunc(cells, func(a, b point) int { return cmp.Compare(depth(a), depth(b)) }))
	at := heart(slices.DeleteFunc(cells, func(c point) bool { return depth(c) < front }))

	f, from := new(figure), at.add(ahead.times(0.5))
	for i, leg := range legs {
		at = at.add(leg)
		to := at
		if i == len(legs)-1 {
			tip := at.add(leg.unit().times(0.22))
			to = tip.sub(leg.unit().times(head))
			f.fill(arrowhead(tip, leg.unit(), head, 1.2*head), p.text)
		}
		f.fill(box(from, to, stem, stem), p.text)
		from = at
	}
	return f
}
