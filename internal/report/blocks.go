package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/phrase"
)

// Origin returns where a block puzzle came from, as an Entry with no board.
func Origin(e *blocks.Entry) *slide.Entry {
	return &slide.Entry{ID: e.ID, Source: e.Source, Line: e.Line}
}

// blocksColumns returns those of a record that has some fields of its own.
func blocksColumns(own ...string) []string {
	return slices.Concat([]string{"id", "size", "board", "goal", "rules", "along", "metric"}, own, []string{"gates", "goal_means"})
}

var (
	solvedColumns    = blocksColumns("solvable", "length", "lower_bound", "optimal", "moves", "nodes", "seconds", "reason", "error", "line", "file")
	generatedColumns = blocksColumns("length")
)

// beginBlocks is begin for a block puzzle, whose record endBlocks must end.
func (w *Writer) beginBlocks(columns []string, e *blocks.Entry, metric blocks.Metric, err error) bool {
	if !w.open(columns, Origin(e), err) {
		return false
	}
	f, p := &w.fields, e.Puzzle
	f.String("size", Size(p))
	f.String("board", p.String())
	f.String("goal", p.GoalString())
	if f.String("rules", string(p.Rules())); p.AlongString() != "" {
		f.String("along", p.AlongString())
	}
	f.String("metric", string(metric))
	return true
}

func (w *Writer) endBlocks(p blocks.Puzzle) {
	w.gateFields(p)
	w.fields.End()
}

func (w *Writer) gateFields(p blocks.Puzzle) {
	if gates := p.GatesString(); gates != "" {
		w.fields.String("gates", gates)
	}
	if p.GoalMeans() != blocks.Named {
		w.fields.String("goal_means", string(p.GoalMeans()))
	}
}

// BlockSpellings are the ways to write the moves of blocks. The first is the default.
var BlockSpellings = []string{"letters", "signed"}

func (w *Writer) blockMoves(s *blocks.Solution) []string {
	all := make([]string, len(s.Moves))
	for i, m := range s.Moves {
		all[i] = w.blockMove(s.Start, m)
	}
	return all
}

func (w *Writer) blockMove(p blocks.Puzzle, m blocks.Move) string {
	if w.Spelling == "signed" {
		return p.Signed(m)
	}
	return m.String()
}

// Blocks writes the answer for one block puzzle.
func (w *Writer) Blocks(a *blocks.Answer) {
	s := &a.Solution
	bare := s.Found && a.Err == nil // whether the moves may stand with nothing to say that they are unproven
	switch w.Format {
	case "text":
		w.blocksText(a)
	case "moves":
		if bare {
			w.out.WriteString(strings.Join(w.blockMoves(s), " ") + "\n")
		} else {
			w.out.WriteString(verdictWord(a.Err) + "\n")
		}
	case "boards":
		var boards []string
		for p := range s.Boards() {
			boards = append(boards, string(appendJSON(nil, p.String())))
		}
		if bare || ExitCode(a.Err) == ExitUnsolvable {
			w.out.WriteString("[" + strings.Join(boards, ",") + "]\n")
		} else {
			w.out.WriteString("null\n")
		}
	default:
		if w.blocksFields(solvedColumns, a) {
			w.endBlocks(a.Entry.Puzzle)
		}
	}
}

// blocksFields begins an answer's record, and reports whether it is still to be ended.
func (w *Writer) blocksFields(columns []string, a *blocks.Answer) bool {
	f, s := &w.fields, &a.Solution
	if !w.beginBlocks(columns, &a.Entry, s.Metric, a.Err) {
		return false
	}
	if w.solvable(s.Found, a.Err); s.Found {
		f.Int("length", int64(len(s.Moves)))
	}
	if ExitCode(a.Err) != ExitUnsolvable {
		f.Int("lower_bound", int64(s.LowerBound))
	}
	if s.Found {
		f.Bool("optimal", s.Optimal)
		f.Words("moves", slices.Values(w.blockMoves(s)))
	}
	f.Int("nodes", s.Positions)
	if f.Seconds("seconds", s.Elapsed); a.Err != nil {
		f.String("reason", w.reason(a.Err))
	}
	return true
}

// BlocksHeadline is [Headline] for a block puzzle.
func BlocksHeadline(s *blocks.Solution) string {
	return headline(s.Found, s.Optimal, len(s.Moves), s.LowerBound, "move")
}

// drawBlocks returns a title and the rows of a grid of a puzzle, with their columns aligned.
func drawBlocks(title string, p blocks.Puzzle, grid string) []string {
	rows, widest := []string{title}, 1
	for _, piece := range p.Pieces() {
		widest = max(widest, Width(piece.Name))
	}
	for row := range strings.SplitSeq(grid, "/") {
		cells := p.Split(row)
		for x, cell := range cells {
			cells[x] = strings.Repeat(" ", max(0, widest-Width(cell))) + cell
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return rows
}

var metricMeanings = map[blocks.Metric]string{
	blocks.PerPiece:    "one piece along any path",
	blocks.PerStraight: "one piece in a line",
	blocks.PerStep:     "one piece one cell",
}

func (w *Writer) blocksHeading(e *blocks.Entry, metric blocks.Metric) {
	w.title(Origin(e))
	w.sideBySide(drawBlocks("Board", e.Puzzle, e.Puzzle.String()), drawBlocks("Goal", e.Puzzle, e.Puzzle.GoalString()))
	w.say("Rules: %s. Metric: %s, in which a move is %s.", e.Puzzle.Rules(), metric, metricMeanings[metric])
	cells := map[string][]string{}
	for _, g := range e.Puzzle.Gates() {
		cells[g.Pieces] = append(cells[g.Pieces], fmt.Sprintf("(%d, %d)", g.Cell/e.Puzzle.Width(), g.Cell%e.Puzzle.Width()))
	}
	for _, pieces := range slices.Sorted(maps.Keys(cells)) {
		if names := strings.Join(e.Puzzle.Split(pieces), ", "); len(cells) == 1 {
			w.say("Only %s may cross a gate, which is drawn as -.", names)
		} else {
			w.say("Only %s may cross the - at (row, column) %s, counted from 0.", names, strings.Join(cells[pieces], ", "))
		}
	}
	if e.Puzzle.GoalMeans() == blocks.AnyLikePiece {
		w.say("Any like piece will do for each of the goal's.")
	}
}

func (w *Writer) blocksText(a *blocks.Answer) {
	s := &a.Solution
	if ExitCode(a.Err) == ExitBadInput {
		return
	}
	switch w.blocksHeading(&a.Entry, s.Metric); {
	case ExitCode(a.Err) == ExitUnsolvable:
		w.say("%s: %v.", w.bold("Unsolvable"), a.Err)
	case !s.Found:
		w.say("%s: %s.", w.bold("No answer"), w.reason(a.Err))
	default:
		w.say("%s (%s, %s).", w.bold(BlocksHeadline(s)), Time(s.Elapsed), phrase.Count(s.Positions, "position"))
	}
	if len(s.Moves) > 0 {
		w.blockSteps(s)
	}
	if s.Found && a.Err != nil {
		w.say("%s: %s.", w.bold("Not proven shortest"), w.reason(a.Err))
	}
}

// blockSteps draws the board after each move, and then lists the moves.
func (w *Writer) blockSteps(s *blocks.Solution) {
	moves := w.blockMoves(s)
	if w.Spelling == "signed" {
		w.say("Each move is a piece and how far it slides, + being right or down, above the board it leaves:")
	} else {
		w.say("Each move is a piece and the way it slides, a letter a cell, above the board it leaves:")
	}
	w.out.WriteByte('\n')
	var drawings [][]string
	across := 0
	for i, p := range slices.Collect(s.Boards())[1:] {
		drawing := drawBlocks(fmt.Sprintf("%d. %v", i+1, moves[i]), p, p.String())
		width := max(10, Width(drawing[0]), Width(drawing[1]))
		if drawing[0] += strings.Repeat(" ", width-Width(drawing[0])); across > 0 && across+width > cmp.Or(w.Columns, 80) {
			w.sideBySide(drawings...)
			drawings, across = nil, 0
		}
		drawings, across = append(drawings, drawing), across+width+4
	}
	w.sideBySide(drawings...)
	w.say("%s", strings.Join(moves, " "))
}

// BlocksCensus writes the census of one block puzzle, or why there is none.
func (w *Writer) BlocksCensus(e *blocks.Entry, c *blocks.Census, err error) {
	f := &w.fields
	if w.Format != "text" {
		if !w.beginBlocks(nil, e, c.Metric, err) {
			return
		}
		if err != nil {
			f.String("reason", w.reason(err))
		} else {
			f.Int("positions", c.Positions)
			f.Literal("from_start", list(c.FromStart))
			if f.Bool("solvable", c.ToGoal != nil); c.ToGoal != nil {
				f.Literal("to_goal", list(c.ToGoal))
				f.Int("longest", int64(len(c.ToGoal)-1))
				f.String("hardest", c.Hardest.String())
			}
		}
		w.endBlocks(e.Puzzle)
		return
	}
	if ExitCode(err) == ExitBadInput {
		return
	}
	switch w.blocksHeading(e, c.Metric); {
	case err != nil:
		w.say("%s: %s.", w.bold("No answer"), w.reason(err))
	case c.ToGoal == nil:
		w.say("%s can be reached, and none is the goal. By moves from the start:", w.bold(phrase.Count(c.Positions, "position")))
		w.chart("positions", c.FromStart)
	default:
		w.say("%s can be reached. By moves from the goal:", w.bold(phrase.Count(c.Positions, "position")))
		w.chart("positions", c.ToGoal)
		w.sideBySide(drawBlocks(fmt.Sprintf("The hardest start takes %s:", phrase.Count(len(c.ToGoal)-1, "move")), c.Hardest, c.Hardest.String()))
		w.say("%v", c.Hardest)
	}
}

// Generated writes a new block puzzle that takes so many moves.
func (w *Writer) Generated(e *blocks.Entry, metric blocks.Metric, moves int) {
	if w.Format == "text" {
		w.out.WriteString(e.Puzzle.String() + "\n")
		return
	}
	w.beginBlocks(generatedColumns, e, metric, nil)
	w.fields.Int("length", int64(moves))
	w.endBlocks(e.Puzzle)
}
