package blocks

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite lengths.txt")

// walk returns a puzzle after some random moves.
func walk(p Puzzle, moves int) Puzzle {
	rng := rand.New(rand.NewPCG(1, 1))
	for range moves {
		legal := p.Moves(PerStep)
		p = must(p.Apply(legal[rng.IntN(len(legal))]))
	}
	return p
}

// The lengths and bounds at a fixed amount of counted work are the same on every machine, so a change in
// them is a change in some engine or in how the time is shared among them.
func TestLengthsAreAsRecorded(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	whole := func(board string, rules Rules) Puzzle { return must(Parse(board, Reading{Rules: rules, Goal: board})) }
	crowded := whole("AABCCD/AABEED/FGGHIJ/FKLHMM/NNL...", Free)
	cars := whole("AAB.CCD.E/F.B.GGD.E/FHH.I.JJJ/KK..I.L../.MNNO.LPP/.M..O.QR./SST.UUQR./V.TWW..YY/V..ZZZ...", RushHour)
	room := whole("AAB...CC../A.B.D..C.E/...DDD...E/FF.....G../FF.HH..GG./"+
		"...H..I.../JJJ...I.KK/..L.M...K./N.L.M.OO../N.....OO.P", Free)
	var got strings.Builder
	for _, c := range []struct {
		name string
		Puzzle
	}{
		{"crowded, near", walk(crowded, 22)}, {"crowded, far", walk(crowded, 20_000)},
		{"cars, near", walk(cars, 22)}, {"cars, far", walk(cars, 3000)},
		{"roomy, near", walk(room, 22)}, {"roomy, far", walk(room, 3000)},
		{"a corridor", roomy},
	} {
		got.WriteString(c.name + ":")
		for _, metric := range []Metric{PerPiece, PerStep} {
			b, end := budget.NewResources(1, 1<<30).Begin(t.Context(), time.Time{}, 3)
			sol, _ := solve(b.Within(400*time.Millisecond), c.Puzzle, metric, request{}) // most end at that limit
			end()
			if strings.HasSuffix(c.name, "near") && (!sol.Found || len(sol.Moves) > 22) {
				t.Errorf("%s, %v: %d moves", c.name, metric, len(sol.Moves))
			}
			length := "none"
			if sol.Found {
				length = fmt.Sprint(len(sol.Moves))
			}
			fmt.Fprintf(&got, " %v %s, at least %d;", metric, length, sol.LowerBound)
		}
		got.WriteString("\n")
	}
	testenv.Recorded(t, "lengths.txt", got.String(), *update)
}
