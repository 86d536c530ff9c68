package prune

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/tiles/grid"
)

// follow visits the end of every path of up to depth steps that an automaton allows.
func follow(a *Automaton, p grid.Puzzle, previous uint32, steps, depth int, visit func(grid.Puzzle, int)) {
	visit(p, steps)
	if steps == depth {
		return
	}
	for _, d := range grid.Dirs {
		if Allowed(a.Next[previous])>>d&1 != 0 && p.Move(d) {
			follow(a, p, State(a.Next[previous])+uint32(d), steps+1, depth, visit)
			p.Move(d.Opposite())
		}
	}
}

// A twin that left the board would show here as a board reached late or never.
func TestEveryBoardKeepsAShortestPath(t *testing.T) {
	for _, c := range []struct {
		box, board    grid.Shape
		length, depth int
	}{
		{grid.Shape{W: 3, H: 3}, grid.Shape{W: 3, H: 3}, 14, 17},
		{grid.Shape{W: 2, H: 5}, grid.Shape{W: 2, H: 5}, 20, 23},
		{grid.Shape{W: 4, H: 4}, grid.Shape{W: 4, H: 4}, 10, 11},
		{grid.Shape{W: 5, H: 5}, grid.Shape{W: 2, H: 3}, 10, 21},
		{grid.Shape{W: 3, H: 3}, grid.Shape{W: 5, H: 4}, 10, 10},
	} {
		a, err := Build(t.Context(), c.box, c.length)
		if err != nil {
			t.Fatal(err)
		}
		for home := range c.board.Cells() {
			least, paths, all := map[string]int{}, 0, 0
			follow(a, grid.Solved(c.board, home), 0, 0, c.depth, func(p grid.Puzzle, steps int) {
				if before, seen := least[oracle.Key(p)]; !seen || steps < before {
					least[oracle.Key(p)] = steps
				}
				paths++
			})
			for _, k := range oracle.Within(c.board, home, c.depth) {
				if steps, seen := least[oracle.Key(k.Puzzle)]; !seen || steps != k.Distance {
					t.Fatalf("%+v: %v is %d away but is reached in %d", c, k.Puzzle, k.Distance, steps)
				}
			}
			follow(Everything(), grid.Solved(c.board, home), 0, 0, c.depth, func(grid.Puzzle, int) { all++ })
			if paths >= all {
				t.Errorf("%+v: %d of %d paths are left", c, paths, all)
			}
		}
	}
}

// countdown is a context that ends after so many calls of Err, and never closes Done.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestBuildStopsAtEveryLookAtItsContext(t *testing.T) {
	for looks := 0; ; looks++ {
		ctx := &countdown{context.Background(), looks}
		a, err := Build(ctx, grid.Shape{W: 3, H: 4}, 9)
		if ctx.left >= 0 {
			if err != nil || looks < 20 {
				t.Errorf("it looked %d times (%v)", looks, err)
			}
			return
		}
		if a != nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("after %d looks: got %v", looks, err)
		}
	}
}

func TestBytesRoundTrip(t *testing.T) {
	a, _ := Build(t.Context(), grid.Shape{W: 3, H: 4}, 8)
	data := a.Bytes()
	if b, err := FromBytes(data); err != nil || !slices.Equal(a.Next, b.Next) {
		t.Errorf("got %v", err)
	}
	for _, bad := range [][]byte{nil, data[:len(data)-3], data[:32]} {
		if _, err := FromBytes(bad); err == nil {
			t.Errorf("%d bytes were accepted", len(bad))
		}
	}
}
