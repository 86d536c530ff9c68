package report

import (
	"fmt"

	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/phrase"
)

var blocksVerdictColumns = append(
	blocksColumns("correct", "length", "legal", "illegal_move", "solves", "solvable", "shortest", "excess", "reason", "error", "line", "file"),
	"first_waste", "reached", "distance_left", "set")

// BlocksVerdict is [Writer.Verdict] for a block puzzle.
func (w *Writer) BlocksVerdict(g *blocks.Graded, brief bool) {
	v, reason := &g.Verdict, w.blocksFindings(g)
	switch {
	case w.Format != "text" && blocksUnplayed(g):
		w.unreadableRecord(blocksVerdictColumns, Origin(&g.Entry), g.Err)
	case w.Format != "text":
		w.blocksVerdictRecord(g, reason)
	case brief:
		w.verdictLine(Origin(&g.Entry), reason)
	case ExitCode(g.Err) != ExitBadInput:
		w.blocksHeading(&g.Entry, v.Best.Metric)
		w.say("%s", reason)
	}
}

func (w *Writer) blocksVerdictRecord(g *blocks.Graded, reason string) {
	f, v := &w.fields, &g.Verdict
	w.beginBlocks(blocksVerdictColumns, &g.Entry, v.Best.Metric, nil)
	w.correct(v.Correct, g.Err)
	f.Int("length", int64(v.Length))
	if !v.Claimed {
		w.legality(v.Illegal, v.Solves)
	}
	w.solvable(v.Solves || v.Best.Found, v.BestErr)
	if v.Best.Optimal {
		f.Int("shortest", int64(len(v.Best.Moves)))
	}
	if v.Best.Optimal && v.Solves {
		f.Int("excess", int64(v.Length-len(v.Best.Moves)))
	}
	f.String("reason", reason)
	if w.gateFields(g.Entry.Puzzle); v.FirstWaste > 0 {
		f.Int("first_waste", int64(v.FirstWaste))
	}
	if !v.Claimed && !v.Solves {
		w.unfinished(v.End.String(), v.Left, v.LeftProven)
	}
	if v.NotSet {
		f.Bool("set", false)
	}
	f.End()
}

// blocksUnplayed is unplayed for a block puzzle.
func blocksUnplayed(g *blocks.Graded) bool { return g.Err != nil && g.Verdict.End.Width() == 0 }

// blocksFindings returns a verdict in words.
func (w *Writer) blocksFindings(g *blocks.Graded) string {
	if blocksUnplayed(g) {
		return w.unjudged(g.Err)
	}
	v := &g.Verdict
	shortest := len(v.Best.Moves)
	var found string
	switch {
	case v.NotSet:
		return notSet
	case v.Claimed:
		found = claim(v.Length, true)
	case v.Illegal > 0:
		found = fmt.Sprintf("move %d is illegal: %s", v.Illegal, v.Fault)
	case !v.Solves:
		found = fmt.Sprintf("after %s the board is %v, not the goal", phrase.Count(v.Length, "legal move"), v.End)
	case v.Best.Optimal && v.Length > shortest:
		found = fmt.Sprintf("the goal is reached in %s, which is %d more than the shortest", phrase.Count(v.Length, "legal move"), v.Length-shortest)
	default:
		found = "the goal is reached in " + phrase.Count(v.Length, "legal move")
	}
	best := fmt.Sprintf("The shortest solution has %s.", phrase.Count(shortest, "move"))
	if !v.Best.Optimal {
		best = sentence(w.reason(v.BestErr))
	}
	if v.LeftProven && !v.Solves && v.Length > 0 && !v.Claimed {
		best = fmt.Sprintf("From there it takes %s. %s", phrase.Count(v.Left, "more move"), best)
	}
	if v.FirstWaste > 0 {
		best += fmt.Sprintf(" Move %d is the first that wastes anything.", v.FirstWaste)
	}
	return fmt.Sprintf("%s: %s. %s", judgement(v.Correct, g.Err), found, best)
}
