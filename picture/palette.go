package picture

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
)

// bin returns which of 2^18 small cubes holds a pixel's colour.
func bin(r, g, b uint8) int { return int(r>>2)<<12 | int(g>>2)<<6 | int(b>>2) }

const bins = 1 << 18

// cluster sums up some pixels: their number, and the totals of their levels and of those levels' squares.
type cluster struct {
	count, squares float64
	sum            [3]float64
}

func (c *cluster) join(d *cluster) {
	c.count, c.squares = c.count+d.count, c.squares+d.squares
	for i := range c.sum {
		c.sum[i] += d.sum[i]
	}
}

// histogram holds the colours of some pictures, by bin.
type histogram map[int]*cluster

func (h histogram) add(img *image.RGBA) {
	for pix := img.Pix; len(pix) > 0; {
		run := 4
		for run < len(pix) && [3]uint8(pix[run:]) == [3]uint8(pix) {
			run += 4
		}
		key, n := bin(pix[0], pix[1], pix[2]), float64(run/4)
		if h[key] == nil {
			h[key] = new(cluster)
		}
		r, g, b := float64(pix[0]), float64(pix[1]), float64(pix[2])
		h[key].join(&cluster{n, n * (r*r + g*g + b*b), [3]float64{n * r, n * g, n * b}})
		pix = pix[run:]
	}
}

// group is bins that will share a colour.
type group struct {
	cluster
	members []*cluster
}

func newGroup(members []*cluster) *group {
	g := &group{members: members}
	for _, c := range members {
		g.join(c)
	}
	return g
}

// spread returns the squared error of showing a group in its mean colour, or -1 if the group cannot be split.
func (g *group) spread() float64 {
	if len(g.members) < 2 {
		return -1
	}
	return g.squares - (g.sum[0]*g.sum[0]+g.sum[1]*g.sum[1]+g.sum[2]*g.sum[2])/g.count
}

// split cuts a group at its mean, in the channel in which it varies most.
func (g *group) split() (low, high *group) {
	var variance [3]float64
	for _, c := range g.members {
		for i := range variance {
			d := c.sum[i]/c.count - g.sum[i]/g.count
			variance[i] += c.count * d * d
		}
	}
	i := slices.Index(variance[:], slices.Max(variance[:]))
	level := func(c *cluster) float64 { return c.sum[i] / c.count }
	slices.SortStableFunc(g.members, func(a, b *cluster) int { return cmp.Compare(level(a), level(b)) })
	cut := max(1, slices.IndexFunc(g.members, func(c *cluster) bool { return level(c) > level(&g.cluster) }))
	return newGroup(g.members[:cut]), newGroup(g.members[cut:])
}

// palette is a GIF's colours. There is no dithering, which would shimmer and not compress.
type palette struct {
	colours [][3]uint8
	nearest []uint8 // by bin: 1 more than the colour's index, or 0 until it is needed
}

// palette chooses up to 255 colours by splitting the group with the most error again and
// again. A big plain area ends in a group of its own, and so keeps its colour.
func (h histogram) palette(most int) *palette {
	var all []*cluster
	for _, key := range slices.Sorted(maps.Keys(h)) {
		all = append(all, h[key])
	}
	groups := []*group{newGroup(all)}
	for len(groups) < min(most, len(all)) {
		worst := slices.MaxFunc(groups, func(a, b *group) int { return cmp.Compare(a.spread(), b.spread()) })
		low, high := worst.split()
		*worst = *low
		groups = append(groups, high)
	}
	p := &palette{nearest: make([]uint8, bins)}
	for _, g := range groups {
		mean := func(channel int) uint8 { return uint8(g.sum[channel]/g.count + 0.5) }
		p.colours = append(p.colours, [3]uint8{mean(0), mean(1), mean(2)})
	}
	return p
}

// index returns the colour for a pixel, counting from 1.
func (p *palette) index(r, g, b uint8) uint8 {
	found := &p.nearest[bin(r, g, b)]
	if *found == 0 {
		least := math.MaxInt
		for i, c := range p.colours {
			dr, dg, db := int(c[0])-int(r), int(c[1])-int(g), int(c[2])-int(b)
			if d := dr*dr + dg*dg + db*db; d < least {
				least, *found = d, uint8(i+1)
			}
		}
	}
	return *found
}
