package tiles

import (
	"bytes"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
)

var trailingComma = regexp.MustCompile(`,\s*([\]}])`)

// isObject reports whether text begins a JSON object or a list of them, as
// against a board in braces.
func isObject(text string) bool {
	const whitespace = spaces + "\n"
	rest, ok := strings.CutPrefix(strings.TrimLeft(text, whitespace+"["), "{")
	if !ok {
		return false
	}
	rest = strings.TrimLeft(rest, whitespace)
	_, n := cutQuoted(rest)
	return n > 0 && strings.HasPrefix(strings.TrimLeft(rest[n:], whitespace), ":")
}

// readsObjects reads the lines at the front if they are JSON objects.
func (s *stream) readsObjects() bool {
	first := s.peek(0)
	if first.kind != opening && !isObject(first.text) {
		return false
	}
	end := s.extent(0)
	raw := make([]string, end)
	for i, l := range s.lines[:end] {
		raw[i] = l.raw
	}
	text := strings.Join(raw, "\n")
	folded := fold(text)
	if len(text) > maxText || !isObject(folded) {
		return false
	}
	if _, depth := nesting(folded); depth > maxDepth {
		s.refuse(errTooDeep().at(first.number), end)
		return true
	}
	objects, err := decodeObjects(text)
	if err != nil { // perhaps for smart quotes, a byte-order mark or a trailing comma
		objects, err = decodeObjects(trailingComma.ReplaceAllString(folded, "$1"))
	}
	if err != nil {
		s.refuse(errorf(`this is not JSON such as {"board": "1 2/0 3"}: %s`, printable(err.Error())).at(first.number), end)
		return true
	}
	for _, o := range objects {
		s.sendRecord(o.record(), first.number)
	}
	s.drop(end)
	return true
}

type object map[string]json.RawMessage

// decodeObjects decodes one object, or a list of them.
func decodeObjects(text string) ([]object, error) {
	text = strings.Trim(text, spaces+",\n")
	if !strings.HasPrefix(text, "[") {
		text = "[" + text + "]"
	}
	var objects []object
	err := json.Unmarshal([]byte(text), &objects)
	return objects, err
}

// record gives strings by their contents, and lists and numbers as written,
// which is a form of board like any other.
func (o object) record() *record {
	r := &record{}
	for _, key := range slices.Sorted(maps.Keys(o)) {
		column, raw := columnOf(strings.ToLower(strings.TrimSpace(key))), o[key]
		if column == otherColumn || bytes.Equal(raw, []byte("null")) {
			continue
		}
		var field string
		if json.Unmarshal(raw, &field) != nil {
			field = string(raw)
		}
		r.set(column, trimField(field))
	}
	return r
}
