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
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/tables/folder"
	"github.com/slide/slide/internal/wiring"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, settings puzzle.Settings, text string) puzzle.Puzzle {
	t.Helper()
	solver, err := puzzle.NewSolver(wiring.Parts{Resources: budget.NewResources(0, 0), Store: folder.Folder("")}, nil)
	must(t, err)
	kind, err := solver.Kind(settings)
	must(t, err)
	e := kind.Parse(text)
	must(t, e.Err)
	return e.Puzzle()
}

func tilesOf(t *testing.T, board, goal string, metric slide.Metric) puzzle.Puzzle {
	return read(t, puzzle.Settings{Goal: goal, Metric: metric.String()}, board)
}

func blocksOf(t *testing.T, text string, metric blocks.Metric) puzzle.Puzzle {
	return read(t, puzzle.Settings{Kind: puzzle.KindBlocks, Metric: string(metric)}, text)
}

func textOf(p puzzle.Puzzle) string { return p.Text().String() }

// play makes the move that a word stands for.
func play(t *testing.T, g *Game, word string) error {
	moves, err := g.Now().ReadMoves(word)
	must(t, err)
	return g.Play(moves[0])
}

const corner = "board: AB./C../..#\ngoal: A 2 1"

func samples(t *testing.T) []puzzle.Puzzle {
	return []puzzle.Puzzle{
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
		if textOf(g.Now()) != board || g.Count() != count {
			t.Fatalf("the game is at %v after %d moves, want %s after %d", g.Now(), g.Count(), board, count)
		}
	}
	if g.Undo() || g.Redo() || play(t, g, "r1c2D") == nil {
		t.Error("a new game could undo, redo or make an illegal move")
	}
	must(t, play(t, g, "r2c3L"))
	is("1 2 3/4 5 0", 2)
	g.Undo()
	is("1 2 3/0 4 5", 0)
	g.Redo()
	is("1 2 3/4 5 0", 2)
	g.Restart()
	must(t, play(t, g, "r1c1D"))
	is("0 2 3/1 4 5", 1)
	if g.Redo() {
		t.Error("a new move left the old one to redo")
	}
}

func gameOf(t *testing.T, p puzzle.Puzzle) *Game {
	g, err := New(p, puzzle.Ask{})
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
	must(t, play(t, g, "r1c2D"))
	if hint, ok := g.Hint(); ok {
		t.Errorf("off the plan, the hint is %+v", hint)
	}
	g.Undo()
	if g.AtStart().Left != 1 {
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
		same := func(a, b puzzle.Piece) bool { return a.Label == b.Label && slices.Equal(a.Cells, b.Cells) }
		if textOf(end) != textOf(g.Now()) || !slices.EqualFunc(view.Pieces, end.View().Pieces, same) {
			t.Errorf("from %v, %v lead to %v, but their motions to %v", start, words, end, view.Pieces)
		}
	}
}

func TestLettersAreGroupedByTheMetric(t *testing.T) {
	for metric, want := range map[slide.Metric]string{slide.Single: "r2c1U r2c2L r2c3L", slide.Multi: "r2c1U r2c3L"} {
		steps, _, err := Replay(t.Context(), tilesOf(t, "0 2 3/1 4 5", "last", metric), []string{"ULL"})
		must(t, err)
		var words []string
		for i, step := range steps {
			words = append(words, step.Word)
			if step.Solved != (i == len(steps)-1) {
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
		0: {"X", "r2c3", "r0c1R", "r1c4L", "r9c1U", "r3c2L", "r1c1D", "U", "LL", "DDD"},
		1: {"LL", "RR", "DDD", "UUUU"},
		2: {"L", "r2c2U"},
		3: {"Z:D", "A:R", "B:RDD"},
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
