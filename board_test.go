package slide_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide"
)

func TestEqualBoardsAreEqualHoweverMade(t *testing.T) {
	want := parse("1 2/0 3")
	for _, got := range []slide.Board{
		must(slide.New([][]int{{1, 2}, {-1, 3}})),
		must(slide.NewLabelled([][]string{{"1", "2"}, {slide.Gap, "3"}})),
		parse("[[1, 2], [None, 3]]"),
		must(parse("1 2/3 0").Apply(slide.Move{Cell: 2, Dir: slide.Right})),
	} {
		if got != want {
			t.Errorf("%v != %v", got, want)
		}
	}
}

func TestNewNamesTheFault(t *testing.T) {
	for want, rows := range map[string][][]int{
		"no cells": nil, "row 2 has 1": {{1, 2}, {0}}, "twice": {{1, 1}, {0, 3}}, "gap": {{1, 2}, {3, 4}}, "9": {{1, 2}, {0, 9}},
	} {
		if _, err := slide.New(rows); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", rows, err, want)
		}
	}
}

func TestBoardsSurviveJSON(t *testing.T) {
	for _, want := range []slide.Board{
		{}, parse("1 2 3/4 0 5"), parse("0 1/-1 2"), parse("1 0 2 3", slide.WithSize(4, 1)), parse("1 0 2 3", slide.WithSize(1, 4)),
		must(slide.NewLabelled([][]string{{"猫", "猫", slide.Wall}, {slide.Gap, slide.Gap, slide.Wildcard}})),
	} {
		var got slide.Board
		if err := json.Unmarshal(must(json.Marshal(want)), &got); err != nil || got != want {
			t.Errorf("%v came back as %v (%v)", want, got, err)
		}
	}
	var got slide.Board
	if err := json.Unmarshal([]byte("[[1,2],[null,3]]"), &got); err != nil || got != parse("1 2/0 3") {
		t.Errorf("got %v (%v)", got, err)
	}
}

func TestApply(t *testing.T) {
	b := parse("1 2 3/4 5 6/7 8 0")
	if got := must(b.Apply(slide.Move{Cell: 6, Dir: slide.Right})); got != parse("1 2 3/4 5 6/0 7 8") {
		t.Errorf("pushing a run gives %v", got)
	}
	illegal := []slide.Move{
		{Cell: 8}, {Cell: -1}, {Cell: 9}, {Cell: 4, Dir: slide.Right}, {Cell: 7, Dir: slide.Left}, {Cell: 7, Dir: 9},
	}
	for _, m := range illegal {
		if got, err := b.Apply(m); err == nil || got != b {
			t.Errorf("%v gives %v (%v)", m, got, err)
		}
	}
}

func TestTheUsualGoals(t *testing.T) {
	for want, g := range map[string]slide.Goal{
		"1 2 3 4/5 6 7 8/9 10 11 0": slide.GapLast(),
		"0 1 2 3/4 5 6 7/8 9 10 11": slide.GapFirst(),
		"1 2 3 4/10 11 0 5/9 8 7 6": slide.Snail(),
	} {
		if got := must(g.Board(4, 3)); got.String() != want {
			t.Errorf("%v is %v", g, got)
		}
	}
	if got := must(slide.GapLast().For(parse("C A/_ B"))); got.String() != "A B/C 0" {
		t.Errorf("letters go to %v", got)
	}
}

func TestTheSuggestedSwapAndGoalsAreSolvable(t *testing.T) {
	solver := must(slide.NewSolver(slide.WithSeed(1), slide.WithUnsolvable()))
	for _, size := range [][2]int{{2, 2}, {3, 3}, {4, 4}, {5, 2}, {9, 7}, {4, 1}, {1, 5}} {
		for _, g := range []slide.Goal{slide.GapLast(), slide.GapFirst(), slide.Snail()} {
			for b, err := range solver.Scrambles(t.Context(), size[0], size[1], 40, slide.WithGoal(g)) {
				e, ok := errors.AsType[*slide.UnsolvableError](slide.Check(t.Context(), must(b, err), slide.WithGoal(g)))
				if !ok {
					t.Fatalf("%v can reach %v", b, g)
				}
				for _, other := range []slide.Goal{slide.GapLast(), slide.GapFirst(), slide.Snail()} {
					if slices.Contains(e.Reachable, other) != (slide.Check(t.Context(), b, slide.WithGoal(other)) == nil) {
						t.Fatalf("%v is said to reach %v", b, e.Reachable)
					}
				}
				if e.Swap == nil && min(size[0], size[1]) == 1 {
					continue
				}
				tiles := b.Tiles()
				tiles[e.Swap[0]], tiles[e.Swap[1]] = tiles[e.Swap[1]], tiles[e.Swap[0]]
				swapped := must(slide.NewLabelled(slices.Collect(slices.Chunk(tiles, size[0]))))
				if err := slide.Check(t.Context(), swapped, slide.WithGoal(g)); err != nil {
					t.Fatalf("%v after swapping %v: %v", b, e.Swap, err)
				}
			}
		}
	}
}

func FuzzUnmarshalText(f *testing.F) {
	f.Add("1 2/0 3")
	f.Add("a @ ?/0 0 a")
	f.Fuzz(func(t *testing.T, text string) {
		var b, again slide.Board
		if b.UnmarshalText([]byte(text)) != nil {
			return
		}
		if err := again.UnmarshalText([]byte(b.String())); err != nil || again != b {
			t.Errorf("%v came back as %v (%v)", b, again, err)
		}
	})
}
