package records

import "strings"

// The brackets of a program's lists, and the limits on them.
const (
	Openers  = "[({"
	Closers  = "])}"
	MaxDepth = 8
	MaxLists = 1 << 18 // in one text, which may hold several boards
)

// Nesting returns how many brackets text leaves open, and how deep they get. Brackets in
// double quotes are not counted.
func Nesting(text string) (open, deepest int) {
	quoted := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '[' || c == '(' || c == '{':
			open++
			deepest = max(deepest, open)
		case c == ']' || c == ')' || c == '}':
			open--
		}
	}
	return open, deepest
}

// BracketEnd returns the index of the line after the one that closes the brackets which line i opens.
func (w *Window) BracketEnd(i int) int {
	first := w.Peek(i)
	open, deepest := Nesting(first.Body)
	size := len(first.Raw)
	for end := i + 1; ; end++ {
		if open <= 0 || open > MaxDepth || size > MaxText || end-i > MaxLists {
			return end
		}
		next := w.Peek(end)
		if next == nil || next.Kind > Blank || w.interrupts(first, deepest, next) {
			return end
		}
		more, _ := Nesting(next.Body)
		open, size = open+more, size+len(next.Raw)
	}
}

// interrupts reports whether the line next is a whole board, and so no continuation of the line first,
// which must then lack a closing bracket. depth is how deeply the brackets of first are nested.
func (w *Window) interrupts(first *Line, depth int, next *Line) bool {
	body := strings.TrimRight(first.Body, spaces)
	if strings.ContainsAny(body[len(body)-1:], Openers) || strings.HasSuffix(strings.TrimRight(next.Body, spaces), ",") {
		return false
	}
	if open, deepest := Nesting(next.Body); deepest > 0 {
		return open == 0 && deepest >= depth && !strings.HasSuffix(body, ",")
	}
	return w.isBoard(next.Body) && w.isOneLine(next.Body)
}

// itemsOf cuts text after each outermost bracket or quotation. It returns at least one item.
func itemsOf(text string) []string {
	var items []string
	depth, from := 0, 0
	for i := 0; i < len(text); i++ {
		switch _, n := CutQuoted(text[i:]); {
		case n > 0:
			i += n - 1
		case strings.IndexByte(Openers, text[i]) >= 0:
			depth++
		case strings.IndexByte(Closers, text[i]) >= 0:
			depth--
		default:
			continue
		}
		if depth == 0 {
			items, from = append(items, strings.TrimLeft(text[from:i+1], betweenItems)), i+1
		}
	}
	if rest := strings.Trim(text[from:], betweenItems); rest != "" || items == nil {
		items = append(items, rest)
	}
	return items
}

// listed returns the items of text if it is a list of boards rather than a board. Most of its
// first few items must be boards, since a row or two may be by chance.
func (w *Window) listed(text string) []string {
	text = strings.Trim(text, betweenItems)
	bracketed := len(text) >= 2 && strings.Contains(Openers, text[:1])
	if !bracketed || len(text) > MaxText || !strings.ContainsAny(text[1:], Openers+`"'`) || w.isBoard(text) {
		return nil
	}
	items := itemsOf(text)
	if len(items) == 1 {
		items = itemsOf(text[1 : len(text)-1])
	}
	sample, boards := items[:min(len(items), 9)], 0
	for i, item := range items {
		items[i] = strings.ReplaceAll(unquote(item), `\n`, "/")
		if i < len(sample) && w.isBoard(items[i]) {
			boards++
		}
	}
	if 2*boards <= len(sample) || len(items) == 1 && !strings.Contains(items[0], "/") {
		return nil
	}
	return items
}

func (w *Window) isBoard(text string) bool {
	width, _ := w.dialect.Measure(text)
	return width > 0
}

// isOneLine reports whether a line is meant for a whole board: it has slashes between rows, or is a valid
// board larger than 2x2. A row of a grid may be a valid 2x2 by chance.
func (w *Window) isOneLine(text string) bool {
	width, _ := w.dialect.Measure(text)
	return width > 2 || strings.Contains(text, "/")
}
