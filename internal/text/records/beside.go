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

// splitBeside checks whether header, the next line of the source, labels a start and a goal that stand side by
// side below it. If so, it adds the two boards to the window one above the other, and reports true.
func (w *Window) splitBeside(header string) bool {
	if w.Bare || w.Attempts || len(header) > maxTitle || numbersIn(header) > 0 {
		return false
	}
	for _, word := range labelWord().FindAllStringIndex(header, 6) {
		before := header[:word[0]]
		left, right := cueOf(before), cueOf(header[word[0]:])
		oneIsGoal := left.sure && right.sure && (left.role == goal) != (right.role == goal)
		setApart := strings.ContainsAny(before, "\t,;|>") || strings.HasSuffix(before, "  ")
		startThenGoal := left.role == start && roles[strings.ToLower(header[word[0]:word[1]])] == goal
		if oneIsGoal && (setApart || startThenGoal) {
			return w.split(before, left.role == goal)
		}
	}
	return false
}

// splitAtArrow is splitBeside for boards with no labels.
func (w *Window) splitAtArrow(first string) bool {
	parted := strings.Contains(first, "   ") || strings.ContainsAny(first, ">\t→⇒⟶➡")
	return parted && !w.Bare && !w.Attempts && len(first) < 1<<12 && w.split("", false)
}

// split does the work of splitBeside and splitAtArrow. before is the header up to its second label, or
// empty if there is no header. It reads on only while rows come in two halves, so that an ordinary grid
// on a pipe does not wait for more input.
func (w *Window) split(before string, goalFirst bool) bool {
	var halves [2][]string
	var numbers []int
	n, marked := min(1, len(before)), before != ""
	for ; n < maxRows && (len(numbers) != 1 || !marked || !w.isOneLine(halves[0][0])); n++ {
		raw, ok := w.source.look(n)
		text, kind := w.dialect.Clean(lines.Fold(raw.text))
		if ok && before != "" && (kind == Ignored || numbers == nil && (kind == Blank || isFence(text))) {
			continue
		}
		parts := halve(text, before)
		if len(parts) != 2 || IsEmpty(parts[0]) || IsEmpty(parts[1]) {
			break
		}
		marked = marked || arrow().MatchString(text)
		halves[0], halves[1], numbers = append(halves[0], parts[0]), append(halves[1], parts[1]), append(numbers, raw.number)
	}
	if goalFirst {
		slices.Reverse(halves[:])
	}
	// Under labels with a delimiter between, whole boards on one line are the rows of a table.
	delimited := delimiterIn(before) != ""
	sound := w.isBoard(strings.Join(halves[0], "\n")) || !delimited && (before != "" || w.isBoard(strings.Join(halves[1], "\n")))
	if !marked || numbers == nil || !sound || delimited && len(numbers) == 1 {
		return false
	}
	first, _ := w.source.look(0)
	for half, r := range []role{start, goal} {
		w.push(Line{Number: first.number, Kind: label, cue: cue{r, true}})
		for i, text := range halves[half] {
			w.push(Line{Number: numbers[i], Raw: text, Text: text, Body: text})
		}
	}
	w.push(Line{Number: numbers[len(numbers)-1], Kind: Blank})
	w.source.use(n)
	return true
}

func delimiterIn(text string) string {
	text = strings.TrimLeft(text, "| ")
	if i := strings.IndexAny(text, "\t,;|"); i >= 0 {
		return text[i : i+1]
	}
	return ""
}

var space = lines.Pattern(`[ \t]+`)

// halve cuts a row into the parts of its two boards: at an arrow, or at the delimiter that parts the labels
// (before is as for split), or else at the middle one of its spaces. With no labels, that space must be
// clearly wider than the row's first.
func halve(row, before string) []string {
	d := delimiterIn(before)
	fields, n := strings.Split(row, d), strings.Count(before, d)
	switch {
	case arrow().MatchString(row):
		return arrow().Split(row, 3)
	case d != "" && n < len(fields) && len(fields) <= 3*n:
		return []string{strings.Join(fields[:n], d), strings.Join(fields[n:], d)}
	}
	row = strings.ReplaceAll(strings.Trim(row, spaces), "\t", "  ")
	gaps := space().FindAllStringIndex(row, -1)
	if len(gaps)%2 == 0 {
		return nil
	}
	first, middle := gaps[0], gaps[len(gaps)/2]
	if before == "" && len(gaps) > 1 && middle[1]-middle[0] < first[1]-first[0]+2 {
		return nil
	}
	return []string{row[:middle[0]], row[middle[1]:]}
}
