// Package lines is the first step of reading: it turns bytes into lines of text. It also
// words the errors that the later steps share.
package lines

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// maxLine leaves room for a record with a solution of the largest board.
const maxLine = 512 << 20

var (
	errLongLine = errors.New("the line is longer than the limit of 512 MiB; write one board a line")
	errNotText  = errors.New("it holds zero bytes, so it is not plain text, or is UTF-16 with no byte-order mark; save it as UTF-8")
)

// decoder reads UTF-8, Windows-1252, and UTF-16 with a byte-order mark.
func decoder() transform.Transformer {
	notUTF8 := runes.Predicate(func(r rune) bool { return r == utf8.RuneError })
	return unicode.BOMOverride(runes.If(notUTF8, charmap.Windows1252.NewDecoder(), nil))
}

// Decode returns the contents of a file as UTF-8.
func Decode(text string) string {
	decoded, _, _ := transform.String(decoder(), text) // every byte stands for some character
	return decoded
}

// A Scanner yields lines, which may end in LF, CRLF or CR. It never waits for more input
// than the line that it returns.
type Scanner struct {
	*bufio.Scanner
	source   failable
	searched int  // how much of the next line is known not to end it
	begun    bool // a first line has shown the input to be text
	afterCR  bool // the last line ended in CR, so an LF may follow
}

// NewScanner returns a Scanner of the text of a file.
func NewScanner(r io.Reader) *Scanner {
	return scan(transform.NewReader(r, decoder()))
}

// ScanString returns a Scanner of text that is already decoded.
func ScanString(text string) *Scanner { return scan(strings.NewReader(text)) }

func scan(r io.Reader) *Scanner {
	s := &Scanner{source: failable{Reader: r}}
	s.Scanner = bufio.NewScanner(&s.source)
	s.Buffer(nil, 2*maxLine)
	s.Split(s.split)
	return s
}

func (s *Scanner) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if s.afterCR && len(data) > 0 && data[0] == '\n' {
		advance, data = 1, data[1:]
	}
	s.afterCR = s.afterCR && advance == 0 && len(data) == 0
	end := slices.IndexFunc(data[s.searched:], func(c byte) bool { return c <= '\r' && (c == '\n' || c == '\r' || c == 0 && !s.begun) })
	switch {
	case end >= 0 && data[s.searched+end] == 0:
		return 0, nil, errNotText
	case end >= 0:
		end += s.searched
		s.searched, s.afterCR, s.begun = 0, data[end] == '\r', true
		return advance + end + 1, data[:end], nil
	case len(data) > maxLine:
		return 0, nil, errLongLine
	case atEOF && len(data) > 0 && !s.source.failed:
		s.searched = 0
		return advance + len(data), data, nil
	}
	s.searched = len(data)
	return advance, nil, nil
}

// failable remembers that a read failed, so that the line it cut short is not taken for whole.
type failable struct {
	io.Reader
	failed bool
}

func (f *failable) Read(p []byte) (int, error) {
	n, err := f.Reader.Read(p)
	f.failed = err != nil && !errors.Is(err, io.EOF)
	return n, err
}
