package report

import (
	"slices"
	"strings"
)

// otherNames are what courses call the textbook algorithms and heuristics.
var otherNames = map[string][]string{
	"bfs":             {"breadth-first"},
	"dfs":             {"depth-first"},
	"iddfs":           {"ids", "dfid", "iterative deepening", "iterative deepening dfs", "iterative deepening depth-first"},
	"bidirectional":   {"bidirectional bfs", "bidirectional breadth-first"},
	"greedy":          {"gbfs", "greedy best-first"},
	"weighted":        {"wa*", "weighted a*"},
	"idastar":         {"ida", "iterative deepening a*"},
	"rbfs":            {"recursive best-first"},
	"misplaced":       {"hamming", "misplaced tile", "misplaced tiles"},
	"manhattan":       {"city block", "taxicab"},
	"linear-conflict": {"linear conflicts"},
	"inversion":       {"inversion distance"},
	"pattern":         {"pdb", "pattern database", "pattern databases"},
}

// SearchName returns the one of some algorithms' or heuristics' names that a user means. If
// there is none, it returns what the user wrote.
func SearchName(written string, names []string) string {
	matches := func(name string) bool { return nameKey(name) == nameKey(written) }
	for _, name := range names {
		if matches(name) || slices.ContainsFunc(otherNames[name], matches) {
			return name
		}
	}
	return written
}

// nameKey drops what does not tell names apart, so that "A* search" and "a-star" are the same.
func nameKey(name string) string {
	key := strings.NewReplacer("*", "star", "-", "", "_", "", " ", "").Replace(strings.ToLower(name))
	return strings.TrimSuffix(strings.TrimSuffix(key, "search"), "distance")
}
