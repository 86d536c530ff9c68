package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/textbook"
)

// drawnExpansions is about as big as a tree can be and still be read.
const drawnExpansions = 200

// Tracer writes a search's expansions, as JSON lines or as a Graphviz tree.
type Tracer struct {
	Out      *bufio.Writer
	Graphviz bool

	count, searches int64
}

// Expansion writes one expansion.
func (t *Tracer) Expansion(e textbook.Expansion) {
	t.count++
	if e.ID == 1 {
		t.searches++
	}
	if t.Graphviz {
		t.draw(e)
		return
	}
	f := Fields{Out: t.Out}
	f.Begin(nil)
	f.Int("node", e.ID)
	if e.Parent != 0 {
		f.Int("parent", e.Parent)
		f.String("move", string(e.Move.Dir.Letter()))
	}
	f.String("board", e.Board.String())
	f.Int("g", int64(e.G))
	f.Literal("h", decimal(e.H, 4))
	f.Ints("children", func(yield func(int) bool) {
		for _, child := range e.Children {
			yield(int(child.ID))
		}
	})
	f.End()
}

const graphStart = "digraph search {\n\tnode [shape=box, fontname=\"Courier\"];\n"

var graphvizEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)

func (t *Tracer) draw(e textbook.Expansion) {
	if t.count == 1 {
		t.Out.WriteString(graphStart)
	}
	if t.count > drawnExpansions {
		return
	}
	box := func(n textbook.Node, style, extra string) {
		rows := graphvizEscapes.Replace(strings.Join(align(puzzle.TileSymbols(n.Board), n.Board.Width()), "\n"))
		label := fmt.Sprintf(`%s\ng=%d h=%s%s`, rows, n.G, decimal(n.H, 2), extra)
		fmt.Fprintf(t.Out, "\tn%d_%d [label=\"%s\", style=%s];\n", t.searches, n.ID, label, style)
	}
	box(e.Node, "solid", fmt.Sprintf(`\n#%d`, t.count)) // this replaces the dashed box that it had as a child
	for _, child := range e.Children {
		box(child, "dashed", "")
		fmt.Fprintf(t.Out, "\tn%d_%d -> n%[1]d_%[3]d [label=\" %c\"];\n", t.searches, e.ID, child.ID, child.Move.Dir.Letter())
	}
}

// Close ends the trace, and flushes it.
func (t *Tracer) Close() error {
	if t.Graphviz {
		if t.count == 0 {
			t.Out.WriteString(graphStart)
		} else if t.count > drawnExpansions {
			fmt.Fprintf(t.Out, "\tlabel=\"the first %d of %s expansions\";\n", drawnExpansions, phrase.Number(t.count))
		}
		t.Out.WriteString("}\n")
	}
	return t.Out.Flush()
}
