// Known writes the lists of boards with known lengths that the tests prove:
//
//	go run ./tools/known testdata/known
//
// The boards are seeded, so every run writes the same files. Their lengths come from a plain
// search that imports nothing but the standard library, so that no fault in an engine can
// reach them. It takes about half a minute of one core.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// A list says how to make one file.
type list struct {
	name     string
	seed     uint64
	boards   int
	side     int
	parts    [][]int // the tiles of each pattern table
	walk     int     // steps from the goal, or 0 for a uniformly random board
	shortest int     // boards with shorter solutions are passed over
}

var lists = []list{
	{name: "4x4.tsv", seed: 15, boards: 100, side: 4,
		parts: [][]int{{1, 4, 5, 8, 12}, {2, 3, 6, 7, 11}, {9, 10, 13, 14, 15}}},
	{name: "5x5.tsv", seed: 24, boards: 20, side: 5, walk: 64, shortest: 40,
		parts: [][]int{{1, 2, 6, 7}, {3, 4, 8, 9}, {5, 10, 11, 12}, {13, 14, 18, 19}, {15, 16, 20, 21}, {17, 22, 23, 24}}},
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: known FOLDER")
	}
	for _, l := range lists {
		if err := os.WriteFile(filepath.Join(os.Args[1], l.name), []byte(l.text()), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// text draws the list's boards, solves them, and returns the file.
func (l list) text() string {
	rng, s := rand.New(rand.NewPCG(l.seed, 0)), newSolver(l.side, l.parts)
	var text strings.Builder
	text.WriteString("id\tboard\tgoal\tmoves\n")
	for id := 1; id <= l.boards; {
		var b board
		if l.walk > 0 {
			b = walked(l.side, l.walk+rng.IntN(2), rng)
		} else {
			b = shuffled(l.side, rng)
		}
		if length := s.length(b); length >= l.shortest {
			fmt.Fprintf(&text, "%d\t%v\tfirst\t%d\n", id, b, length)
			id++
		}
	}
	return text.String()
}
