// Vision writes an endless stream of lessons for one of the networks that read pictures, drawn from a seed.
// train.py learns from them, and train.sh runs both.
//
//	vision NETWORK FONT-FOLDER
//
// The stream starts with five int32s: the width and height of a view, and the width, height and channels of the
// output. Each lesson is then a view's RGBA bytes, a float32 for each output to aim at, and one for its weight.
// All are little-endian.
package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"os"

	"github.com/slide/slide/internal/vision/mockup"
	"github.com/slide/slide/internal/vision/plane"
)

// A course is what one network learns from.
type course struct {
	draw   func(*mockup.Artist) mockup.Scene
	lesson func(teacher, *scene) lesson
	// reuse is the number of lessons for each scene, since a scene takes much longer to draw than to look at.
	reuse int
}

var courses = map[string]course{
	"number-finder": {(*mockup.Artist).Tiles, teacher.findNumbers, 8},
	"number-reader": {(*mockup.Artist).Tiles, teacher.readNumber, 48},
	"cell-finder":   {(*mockup.Artist).Blocks, teacher.findCells, 6},
	"cell-reader":   {(*mockup.Artist).Blocks, teacher.readCells, 12},
}

type scene struct {
	mockup.Scene
	picture *plane.Picture
}

// A lesson is a view, and the probability that each output should give for it.
type lesson struct {
	view                    *image.RGBA
	width, height, channels int
	aims, weights           []float32
}

func newLesson(view *image.RGBA, width, height, channels int) lesson {
	outputs := width * height * channels
	return lesson{view, width, height, channels, make([]float32, outputs), make([]float32, outputs)}
}

// teach sets what one output should be. An output that is never set has no weight.
func (l *lesson) teach(x, y, channel int, aim, weight float64) {
	i := (y*l.width+x)*l.channels + channel
	l.aims[i], l.weights[i] = float32(max(0, min(1, aim))), float32(weight)
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "vision:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 2 || courses[args[0]].draw == nil {
		return errors.New("give the name of a network, and a folder of fonts")
	}
	artist := &mockup.Artist{Random: rand.New(rand.NewPCG(1, uint64(len(args[0])))), Zoom: 1, Photos: 0.15}
	if err := loadFonts(artist, args[1]); err != nil {
		return err
	}
	return courses[args[0]].stream(bufio.NewWriterSize(os.Stdout, 1<<20), artist)
}

// stream writes lessons until the writer fails. They come from a pool of scenes, in which the oldest is replaced.
func (c course) stream(w io.Writer, artist *mockup.Artist) error {
	const poolSize = 128
	t, pool := teacher{artist.Random}, make([]*scene, 0, poolSize+1)
	for i := 0; ; i++ {
		if i%c.reuse == 0 {
			drawn := c.draw(artist)
			if t.chance(0.02) {
				drawn = artist.Clutter()
			}
			pool = append(pool, &scene{drawn, plane.Reduce(drawn.Image, drawn.Image.Rect, drawn.Image.Rect.Size())})
			pool = pool[max(0, len(pool)-poolSize):]
		}
		l := c.lesson(t, pool[t.IntN(len(pool))])
		parts := []any{l.view.Pix, l.aims, l.weights}
		if i == 0 {
			shape := []int32{int32(l.view.Rect.Dx()), int32(l.view.Rect.Dy()), int32(l.width), int32(l.height), int32(l.channels)}
			parts = append([]any{shape}, parts...)
		}
		for _, part := range parts {
			if err := binary.Write(w, binary.LittleEndian, part); err != nil {
				return err
			}
		}
	}
}
