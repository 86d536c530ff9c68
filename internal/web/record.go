package web

// A board's text may be a record, such as a line of "slide solve --format json". What the record
// says of its puzzle takes the place of what the request says, as it does of a command's flags.

import (
	"encoding/csv"
	"encoding/json"
	"iter"
	"strings"
	"unicode"

	"github.com/slide/slide"
)

// single returns the entry of a list that has exactly one.
func single[E any](entries iter.Seq[E]) (first E, ok bool) {
	for e := range entries {
		if ok {
			return first, false
		}
		first, ok = e, true
	}
	return first, ok
}

// readTiles reads one board, with the goal that its text gives, if any.
func readTiles(text string, reading ...slide.Option) (e slide.Entry) {
	// A record has words. Bare numbers are spared the buffers of a list, which cost more than solving a 3x3.
	if strings.ContainsFunc(text, unicode.IsLetter) {
		if only, ok := single(slide.Read(strings.NewReader(text), reading...)); ok {
			return only
		}
	}
	e.Board, e.Err = slide.Parse(text, reading...)
	return e
}

// recordMetric returns the metric that a JSON record, or the first row of a table, names.
func recordMetric(text string) string {
	text = strings.TrimSpace(text)
	if object := strings.TrimLeft(text, "[ \t\r\n"); strings.HasPrefix(object, "{") {
		var record struct{ Metric string }
		_ = json.NewDecoder(strings.NewReader(object)).Decode(&record) // what is no record names none
		return record.Metric
	}
	if !strings.Contains(text, "\n") {
		return ""
	}
	for _, delimiter := range ",\t;" {
		table := csv.NewReader(strings.NewReader(text))
		table.Comma = delimiter
		header, _ := table.Read() // nor does what is no table
		row, _ := table.Read()
		for i, name := range header[:min(len(header), len(row))] {
			if strings.EqualFold(strings.TrimSpace(name), "metric") {
				return strings.TrimSpace(row[i])
			}
		}
	}
	return ""
}

// usualGoals are those that have a name.
var usualGoals = []slide.Goal{slide.GapLast(), slide.GapFirst(), slide.Snail()}

// byName returns the usual goal that puts a board's tiles where a given goal does, or else that
// goal. Records spell out even the usual ones.
func byName(goal slide.Goal, b slide.Board) slide.Goal {
	target, err := goal.For(b)
	for _, usual := range usualGoals {
		if same, _ := usual.For(b); err == nil && same == target { // one that does not fit gives no board
			return usual
		}
	}
	return goal
}
