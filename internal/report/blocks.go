package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/puzzle"
)

// This file writes the rules and the moves of blocks as text.

var metricMeanings = map[blocks.Metric]string{
	blocks.PerPiece:    "one piece along any path",
	blocks.PerStraight: "one piece in a line",
	blocks.PerStep:     "one piece one cell",
}

// rulesText states the rules and the metric of a block puzzle.
func (w *Writer) rulesText(b *puzzle.Blocks) {
	p, metric := b.Board, blocks.Metric(b.Header().Metric)
	w.say("Rules: %s. Metric: %s, in which a move is %s.", p.Rules(), metric, metricMeanings[metric])
	cells := map[string][]string{}
	for _, g := range p.Gates() {
		cells[g.Pieces] = append(cells[g.Pieces], fmt.Sprintf("(%d, %d)", g.Cell/p.Width(), g.Cell%p.Width()))
	}
	for _, pieces := range slices.Sorted(maps.Keys(cells)) {
		if names := strings.Join(p.Split(pieces), ", "); len(cells) == 1 {
			w.say("Only %s may cross a gate, which is drawn as -.", names)
		} else {
			w.say("Only %s may cross the - at (row, column) %s, counted from 0.", names, strings.Join(cells[pieces], ", "))
		}
	}
	if along := p.AlongString(); along != "" {
		w.say("These pieces keep to one axis: %s.", along)
	}
	if means := p.GoalMeans(); means == blocks.AnyLikePiece {
		w.say("Any like piece will do for each of the goal's.")
	} else if means != blocks.Named {
		w.say("Within each of these groups, any piece will do for the goal's: %s.", strings.TrimPrefix(string(means), "any-of "))
	}
}

// blockMovesText draws the board after each move, and then lists the moves.
func (w *Writer) blockMovesText(a *puzzle.Answer) {
	if w.Spelling == puzzle.Signed {
		w.say("Each move is a piece and how far it slides, + being right or down, above the board it leaves:")
	} else {
		w.say("Each move is a piece and the way it slides, a letter a cell, above the board it leaves:")
	}
	w.out.WriteByte('\n')
	moves := slices.Collect(a.Words(w.Spelling))
	var drawings [][]string
	across := 0
	for i, p := range slices.Collect(a.Positions())[1:] {
		drawing := draw(fmt.Sprintf("%d. %v", i+1, moves[i]), p)
		width := max(10, Width(drawing[0]), Width(drawing[1]))
		drawing[0] += strings.Repeat(" ", width-Width(drawing[0]))
		if across > 0 && across+width > cmp.Or(w.Columns, 80) {
			w.sideBySide(drawings...)
			drawings, across = nil, 0
		}
		drawings, across = append(drawings, drawing), across+width+gutter
	}
	w.sideBySide(drawings...)
	w.say("%s", strings.Join(moves, " "))
}
