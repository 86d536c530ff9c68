package mockup

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"math"

	"github.com/slide/slide/internal/vision/plane"
)

// capture finishes a scene as a screenshot or a photograph, with the flaws that those have.
func (s *stage) capture() Scene {
	if s.photo {
		s.light()
	}
	img := image.NewRGBA(image.Rect(0, 0, s.width, s.height))
	grain := s.sometimes(0.1, 0.005, 0.04)
	if s.photo {
		grain = s.spread(0.005, 0.05)
	}
	for i, c := range s.pixels {
		speck := grain * noiseTable[i/noiseSide%noiseSide][i%noiseSide]
		level := func(v float64) uint8 { return uint8(255*clamp(v+speck) + 0.5) }
		pixel := img.Pix[4*i:][:4]
		pixel[0], pixel[1], pixel[2], pixel[3] = level(c.r), level(c.g), level(c.b), 255
	}
	s.scene.Image = img
	if s.photo {
		s.tilt()
	}
	if s.photo || s.chance(0.3) {
		var file bytes.Buffer
		// Neither call can fail on a picture in memory.
		_ = jpeg.Encode(&file, s.scene.Image, &jpeg.Options{Quality: int(s.between(45, 95))})
		saved, _ := jpeg.Decode(&file)
		draw.Draw(s.scene.Image, s.scene.Image.Rect, saved, image.Point{}, draw.Src)
	}
	return s.scene
}

// light gives the canvas a tint, uneven light and spots of glare.
func (s *stage) light() {
	tint, shade, scale, offset := s.colour(), s.between(0.1, 0.45), 1/(s.cell*s.spread(2, 8)), s.between(0, noiseSide)
	haze := s.between(0, 0.15)
	for i, c := range s.pixels {
		x, y := float64(i%s.width)*scale+offset, float64(i/s.width)*scale
		s.pixels[i] = c.mix(tint, haze).lit(shade * (noise(x, y) - 1) / 2)
	}
	for range s.Random.IntN(12) {
		at := plane.Point{X: s.board.x + s.between(0, s.board.w), Y: s.board.y + s.between(0, s.board.h)}
		spot := around(at, s.cell*s.spread(0.03, 0.5), s.cell*s.spread(0.03, 0.5))
		s.blend(ellipse(spot), plain(white), s.between(0.2, 0.7), 1+spot.side())
	}
}

// tilt shows the scene from an angle.
func (s *stage) tilt() {
	middle, size := s.board.middle(), max(s.board.w, s.board.h)
	sin, cos := math.Sincos(s.signed(s.spread(0.01, 0.3)))
	shrink := s.between(0.75, 0.95)
	warp := plane.Scaling(middle.Mul(-1), 1, 1).
		Then(plane.Homography{1, 0, 0, 0, s.between(0.78, 1.05), 0, s.between(-0.1, 0.1) / size, s.between(-0.3, 0.1) / size, 1}).
		Then(plane.Affine(middle, plane.Point{X: cos, Y: sin}.Mul(shrink), plane.Point{X: -sin, Y: cos}.Mul(shrink)))
	flat := s.scene.Image
	view := plane.Reduce(flat, flat.Rect, flat.Rect.Size()).Rectify(warp.Inverse(), s.width, s.height)
	draw.Draw(flat, flat.Rect, image.NewUniform(flat.At(0, 0)), image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, view, image.Point{}, draw.Over)

	s.scene.Grid = s.scene.Grid.Then(warp)
	for i, n := range s.scene.Numbers {
		_, down := warp.Steps(n.Middle)
		s.scene.Numbers[i] = Number{n.Cell, warp.Map(n.Middle), n.Height * down.Length()}
	}
	for i, at := range s.scene.Figures {
		s.scene.Figures[i] = warp.Map(at)
	}
}
