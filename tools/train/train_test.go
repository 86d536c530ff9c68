package main

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide/internal/tiles/beam"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/score"
)

func someGroups(n *score.Network) []group {
	l := lesson{shapes: shapes(9, 9), width: 10, spacing: 20, lookahead: beamSize{4, 6}, few: 20, far: 4}
	return (&sampler{lesson: &l, network: n, rng: rand.New(rand.NewPCG(1, 1))}).play(nil)
}

func TestFastPassesMatchPlainOnes(t *testing.T) {
	n := score.For(grid.Shape{W: 9, H: 9}, false)
	fast, plain := new(gradient), new(gradient)
	for i, g := range someGroups(n) {
		windows := g[0].windows
		got, want := make([]score.Row, len(windows)), make([]score.Row, len(windows))
		if forward(n, windows, got) != forwardPlain(n, windows, want) || !slices.Equal(got, want) {
			t.Fatalf("group %d: the forward passes differ", i)
		}
		backward(fast, windows, got, int32(i-20))
		backwardPlain(plain, windows, want, int32(i-20))
	}
	if *fast != *plain || *fast == (gradient{}) {
		t.Error("the backward passes differ, or do nothing")
	}
}

func TestAGroupHasAllThatItsBoardsDifferIn(t *testing.T) {
	s, rng := grid.Shape{W: 7, H: 10}, rand.New(rand.NewPCG(2, 2))
	n, p := score.For(s, false), grid.Random(s, 8, rng)
	var boards []grid.Puzzle
	for range groupBoards {
		q := p.Clone()
		for range 30 {
			q.Move(grid.Dir(rng.IntN(4)))
		}
		boards = append(boards, q)
	}
	var hidden []score.Row
	g := describe(n.Lay(p), boards)
	for i, q := range boards {
		if got, want := int(g[i].score(n, &hidden)-g[0].score(n, &hidden)), n.Score(q)-n.Score(boards[0]); got != want {
			t.Errorf("%v: it differs from the first by %d, not %d", q, want, got)
		}
	}
}

func TestEveryClassHasALesson(t *testing.T) {
	files, err := os.ReadDir("../../internal/tiles/score/weights")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		class := strings.TrimSuffix(file.Name(), ".bin")
		if !slices.ContainsFunc(lessons, func(l lesson) bool { return l.class == class }) {
			t.Errorf("nothing trains %s", class)
		}
	}
}

func TestALessonShortensSolutions(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains for some seconds")
	}
	moves := func(rounds int) (sum int) {
		l, m, rng := lessons[0], new(model), rand.New(rand.NewPCG(3, 3))
		l.shapes, l.rounds, l.lookahead = shapes(4, 4), rounds, beamSize{6, 10}
		l.teach(m, 1, func(string) {})
		for range 50 {
			p := grid.Random(l.shapes[0], 0, rng)
			if m.network.Score(p) != m.network.Score(p.Map(grid.Transpose)) {
				t.Fatalf("%v: the score is not symmetric", p)
			}
			pilot := beam.NewPilot(m.network.Lay(p), p, false, 20, nil)
			for going := true; going && !pilot.Solved() && pilot.Depth() < 200; {
				going = pilot.Advance(20, nil)
			}
			sum += pilot.Depth()
		}
		return sum
	}
	if before, after := moves(0), moves(5); after > before*9/10 {
		t.Errorf("%d moves became %d", before, after)
	}
}

func TestDeepBoardsAreSolvableFarOffAndVaried(t *testing.T) {
	rng, seen := rand.New(rand.NewPCG(4, 4)), map[string]bool{}
	random, deep := 0, 0
	for range 100 {
		p := grid.Random(grid.Shape{W: 5, H: 5}, 0, rng)
		random += p.Manhattan()
		deepen(&p, rng)
		deep, seen[p.String()] = deep+p.Manhattan(), true
		if !p.Solvable() || p.Tiles[p.Gap] != 0 {
			t.Fatalf("%v is unsolvable, or has lost its gap", p)
		}
	}
	if deep < random*5/4 || len(seen) < 100 {
		t.Errorf("distances of %d became %d, on %d different boards", random, deep, len(seen))
	}
}
