package tiles

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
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
	for token := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(spaces+delimiters+quotes+openers+closers, r) }) {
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
	if text == "" || !strings.ContainsAny(text[:1], openers) {
		return text
	}
	items := listItems(text)
	if _, err := Parse(items[0], Options{Goal: &start}); err != nil {
		if len(items) > 1 || !strings.ContainsAny(text[len(text)-1:], closers) {
			return text // perhaps rows, each in its brackets
		}
		items = listItems(text[1 : len(text)-1])
	}
	return strings.Join(items, "\n")
}

// listItems cuts text after each outermost bracket or quotation. It returns at
// least one item.
func listItems(text string) []string {
	var items []string
	depth, from := 0, 0
	for i := 0; i < len(text); i++ {
		switch _, n := cutQuoted(text[i:]); {
		case n > 0:
			i += n - 1
		case strings.IndexByte(openers, text[i]) >= 0:
			depth++
		case strings.IndexByte(closers, text[i]) >= 0:
			depth--
		default:
			continue
		}
		if depth == 0 {
			items, from = append(items, strings.TrimLeft(text[from:i+1], spaces+",;\n")), i+1
		}
	}
	if rest := strings.Trim(text[from:], spaces+",;\n"); rest != "" || items == nil {
		items = append(items, rest)
	}
	return items
}
