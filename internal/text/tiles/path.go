package tiles

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/slide/slide/internal/text/records"
)

var arrowsBetweenBoards = strings.NewReplacer("-->", "\n\n", "->", "\n\n", "=>", "\n\n", "→", "\n\n", "↓", "\n\n")

// Boards yields the boards of a solution that is written as a list of them, each of
// which has the size and tiles of start.
func Boards(text string, start Grid) iter.Seq[Entry] {
	var b strings.Builder
	for line := range strings.Lines(arrowsBetweenBoards.Replace(text)) {
		if trimmed := strings.TrimSpace(line); isAside(trimmed, start) {
			line = "\n"
		} else if boards := compactBoards(trimmed, start); boards != nil {
			line = strings.Join(boards, "\n") + "\n"
		}
		b.WriteString(line)
	}
	return Read(strings.NewReader(unwrapList(b.String(), start)), Options{Goal: &start})
}

// isAside reports whether a line between boards is their side, a move, a remark or
// part of a drawn arrow. Only on the plain board can these be told from rows.
func isAside(line string, start Grid) bool {
	switch {
	case start.Labels != nil || start.Width == 1:
		return false
	case strings.ContainsAny(line, "0123456789"):
		return start.Width == start.Height && line == strconv.Itoa(start.Width)
	case utf8.RuneCountInString(line) == 1:
		return hasLetter(line) || direction([]rune(line)[0]) != NoDir
	case len(line) == start.Width && len(start.Cells) > 10 && !strings.Contains(line, " "): // may be hex digits
		return wordDirection(line) != NoDir
	}
	return line == `\'/` || slices.ContainsFunc(tokensOf(line), func(token string) bool { return isWord(token) && !isGapMark(token) })
}

// compactBoards returns the boards of a line such as "1203, 1230", or nil.
func compactBoards(line string, start Grid) []string {
	var boards []string
	for token := range strings.FieldsFuncSeq(line, func(r rune) bool {
		return strings.ContainsRune(spaces+delimiters+quotes+records.Openers+records.Closers, r)
	}) {
		if len(token) != len(start.Cells) || len(start.Labels) > 0 && len(start.Labels[0]) > 1 || isGapMark(token) {
			return nil
		}
		boards = append(boards, token)
	}
	return boards
}

// unwrapList puts each board of a bracketed list, or of a run of bracketed boards,
// on a line of its own.
func unwrapList(text string, start Grid) string {
	text = strings.TrimRight(text, spaces+"\n")
	if text == "" || !strings.ContainsAny(text[:1], records.Openers) {
		return text
	}
	items := records.Items(text)
	if _, err := Parse(items[0], Options{Goal: &start}); err != nil {
		if len(items) > 1 || !strings.ContainsAny(text[len(text)-1:], records.Closers) {
			return text // perhaps rows, each in its brackets
		}
		items = records.Items(text[1 : len(text)-1])
	}
	return strings.Join(items, "\n")
}
