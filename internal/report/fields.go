package report

import (
	"bufio"
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/phrase"
)

// Fields writes records as JSON lines or as CSV, a field at a time, so that a
// solution of any length streams through it.
type Fields struct {
	Out *bufio.Writer
	CSV bool

	columns []string
	at      int // how many fields, or columns, are written
	scratch []byte
}

// Begin starts a record. Its fields must come in the order of the columns, and
// may leave some out.
func (f *Fields) Begin(columns []string) {
	if f.CSV && f.columns == nil {
		f.Out.WriteString(strings.Join(columns, ",") + "\n")
	}
	if f.columns, f.at = columns, 0; !f.CSV {
		f.Out.WriteByte('{')
	}
}

// End finishes a record.
func (f *Fields) End() {
	if f.CSV {
		f.key(f.columns[len(f.columns)-1])
		f.Out.WriteByte('\n')
	} else {
		f.Out.WriteString("}\n")
	}
}

func (f *Fields) key(name string) {
	if f.CSV {
		for column := slices.Index(f.columns, name); f.at < column; f.at++ {
			f.Out.WriteByte(',')
		}
		return
	}
	b := f.Out.AvailableBuffer()
	if f.at++; f.at > 1 {
		b = append(b, ',')
	}
	f.Out.Write(append(append(append(b, '"'), name...), '"', ':'))
}

// Int writes a whole number.
func (f *Fields) Int(name string, n int64) {
	f.key(name)
	f.Out.Write(strconv.AppendInt(f.Out.AvailableBuffer(), n, 10))
}

// Literal writes a value that needs no quoting, such as a number in decimal.
func (f *Fields) Literal(name, value string) {
	f.key(name)
	f.Out.WriteString(value)
}

// Seconds writes a time to the microsecond.
func (f *Fields) Seconds(name string, d time.Duration) {
	micro := d.Microseconds()
	f.Int(name, micro/1e6)
	fraction := strconv.AppendInt(f.Out.AvailableBuffer(), 1e6+micro%1e6, 10)
	fraction[0] = '.'
	f.Out.Write(fraction)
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
func (f *Fields) String(name, text string) {
	f.key(name)
	f.Out.Write(appendValue(f.Out.AvailableBuffer(), text, f.CSV))
}

// Board writes a board as text.
func (f *Fields) Board(name string, b slide.Board) {
	f.key(name)
	f.scratch, _ = b.AppendText(f.scratch[:0]) // it never fails
	f.Out.Write(appendValue(f.Out.AvailableBuffer(), f.scratch, f.CSV))
}

// Letters writes the tiles' directions as one word.
func (f *Fields) Letters(name string, directions iter.Seq[slide.Direction]) {
	if f.key(name); !f.CSV {
		f.Out.WriteByte('"')
		defer func() { f.Out.WriteByte('"') }()
	}
	b := f.scratch[:0]
	for d := range directions {
		b = f.spill(append(b, d.Letter()))
	}
	f.Out.Write(b)
	f.scratch = b
}

// spill writes out a long list's text when there is much of it, and returns what is left.
func (f *Fields) spill(b []byte) []byte {
	if len(b) < 1<<12 {
		return b
	}
	f.Out.Write(b)
	return b[:0]
}

// Words writes a list of text without spaces in it. In CSV, spaces separate them.
func (f *Fields) Words(name string, words iter.Seq[string]) {
	f.key(name)
	first := true
	if !f.CSV {
		f.Out.WriteByte('[')
		b := f.scratch[:0]
		for word := range words {
			if !first {
				b = append(f.spill(b), ',')
			}
			if first = false; len(word) == 1 && plain(word) {
				b = append(b, '"', word[0], '"')
			} else {
				b = appendJSON(b, word)
			}
		}
		f.Out.Write(b)
		f.Out.WriteByte(']')
		f.scratch = b
		return
	}
	f.Out.WriteByte('"')
	for word := range words {
		if !first {
			f.Out.WriteByte(' ')
		} else if isFormula(word) {
			f.Out.WriteByte('\'')
		}
		f.Out.WriteString(strings.ReplaceAll(word, `"`, `""`))
		first = false
	}
	f.Out.WriteByte('"')
}

// Ints writes a list of whole numbers.
func (f *Fields) Ints(name string, numbers iter.Seq[int]) {
	f.key(name)
	separator, first := byte(' '), true
	if !f.CSV {
		separator = ','
		f.Out.WriteByte('[')
		defer func() { f.Out.WriteByte(']') }()
	}
	for n := range numbers {
		if !first {
			f.Out.WriteByte(separator)
		}
		f.Out.Write(strconv.AppendInt(f.Out.AvailableBuffer(), int64(n), 10))
		first = false
	}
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
	quoted, _ := json.Marshal(string(s)) // a string always can be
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
	if dst = append(dst, '"'); isFormula(s) {
		dst = append(dst, '\'')
	}
	return append(append(dst, strings.ReplaceAll(phrase.Printable(string(s)), `"`, `""`)...), '"')
}
