package picture_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/picture"
)

type writer func(picture.Scene, io.Writer, picture.Style) error

var writers = map[string]writer{
	"SVG": picture.Scene.SVG, "PNG": picture.Scene.PNG, "GIF": picture.Scene.GIF,
	"SheetSVG": picture.Scene.SheetSVG, "SheetPNG": picture.Scene.SheetPNG,
}

func drawn(t testing.TB, write writer, s picture.Scene, style picture.Style) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	check(t, write(s, &file, style))
	return &file
}

// walked returns a board and so many random moves that take it to a goal.
func walked(goal slide.Board, metric slide.Metric, count int) (b slide.Board, moves []slide.Move) {
	r, before := rand.New(rand.NewPCG(1, 2)), slide.Board{}
	for b = goal; len(moves) < count; {
		all := b.MovesIn(metric)
		if next := must(b.Apply(all[r.IntN(len(all))])); next != before {
			back := next.MovesIn(metric)
			moves = append(moves, back[slices.IndexFunc(back, func(m slide.Move) bool { return must(next.Apply(m)) == b })])
			before, b = b, next
		}
	}
	slices.Reverse(moves)
	return b, moves
}

func walkedScene(width, height, count int) picture.Scene {
	b, moves := walked(must(slide.GapLast().Board(width, height)), slide.Single, count)
	return must(picture.Tiles(b, slide.GapLast(), moves...))
}

// story is a scene with moves, and scenes without for its start and its end.
type story struct{ whole, start, end picture.Scene }

func stories() map[string]story {
	all := map[string]story{}
	for name, text := range map[string]string{"pushes": "1 2 3 4/5 6 7 8/9 10 11 0", "family": "a a @/b _ cat/_ b a"} {
		goal := must(slide.ParseGoal(text))
		end := must(goal.Board(0, 0))
		b, moves := walked(end, slide.Multi, 9)
		all[name] = story{must(picture.Tiles(b, goal, moves...)), must(picture.Tiles(b, goal)), must(picture.Tiles(end, goal))}
	}
	p := must(blocks.Parse("AAB./A.../..../#C..", blocks.Reading{Goal: "A 2 2"}))
	sol := must(blocks.NewSolver(blocks.Limits{}).Solve(context.Background(), p, blocks.PerPiece))
	boards := slices.Collect(sol.Boards())
	all["blocks"] = story{
		must(picture.Blocks(p, sol.Moves...)), must(picture.Blocks(p)), must(picture.Blocks(boards[len(boards)-1])),
	}
	return all
}

// play returns the first and last frames of a GIF as a viewer shows them.
func play(g *gif.GIF) (first, last *image.RGBA) {
	first, last = image.NewRGBA(g.Image[0].Rect), image.NewRGBA(g.Image[0].Rect)
	draw.Draw(first, first.Rect, g.Image[0], image.Point{}, draw.Src)
	for _, frame := range g.Image {
		draw.Draw(last, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	return first, last
}

func near(a, b color.Color, tolerance int) bool {
	p, q := color.RGBAModel.Convert(a).(color.RGBA), color.RGBAModel.Convert(b).(color.RGBA)
	off := func(a, b uint8) bool { return int(max(a, b)-min(a, b)) > tolerance }
	return !off(p.R, q.R) && !off(p.G, q.G) && !off(p.B, q.B)
}

// shows reports whether a frame has the opaque pixels of a still, at the top and in the middle.
func shows(frame *image.RGBA, still image.Image) bool {
	const margin = 10 // of an animation with small cells
	shift := image.Pt((frame.Rect.Dx()-still.Bounds().Dx())/2, margin)
	for y := range still.Bounds().Dy() {
		for x := range still.Bounds().Dx() {
			if _, _, _, a := still.At(x, y).RGBA(); a == 0xffff && !near(still.At(x, y), frame.At(x+shift.X, y+shift.Y), 40) {
				return false
			}
		}
	}
	return true
}

// The frames of a GIF repaint only what changed. A still, painted whole, is their oracle.
func TestGIFGoesFromStartToEnd(t *testing.T) {
	for name, s := range stories() {
		styles := []picture.Style{{Cell: 50}, {Cell: 50, Dark: true, Pace: 50 * time.Millisecond}}
		if name == "pushes" {
			styles = append(styles, picture.Style{Cell: 50, Image: photo(1, 90, 70)})
		}
		for i, style := range styles {
			g := must(gif.DecodeAll(drawn(t, picture.Scene.GIF, s.whole, style)))
			first, last := play(g)
			start := must(png.Decode(drawn(t, picture.Scene.PNG, s.start, style)))
			end := must(png.Decode(drawn(t, picture.Scene.PNG, s.end, style)))
			if !shows(first, start) || !shows(last, end) || shows(last, start) {
				t.Errorf("%s, style %d: starts right %t, ends right %t", name, i, shows(first, start), shows(last, end))
			}
			if slices.Min(g.Delay) < 2 || g.LoopCount != 0 {
				t.Errorf("%s, style %d: delays %v, loops %d", name, i, g.Delay, g.LoopCount)
			}
		}
	}
}

func TestPhotoIsWholeOnceSolved(t *testing.T) {
	const cell, rim, margin = 50, 9, 10
	whole := photo(2, 3*cell, 3*cell)
	style := picture.Style{Cell: cell, Image: whole}
	for _, text := range []string{"1 2 3/4 5 6/7 8 0", "a a a/b _ b/a b _", "1 2 3/? ? ?/? ? 0"} {
		goal := must(slide.ParseGoal(text))
		end := must(goal.Board(0, 0))
		if strings.Contains(text, "?") {
			end = must(slide.Parse("1 2 3/8 7 6/5 4 0"))
		}
		b, moves := walked(end, slide.Single, 11)
		first, last := play(must(gif.DecodeAll(drawn(t, picture.Scene.GIF, must(picture.Tiles(b, goal, moves...)), style))))
		for i := range 9 {
			at := image.Pt(i%3*cell+cell/2, i/3*cell+cell/2)
			on := at.Add(image.Pt(rim+margin, rim+margin))
			if !near(last.At(on.X, on.Y), whole.At(at.X, at.Y), 16) {
				t.Errorf("%s: cell %d ends as %v, want %v", text, i, last.At(on.X, on.Y), whole.At(at.X, at.Y))
			}
			if b.Tile(i) == slide.Gap && first.At(on.X, on.Y) != first.At(on.X+15, on.Y-15) {
				t.Errorf("%s: the gap at %d is not plain at the start", text, i)
			}
		}
	}
}

// svg is as much of the file as the tests read.
type svg struct {
	Groups []struct {
		Text  []string `xml:"text"`
		Glide struct {
			Times   string `xml:"keyTimes,attr"`
			Values  string `xml:"values,attr"`
			Splines string `xml:"keySplines,attr"`
		} `xml:"animateTransform"`
		Transform string `xml:"transform,attr"`
	} `xml:"g"`
}

func parseSVG(t *testing.T, file *bytes.Buffer) (s svg, texts []string) {
	t.Helper()
	check(t, xml.Unmarshal(file.Bytes(), &s))
	for _, g := range s.Groups {
		texts = append(texts, g.Text...)
	}
	return s, texts
}

func TestSVGEndsAtTheGoal(t *testing.T) {
	// places lists where each label ends, measured from the tray.
	places := func(scene picture.Scene) (all []string) {
		s, _ := parseSVG(t, drawn(t, picture.Scene.SVG, scene, picture.Style{}))
		var left, top float64
		must(fmt.Sscanf(s.Groups[0].Transform, "translate(%g %g)", &left, &top))
		for _, g := range s.Groups {
			at := strings.TrimSuffix(strings.TrimPrefix(g.Transform, "translate("), ")")
			if g.Glide.Times != "" {
				var times []float64
				for share := range strings.SplitSeq(g.Glide.Times, ";") {
					times = append(times, must(strconv.ParseFloat(share, 64)))
				}
				values := strings.Split(g.Glide.Values, ";")
				if times[0] != 0 || times[len(times)-1] != 1 || !slices.IsSorted(times) ||
					len(values) != len(times) || strings.Count(g.Glide.Splines, ";") != len(times)-2 {
					t.Errorf("a browser would ignore the animation %v", g.Glide)
				}
				at = values[len(values)-1]
			}
			var x, y float64
			must(fmt.Sscan(at, &x, &y))
			if len(g.Text) > 0 && len(g.Text[0]) <= 3 {
				all = append(all, fmt.Sprintf("%s at %d,%d", g.Text[0], int(x-left+0.5), int(y-top+0.5)))
			}
		}
		slices.Sort(all)
		return all
	}
	for name, s := range stories() {
		if got, want := places(s.whole), places(s.end); !slices.Equal(got, want) || len(got) == 0 {
			t.Errorf("%s ends with %v, want %v", name, got, want)
		}
	}
}

func TestSheetNamesEveryMove(t *testing.T) {
	scene := must(picture.Tiles(must(slide.Parse("1 2 3/0 5 6/4 7 8")), slide.GapLast(),
		slide.Move{Cell: 6, Dir: slide.Up}, slide.Move{Cell: 8, Dir: slide.Left}))
	_, texts := parseSVG(t, drawn(t, picture.Scene.SheetSVG, scene, picture.Style{}))
	captions := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return len(text) == 1 })
	want := []string{"Solved in 2 moves", "1.", "4 up", "2.", "8 left", "Solved"}
	if !slices.Equal(captions, want) || len(texts)-len(captions) != 3*8 {
		t.Errorf("the sheet says %q, want three boards and %q", texts, want)
	}
	size := must(png.DecodeConfig(drawn(t, picture.Scene.SheetPNG, walkedScene(3, 3, 40), picture.Style{Cell: 12})))
	if 10*size.Height < 12*size.Width || 10*size.Height > 17*size.Width {
		t.Errorf("a sheet of %dx%d does not suit a page", size.Width, size.Height)
	}
}

func TestLabelsStayText(t *testing.T) {
	labels := []string{"cat", "日本", "Ωж", strings.Repeat("long", 8)}
	b := must(slide.NewLabelled([][]string{labels[:2], labels[2:], {"x", slide.Gap}}))
	scene := must(picture.Tiles(b, slide.GoalOf(b)))
	if _, texts := parseSVG(t, drawn(t, picture.Scene.SVG, scene, picture.Style{})); !slices.Equal(texts, append(labels, "x")) {
		t.Errorf("the labels are %q", texts)
	}
	for _, font := range [][]byte{nil, goregular.TTF} {
		err := scene.PNG(io.Discard, picture.Style{Font: font})
		if err == nil || !strings.Contains(err.Error(), "the font has no '日'; draw an SVG") {
			t.Errorf("the error is %v", err)
		}
	}
}

func TestBlocksHaveTheirShapes(t *testing.T) {
	const cell, rim = 50, 9
	// A has a hole, and the walls touch only at a corner.
	p := must(blocks.Parse("AAA.#/A.A#./AAA../BB.../B....", blocks.Reading{Goal: "B 3 3"}))
	img := must(png.Decode(drawn(t, picture.Scene.PNG, must(picture.Blocks(p)), picture.Style{Cell: cell})))
	var seen []color.Color
	var got []byte
	for i := range 25 {
		c := img.At(rim+i%5*cell+cell*4/5, rim+i/5*cell+cell*3/4)
		if !slices.Contains(seen, c) {
			seen = append(seen, c)
		}
		got = append(got, "A.#Bb???"[slices.Index(seen, c)])
	}
	if want := "AAA.#" + "A.A#." + "AAA.." + "BB.bb" + "B..b."; string(got) != want {
		t.Errorf("the cells look like %s, want %s", got, want)
	}
	if inside := img.At(rim+cell, rim+cell/2); inside != seen[0] {
		t.Errorf("there is a seam of %v between two cells of one piece", inside)
	}
}

func TestExitIsShown(t *testing.T) {
	for name, door := range map[string]image.Point{
		"huarong-dao":       {9 + 60, 9 + 250 + 5},
		"rush-hour-hardest": {9 + 300 + 5, 9 + 110},
	} {
		img := must(png.Decode(drawn(t, picture.Scene.PNG,
			must(picture.Blocks(must(blocks.Parse(name, blocks.Reading{})))), picture.Style{Cell: 50})))
		if r, g, _, _ := img.At(door.X, door.Y).RGBA(); r < 2*g {
			t.Errorf("%s has %v where its red exit should be", name, img.At(door.X, door.Y))
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestEveryFormat(t *testing.T) {
	scene, style := walkedScene(2, 2, 3), picture.Style{Cell: 8, Image: photo(3, 1, 40), Labels: true}
	for name, write := range writers {
		if !bytes.Equal(drawn(t, write, scene, style).Bytes(), drawn(t, write, scene, style).Bytes()) {
			t.Errorf("%s differs from run to run", name)
		}
		if err := write(scene, fullDisk{}, style); !errors.Is(err, errFull) {
			t.Errorf("%s to a full disk: %v", name, err)
		}
		if err := write(picture.Scene{}, io.Discard, style); err == nil {
			t.Errorf("%s drew the zero Scene", name)
		}
		if drawn(t, write, walkedScene(1, 4, 0), picture.Style{}).Len() == 0 {
			t.Errorf("%s drew nothing for a column without moves", name)
		}
	}
}

func TestRefusalsComeBeforeOutput(t *testing.T) {
	small, long := walkedScene(3, 3, 2), walkedScene(3, 3, 2000)
	for _, c := range []struct {
		format string
		scene  picture.Scene
		style  picture.Style
		want   string
	}{
		{"SVG", small, picture.Style{Cell: 7}, "use 8 to 1024"},
		{"GIF", small, picture.Style{Pace: -1}, "use 50ms to 10s"},
		{"PNG", small, picture.Style{Image: new(image.Gray)}, "has no pixels"},
		{"PNG", small, picture.Style{Font: []byte("text")}, "the font cannot be read"},
		{"SVG", stories()["blocks"].start, picture.Style{Image: photo(1, 9, 9)}, "only tiles"},
		{"PNG", walkedScene(8, 8, 0), picture.Style{Cell: 1024}, "more than 50 megapixels; make the cells smaller"},
		{"GIF", walkedScene(1000, 2, 0), picture.Style{Cell: 70}, "a GIF cannot be"},
		{"GIF", long, picture.Style{Cell: 1024}, "megapixels in all"},
		{"SheetSVG", long, picture.Style{}, "takes up to 500; draw an animation"},
	} {
		var file bytes.Buffer
		if err := writers[c.format](c.scene, &file, c.style); err == nil || !strings.Contains(err.Error(), c.want) || file.Len() > 0 {
			t.Errorf("%s wrote %d bytes with the error %v, want %q", c.format, file.Len(), err, c.want)
		}
	}
}

func TestScenesRefuse(t *testing.T) {
	b, p := must(slide.Parse("1 2/0 3")), must(blocks.Parse("huarong-dao", blocks.Reading{}))
	fault := func(_ picture.Scene, err error) error { return err }
	for want, err := range map[string]error{
		"no solution":       fault(picture.Solution(slide.Solution{Start: b})),
		"up to 5000":        fault(picture.Tiles(b, slide.GapLast(), make([]slide.Move, picture.MaxMoves+1)...)),
		"move":              fault(picture.Tiles(b, slide.GapLast(), slide.Move{Cell: 0, Dir: slide.Up})),
		"no cells":          fault(picture.Tiles(slide.Board{}, slide.GapLast())),
		"blocks.Parse":      fault(picture.Blocks(blocks.Puzzle{})),
		"move 1 is illegal": fault(picture.Blocks(p, blocks.Move{Piece: "A", Path: []slide.Direction{slide.Down}})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func TestEightyMovesFitInAMebibyte(t *testing.T) {
	file := drawn(t, picture.Scene.GIF, walkedScene(4, 4, 80), picture.Style{})
	if size, frames := file.Len(), len(must(gif.DecodeAll(file)).Image); size >= 1<<20 || frames < 6*80 {
		t.Errorf("the GIF has %d bytes and %d frames", size, frames)
	}
}

func BenchmarkDraw(b *testing.B) {
	p := must(blocks.Parse("huarong-dao", blocks.Reading{}))
	klotski := must(picture.Blocks(p, must(blocks.NewSolver(blocks.Limits{}).Solve(b.Context(), p, blocks.PerPiece)).Moves...))
	tiles, cut := walkedScene(4, 4, 80), picture.Style{Image: photo(1, 800, 800)}
	for _, c := range []struct {
		name, format string
		scene        picture.Scene
		style        picture.Style
	}{
		{name: "80 moves", format: "GIF", scene: tiles},
		{name: "80 moves", format: "SVG", scene: tiles},
		{name: "80 moves", format: "SheetPNG", scene: tiles},
		{name: "photo", format: "GIF", scene: tiles, style: cut},
		{name: "photo", format: "SVG", scene: tiles, style: cut},
		{name: "Klotski", format: "GIF", scene: klotski},
		{name: "256x256", format: "PNG", scene: walkedScene(256, 256, 0)},
	} {
		b.Run(c.format+"/"+c.name, func(b *testing.B) {
			size := 0
			for b.Loop() {
				size = drawn(b, writers[c.format], c.scene, c.style).Len()
			}
			b.ReportMetric(float64(size)/1024, "KiB")
		})
	}
}
