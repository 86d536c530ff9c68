package bench

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/testenv"
)

// A class is a kind of puzzle. Its goal has the tiles in order and then the gap, but for some cells.
type class struct {
	name          string
	width, height int
	label         func(cell int) string // a cell's label in the goal, or "" for its usual number
}

func at(label string, cells ...int) func(int) string {
	return func(cell int) string {
		if slices.Contains(cells, cell) {
			return label
		}
		return ""
	}
}

func wildFrom(first int) func(int) string {
	return func(cell int) string {
		if cell >= first {
			return "?"
		}
		return ""
	}
}

var classes = []class{
	{"open", 4, 4, at("")},
	{"open", 5, 5, at("")},
	{"open", 10, 8, at("")},
	{"narrow", 3, 14, at("")},
	{"thin", 2, 36, at("")},
	{"huge", 40, 40, at("")},
	{"walls", 6, 6, at("@", 8, 15, 19, 27)},
	{"walls", 10, 10, at("@", 12, 27, 44, 45, 63, 78)},
	{"two like tiles", 7, 7, at("1", 0, 30, 31)},
	{"like tiles", 8, 8, func(cell int) string { return strconv.Itoa(1 + cell/8) }},
	{"some wildcards", 9, 9, wildFrom(54)},
	{"mostly wildcards", 6, 6, wildFrom(4)},
	{"gaps", 8, 7, at("0", 0, 20)},
	{"gaps and walls", 6, 6, func(cell int) string { return at("0", 0)(cell) + at("@", 14, 21)(cell) }},
}

// goal returns the class's goal, or with labelled, a board that meets it.
func (c class) goal(t *testing.T, labelled bool) slide.Goal {
	var text strings.Builder
	for cell := range c.width * c.height {
		label := c.label(cell)
		if cell == c.width*c.height-1 {
			label = "0"
		} else if label == "" || label == "?" && labelled {
			label = strconv.Itoa(cell + 1)
		}
		text.WriteString(label + map[bool]string{true: "\n", false: " "}[cell%c.width == c.width-1])
	}
	goal, err := slide.ParseGoal(text.String())
	if err != nil {
		t.Fatal(err)
	}
	return goal
}

const nearMoves = 22

// The lengths and bounds at a fixed effort are the same on every machine, so a change in them is a change
// in some engine or in how the time is shared among them.
func TestLengthsAreAsRecorded(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	solver, err := slide.NewSolver(slide.WithThreads(1), slide.WithCache(""))
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, c := range classes {
		for _, near := range []bool{true, false} {
			goal := slide.WithGoal(c.goal(t, false))
			options, where := []slide.Option{slide.WithGoal(c.goal(t, true)), slide.WithSeed(1)}, "far"
			if near {
				options, where = append(options, slide.WithWalk(nearMoves)), "near"
			}
			b, err := slide.Scramble(t.Context(), c.width, c.height, options...)
			if err != nil {
				t.Fatal(c.name, err)
			}
			fmt.Fprintf(&got, "%dx%d %s, %s:", c.width, c.height, c.name, where)
			var single int
			for _, metric := range []slide.Metric{slide.Single, slide.Multi} {
				less, _ := solver.Solve(t.Context(), b, goal, slide.WithMetric(metric), slide.WithEffort(1))
				sol, err := solver.Solve(t.Context(), b, goal, slide.WithMetric(metric), slide.WithEffort(2))
				if metric == slide.Single {
					single = sol.Length
				}
				worseThanLess := less.Found && sol.Length > less.Length || sol.LowerBound < less.LowerBound
				if err != nil || worseThanLess || near && sol.Length > min(single, nearMoves) {
					t.Errorf("%v, %v: %d moves (%v), %d with less effort, and %d single ones", b, metric, sol.Length, err, less.Length, single)
				}
				fmt.Fprintf(&got, " %v %d, at least %d;", metric, sol.Length, sol.LowerBound)
			}
			got.WriteString("\n")
		}
	}
	testenv.Recorded(t, "lengths.txt", got.String(), *update)
}
