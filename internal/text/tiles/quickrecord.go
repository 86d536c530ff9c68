package tiles

import "strings"

// This file is the fast path for the rows of tables and for JSON Lines, as programs
// write them: in ASCII, one a line, without escapes. Like quick.go it only accepts.

// quickRecord is the length of the longest line that it reads.
const quickRecord = 4096

// readsRecordQuickly yields the entry of a line that is plainly a row or an object.
func (s *stream) readsRecordQuickly(text []byte) bool {
	var r record
	switch {
	case len(text) == 0 || len(text) > quickRecord:
		return false
	case s.table != nil:
		if !isPlainRow(text) || !s.scanRow(string(text), &r) {
			return false
		}
	case text[0] != '{' || !scanObject(string(text), &r):
		return false
	}
	s.sendRecord(&r, s.scanner.number)
	return true
}

// isPlainRow reports whether text is ASCII that can be no comment, fence or header.
func isPlainRow(text []byte) bool {
	for i, c := range text {
		if c < ' ' && c != '\t' || c >= '~' || c == '#' || c == '`' || c|' ' == 'b' && i+1 < len(text) && text[i+1]|' ' == 'o' {
			return false
		}
	}
	return text[0] != '/' && text[0] != ' ' && text[0] != '\t'
}

// scanRow reads a row that has every field of the header, and a board in numbers.
func (s *stream) scanRow(text string, r *record) bool {
	var closed bool
	if s.fields, closed = appendFields(s.fields[:0], text, s.table.delimiter); !closed || len(s.fields) != len(s.table.columns) {
		return false
	}
	*r = s.table.record(s.fields)
	board := strings.TrimLeft(r.fields[columnBoard], "[")
	return board != "" && isDigit(board[0])
}

// scanObject reads a JSON object whose keys are in lower case, and whose values are
// strings, numbers, truth values, or lists of those.
func scanObject(text string, r *record) bool {
	for i := 1; ; i++ {
		from := skipSpaces(text, i)
		end := stringEnd(text, from)
		if end < 0 || end == len(text) || text[end] != ':' {
			return false
		}
		key := text[from+1 : end-1]
		column := columnOf(key)
		if column == otherColumn && (key != strings.ToLower(key) || strings.IndexByte(key, ' ') >= 0) {
			return false
		}
		from = skipSpaces(text, end+1)
		if i = valueEnd(text, from, 2); i < 0 || i == len(text) {
			return false
		}
		if field := text[from:i]; field[0] == '"' {
			r.set(column, strings.TrimSpace(field[1:len(field)-1]))
		} else {
			r.set(column, field)
		}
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

// inPlainString holds the bytes that mean nothing to JSON, or to the stages before it.
var inPlainString = func() (plain [256]bool) {
	for c := ' '; c <= '~'; c++ {
		plain[c] = !strings.ContainsRune(quotes+openers+closers+`\#`, c)
	}
	return plain
}()

// stringEnd returns the place after the plain string at i, or -1.
func stringEnd(text string, i int) int {
	if i >= len(text) || text[i] != '"' {
		return -1
	}
	for i++; i < len(text) && inPlainString[text[i]]; {
		i++
	}
	if i == len(text) || text[i] != '"' {
		return -1
	}
	return i + 1
}

// valueEnd returns the place after the value at i, or -1. Lists may nest to a depth.
func valueEnd(text string, i, depth int) int {
	switch rest := text[i:]; {
	case rest == "":
		return -1
	case rest[0] == '"':
		return stringEnd(text, i)
	case isDigit(rest[0]):
		return numberEnd(text, i)
	case strings.HasPrefix(rest, "true"):
		return i + len("true")
	case strings.HasPrefix(rest, "false"):
		return i + len("false")
	case rest[0] != '[' || depth == 0:
		return -1
	case strings.HasPrefix(rest, "[]"):
		return i + len("[]")
	}
	for {
		if i = valueEnd(text, skipSpaces(text, i+1), depth-1); i < 0 || i == len(text) {
			return -1
		} else if text[i] == ']' {
			return i + 1
		} else if text[i] != ',' {
			return -1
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
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	if end == i {
		return -1
	}
	return end
}
