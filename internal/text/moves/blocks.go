package moves

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/slide/slide/internal/text/lines"
)

var countWords = []string{"one", "two", "three", "four", "five"}

// star stands for the piece *, since an asterisk elsewhere is Markdown's.
const star = '★'

// starMove matches an asterisk that begins a move, and so is no bullet or emphasis.
var starMove = lines.Pattern(`(?i)(^|[^\pL\d])(\*\*)?\*(["']?[ \t:,;=|"']*` +
	`(?:[↑↓←→]|[+-]?\d+(?:$|[^\d.):])|(?:up|down|left|right)\b|(?:[udlr]\d*)+(?:$|[^\pL\d:])))`)

var bullet = lines.Pattern(`(?m)^ *\* (.*)`)

// withStars replaces each asterisk that begins a move by star, if the board has a piece named *. If any asterisk
// at the start of a line is a Markdown bullet, then all of those are.
func (n Names) withStars(text string) string {
	if !n.Blocks || !n.Has("*") {
		return text
	}
	isBullet := func(line string) bool {
		at := starMove().FindStringIndex(strings.TrimLeft(line, " "))
		return at == nil || at[0] > 0
	}
	if slices.ContainsFunc(bullet().FindAllString(text, -1), isBullet) {
		text = bullet().ReplaceAllString(text, "$1")
	}
	// A match may use up the space that the next one needs before it, so it takes two passes.
	const marked = "$1$2" + string(star) + "$3"
	return starMove().ReplaceAllString(starMove().ReplaceAllString(text, marked), marked)
}

// Pieces yields the moves of a block puzzle, each as the legs of one piece's path. A leg
// with NoDir goes along the piece's length, backwards if its Times is negative. A piece that
// the board lacks is no error.
func (a Answer) Pieces() iter.Seq2[[]Step, error] {
	return func(yield func([]Step, error) bool) {
		if rest, ok := a.Uncounted(); ok {
			a = rest
		}
		for c := newCursor(a); c.this.text != ""; {
			first := c.this.text
			legs := c.cutMove()
			if legs == nil {
				yield(nil, lines.Errorf("%s is not a move; write the piece and its steps, as in B:DDR", lines.Show(first)))
				return
			}
			if !yield(legs, nil) {
				return
			}
		}
	}
}

// A cursor steps through the words of an answer, and shows two at a time.
type cursor struct {
	Answer
	this, next word
}

func newCursor(a Answer) *cursor {
	c := &cursor{Answer: a}
	c.advance()
	c.advance()
	return c
}

func (c *cursor) advance() { c.this, c.next = c.next, c.wordAfter(c.next, blockFillers) }

// count reads a word such as "2", "two" or a bare sign, which is one step, as a number.
func count(word string) (n int, ok bool) {
	if word == "+" || word == "-" {
		word += "1"
	}
	if i := slices.Index(countWords, lower(word)); i >= 0 {
		return i + 1, true
	}
	if word == "" || !isDigit(word[len(word)-1]) {
		return 0, false
	}
	n, err := strconv.Atoi(word)
	return n, err == nil
}

// cutName parts a word such as B, BD2 or 10R into the name of a piece and its path, which may be empty.
// The name is the longest that the board has, or else the word's number or first letter.
func (n Names) cutName(word string) (name, path string) {
	const longestName = 64
	for end := min(len(word), longestName); end > 0; end-- {
		for _, name := range []string{word[:end], strings.ToUpper(word[:end])} {
			if n.Has(name) && (end == len(word) || countLetters(word[end:]) > 0) {
				return name, word[end:]
			}
		}
	}
	r, size := utf8.DecodeRuneInString(word)
	size = max(size, len(word)-len(strings.TrimLeft(word, digits)))
	switch {
	case r == star:
		return "*", word[size:]
	// In lower case, "or" and "all" are likelier to be words than moves of a missing piece.
	case !unicode.IsLetter(r) && !unicode.IsDigit(r), unicode.IsLower(r) && size < len(word):
		return "", ""
	}
	return word[:size], word[size:]
}

// cutMove reads the move at the cursor. It returns no legs if there is none.
func (c *cursor) cutMove() (legs []Step) {
	name, path := c.names.cutName(c.this.text)
	add := func(s Step) bool {
		s.Name = name
		legs = append(legs, s)
		return s.Times != 0 && -maxTimes <= s.Times && s.Times <= maxTimes
	}
	c.advance()
	if path == "" && countLetters(c.this.text) > 0 {
		path = c.this.text
		c.advance()
	}
	ok := name != "" && letters(path, add)
	for countable := path != "" && !isDigit(path[len(path)-1]); ok && c.this.text != ""; c.advance() {
		d := wordDirection(c.this.text)
		n, isNumber := count(c.this.text)
		switch {
		case d != NoDir:
			ok, countable = add(Step{Dir: d, Times: 1}), true
		case isNumber && legs == nil && n > 0 && wordDirection(c.next.text) != NoDir: // as in "B 2 down"
			c.advance()
			ok = add(Step{Dir: wordDirection(c.this.text), Times: n})
		case isNumber && legs == nil:
			ok = add(Step{Dir: NoDir, Times: n})
		case isNumber && countable && c.isCount(path == ""):
			legs[len(legs)-1].Times = n
			ok, countable = n >= 1 && n <= maxTimes, false
		default:
			return legs
		}
	}
	if !ok {
		return nil
	}
	return legs
}

// isCount reports whether the number at the cursor counts the steps in the direction before it, rather than
// naming the next piece. spelt says that the direction is a word, and not a letter.
func (c *cursor) isCount(spelt bool) bool {
	switch w, next := c.this, c.next; {
	case strings.ContainsAny(w.text, "+-") || strings.Contains(w.before, "\n"):
		return false
	case next.text == "" || strings.ContainsAny(next.before, "\n;"):
		return true
	case c.names.Has(w.text):
		return spelt && !strings.ContainsAny(w.before, ",;") && !strings.Contains(next.before, ":") &&
			(c.names.Has(next.text) || countLetters(next.text) == 0 && next.text[0] != '+' && next.text[0] != '-')
	}
	return !strings.Contains(c.next.before, ":")
}
