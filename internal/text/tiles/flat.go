package tiles

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// flatReadings returns the ways to read a board that shows no rows. The first
// is the likeliest, whose error is reported if all fail.
func flatReadings(text string, o Options) []reading {
	tokens := trimMargins([][]string{split(text, delimiters)})[0]
	switch {
	case len(tokens) > MaxCells+2:
		return []reading{{err: errTooLarge()}}
	case o.Input == inputIndex || o.Input == inputLength:
		return append(annotatedReadings(tokens, o), reading{
			err: lines.Errorf("%s do not make a board with its %s; correct the line, give {WithSize}, or drop {WithInput}",
				phrase.Count(len(tokens), "token"), o.Input),
		})
	case len(tokens) == 1:
		return compactFlatReadings(tokens[0], o)
	}
	readings := append([]reading{flat(tokens, o)}, emptyFieldReadings(text, o)...)
	if o.Input != inputLine {
		readings = append(readings, annotatedReadings(tokens, o)...)
	}
	return append(readings, groupReadings(tokens)...)
}

// flat shapes tokens by the size given, or else as a square. Failing both, they
// stay one row, so that the tiles can still be checked.
func flat(tokens []string, o Options) reading {
	n := len(tokens)
	r := reading{name: phrase.Count(n, "cell") + " ({WithSize WxH})", tokens: tokens}
	r.width, r.height = o.size()
	side := squareSide(n)
	switch {
	case n > MaxCells:
		r.err = errTooLarge()
	case r.width > 0 && r.width*r.height != n:
		r.err = lines.Errorf("found %s, but %s is %dx%d, which has %d; correct one or the other",
			phrase.Count(n, "cell"), o.sizeSource(), r.width, r.height, r.width*r.height)
	case r.width > 0:
	case side > 0:
		r.width, r.height = side, side
	default:
		r.width, r.height = n, 1
		r.doubt, r.err = shapeless(n)
	}
	return r
}

// shapeless explains why n cells that make no square cannot be given a shape. It returns a doubt if
// they may well be a board once its size is given, and an error otherwise.
func shapeless(n int) (doubt, err *lines.Error) {
	var shapes []string
	for width := 2; width <= min(n/2, MaxSide); width++ {
		if n%width == 0 && n/width <= MaxSide {
			shapes = append(shapes, fmt.Sprintf("%dx%d", width, n/width))
		}
	}
	if last := len(shapes) - 1; last > 0 {
		if last > 5 {
			shapes, last = shapes[last/2-2:last/2+4], 5
		}
		return lines.Errorf("%d cells fit %s or %s; give {WithSize WIDTHxHEIGHT}",
			n, strings.Join(shapes[:last], ", "), shapes[last]), nil
	}
	if n < 2 {
		return nil, lines.Errorf("found %s, too few for a board; write rows such as 1 2 3/4 5 6/7 8 0", phrase.Count(n, "cell"))
	}
	err = lines.Errorf("%d cells make no rectangle; "+
		"look for a missing or extra tile, or give {WithSize %[1]dx1} or 1x%[1]d for a single row or column", n)
	if n <= 5 { // a short row is likelier than a 2x2 with an index
		return err, nil
	}
	return nil, err
}

// emptyFieldReadings are for a line that marks no gap. They take an empty field for it, where the usual
// splitting would pass that over: at either end of the line, or between two tabs.
func emptyFieldReadings(text string, o Options) []reading {
	delims := delimiters
	if isTabbed(text) {
		delims = "\t"
	}
	fields := split(text, delims)
	inner := trimMargins([][]string{fields})[0]
	delimited := len(fields) == 1+countAny(text, delims)
	switch {
	case !delimited || len(inner) == 0 || o.Gap != "":
		return nil
	case slices.ContainsFunc(inner, func(token string) bool { return token != "" && isSureGap(Canonical(token)) }):
		return nil
	case slices.Contains(inner, ""):
		return []reading{flat(inner, o)}
	}
	var readings []reading
	if fields[0] == "" {
		readings = append(readings, flat(slices.Concat([]string{""}, inner), o).named("a board with the gap first (write it as 0)"))
	}
	if fields[len(fields)-1] == "" {
		readings = append(readings, flat(slices.Concat(inner, []string{""}), o).named("a board with the gap last (write it as 0)"))
	}
	return readings
}

// isSureGap reports whether a canonical token is so surely the gap that an empty field beside it is not.
func isSureGap(token string) bool { return token == "0" || isGapSymbol(token) || isOneOf(token, "x") }

func countAny(text, chars string) int {
	n := 0
	for _, c := range chars {
		n += strings.Count(text, string(c))
	}
	return n
}

// annotatedReadings takes the first token as an index, the last as the length
// of a solution, or both, as published lists have them.
func annotatedReadings(tokens []string, o Options) []reading {
	n := len(tokens)
	if n < 2 {
		return nil
	}
	index, length := phrase.IsNumber(tokens[0]) && o.Input != inputLength, phrase.IsNumber(tokens[n-1])
	var readings []reading
	add := func(tiles []string, id, name string, least int) {
		if len(tiles) == 1 {
			tiles, least = characters(tiles[0]), 0
			if len(tiles) < 9 && !o.oneLine() {
				return
			}
		}
		r := flat(tiles, o).named(name)
		if r.err != nil || r.doubt != nil {
			return
		}
		r.id, r.farFetched = Canonical(id), true
		// On a board of fewer than least cells, a number too many is more likely a mistake than a length.
		if len(tiles) < least && !o.oneLine() {
			r.doubt = lines.Errorf("there are too many numbers for a %dx%d board; remove the extra, or read the line as %s",
				r.width, r.height, option.Text(name))
		}
		readings = append(readings, r)
	}
	if index {
		add(tokens[1:], tokens[0], "an index and a board ({WithInput index})", 0)
	}
	if index && length {
		add(tokens[1:n-1], tokens[0], "an index, a board and a length ({WithInput index})", 9)
	}
	if length && o.Input != inputIndex {
		add(tokens[:n-1], "", "a board and a length ({WithInput length})", 16)
	}
	return readings
}

// groupReadings takes each token as a compact row, as in "123 456 780".
func groupReadings(tokens []string) []reading {
	if len(tokens) < 2 || len(tokens) > MaxSide || utf8.RuneCountInString(tokens[0]) < 2 {
		return nil
	}
	r := cutEach(slices.Collect(slices.Chunk(tokens, 1)), characters).named("rows of one-character tiles (part them with /)")
	r.farFetched = true
	return []reading{r}
}

// compactFlatReadings reads a board that is one token.
func compactFlatReadings(token string, o Options) []reading {
	cells := characters(token)
	compact := flat(cells, o).named("one-character tiles (write the gap as 0)")
	if hint := compactHint(token, cells); hint != nil && (compact.err != nil || compact.doubt != nil) {
		compact.err = hint
	}
	if !strings.Contains(token, "-") {
		return []reading{compact}
	}
	parts := dashed(token)
	readings := []reading{compact, flat(parts, o).named("tiles between dashes (write spaces instead)")}
	if len(parts) > 2 {
		slices.Reverse(readings)
	}
	return append(readings, groupReadings(parts)...)
}

// compactHint returns an error for the usual mistakes in a board written as one token, such as a lost leading 0.
func compactHint(token string, cells []string) *lines.Error {
	restored := append([]string{"0"}, cells...)
	switch {
	case len(cells) > MaxCells:
		return nil
	case !slices.Contains(cells, "0") && (len(cells) == 8 && countsFromOne(cells) || len(cells) == 15 && isHex(restored)):
		return lines.Errorf("%s may have lost a leading 0; "+
			"restore the 0, or give a {WithSize} of %d cells if its highest digit is the gap", lines.Show(token), len(cells))
	case phrase.IsNumber(token) && len(cells) < 3:
		return lines.Errorf("%s alone is not a board; if it is a size or a count, write the board below it", token)
	case phrase.IsNumber(token) && len(cells) > 10:
		return lines.Errorf("%s has more digits than there are one-digit tiles; separate the tiles with spaces or commas",
			lines.Show(token))
	}
	return nil
}
