package blocks

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/testenv"
	"github.com/slide/slide/internal/tiles/grid"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var metrics = []Metric{PerStep, PerStraight, PerPiece}

func Example() {
	p, _ := Parse("huarong-dao", Reading{})
	for _, metric := range []Metric{PerStep, PerStraight, PerPiece} {
		sol, _ := NewSolver(Limits{}).Solve(context.Background(), p, metric)
		fmt.Println(metric, len(sol.Moves))
	}
	// Output:
	// step 116
	// straight 90
	// piece 81
}

func published(tb testing.TB, name string) []Entry {
	tb.Helper()
	return slices.Collect(Read(strings.NewReader(string(must(os.ReadFile(testenv.Data(tb, name))))), Reading{}))
}

func TestPublishedFigures(t *testing.T) {
	s := NewSolver(Limits{})
	for _, name := range []string{"blocks/klotski.tsv", "blocks/rush-hour.tsv"} {
		entries := published(t, name)
		for i, row := range testenv.Rows(t, name) {
			p := must(entries[i].Puzzle, entries[i].Err)
			for m, column := range []string{"steps", "straight", "piece_moves"} {
				sol, err := s.Solve(t.Context(), p, metrics[m])
				got := strconv.Itoa(len(sol.Moves))
				if e, ok := errors.AsType[*UnsolvableError](err); ok && fmt.Sprint(e.Positions) == row["reachable"] {
					got = "unsolvable"
				}
				if got != row[column] {
					t.Errorf("%s, %s: %s (%v), want %s", row["id"], column, got, err, row[column])
				}
			}
			if c := must(s.Census(t.Context(), p, PerPiece)); fmt.Sprint(c.Positions) != row["reachable"] {
				t.Errorf("%s: %d positions, want %s", row["id"], c.Positions, row["reachable"])
			}
		}
	}
}

func TestPublishedLengthsWithGatesAndShapes(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	slow := []string{"9x9_5", "9x9_6", "climb12", "climb12d", "climb15a", "climb15b", "climb15c", "climb15d", "climb24"}
	s := NewSolver(Limits{})
	for _, name := range []string{"blocks/gates.tsv", "blocks/trays.tsv", "blocks/rush-hour-big.tsv", "blocks/climb.tsv"} {
		entries := published(t, name)
		for i, row := range testenv.Rows(t, name) {
			p, want := must(entries[i].Puzzle, entries[i].Err), row["shortest"]+row["published"]
			if want == "unknown" || slices.Contains(slow, row["id"]) {
				continue
			}
			if sol, err := s.Solve(t.Context(), p, PerPiece); err != nil || strconv.Itoa(len(sol.Moves)) != want {
				t.Errorf("%s: %d moves (%v), want %s", row["id"], len(sol.Moves), err, want)
			}
		}
	}
}

// plainly is the oracle: breadth-first search with the public moves. It returns the distance to
// the goal, or -1, and the number of positions; or false if those are too many.
func plainly(p Puzzle, metric Metric) (distance, positions int, ok bool) {
	key := func(q Puzzle) string {
		var pieces []string
		for _, piece := range q.pieces {
			barred := q.barredAt(piece, []int{q.shape.Cells() - 1})
			switch {
			case !slices.ContainsFunc(q.goal, piece.standsInFor):
				piece.Name, piece.Group = "", 0
			case piece.Group != 0:
				piece.Name = ""
			}
			pieces = append(pieces, fmt.Sprint(piece, barred))
		}
		slices.Sort(pieces)
		return strings.Join(pieces, "")
	}
	seen, distance := map[string]bool{key(p): true}, -1
	for depth, layer := 0, []Puzzle{p}; len(layer) > 0 && len(seen) < 400; depth++ {
		var next []Puzzle
		for _, q := range layer {
			if distance < 0 && q.Solved() {
				distance = depth
			}
			for _, m := range q.Moves(metric) {
				if r := must(q.Apply(m)); !seen[key(r)] {
					seen[key(r)], next = true, append(next, r)
				}
			}
		}
		layer = next
	}
	return distance, len(seen), len(seen) < 400
}

// randomPuzzle scatters pieces, L- and U-shaped ones among them, in a corner of a board that may be
// big enough to need the wider bitboards. Its last cell may be a gate.
func randomPuzzle(rng *rand.Rand) Puzzle {
	shapes := []string{"A", "A", "AA", "A/A", "AA/AA", "AA/A.", "AA/.A", "A.A/AAA", "AAA/A.A", "AAA", ".A./AAA"}
	room := grid.Shape{W: 3 + rng.IntN(3), H: 3 + rng.IntN(2)}
	p := Puzzle{shape: grid.Shape{W: room.W, H: room.H + 20*rng.IntN(2)}, rules: Free}
	for cell := range p.shape.Cells() {
		p.walls = append(p.walls, cell/p.shape.W < p.shape.H-room.H || rng.IntN(40) == 0)
	}
	put := func(piece Piece) (Piece, bool) {
		piece, ok := p.moveTo(piece, rng.IntN(room.W), p.shape.H-1-rng.IntN(room.H))
		return piece, ok && !slices.ContainsFunc(piece.Cells, p.IsWall)
	}
	hasAxes := rng.IntN(2) == 0
	for range 4 + rng.IntN(14) {
		var piece Piece
		for y, row := range strings.Split(shapes[rng.IntN(len(shapes))], "/") {
			for x := range row {
				if row[x] == 'A' {
					piece.Cells = append(piece.Cells, y*room.W+x)
				}
			}
		}
		if piece, ok := put(piece); ok && blocker(p.owners(), piece.Cells, -1) < 0 {
			piece.Name = string(rune('A' + len(p.pieces)))
			if hasAxes && rng.IntN(3) == 0 {
				piece = p.held(piece, []Axis{Horizontal, Vertical}[rng.IntN(2)])
			}
			p.pieces = append(p.pieces, piece)
		}
	}
	for _, piece := range p.pieces[:min(len(p.pieces), 1+rng.IntN(2))] {
		if want, ok := put(piece); ok {
			p.goal = append(p.goal, want)
		}
	}
	if last := p.shape.Cells() - 1; rng.IntN(3) == 0 && !p.walls[last] && p.owners()[last] < 0 {
		p.gates = []Gate{{last, "A"}}
	}
	must(0, p.groupPieces(randomMeaning(rng, p)))
	if len(p.goal) == 0 || p.checkGoal() != nil {
		return randomPuzzle(rng)
	}
	return p
}

// randomMeaning may split the like pieces of a puzzle into groups.
func randomMeaning(rng *rand.Rand, p Puzzle) Meaning {
	var groups []string
	for _, piece := range p.pieces {
		g := slices.IndexFunc(groups, func(group string) bool {
			return p.alike(piece, p.pieces[indexOf(p.pieces, group[:1])]) && rng.IntN(3) > 0
		})
		if g < 0 {
			groups = append(groups, piece.Name)
		} else {
			groups[g] += piece.Name
		}
	}
	groups = slices.DeleteFunc(groups, func(group string) bool { return len(group) == 1 })
	if len(groups) > 0 && rng.IntN(3) > 0 {
		return AnyOf(groups...)
	}
	return []Meaning{Named, AnyLikePiece}[rng.IntN(2)]
}

func TestSearchMatchesThePlainOne(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	rng, s := rand.New(rand.NewPCG(1, 1)), NewSolver(Limits{Threads: 3})
	kinds := map[string]int{}
	for i := range 900 {
		p, metric := randomPuzzle(rng), metrics[i%3]
		want, positions, ok := plainly(p, metric)
		if !ok {
			continue
		}
		sol, err := s.Solve(t.Context(), p, metric)
		text := must(p.MarshalText())
		e, unsolvable := errors.AsType[*UnsolvableError](err)
		agrees := err == nil && len(sol.Moves) == want || unsolvable && want < 0 && e.Positions == int64(positions)
		if !agrees {
			t.Fatalf("%s%s: %d moves (%v), want %d among %d", text, metric, len(sol.Moves), err, want, positions)
		}
		c := must(s.Census(t.Context(), p, metric))
		if c.Positions != int64(positions) || (c.ToGoal == nil) != (want < 0) {
			t.Fatalf("%s%s: %+v", text, metric, c)
		}
		if want >= 0 && len(must(s.Solve(t.Context(), c.Hardest, metric)).Moves) != len(c.ToGoal)-1 {
			t.Fatalf("%s%s: %v is not the hardest", text, metric, c.Hardest)
		}
		if again := must(must(Parse(string(text), Reading{})).MarshalText()); string(again) != string(text) {
			t.Fatalf("%s came back as %s", text, again)
		}
		unjoined := int64(0) // the positions that a search sees unless it joins mirror images
		for _, n := range c.FromStart[:want+1] {
			unjoined += n
		}
		kinds[fmt.Sprint(want > 1, sol.Positions < unjoined)]++
		if want > 1 && strings.Contains(string(text), "any-of") && strings.Contains(p.AlongString(), ":") {
			kinds["groups and axes"]++
		}
	}
	if len(kinds) != 5 {
		t.Errorf("not every kind was tried: %v", kinds)
	}
}

func TestTilesAsBlocks(t *testing.T) {
	for seed := range uint64(4) {
		b := must(slide.Scramble(t.Context(), 3, 3, slide.WithSeed(seed)))
		p := must(Parse(strings.ReplaceAll(b.String(), " ", ""), Reading{Goal: "123/456/78."}))
		var first []Move
		for _, threads := range []int{1, 4} {
			sol := must(NewSolver(Limits{Threads: threads}).Solve(t.Context(), p, PerStep))
			want := must(slide.Solve(t.Context(), b)).Length
			if len(sol.Moves) != want || first != nil && fmt.Sprint(first) != fmt.Sprint(sol.Moves) {
				t.Errorf("%v on %d threads: %v, want %d moves", b, threads, sol.Moves, want)
			}
			first = sol.Moves
		}
	}
}

// Positions of two, four and many words.
func TestManyPieces(t *testing.T) {
	for _, side := range []int{4, 6, 10, 16} {
		names := make([]rune, side*side)
		for i := range names {
			names[i] = '一' + rune(i)
		}
		names[len(names)-1] = '.'
		var rows []string
		for row := range slices.Chunk(names, side) {
			rows = append(rows, string(row))
		}
		goal := fmt.Sprintf("%c %d %d", names[len(names)-3], side-1, side-1)
		if side == 4 {
			rows = []string{"ABCDE", "FGHIJ", "KLMNO", "PQRS."}
			goal = "R 3 4"
		}
		p := must(Parse(strings.Join(rows, "/"), Reading{Goal: goal}))
		if sol := must(NewSolver(Limits{}).Solve(t.Context(), p, PerStep)); len(sol.Moves) != 7 {
			t.Errorf("%d: %v", side, sol.Moves)
		}
	}
}
