package records

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// A splitter cuts rows of CSV, TSV or Markdown into fields.
type splitter struct {
	delimiter byte
	text      strings.Reader
	csv       *csv.Reader
}

func newSplitter(delimiter byte) *splitter {
	s := &splitter{delimiter: delimiter}
	s.csv = csv.NewReader(&s.text)
	s.csv.Comma, s.csv.FieldsPerRecord, s.csv.LazyQuotes, s.csv.ReuseRecord = rune(delimiter), -1, true, true
	s.csv.TrimLeadingSpace = delimiter != '\t' // which would take an empty field's tab for a space
	return s
}

// split returns the trimmed fields of a row, which are valid until the next call, or nil if
// the text is not one row.
func (s *splitter) split(row string) []string {
	s.text.Reset(row)
	fields, _ := s.csv.Read() // lazy quotes leave no error but the end
	for strings.Contains(row, "\n") {
		if _, err := s.csv.Read(); err != nil {
			break
		}
		fields = nil
	}
	for i, field := range fields {
		// An apostrophe keeps a spreadsheet from taking a field for a formula.
		if len(field) > 1 && field[0] == '\'' && strings.ContainsAny(field[1:2], "=+-@") {
			field = field[1:]
		}
		fields[i] = trimField(field)
	}
	return fields
}

// trimField trims a field, but not the indentation of a grid in it.
func trimField(field string) string {
	trimmed := strings.TrimSpace(field)
	if len(trimmed) < len(field) && strings.ContainsAny(trimmed, "\n/") {
		return field
	}
	return trimmed
}

// A table is the header of delimited rows.
type table struct {
	*splitter
	columns []column
}

// headersOf yields the ways to read a line as a header of two or more columns.
func headersOf(text string, yield func(*table) bool) {
	if len(text) > 1<<16 {
		return
	}
	for _, delimiter := range []byte("\t,;|") {
		if strings.IndexByte(text, delimiter) < 0 {
			continue
		}
		t := &table{splitter: newSplitter(delimiter)}
		for _, name := range t.split(text) {
			t.columns = append(t.columns, columnOf(name))
		}
		if !yield(t) {
			return
		}
	}
}

var mayNameBoard = lines.Pattern(`(?i)board|puzzle|sta[rt]|init|scrambl|grid|layout|tiles|position|config`)

// findTable recognises a header, which names a board column. If it names no other that we
// know, it may be a title, so the next line must bear it out.
func findTable(w *Window, text string) func(*reader) {
	if t := w.headerOf(text); t != nil {
		return t.read
	}
	return nil
}

// headerOf returns the table that text is the header of, or nil.
func (w *Window) headerOf(text string) (found *table) {
	if !strings.ContainsAny(text, "\t,;|") || !mayNameBoard().MatchString(text[:min(len(text), 1<<12)]) {
		return nil
	}
	headersOf(text, func(t *table) bool {
		named := t.has(func(m meaning) bool { return m == boardColumn })
		switch {
		case named && t.has(func(m meaning) bool { return m > boardColumn }):
			found = t
		case named || t.has(func(m meaning) bool { return m == likeBoard }):
			if w.bearsOut(t, named) {
				found = t
			}
		}
		return found == nil
	})
	return found
}

func (t *table) has(test func(meaning) bool) bool {
	return slices.ContainsFunc(t.columns, func(c column) bool { return test(c.meaning) })
}

// bearsOut reports whether the first row under a header has a board, sound or not, where the
// header says.
func (w *Window) bearsOut(t *table, named bool) bool {
	for i := 1; i < maxRows; i++ {
		raw, ok := w.source.look(i)
		if !ok {
			return false
		}
		if IsEmpty(raw.text) || IsRule(raw.text) {
			continue
		}
		fields := t.split(raw.text)
		others := t.has(func(m meaning) bool { return m != boardColumn && m != unknown }) && named
		for i, c := range t.columns[:min(len(fields), len(t.columns))] {
			if c.meaning == boardColumn || c.meaning == likeBoard && !named {
				long := len(fields[i]) >= len("1 2/0 3") || w.isBoard(fields[i]) || strings.Count(raw.text, `"`)%2 == 1
				if len(fields) > 1 && (others || long && len(fields) <= len(t.columns)) {
					return true
				}
			}
		}
		return false
	}
	return false
}

// read reads the header at the front of the source, and the rows up to the next or the end.
func (t *table) read(r *reader) {
	header, _ := r.source.look(0)
	r.source.use(1)
	for raw, ok := r.source.look(0); ok && raw.err == nil && !r.stopped; raw, ok = r.source.look(0) {
		text := strings.TrimSpace(raw.text)
		if raw.text == header.text || (text == "" || text[0] < '0' || text[0] > '9') && (IsEmpty(text) || IsRule(text) || isFence(text)) {
			r.source.use(1)
			continue
		}
		fields, used := t.fields(r, raw.text)
		odd := len(fields) != len(t.columns) || t.lacksBoard(fields)
		if odd && r.headerOf(lines.Fold(raw.text)) != nil {
			return
		}
		r.source.use(max(used, 1))
		switch {
		case odd && r.isComment(text):
		case used == 0:
			r.send(&Record{Line: raw.number, ID: t.leadingID(t.split(raw.text)), Err: lines.Errorf("a quotation mark is never closed; add the missing one").At(raw.number)})
		case len(fields) > len(t.columns) && strings.Join(fields[len(t.columns):], "") != "":
			err := lines.Errorf("this row has %d fields but the header has %d; put double quotes around any field that holds %q",
				len(fields), len(t.columns), t.delimiter)
			r.send(&Record{Line: raw.number, ID: t.leadingID(fields), Err: err.At(raw.number)})
		default:
			r.sendRow(raw.number, t.columns, fields)
		}
	}
}

// leadingID returns the id of a row that is split wrongly, if it comes first and so is whole.
func (t *table) leadingID(fields []string) string {
	if m := t.columns[0].meaning; len(fields) < 2 || m != idColumn && m != nameColumn {
		return ""
	}
	return phrase.Printable(fields[0])
}

func (w *Window) isComment(text string) bool {
	_, kind := w.dialect.Clean(lines.Fold(text))
	return kind == Ignored
}

// lacksBoard reports whether a row has only letters, or nothing, in its board field.
func (t *table) lacksBoard(fields []string) bool {
	i := slices.IndexFunc(t.columns, func(c column) bool { return c.meaning == boardColumn })
	return i >= 0 && !strings.ContainsFunc(fields[i], func(r rune) bool { return r != ' ' && r < 'a' && (r < 'A' || r > 'Z') })
}

var spaceAfterQuote = lines.Pattern(`" +([,;|\t]|\n?$)`)

// splitPadded is split for a row that may have spaces after a closing quotation mark.
func (t *table) splitPadded(row string) []string {
	return t.split(spaceAfterQuote().ReplaceAllString(row, `"$1`))
}

// fields returns the fields of the row at the front of the source, and how many lines it has.
// That is 0 if it leaves a quotation open.
func (t *table) fields(r *reader, first string) (fields []string, used int) {
	if strings.Count(first, `"`)%2 == 1 && t.opensQuotation(first) {
		return t.continued(r)
	}
	fields = t.split(first)
	if len(fields) == len(t.columns) && !strings.Contains(first, `" `) {
		return fields, 1
	}
	// Perhaps for smart quotes, wide commas, padding or a comment.
	tidy, _ := r.dialect.Clean(lines.Fold(first))
	for _, text := range []string{first, tidy} {
		fields = t.splitPadded(text)
		if len(fields) == len(t.columns) {
			return fields, 1
		}
	}
	return t.split(first), 1
}

// opensQuotation reports whether any field of a row begins with a quotation mark.
func (t *table) opensQuotation(row string) bool {
	return slices.ContainsFunc(strings.Split(row, string(t.delimiter)), func(field string) bool {
		return strings.HasPrefix(strings.TrimLeft(field, " "), `"`)
	})
}

// continued is fields for a row with line breaks in a quoted field. It must come out with the
// header's number of fields, or else the quotation mark that closed it was another row's.
func (t *table) continued(r *reader) (fields []string, used int) {
	var text strings.Builder
	for marks := 0; used == 0 || marks%2 == 1; used++ {
		raw, ok := r.source.look(used)
		if !ok || raw.err != nil || used > maxRows || text.Len() > MaxText {
			return nil, 0
		}
		marks += strings.Count(raw.text, `"`)
		if used > 0 && marks%2 == 1 && t.isRow(r, raw.text) {
			return nil, 0
		}
		text.WriteString(raw.text + "\n")
	}
	fields = t.splitPadded(text.String())
	if len(fields) != len(t.columns) {
		return nil, 0
	}
	return fields, used
}

// isRow reports whether a line is a row with a board in it.
func (t *table) isRow(r *reader, text string) bool {
	fields := t.split(text)
	i := slices.IndexFunc(t.columns, func(c column) bool { return c.meaning == boardColumn || c.meaning == likeBoard })
	return len(fields) == len(t.columns) && len(fields[i]) >= len("1 2/0 3") && r.isBoard(fields[i])
}
