package plane

import (
	"image"
	"math"
	"testing"
)

func TestMeansAreThoseOfEachPart(t *testing.T) {
	img := noise(30, 20)
	p := Reduce(img, img.Rect, image.Pt(99, 99))
	var levels [3 * 3 * 3]float64
	p.Means(levels[:], 1.3, 2.6, 3*7.5, 3*4.2, 3)
	for i, got := range levels {
		want := p.Mean(1.3+float64(i/3%3)*7.5, 2.6+float64(i/9)*4.2, 7.5, 4.2)[i%3]
		if math.Abs(got-want) > 1e-6 {
			t.Errorf("level %d is %v, want %v", i, got, want)
		}
	}
}
