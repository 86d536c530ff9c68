package moves

import (
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
	"github.com/slide/slide/internal/text/tiles"
)

var (
	arrowsBetweenBoards = strings.NewReplacer("-->", "\n\n", "->", "\n\n", "=>", "\n\n", "→", "\n\n", "↓", "\n\n")

	// Boards that stand among moves only illustrate them.
	offersMoves = lines.Pattern(`\b[UDLR]{2,}\b|(?i)\banswer\b|\\boxed`)

	gapMark = lines.Pattern(`(?i)^(?:` + gapWord + `|none|null|nil|nan)$`)
)

// Boards yields the boards of an answer that is a list of them, each of which has the size
// and tiles of start.
func (a Answer) Boards(start tiles.Grid) iter.Seq[tiles.Entry] {
	var b strings.Builder
	for line := range strings.Lines(arrowsBetweenBoards.Replace(a.Text)) {
		trimmed := strings.TrimSpace(line)
		if start.Labels == nil && hasLetter(trimmed) && offersMoves().MatchString(head(trimmed)) {
			return slices.Values([]tiles.Entry{{Err: errors.New("there are moves among the boards; give one or the other")}})
		}
		if isRemark(trimmed, start) {
			line = "\n"
		} else if boards := compactBoards(trimmed, start); boards != nil {
			line = strings.Join(boards, "\n") + "\n"
		}
		b.WriteString(line)
	}
	return tiles.Read(strings.NewReader(unwrapList(b.String(), start)), tiles.Options{Goal: &start})
}

func tokens(line string) iter.Seq[string] {
	return strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" \t,;|\"'`()[]{}", r) })
}

// isRemark reports whether a line between boards is their side, a move, a remark or part of a
// drawn arrow. Only on the plain board can these be told from rows.
func isRemark(line string, start tiles.Grid) bool {
	switch {
	case start.Labels != nil || start.Width == 1:
		return false
	case strings.ContainsAny(line, digits):
		return start.Width == start.Height && line == strconv.Itoa(start.Width)
	case utf8.RuneCountInString(line) == 1:
		return hasLetter(line) || countLetters(line) > 0
	case len(line) == start.Width && len(start.Cells) > 10 && !strings.Contains(line, " "): // may be hex digits
		return wordDirection(line) != NoDir
	}
	for token := range tokens(line) {
		if len(token) > 1 && hasLetter(token) && !gapMark().MatchString(token) {
			return true
		}
	}
	return line == `\'/`
}

// compactBoards returns the boards of a line such as "1203, 1230", or nil.
func compactBoards(line string, start tiles.Grid) (boards []string) {
	for token := range tokens(line) {
		if len(token) != len(start.Cells) || len(start.Labels) > 0 && len(start.Labels[0]) > 1 || gapMark().MatchString(token) {
			return nil
		}
		boards = append(boards, token)
	}
	return boards
}

// unwrapList puts each board of a bracketed list, or of a run of bracketed boards, on a line
// of its own.
func unwrapList(text string, start tiles.Grid) string {
	text = strings.TrimRight(text, " \t\n")
	if strings.IndexAny(text, records.Openers) != 0 {
		return text
	}
	items := records.Items(text)
	if _, err := tiles.Parse(items[0], tiles.Options{Goal: &start}); err != nil {
		if len(items) > 1 || !strings.ContainsAny(text[len(text)-1:], records.Closers) {
			return text // perhaps rows, each in its brackets
		}
		items = records.Items(text[1 : len(text)-1])
	}
	return strings.Join(items, "\n")
}
