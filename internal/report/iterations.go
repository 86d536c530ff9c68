package report

import (
	"fmt"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/phrase"
)

// iteration is a slide.Iteration in a record.
type iteration struct {
	Bound     int     `json:"bound"`
	Nodes     int64   `json:"nodes"`
	Seconds   float64 `json:"seconds"`
	Exhausted bool    `json:"exhausted"`
	Estimated bool    `json:"estimated,omitempty"`
}

func (w *Writer) iterationsField(all []slide.Iteration) {
	list := make([]iteration, len(all))
	for i, it := range all {
		list[i] = iteration{it.Bound, it.Nodes, float64(it.Time.Microseconds()) / 1e6, it.Exhausted, it.Estimated}
	}
	w.fields.JSON("iterations", list)
}

// iterationsText writes a table of iterations.
func (w *Writer) iterationsText(all []slide.Iteration) {
	if len(all) == 0 {
		return
	}
	const row = "%5s  %26s  %s\n"
	fmt.Fprintf(w.out, "\n"+row, "bound", "nodes", "time")
	for _, it := range all {
		nodes, took := phrase.Number(it.Nodes), Time(it.Time)
		switch {
		case it.Estimated:
			nodes, took = "about "+phrase.Number(twoFigures(it.Nodes)), "about "+Roughly(it.Time)
		case !it.Exhausted:
			took += ", for a part of it"
		}
		fmt.Fprintf(w.out, row, phrase.Number(int64(it.Bound)), nodes, took)
	}
}

func twoFigures(n int64) int64 {
	unit := int64(1)
	for n/unit >= 100 {
		unit *= 10
	}
	return (n + unit/2) / unit * unit
}
