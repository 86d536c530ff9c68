package puzzle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tables/folder"
	"github.com/slide/slide/internal/wiring"
)

func kindOf(t testing.TB, settings Settings) Kind {
	t.Helper()
	solver, err := NewSolver(wiring.Parts{Resources: budget.NewResources(0, 0), Store: folder.Folder("")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	kind, err := solver.Kind(settings)
	if err != nil {
		t.Fatal(err)
	}
	return kind
}

// samples has a puzzle for each metric, and one with several gaps and a wall.
func samples(t testing.TB) (all []Puzzle) {
	for _, c := range []struct {
		Settings
		board string
	}{
		{Settings{}, "8 6 7/2 5 4/3 0 1"},
		{Settings{Metric: "multi"}, "8 6 7/2 5 4/3 0 1"},
		{Settings{Metric: "multi", Goal: "1 1 1/2 2 2/0 0 @"}, "0 2 1/2 1 0/1 2 @"},
		{Settings{Kind: KindBlocks, Goal: "A 2 1"}, "AB./C../..#"},
		{Settings{Kind: KindBlocks, Goal: "A 2 1", Metric: "straight"}, "AB./C../..#"},
		{Settings{Kind: KindBlocks, Metric: "step"}, "rush-hour-hardest"},
	} {
		e := kindOf(t, c.Settings).Parse(c.board)
		if e.Err != nil {
			t.Fatal(e.Err)
		}
		all = append(all, e.Puzzle())
	}
	return all
}

func TestEveryOperationReadsTheWordsOfAnAnswer(t *testing.T) {
	for _, p := range samples(t) {
		a := p.Solve(t.Context(), Ask{})
		for _, spelling := range []string{Canonical, ""} {
			words := slices.Collect(a.Words(spelling))
			text := strings.Join(words, " ")
			if len(words) != a.Length || a.Length == 0 {
				t.Fatalf("%v takes %d moves, written as %s", p.Header(), a.Length, text)
			}
			if v := p.Verify(t.Context(), text, Ask{Optimal: true}); !v.Correct || v.Length != a.Length {
				t.Errorf("%v: the verdict on %s is %+v", p.Header(), text, v)
			}
			if again := p.Solve(t.Context(), Ask{From: &text}); again.Err != nil || again.Length != a.Length {
				t.Errorf("%v: starting from %s gives %+v", p.Header(), text, again)
			}
			if rest := Replan(t.Context(), p, words[0], Ask{From: &text}); rest.Err != nil || rest.Length != a.Length-1 {
				t.Errorf("%v: after %s the plan is %+v", p.Header(), words[0], rest)
			}
			moves, err := p.ReadMoves(text)
			if err != nil || len(moves) != a.Length || p.Count(moves) != a.Length {
				t.Errorf("%v: %s is read as %v, with the error %v", p.Header(), text, moves, err)
			}
		}
	}
}

// The searches of a list allocate for themselves, so this counts only what the layer adds to them.
func TestAnEntryOfTilesCostsNoAllocation(t *testing.T) {
	k := kindOf(t, Settings{}).(*TileKind)
	e, buffer := k.Parse("1 2 3/4 0 5/7 8 6"), make([]byte, 0, 64)
	a := e.Puzzle().Solve(t.Context(), Ask{})
	allocations := testing.AllocsPerRun(100, func() {
		a = tileAnswer(k.entry(TileEntry(e)), a.Tiles, nil)
		h := a.Entry.Puzzle().Header()
		buffer = h.Goal.Append(h.Board.Append(buffer[:0]))
	})
	if allocations > 0 || string(buffer) != "1 2 3/4 0 5/7 8 61 2 3/4 5 6/7 8 0" {
		t.Errorf("it took %v allocations to write %s", allocations, buffer)
	}
}

func FuzzReadMoves(f *testing.F) {
	for _, text := range []string{"r3c3L r2c3D", "r0c0U", "r99999c1L", "U L2", "B:R A:RD", "7 up"} {
		f.Add(text)
	}
	puzzles := samples(f)
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range puzzles {
			moves, _ := p.ReadMoves(text)
			for _, m := range moves {
				next, err := p.Apply(m)
				if err != nil {
					break
				}
				word := p.Motion(m).Word
				if again, err := p.ReadMoves(word); len(m.Path) > 0 && (err != nil || len(again) != 1) {
					t.Fatalf("from %v, %s is read back as %v, with the error %v", p.Header(), word, again, err)
				}
				p = next
			}
		}
	})
}

func TestALineOfNumbersIsReadAsAnyOther(t *testing.T) {
	r, read := rand.New(rand.NewPCG(1, 2)), 0
	k := kindOf(t, Settings{}).(*TileKind)
	for range 20_000 {
		pick := func(from ...string) string { return from[r.IntN(len(from))] }
		between, rowEnd, width := pick(" ", ",", "", ", "), pick("/", "],[", " ", ",", "] [", "//"), 1+r.IntN(4)
		text, tiles := pick("", "[", "[[", "[[[", " "), r.Perm(width*(1+r.IntN(4)))
		for i, tile := range slices.Repeat(tiles, 1+r.IntN(5)/4) {
			if i%width > 0 {
				text += between
			} else if i > 0 {
				text += rowEnd
			}
			text += fmt.Sprint(tile)
		}
		text += strings.Repeat("]", strings.Count(text, "[")-strings.Count(text, "]"))
		got, want := k.parse(text), k.parseRecord(text)
		if got.tiles.Board != want.tiles.Board || (got.Err == nil) != (want.Err == nil) || got.tiles.Goal() != want.tiles.Goal() {
			t.Fatalf("%q gave %+v, want %+v", text, got, want)
		} else if got.Err == nil {
			read++
		}
	}
	if read < 2000 {
		t.Errorf("only %d were boards", read)
	}
}
