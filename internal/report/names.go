package report

import (
	"slices"
	"strings"

	"github.com/slide/slide/textbook"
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

// SearchNames returns the names of the algorithms, with slide's own first, and those of the heuristics.
func SearchNames() (algorithms, heuristics []string) {
	for _, m := range textbook.Methods() {
		algorithms = append(algorithms, string(m))
	}
	for _, h := range textbook.Heuristics() {
		heuristics = append(heuristics, h.Name)
	}
	return slices.Insert(algorithms, 0, OwnSearch), heuristics
}

// Standardise replaces each name that a user wrote by the one of some algorithms' or heuristics' names that it means.
// If there is none, the error is that of Choose.
func Standardise(what string, written, names []string) error {
	for i, one := range written {
		matches := func(name string) bool { return nameKey(name) == nameKey(one) }
		at := slices.IndexFunc(names, func(name string) bool { return matches(name) || slices.ContainsFunc(otherNames[name], matches) })
		if at < 0 {
			return Choose(what, one, names)
		}
		written[i] = names[at]
	}
	return nil
}

// nameKey drops what does not tell names apart, so that "A* search" and "a-star" are the same.
func nameKey(name string) string {
	key := strings.NewReplacer("*", "star", "-", "", "_", "", " ", "").Replace(strings.ToLower(name))
	return strings.TrimSuffix(strings.TrimSuffix(key, "search"), "distance")
}
