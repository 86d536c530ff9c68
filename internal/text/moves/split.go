package moves

import (
	"slices"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
)

// separators may stand between a name, a board and its moves.
const separators = " \t,;|:"

// cutNamed reads a line, with or without a name at its start.
func (c *Class[B]) cutNamed(line string) Attempt[B] {
	a := c.cut(line)
	for _, at := range nameEnds(line) {
		name := unquote(strings.TrimSpace(strings.TrimLeft(line[:at], "| ")))
		separator, rest := line[at:at+1], strings.TrimLeft(line[at+1:], " ")
		isName := name != "" && looksLikeWords(name) && len(number().FindAllString(name, 2)) < 2
		// The board's reader passes over a name before a colon, so such a line can look sure with its name unread.
		if !isName || a.sure && separator != ":" {
			continue
		}
		// A leading number is a name, and not an extra tile, if its separator differs from the one between the tiles.
		field, _, _ := strings.Cut(rest, separator)
		setOff := separator != " " && (len(field) > 3 || !phrase.IsNumber(field))
		if !setOff && (len(name) == 1 || phrase.IsNumber(name[strings.LastIndexByte(name, ' ')+1:])) {
			continue
		}
		named := c.cut(rest)
		named.Name = name
		if named.sure && named.Err == nil && (!a.sure || c.Same(a.Board, named.Board)) {
			return named
		}
		if !a.sure && (a.Err != nil && named.Err == nil || a.Name == "" && (a.Err != nil || separator == ":" && named.Err == nil)) {
			a = named
		}
	}
	if a.Name == "" && a.Err != nil && hasLetter(line) && looksLikeWords(line) {
		a.Name = strings.Trim(line, separators)
	}
	return a
}

var numberedName = lines.Pattern(`^ *#?\d+: *\pL[\pL\pM .'-]*[\t,;|:]`)

// nameEnds returns the offsets of the separators that may end a name at the start of a line: after a quotation,
// or the first field, or the first few words.
func nameEnds(line string) (ends []int) {
	const mostWords = 4
	// In "2: Ben, ..." the name goes on past the number.
	if m := numberedName().FindStringIndex(head(line)); m != nil {
		ends = append(ends, m[1]-1)
	}
	from := len(line) - len(strings.TrimLeft(line, "| "))
	if strings.HasPrefix(line[from:], `"`) {
		from += 1 + strings.IndexByte(line[from+1:], '"')
	}
	field := line[from:]
	if end := strings.IndexAny(field, "\t,;|:"); end >= 0 {
		field, ends = field[:end], append(ends, from+end)
	}
	for _, at := range places(head(field), " ", mostWords) {
		ends = append(ends, from+at)
	}
	return ends
}

func unquote(field string) string {
	if inside, n := records.CutQuoted(field); n == len(field) {
		return inside
	}
	return field
}

// The bounds on the work for one line: how many places of one kind are tried between a board
// and its moves, and how much text is read as boards.
const (
	maxPlaces = 128
	maxTried  = 16 << 20
)

// cut parts a line into a board and its moves. It tries each kind of separator in turn, the clearest first, for
// a place with a valid board before it and moves for that board after it. Two such places of one kind are an
// error. If there is none, the attempt is not sure, and holds the likeliest board or else the likeliest error.
func (c *Class[B]) cut(line string) (found Attempt[B]) {
	var guesses []Attempt[B]
	budget := maxTried
	for kind, ends := range [][]int{
		places(line, "\t|:", maxPlaces), beforeDirections(line), places(line, ";", maxPlaces), places(line, ",", maxPlaces),
		places(line, " ", maxPlaces), {len(line)},
	} {
		for _, at := range ends {
			budget -= at
			if budget < 0 {
				return Attempt[B]{Err: lines.Errorf("the end of the board cannot be found; put a tab or | between it and the moves")}
			}
			a := Attempt[B]{Moves: unquote(strings.Trim(line[at:], separators))}
			a.Board, a.Err = c.Board(line[:at])
			a.sure = a.Err == nil && c.AreMoves(a.Moves, a.Board)
			switch {
			case !a.sure:
				if kind == 1 || endsBoard(line, at, a.Err == nil) {
					guesses = append(guesses, a)
				}
			case !found.sure:
				found = a
			case !c.Same(found.Board, a.Board):
				return Attempt[B]{Err: lines.Errorf("the board could end in several places; put a tab or | between it and the moves")}
			}
		}
		if found.sure {
			return found
		}
	}
	return guesses[max(0, slices.IndexFunc(guesses, func(a Attempt[B]) bool { return a.Err == nil }))]
}

// endsBoard guesses whether a board ends at an offset in a line: at the line's end, before a word, or at the only
// separator of its kind. A board that is sound (valid) also ends there if it is one word, or marks all its rows.
func endsBoard(line string, at int, sound bool) bool {
	board, rest := strings.Trim(line[:at], separators), strings.Trim(line[at:], separators)
	word := leadingWord().FindStringSubmatch(head(rest))
	switch {
	case at == len(line), word != nil && !gapMark().MatchString(word[1]) && !hasLetter(board):
		return true
	case line[at] != ' ' && strings.IndexByte(board, line[at]) < 0 && (strings.IndexByte(rest, line[at]) < 0 || word != nil):
		return true
	}
	return sound && (!strings.ContainsAny(board, separators) || strings.ContainsAny(board, `/])"`) && !strings.Contains(rest, "/"))
}

var leadingWord = lines.Pattern(`^[<*\\$]*(\pL[ ']?\pL+)`)

// places returns the first offsets in a line, past its start, of any of some characters.
func places(line, characters string, most int) (all []int) {
	for at := 1; at < len(line) && len(all) < most; at++ {
		if strings.IndexByte(characters, line[at]) >= 0 {
			all = append(all, at)
		}
	}
	return all
}

// beforeDirections returns the offset of the separator before the line's first direction, if it has one.
func beforeDirections(line string) []int {
	for at := strings.IndexAny(line, separators); at >= 0 && at < len(line); {
		word := line[at+1:]
		if end := strings.IndexAny(word, separators); end >= 0 {
			word = word[:end]
		}
		if countLetters(word) > 0 || wordDirection(word) != NoDir {
			return []int{at}
		}
		at += 1 + len(word)
	}
	return nil
}
