package tiles

import (
	"cmp"
	"slices"
	"strings"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/text/lines"
)

// A reading is one way to take a board's text: tokens in a rectangle.
type reading struct {
	name          string // for messages: what it takes the text for, and the option that asks for it
	width, height int
	tokens        []string
	id            string // the leading index, if it takes one

	// A far-fetched reading discards or cuts up tokens. It counts only if the board marks its
	// gap, and its tiles are valid without Options.Free.
	farFetched bool

	err   *lines.Error // why the tokens make no rectangle
	doubt *lines.Error // why it needs a flag even if it is valid; it can still make another reading ambiguous
}

func (r reading) named(name string) reading {
	r.name = name
	return r
}

// A candidate is a reading that proved valid.
type candidate struct {
	reading
	grid Grid
	goal *Grid // the goal that follows from the number that WithGap names, if any
	rank int   // the highest wins: 2 for a Plain grid, and 1 more for a marked gap
}

// decide returns the one reading that is a valid board, or an error if there are none or several. In
// a list, habit names the reading that was chosen for the line before, and breaks a tie.
func decide(readings []reading, o Options, habit string) (candidate, *lines.Error) {
	var best []candidate
	var failure *lines.Error
	for _, r := range readings {
		c, err := r.try(o)
		switch {
		case err != nil:
			if failure == nil || habit != "" && r.name == habit {
				failure = err
			}
		case len(best) == 0 || c.rank > best[0].rank:
			best = []candidate{c}
		case c.rank == best[0].rank && !slices.ContainsFunc(best, func(b candidate) bool { return b.grid.equal(c.grid) }):
			best = append(best, c)
		}
	}
	if i := slices.IndexFunc(best, func(c candidate) bool { return habit != "" && c.name == habit }); i >= 0 {
		best = best[i : i+1]
	}
	switch len(best) {
	case 0:
		return candidate{}, failure
	case 1:
		return best[0], best[0].doubt
	}
	names := make([]string, len(best))
	for i, c := range best {
		names[i] = c.name
	}
	return candidate{}, lines.Errorf("this could be %s; say which", option.Text(strings.Join(names, ", or ")))
}

// try makes the reading's grid, if it is a valid board.
func (r reading) try(o Options) (candidate, *lines.Error) {
	if err := r.checkShape(o); err != nil {
		return candidate{}, err
	}
	if r.farFetched {
		o = o.strict()
	}
	labels, marked := r.labels(o)
	if r.farFetched && !marked {
		return candidate{}, errNoGap()
	}
	g, err := newGrid(r.width, r.height, labels)
	if err != nil {
		return candidate{}, err
	}
	if !slices.Contains(g.Cells, Gap) && (!o.Free || !g.hasWildcard()) {
		return candidate{}, explainNoGap(g, o)
	}
	c := candidate{reading: r, grid: g}
	if marked {
		c.rank++
	}
	if o.Goal != nil {
		return c, g.misfit(*o.Goal)
	}
	if err := r.checkPlain(g, o); err == nil {
		c.rank += 2
	} else {
		c.goal = g.numberedGoal(value(o.gapToken()))
		if c.goal != nil && o.impliesGoal && o.gapToken() != "0" {
			c.rank += 2
		} else if !o.Free {
			return candidate{}, err
		}
	}
	return c, nil
}

func (r reading) checkShape(o Options) *lines.Error {
	if r.err != nil || r.doubt != nil {
		return r.err
	}
	if err := checkSize(r.width, r.height); err != nil {
		return err
	}
	switch width, height := o.size(); {
	case width == 0 && min(r.width, r.height) == 1:
		return lines.Errorf("the board is a single row or column; if that is meant, give {WithSize %dx%d}", r.width, r.height)
	case width > 0 && (r.width != width || r.height != height):
		return lines.Errorf("the board is %dx%d, but %s is %dx%d; correct one or the other (sizes are WIDTHxHEIGHT)",
			r.width, r.height, o.sizeSource(), width, height)
	}
	return nil
}

// labels returns the tokens as FromLabels takes them, and whether the gap was
// marked.
func (r reading) labels(o Options) (labels []string, marked bool) {
	labels = make([]string, len(r.tokens))
	for i, token := range r.tokens {
		labels[i] = Canonical(token)
	}
	lettered := o.Input == inputLetters || o.Goal != nil && slices.ContainsFunc(o.Goal.Labels, hasLetter)
	if o.Input == inputHex || !lettered && isHex(labels) {
		gap := o.gapToken() // it may be a letter, so clear it before letters become numbers
		clearAll(labels, func(token string) bool { return strings.EqualFold(token, gap) })
		fromHex(labels)
	}
	return labels, clearGaps(labels, o)
}

// checkPlain is Grid.Plain, but also refuses two things that are legal and yet far more often
// mistakes: a word among numbers, and a tile 0 on a board that has a blank cell too.
func (r reading) checkPlain(g Grid, o Options) *lines.Error {
	numbers := g.numbers()
	if numbers > 0 && g.Labels[0] == "0" && (slices.Contains(r.tokens, "") || numbers == 1 && len(g.Labels) > 1) {
		return errZeroAndGap(g)
	}
	if numbers == 0 || numbers == len(g.Labels) || o.Input == inputLetters {
		return g.whyNotPlain()
	}
	word := g.Labels[numbers]
	cell := g.find(word)
	if digitValue(word) < 0 {
		return cmp.Or(g.whyNotPlain(),
			g.errorf(cell, "%s at %s is not a number, and tile %d is missing; change it, or give {WithInput letters} if it is a label",
				lines.Show(word), g.place(cell), g.missing()))
	}
	if o.Input == inputHex {
		return g.errorf(cell, "%s at %s is tile %d, too high for %d cells; correct it",
			lines.Show(word), g.place(cell), digitValue(word), len(r.tokens))
	}
	return g.errorf(cell, "%s at %s is a letter among numbers; correct it, or give {WithInput hex} or {WithInput letters}",
		lines.Show(word), g.place(cell))
}
