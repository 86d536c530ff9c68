package bench

import (
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite nodes.txt and lengths.txt")

// The counts are the same on every machine, kernel and thread count, so a change in them
// is a change in the search.
func TestNodeCountsAreAsRecorded(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds tables")
	}
	solver, err := slide.NewSolver(slide.WithThreads(1), slide.WithCache(""))
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, c := range Suites[0].Cases {
		r, err := Run(t.Context(), solver, c, 1, false)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&got, "%s: %d nodes, %d moves\n", c.Name, r.Nodes, r.Moves)
	}
	testenv.Recorded(t, "nodes.txt", got.String(), *update)
}

func TestAKnownLengthIsChecked(t *testing.T) {
	solver, _ := slide.NewSolver(slide.WithCache(""))
	b, _ := slide.Parse("8 6 7/2 5 4/3 0 1")
	for known, wrong := range map[string]bool{"29": true, "31": false, "33": true} {
		_, err := Run(t.Context(), solver, Case{Entries: []slide.Entry{{Board: b, Moves: known}}}, 1, true)
		if errors.Is(err, ErrWrong) != wrong {
			t.Errorf("said to take %s: got %v", known, err)
		}
	}
}
