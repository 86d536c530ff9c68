package plane

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
)

func noise(w, h int) *image.RGBA {
	random, img := rand.New(rand.NewPCG(1, 2)), image.NewRGBA(image.Rect(0, 0, w, h))
	for i := range img.Pix {
		img.Pix[i] = uint8(random.Uint32())
		if i%4 == 3 {
			img.Pix[i] = 255
		}
	}
	return img
}

func TestReducingAndRectifyingAverageThePixels(t *testing.T) {
	img := noise(30, 20)
	full, half := Reduce(img, img.Rect, image.Pt(99, 99)), Reduce(img, img.Rect, image.Pt(15, 10))
	views := []*image.RGBA{full.Rectify(Scaling(Point{}, 2, 2), 16, 10), half.Rectify(Scaling(Point{}, 1, 1), 16, 10)}
	for _, view := range views {
		for y := range 10 {
			for x := range 15 {
				want := 0.0
				for i := range 4 {
					want += float64(img.RGBAAt(2*x+i%2, 2*y+i/2).G) / 4
				}
				if got := view.RGBAAt(x, y); math.Abs(float64(got.G)-want) > 0.5 || got.A != 255 {
					t.Fatalf("pixel %d, %d is %v, want green %v", x, y, got, want)
				}
			}
			if got := view.RGBAAt(15, y); got.A != 0 {
				t.Fatalf("a pixel outside the picture is %v", got)
			}
		}
	}
}

func TestHomographiesComposeAndInvert(t *testing.T) {
	h, g, p := Homography{2, 0.3, 5, -0.2, 1.5, 7, 0.01, -0.02, 1}, Scaling(Point{1, 2}, 3, 4), Point{3, 8}
	both, back := h.Then(g), h.Inverse()
	if got, want := both.Map(p), g.Map(h.Map(p)); got.Sub(want).Length() > 1e-9 {
		t.Errorf("composed: %v, want %v", got, want)
	}
	if got := back.Map(h.Map(p)); got.Sub(p).Length() > 1e-9 {
		t.Errorf("there and back: %v, want %v", got, p)
	}
}

func TestFitFindsAPerspective(t *testing.T) {
	want := Homography{50, 4, 300, -3, 45, 200, 0.01, -0.02, 1}
	var pairs []Pair
	for i := range 36 {
		from := Point{float64(i % 6), float64(i / 6)}
		pairs = append(pairs, Pair{from, want.Map(from)})
	}
	got := Fit(pairs)
	for _, p := range pairs {
		if miss := got.Map(p.From).Sub(p.To).Length(); miss > 0.3 {
			t.Errorf("%v is out by %.2f pixels", p.From, miss)
		}
	}
}
