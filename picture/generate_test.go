package picture_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"testing"

	"golang.org/x/image/draw"
)

// A subject paints a kind of picture: it gives the colour at a point of the unit square.
type subject struct {
	name  string
	paint func(*rand.Rand) func(x, y float64) [3]float64
	marks int // the number of thin details that are added at the edges of pieces
	least int // the percentage of screenshots that must be read with no doubt
}

var subjects = []subject{
	{"texture", texture, 0, 95}, {"landscape", landscape, 0, 70}, {"cartoon", cartoon, 0, 55}, {"pattern", pattern, 0, 90},
	{"marked landscape", landscape, 4, 60}, {"marked cartoon", cartoon, 4, 50},
}

func anyColour(r *rand.Rand) [3]float64 {
	return [3]float64{255 * r.Float64(), 255 * r.Float64(), 255 * r.Float64()}
}

// texture has detail everywhere and at several scales, as most photographs do.
func texture(r *rand.Rand) func(x, y float64) [3]float64 {
	const side = 32
	var knots [side * side][3]float64
	for i := range knots {
		knots[i] = anyColour(r)
	}
	return func(x, y float64) (c [3]float64) {
		for _, octave := range [][2]float64{{3, 0.5}, {11, 0.3}, {side - 2, 0.2}} {
			column, u := math.Modf(x * octave[0])
			row, v := math.Modf(y * octave[0])
			k := knots[int(row)*side+int(column):]
			for i := range c {
				c[i] += octave[1] * ((1-v)*((1-u)*k[0][i]+u*k[1][i]) + v*((1-u)*k[side][i]+u*k[side+1][i]))
			}
		}
		return c
	}
}

// landscape has a smooth sky, whose pieces differ by very little or not at all.
func landscape(r *rand.Rand) func(x, y float64) [3]float64 {
	ground, horizon, tilt := texture(r), 0.3+0.3*r.Float64(), 30*r.Float64()
	return func(x, y float64) [3]float64 {
		if y > horizon+0.05*math.Sin(9*x) {
			return ground(x, y)
		}
		return [3]float64{90 + 120*y + tilt*x, 150 + 90*y + tilt*x, 235}
	}
}

// cartoon has discs on a plain ground, so that some pieces are the same.
func cartoon(r *rand.Rand) func(x, y float64) [3]float64 {
	var discs [12]struct {
		x, y, radius float64
		colour       [3]float64
	}
	for i := range discs {
		d := &discs[i]
		d.x, d.y, d.radius, d.colour = r.Float64(), r.Float64(), 0.04+0.14*r.Float64(), anyColour(r)
	}
	ground := anyColour(r)
	return func(x, y float64) [3]float64 {
		for _, d := range &discs {
			if (x-d.x)*(x-d.x)+(y-d.y)*(y-d.y) < d.radius*d.radius {
				return d.colour
			}
		}
		return ground
	}
}

// pattern is a chequer, whose pieces repeat or nearly do.
func pattern(r *rand.Rand) func(x, y float64) [3]float64 {
	colours, squares := [2][3]float64{anyColour(r), anyColour(r)}, float64(6+r.IntN(10))
	return func(x, y float64) [3]float64 { return colours[(int(x*squares)+int(y*squares))%2] }
}

func painted(paint func(x, y float64) [3]float64, width, height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			c := paint((float64(x)+0.5)/float64(width), (float64(y)+0.5)/float64(height))
			img.SetRGBA(x, y, color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255})
		}
	}
	return img
}

// mark paints a strip along part of one edge of a piece, from 1 pixel to a tenth of the piece thick.
func mark(r *rand.Rand, whole *image.RGBA, piece image.Rectangle) {
	side := piece.Dx()
	thick, long := 1+r.IntN((side+9)/10), side/4+r.IntN(side/2)
	along, across := r.IntN(side-long), r.IntN(2)*(side-thick)
	strip := image.Rect(along, across, along+long, across+thick)
	if r.IntN(2) == 0 {
		strip = image.Rect(across, along, across+thick, along+long)
	}
	c := anyColour(r)
	draw.Draw(whole, strip.Add(piece.Min),
		image.NewUniform(color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255}), image.Point{}, draw.Src)
}

// square returns a cell of a board whose cells have a side of so many pixels.
func square(cell, columns, side int) image.Rectangle {
	return image.Rect(0, 0, side, side).Add(image.Pt(cell%columns, cell/columns).Mul(side))
}

// photo returns a picture whose pieces all differ.
func photo(seed uint64, width, height int) *image.RGBA {
	return painted(texture(rand.New(rand.NewPCG(seed, 0))), width, height)
}

// camera is what happens to a board on its way to a screenshot.
type camera struct {
	scale, gain, offset float64
	quality             int     // of the JPEG
	lines               float64 // their width, in cells
	shrink              bool    // whether pieces shrink to make room for the lines, or lie under them
	slop                int     // the most pixels by which each side's crop is out
	gap, line           color.RGBA
}

func anyCamera(r *rand.Rand) camera {
	plain := []color.RGBA{{0, 0, 0, 255}, {255, 255, 255, 255}, {128, 128, 128, 255}, {90, 60, 30, 255}}
	return camera{
		scale: 0.5 + r.Float64(), gain: 0.8 + 0.4*r.Float64(), offset: 50*r.Float64() - 25, quality: 30 + r.IntN(66),
		lines: max(0, 0.16*r.Float64()-0.04), shrink: r.IntN(2) == 0, slop: r.IntN(3), gap: plain[r.IntN(4)], line: plain[r.IntN(4)],
	}
}

func (c camera) String() string {
	return fmt.Sprintf("scale %.2f, levels %.2fx%+.0f, quality %d, lines %.2f, shrink %t, slop %d",
		c.scale, c.gain, c.offset, c.quality, c.lines, c.shrink, c.slop)
}

// shoot lays out the pieces of a whole picture, the last of which is missing.
func (c camera) shoot(t testing.TB, r *rand.Rand, whole image.Image, columns int, pieceOn []int) image.Image {
	return c.shootWithout(t, r, whole, columns, pieceOn, len(pieceOn)-1)
}

// shootWithout lays out all the pieces of a whole picture but one.
func (c camera) shootWithout(t testing.TB, r *rand.Rand, whole image.Image, columns int, pieceOn []int, missing int) image.Image {
	size := whole.Bounds().Size()
	side := size.X / columns
	cell := func(i int) image.Rectangle { return square(i, columns, side) }
	board := image.NewRGBA(image.Rectangle{Max: size}.Inset(-c.slop))
	draw.Draw(board, board.Rect, image.NewUniform(c.line), image.Point{}, draw.Src)
	inset := int(math.Round(c.lines * float64(side) / 2))
	for i, piece := range pieceOn {
		switch to := cell(i).Inset(inset); {
		case piece == missing:
			draw.Draw(board, to, image.NewUniform(c.gap), image.Point{}, draw.Src)
		case c.shrink:
			draw.ApproxBiLinear.Scale(board, to, whole, cell(piece), draw.Src, nil)
		default:
			draw.Draw(board, to, whole, cell(piece).Inset(inset).Min, draw.Src)
		}
	}
	out := func() int { return r.IntN(2*c.slop+1) - c.slop }
	shot := image.NewRGBA(image.Rect(0, 0, int(c.scale*float64(size.X)), int(c.scale*float64(size.Y))))
	draw.ApproxBiLinear.Scale(shot, shot.Rect, board, image.Rect(out(), out(), size.X+out(), size.Y+out()), draw.Src, nil)
	for i, v := range shot.Pix {
		if i%4 < 3 {
			shot.Pix[i] = uint8(max(0, min(255, c.gain*float64(v)+c.offset)))
		}
	}
	return compressed(t, shot, c.quality)
}

// compressed returns a picture as a JPEG of some quality has it, or with 0 as it is.
func compressed(t testing.TB, shot image.Image, quality int) image.Image {
	if quality == 0 {
		return shot
	}
	var file bytes.Buffer
	check(t, jpeg.Encode(&file, shot, &jpeg.Options{Quality: quality}))
	return must(jpeg.Decode(&file))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must is for making a test's input.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
