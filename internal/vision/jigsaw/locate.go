package jigsaw

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/slide/slide/internal/vision/plane"
)

// slight is a misfit of sketches that is as good as none.
const slight = 20

// A site is where a board of some size may lie in a screenshot, and the frame of the reference that it resembles.
type site struct {
	extent
	frame  image.Rectangle
	misfit float64 // the lower the better
}

// A locator ranks the lattices of a screenshot by a rough comparison of their cells with the reference's pieces.
type locator struct {
	screenshot, reference *survey
	lattices, outlines    []lattice
	pieces                map[extent][]sketch // of the parts of the reference that have been cut up so far
}

// newLocator looks for boards of some size, or of any size if that is 0x0.
func newLocator(screenshot, reference image.Image, size image.Point) *locator {
	l := &locator{screenshot: newSurvey(screenshot), reference: newSurvey(reference), pieces: map[extent][]sketch{}}
	l.lattices = l.screenshot.lattices(size.X, size.Y)
	if size.X == 0 {
		l.outlines = outlines(l.screenshot.small(), l.lattices)
	}
	return l
}

// compare returns a site for a lattice with each of some frames. score turns the two results of misfit into the site's.
func (l *locator) compare(at lattice, frames []image.Rectangle, score func(nearest, runnerUp float64) float64) (sites []site) {
	bounds, size := l.screenshot.original(at.bounds()), at.size()
	cells := l.screenshot.sketches(bounds, size)
	// A blank row is seldom the board's own. It is more likely the window, which would match a margin of the reference.
	padded := slices.ContainsFunc(sides, func(s side) bool { return blank(cells, extent{bounds, size}.along(s)) })
	for _, frame := range frames {
		nearest, runnerUp := math.Inf(1), 0.0
		for _, part := range fittings(frame, size) {
			key := extent{part, size}
			if l.pieces[key] == nil {
				l.pieces[key] = l.reference.sketches(part, size)
			}
			if total, next := misfit(cells, l.pieces[key]); total < nearest {
				nearest, runnerUp = total, next
			}
		}
		if padded && frame != l.reference.bounds {
			nearest = 4 * (nearest + slight)
		}
		sites = append(sites, site{extent{bounds, size}, frame, score(nearest, runnerUp)})
	}
	return sites
}

// byEdges returns the sites of some lattices with some frames, as far as its effort goes. A site is better for
// resembling its frame, and for lying on strong edges.
func (l *locator) byEdges(lattices []lattice, frames []image.Rectangle) (sites []site) {
	const effort, least = 4e6, 8 // the most pairs of a cell and a piece to compare, and the fewest lattices
	spent := 0
	for i, at := range lattices {
		cells := at.x.cells * at.y.cells
		spent += cells * cells * len(frames)
		if spent > effort && i >= least {
			break
		}
		score := func(nearest, _ float64) float64 {
			return math.Log(nearest+slight) - 3*at.score
		}
		sites = append(sites, l.compare(at, frames, score)...)
	}
	return sites
}

// sites returns the likeliest sites for the picture in any of some frames, the best first.
func (l *locator) sites(frames ...image.Rectangle) []site {
	const plain = 0.15 // an outline with a lower misfit than this is tried before the other sites
	// A small cell is near some piece by chance, so what counts is how much nearer it is than to the next.
	ratio := func(nearest, runnerUp float64) float64 { return (nearest + slight) / (runnerUp + slight) }
	var byOutline []site
	for _, at := range l.outlines {
		byOutline = append(byOutline, l.compare(at, frames, ratio)...)
	}
	byEdges := bestSites(l.byEdges(l.lattices, frames), 8, site.near)
	byOutline = bestSites(byOutline, 3, site.near)
	if len(byOutline) > 0 && byOutline[0].misfit < plain {
		return append(byOutline, byEdges...)
	}
	return append(byEdges, byOutline...)
}

// frames returns the frames of the reference that are likeliest to hold the picture. There are too many to compare
// with every lattice, so only the best few lattices of each size are used.
func (l *locator) frames() (frames []image.Rectangle) {
	const most, mostOfASize = 3, 8
	some := fewOfEachSize(slices.Clone(l.lattices), mostOfASize)
	sites := l.byEdges(some, l.reference.frames())
	for _, s := range bestSites(sites, most, func(a, b site) bool { return a.frame == b.frame }) {
		frames = append(frames, s.frame)
	}
	return frames
}

func bestSites(sites []site, most int, same func(a, b site) bool) []site {
	slices.SortStableFunc(sites, func(a, b site) int { return cmp.Compare(a.misfit, b.misfit) })
	return distinct(sites, most, same)
}

func (s site) near(t site) bool {
	return s.size == t.size && s.frame == t.frame && within(s.bounds, t.bounds, s.bounds.Dx()/s.size.X/8)
}

// fittings returns the parts of a picture that a game may cut up: all of it, or the middle that has
// the board's shape.
func fittings(picture image.Rectangle, size image.Point) []image.Rectangle {
	return slices.Compact([]image.Rectangle{picture, plane.Middle(picture, size.X, size.Y)})
}
