package mockup

import (
	"math"
	"math/rand/v2"
)

// noiseSide is the period of the noise.
const noiseSide = 128

var noiseTable = func() (table [noiseSide][noiseSide]float64) {
	random := rand.New(rand.NewPCG(0, 0))
	for i := range noiseSide * noiseSide {
		table[i/noiseSide][i%noiseSide] = 2*random.Float64() - 1
	}
	return table
}()

// noise varies smoothly between -1 and 1, with about one hump for each step of 2 in a coordinate.
func noise(x, y float64) float64 {
	x, y = math.Abs(x), math.Abs(y)
	column, row := uint(x), uint(y)
	u, v := x-float64(column), y-float64(row)
	above, below := &noiseTable[row%noiseSide], &noiseTable[(row+1)%noiseSide]
	left, right := column%noiseSide, (column+1)%noiseSide
	return (1-v)*((1-u)*above[left]+u*above[right]) + v*((1-u)*below[left]+u*below[right])
}

// A texture says how much lighter or darker a surface is at each point.
type texture func(x, y float64) float64

// texture returns one whose features suit a cell of some size.
func (a *Artist) texture(cell float64) texture {
	strength, scale := a.spread(0.03, 0.25), 1/(cell*a.spread(0.03, 0.3))
	switch a.weighted(6, 3, 2, 1, 1) {
	case 0: // the grain of wood
		wave := a.between(0, 3)
		return func(x, y float64) float64 {
			return strength * noise(x*scale/15, 2*y*scale+wave*noise(x/cell, y/cell))
		}
	case 1: // stone
		return func(x, y float64) float64 {
			return strength * (noise(x*scale, y*scale) + noise(x*scale/4, y*scale/4)) / 1.5
		}
	case 2: // clouds
		return func(x, y float64) float64 { return 1.5 * strength * noise(x*scale/6, y*scale/6) }
	case 3: // stripes
		dy, dx := math.Sincos(float64(a.Random.IntN(4)) * math.Pi / 4)
		return func(x, y float64) float64 { return strength * (clamp(4*math.Sin(2*scale*(x*dx+y*dy))) - 0.5) }
	}
	return func(x, y float64) float64 { return strength * math.Sin(2*x*scale) * math.Sin(2*y*scale) } // cloth
}

// A finish is the look of a tile, a block, a button or a panel, apart from its colour. Its measures are in pixels.
type finish struct {
	radius float64

	texture  texture
	gradient float64 // how much lighter the top is than the middle
	lightX   float64 // how far to the left the light is, for each step that it is above

	bevel, relief float64 // the width of a slope along the edge, and how much lighter it is where it faces the light
	smooth        bool    // the slope fades into the face
	rim           float64 // how much lighter the slope is all round

	outline    float64
	outlineInk func(face colour) colour

	shadow, shadowX, shadowY, shadowFade float64 // opacity, offset and softness
	sideX, sideY                         float64 // how far the side shows, as if the thing were seen at an angle

	pattern func(x, y, depth float64) float64 // a held-out texture
}

// finish returns one for things that are about a cell in size. At an ornament of 0 it is flat, and at 1 as
// likely as any to have each effect.
func (a *Artist) finish(cell, ornament float64) *finish {
	f := &finish{radius: cell * a.sometimes(0.6, 0.03, 0.3), lightX: oneOf(a, 0.0, 1, 1, -1)}
	if a.chance(0.3 * ornament) {
		f.texture = a.texture(cell)
	}
	f.gradient = a.signed(a.sometimes(0.25*ornament, 0.04, 0.3))
	f.bevel = cell * a.sometimes(0.4*ornament, 0.02, 0.2)
	if a.chance(0.04 * ornament) { // facets that meet in the middle
		f.bevel = 2 * cell
	}
	f.relief, f.smooth, f.rim = a.between(0.1, 0.55), a.chance(0.5), a.signed(a.sometimes(0.4, 0.1, 0.4))
	if a.chance(0.45) {
		a.giveOutline(f, cell)
	}
	if a.chance(0.3 * ornament) {
		f.shadow, f.shadowFade = a.between(0.15, 0.8), 1+cell*a.sometimes(0.7, 0.03, 0.25)
		f.shadowY = cell * a.between(0, 0.1)
		f.shadowX = f.shadowY * f.lightX
	}
	if a.chance(0.08 * ornament) {
		f.sideY = cell * a.between(0.04, 0.14)
		f.sideX = f.sideY * f.lightX / 2
	}
	return f
}

func (a *Artist) giveOutline(f *finish, cell float64) {
	f.outline = cell * a.spread(0.008, 0.08)
	ink, shade := oneOf(a, black, black, white, a.colour()), oneOf(a, -1.0, -1, 1)*a.between(0.3, 0.7)
	fixed := a.chance(0.6)
	f.outlineInk = func(face colour) colour {
		for _, c := range []colour{face.lit(shade), face.lit(-shade)} {
			if !fixed && c.contrast(face) > 0.15 {
				return c
			}
		}
		if ink.contrast(face) > 0.25 {
			return ink
		}
		return white.lit(-math.Round(face.luma()))
	}
}

// holdOut gives a finish one of the patterns that no network is trained on: a glow within the edge, contour
// lines, or spots.
func (a *Artist) holdOut(f *finish, cell float64) {
	strength := a.signed(a.between(0.15, 0.3))
	f.pattern = oneOf(a,
		func(_, _, depth float64) float64 { return 2 * strength * math.Exp(-math.Abs(depth/cell-0.08)*25) },
		func(_, _, depth float64) float64 { return strength / 3 * math.Sin(50*depth/cell) },
		func(x, y, _ float64) float64 { return strength * clamp(6*math.Sin(19*x/cell)*math.Sin(19*y/cell)-4) },
	)
}

// raise draws what lies under a thing: its shadow and its side.
func (f *finish) raise(c *canvas, s shape, face colour) {
	if f.shadow > 0 {
		c.blend(s.moved(f.shadowX+f.sideX, f.shadowY+f.sideY), plain(black), f.shadow, f.shadowFade)
	}
	if f.sideX != 0 || f.sideY != 0 {
		c.fill(s.moved(f.sideX, f.sideY), plain(face.lit(-0.35)))
	}
}

// draw draws a thing of one colour.
func (f *finish) draw(c *canvas, s shape, face colour) {
	f.raise(c, s, face)
	f.cover(c, s, plain(face))
}

// cover draws the face of a thing.
func (f *finish) cover(c *canvas, s shape, face paint) {
	if f.texture == nil && f.pattern == nil && f.gradient == 0 && f.bevel == 0 && f.outline == 0 {
		c.fill(s, face)
		return
	}
	b := s.bounds
	middle := b.middle()
	var edge colour
	if f.outline > 0 {
		edge = f.outlineInk(face(middle.X, middle.Y, 0))
	}
	c.fill(s, func(x, y, depth float64) colour {
		light := 2 * f.gradient * (middle.Y - y) / b.h
		if f.texture != nil && b.w >= b.h { // a grain runs along the length, and starts afresh on each thing
			light += f.texture(x, y+7*b.x)
		} else if f.texture != nil {
			light += f.texture(y, x+7*b.y)
		}
		if f.pattern != nil {
			light += f.pattern(x, y, depth)
		}
		if slope := clamp(f.bevel - depth + 0.5); slope > 0 && f.bevel > 0 {
			if f.smooth {
				slope *= clamp(1 - depth/f.bevel)
			}
			facing := f.lightX*(s.depth(x+0.5, y)-depth) + 1.3*(s.depth(x, y+0.5)-depth)
			light += slope * (1.5*f.relief*facing + f.rim)
		}
		shaded := face(x, y, depth).lit(2*clamp(light/2+0.5) - 1)
		if f.outline > 0 && depth < f.outline+0.5 {
			return shaded.mix(edge, clamp(f.outline-max(0, depth-0.5)))
		}
		return shaded
	})
}
