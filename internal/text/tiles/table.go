package tiles

import (
	"slices"
	"strings"
)

// A table is the header of delimited rows: CSV, TSV or Markdown.
type table struct {
	delimiter byte
	columns   []string // in lower case
	meanings  []int    // of each column
}

// newTable takes the first of any columns that have the same name.
func newTable(delimiter byte, columns []string) *table {
	t := &table{delimiter, columns, make([]int, len(columns))}
	var taken [otherColumn + 1]bool
	for i, name := range columns {
		column := columnOf(name)
		if taken[column] {
			column = otherColumn
		}
		t.meanings[i], taken[column] = column, true
	}
	return t
}

// parseHeader returns the table that l is the header of, or nil. A header names
// the board column and another; "board" alone is a title.
func parseHeader(l *line) *table {
	if l.kind != cellRow && l.kind != whole || !strings.ContainsAny(l.text, "bB") {
		return nil
	}
	text := strings.ToLower(l.text)
	if !strings.Contains(text, columnNames[columnBoard]) {
		return nil
	}
	for _, delimiter := range []byte("\t,;|") {
		columns, _ := splitFields(text, delimiter)
		named := slices.ContainsFunc(columns, func(name string) bool { return name != "" && columnOf(name) != columnBoard })
		if (named || len(columns) > 1 && columns[0] == "" && delimiter != '|') && slices.Contains(columns, columnNames[columnBoard]) {
			return newTable(delimiter, columns)
		}
	}
	return nil
}

// readsHeader begins a table if the first line is a header. One with no other
// known column may be a title, so the next line must have its delimiter.
func (s *stream) readsHeader() bool {
	t := parseHeader(s.peek(0))
	if t == nil {
		return false
	}
	if !slices.ContainsFunc(t.meanings, func(column int) bool { return column != columnBoard && column < columnCells }) {
		next, _ := s.after(0)
		if s.table != nil && !slices.Equal(t.columns, s.table.columns) || next == nil || strings.IndexByte(next.text, t.delimiter) < 0 {
			return false
		}
	}
	s.table, s.comments, s.list, s.grids = t, true, habit{}, false
	s.drop(1)
	return true
}

// readTableRow reads the row at the front.
func (s *stream) readTableRow() {
	l, t := s.peek(0), s.table
	fields, end := s.rowFields()
	switch {
	case l.kind == ignored && len(fields) != len(t.columns):
		s.drop(1)
	case end == 0:
		s.refuse(errorf("a quotation mark is never closed; add the missing one").at(l.number), 1)
	case len(fields) > len(t.columns) && strings.Join(fields[len(t.columns):], "") != "":
		s.refuse(errorf("this row has %d fields but the header has %d; put double quotes around any field that holds %q",
			len(fields), len(t.columns), t.delimiter).at(l.number), end)
	default:
		s.sendRecord(new(t.record(fields)), l.number)
		s.drop(end)
	}
}

// rowFields returns the fields of the row at the front and its end, or an end
// of 0 if it leaves a quotation open.
func (s *stream) rowFields() (fields []string, end int) {
	l, t := s.peek(0), s.table
	fields, closed := splitFields(l.raw, t.delimiter)
	if !closed {
		return s.continuedFields()
	}
	if len(fields) != len(t.columns) { // perhaps for smart quotes, wide commas or a comment
		if folded, closed := splitFields(l.text, t.delimiter); closed && len(folded) == len(t.columns) {
			return folded, 1
		}
	}
	return fields, 1
}

// continuedFields is rowFields for a row with line breaks in a quoted field. The
// row must come out with the header's number of fields, or else the quotation
// mark that closed it belonged to another row.
func (s *stream) continuedFields() (fields []string, end int) {
	var text strings.Builder
	for marks := 0; end == 0 || marks%2 == 1; end++ {
		l := s.peek(end)
		if l == nil || l.kind == broken || end > 2*MaxSide || text.Len() > maxText {
			return nil, 0
		}
		if marks += strings.Count(l.raw, `"`); end > 0 && marks%2 == 1 && s.table.isRow(l) {
			return nil, 0
		}
		text.WriteString(l.raw + "\n")
	}
	fields, closed := splitFields(text.String(), s.table.delimiter)
	if !closed || len(fields) != len(s.table.columns) {
		return nil, 0
	}
	return fields, end
}

// isRow reports whether l could be a row with a board in it.
func (t *table) isRow(l *line) bool {
	fields, closed := splitFields(l.raw, t.delimiter)
	return closed && len(fields) == len(t.columns) && len(t.record(fields).fields[columnBoard]) >= len("1 2/0 3")
}

func (t *table) record(fields []string) record {
	var r record
	for i, column := range t.meanings[:min(len(fields), len(t.meanings))] {
		r.set(column, unguard(fields[i]))
	}
	return r
}

// unguard removes the apostrophe that keeps a spreadsheet from taking a field
// for a formula.
func unguard(field string) string {
	if len(field) > 1 && field[0] == '\'' && strings.ContainsAny(field[1:2], "=+-@") {
		return field[1:]
	}
	return field
}

// splitFields cuts a row into trimmed fields, quoted as in CSV, and reports
// whether every quotation was closed.
func splitFields(text string, delimiter byte) (fields []string, closed bool) {
	return appendFields(nil, text, delimiter)
}

func appendFields(fields []string, text string, delimiter byte) (_ []string, closed bool) {
	for more := true; more && len(fields) < maxTokens; {
		quoted := ""
		if rest, ok := strings.CutPrefix(strings.TrimLeft(text, " "), `"`); ok {
			end := closingQuote(rest)
			if end < 0 {
				return nil, false
			}
			quoted, text = strings.ReplaceAll(rest[:end], `""`, `"`), rest[end+1:]
		}
		field := text
		end := strings.IndexByte(text, delimiter)
		if more = end >= 0; more {
			field, text = text[:end], text[end+1:]
		}
		if quoted != "" {
			field = quoted + field
		}
		fields = append(fields, trimField(field))
	}
	return fields, true
}

// trimField trims a field, but not the indentation of a grid in it.
func trimField(field string) string {
	trimmed := strings.TrimSpace(field)
	if len(trimmed) < len(field) && strings.Contains(trimmed, "\n") {
		return field
	}
	return trimmed
}

// closingQuote returns the place of the first " that is not doubled, or -1.
func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] != '"' {
			continue
		}
		if !strings.HasPrefix(text[i+1:], `"`) {
			return i
		}
		i++
	}
	return -1
}
