package blocks

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide"
)

func TestGeneratedPuzzlesHaveNoNeedlessPiece(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for _, r := range []Recipe{
		{Rules: RushHour, Moves: 1, Metric: PerPiece, Seed: 1}, {Rules: RushHour, Moves: 14, Metric: PerPiece, Seed: 1, Number: 1},
		{Rules: RushHour, Moves: 25, Metric: PerStep, Seed: 2}, {Rules: Klotski, Moves: 30, Metric: PerPiece, Seed: 1},
	} {
		s := NewSolver(Limits{})
		p := must(s.Generate(t.Context(), r))
		if again := must(NewSolver(Limits{Threads: 1}).Generate(t.Context(), r)); again.String() != p.String() {
			t.Errorf("%+v gives both %v and %v", r, p, again)
		}
		p = must(Parse(p.String(), Reading{}))
		if sol := must(s.Solve(t.Context(), p, r.Metric)); len(sol.Moves) != r.Moves || p.Rules() != r.Rules {
			t.Errorf("%+v: %v takes %d", r, p, len(sol.Moves))
		}
		for _, piece := range p.pieces[1:] {
			without := must(Parse(strings.ReplaceAll(p.String(), piece.Name, "."), Reading{}))
			if len(must(s.Solve(t.Context(), without, r.Metric)).Moves) >= r.Moves {
				t.Errorf("%v does not need %s", p, piece.Name)
			}
		}
	}
}

func TestGeneratedPuzzlesFollowACustomRecipe(t *testing.T) {
	for _, r := range []Recipe{
		{Rules: RushHour, Moves: 12, Metric: PerPiece, Seed: 1, Walls: 2},
		{Rules: RushHour, Moves: 9, Metric: PerPiece, Seed: 2, Width: 8, Height: 7, Walls: 3, Pieces: 14},
		{Rules: RushHour, Moves: 12, Metric: PerStep, Seed: 3, Width: 12, Height: 12, Pieces: 5},
		{Rules: Klotski, Moves: 15, Metric: PerStraight, Seed: 4, Width: 4, Height: 4},
	} {
		p := must(NewSolver(Limits{}).Generate(t.Context(), r))
		if again := must(NewSolver(Limits{Threads: 1, Memory: 32 << 20}).Generate(t.Context(), r)); again.String() != p.String() {
			t.Errorf("%+v gives both %v and %v", r, p, again)
		}
		p = must(Parse(p.String(), Reading{Rules: r.Rules}))
		sol := must(NewSolver(Limits{}).Solve(t.Context(), p, r.Metric))
		hasParts := strings.Count(p.String(), "#") == r.Walls && (r.Pieces == 0 || len(p.pieces) == r.Pieces)
		if len(sol.Moves) != r.Moves || p.Width() != cmp.Or(r.Width, 6) || p.Height() != cmp.Or(r.Height, 6) || !hasParts {
			t.Errorf("%+v: %v takes %d", r, p, len(sol.Moves))
		}
	}
	for want, r := range map[string]Recipe{
		"sides of 4 to 12": {Width: 13}, "even width": {Rules: Klotski, Width: 5}, "0 to 12": {Walls: 13}, "1 to 17": {Pieces: 18},
	} {
		r.Rules, r.Moves, r.Metric = cmp.Or(r.Rules, RushHour), 5, PerPiece
		if _, err := NewSolver(Limits{}).Generate(t.Context(), r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want %q", r, err, want)
		}
	}
}

// look writes a position without its pieces' names, perhaps mirrored from left to right.
func look(p Puzzle, mirrored bool) string {
	var pieces []string
	for _, piece := range p.pieces {
		var cells []byte
		for _, cell := range piece.Cells {
			if mirrored {
				cell += p.shape.W - 1 - 2*(cell%p.shape.W)
			}
			cells = append(cells, byte(cell))
		}
		slices.Sort(cells)
		pieces = append(pieces, string(cells))
	}
	slices.Sort(pieces)
	return strings.Join(pieces, "\xff")
}

// A plainNode is a position in a search by the plain rules, with what the shortest ways to it have in common.
type plainNode struct {
	puzzle Puzzle
	depth  int
	ways   big.Int
	moved  map[string]bool // the pieces of the start whose places are left on every way
}

// gradePlainly returns a puzzle's grades and its family.
func gradePlainly(start Puzzle, metric Metric) (Level, map[string]*plainNode) {
	first := &plainNode{puzzle: start, ways: *big.NewInt(1), moved: map[string]bool{}}
	family, level := map[string]*plainNode{look(start, false): first}, Level{Puzzle: start}
	var goals *plainNode
	join := func(into, from *plainNode) {
		into.ways.Add(&into.ways, &from.ways)
		maps.DeleteFunc(into.moved, func(name string, _ bool) bool { return !from.moved[name] })
	}
	for queue := []*plainNode{first}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		for _, was := range start.pieces {
			if !slices.ContainsFunc(n.puzzle.pieces, func(p Piece) bool { return slices.Equal(p.Cells, was.Cells) }) {
				n.moved[was.Name] = true
			}
		}
		if n.puzzle.Solved() && goals == nil {
			goals = &plainNode{depth: n.depth, moved: maps.Clone(n.moved)}
		}
		if n.puzzle.Solved() && n.depth == goals.depth {
			join(goals, n)
		}
		for _, m := range n.puzzle.Moves(metric) {
			p := must(n.puzzle.Apply(m))
			key := look(p, false)
			if family[key] == nil {
				family[key] = &plainNode{puzzle: p, depth: n.depth + 1, moved: maps.Clone(n.moved)}
				queue = append(queue, family[key])
			}
			if family[key].depth == n.depth+1 {
				join(family[key], n)
			}
		}
	}
	level.Moves, level.Positions, level.MustMove, level.Solutions = goals.depth, int64(len(family)), len(goals.moved), &goals.ways
	return level, family
}

func TestAPackIsGradedAndDistinctByPlainSearch(t *testing.T) {
	for _, pack := range []Pack{
		{Recipe: Recipe{Rules: RushHour, Metric: PerPiece, Moves: 3, Seed: 1}, MostMoves: 10, Count: 12},
		{Recipe: Recipe{Rules: RushHour, Metric: PerStep, Moves: 5, Width: 5, Height: 5, Seed: 2}, MostMoves: 9, Count: 10},
		{Recipe: Recipe{Rules: Klotski, Metric: PerPiece, Moves: 6, Height: 4, Seed: 3}, MostMoves: 9, Count: 4},
	} {
		levels := must(NewSolver(Limits{Threads: 4}).GeneratePack(t.Context(), pack))
		if again := must(NewSolver(Limits{Threads: 1}).GeneratePack(t.Context(), pack)); fmt.Sprint(again) != fmt.Sprint(levels) {
			t.Errorf("%+v gives both %v and %v", pack, levels, again)
		}
		for i, l := range levels {
			if want := pack.Moves + i*(pack.MostMoves-pack.Moves+1)/pack.Count; l.Moves != want {
				t.Errorf("%+v: level %d takes %d moves, want %d", pack.Recipe, i, l.Moves, want)
			}
			pack.Exclude = append(pack.Exclude, l.Puzzle)
		}
		// With the same seed, the sequel would be the same pack but for the exclusion.
		levels = append(levels, must(NewSolver(Limits{}).GeneratePack(t.Context(), pack))...)
		for i, l := range levels {
			want, family := gradePlainly(l.Puzzle, pack.Metric)
			if fmt.Sprint(l) != fmt.Sprint(want) {
				t.Errorf("%v, want %v", l, want)
			}
			for _, other := range levels[:i] {
				if family[look(other.Puzzle, false)] != nil || family[look(other.Puzzle, true)] != nil {
					t.Errorf("%v repeats %v", l.Puzzle, other.Puzzle)
				}
			}
		}
	}
}

func TestAMirrorImageIsExcluded(t *testing.T) {
	s := NewSolver(Limits{})
	pack := Pack{Recipe: Recipe{Rules: Klotski, Metric: PerPiece, Moves: 8, Height: 4, Seed: 1}, MostMoves: 8, Count: 1}
	first := must(s.GeneratePack(t.Context(), pack))[0].Puzzle
	moved := must(first.Apply(first.Moves(PerPiece)[0]))
	image := []byte(moved.String())
	for row := range slices.Chunk(image, 5) {
		slices.Reverse(row[:4])
	}
	pack.Exclude = []Puzzle{must(Parse(string(image), Reading{Rules: Klotski}))}
	if second := must(s.GeneratePack(t.Context(), pack))[0].Puzzle; second.String() == first.String() {
		t.Errorf("%v was made, though %s is excluded", second, image)
	}
}

func TestAPackThatRunsOutKeepsItsLevelsAndANearMiss(t *testing.T) {
	s := NewSolver(Limits{Effort: 3})
	pack := Pack{Recipe: Recipe{Rules: RushHour, Metric: PerPiece, Moves: 5}, MostMoves: 51, Count: 2}
	levels, err := s.GeneratePack(t.Context(), pack)
	if _, ok := errors.AsType[*slide.LimitError](err); !ok || len(levels) != 2 {
		t.Fatalf("%v (%v)", levels, err)
	}
	miss := levels[1]
	if levels[0].Moves != 5 || levels[0].NearMiss || !miss.NearMiss || miss.Moves < 15 {
		t.Errorf("the levels are %v", levels)
	}
	said := fmt.Sprintf("1 of 2 puzzles found, and a near miss of %d moves", miss.Moves)
	if !strings.Contains(err.Error(), said) || len(must(s.Solve(t.Context(), miss.Puzzle, PerPiece)).Moves) != miss.Moves {
		t.Errorf("the near miss is %v (%v)", miss, err)
	}
}
