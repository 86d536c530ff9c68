package tiles

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/text/lines"
)

// This file removes what people write around their moves, and what could be taken
// for a move though it is none.

// MovesText returns the text of a solution as UTF-8, with look-alike characters
// folded. It leaves out comments, Markdown fences, the numbers of the steps, and a
// length that is stated beside the moves. A length that stands alone is left bare.
func MovesText(text string) string {
	text = withoutLength(withoutSteps(plainText(text)))
	if strings.ContainsAny(text, "^<>") && strings.Trim(text, "^vV<>, \t\n") == "" {
		return asciiArrows.Replace(text)
	}
	return withoutJoiningArrows(text)
}

var asciiArrows = strings.NewReplacer("^", "U", "v", "D", "V", "D", "<", "L", ">", "R")

// plainText undoes encodings and line ends, and removes comments and fences.
func plainText(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\n' || r >= '~' || r == '#' || r == '`' }) && !strings.Contains(text, "//") {
		return strings.TrimSpace(text)
	}
	var b strings.Builder
	for s := lines.ScanString(lines.Decode(text)); s.Scan(); {
		if folded := cutComment(numberSigns.Replace(lines.Fold(s.Text()))); !strings.HasPrefix(strings.TrimSpace(folded), "```") {
			b.WriteString(folded + "\n")
		}
	}
	return strings.TrimSpace(b.String())
}

// numberSigns keeps "Move #1: up" from being cut off as a comment.
var numberSigns = strings.NewReplacer("Move #", "Move ", "move #", "move ", "Step #", "Step ", "step #", "step ")

var stepNumber = regexp.MustCompile(`(?i)(?:^|\s)(?:(?:step|move) *)?(\d+)[.):]`)

// withoutSteps removes the numbers from "1. up 2. left", where they would be taken
// for tiles. They must count up from the start, each with something after it.
func withoutSteps(text string) string {
	head := text[:min(len(text), 16)]
	if !strings.ContainsAny(head, ".):") {
		return text
	}
	first := stepNumber.FindStringSubmatchIndex(head)
	if first == nil || first[0] > 0 {
		return text
	}
	n := value(text[first[2]:first[3]])
	if n != 0 && n != 1 {
		return text
	}
	var b strings.Builder
	for rest := text[first[1]:]; ; {
		n++
		step, m := rest, stepNumber.FindStringSubmatchIndex(rest)
		if m != nil {
			step = rest[:m[0]]
		}
		if strings.TrimSpace(step) == "" || m != nil && value(rest[m[2]:m[3]]) != n {
			return text
		}
		if b.WriteString(step + "\n"); m == nil {
			return strings.TrimSpace(b.String())
		}
		rest = rest[m[1]:]
	}
}

// The ways to state a length, before the moves and after them.
const (
	namedLength = `[a-z_ ]*(?:length|cost|number of (?:moves|steps))[a-z_ ]*[=:] *(\d+)`
	movesLength = `(?:[a-z ]+ in )?(\d+) (?:moves?|steps?)`
	endOfLine   = `[.!]?(?:\n|$)`
)

var (
	lengthBefore = regexp.MustCompile(`(?i)^(?:` + namedLength + endOfLine + `|` + movesLength + `(?::|` + endOfLine + `)|(?:moves|steps) *[=:] *(\d+)\n)`)
	lengthAfter  = regexp.MustCompile(`(?i)(?:\n` + namedLength + `|[\n,;] *` + movesLength + `|\(` + movesLength + `\))[.!]?$`)
)

// withoutLength removes the length from "ULL (3 moves)", "3 moves: ULL" or "3 ULL".
func withoutLength(text string) string {
	const reach = 200 // how far from either end a length is sought
	if !strings.ContainsAny(text, "0123456789") {
		return text
	}
	if head := text[:min(len(text), reach)]; mentionsLength(head) {
		if m := lengthBefore.FindStringSubmatch(head); m != nil {
			if text = strings.TrimSpace(text[len(m[0]):]); text == "" {
				return strings.Join(m[1:], "")
			}
		}
	}
	if tail := text[max(0, len(text)-reach):]; mentionsLength(tail) {
		if m := lengthAfter.FindStringSubmatch(tail); m != nil {
			if text = strings.TrimSpace(text[:len(text)-len(m[0])]); text == "" {
				return strings.Join(m[1:], "")
			}
		}
	}
	// A bare number may be a tile, so it has to be the very count.
	if rest := strings.TrimLeft(text, "0123456789"); rest != text && strings.IndexFunc(rest, partsMoves) == 0 {
		if n := countDirections(rest); n > 1 && strconv.Itoa(n) == text[:len(text)-len(rest)] {
			return strings.TrimLeft(rest, spaces+delimiters+":\n")
		}
	}
	return text
}

// mentionsLength spares most solutions the regular expressions.
func mentionsLength(text string) bool { return strings.ContainsAny(text, "sSvVhH") }

// countDirections returns how many moves text has, if they are directions alone.
func countDirections(text string) int {
	n := 0
	for s, err := range Directions(text) {
		if err != nil || s.Tile != "" {
			return 0
		}
		n += s.Times
	}
	return n
}

// withoutJoiningArrows rewrites "U → L → L", whose arrows are no moves: each stands
// between two things that are no arrows.
func withoutJoiningArrows(text string) string {
	if !strings.Contains(text, "→") || strings.ContainsAny(text, "↑↓←⬆⬇⬅➡") {
		return text
	}
	for part := range strings.SplitSeq(text, "→") {
		if strings.TrimFunc(part, partsMoves) == "" {
			return text
		}
	}
	return strings.ReplaceAll(text, "→", " -> ")
}
