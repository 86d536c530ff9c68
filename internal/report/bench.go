package report

import (
	"fmt"

	"github.com/slide/slide/internal/bench"
	"github.com/slide/slide/internal/phrase"
)

var benchColumns = []string{
	"case", "boards", "proven", "nodes", "moves", "manhattan", "known",
	"table_seconds", "seconds", "first_seconds", "longest_seconds",
}

// Bench writes one row of measurements.
func (w *Writer) Bench(r *bench.Result) {
	if f := &w.fields; w.Format != "text" {
		f.Begin(benchColumns)
		f.String("case", r.Name)
		for i, n := range []int64{int64(r.Boards), int64(r.Proven), r.Nodes, r.Moves, r.Manhattan, r.Known} {
			f.Int(benchColumns[1+i], n)
		}
		f.Seconds("table_seconds", r.Tables)
		f.Seconds("seconds", r.Solving)
		f.Seconds("first_seconds", r.First)
		f.Seconds("longest_seconds", r.Longest)
		f.End()
		return
	}
	const row = "%-28s %9s %9s %8s %8s %14s %8s  %s\n"
	w.written++
	if w.written == 1 {
		fmt.Fprintf(w.out, row, "case", "boards", "proven", "tables", "solving", "nodes", "ns/node", "mean length")
	}
	length := fmt.Sprintf("%.2f", float64(r.Moves)/float64(r.Boards))
	switch {
	case r.Proven == r.Boards:
	case r.Known > 0:
		length += fmt.Sprintf(", %.2f%% over the shortest", 100*(float64(r.Moves)/float64(r.Known)-1))
	default:
		length += fmt.Sprintf(", %.3f x Manhattan", float64(r.Moves)/float64(r.Manhattan))
	}
	if r.Time > 0 {
		length += fmt.Sprintf("; first in %s, last in %s", Time(r.First), Time(r.Longest))
	}
	fmt.Fprintf(w.out, row, phrase.Printable(r.Name), phrase.Number(r.Boards), phrase.Number(r.Proven),
		Time(r.Tables), Time(r.Solving), phrase.Number(r.Nodes),
		fmt.Sprintf("%.1f", float64(r.Solving)/float64(max(1, r.Nodes))), length)
}
