package report

import (
	"bufio"
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
)

// Fields writes records as JSON lines or as CSV, a field at a time, so that a solution of any length streams through it.
//
// Single values may come in any order. A list is written out at once, so in CSV it must come after the values of
// the columns to its left.
type Fields struct {
	Out *bufio.Writer
	CSV bool

	columns []string
	cells   [][]byte // in CSV, the value of each column that has not been written out yet
	at      int      // how many fields, or columns, have been written out
	scratch []byte
	listed  bool // whether the list that is being written has a word yet
}

// Begin starts a record, which may leave out some of the columns.
func (f *Fields) Begin(columns []string) {
	if f.CSV && f.columns == nil {
		f.Out.WriteString(strings.Join(columns, ",") + "\n")
		f.cells = make([][]byte, len(columns))
	}
	f.columns, f.at = columns, 0
	if !f.CSV {
		f.Out.WriteByte('{')
	}
}

// End finishes a record.
func (f *Fields) End() {
	if f.CSV {
		f.writeCells(len(f.columns)-1, '\n')
	} else {
		f.Out.WriteString("}\n")
	}
}

// writeCells writes out the CSV columns up to and including one, and then a terminator.
func (f *Fields) writeCells(last int, terminator byte) {
	b := f.Out.AvailableBuffer()
	for ; f.at <= last; f.at++ {
		b = append(append(b, f.cells[f.at]...), ',')
		f.cells[f.at] = f.cells[f.at][:0]
	}
	b[len(b)-1] = terminator
	f.Out.Write(b)
}

// key returns what goes before a value in JSON, in the buffer that Out will take without copying. In CSV that is nothing.
func (f *Fields) key(name string) []byte {
	b := f.Out.AvailableBuffer()
	if f.CSV {
		return b
	}
	if f.at > 0 {
		b = append(b, ',')
	}
	f.at++
	return append(append(append(b, '"'), name...), '"', ':')
}

// put takes a single value, appended to its key.
func (f *Fields) put(name string, field []byte) {
	if f.CSV {
		column := slices.Index(f.columns, name)
		f.cells[column] = append(f.cells[column], field...)
	} else {
		f.Out.Write(field)
	}
}

// Int writes a whole number.
func (f *Fields) Int(name string, n int64) { f.put(name, strconv.AppendInt(f.key(name), n, 10)) }

// Literal writes a value that needs no quoting, such as a number in decimal.
func (f *Fields) Literal(name, value string) { f.put(name, append(f.key(name), value...)) }

// Seconds writes a time to the microsecond.
func (f *Fields) Seconds(name string, d time.Duration) {
	micro := d.Microseconds()
	b := strconv.AppendInt(f.key(name), micro/1e6, 10)
	point := len(b)
	b = strconv.AppendInt(b, 1e6+micro%1e6, 10) // the leading 1 keeps the zeros, and then becomes the point
	b[point] = '.'
	f.put(name, b)
}

// Bool writes true or false.
func (f *Fields) Bool(name string, b bool) { f.Literal(name, strconv.FormatBool(b)) }

// Null writes that a value is unknown.
func (f *Fields) Null(name string) {
	if !f.CSV {
		f.Literal(name, "null")
	}
}

// String writes text, which may be the user's.
func (f *Fields) String(name, text string) { f.put(name, appendValue(f.key(name), text, f.CSV)) }

// Optional is String, but leaves the field out if the text is empty.
func (f *Fields) Optional(name, text string) {
	if text != "" {
		f.String(name, text)
	}
}

// Text writes a board or a goal.
func (f *Fields) Text(name string, t puzzle.Text) {
	f.scratch = t.Append(f.scratch[:0])
	f.put(name, appendValue(f.key(name), f.scratch, f.CSV))
}

// JSON writes a list as encoding/json does. In CSV that JSON is the text of the cell.
func (f *Fields) JSON(name string, list any) {
	text, _ := json.Marshal(list) // it has only text and finite numbers
	if f.CSV {
		f.String(name, string(text))
	} else {
		f.Literal(name, string(text))
	}
}

// Stream writes text that needs no escaping, and that write sends to Out itself.
func (f *Fields) Stream(name string, write func()) {
	f.enclose(name, `"`, `"`, write)
}

// enclose writes a field that write sends to Out. In JSON it stands between an opening and a closing mark.
func (f *Fields) enclose(name, opening, closing string, write func()) {
	if f.CSV {
		opening, closing = "", ""
		if column := slices.Index(f.columns, name); column > f.at {
			f.writeCells(column-1, ',')
		}
	}
	f.Out.Write(append(f.key(name), opening...))
	write()
	f.Out.WriteString(closing)
}

// Words writes a list of words, which have no spaces in them. In CSV, spaces separate the words.
func (f *Fields) Words(name string, words iter.Seq[string]) {
	f.enclose(name, "[", "]", func() {
		f.scratch, f.listed = slices.Grow(f.scratch[:0], 256), false
		if f.CSV {
			f.scratch = append(f.scratch, '"')
		}
		words(f.word)
		if f.CSV {
			f.scratch = append(f.scratch, '"')
		}
		f.Out.Write(f.scratch)
	})
}

// word adds a word to the list in scratch, and writes that out once it has grown long.
func (f *Fields) word(word string) bool {
	b := f.scratch
	if len(b) > 1<<12 {
		f.Out.Write(b)
		b = b[:0]
	}
	switch {
	case f.CSV && f.listed:
		b = append(b, ' ')
	case f.CSV && isFormula(word):
		b = append(b, '\'')
	case f.listed:
		b = append(b, ',')
	}
	switch {
	case len(word) == 1 && plain(word) && f.CSV:
		b = append(b, word[0])
	case len(word) == 1 && plain(word):
		b = append(b, '"', word[0], '"')
	case f.CSV:
		b = append(b, strings.ReplaceAll(word, `"`, `""`)...)
	default:
		b = appendJSON(b, word)
	}
	f.scratch, f.listed = b, true
	return true
}

// Ints writes a list of whole numbers.
func (f *Fields) Ints(name string, numbers iter.Seq[int]) {
	f.enclose(name, "[", "]", func() {
		separator := ""
		for n := range numbers {
			f.Out.Write(strconv.AppendInt(append(f.Out.AvailableBuffer(), separator...), int64(n), 10))
			separator = ","
			if f.CSV {
				separator = " "
			}
		}
	})
}

type text interface{ string | []byte }

func appendValue[T text](dst []byte, s T, csv bool) []byte {
	if csv {
		return appendCSV(dst, s)
	}
	return appendJSON(dst, s)
}

// plain reports whether text is printable ASCII that neither format must escape.
func plain[T text](s T) bool {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' || c == ',' || c == ';' {
			return false
		}
	}
	return true
}

func appendJSON[T text](dst []byte, s T) []byte {
	if plain(s) {
		return append(append(append(dst, '"'), s...), '"')
	}
	quoted, _ := json.Marshal(string(s)) // marshalling a string cannot fail
	// JSON allows some control characters to stand bare; a terminal should not get them.
	for _, r := range string(quoted) {
		if r <= 0xffff && phrase.IsControl(r) {
			dst = append(append(dst, `\u`...), strconv.FormatInt(0x10000+int64(r), 16)[1:]...)
		} else {
			dst = append(dst, string(r)...)
		}
	}
	return dst
}

// isFormula reports whether a spreadsheet would run a field instead of showing it.
func isFormula[T text](s T) bool {
	for i := range len(s) {
		if s[i] != ' ' {
			return strings.IndexByte("=+-@", s[i]) >= 0
		}
	}
	return false
}

func appendCSV[T text](dst []byte, s T) []byte {
	if plain(s) && !isFormula(s) {
		return append(dst, s...)
	}
	dst = append(dst, '"')
	if isFormula(s) {
		dst = append(dst, '\'')
	}
	return append(append(dst, strings.ReplaceAll(phrase.Printable(string(s)), `"`, `""`)...), '"')
}
