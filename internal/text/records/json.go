package records

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// This file reads JSON objects: one a line, spread over lines, or in a list. It finds where
// each ends by counting brackets, so that a list streams and a bad object spoils only itself.

const betweenObjects = spaces + "[],"

// findJSON recognises an object or a list of them, as against a board in braces.
func findJSON(w *Window, text string) func(*reader) {
	for i := 1; i < 4 && strings.Trim(text, spaces+"[{") == "" && strings.ContainsAny(text, "[{"); i++ {
		next, _ := w.source.look(i)
		text += lines.Fold(next.text)
	}
	if !isObject(strings.TrimLeft(text, spaces+"[")) {
		return nil
	}
	return (*reader).readJSON
}

func isObject(text string) bool {
	rest, ok := strings.CutPrefix(text, "{")
	rest = strings.TrimLeft(rest, spaces)
	_, n := CutQuoted(rest)
	return ok && n > 0 && strings.HasPrefix(strings.TrimLeft(rest[n:], spaces), ":")
}

// readJSON reads objects from the source until something else comes.
func (r *reader) readJSON() {
	for raw, ok := r.source.look(0); ok && raw.err == nil && !r.stopped; raw, ok = r.source.look(0) {
		rest := strings.TrimLeft(raw.text, betweenObjects)
		switch {
		case rest == "":
			r.source.use(1)
		case rest[0] == '{' && r.splitQuickly(rest):
			r.source.use(1)
			r.sendMembers(raw.number, r.quickNames, r.quickValues)
		case rest[0] == '{':
			r.source.ahead[0].text = rest
			r.sendObject(raw.number, r.cutObject())
		case lines.Fold(raw.text) != raw.text:
			r.source.ahead[0].text = lines.Fold(raw.text)
		default:
			return
		}
	}
}

// cutObject removes the object that the source begins with, and returns its text. One that is
// cut short ends with its line if a string is open there, or else where the next begins.
func (r *reader) cutObject() string {
	var above strings.Builder
	for depth := 0; ; {
		text, quoted := r.source.ahead[0].text, false
		for i := 0; i < len(text); i++ {
			switch c := text[i]; {
			case c == '"':
				quoted = !quoted
			case quoted && c == '\\':
				i++
			case quoted:
			case c == '{':
				depth++
			case c == '}':
				depth--
				if depth == 0 {
					r.source.ahead[0].text = text[i+1:]
					return above.String() + text[:i+1]
				}
			}
		}
		above.WriteString(text + "\n")
		r.source.use(1)
		if quoted || above.Len() > MaxText {
			return above.String()
		}
		if next, ok := r.source.look(0); !ok || next.err != nil || isObject(next.text) {
			return above.String()
		}
	}
}

var trailingComma = lines.Pattern(`,\s*([\]}])`)

// sendObject yields the record of an object. Strings are given by their contents, and lists
// and numbers as written, which is a form of board like any other.
func (r *reader) sendObject(line int, text string) {
	names, values, err := members(text)
	if err != nil { // perhaps for smart quotes or a trailing comma
		names, values, err = members(trailingComma().ReplaceAllString(lines.Fold(text), "$1"))
	}
	if err != nil {
		r.refuse(line, lines.Errorf(`this is not JSON such as {"board": "1 2/0 3"}: %s`, phrase.Printable(err.Error())))
		return
	}
	r.sendMembers(line, names, values)
}

func (r *reader) sendMembers(line int, names, values []string) {
	if !slices.Equal(names, r.names) {
		r.names, r.columns = slices.Clone(names), nil
		for _, name := range names {
			r.columns = append(r.columns, columnOf(name))
		}
	}
	r.sendRow(line, r.columns, values)
}

// members returns the names and values of an object, in order.
func members(text string) (names, values []string, err error) {
	if err := json.Unmarshal([]byte(text), new(struct{})); err != nil {
		return nil, nil, err
	}
	d := json.NewDecoder(strings.NewReader(text))
	for _, err = d.Token(); err == nil && d.More(); {
		var raw json.RawMessage
		name, _ := d.Token() // the text is valid
		err = d.Decode(&raw)
		var value string // which null leaves empty
		if json.Unmarshal(raw, &value) != nil {
			value = string(raw)
		}
		names, values = append(names, fmt.Sprint(name)), append(values, trimField(value))
	}
	return names, values, err
}
