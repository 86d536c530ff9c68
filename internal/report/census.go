package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
)

// shownHardest is how many of the hardest boards text lists.
const shownHardest = 20

// Census writes the boards at each distance.
func (w *Writer) Census(c *slide.Census) {
	f := &w.fields
	switch w.Format {
	case "csv":
		for distance, n := range c.Counts {
			f.Begin([]string{"distance", "boards"})
			f.Int("distance", int64(distance))
			f.Int("boards", n)
			f.End()
		}
	case "json":
		f.Begin(nil)
		f.String("size", Size(c.Goal.Width(), c.Goal.Height()))
		f.String("goal", c.Goal.String())
		f.String("metric", c.Metric.String())
		f.Bool("complete", c.Complete)
		f.Int("boards", c.Total())
		f.Int("longest", int64(len(c.Counts)-1))
		f.Literal("mean", decimal(c.Mean(), 4))
		f.JSON("counts", c.Counts)
		f.JSON("hardest", append([]slide.Board{}, c.Hardest...))
		f.End()
	default:
		w.censusText(c)
	}
}

func (w *Writer) censusText(c *slide.Census) {
	last := len(c.Counts) - 1
	size := Size(c.Goal.Width(), c.Goal.Height())
	w.say("Boards of %s by %v-tile moves from the goal %s:", size, c.Metric, abridge(c.Goal.String()))
	w.chart("boards", c.Counts)
	if !c.Complete {
		w.say("%s within %s; there may be more beyond.", phrase.Count(c.Total(), "board"), phrase.Count(last, "move"))
		return
	}
	w.say("%s, at a mean of %.2f moves. The hardest, at %d:", w.bold(phrase.Count(c.Total(), "board")), c.Mean(), last)
	for _, b := range c.Hardest[:min(len(c.Hardest), shownHardest)] {
		w.say("%s", abridge(b.String()))
	}
	if more := c.Counts[last] - shownHardest; more > 0 {
		w.say("and %s more", phrase.Number(more))
	}
}

// BlocksCensus writes the census of one block puzzle and its hardest position, or why there is none.
func (w *Writer) BlocksCensus(e *puzzle.Entry, c *blocks.Census, hardest puzzle.Puzzle, err error) {
	if w.Format == "json" {
		w.blocksCensusRecord(e, c, err)
		return
	}
	if ExitCode(err) == ExitBadInput {
		return
	}
	w.heading(e)
	positions := w.bold(phrase.Count(c.Positions, "position"))
	switch {
	case err != nil:
		w.say("%s: %s.", w.bold("No answer"), w.reason(err))
	case c.ToGoal == nil:
		w.say("%s can be reached, and none is the goal. By moves from the start:", positions)
		w.chart("positions", c.FromStart)
	default:
		w.say("%s can be reached. By moves from the goal:", positions)
		w.chart("positions", c.ToGoal)
		w.sideBySide(draw(fmt.Sprintf("The hardest start takes %s:", phrase.Count(len(c.ToGoal)-1, "move")), hardest))
		w.say("%v", c.Hardest)
	}
}

func (w *Writer) blocksCensusRecord(e *puzzle.Entry, c *blocks.Census, err error) {
	if !w.begin(answerLayout, e, err) {
		return
	}
	f := &w.fields
	w.shortfall(err)
	if err == nil {
		f.Int("positions", c.Positions)
		f.JSON("from_start", c.FromStart)
		f.Bool("solvable", c.ToGoal != nil)
	}
	if err == nil && c.ToGoal != nil {
		f.JSON("to_goal", c.ToGoal)
		f.Int("longest", int64(len(c.ToGoal)-1))
		f.String("hardest", c.Hardest.String())
	}
	f.End()
}

// chart writes counts by distance as a table with bars.
func (w *Writer) chart(noun string, counts []int64) {
	most := slices.Max(counts)
	digits := max(len(noun), len(phrase.Number(most)))
	length := 50
	if w.Columns > 0 {
		length = max(5, min(length, w.Columns-digits-11))
	}
	fmt.Fprintf(w.out, "moves  %*s\n", digits, noun)
	for distance, n := range counts {
		eighths := int(max(1, n*int64(8*length)/most))
		bar := strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
		fmt.Fprintf(w.out, "%5d  %*s  %s\n", distance, digits, phrase.Number(n), bar)
	}
	w.out.WriteByte('\n')
}

// abridge cuts text that is far too long for a line.
func abridge(text string) string {
	if runes := []rune(text); len(runes) > 300 {
		return string(runes[:280]) + "…"
	}
	return text
}

// decimal writes a number with at most so many decimals.
func decimal(x float64, decimals int) string {
	text := strconv.FormatFloat(x, 'f', decimals, 64)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}
