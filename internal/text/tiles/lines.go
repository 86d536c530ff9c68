package tiles

import (
	"errors"
	"io"
	"iter"
)

// Lines yields the lines of a text file however it was saved, as UTF-8 with look-alike
// characters folded, for readers of other kinds of puzzle.
func Lines(r io.Reader) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for s := newScanner(r); ; {
			line, err := s.next()
			if errors.Is(err, io.EOF) || !yield(fold(decodeLine(line)), err) {
				return
			}
		}
	}
}
