package records

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// This file reads JSON objects: one a line, spread over lines, or in a list. Each is decoded by
// itself, so that a list streams and a bad object spoils only itself.

const betweenObjects = spaces + "[],"

// findJSON returns the function that reads JSON, if text begins an object or a list of them. A board in
// braces, as C writes one, is not taken for an object.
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
	spoilt := false // the last object was malformed, so its remaining lines are skipped
	for raw, ok := r.source.look(0); ok && raw.err == nil && !r.stopped; raw, ok = r.source.look(0) {
		rest := strings.TrimLeft(raw.text, betweenObjects)
		switch {
		case strings.HasPrefix(rest, "{"):
			r.source.ahead[0].text = rest
			spoilt = !r.readObject(raw.number)
		case rest == "", spoilt && strings.ContainsAny(raw.text[:1], spaces+`"}`):
			r.source.use(1)
		default:
			return
		}
	}
}

// readObject yields the record of the object that the source begins with, and reports whether it is JSON.
func (r *reader) readObject(line int) bool {
	f := &feed{source: &r.source, adapt: withStraightQuotes}
	d := json.NewDecoder(f)
	names, values, err := members(d)
	if err != nil {
		r.refuse(line, lines.Errorf(`this is not JSON such as {"board": "1 2/0 3"} (%s), so the rest of the line is not read`,
			phrase.Printable(err.Error())))
		r.source.use(1)
		return false
	}
	// The rest of the object's last line stays in the source, since it may hold another object.
	r.source.use(f.lines - 1)
	last := f.adapt(r.source.ahead[0].text)
	unread := len(f.rest) + f.bytes - int(d.InputOffset())
	if !f.open { // the line break was given out too
		unread--
	}
	r.source.ahead[0].text = last[len(last)-unread:]
	if !slices.Equal(names, r.names) {
		r.names, r.columns = names, nil
		for _, name := range names {
			r.columns = append(r.columns, columnOf(name))
		}
	}
	r.sendRow(line, r.columns, values)
	return true
}

// members returns the names and values of an object, in order. Strings are given by their contents,
// and lists and numbers as written, which is a form of board like any other.
func members(d *json.Decoder) (names, values []string, err error) {
	var raw json.RawMessage
	for _, err = d.Token(); err == nil; {
		var name json.Token
		name, err = d.Token()
		if err != nil || name == json.Delim('}') {
			break
		}
		if err := d.Decode(&raw); err != nil {
			return nil, nil, err
		}
		value, n := CutQuoted(string(raw))
		if n == 0 && string(raw) != "null" {
			value = string(raw)
		} else if bytes.IndexByte(raw, '\\') >= 0 {
			err = json.Unmarshal(raw, &value)
		}
		names, values = append(names, name.(string)), append(values, trimField(value))
	}
	return names, values, err
}
