package report

import (
	"math/big"

	"github.com/dustin/go-humanize"

	"github.com/slide/slide"
)

// Counted writes an answer with its number of shortest solutions, which is nil if
// that is unknown.
func (w *Writer) Counted(a *slide.Answer, count *big.Int) {
	switch {
	case count == nil:
		w.Answer(a)
	case w.Format == "moves":
		w.out.WriteString(count.String() + "\n")
	case w.Format == "text":
		w.text(a)
		w.total(count)
	default:
		w.countedRecord(a, count.String())
	}
}

// Another writes one of a board's shortest solutions, or the error that ends them,
// after n others.
func (w *Writer) Another(a *slide.Answer, n int) {
	switch {
	case w.Format != "text" || n == 0:
		w.Answer(a)
	case a.Err != nil:
		w.say("The list is incomplete: %s.", w.reason(a.Err))
	default:
		w.abridged(&a.Solution)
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
