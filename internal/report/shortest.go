package report

import (
	"math/big"

	"github.com/dustin/go-humanize"

	"github.com/slide/slide/internal/puzzle"
)

// Another writes one of a board's shortest solutions, or the error that ends the list of them.
// It comes after n others.
func (w *Writer) Another(a *puzzle.Answer, n int) {
	switch {
	case w.Format != "text" || n == 0:
		w.Answer(a)
	case a.Err != nil:
		w.say("The list is incomplete: %s.", w.reason(a.Err))
	default:
		w.abridged(a)
	}
}

// NoMore ends a complete list of n shortest solutions.
func (w *Writer) NoMore(n int) {
	if w.Format == "text" {
		w.total(big.NewInt(int64(n)))
	}
}

func (w *Writer) total(count *big.Int) {
	if count.Cmp(big.NewInt(1)) == 0 {
		w.say("That is the only shortest solution.")
	} else {
		w.say("There are %s shortest solutions.", humanize.BigComma(count))
	}
}
