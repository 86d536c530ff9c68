package picture_test

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/slide/slide"
	"github.com/slide/slide/picture"
)

var windows = flag.Int("windows", 3, "generated windows of each subject for TestReadWindows")

// photographs are real ones, which come with a module that this one needs anyway.
var photographs = sync.OnceValue(func() (all []image.Image) {
	dir := strings.TrimSpace(string(must(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "golang.org/x/image").Output())))
	for _, name := range []string{"blue-purple-pink-large.png", "go-turns-two-280x360.jpeg", "video-001.png"} {
		all = append(all, must(picture.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, "testdata", name)))))))
	}
	return all
})

// photograph is at least half of a real one, each way.
func photograph(r *rand.Rand) func(x, y float64) [3]float64 {
	source, zoom := photographs()[r.IntN(len(photographs()))], 0.5+r.Float64()/2
	left, top, size := (1-zoom)*r.Float64(), (1-zoom)*r.Float64(), source.Bounds().Size()
	return func(x, y float64) [3]float64 {
		red, green, blue, _ := source.At(int((left+zoom*x)*float64(size.X)), int((top+zoom*y)*float64(size.Y))).RGBA()
		return [3]float64{float64(red >> 8), float64(green >> 8), float64(blue >> 8)}
	}
}

// inWindow puts a board somewhere in a program's window, among a title bar, buttons and text, and perhaps
// in a frame and beside a small copy of the whole picture.
func inWindow(r *rand.Rand, board, whole image.Image) (*image.RGBA, image.Rectangle) {
	size := board.Bounds().Size()
	screen := image.NewRGBA(image.Rectangle{Max: size.Add(image.Pt(60+r.IntN(700), 120+r.IntN(300)))})
	dark := r.IntN(2) == 0
	shade := func(contrast int) *image.Uniform {
		level := 255 - contrast
		if dark {
			level = 15 + contrast
		}
		tint := func() uint8 { return uint8(max(0, level-r.IntN(12))) }
		return image.NewUniform(color.RGBA{tint(), tint(), tint(), 255})
	}
	fill := func(box image.Rectangle, contrast int) {
		draw.Draw(screen, box, shade(contrast), image.Point{}, draw.Src)
	}
	width, height := screen.Rect.Dx(), screen.Rect.Dy()
	fill(screen.Rect, 0)
	fill(image.Rect(0, 0, r.IntN(2)*r.IntN(200), height), 20)
	fill(image.Rect(0, 0, width, 24+r.IntN(30)), 40+r.IntN(100))
	for i, side := 0, 30+r.IntN(60); i < r.IntN(20); i++ {
		fill(image.Rect(0, 0, side, 26).Add(image.Pt(10+i*(side+8), height-36)), 70)
	}
	for range r.IntN(30) {
		pen := font.Drawer{Dst: screen, Src: shade(200), Face: basicfont.Face7x13, Dot: fixed.P(r.IntN(width), r.IntN(height))}
		pen.DrawString("Moves: 128   Time: 1:07   Shuffle the little tiles"[:5+r.IntN(45)])
	}
	place := image.Rectangle{Max: size}.Add(image.Pt(20+r.IntN(width-size.X-39), 60+r.IntN(height-size.Y-99)))
	if small := (image.Rectangle{Max: size.Div(2 + r.IntN(2))}).Add(image.Pt(place.Max.X+30, place.Min.Y)); small.In(screen.Rect) {
		draw.ApproxBiLinear.Scale(screen, small, whole, whole.Bounds(), draw.Src, nil)
	}
	fill(place.Inset(-r.IntN(2)*r.IntN(20)), 30+r.IntN(120))
	draw.Draw(screen, place, board, board.Bounds().Min, draw.Src)
	return screen, place
}

// The size is never given.
func TestReadWindows(t *testing.T) {
	for kind, subject := range []subject{
		{"photograph", photograph, 0, 95}, {"marked photograph", photograph, 4, 95},
		{"texture", texture, 0, 95}, {"landscape", landscape, 0, 85},
		{"marked landscape", landscape, 4, 85}, {"cartoon", cartoon, 0, 70}, {"marked cartoon", cartoon, 4, 70},
	} {
		t.Run(subject.name, func(t *testing.T) {
			t.Parallel()
			var sure, doubted, lost int
			for seed := range *windows {
				r := rand.New(rand.NewPCG(uint64(seed), uint64(100+kind)))
				w, h := 3+r.IntN(4), 3+r.IntN(4)
				whole, pieceOn, camera := painted(subject.paint(r), 72*w, 72*h), r.Perm(w*h), anyCamera(r)
				for range subject.marks {
					mark(r, whole, square(r.IntN(w*h), w, 72))
				}
				// A screen keeps its levels, and most screenshots lose nothing.
				camera.gain, camera.offset, camera.slop, camera.quality = 1, 0, 0, 0
				camera.scale, camera.lines = 0.7+0.8*r.Float64(), camera.lines/2
				screen, place := inWindow(r, camera.shoot(t, r, whole, w, pieceOn), whole)
				camera.quality = r.IntN(3) / 2 * (75 + r.IntN(21))
				m, err := picture.Read(compressed(t, screen, camera.quality), whole, 0, 0, slide.GapLast())
				found := m.Board.Width() == w && m.Board.Height() == h && closeTo(m.Bounds, place)
				switch {
				case err == nil && (!found || misread(m, whole, pieceOn) != nil):
					t.Errorf("seed %d (%dx%d at %v, %v): %v at %v is silently wrong", seed, w, h, place, camera, m.Board, m.Bounds)
				case err == nil:
					sure++
				case found:
					doubted++
					t.Logf("seed %d (%v): %v", seed, camera, err)
				default:
					lost++
				}
			}
			t.Logf("%d cases: %d right, %d found but unsure, %d not found", *windows, sure, doubted, lost)
			if 100*(sure+1) < subject.least**windows {
				t.Errorf("only %d of %d were read, want %d%%", sure, *windows, subject.least)
			}
		})
	}
}

// pixelArt is squares of random colours, whose edges are as strong as those between pieces.
func pixelArt(r *rand.Rand) func(x, y float64) [3]float64 {
	side := 14 + r.IntN(20)
	colours := make([][3]float64, side*side)
	for i := range colours {
		colours[i] = anyColour(r)
	}
	return func(x, y float64) [3]float64 { return colours[int(y*float64(side))*side+int(x*float64(side))] }
}

func TestReadFindsTheSizeOfPixelArt(t *testing.T) {
	for _, seed := range []uint64{2, 5, 12} {
		r := rand.New(rand.NewPCG(seed, 9))
		side := 3 + r.IntN(3)
		whole, pieceOn := painted(pixelArt(r), 72*side, 72*side), r.Perm(side*side)
		m, err := picture.Read(clean.shoot(t, r, whole, side, pieceOn), whole, 0, 0, slide.GapLast())
		if err != nil || m.Board.Cells() != side*side || misread(m, whole, pieceOn) != nil {
			t.Errorf("seed %d (%dx%[2]d): read %v: %v", seed, side, m.Board, err)
		}
	}
}
