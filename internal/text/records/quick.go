package records

import "strings"

// This file is the fast path for JSON Lines as programs write them, which encoding/json takes
// two to six times as long over as solving a 3x3 does. It only ever accepts: anything else
// goes to encoding/json, against which the tests compare it.

// splitQuickly finds the members of a line that is one object, whose values are strings with
// no escapes, plain numbers, truth values, or lists of those.
func (r *reader) splitQuickly(text string) bool {
	r.quickNames, r.quickValues = r.quickNames[:0], r.quickValues[:0]
	for i := 1; ; i++ {
		from := skipSpaces(text, i)
		end := stringEnd(text, from)
		if end < 0 || end == len(text) || text[end] != ':' {
			return false
		}
		r.quickNames = append(r.quickNames, text[from+1:end-1])
		from = skipSpaces(text, end+1)
		i = valueEnd(text, from, 2)
		if i < 0 || i == len(text) {
			return false
		}
		value := text[from:i]
		if value[0] == '"' {
			value = trimField(value[1 : len(value)-1])
		}
		r.quickValues = append(r.quickValues, value)
		if text[i] != ',' {
			return text[i:] == "}"
		}
	}
}

func skipSpaces(text string, i int) int {
	for i < len(text) && text[i] == ' ' {
		i++
	}
	return i
}

// stringEnd returns the place after the ASCII string at i, or -1.
func stringEnd(text string, i int) int {
	if i >= len(text) || text[i] != '"' {
		return -1
	}
	for i++; i < len(text) && text[i]-' ' < 0x60 && text[i] != '\\'; i++ {
		if text[i] == '"' {
			return i + 1
		}
	}
	return -1
}

// valueEnd returns the place after the value at i, or -1. Lists may nest to a depth.
func valueEnd(text string, i, depth int) int {
	switch rest := text[i:]; {
	case rest == "":
		return -1
	case rest[0] == '"':
		return stringEnd(text, i)
	case strings.HasPrefix(rest, "true"):
		return i + len("true")
	case strings.HasPrefix(rest, "false"):
		return i + len("false")
	case rest[0] != '[':
		return numberEnd(text, i)
	case depth == 0:
		return -1
	case strings.HasPrefix(rest, "[]"):
		return i + len("[]")
	}
	for {
		i = valueEnd(text, skipSpaces(text, i+1), depth-1)
		switch {
		case i < 0 || i == len(text) || text[i] != ',' && text[i] != ']':
			return -1
		case text[i] == ']':
			return i + 1
		}
	}
}

// numberEnd returns the place after the unsigned number at i, or -1.
func numberEnd(text string, i int) int {
	end := digitsEnd(text, i)
	if text[i] == '0' && end > i+1 {
		return -1
	}
	for _, mark := range []string{".", "e-"} {
		if end >= 0 && strings.HasPrefix(text[end:], mark) {
			end = digitsEnd(text, end+len(mark))
		}
	}
	return end
}

// digitsEnd returns the place after the digits at i, or -1 if there are none.
func digitsEnd(text string, i int) int {
	end := i
	for end < len(text) && text[end]-'0' < 10 {
		end++
	}
	if end == i {
		return -1
	}
	return end
}
