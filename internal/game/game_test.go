package game

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tilesOf(t *testing.T, board, goalText string, metric slide.Metric) Puzzle {
	t.Helper()
	solver, err := slide.NewSolver(slide.WithCache(""), slide.WithTime(0))
	must(t, err)
	goal, err := slide.ParseGoal(goalText)
	must(t, err)
	b, err := slide.Parse(board, slide.WithGoal(goal))
	must(t, err)
	p, err := Tiles(solver, b, goal, metric)
	must(t, err)
	return p
}

func blocksOf(t *testing.T, text string, metric blocks.Metric) Puzzle {
	t.Helper()
	p, err := blocks.Parse(text, blocks.Reading{})
	must(t, err)
	return Blocks(blocks.NewSolver(blocks.Limits{}), p, metric)
}

const corner = "board: AB./C../..#\ngoal: A 2 1"

func samples(t *testing.T) []Puzzle {
	return []Puzzle{
		tilesOf(t, "8 6 7/2 5 4/3 0 1", "last", slide.Single),
		tilesOf(t, "8 6 7/2 5 4/3 0 1", "last", slide.Multi),
		tilesOf(t, "0 2 1/2 1 0/1 2 @", "1 1 1/2 2 2/0 0 @", slide.Multi),
		blocksOf(t, corner, blocks.PerPiece),
		blocksOf(t, corner, blocks.PerStraight),
		blocksOf(t, "rush-hour-hardest", blocks.PerStep),
	}
}

func TestUndoAndRedo(t *testing.T) {
	g := gameOf(t, tilesOf(t, "1 2 3/0 4 5", "last", slide.Single))
	is := func(board string, count int) {
		t.Helper()
		if g.Now().String() != board || g.Count() != count {
			t.Fatalf("the game is at %v after %d moves, want %s after %d", g.Now(), g.Count(), board, count)
		}
	}
	if g.Undo() || g.Redo() || g.Play(Move{1, []slide.Direction{slide.Down}}) == nil {
		t.Error("a new game could undo, redo or make an illegal move")
	}
	must(t, g.Play(Move{5, []slide.Direction{slide.Left}}))
	is("1 2 3/4 5 0", 2)
	g.Undo()
	is("1 2 3/0 4 5", 0)
	g.Redo()
	is("1 2 3/4 5 0", 2)
	g.Restart()
	must(t, g.Play(Move{0, []slide.Direction{slide.Down}}))
	if is("0 2 3/1 4 5", 1); g.Redo() {
		t.Error("a new move left the old one to redo")
	}
}

func gameOf(t *testing.T, p Puzzle) *Game {
	g, err := New(p)
	must(t, err)
	return g
}

func TestHintsLeadToTheGoal(t *testing.T) {
	for _, p := range samples(t) {
		g := gameOf(t, p)
		if _, ok := g.Hint(); ok {
			t.Errorf("%v has a hint with no plan", p)
		}
		must(t, g.Think(t.Context()))
		shortest := g.AtStart().LowerBound
		for left := shortest; left > 0; left-- {
			hint, ok := g.Hint()
			if !ok || hint.Left != left || hint.LowerBound != left {
				t.Fatalf("from %v with %d moves left, the hint is %+v", g.Now(), left, hint)
			}
			must(t, g.Play(hint.Move))
		}
		if !g.Now().Solved() || g.Count() != shortest || g.AtStart().Left != shortest {
			t.Errorf("from %v the hints lead to %v in %d moves, want %d", p, g.Now(), g.Count(), shortest)
		}
	}
}

func TestAHintOffThePlanTakesThought(t *testing.T) {
	g := gameOf(t, tilesOf(t, "1 2 3/4 0 5", "last", slide.Single))
	must(t, g.Think(t.Context()))
	must(t, g.Play(Move{1, []slide.Direction{slide.Down}}))
	if hint, ok := g.Hint(); ok {
		t.Errorf("off the plan, the hint is %+v", hint)
	}
	if g.Undo(); g.AtStart().Left != 1 {
		t.Errorf("after Undo the hint is %+v", g.AtStart())
	}
}

// Someone who only shifts the pieces that each motion names must end with the true view.
func TestReplayAgreesWithRandomPlay(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, start := range samples(t) {
		g, view := gameOf(t, start), start.View()
		var words []string
		var counts []int
		for range 200 {
			legal := g.Now().Moves()
			m := legal[rng.IntN(len(legal))]
			words = append(words, g.Now().Motion(m).Word)
			must(t, g.Play(m))
			counts = append(counts, g.Count())
		}
		steps, end, err := Replay(t.Context(), start, words)
		must(t, err)
		for i, step := range steps {
			if step.Count != counts[i] {
				t.Fatalf("from %v, %v come to %d, want %d", start, words[:i+1], step.Count, counts[i])
			}
			for _, id := range step.Pieces {
				cells := slices.Clone(view.Pieces[id].Cells)
				for _, letter := range step.Path {
					for j := range cells {
						cells[j] += map[rune]int{'U': -view.Width, 'D': view.Width, 'L': -1, 'R': 1}[letter]
					}
				}
				view.Pieces[id].Cells = cells
			}
		}
		same := func(a, b Piece) bool { return a.Label == b.Label && slices.Equal(a.Cells, b.Cells) }
		if end.String() != g.Now().String() || !slices.EqualFunc(view.Pieces, end.View().Pieces, same) {
			t.Errorf("from %v, %v lead to %v, but their motions to %v", start, words, end, view.Pieces)
		}
	}
}

func TestLettersAreGroupedByTheMetric(t *testing.T) {
	for metric, want := range map[slide.Metric]string{slide.Single: "3:U 4:L 5:L", slide.Multi: "3:U 5:L"} {
		steps, _, err := Replay(t.Context(), tilesOf(t, "0 2 3/1 4 5", "last", metric), []string{"ULL"})
		must(t, err)
		var words []string
		for i, step := range steps {
			if words = append(words, step.Word); step.Solved != (i == len(steps)-1) {
				t.Errorf("step %d is %+v", i, step)
			}
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("in the %v metric the moves are %s, want %s", metric, got, want)
		}
	}
}

func TestReplayRefusesBadMoves(t *testing.T) {
	all := samples(t)
	for i, words := range map[int][]string{
		0: {"", "X", "5:", "5:LL", "a:L", "-1:R", "99:U", "7:L", "0:D", "U", "LL", "DDD"},
		1: {"LL", "RR", "DDD", "UUUU"},
		2: {"L", "4:U"},
		3: {"", "Z:D", "A:R", "B:R C:D", "B:RDD"},
	} {
		for _, word := range words {
			if _, end, err := Replay(t.Context(), all[i], []string{word}); err == nil {
				t.Errorf("from %v, %q leads to %v", all[i], word, end)
			}
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Replay(ctx, all[0], []string{"L"}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled replay ends with %v", err)
	}
}

func TestPiecesNamedByDigits(t *testing.T) {
	steps, end, err := Replay(t.Context(), blocksOf(t, "board: 12./...\ngoal: 1 1 1", blocks.PerPiece), []string{"1:DR"})
	must(t, err)
	if len(steps) != 1 || !end.Solved() {
		t.Errorf("1:DR made %+v", steps)
	}
}
