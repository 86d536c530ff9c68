package records

import (
	"slices"
	"strings"

	"github.com/slide/slide/internal/text/lines"
)

// This file reads a start and a goal that stand side by side, under their labels or with an arrow between:
//
//	Start      Goal
//	1 2 3      1 2 3
//	4 0 5  ->  4 5 6
//	7 8 6      7 8 0

var (
	arrow     = lines.Pattern(`-+>|=+>|[→⇒⟶➡]`)
	loneArrow = lines.Pattern(`^(?:-+>|=+>|[→⇒⟶➡↓⇓⬇])$`)
	labelWord = lines.Pattern(`\pL+`)
)

// splitBeside replaces two boards side by side at the front of the source by one above the
// other, and reports whether there were any.
func (w *Window) splitBeside(header string) bool {
	if w.options.Bare || w.options.Attempts || len(header) > maxTitle || numbersIn(header) > 0 {
		return false
	}
	for _, word := range labelWord().FindAllStringIndex(header, 6) {
		left, right := cueOf(header[:word[0]]), cueOf(header[word[0]:])
		if before := header[:word[0]]; left.sure && right.sure && (left.role == goal) != (right.role == goal) &&
			(strings.ContainsAny(before, "\t,;|>") || strings.HasSuffix(before, "  ") || left.role == start && roles[strings.ToLower(header[word[0]:word[1]])] == goal) {
			return w.stack(before, [2]cue{left, right})
		}
	}
	return false
}

// stack does the work of splitBeside, given what stands before the second label.
func (w *Window) stack(before string, cues [2]cue) bool {
	var rows []string
	var numbers []int
	n := 1
	for ; n < maxRows; n++ {
		raw, ok := w.source.look(n)
		text, kind := w.dialect.Clean(lines.Fold(raw.text))
		if !ok || raw.err != nil || (kind == Blank || isFence(text)) && rows != nil {
			break
		}
		if kind != Content || isFence(text) {
			continue
		}
		text = arrow().ReplaceAllStringFunc(text, func(s string) string { return strings.Repeat(" ", len([]rune(s))) })
		rows, numbers = append(rows, text), append(numbers, raw.number)
		if d := delimiterIn(before); len(rows) == 1 && d != "" && w.isRowOfTable(text, d) {
			return false
		}
	}
	halves := halve(rows, before)
	startHalf := slices.IndexFunc(cues[:], func(c cue) bool { return c.role != goal })
	if halves[0] == nil || delimiterIn(before) != "" && !w.isBoard(strings.Join(halves[startHalf], "\n")) {
		return false
	}
	w.pushHalves([2][]string{halves[startHalf], halves[1-startHalf]}, numbers, n)
	return true
}

// splitAtArrow is splitBeside for boards with no labels. It looks below the first row only while a wide
// space runs down the middle, so that no ordinary grid has to wait.
func (w *Window) splitAtArrow(first string) bool {
	if w.options.Bare || w.options.Attempts || len(first) > 1<<12 || !strings.Contains(first, "   ") && !strings.ContainsAny(first, ">\t→⇒⟶➡") {
		return false
	}
	var halves [2][]string
	var numbers []int
	pointed := false
	for n := 0; n < maxRows; n++ {
		raw, ok := w.source.look(n)
		text, kind := w.dialect.Clean(lines.Fold(raw.text))
		left, right, hasArrow := cutInTwo(text)
		if !ok || kind != Content || left == "" || right == "" {
			break
		}
		halves[0], halves[1], numbers = append(halves[0], left), append(halves[1], right), append(numbers, raw.number)
		pointed = pointed || hasArrow
		if n == 0 && pointed && w.isBoard(left) && w.isBoard(right) {
			break
		}
	}
	if !pointed || !w.isBoard(strings.Join(halves[0], "\n")) && !w.isBoard(strings.Join(halves[1], "\n")) {
		return false
	}
	w.pushHalves(halves, numbers, len(numbers))
	return true
}

var wideSpace = lines.Pattern(`[ \t]{3,}|\t\t`)

// cutInTwo cuts a row at its arrow, or else at a space that is wider than any other.
func cutInTwo(row string) (left, right string, hasArrow bool) {
	row = strings.Trim(row, spaces)
	cuts := arrow().FindAllStringIndex(row, 2)
	hasArrow = cuts != nil
	if !hasArrow {
		cuts = wideSpace().FindAllStringIndex(row, -1)
	}
	width := func(cut []int) int { return cut[1] - cut[0] }
	slices.SortFunc(cuts, func(a, b []int) int { return width(b) - width(a) })
	if cuts == nil || len(cuts) > 1 && (hasArrow || width(cuts[0]) == width(cuts[1])) {
		return "", "", false
	}
	return strings.Trim(row[:cuts[0][0]], spaces), strings.Trim(row[cuts[0][1]:], spaces), hasArrow
}

// pushHalves puts a start and a goal, whose rows have these line numbers, in place of n lines of the source.
func (w *Window) pushHalves(halves [2][]string, numbers []int, n int) {
	first, _ := w.source.look(0)
	for half, r := range []role{start, goal} {
		w.push(Line{Number: first.number, Kind: label, cue: cue{r, true}})
		for i, text := range halves[half] {
			w.push(Line{Number: numbers[i], Raw: text, Text: text, Body: text})
		}
	}
	w.push(Line{Number: numbers[len(numbers)-1], Kind: Blank})
	w.source.use(n)
}

func delimiterIn(text string) string {
	text = strings.TrimLeft(text, "| ")
	if i := strings.IndexAny(text, "\t,;|"); i >= 0 {
		return text[i : i+1]
	}
	return ""
}

// isRowOfTable reports whether the first row under two labels has a whole board in a field.
func (w *Window) isRowOfTable(row, delimiter string) bool {
	return slices.ContainsFunc(newSplitter(delimiter[0]).split(row), func(field string) bool {
		width, _ := w.dialect.Measure(field)
		return width > 2 || strings.ContainsAny(field, "/[")
	})
}

// halve cuts each row in two: at the same delimiter as the header, or else in the middle of
// its words, or else at the widest column of spaces that runs through them all.
func halve(rows []string, before string) (halves [2][]string) {
	cut := func(where func(row []rune) int) bool {
		halves = [2][]string{}
		for _, row := range rows {
			runes := []rune(row)
			at := min(where(runes), len(runes))
			if at <= 0 {
				halves = [2][]string{}
				return false
			}
			halves[0], halves[1] = append(halves[0], string(runes[:at])), append(halves[1], string(runes[at:]))
		}
		return len(rows) > 0
	}
	if d := delimiterIn(before); d != "" && cut(func(row []rune) int {
		fields := strings.SplitAfter(string(row), d)
		return len([]rune(strings.Join(fields[:min(len(fields), strings.Count(before, d))], ""))) - 1
	}) && strings.Count(rows[0], d) < 3*strings.Count(before, d) {
		return halves
	}
	words := -1
	if cut(func(row []rune) int {
		starts := wordStarts(row)
		if words < 0 {
			words = len(starts)
		}
		if len(starts) != words || words%2 != 0 || words == 0 {
			return 0
		}
		return starts[words/2]
	}) {
		return halves
	}
	gutter := widestGutter(rows)
	cut(func([]rune) int { return gutter })
	return halves
}

func wordStarts(row []rune) (starts []int) {
	for i, r := range row {
		if !strings.ContainsRune(spaces, r) && (i == 0 || strings.ContainsRune(spaces, row[i-1])) {
			starts = append(starts, i)
		}
	}
	return starts
}

// widestGutter returns the column after the widest run that is blank in every row, or 0.
func widestGutter(rows []string) (end int) {
	var inked []bool
	for _, row := range rows {
		for column, r := range []rune(row) {
			if column == len(inked) {
				inked = append(inked, false)
			}
			inked[column] = inked[column] || r != ' '
		}
	}
	widest, last := 1, -1
	for column, ink := range inked {
		if ink && last >= 0 && column-last-1 > widest {
			widest, end = column-last-1, column
		}
		if ink {
			last = column
		}
	}
	return end
}
