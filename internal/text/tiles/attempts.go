package tiles

import (
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
)

// ReadAttempts reads boards that come with solutions to be checked: a table with a
// column of moves, or lines that each have a board and then its moves, perhaps
// after a name, which becomes the ID. The moves are in the Entry's Fields.
func ReadAttempts(r io.Reader, o Options) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		if err := o.Check(); err != nil {
			yield(Entry{Err: err})
			return
		}
		p, framing, seen := parser{Options: o}, o.framing(), false
		framing.Attempts = true
		for r := range records.Read(r, newDialect(o), framing) {
			var e Entry
			if r.IsRow() || r.Err != nil {
				if e = p.entry(r); e.Err == nil && !r.HasMoves {
					e.Err = lines.Errorf("this board has no moves to check; put them in a column named moves").At(e.Line)
				}
			} else if e = readAttempt(r.Board, o); !seen && e.Err != nil && isHeading(r.Board) {
				continue
			}
			if e.Line = r.Line; e.Err != nil {
				e.Err = lines.Errorf("%v", e.Err).At(e.Line)
			}
			if seen = true; !yield(e) {
				return
			}
		}
		if !seen {
			yield(Entry{Line: 1, Err: lines.Errorf("there is nothing to check; give a board and its moves on each line").At(1)})
		}
	}
}

// isHeading reports whether a line has words, but no trace of a board or of moves.
func isHeading(text string) bool {
	if len(text) > 4096 {
		return false
	}
	tokens, numbers := tokensOf(text), 0
	for _, token := range tokens {
		if isGapMark(token) || isBadHex(token) || countDirections(token) > 0 {
			return false
		} else if isDigit(token[0]) {
			numbers++
		}
	}
	return numbers <= 2 && slices.ContainsFunc(tokens, isWord)
}

// separators are what may stand between a name, a board and its moves.
const separators = spaces + delimiters + ":"

// readAttempt reads a line, with or without a name at its start.
func readAttempt(text string, o Options) Entry {
	if o.Input == "" || o.Input == inputAuto {
		o.Input = inputLine // a number after the tiles is the answer, not part of the board
	}
	e, sure := splitAttempt(text, o)
	for _, ends := range []string{"\t:" + delimiters, " "} {
		name, rest, separator := cutAuthor(text, ends)
		// Parse passes over a name before a colon, but here it is wanted.
		if name == "" || sure && (separator != ":" || !isWord(name) && len(name) > 3) {
			continue
		}
		named, namedSure := splitAttempt(rest, o)
		named.ID = lines.Printable(name)
		switch {
		case namedSure && (isWord(name) || named.Err == nil && isSetOff(rest, separator)):
			return named
		case !sure && e.ID == "" && e.Err != nil && isWord(name) && strings.ContainsAny(rest, "0123456789"):
			e = named
		}
	}
	return e
}

// isSetOff reports whether a number before rest is parted from it otherwise than
// its tiles are from each other, and so is a name rather than a tile too many.
func isSetOff(rest, separator string) bool {
	field, _, _ := strings.Cut(rest, separator)
	return separator != " " && len(field) > 3
}

// cutAuthor cuts a line after its first field, which may be a name.
func cutAuthor(text, ends string) (name, rest, separator string) {
	text = strings.TrimLeft(text, "| ")
	name, end := records.CutQuoted(text)
	if end == 0 {
		end = max(strings.IndexAny(text, ends), 0)
		name = strings.TrimSpace(text[:end])
	}
	if name == "" || len(name) > maxName || end == len(text) || strings.IndexByte(ends, text[end]) < 0 || !isName(name) {
		return "", "", ""
	}
	return name, strings.TrimLeft(text[end+1:], " "), text[end : end+1]
}

const maxName = 256

// isName reports whether a field has too few numbers to be a board.
func isName(field string) bool {
	numbers := slices.DeleteFunc(tokensOf(field), func(token string) bool { return !isDigit(token[0]) })
	return len(numbers) < 2 && !strings.ContainsAny(field, "/"+records.Openers)
}

// maxSplits is how many places of one kind are tried between a board and its moves.
const maxSplits = 128

// splitAttempt finds where a line's board ends. Clearer separators are tried first,
// and among those of one kind exactly one must have a valid board before it and
// moves for that board after it. If none has, the entry is not sure: it holds the
// likeliest error, or moves that will be found unreadable.
func splitAttempt(text string, o Options) (e Entry, sure bool) {
	var fallback Entry
	budget := records.MaxText + 1 // of text to parse
	for kind, places := range []iter.Seq[int]{
		placesOf(text, "\t|:"), beforeDirections(text), placesOf(text, ";"), placesOf(text, ","), placesOf(text, " "), slices.Values([]int{len(text)}),
	} {
		for at := range places {
			if !o.Free && o.Goal == nil && kind > 1 && at < len(text) && isPastAnyTile(text[:at]) {
				break
			}
			if budget -= at; budget < 0 {
				return Entry{Err: errTooLarge()}, true
			}
			g, err := Parse(text[:at], o)
			moves := strings.Trim(text[at:], separators)
			split := Entry{Grid: g, Err: err}
			if err == nil {
				split.Moves = unquoteField(moves)
			}
			switch {
			case err != nil || !areMoves(unquoteField(moves), g):
				if fallback.Err == nil && fallback.Grid.Cells == nil && (kind == 1 || isBoardEnd(text, at)) {
					fallback = split
				}
			case !sure:
				e, sure = split, true
			case !e.Grid.equal(g):
				return Entry{Err: lines.Errorf("the board could end in several places; put a tab or | between it and the moves, or give --size")}, true
			}
		}
		if sure {
			return e, true
		}
	}
	return fallback, false
}

// isPastAnyTile reports whether text has too many tokens to be compact rows, and ends
// in a number that no board within maxSplits has.
func isPastAnyTile(text string) bool {
	last := text[strings.LastIndexAny(text, separators)+1:]
	return value(last) > 8*maxSplits && countAny(text, separators) > 12
}

// isBoardEnd reports whether a board, sound or not, looks to end at a place: the
// end of the line, a word after numbers, or the last separator that is no space.
func isBoardEnd(text string, at int) bool {
	if at == len(text) {
		return true
	}
	rest := strings.Trim(text[at:], separators)
	if text[at] == ' ' {
		word, _, _ := strings.Cut(rest, " ")
		return isWord(word) && !isGapMark(word) && !hasLetter(text[:at])
	}
	return strings.IndexByte(rest, text[at]) < 0 && strings.IndexByte(strings.TrimLeft(text[:at], separators), text[at]) < 0
}

func unquoteField(field string) string {
	if inside, n := records.CutQuoted(field); n > 0 && n == len(field) {
		return inside
	}
	return field
}

// areMoves reports whether text begins as a solution of g does in some notation,
// be it legal or not.
func areMoves(text string, g Grid) bool {
	const enough = 4096
	if len(text) > enough {
		text = text[:max(strings.LastIndexAny(text[:enough], spaces+delimiters), enough/2)]
	}
	text = MovesText(text)
	if isNumber(text) || isOneOf(strings.ToLower(strings.Trim(text, ".!")), "unsolvable", "impossible", "no solution", "no solution possible") {
		return true
	}
	isTile := func(label string) bool {
		if g.Labels == nil {
			return value(label) > 0 && value(label) < len(g.Cells)
		}
		_, found := slices.BinarySearchFunc(g.Labels, label, compareLabels)
		return found
	}
	isOffset := func(word string) bool { return isOneOf(strings.TrimPrefix(word, "-"), "1", strconv.Itoa(g.Width)) }
	if every(Directions(text), func(tile string) bool { return tile == "" || isTile(tile) }) || every(Labels(text), isTile) || every(Labels(text), isOffset) {
		return true
	}
	for e := range Boards(text, g) {
		return e.Err == nil
	}
	return false
}

// every reports whether the strokes can all be read, and their tiles pass a test.
func every(strokes iter.Seq2[Stroke, error], test func(tile string) bool) bool {
	for s, err := range strokes {
		if err != nil || !test(s.Tile) {
			return false
		}
	}
	return true
}

// placesOf yields the first places in text that have one of the given characters.
func placesOf(text, characters string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at, n := 1, 0; at < len(text) && n < maxSplits; at, n = at+1, n+1 {
			next := strings.IndexAny(text[at:], characters)
			if at += next; next < 0 || !yield(at) {
				return
			}
		}
	}
}

// beforeDirections yields the place where text turns into directions, if it does.
func beforeDirections(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at, n := 0, 0; n < maxTokens; n++ {
			next := strings.IndexAny(text[at:], separators)
			if next < 0 {
				return
			}
			at += next + 1
			word := text[at:]
			if end := strings.IndexAny(word, separators); end >= 0 {
				word = word[:end]
			}
			if word != "" && !isDigit(word[0]) && countDirections(word) > 0 {
				yield(at - 1)
				return
			}
		}
	}
}
