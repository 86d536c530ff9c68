package records

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// A table cuts rows of CSV, TSV or Markdown into fields, and knows what its header calls them.
type table struct {
	delimiter byte
	columns   []column
	feed      feed
	csv       *csv.Reader
}

var spaceAfterQuote = lines.Pattern(`" +([,;|\t]|$)`)

// unpadded returns a row as encoding/csv expects it: with straight quotes, and no spaces after them.
func unpadded(row string) string {
	row = withStraightQuotes(row)
	if strings.Contains(row, `" `) {
		return spaceAfterQuote().ReplaceAllString(row, `"$1`)
	}
	return row
}

// next returns the trimmed fields of the row at the front of a source, and how many lines the row takes up.
// The fields are valid until the next call. With an error, they are those that came before the fault.
func (t *table) next(from *source) (fields []string, used int, err error) {
	t.feed = feed{source: from, adapt: unpadded}
	// A quotation mark within a field stands for itself, as in a list or in 5" disk. Fields in quotes are read strictly, so that
	// one that is never closed cannot swallow the rows below.
	t.csv.LazyQuotes = !t.opensQuotation(from.ahead[0].text)
	fields, err = t.csv.Read()
	for i, field := range fields {
		// Drop the apostrophe that keeps a spreadsheet from taking a field for a formula.
		if len(field) > 1 && field[0] == '\'' && strings.ContainsAny(field[1:2], "=+-@") {
			field = field[1:]
		}
		fields[i] = trimField(field)
	}
	return fields, t.feed.lines, err
}

// opensQuotation reports whether any field of a row begins with a quotation mark.
func (t *table) opensQuotation(row string) bool {
	for field := range strings.SplitSeq(row, string(t.delimiter)) {
		if strings.HasPrefix(strings.TrimLeft(field, " "), `"`) {
			return true
		}
	}
	return false
}

// split returns the fields of one line, as far as they can be read.
func (t *table) split(line string) []string {
	fields, _, _ := t.next(&source{ahead: []rawLine{{text: line}}, ended: true})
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

// headersOf returns the ways to read a line as a header of two or more columns: one for each delimiter in it.
func headersOf(text string) (tables []*table) {
	for _, delimiter := range []byte("\t,;|") {
		if len(text) > 1<<16 || strings.IndexByte(text, delimiter) < 0 {
			continue
		}
		t := &table{delimiter: delimiter}
		t.csv = csv.NewReader(&t.feed)
		t.csv.Comma, t.csv.FieldsPerRecord, t.csv.ReuseRecord = rune(delimiter), -1, true
		t.csv.TrimLeadingSpace = delimiter != '\t' // which would take an empty field's tab for a space
		for _, name := range t.split(text) {
			t.columns = append(t.columns, columnOf(name))
		}
		tables = append(tables, t)
	}
	return tables
}

var mayNameBoard = lines.Pattern(`(?i)board|puzzle|sta[rt]|init|scrambl|grid|layout|tiles|position|config`)

// findTable returns the function that reads a table, if text is a header with a column for the board. A line
// that names no other known column may be only a title, so then the row below it must look like a table's.
func findTable(w *Window, text string) func(*reader) {
	if !strings.ContainsAny(text, "\t,;|") || !mayNameBoard().MatchString(text[:min(len(text), 1<<12)]) {
		return nil
	}
	for _, t := range headersOf(text) {
		board := findBoard(t.columns)
		sure := board >= 0 && t.columns[board].meaning == boardColumn &&
			slices.ContainsFunc(t.columns, func(c column) bool { return c.meaning > boardColumn })
		if sure || board >= 0 && w.hasRowOf(t) {
			return t.read
		}
	}
	return nil
}

// hasRowOf reports whether the line below a possible header looks like a row of its table, and not of a grid. It
// must have no more fields than the header, one of them longer than a cell; or else open a field of several lines.
func (w *Window) hasRowOf(t *table) bool {
	raw, ok := w.source.look(1)
	for i := 2; ok && i < maxRows && (IsEmpty(raw.text) || IsDivider(raw.text)); i++ {
		raw, ok = w.source.look(i)
	}
	fields := t.split(raw.text)
	// one cell and then empty ones is a spreadsheet's title
	if !slices.ContainsFunc(t.columns[1:], func(c column) bool { return c.name != "" }) {
		return false
	}
	isLong := func(field string) bool { return len(field) > 3 }
	return strings.Count(raw.text, `"`)%2 == 1 ||
		len(fields) > 1 && len(fields) <= len(t.columns) && slices.ContainsFunc(fields, isLong)
}

// read yields the rows below the header at the front of the source, up to a different header or the end.
func (t *table) read(r *reader) {
	header, _ := r.source.look(0)
	r.source.use(1)
	for raw, ok := r.source.look(0); ok && !r.stopped; raw, ok = r.source.look(0) {
		text := strings.TrimSpace(raw.text)
		if raw.err != nil {
			r.refuse(raw.number, raw.err)
		}
		mayBeEmpty := text == "" || text[0] < '0' || text[0] > '9' // spares most rows of a long table the tests below
		if raw.text == header.text || mayBeEmpty && (IsEmpty(text) || IsDivider(text) || isFence(text)) {
			r.source.use(1)
			continue
		}
		if strings.IndexByte(text, t.delimiter) < 0 { // perhaps it has full-width commas
			r.source.ahead[0].text = lines.Fold(raw.text)
		}
		fields, used, err := t.next(&r.source)
		odd := err != nil || len(fields) != len(t.columns) || t.lacksBoard(fields)
		if odd && findTable(&r.Window, lines.Fold(raw.text)) != nil {
			return
		}
		refuse := func(format string, args ...any) {
			record := Record{Line: raw.number, Err: lines.Errorf(format, args...).At(raw.number)}
			if m := t.columns[0].meaning; len(fields) > 0 && (m == idColumn || m == nameColumn) { // only the first can be trusted
				record.ID = phrase.Printable(fields[0])
			}
			r.send(&record)
		}
		switch {
		case odd && r.isComment(text):
			used = 1
		case err != nil:
			used = 1
			refuse("a quotation mark is never closed, or stands within a field; close it, or double it")
		case len(fields) > len(t.columns) && strings.Join(fields[len(t.columns):], "") != "":
			refuse("this row has %d fields but the header has %d; put double quotes around any field that holds %q",
				len(fields), len(t.columns), t.delimiter)
		default:
			r.sendRow(raw.number, t.columns, fields)
		}
		r.source.use(used)
	}
}

func (w *Window) isComment(text string) bool {
	_, kind := w.dialect.Clean(lines.Fold(text))
	return kind == Ignored && !numberSign().MatchString(text)
}

// lacksBoard reports whether a row has only letters, or nothing, in its board field.
func (t *table) lacksBoard(fields []string) bool {
	i := slices.IndexFunc(t.columns, func(c column) bool { return c.meaning == boardColumn })
	return i >= 0 && !strings.ContainsFunc(fields[i], func(r rune) bool { return r != ' ' && r < 'a' && (r < 'A' || r > 'Z') })
}
