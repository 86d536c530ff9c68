package jigsaw

// A patch is too coarse to show a thin detail, and leaves out a piece's edges. Where patches
// leave a doubt, close-ups are compared. These take in grid lines, rounded corners and slivers
// of the neighbours, so most of a difference between a cell and a piece means nothing. What
// counts is whether two cells differ in the same places, and in the same way, as their pieces.

// closeUpSide is the number of samples across a close-up.
const closeUpSide = 32

// sample is a red, green and blue, from 0 to 255.
type sample [3]float32

func (s sample) minus(t sample) sample { return sample{s[0] - t[0], s[1] - t[1], s[2] - t[2]} }

func (s sample) dot(t sample) float32 { return s[0]*t[0] + s[1]*t[1] + s[2]*t[2] }

// squared returns the square of a difference's length.
func (s sample) squared() float32 { return s.dot(s) }

// closeUp is the samples of a whole piece, out to its edges.
type closeUp [closeUpSide * closeUpSide]sample

// sight is a cell of a scrambled picture: its close-up, and one so much wider that its
// outer samples lie on whatever is next to the cell.
type sight struct{ near, wide *closeUp }

// sights returns the near and the wide close-up of each of some cells.
func (g grid) sights(cells []int) []sight {
	const beyond = 0.06 // how far the wide close-up reaches past a cell, as a share of the cell
	unchanged := func(level float64) float64 { return level }
	near, wide := g.closeUps(cells, 0, unchanged), g.closeUps(cells, -beyond, unchanged)
	all := make([]sight, len(cells))
	for i := range all {
		all[i] = sight{&near[i], &wide[i]}
	}
	return all
}

// closeUps returns a close-up of each of some cells, less a margin. light adjusts the brightness of each sample.
func (g grid) closeUps(cells []int, margin float64, light func(float64) float64) []closeUp {
	all := make([]closeUp, len(cells))
	for i, cell := range cells {
		left, top, w, h := g.place(cell, margin)
		w, h = w/closeUpSide, h/closeUpSide
		for k := range all[i] {
			// Keep the sample inside the picture, whose crop may have cut off the board's edge.
			x := max(0, min(float64(g.picture.Width)-w, left+float64(k%closeUpSide)*w))
			y := max(0, min(float64(g.picture.Height)-h, top+float64(k/closeUpSide)*h))
			for c, level := range g.picture.Mean(x, y, w, h) {
				all[i][k][c] = float32(light(level))
			}
		}
	}
	return all
}

// distance returns the mean squared difference. A sample counts only up to a limit, so that
// one on a grid line costs the same with every piece.
func (u *closeUp) distance(v *closeUp) float64 {
	const limit = 80 * 80
	var sum float32
	for i := range u {
		sum += min(limit, u[i].minus(v[i]).squared())
	}
	return float64(sum) / float64(3*len(u))
}

// toldApart reports whether cells c and d plainly show pieces p and q, and not q and p. The samples in which
// the pieces differ most have a vote each, and abstain if something hides them in the cells. The pieces'
// difference must be well above noise, the mean squared error of one colour channel.
func toldApart(c, d sight, p, q *closeUp, noise float64) bool {
	const faintest, deviations, quorum, majority, quiet = 24, 5, 0.2, 8, 4
	var peak float32
	for i := range p {
		peak = max(peak, p[i].minus(q[i]).squared())
	}
	if float64(peak) < max(faintest*faintest, deviations*deviations*3*noise) {
		return false
	}
	agree := shows
	if noise < quiet {
		agree = showsInPart
	}
	var voters, right, swapped float64
	for i := range p {
		if p[i].minus(q[i]).squared() < peak/4 {
			continue
		}
		voters++
		switch {
		case agree(c.near[i], d.near[i], q[i], p[i]):
			swapped++
		case agree(c.near[i], d.near[i], p[i], q[i]) && !bleeds(c, d, i, p[i].minus(q[i])):
			right++
		}
	}
	return right >= quorum*voters && right > majority*swapped
}

// bleeds reports whether a difference between two cells, at a sample on their edge, is also
// there just outside them. Blur may then have carried it in from a neighbour.
func bleeds(c, d sight, i int, difference sample) bool {
	x, y := i%closeUpSide, i/closeUpSide
	onEdge := min(x, y) == 0 || max(x, y) == closeUpSide-1
	return onEdge && c.wide[i].minus(d.wide[i]).dot(difference) > difference.squared()
}

// shows reports whether the samples c and d differ much as p and q do, with c nearer to p and d nearer to q.
func shows(c, d, p, q sample) bool {
	want := p.minus(q)
	return c.minus(d).minus(want).squared() < want.squared()/3 &&
		c.minus(p).squared() < c.minus(q).squared() && d.minus(q).squared() < d.minus(p).squared()
}

// showsInPart is a more lenient shows, for a picture with almost no noise. A thin detail counts even if most of
// it is hidden: the cells may differ by only a fraction of what the pieces do, if the hue of the difference matches.
func showsInPart(c, d, p, q sample) bool {
	want, seen := p.minus(q), c.minus(d)
	along := seen.dot(want)
	sameHue := along*along > 0.97*seen.squared()*want.squared()
	return shows(c, d, p, q) || sameHue && along > want.squared()/5 && along < want.squared()
}
