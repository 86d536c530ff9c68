// Package answerkey has what the marking of answers needs for tiles and blocks alike: whether an answer is to
// one of the puzzles that a class was set, and where it first leaves the shortest solutions.
package answerkey

import "sort"

// FirstWaste returns the first of an answer's legal moves that is on no shortest solution, counting from 1. It returns 0
// if there is none, or if onShortest fails. onShortest reports whether the first made moves begin a shortest solution.
// Once an answer has left the shortest solutions it cannot return to them, so the move can be found by halving.
func FirstWaste(moves, shortest int, onShortest func(made int) (bool, error)) int {
	var err error
	i := sort.Search(min(moves, shortest+1), func(i int) bool {
		on := false
		if i < shortest && err == nil {
			on, err = onShortest(i + 1)
		}
		return !on
	})
	if err != nil || i == moves {
		return 0
	}
	return i + 1
}

// Test returns a function that reports whether an entry is for one of the puzzles that were set. If set is nil, every
// entry is. Describe gives an entry's id, if it has one, and a text that is equal for equal puzzles.
func Test[E any](set *[]E, describe func(E) (id, puzzle string, readable bool)) func(E) bool {
	if set == nil {
		return func(E) bool { return true }
	}
	ids, allowed := map[string]bool{}, map[[2]string]bool{}
	for _, e := range *set {
		if id, puzzle, readable := describe(e); readable {
			ids[id], allowed[[2]string{id, puzzle}], allowed[[2]string{"", puzzle}] = true, true, true
		}
	}
	return func(e E) bool {
		id, puzzle, _ := describe(e)
		if !ids[id] { // only an id that the key knows ties an answer to the puzzles set under it
			id = ""
		}
		return allowed[[2]string{id, puzzle}]
	}
}
