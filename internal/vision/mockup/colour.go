package mockup

import "math"

// A colour has levels from 0 to 1.
type colour struct{ r, g, b float64 }

var black, white = colour{}, colour{1, 1, 1}

func (c colour) mix(d colour, share float64) colour {
	return colour{c.r + (d.r-c.r)*share, c.g + (d.g-c.g)*share, c.b + (d.b-c.b)*share}
}

// lit moves a colour towards white by a positive share, or towards black by a negative one.
func (c colour) lit(share float64) colour {
	if share < 0 {
		return c.mix(black, -share)
	}
	return c.mix(white, share)
}

func (c colour) luma() float64 { return 0.3*c.r + 0.59*c.g + 0.11*c.b }

// contrast is how well the eye tells two colours apart, from 0 to 1. Brightness counts for more than hue.
func (c colour) contrast(d colour) float64 {
	return max(math.Abs(c.luma()-d.luma()), 0.45*max(math.Abs(c.r-d.r), math.Abs(c.g-d.g), math.Abs(c.b-d.b)))
}

func (c colour) reddish() bool { return c.r > 1.7*c.g && c.r > 1.7*c.b && c.r > 0.4 }

// hsv takes a hue in degrees.
func hsv(hue, saturation, value float64) colour {
	level := func(offset float64) float64 {
		k := math.Mod(offset+hue/60+6, 6)
		return value * (1 - saturation*max(0, min(k, 4-k, 1)))
	}
	return colour{level(5), level(3), level(1)}
}

// colour returns one of the kind that designers use.
func (a *Artist) colour() colour {
	hue := a.between(0, 360)
	switch a.weighted(6, 3, 3, 2, 3, 2, 2, 1) {
	case 0:
		return a.vivid()
	case 1: // grey
		return hsv(hue, a.sometimes(0.5, 0.02, 0.15), a.between(0.1, 1))
	case 2:
		return a.wood()
	case 3: // dark
		return hsv(hue, a.between(0, 0.9), a.between(0.08, 0.4))
	case 4: // pastel
		return hsv(hue, a.between(0.03, 0.4), a.between(0.8, 1))
	case 5:
		return white.lit(-a.sometimes(0.5, 0.02, 0.1))
	case 6:
		return hsv(hue, a.between(0.2, 1), a.between(0.3, 1))
	}
	return black
}

func (a *Artist) vivid() colour {
	if a.chance(0.15) {
		return hsv(30*float64(a.Random.IntN(12)), 1, oneOf(a, 1, 1, 0.5))
	}
	return hsv(a.between(0, 360), a.between(0.4, 1), a.between(0.55, 1))
}

// neutral returns a colour such as backgrounds usually have.
func (a *Artist) neutral() colour {
	hue := a.between(0, 360)
	switch a.weighted(4, 3, 3, 1, 1) {
	case 0:
		return white.lit(-a.sometimes(0.5, 0.02, 0.15))
	case 1:
		return hsv(hue, a.sometimes(0.5, 0.02, 0.2), a.between(0.45, 1))
	case 2:
		return hsv(hue, a.sometimes(0.5, 0.05, 0.6), a.between(0, 0.4))
	case 3:
		return a.wood().lit(-a.between(0.3, 0.7))
	}
	return a.wood().lit(a.between(0.5, 0.9))
}

func (a *Artist) wood() colour {
	return hsv(a.between(20, 45), a.between(0.25, 0.95), a.between(0.3, 1))
}

func (a *Artist) red() colour { return hsv(a.between(-12, 7), a.between(0.6, 1), a.between(0.6, 1)) }

// against returns a colour that has at least some contrast with each of some others, or the nearest to that of
// many tries.
func (a *Artist) against(least float64, others ...colour) colour {
	return apart(a.colour, least, others)
}

// apart is against, for colours from any source.
func apart(source func() colour, least float64, others []colour) (best colour) {
	most := -1.0
	for try := 0; try < 100 && most < least; try++ {
		c, contrast := source(), 1.0
		for _, other := range others {
			contrast = min(contrast, c.contrast(other))
		}
		if contrast > most {
			best, most = c, contrast
		}
	}
	return best
}

// ink returns a colour for text on some grounds.
func (a *Artist) ink(grounds ...colour) colour {
	if a.chance(0.5) {
		return apart(func() colour { return oneOf(a, white, black.lit(a.between(0, 0.2))) }, a.spread(0.13, 0.5), grounds)
	}
	return a.against(a.spread(0.14, 0.45), grounds...)
}
