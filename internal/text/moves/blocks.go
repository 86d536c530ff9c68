package moves

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

var countWords = []string{"one", "two", "three", "four", "five"}

// star stands for the piece *, since an asterisk elsewhere is Markdown's.
const star = '★'

var (
	asterisks = lines.Pattern(`\*+`)
	// pathAhead matches what may follow the name of a piece in a move.
	pathAhead = lines.Pattern(`(?i)^["']?[ \t:,;=|"']*(?:[↑↓←→]|[+-]?\d+(?:$|[^\d.):])|(?:up|down|left|right)\b|(?:[udlr]\d*)+(?:$|[^\pL\d:]))`)
	bullet    = lines.Pattern(`(?m)^ *\* `)
)

// withStars marks each asterisk that begins a move, if the board has a piece of that name. Those that
// begin lines are all bullets if any is.
func (n Names) withStars(text string) string {
	if !n.Blocks || !n.Has("*") {
		return text
	}
	hasPath := func(at int) bool { return pathAhead().MatchString(head(text[at:])) }
	isBullet := map[int]bool{} // by where it ends
	starts := bullet().FindAllStringIndex(text, -1)
	if slices.ContainsFunc(starts, func(start []int) bool { return !hasPath(start[1]) }) {
		for _, start := range starts {
			isBullet[start[1]-1] = true
		}
	}
	var marked strings.Builder
	done := 0
	for _, run := range asterisks().FindAllStringIndex(text, -1) {
		before, _ := utf8.DecodeLastRuneInString(text[:run[0]])
		if (run[1]-run[0])%2 == 1 && !unicode.IsLetter(before) && !unicode.IsDigit(before) && !isBullet[run[1]] && hasPath(run[1]) {
			marked.WriteString(text[done:run[1]-1] + string(star))
			done = run[1]
		}
	}
	return marked.String() + text[done:]
}

// Pieces returns the moves of a block puzzle, each as the legs of one piece's path. A leg
// with NoDir goes along the piece's length, backwards if its Times is negative. A piece that
// the board lacks is no error.
func (a Answer) Pieces() (moves [][]Step, err error) {
	if rest, ok := a.Uncounted(); ok {
		a = rest
	}
	words := slices.Collect(a.words(blockFillers))
	for i, w := range words {
		if n := slices.Index(countWords, lower(w.text)); n >= 0 {
			words[i].text = strconv.Itoa(n + 1)
		}
	}
	for len(words) > 0 {
		legs, rest := a.cutMove(words)
		if legs == nil {
			return nil, lines.Errorf("%s is not a move; write the piece and its steps, as in B:DDR", lines.Show(words[0].text))
		}
		moves, words = append(moves, legs), rest
	}
	return moves, nil
}

// cutMove reads the move that some words begin with. It returns no legs if there is none.
func (a Answer) cutMove(words []word) (legs []Step, rest []word) {
	r, size := utf8.DecodeRuneInString(words[0].text)
	name, path := words[0].text[:size], words[0].text[size:]
	if r == star {
		name = "*"
	}
	// In lower case, "or" and "all" are likelier to be words than moves of a missing piece.
	if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != star || !a.names.Has(name) && unicode.IsLower(r) && path != "" {
		return nil, nil
	}
	if !a.names.Has(name) && a.names.Has(strings.ToUpper(name)) {
		name = strings.ToUpper(name)
	}
	add := func(s Step) bool {
		s.Name = name
		legs = append(legs, s)
		return s.Times != 0 && -maxTimes <= s.Times && s.Times <= maxTimes
	}
	rest = words[1:]
	if path == "" && len(rest) > 0 && countLetters(rest[0].text) > 0 {
		path, rest = rest[0].text, rest[1:]
	}
	ok := letters(path, add)
	for countable := path != "" && !isDigit(path[len(path)-1]); ok && len(rest) > 0; rest = rest[1:] {
		d := wordDirection(rest[0].text)
		n, err := strconv.Atoi(rest[0].text)
		switch {
		case d != NoDir:
			ok, countable = add(Step{Dir: d, Times: 1}), true
		case err == nil && legs == nil && n > 0 && len(rest) > 1 && wordDirection(rest[1].text) != NoDir: // B 2 down
			ok, rest = add(Step{Dir: wordDirection(rest[1].text), Times: n}), rest[1:]
		case err == nil && legs == nil:
			ok = add(Step{Dir: NoDir, Times: n})
		case countable && a.isCount(rest, path == ""):
			legs[len(legs)-1].Times = n
			ok, countable = n >= 1 && n <= maxTimes, false
		default:
			return legs, rest
		}
	}
	if !ok {
		return nil, nil
	}
	return legs, rest
}

// isCount reports whether the first of some words counts the direction before it, which may
// be spelt out, rather than naming the next piece.
func (a Answer) isCount(words []word, spelt bool) bool {
	switch w := words[0]; {
	case !phrase.IsNumber(w.text) || strings.Contains(w.before, "\n"):
		return false
	case len(words) == 1 || strings.ContainsAny(words[1].before, "\n;"):
		return true
	case a.names.Has(w.text):
		next := words[1].text
		return spelt && !strings.ContainsAny(w.before, ",;") && !strings.Contains(words[1].before, ":") &&
			(a.names.Has(next) || countLetters(next) == 0 && next[0] != '+' && next[0] != '-')
	}
	return !strings.Contains(words[1].before, ":")
}
