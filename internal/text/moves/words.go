package moves

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/slide/slide/internal/tiles/grid"
)

// A Step is one move as somebody wrote it. What it lacks depends on the notation.
type Step struct {
	Name  string // the label of the tile, or the name of the piece
	Dir   int    // 0 to 3 for up, down, left and right, as written; or NoDir
	Times int    // how often Dir is repeated

	Placed      bool // Row and Column are given, as written
	Row, Column int
}

// NoDir is the Dir of a Step that has none.
const NoDir = -1

// maxTimes is the most that a count may repeat a direction: no board has a longer line.
const maxTimes = 1000

const digits = "0123456789"

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func separates(r rune) bool {
	switch r {
	case ' ', '\t', '\n', ',', ';', '|', ':', '.', '!', '=', '>', '/', '\\', '*', '$', '•', '\ufe0f',
		'"', '\'', '`', '(', ')', '[', ']', '{', '}', '-', '+':
		return true
	}
	return false
}

// A word is a piece of an answer, with the punctuation before it.
type word struct {
	text, before string
	at           int // where text begins
}

// words yields the words of an answer, except fillers that name nothing on the board.
func (a Answer) words(fillers map[string]bool) iter.Seq[word] {
	return func(yield func(word) bool) {
		for w := a.wordAfter(word{}, fillers); w.text != "" && yield(w); {
			w = a.wordAfter(w, fillers)
		}
	}
}

// wordAfter returns the word after last, skipping fillers, or an empty word at the end. A number keeps its sign,
// but between tiles, as in 4-7-8, a dash only separates. For blocks, a sign right after a name is a word: one step.
func (a Answer) wordAfter(last word, fillers map[string]bool) word {
	text, from := a.Text, last.at+len(last.text)
	if a.names.Blocks && a.names.Has(last.text) && isBareSign(text[from:]) {
		return word{text: text[from : from+1], at: from}
	}
	for end := from; ; {
		skip := strings.IndexFunc(text[end:], func(r rune) bool { return !separates(r) })
		if skip < 0 {
			return word{at: len(text)}
		}
		start := end + skip
		signed := skip > 0 && isDigit(text[start]) && (text[start-1] == '-' || text[start-1] == '+') &&
			(a.names.Blocks || start == 1 || skip > 1 && text[start-2] != '-')
		end = len(text)
		if n := strings.IndexFunc(text[start:], separates); n >= 0 {
			end = start + n
		}
		if signed {
			start--
		}
		if w := text[start:end]; !fillers[lower(w)] || a.names.Has(w) {
			return word{w, text[from:start], start}
		}
	}
}

// isBareSign reports whether text begins with a plus or minus that has no count, and is no part of an
// arrow or a hyphenated move.
func isBareSign(text string) bool {
	return text != "" && (text[0] == '+' || text[0] == '-') && (len(text) == 1 || strings.IndexByte(" \t\n,;.)]}\"'", text[1]) >= 0)
}

// lower returns a word in lower case, if it could be one of the words that this package knows.
func lower(word string) string {
	if len(word) < 2 || len(word) > len("directions") || isDigit(word[0]) {
		return ""
	}
	return strings.ToLower(word)
}

func set(words string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}

// Fillers are words that may stand between moves, and are skipped. A list of tiles has few of them: if "moves"
// were one there, the length "3 moves" would be read as the tile 3.
const commonFillers = "move slide push tile tiles the first then next and again finally "

var (
	labelFillers     = set(commonFillers)
	directionFillers = set(commonFillers + "moves slides go goes it to into with of blank gap hole empty space square")
	blockFillers     = set(commonFillers + "moves slides go goes to by piece block car truck vehicle " +
		"step steps cell cells square squares space spaces direction distance amount")
)

func (n Names) fillers() map[string]bool {
	if n.Blocks {
		return blockFillers
	}
	return directionFillers
}

// directions returns a letter or a sign for each direction of an answer, whatever else it holds.
func (a Answer) directions() string {
	var all strings.Builder
	for w := range a.words(nil) {
		switch d := wordDirection(w.text); {
		case d != NoDir:
			all.WriteByte("UDLR"[d])
		case countLetters(w.text) > 0:
			all.WriteString(strings.ToUpper(w.text))
		case w.text[0] == '+' || w.text[0] == '-':
			all.WriteByte(w.text[0])
		}
	}
	return all.String()
}

// wordDirection returns the direction that a word such as "Up" stands for.
func wordDirection(word string) int {
	switch lower(word) {
	case "up", "north", "upward", "upwards":
		return int(grid.Up)
	case "down", "south", "downward", "downwards":
		return int(grid.Down)
	case "left", "west":
		return int(grid.Left)
	case "right", "east":
		return int(grid.Right)
	}
	return NoDir
}

// direction returns the direction that a letter or an arrow stands for.
func direction(r rune) int {
	switch r {
	case 'U', 'u', '↑', '⬆':
		return int(grid.Up)
	case 'D', 'd', '↓', '⬇':
		return int(grid.Down)
	case 'L', 'l', '←', '⬅':
		return int(grid.Left)
	case 'R', 'r', '→', '➡':
		return int(grid.Right)
	}
	return NoDir
}

// letters passes each direction of a word such as "UL2" to emit. It reports whether the
// whole word is of that kind and emit took it all.
func letters(word string, emit func(Step) bool) bool {
	for word != "" {
		r, size := utf8.DecodeRuneInString(word)
		s, end := Step{Dir: direction(r), Times: 1}, size
		for end < len(word) && isDigit(word[end]) {
			end++
		}
		if end > size {
			s.Times, _ = strconv.Atoi(word[size:end]) // too many digits give a number out of range
		}
		if s.Dir == NoDir || s.Times < 1 || s.Times > maxTimes || !emit(s) {
			return false
		}
		word = word[end:]
	}
	return true
}

// countLetters returns how many moves a word such as "UL2" makes, or 0 if it is not of that kind.
func countLetters(word string) int {
	n := 0
	if !letters(word, func(s Step) bool { n += s.Times; return true }) {
		return 0
	}
	return n
}
