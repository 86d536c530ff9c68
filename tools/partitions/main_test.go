package main

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/slide/slide/internal/tiles/grid"
)

func TestPicksAreWholeRepeatableAndEverBetter(t *testing.T) {
	args := strings.Fields("-shape 3x4 -tiles 4 -pick 2 -trials 24 -boards 20 -sample 2000")
	var first, second strings.Builder
	for _, out := range []*strings.Builder{&first, &second} {
		if err := run(args, out); err != nil {
			t.Fatal(err)
		}
	}
	lines := regexp.MustCompile(`(?m)^"(_../.../.../...)", // (\d+) nodes$`).FindAllStringSubmatch(first.String(), -1)
	if len(lines) != 2 || first.String() != second.String() {
		t.Fatalf("got\n%sand then\n%s", &first, &second)
	}
	before := 0
	for i, line := range lines {
		sizes := []int{strings.Count(line[1], "a"), strings.Count(line[1], "b"), strings.Count(line[1], "c")}
		slices.Sort(sizes)
		nodes, _ := strconv.Atoi(line[2])
		if !slices.Equal(sizes, []int{3, 4, 4}) || i > 0 && nodes >= before {
			t.Errorf("%s is wrong in\n%s", line[1], &first)
		}
		before = nodes
	}
}

func TestCompactPartsLeaveFewerNodesThanScatteredOnes(t *testing.T) {
	g, rng := goal{grid.Shape{W: 3, H: 4}, 0, 4}, rand.New(rand.NewPCG(1, 1))
	var boards []grid.Puzzle
	for range 20 {
		boards = append(boards, grid.Random(g.Shape, g.home, rng))
	}
	compact, scattered := partition{0x036, 0x248, 0xd80}, partition{0x8a2, 0x30c, 0x450}
	c := newCounter(g, boards)
	c.calibrate([]partition{compact}, 2000)
	var totals []int64
	for _, p := range []partition{compact, scattered} {
		totals = append(totals, c.count([]partition{p}))
	}
	if totals[0] == 0 || totals[0] >= totals[1] {
		t.Errorf("%s leaves %d nodes, and %s %d", g.picture(compact), totals[0], g.picture(scattered), totals[1])
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	for _, args := range []string{"-shape 4x3", "-shape 6x6", "-home 16", "-tiles 9", "-tiles 1", "-pick 5", "-boards 0"} {
		fields := strings.Fields(args)
		if _, err := parse(fields); err == nil || !strings.Contains(err.Error(), fields[0]) {
			t.Errorf("%s: got %v", args, err)
		}
	}
}
