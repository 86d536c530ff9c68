// Package answerkey says whether an answer is to one of the puzzles that a class was set.
package answerkey

// Key is the puzzles that were set, each as a text that is equal for equal puzzles. The zero Key has none.
type Key struct {
	ids map[string]bool
	set map[[2]string]bool // an id or "", and a puzzle
}

// Add records a puzzle, which may have an id.
func (k *Key) Add(id, puzzle string) {
	if k.set == nil {
		k.ids, k.set = map[string]bool{}, map[[2]string]bool{}
	}
	k.ids[id], k.set[[2]string{id, puzzle}], k.set[[2]string{"", puzzle}] = true, true, true
}

// Allows reports whether a puzzle was set. An id that the key has must go with one of its own.
func (k *Key) Allows(id, puzzle string) bool {
	if !k.ids[id] {
		id = ""
	}
	return k.set[[2]string{id, puzzle}]
}
