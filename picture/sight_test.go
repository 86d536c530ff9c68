package picture_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/testenv"
	"github.com/slide/slide/internal/vision/mockup"
	"github.com/slide/slide/picture"
)

var scenes = flag.Int("scenes", 12, "scenes of each kind for TestReadScenes")

// stranger returns an artist whose fonts and finishes no network was trained on.
func stranger(seed int, photos float64) *mockup.Artist {
	var fonts []*mockup.Font
	for _, file := range [][]byte{goregular.TTF, gobold.TTF, gomono.TTF} {
		fonts = append(fonts, must(mockup.NewFont(file)))
	}
	return &mockup.Artist{
		Random: rand.New(rand.NewPCG(uint64(seed), 5)), Families: [][]*mockup.Font{fonts}, Symbols: fonts,
		Zoom: 1.5, Photos: photos, HeldOut: true,
	}
}

// A tally counts how some pictures were read.
type tally struct{ right, unsure, missed, wrong int }

// add takes a board that was read, or "" for none.
func (y *tally) add(t *testing.T, name, got, want string, err error) {
	t.Helper()
	switch {
	case got == "":
		y.missed++
	case err != nil:
		y.unsure++
	case got == want:
		y.right++
	default:
		y.wrong++
		t.Errorf("%s is silently wrong: %s, want %s", name, got, want)
	}
}

func (y *tally) expect(t *testing.T, share float64) {
	t.Helper()
	t.Logf("%+v", *y)
	if all := y.right + y.unsure + y.missed + y.wrong; float64(y.right) < share*float64(all) {
		t.Errorf("%d of %d were read right, want %.0f%%", y.right, all, 100*share)
	}
}

func numbersIn(img image.Image) (string, error) {
	m, err := picture.Read(img, nil, 0, 0, slide.GapLast())
	if m.Board.Cells() == 0 {
		return "", err
	}
	return m.Board.String(), err
}

func blocksIn(img image.Image) (string, error) {
	m, err := picture.ReadBlocks(img, blocks.Reading{})
	if m.Puzzle.Width() == 0 {
		return "", err
	}
	return m.Puzzle.String() + " " + m.Puzzle.GoalString(), err
}

// relettered names a board's pieces as ReadBlocks does.
func relettered(board string) string {
	names, next := map[rune]rune{'A': 'A', '.': '.', '#': '#', '/': '/'}, 'B'
	return strings.Map(func(r rune) rune {
		if names[r] == 0 {
			names[r], next = next, next+1
		}
		return names[r]
	}, board)
}

// rowsOf writes a scene's cells as text.
func rowsOf(cells []int, columns int, name func(int) string, space string) string {
	var rows []string
	for row := range slices.Chunk(cells, columns) {
		var names []string
		for _, content := range row {
			names = append(names, name(content))
		}
		rows = append(rows, strings.Join(names, space))
	}
	return strings.Join(rows, "/")
}

// solvableBlocks draws scenes until one has a solvable puzzle of a usual size, as a game would.
func solvableBlocks(t *testing.T, artist *mockup.Artist) (image.Image, string) {
	solver := blocks.NewSolver(blocks.Limits{Threads: 1})
	for {
		s := artist.Blocks()
		board := relettered(rowsOf(s.Blocks, s.Columns, func(content int) string {
			return string("#.ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijkl"[content-mockup.Wall])
		}, ""))
		rules := map[image.Point]blocks.Rules{{6, 6}: blocks.RushHour, {4, 5}: blocks.Klotski}[image.Pt(s.Columns, s.Rows)]
		p, err := blocks.Parse(board, blocks.Reading{Rules: rules, Goal: "A", Input: "letters"})
		if rules != "" && err == nil && !p.Solved() && solver.Check(t.Context(), p) == nil {
			return s.Image, p.String() + " " + p.GoalString()
		}
	}
}

func TestReadScenes(t *testing.T) {
	for _, c := range []struct {
		name          string
		photos, share float64
		traps         []int // the seeds of scenes that look much like another board
	}{
		{"tiles", 0, 0.8, nil},
		{"tiles in photographs", 1, 0.6, []int{984}},
		{"blocks", 0, 0.55, nil},
		{"blocks in photographs", 1, 0.3, []int{130, 693, 814, 1289, 1306}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			read := func(y *tally, seed int) {
				artist, name := stranger(seed, c.photos), fmt.Sprint("seed ", seed)
				if strings.HasPrefix(c.name, "tiles") {
					s := artist.Tiles()
					got, err := numbersIn(s.Image)
					y.add(t, name, got, rowsOf(s.Tiles, s.Columns, strconv.Itoa, " "), err)
				} else {
					img, want := solvableBlocks(t, artist)
					got, err := blocksIn(img)
					y.add(t, name, got, want, err)
				}
			}
			var y tally
			for seed := range *scenes {
				read(&y, seed)
			}
			y.expect(t, c.share)
			for _, seed := range c.traps {
				read(new(tally), seed)
			}
		})
	}
}

func TestReadSharedScreenshots(t *testing.T) {
	t.Parallel()
	tallies := map[string]*tally{"tiles": {}, "blocks": {}, "photographs": {}}
	for _, row := range testenv.Rows(t, "screenshots/answers.tsv") {
		if row["file"] == "-" {
			continue
		}
		img := must(picture.Decode(bytes.NewReader(must(os.ReadFile(testenv.Data(t, "screenshots/"+row["file"]))))))
		read, want, group := numbersIn, row["board"], "tiles"
		if row["kind"] != "tiles" {
			// The exit is where the rules have it, but for a toy that lies upside down.
			goal := "A"
			if strings.Contains(row["note"], "exit on the LEFT") {
				above, _, _ := strings.Cut(want, "A")
				goal = fmt.Sprintf("A %d 0", strings.Count(above, "/"))
			}
			p := must(blocks.Parse(relettered(want), blocks.Reading{Rules: blocks.Rules(row["kind"]), Goal: goal}))
			read, want, group = blocksIn, p.String()+" "+p.GoalString(), "blocks"
		}
		if row["medium"] == "photo" {
			group = "photographs"
		}
		got, err := read(img)
		tallies[group].add(t, row["file"], got, want, err)
	}
	for group, share := range map[string]float64{"tiles": 0.9, "blocks": 0.75, "photographs": 0.6} {
		t.Run(group, func(t *testing.T) { tallies[group].expect(t, share) })
	}
}

// drawing returns this package's own picture of a puzzle, which is in a style that no network was trained on.
func drawing(scene picture.Scene, style picture.Style) image.Image {
	var file bytes.Buffer
	if err := scene.PNG(&file, style); err != nil {
		panic(err)
	}
	return must(picture.Decode(&file))
}

func tileDrawing(board string, cell int) image.Image {
	return drawing(must(picture.Tiles(must(slide.Parse(board)), slide.GapLast())), picture.Style{Cell: cell})
}

func blockDrawing(text string, r blocks.Reading) image.Image {
	return drawing(must(picture.Blocks(must(blocks.Parse(text, r)))), picture.Style{Cell: 48})
}

// beside puts pictures in a row, on a ground whose corner is not at the origin.
func beside(pictures ...image.Image) *image.RGBA {
	const margin = 70
	bounds := image.Rect(100, 200, 100+margin, 200)
	for _, p := range pictures {
		bounds.Max = image.Pt(bounds.Max.X+p.Bounds().Dx()+margin, max(bounds.Max.Y, 200+p.Bounds().Dy()+2*margin))
	}
	all, at := image.NewRGBA(bounds), bounds.Min.Add(image.Pt(margin, margin))
	draw.Draw(all, bounds, image.White, image.Point{}, draw.Src)
	for _, p := range pictures {
		draw.Draw(all, p.Bounds().Add(at), p, image.Point{}, draw.Over)
		at.X += p.Bounds().Dx() + margin
	}
	return all
}

func TestReadNumbersAmongOtherThings(t *testing.T) {
	t.Parallel()
	const board, nearly = "8 6 7/2 5 4/3 0 1", "1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12"
	covered := beside(tileDrawing(board, 60))
	draw.Draw(covered, image.Rect(175, 275, 240, 340), image.White, image.Point{}, draw.Src)
	twice := beside(tileDrawing(board, 60))
	draw.Draw(twice, image.Rect(180, 280, 236, 336), beside(tileDrawing(board, 60)), image.Pt(240, 280), draw.Src)
	for _, c := range []struct {
		name        string
		img         image.Image
		want, doubt string
	}{
		{"three rows are a board too", tileDrawing(nearly, 50), nearly, ""},
		{"oblong", tileDrawing("4 1 2 3 9/5 6 0 8 14/10 11 7 12 13", 50), "4 1 2 3 9/5 6 0 8 14/10 11 7 12 13", ""},
		{"unsolvable", tileDrawing("2 1 3/4 5 6/7 8 0", 50), "2 1 3/4 5 6/7 8 0", ""},
		{"beside its goal", beside(tileDrawing("1 2 3/4 5 6/7 8 0", 60), tileDrawing(board, 50)), board, ""},
		{"beside another", beside(tileDrawing("1 2 3/4 5 6/0 7 8", 50), tileDrawing(board, 60)), board, "more than one board"},
		{"a tile is covered", covered, "", "row 1 column 1"},
		{"a tile is there twice", twice, "", "row 1 column 1"},
		{"blocks", blockDrawing("huarong-dao", blocks.Reading{}), "", "no board of numbered tiles"},
	} {
		got, err := numbersIn(c.img)
		if c.want != "" && got != c.want || (err == nil) != (c.doubt == "") || err != nil && !strings.Contains(err.Error(), c.doubt) {
			t.Errorf("%s: read %q with the error %v, want %q and %q", c.name, got, err, c.want, c.doubt)
		}
	}
	img := beside(tileDrawing(board, 60))
	m := must(picture.Read(img, nil, 3, 3, slide.GapLast()))
	if !m.Bounds.In(img.Rect.Inset(65)) || !img.Rect.Inset(90).In(m.Bounds) {
		t.Errorf("the board is said to be at %v in %v", m.Bounds, img.Rect)
	}
}

func TestReadBlocksKeepsWhatItIsGiven(t *testing.T) {
	t.Parallel()
	img := blockDrawing("huarong-dao", blocks.Reading{})
	m, err := picture.ReadBlocks(img, blocks.Reading{Goal: "E 4 1"})
	if err != nil || m.Puzzle.String() != "BAAC/BAAC/DEEF/DGHF/I..J" || m.Puzzle.GoalString() != "..../..../..../..../.EE." {
		t.Errorf("read %v with the goal %s, and the error %v", m.Puzzle, m.Puzzle.GoalString(), err)
	}
	stuck := blockDrawing("BB..C./....C./AA..C./....D./....D./.EE.D.", blocks.Reading{})
	m, err = picture.ReadBlocks(stuck, blocks.Reading{})
	if err == nil || !strings.Contains(err.Error(), "never get out") || !slices.Equal(m.Unsure, []int{12, 13}) {
		t.Errorf("an unsolvable puzzle gives the cells %v and the error %v", m.Unsure, err)
	}
}

func TestReadFindsNothingWhereThereIsNoPuzzle(t *testing.T) {
	t.Parallel()
	pictures := []image.Image{
		image.NewGray(image.Rectangle{}), image.NewGray(image.Rect(0, 0, 1, 1)), image.NewGray(image.Rect(0, 0, 20000, 3)),
		image.NewGray(image.Rect(0, 0, 45, 900)),
	}
	for seed := range *scenes {
		pictures = append(pictures, stranger(seed, 0.2).Clutter().Image)
	}
	for i, img := range pictures {
		for _, read := range []func(image.Image) (string, error){numbersIn, blocksIn} {
			if got, err := read(img); err == nil {
				t.Errorf("picture %d is read as %s", i, got)
			}
		}
	}
}

// BenchmarkReadPhone reads screenshots of 1170x2532 pixels.
func BenchmarkReadPhone(b *testing.B) {
	phone := func(board image.Image) image.Image {
		screen := image.NewRGBA(image.Rect(0, 0, 1170, 2532))
		draw.Draw(screen, screen.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(screen, screen.Rect.Add(image.Pt(40, 700)), board, image.Point{}, draw.Over)
		return screen
	}
	cars := drawing(must(picture.Blocks(must(blocks.Parse("rush-hour-hardest", blocks.Reading{})))), picture.Style{Cell: 170})
	for _, c := range []struct {
		name  string
		img   image.Image
		read  func(image.Image) (string, error)
		found bool
	}{
		{"4x4", phone(tileDrawing("10 2 0 6/1 5 7 4/9 14 3 8/13 11 15 12", 250)), numbersIn, true},
		{"10x10", phone(tileDrawing(must(slide.Scramble(b.Context(), 10, 10, slide.WithSeed(1))).String(), 105)), numbersIn, true},
		{"Rush Hour", phone(cars), blocksIn, true},
		{"no tiles", phone(cars), numbersIn, false},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := c.read(c.img); (err == nil) != c.found {
					b.Fatal(err)
				}
			}
		})
	}
}
