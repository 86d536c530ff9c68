// Package vision reads a board from a screenshot or a photograph, with no other picture to compare it with.
//
// Numbered tiles and blocks go through the same steps:
//
//  1. Find. A network marks spots, which are numbers or the middles of cells, at one scale after another.
//  2. Rectify. Spots in even rows and columns make a lattice, which gives the board's perspective.
//  3. Read. A second network says how likely each cell is to hold each thing.
//  4. Assign. The likeliest whole board is chosen: a permutation of the tiles, or a tiling by pieces.
//
// A cell is in doubt if some other board, which differs there, is nearly as likely, or if it does not look like what
// it was assigned. A cost is the negative logarithm of a probability.
package vision

import (
	"cmp"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/slide/slide/internal/vision/model"
	"github.com/slide/slide/internal/vision/plane"
)

// mostPixels is the size to which a picture is reduced, by a whole factor.
const mostPixels = 4 << 20

// Memory returns the most bytes that it takes to read a picture of so many pixels, besides the picture itself.
func Memory(pixels int64) int64 { return 24<<20 + 24*min(pixels, mostPixels) }

// A Sighting is what every reading of a board says.
type Sighting struct {
	Columns, Rows int
	// Bounds is the rectangle of the picture that holds the cells.
	Bounds image.Rectangle
	// Unsure lists, in order, the cells that may have been misread, and Doubt says why.
	Unsure []int
	Doubt  error

	evidence float64 // how well the picture bears the reading out; a bigger board has more
	muddled  bool    // so much is in doubt that it is more likely to be some other game
}

// doubt records a reason to distrust some cells, if there are any. The first reason is kept.
func (s *Sighting) doubt(reason error, cells ...int) {
	if len(cells) > 0 {
		s.Unsure = slices.Compact(slices.Sorted(slices.Values(append(s.Unsure, cells...))))
		s.Doubt = cmp.Or(s.Doubt, reason)
	}
}

// doubtAll records a reason to distrust the whole board.
func (s *Sighting) doubtAll(reason error) {
	s.doubt(reason, cellsWhere(s.Columns*s.Rows, func(int) bool { return true })...)
}

func cellsWhere(cells int, so func(cell int) bool) (found []int) {
	for cell := range cells {
		if so(cell) {
			found = append(found, cell)
		}
	}
	return found
}

// A reading is a board of either kind.
type reading[R any] interface {
	sighting() *Sighting
	// explains reports whether another board in the same picture is no rival: it is the same, or shows the goal.
	explains(other R) bool
}

func (s *Sighting) sighting() *Sighting { return s }

// A subject is a picture that is being read.
type subject struct {
	*plane.Picture
	frame image.Rectangle // the bounds of the original
}

func newSubject(img image.Image) subject {
	const longest = 8192
	size := img.Bounds().Size()
	factor := int(math.Ceil(max(math.Sqrt(float64(size.X)*float64(size.Y)/mostPixels), float64(max(size.X, size.Y))/longest, 1)))
	return subject{plane.Reduce(img, img.Bounds(), size.Add(image.Pt(factor-1, factor-1)).Div(factor)), img.Bounds()}
}

// sight returns the Sighting of a board that covers some cells of a grid.
func (s subject) sight(grid plane.Homography, cells image.Rectangle) Sighting {
	scaleX, scaleY := float64(s.frame.Dx())/float64(s.Width), float64(s.frame.Dy())/float64(s.Height)
	grid = grid.Then(plane.Scaling(plane.Pt(s.frame.Min), scaleX, scaleY))
	var bounds image.Rectangle
	for _, corner := range []image.Point{cells.Min, {cells.Min.X, cells.Max.Y}, {cells.Max.X, cells.Min.Y}, cells.Max} {
		bounds = bounds.Union(square(grid.Map(plane.Pt(corner)).Floor()))
	}
	return Sighting{Columns: cells.Dx(), Rows: cells.Dy(), Bounds: bounds.Intersect(s.frame)}
}

// A search looks for one kind of board.
type search[R reading[R]] struct {
	finder *model.Finder
	apart  spacing
	// The picture is shrunk by coarsest first, and then by less each time, by a ratio, down to finest.
	coarsest, finest, ratio float64
	read                    func(lattice) (board R, ok bool)
}

var errSeveral = errors.New("the picture has more than one board; crop it to the one to solve")

// run returns the best reading. Once one is beyond doubt, only the next finer scale is searched for a rival.
func (q search[R]) run(s subject) (best R, ok bool) {
	var found []R
	settled := false
	for shrink := q.coarsest; shrink >= q.finest; shrink /= q.ratio {
		for _, l := range lattices(q.finder.Find(s.Picture, shrink), q.apart) {
			// Spots within a board that is beyond doubt can only give that board again.
			place := s.sight(l.grid, l.cells).Bounds
			if slices.ContainsFunc(found, func(r R) bool {
				return r.sighting().Doubt == nil && 10*area(place.Intersect(r.sighting().Bounds)) > 9*area(place)
			}) {
				continue
			}
			if board, ok := q.read(l); ok {
				found = append(found, board)
			}
		}
		slices.SortStableFunc(found, func(a, b R) int { return cmp.Compare(b.sighting().evidence, a.sighting().evidence) })
		if settled {
			break
		}
		settled = len(found) > 0 && found[0].sighting().Doubt == nil
	}
	if len(found) == 0 {
		return best, false
	}
	best = choose(found)
	return best, !best.sighting().muddled
}

// choose takes readings with the best first, and returns the one of the board that is meant.
func choose[R reading[R]](found []R) R {
	// Of the readings of one place, only the best counts. A board that is much smaller than another is a thumbnail,
	// and one with much less evidence is an accident.
	var boards []R
	for _, r := range found {
		own := r.sighting()
		if !slices.ContainsFunc(boards, func(better R) bool {
			other := better.sighting()
			return 4*area(own.Bounds.Intersect(other.Bounds)) > min(area(own.Bounds), area(other.Bounds)) ||
				own.Doubt != nil && 2*own.evidence < other.evidence
		}) {
			boards = append(boards, r)
		}
	}
	slices.SortStableFunc(boards, func(a, b R) int { return area(b.sighting().Bounds) - area(a.sighting().Bounds) })
	largest := area(boards[0].sighting().Bounds)
	boards = slices.DeleteFunc(boards, func(r R) bool { return 5*area(r.sighting().Bounds) < largest })
	for _, r := range boards {
		if !slices.ContainsFunc(boards, func(other R) bool { return !r.explains(other) }) {
			return r
		}
	}
	boards[0].sighting().Doubt = errSeveral
	boards[0].sighting().doubtAll(errSeveral)
	return boards[0]
}
