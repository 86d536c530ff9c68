// Package moves reads solutions as people and programs write them, for tiles and for blocks.
//
// A [Reader] finds the [Answer] in a text. The Answer yields its moves in whichever notation
// the caller asks for; only the caller knows which of them are legal. A [Class] cuts the lines
// of a class file into names, boards and answers.
package moves

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/tiles"
)

// A Claim is what an answer gives in place of moves.
type Claim uint8

// The claims.
const (
	None       Claim = iota // the answer is moves
	Number                  // one bare number, which may be a length or a move
	Length                  // a number that is said to be a length
	Unsolvable              // words that say there is no solution
)

// Names describe what moves on a board.
type Names struct {
	Has    func(name string) bool
	Blocks bool // they are the pieces of a block puzzle, not tiles
}

// An Answer is a solution without what people write around it.
type Answer struct {
	Text   string
	Claim  Claim
	Length int  // the length that is claimed; -1 for Unsolvable
	Gap    bool // the text says that its directions are the gap's
	Aside  bool // the text only sets this apart, as in bold, and does not call it the answer

	names Names
}

// reach is how far from either end of an answer remarks about it are sought. It keeps
// regular expressions away from the megabytes between.
const reach = 256

func head(text string) string { return text[:min(len(text), reach)] }
func tail(text string) string { return text[max(0, len(text)-reach):] }

const (
	gapWord = `(?:blank|gap|hole|empty|space)`
	// lengthWords matches the words round a stated length, as in "BFS solved it in 3 moves", which are dropped
	// with it. No move may be dropped, so a word must be listed here or have a letter that no direction has.
	lengthWords = `(?:(?:the|this|it|goal|solution|path|search|shortest|total|of|to|is|was|` +
		`found|done|in|needs|needed|has|at|least|[a-z]+[bcjkmqvyz][a-z]*|[bcjkmqvyz][a-z]*[aefio][a-z]*)[_ ]+)*`
	namedLength = lengthWords + `(?:length|cost|(?:number of|total|minimum) (?:moves|steps))[_ ]*` + lengthWords +
		`(?:path|solution|required|needed)?[=:* ]*(-?\d+)(?: moves?| steps?)?`
	unit      = ` *(?:moves?|steps?|slides?)(?: (?:in total|total|minimum|long|(?:are |is )?(?:needed|required)))?`
	endOfLine = `[.!]?(?:\n|$)`
)

var (
	title = lines.Pattern(`(?i)^(?:(?:my|the|final|shortest|optimal) )*` +
		`(?:answer|solution|path|actions|moves)\b(?: is\b| are\b)?[\s:=]*`)
	lengthBefore = lines.Pattern(`(?i)^(?:` + namedLength + endOfLine + `|` + lengthWords + `(\d+)` + unit + `(?::|` +
		endOfLine + `)|(?:moves|steps) *[=:] *(\d+)` + endOfLine + `)`)
	lengthAfter = lines.Pattern(`(?i)(?:[\n,;.(]` + namedLength + `|(?:[\n,;.(]| -| in ) *` + lengthWords + `(\d+)` +
		unit + `| (\d+) moves|\n(?:moves|steps) *[=:] *(\d+))\)?[.!]?$`)
	namesGap   = lines.Pattern(`(?i)\b((?:into|to|towards?|with) (?:the )?)?` + gapWord + `(?: space)?\b`)
	noSolution = lines.Pattern(`(?i)^\W*(?:(?:so|or|sorry|thus|therefore|` +
		`the|this|that|it|it's|there|given|puzzle|board|state|goal|problem|is|has|was)\W+)*` +
		`(?:(?:un|in|not |isn't )(?:solvable|soluble|feasible|reachable|possible)|` +
		`impossible|can(?:not|'t| not) be (?:solved|reached)|` +
		`no (?:(?:feasible|possible|valid) )?(?:solutions?|path)|(?:solution|path) (?:not found|does not exist))` +
		`(?: (?:puzzle|board|state|is|was|found|exists?|possible|to|solve|for|the|this|goal))*` +
		`(?:,? (?:because|since) [^.\n]*)?[^\pL\d]*$`)
)

// answer cleans text that is all one answer.
func (n Names) answer(text string) Answer {
	a := Answer{names: n}
	text = strings.Trim(withoutComments(text), "*`$ \t\n")
	text, length := cutLength(text)
	text, titled := cutLength(text[len(title().FindString(head(text))):])
	length += titled
	a.Text = withPlainArrows(n.withoutSteps(text))

	var err error
	switch {
	case len(text) <= reach && noSolution().MatchString(text):
		a.Claim, a.Length = Unsolvable, -1
	case text == "" && length != "":
		a.Claim = Length
		a.Length, _ = strconv.Atoi(length) // too many digits give the largest number
	default:
		a.Length, err = strconv.Atoi(strings.TrimRight(head(text), ".!"))
		if err == nil && a.Length >= -1 && (length == "" || length == strconv.Itoa(a.Length)) { // "1 move: 8" is a tile
			a.Claim = Number
		}
	}
	for _, m := range namesGap().FindAllStringSubmatch(head(text)+"\n"+tail(text), -1) {
		a.Gap = a.Gap || m[1] == "" // a tile that slides into the gap is still what moves
	}
	return a
}

// plain undoes encodings, line ends, look-alike characters and LaTeX.
func plain(text string) string {
	text = lines.Fold(lines.Decode(text))
	if strings.ContainsAny(text, "\r\\") {
		text = markup.Replace(text)
	}
	return text
}

var markup = strings.NewReplacer("\r\n", "\n", "\r", "\n",
	`\text{`, "{", `\texttt{`, "{", `\textbf{`, "{", `\mathrm{`, "{", `\mathbf{`, "{", `\to `, "→ ",
	`\uparrow`, "↑", `\downarrow`, "↓", `\leftarrow`, "←", `\rightarrow`, "→")

// comment matches a Markdown fence, and a comment that begins with // or with # and a space. Any other # is
// only punctuation, as in "tile #6" and "#### ULL".
var comment = lines.Pattern("(?m)(#+#)|(?:#[ \t]|//).*|^ *(?:```|~~~)[a-zA-Z]* *$")

// withoutComments removes comments and Markdown fences.
func withoutComments(text string) string {
	if !strings.ContainsAny(text, "#`~") && !strings.Contains(text, "//") {
		return text
	}
	return strings.ReplaceAll(comment().ReplaceAllString(text, "$1"), "#", "")
}

// cutLength takes the length out of "ULL (3 moves)" or "3 moves: ULL".
func cutLength(text string) (rest, length string) {
	rest, before, after := text, "", ""
	if m := lengthBefore().FindStringSubmatch(head(rest)); m != nil {
		rest, before = rest[len(m[0]):], strings.Join(m[1:], "")
	}
	if m := lengthAfter().FindStringSubmatch(tail(rest)); m != nil {
		rest, after = rest[:len(rest)-len(m[0])], strings.Join(m[1:], "")
	}
	rest = strings.TrimSpace(rest)
	if rest == "" && before != "" && after != "" && before != after {
		return text, "" // two lengths and no moves are no answer
	}
	return rest, cmp.Or(after, before)
}

var (
	stepNumber = lines.Pattern(`(?i)(?:^|\s)[-* ]*(?:(?:step|move) *)?(\d+)[.):]`)
	pieceFirst = lines.Pattern(`(?i)^\d: *(?:up|down|left|right|[+-]\d+|(?:[udlr]\d*)+)\b`)
)

// withoutSteps removes the numbers from "1. up 2. left", where they would be taken for
// names. They must count up from the start, each with something after it.
func (n Names) withoutSteps(text string) string {
	first := stepNumber().FindStringSubmatchIndex(head(text))
	if first == nil || first[0] > 0 {
		return text
	}
	if n.Blocks && n.Has(text[:1]) && pieceFirst().MatchString(head(text)) {
		return text
	}
	number, _ := strconv.Atoi(text[first[2]:first[3]]) // too many digits give the largest number
	if number > 1 {
		return text
	}
	var b strings.Builder
	for rest := text[first[1]:]; ; {
		number++
		step, m := rest, stepNumber().FindStringSubmatchIndex(rest)
		if m != nil {
			step = rest[:m[0]]
		}
		if strings.TrimSpace(step) == "" || m != nil && tiles.Canonical(rest[m[2]:m[3]]) != strconv.Itoa(number) {
			return text
		}
		b.WriteString(step + "\n")
		if m == nil {
			return strings.TrimSpace(b.String())
		}
		rest = rest[m[1]:]
	}
}

var asciiArrows = strings.NewReplacer("^", "U", "v", "D", "V", "D", "<", "L", ">", "R")

// withPlainArrows rewrites "^<<" as letters, and takes the arrows out of "U → L → L", where
// each stands between two things that are no arrows.
func withPlainArrows(text string) string {
	if strings.ContainsAny(text, "^<>") && strings.Trim(text, "^vV<>, \t\n") == "" {
		return asciiArrows.Replace(text)
	}
	if !strings.Contains(text, "→") || strings.ContainsAny(text, "↑↓←⬆⬇⬅➡") {
		return text
	}
	for part := range strings.SplitSeq(text, "→") {
		if strings.TrimFunc(part, separates) == "" {
			return text
		}
	}
	return strings.ReplaceAll(text, "→", " -> ")
}

// Uncounted returns the answer without its first number, and whether that number may be the count of the
// moves after it, as in "3 ULL". The number may instead be a tile, so callers try the whole answer first.
func (a Answer) Uncounted() (Answer, bool) {
	rest := strings.TrimLeft(a.Text, digits)
	count, err := strconv.Atoi(a.Text[:len(a.Text)-len(rest)])
	if err != nil || strings.IndexFunc(rest, separates) != 0 {
		return a, false
	}
	ownLine := strings.HasPrefix(strings.TrimLeft(rest, " \t,;"), "\n")
	a.Text = a.names.withoutSteps(strings.TrimLeft(rest, " \t\n,;:"))
	if a.names.Blocks {
		return a, ownLine
	}
	n, named := 0, false
	for s, err := range a.Directions() {
		if err != nil {
			return a, ownLine && len(strings.FieldsFunc(a.Text, separates)) == count
		}
		n, named = n+s.Times, named || s.Name != ""
	}
	return a, ownLine && (n > 1 || count == 1) || !named && n > 1 && n == count
}
