package picture_test

import (
	"flag"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"github.com/slide/slide"
	"github.com/slide/slide/picture"
)

var references = flag.Int("references", 1, "generated pairs of each subject and kind of reference for TestReadReferences")

// A game is a generated puzzle, and how its program shows it.
type game struct {
	t       *testing.T
	r       *rand.Rand
	whole   *image.RGBA
	columns int
	pieceOn []int
	missing int
	camera  camera
	window  uint64 // the seed of the window round the board
}

// anyGame makes a game whose missing piece is the last, the first or any, equally often. One board in four is
// solved but for two rows, which are a puzzle too.
func anyGame(t *testing.T, r *rand.Rand, s subject) game {
	w, h := 3+r.IntN(4), 3+r.IntN(4)
	g := game{t: t, r: r, whole: painted(s.paint(r), 72*w, 72*h), columns: w, pieceOn: r.Perm(w * h), window: r.Uint64()}
	for range s.marks {
		mark(r, g.whole, square(r.IntN(w*h), w, 72))
	}
	g.missing = []int{w*h - 1, 0, r.IntN(w * h)}[r.IntN(3)]
	if r.IntN(4) == 0 {
		slices.Sort(g.pieceOn)
		rows := g.pieceOn[min(g.missing/w, h-2)*w:][:2*w]
		r.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	}
	g.camera = anyCamera(r)
	g.camera.gain, g.camera.offset, g.camera.slop, g.camera.quality = 1, 0, 0, 0
	g.camera.scale, g.camera.lines = 0.7+0.8*r.Float64(), g.camera.lines/2
	return g
}

// screenshot shows some arrangement of the pieces in the game's window, and returns where the board is.
func (g game) screenshot(pieceOn []int) (image.Image, image.Rectangle) {
	board := g.camera.shootWithout(g.t, g.r, g.whole, g.columns, pieceOn, g.missing)
	screen, place := inWindow(rand.New(rand.NewPCG(g.window, 0)), board, g.whole)
	return compressed(g.t, screen, g.r.IntN(3)/2*(75+g.r.IntN(21))), place
}

// bare is a reference that is only the picture.
func (g game) bare() (image.Image, image.Rectangle) { return g.whole, g.whole.Rect }

// inMargin is a reference that has a plain margin round the picture, or a title bar above it, or both.
func (g game) inMargin() (image.Image, image.Rectangle) {
	sheet, barHeight := g.whole.Rect, 20+g.r.IntN(30)
	if g.r.IntN(3) > 0 {
		sheet = image.Rect(-4-g.r.IntN(80), -4-g.r.IntN(80), sheet.Max.X+4+g.r.IntN(80), sheet.Max.Y+4+g.r.IntN(80))
		barHeight *= g.r.IntN(2)
	}
	bar := image.Rect(sheet.Min.X, sheet.Min.Y-barHeight, sheet.Max.X, sheet.Min.Y)
	page := image.NewRGBA(sheet.Union(bar))
	draw.Draw(page, sheet, image.NewUniform(color.Gray{uint8(255 * g.r.IntN(2))}), image.Point{}, draw.Src)
	draw.Draw(page, bar, image.NewUniform(color.Gray{uint8(40 + g.r.IntN(180))}), image.Point{}, draw.Src)
	draw.Draw(page, g.whole.Rect, g.whole, image.Point{}, draw.Src)
	return page, g.whole.Rect
}

// solved is a reference that is a screenshot of the solved puzzle. Half of them have another scale and window.
func (g game) solved() (image.Image, image.Rectangle) {
	if g.r.IntN(2) == 0 {
		g.camera.scale, g.window = 0.7+0.8*g.r.Float64(), g.r.Uint64()
	}
	return g.screenshot(slices.Sorted(slices.Values(g.pieceOn)))
}

// Neither the size nor the goal is given.
func TestReadReferences(t *testing.T) {
	kinds := []struct {
		name      string
		reference func(game) (image.Image, image.Rectangle)
	}{{"bare", game.bare}, {"margin", game.inMargin}, {"solved", game.solved}}
	for i, subject := range []subject{
		{"photograph", photograph, 0, 70}, {"texture", texture, 0, 85},
		{"marked landscape", landscape, 4, 50}, {"marked cartoon", cartoon, 4, 5},
	} {
		for j, kind := range kinds {
			t.Run(kind.name+"/"+subject.name, func(t *testing.T) {
				t.Parallel()
				var sure, assumed, doubted, lost int
				for seed := range *references {
					g := anyGame(t, rand.New(rand.NewPCG(uint64(seed), uint64(200+10*i+j))), subject)
					shot, place := g.screenshot(g.pieceOn)
					reference, part := kind.reference(g)
					m, err := picture.Read(shot, reference, 0, 0, slide.Goal{})
					found := m.Board.Width() == g.columns && m.Board.Cells() == len(g.pieceOn) && closeTo(m.Bounds, place)
					switch {
					case err == nil && found && misread(m, g.whole, g.pieceOn) == nil:
						sure++
					case err == nil && found && len(m.Missing) > 1 && slices.Contains(m.Missing, g.missing):
						assumed++
					case err == nil:
						t.Errorf("seed %d (%v, missing %d, at %v and %v, %v): %+v is silently wrong",
							seed, g.pieceOn, g.missing, place, part, g.camera, m)
					case found:
						doubted++
					default:
						lost++
					}
				}
				t.Logf("%d cases: %d right, %d with the last taken for a missing piece like it, %d found but unsure, %d not found",
					*references, sure, assumed, doubted, lost)
				if 100*(sure+1) < subject.least**references {
					t.Errorf("only %d of %d were read, want %d%%", sure, *references, subject.least)
				}
			})
		}
	}
}

// closeTo reports whether a rectangle that was found is the true one, give or take a grid line and a border.
func closeTo(found, truth image.Rectangle) bool {
	return found.In(truth.Inset(-12)) && truth.Inset(12).In(found)
}

func TestReadFindsTheMissingPiece(t *testing.T) {
	r, whole, pieceOn := rand.New(rand.NewPCG(1, 1)), photo(3, 150, 150), []int{4, 2, 7, 0, 8, 3, 6, 1, 5}
	for missing, want := range map[int][2]string{
		0: {"4 2 7/0 8 3/6 1 5", "first"},
		4: {"0 3 7/1 8 4/6 2 5", "1 2 3/4 0 5/6 7 8"},
		8: {"5 3 8/1 0 4/7 2 6", "last"},
	} {
		m, err := picture.Read(clean.shootWithout(t, r, whole, 3, pieceOn, missing), whole, 3, 3, slide.Goal{})
		if err != nil || m.Board.String() != want[0] || m.Goal.String() != want[1] || !slices.Equal(m.Missing, []int{missing}) {
			t.Errorf("without piece %d, read %v with the goal %v and %v missing: %v", missing, m.Board, m.Goal, m.Missing, err)
		}
	}

	shot := clean.shootWithout(t, r, whole, 3, pieceOn, 3)
	for _, goal := range []slide.Goal{slide.GapFirst(), slide.Snail(), must(slide.ParseGoal("1 2 3/4 5 6/7 8 0"))} {
		m, err := picture.Read(shot, whole, 3, 3, goal)
		if err == nil || m.Goal != goal || !strings.Contains(err.Error(), "the missing piece belongs at row 2 column 1") {
			t.Errorf("given the goal %v, read %v with the goal %v: %v", goal, m.Board, m.Goal, err)
		}
	}
}

func TestReadWhenTheMissingPieceIsLikeOthers(t *testing.T) {
	r, whole, pieceOn := rand.New(rand.NewPCG(1, 1)), meadow(50), []int{4, 2, 7, 0, 8, 3, 6, 1, 5}
	shot := clean.shootWithout(t, r, whole, 3, pieceOn, 0)
	m, err := picture.Read(shot, whole, 3, 3, slide.Goal{})
	if err == nil || !strings.Contains(err.Error(), "the missing one") || !slices.Equal(m.Missing, []int{0, 1, 2, 3, 4, 5}) {
		t.Errorf("with no goal, %v may be missing: %v", m.Missing, err)
	}
	m, err = picture.Read(shot, whole, 3, 3, slide.GapFirst())
	if err != nil || m.Board.String() != "1 1 7/0 8 1/6 1 1" {
		t.Errorf("with the gap first, read %v: %v", m.Board, err)
	}

	// If the last piece is among those that may be missing, it is taken to be.
	draw.Draw(whole, square(8, 3, 50), whole, image.Point{}, draw.Src)
	m, err = picture.Read(clean.shoot(t, r, whole, 3, pieceOn), whole, 3, 3, slide.Goal{})
	if err != nil || m.Goal.String() != "1 1 1/1 1 1/7 8 0" || !slices.Equal(m.Missing, []int{0, 1, 2, 3, 4, 5, 8}) {
		t.Errorf("with a plain last piece, the goal is %v, and %v may be missing: %v", m.Goal, m.Missing, err)
	}

	// But not if a cell shows a detail that only the last piece has, however thin.
	draw.Draw(whole, image.Rect(100, 110, 103, 140), red, image.Point{}, draw.Src)
	draw.Draw(whole, image.Rect(50, 0, 150, 100), photo(1, 100, 100), image.Point{}, draw.Src)
	draw.Draw(whole, square(3, 3, 50), photo(2, 50, 50), image.Point{}, draw.Src)
	m, err = picture.Read(clean.shootWithout(t, r, whole, 3, pieceOn, 0), whole, 3, 3, slide.Goal{})
	if err == nil && m.Goal != slide.GapFirst() {
		t.Errorf("with a marked last piece on the board, the goal is %v", m.Goal)
	}
}

// In a screenshot of the solved puzzle, a plain piece could be the gap, and the gap a plain piece.
func TestReadDoubtsWhichPlainCellIsTheGap(t *testing.T) {
	r, whole := rand.New(rand.NewPCG(1, 1)), photo(3, 150, 150)
	draw.Draw(whole, square(8, 3, 50), red, image.Point{}, draw.Src)
	shot := clean.shootWithout(t, r, whole, 3, []int{4, 2, 7, 0, 8, 3, 6, 1, 5}, 0)
	solved := clean.shootWithout(t, r, whole, 3, []int{0, 1, 2, 3, 4, 5, 6, 7, 8}, 0)
	m, err := picture.Read(shot, solved, 3, 3, slide.Goal{})
	if err == nil || !slices.Contains(m.Unsure, 3) {
		t.Errorf("with no goal, read %v, unsure of %v: %v", m.Board, m.Unsure, err)
	}
	m, err = picture.Read(shot, solved, 3, 3, slide.GapFirst())
	if err != nil || m.Board.String() != "4 2 7/0 8 3/6 1 5" {
		t.Errorf("with the gap first, read %v: %v", m.Board, err)
	}
}

func TestReadSaysWhichPartWasCutUp(t *testing.T) {
	r, wide, pieceOn := rand.New(rand.NewPCG(1, 1)), photo(3, 210, 150), []int{4, 2, 7, 0, 8, 3, 6, 1, 5}
	page := image.NewRGBA(image.Rect(-17, -40, 240, 171))
	draw.Draw(page, wide.Rect, wide, image.Point{}, draw.Src)
	stretched, middle := photo(3, 150, 150), image.NewRGBA(image.Rect(0, 0, 150, 150))
	draw.Draw(middle, middle.Rect, wide, image.Pt(30, 0), draw.Src)
	for name, c := range map[string]struct {
		cut, reference image.Image
		part           image.Rectangle
	}{
		"all":                   {stretched, wide, wide.Rect},
		"the middle":            {middle, wide, image.Rect(30, 0, 180, 150)},
		"all inside the margin": {stretched, page, wide.Rect},
		"the middle of that":    {middle, page, image.Rect(30, 0, 180, 150)},
	} {
		m, err := picture.Read(clean.shoot(t, r, c.cut, 3, pieceOn), c.reference, 3, 3, slide.GapLast())
		if err != nil || m.Board.String() != "5 3 8/1 0 4/7 2 6" || m.Part != c.part || m.Stretched != (name == "all") {
			t.Errorf("%s: read %v from %v, stretched %t: %v", name, m.Board, m.Part, m.Stretched, err)
		}
	}
}

func TestReadDoubtsARegionInCommon(t *testing.T) {
	whole := photo(3, 150, 150)
	draw.Draw(whole, image.Rect(100, 100, 150, 150), image.White, image.Point{}, draw.Src)
	page := image.NewRGBA(image.Rect(-40, -40, 190, 190))
	draw.Draw(page, whole.Rect, whole, image.Point{}, draw.Src)
	if m, err := picture.Read(whole, page, 3, 3, slide.GapLast()); err == nil || len(m.Unsure) == 0 {
		t.Errorf("read %v, with the error %v", m.Board, err)
	}
}
