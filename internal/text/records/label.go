package records

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// A role is what a board is to its puzzle.
type role uint8

const (
	none   role = iota
	either      // it is called a board, and no more
	start
	goal
)

// A cue is what the words beside a board say of its role. It is sure if they say nothing
// else: "Goal state" is, and "Final exam" is not.
type cue struct {
	role role
	sure bool
}

// roles gives the role that each word of a label suggests. Words of the role none, such as "the", may stand in
// a label without changing it.
var roles = map[string]role{}

func init() {
	for r, words := range map[role]string{
		none: "a an the my of is are was here this estado état zustand",
		either: "board puzzle state grid position configuration config layout arrangement tiles matrix node pattern " +
			"array arr list tablero boards puzzles",
		start: "start input starting initial init begin beginning current original scramble scrambled shuffled source src " +
			"your from before inicial startzustand 初始 初始状态",
		goal: "goal goals objective target final end ending solved desired destination dest finish finished until to after " +
			"objetivo ziel zielzustand 目标 目标状态",
	} {
		for word := range strings.FieldsSeq(words) {
			roles[word] = r
		}
	}
}

// commonWords are labels by themselves ("From:", "To:"), but within a sentence say nothing of a board's role.
var commonWords = map[string]bool{"to": true, "from": true, "before": true, "after": true}

var (
	enclosed = lines.Pattern(`^\s*[(\[]([\pL ]+)[)\]]\s*$`) // a title in brackets, such as [goal]
	aside    = lines.Pattern(`\(.*\)|\[.*\]`)
	wordPart = lines.Pattern(`\p{Lu}+\p{Ll}*|[\p{Ll}\p{Lo}]+`) // a word, even within goal_state or goalState
)

// maxTitle is the length past which only the end of a title is looked at.
const maxTitle = 200

// cueOf reads a title, a variable's name or a column's. Of several sentences, the last counts.
func cueOf(title string) cue {
	title = strings.TrimRight(title[max(0, len(title)-maxTitle):], spaces+".")
	title = enclosed().ReplaceAllString(title, "$1")
	title = aside().ReplaceAllString(title[strings.LastIndex(title, ". ")+1:], "")
	sure := true
	var found, inSentence [goal + 1]bool
	for _, word := range wordPart().FindAllString(title, -1) {
		word = strings.ToLower(word)
		r, known := roles[word]
		if !known { // perhaps two words run together, as in "goalstate"
			r, known = roles[strings.TrimSuffix(strings.TrimSuffix(word, "state"), "board")]
		}
		sure, found[r] = sure && known, true
		inSentence[r] = inSentence[r] || !commonWords[word]
	}
	if !sure {
		found = inSentence
	}
	for _, r := range []role{goal, start, either} {
		if found[r] && (!found[start] || !found[goal]) { // words that speak of both say nothing
			return cue{r, sure}
		}
	}
	return cue{}
}

var (
	// The name in "board =", "int goal[3][3] =" and "Start:", the index in "7:" and "7)", or
	// the size in "3x3:".
	assignment = lines.Pattern(`^\s*(?:\pL[^=:"'\x60/]*?(?:\b|\s))??(\pL[\pL\d_]*)\s*(?:\[\w*\]\s*)*(?:: *\w{3}[\w\[\], .]*)?:?=`)
	caption    = lines.Pattern(`^[\s*_>-]*(\pL[^:"\x60]*?)[\s*_]*:(?:\*\*|__)?`)
	index      = lines.Pattern(`^\s*(?:(\d+)\s*[:)=]|(\d+x\d+):\b|\d+x\d+:)`)
)

// cutName parts a line into its name, such as "goal" in "goal = 1 2/3 0", and its body. The line's Kind becomes
// label if the name gives a role or has no board after it, or if the whole line is a word such as "Goal".
func (l *Line) cutName(o *Options) {
	text := unquote(l.Text)
	l.Body = text
	head := text[:min(len(text), 2*maxTitle)]
	if strings.ContainsAny(head, ":=)") && !strings.Contains(head, "://") {
		if m := index().FindStringSubmatch(head); m != nil {
			l.name, l.Body = m[1]+m[2], strings.TrimLeft(text[len(m[0]):], spaces)
		} else if m := nameIn(head); m != nil {
			l.name, l.Body = m[1], strings.TrimLeft(text[len(m[0]):], spaces)
		}
	}
	// In a block puzzle, "A=3,1" is a goal and not a name with a value.
	if o.Keys && len(l.name) == 1 && numbersIn(l.Body) >= 2 && !strings.ContainsAny(l.Body, "/"+Openers) {
		l.name, l.Body = "", text
	}
	l.Body = strings.ReplaceAll(unquote(l.Body), `\n`, "/")
	switch {
	case o.Bare:
	case l.name == "":
		word := strings.Trim(text, spaces+",;")
		if len(word) > 64 || strings.ContainsAny(word, "/_[") && !strings.HasPrefix(word, "[") || mayBeRow(word, o.Keys) {
			return
		}
		if c := cueOf(word); c.sure && c.role != either && numbersIn(word) < 2 {
			l.Kind, l.Body, l.cue = label, "", c
		}
	case !unicode.IsDigit(rune(l.name[0])):
		l.cue = cueOf(l.name)
		number := phrase.IsNumber(strings.Trim(l.Body, spaces+",;")) && len(l.Body) < 4 // as in "Level: 3"
		if IsEmpty(l.Body) || number && l.key() == "" && l.cue.role != goal {
			l.Kind, l.Body = label, ""
		} else if l.cue.sure || o.Keys {
			l.Kind = label
		}
	}
}

var roleRemark = lines.Pattern(`(?i)(?:#|//) *((?:start|initial|goal|target)(?: state| board)?)$`)

// remarkRole returns the role that a comment such as "# goal" gives to the board before it.
func remarkRole(text string) role {
	if m := roleRemark().FindStringSubmatch(text[max(0, len(text)-maxTitle):]); m != nil {
		return cueOf(m[1]).role
	}
	return none
}

var (
	usualLabels = []string{"start", "initial", "goal", "target", "final"}
	oneCase     = lines.Pattern(`^(?:[A-Z]*|[a-z]*)$`)
)

// mayBeRow reports whether a word is as likely a row of a board as a label: its letters are all
// of one case, or it has the empty cells or walls of a block puzzle.
func mayBeRow(word string, blocks bool) bool {
	usual := slices.Contains(usualLabels, strings.ToLower(word)) || blocks && word == "end"
	return oneCase().MatchString(word) && !usual || blocks && IsSymbols(word) && strings.ContainsAny(word, ".#")
}

// nameIn returns the submatches of the name that text begins with, if that leaves no bracket open and is no row of a board.
func nameIn(text string) []string {
	for _, pattern := range []*regexp.Regexp{assignment(), caption()} {
		m := pattern.FindStringSubmatch(text)
		if m == nil {
			continue
		}
		if open, _ := Nesting(m[0]); open == 0 && (numbersIn(m[0]) < 4 || IsEmpty(text[len(m[0]):])) {
			return m
		}
	}
	return nil
}

// key returns the line's name if it is a setting of a block puzzle file.
func (l *Line) key() string {
	switch key := strings.ToLower(l.name); key {
	case "version", "rules", "along", "gates", "goal-means":
		return key
	case "goal_means", "goal means":
		return "goal-means"
	}
	return ""
}

// numbersIn counts the runs of digits in text.
func numbersIn(text string) (n int) {
	for range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsDigit(r) }) {
		n++
	}
	return n
}

// unquote removes the quotes from text that is one quotation, as a spreadsheet saves a cell
// and a program prints a string.
func unquote(text string) string {
	trimmed := strings.Trim(text, spaces+",;")
	if inside, n := CutQuoted(trimmed); n > 0 && n == len(trimmed) && len(strings.TrimSpace(inside)) > 3 {
		return inside
	}
	return text
}

// CutQuoted returns the inside of the quotation that text begins with, and its length with
// the quotes; 0 if there is none. JSON's escapes for letters such as é are decoded.
func CutQuoted(text string) (inside string, n int) {
	if text == "" || strings.IndexByte("\"'`", text[0]) < 0 {
		return "", 0
	}
	end := strings.IndexByte(text[1:], text[0])
	if end < 0 {
		return "", 0
	}
	inside, n = text[1:1+end], end+2
	if text[0] == '"' && strings.Contains(inside, `\u`) {
		_ = json.Unmarshal([]byte(text[:n]), &inside) // what is not JSON stays as written
	}
	return inside, n
}

// titleWords so often begin a numbered title that such a line is never taken for a row with a typo.
var titleWords = lines.Pattern(`(?i)^\W*(puzzle|board|level|case|test|example|problem|step|move|state|size|card)\b`)

// HasTitleWord reports whether text begins as "Puzzle 5" does.
func HasTitleWord(text string) bool { return titleWords().MatchString(text) }

// placeholders match what a program writes when it has no board to give. Such a line is a bad entry, not a title.
var placeholders = lines.Pattern(`(?i)^\W*(error|unknown|unsolvable|invalid|failed|timeout|missing|` +
	`none|null|nan|n/?a|no|not|timed out)\b[^:]*$`)

// numberedTitle matches a title such as "Week 3".
var numberedTitle = lines.Pattern(`^\W*\pL[\pL\pM]*[ #№.]*\d+\W*$`)
