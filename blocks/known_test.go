package blocks

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// knownRows returns the rows of a list under testdata, each as a map from its column's name.
func knownRows(name string) (rows []map[string]string) {
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/"+name)))), "\n")
	header := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, field := range strings.Split(line, "\t") {
			row[header[i]] = field
		}
		rows = append(rows, row)
	}
	return rows
}

// known.tsv has puzzles from Generate, and random boards with walls and odd shapes. A column for
// each metric has the length of the shortest solution, or -1 if there is none.
func TestKnownLengths(t *testing.T) {
	entries := slices.Collect(Read(strings.NewReader(string(must(os.ReadFile("testdata/known.tsv")))), Reading{}))
	solvers := []*Solver{NewSolver(Limits{Threads: 1}), NewSolver(Limits{Threads: 3})}
	for i, row := range knownRows("known.tsv") {
		p := must(entries[i].Puzzle, entries[i].Err)
		for _, metric := range metrics {
			var answers []string
			for _, s := range solvers {
				sol, err := s.Solve(t.Context(), p, metric)
				got := len(sol.Moves)
				if _, unsolvable := errors.AsType[*UnsolvableError](err); unsolvable {
					got, err = -1, nil
				}
				if want := row["by_"+string(metric)]; err != nil || strconv.Itoa(got) != want {
					t.Errorf("%s, %s: %d moves (%v), want %s", row["id"], metric, got, err, want)
				}
				answers = append(answers, fmt.Sprint(sol.Moves, sol.Positions))
			}
			if answers[0] != answers[1] {
				t.Errorf("%s, %s: the answer depends on the threads: %v", row["id"], metric, answers)
			}
		}
	}
}

func TestKnownLengthsByPlainSearch(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for _, row := range knownRows("known.tsv") {
		along := row["along"]
		if row["rules"] == "rush-hour" {
			along = row["board"]
		}
		for _, metric := range metrics {
			got := textDistance(row["board"], row["goal"], along, string(metric))
			if want := row["by_"+string(metric)]; strconv.Itoa(got) != want {
				t.Errorf("%s, %s: %d moves, want %s", row["id"], metric, got, want)
			}
		}
	}
}

// textDistance is breadth-first search on the text of a board, which shares no code with the
// engines or the rules. It returns -1 if the goal cannot be reached.
func textDistance(board, goal, along, metric string) int {
	seen := map[string]bool{anonymous(board, goal, along): true}
	for depth, layer := 0, []string{board}; len(layer) > 0; depth++ {
		var next []string
		for _, b := range layer {
			if shows(b, goal) {
				return depth
			}
			for _, after := range textMoves(b, along, metric) {
				if key := anonymous(after, goal, along); !seen[key] {
					seen[key], next = true, append(next, after)
				}
			}
		}
		layer = next
	}
	return -1
}

func isClassic(c byte) bool { return 'A' <= c && c <= 'Z' }

func shows(board, goal string) bool {
	for i := range len(goal) {
		if isClassic(goal[i]) && board[i] != goal[i] {
			return false
		}
	}
	return true
}

// anonymous renames, in reading order, the pieces that move freely and are not in the goal.
func anonymous(board, goal, along string) string {
	key := []byte(board)
	for i, c := range key {
		if isClassic(c) && strings.IndexByte(goal, c) < 0 && strings.IndexByte(along, c) < 0 {
			key[i] = byte(128 + strings.IndexByte(board, c))
		}
	}
	return string(key)
}

func textMoves(board, along, metric string) (after []string) {
	down := strings.IndexByte(board, '/') + 1
	for i := range len(board) {
		name := board[i]
		if !isClassic(name) || strings.IndexByte(board, name) < i {
			continue
		}
		offsets := []int{-1, 1, -down, down}
		if strings.IndexByte(along, name) >= 0 {
			if board[i+1] == name {
				offsets = offsets[:2]
			} else {
				offsets = offsets[2:]
			}
		}
		stops := []string{board}
		var walk func(from string, offsets []int)
		walk = func(from string, offsets []int) {
			for _, offset := range offsets {
				if to, ok := textStep(from, name, offset); ok && !slices.Contains(stops, to) {
					stops = append(stops, to)
					switch metric {
					case "piece":
						walk(to, offsets)
					case "straight":
						walk(to, []int{offset})
					}
				}
			}
		}
		walk(board, offsets)
		after = append(after, stops[1:]...)
	}
	return after
}

// textStep shifts a piece by some characters. The slashes between the rows stop it, as walls do.
func textStep(board string, name byte, offset int) (string, bool) {
	var cells []int
	for i := range len(board) {
		if board[i] != name {
			continue
		}
		if to := i + offset; to < 0 || to >= len(board) || board[to] != '.' && board[to] != name {
			return "", false
		}
		cells = append(cells, i)
	}
	moved := []byte(board)
	for _, i := range cells {
		moved[i] = '.'
	}
	for _, i := range cells {
		moved[i+offset] = name
	}
	return string(moved), true
}

// People share puzzles by their seed, so a change to seeds.tsv is an upgrade step.
func TestSeedsKeepTheirPuzzles(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for _, row := range knownRows("seeds.tsv") {
		r := Recipe{
			Rules:  Rules(row["rules"]),
			Moves:  must(strconv.Atoi(row["moves"])),
			Metric: Metric(row["metric"]),
			Seed:   must(strconv.ParseUint(row["seed"], 10, 64)),
		}
		if p := must(NewSolver(Limits{}).Generate(t.Context(), r)); p.String() != row["board"] {
			t.Errorf("%+v: %v, want %s", r, p, row["board"])
		}
	}
}
