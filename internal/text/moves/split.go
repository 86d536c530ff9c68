package moves

import (
	"iter"
	"slices"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// separators may stand between a name, a board and its moves.
const separators = " \t,;|:"

// cutNamed reads a line, with or without a name at its start.
func (c *Class[B]) cutNamed(line string) Attempt[B] {
	a := c.cut(line)
	for name, at := range names(line) {
		separator, rest := line[at:at+1], strings.TrimLeft(line[at+1:], " ")
		// The board's reader passes over a name before a colon, so such a line can look sure with its name unread.
		if a.sure && separator != ":" {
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

// names yields what may be the name at the start of a line, and the place of the separator
// after it: a quotation, or the first field, or the first few words.
func names(line string) iter.Seq2[string, int] {
	const mostWords = 4
	return func(yield func(string, int) bool) {
		start := len(line) - len(strings.TrimLeft(line, "| "))
		offer := func(end int) bool {
			name := unquote(strings.TrimSpace(line[start:end]))
			return name == "" || len(number().FindAllString(head(name), 2)) > 1 || !looksLikeWords(name) || yield(name, end)
		}
		// In "2: Ben, ..." the name goes on past the number.
		if m := numberedName().FindStringIndex(head(line)); m != nil && !offer(m[1]-1) {
			return
		}
		from := start
		if strings.HasPrefix(line[start:], `"`) {
			from += 1 + strings.IndexByte(line[start+1:], '"')
		}
		end := strings.IndexAny(line[from:], "\t,;|:")
		if end >= 0 && !offer(from+end) {
			return
		}
		for at := range places(line[:min(len(line), from+reach)], " ") {
			if at > from && (end < 0 || at < from+end) && strings.Count(line[from:at], " ") < mostWords && !offer(at) {
				return
			}
		}
	}
}

func unquote(field string) string {
	if len(field) > 1 && strings.ContainsAny(field[:1], `"'`) && strings.IndexByte(field[1:], field[0]) == len(field)-2 {
		return field[1 : len(field)-1]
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
	for kind, ends := range []iter.Seq[int]{
		places(line, "\t|:"), beforeDirections(line), places(line, ";"), places(line, ","),
		places(line, " "), slices.Values([]int{len(line)}),
	} {
		for at := range ends {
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

// places yields the offsets in a line of any of some characters, up to maxPlaces of them.
func places(line, characters string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at, n := 1, 0; at < len(line) && n < maxPlaces; at, n = at+1, n+1 {
			next := strings.IndexAny(line[at:], characters)
			at += next
			if next < 0 || !yield(at) {
				return
			}
		}
	}
}

// beforeDirections yields the offset of the separator before the line's first direction, if it has one.
func beforeDirections(line string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := strings.IndexAny(line, separators); at >= 0 && at < len(line); {
			word := line[at+1:]
			if end := strings.IndexAny(word, separators); end >= 0 {
				word = word[:end]
			}
			if countLetters(word) > 0 || wordDirection(word) != NoDir {
				yield(at)
				return
			}
			at += 1 + len(word)
		}
	}
}
