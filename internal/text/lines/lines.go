// Package lines is the first step of reading: it turns bytes into lines of text. It also
// words the errors that the later steps share.
package lines

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
)

// A line may take up a sixteenth of the program's memory, but the limit is never outside these bounds.
// maxLine has room for a record that holds a solution of the largest board.
const leastLimit, maxLine = 1 << 20, 512 << 20

// sniffed is how many bytes at the start of a file are searched for a zero byte, which text never has.
const sniffed = 4 << 10

var errNotText = errors.New("it is not plain text, or is UTF-16 with no byte-order mark; give the puzzle as UTF-8 text")

// decoder reads UTF-8, Windows-1252, and UTF-16 with a byte-order mark.
func decoder() transform.Transformer {
	notUTF8 := runes.Predicate(func(r rune) bool { return r == utf8.RuneError })
	return unicode.BOMOverride(runes.If(notUTF8, charmap.Windows1252.NewDecoder(), nil))
}

// Decode returns the contents of a file as UTF-8.
func Decode(text string) string {
	decoded, _, _ := transform.String(decoder(), text) // decoding never fails: every byte stands for some character
	return decoded
}

// A Scanner yields lines, which may end in LF, CRLF or CR. It never waits for more input
// than the line that it returns.
type Scanner struct {
	*bufio.Scanner
	// TooLong, if not nil, says that the line is empty only because it was too long to hold.
	TooLong *Error

	source   *decoded
	memory   int64
	searched int  // how many bytes of the next line are known to hold no line ending
	unused   int  // how many bytes the bufio.Scanner holds beyond the last line
	skipped  int  // how many bytes of an overlong line have been thrown away so far
	begun    bool // a first line has shown the input to be text
	afterCR  bool // the last line ended in CR, so an LF may follow
}

// NewScanner returns a Scanner of the text of a file. memory is the program's limit in bytes, or 0
// for the default, and sets how long a line may be.
func NewScanner(r io.Reader, memory int64) *Scanner {
	source := &decoded{file: r}
	source.decoder = transform.NewWriter(&source.text, decoder())
	return scan(source, memory)
}

// ScanString returns a Scanner of text that is already decoded.
func ScanString(text string) *Scanner {
	return scan(&decoded{text: *bytes.NewBufferString(text), err: io.EOF}, 16*maxLine)
}

func scan(source *decoded, memory int64) *Scanner {
	s := &Scanner{Scanner: bufio.NewScanner(source), source: source, memory: memory}
	s.Buffer(nil, 2*maxLine)
	s.Split(s.cutLine)
	return s
}

// Ready reports whether the next line has begun to arrive, or the input has ended. If not, Scan would
// wait for whatever writes to the pipe.
func (s *Scanner) Ready() bool {
	pending := s.unused + s.source.text.Len()
	return pending > 1 || pending == 1 && !s.afterCR || s.source.ready()
}

// cutLine is the bufio.SplitFunc.
func (s *Scanner) cutLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	switch {
	case s.begun:
	case bytes.IndexByte(data[:min(len(data), sniffed)], 0) >= 0:
		return 0, nil, errNotText
	case len(data) < sniffed && !atEOF && s.source.ready():
		return 0, nil, nil
	}
	if s.afterCR && len(data) > 0 && data[0] == '\n' {
		advance, data = 1, data[1:]
	}
	s.afterCR = s.afterCR && advance == 0 && len(data) == 0
	end := slices.IndexFunc(data[s.searched:], func(c byte) bool { return c <= '\r' && (c == '\n' || c == '\r') })
	switch {
	case end >= 0:
		end += s.searched
		s.afterCR, s.unused = data[end] == '\r', len(data)-end-1
		return advance + end + 1, s.finish(data[:end]), nil
	case atEOF && len(data)+s.skipped > 0 && errors.Is(s.source.err, io.EOF): // a line that a failure cut short is not whole
		return advance + len(data), s.finish(data), nil
	case s.skipped > maxLine: // the line may never end
		return 0, nil, s.lengthError()
	case s.isOverlong(data):
		s.searched, s.skipped = 0, s.skipped+len(data)
		return advance + len(data), nil, nil
	}
	s.searched = len(data)
	return advance, nil, nil
}

// isOverlong reports whether a line is past the limit, given the part of it that has not been thrown away.
func (s *Scanner) isOverlong(line []byte) bool {
	return s.skipped > 0 || len(line) > leastLimit && len(line) > s.limit()
}

// finish returns a line that has ended. For one that is too long, it sets TooLong and returns no text.
func (s *Scanner) finish(line []byte) []byte {
	s.TooLong = nil
	if s.isOverlong(line) {
		s.TooLong, line = s.lengthError(), []byte{}
	}
	s.searched, s.skipped, s.begun = 0, 0, true
	return line
}

func (s *Scanner) limit() int {
	if s.memory == 0 {
		s.memory = budget.DefaultMemory()
	}
	return int(min(max(s.memory/16, leastLimit), maxLine))
}

func (s *Scanner) lengthError() *Error {
	return Errorf("the line is longer than %s, which is all that the memory allows; write one board a line",
		mem.Format(float64(s.limit())))
}

// decoded reads a file as UTF-8. Unlike a transform.Reader, it shows how much text it has buffered,
// which Scanner.Ready needs to know.
type decoded struct {
	file    io.Reader
	chunk   []byte
	decoder *transform.Writer // writes to text
	text    bytes.Buffer
	err     error // what ended the reading of the file, such as io.EOF
}

// ready reports whether the file can be read at once: it has ended, can seek, or has a method Ready that says so.
func (d *decoded) ready() bool {
	if file, ok := d.file.(interface{ Ready() bool }); ok && d.err == nil {
		return file.Ready()
	} else if file, ok := d.file.(io.Seeker); ok && d.err == nil {
		_, err := file.Seek(0, io.SeekCurrent)
		return err == nil
	}
	return d.err != nil
}

func (d *decoded) Read(p []byte) (int, error) {
	if d.text.Len() == 0 && d.err == nil {
		// Chunks grow, so that reading one short text costs little.
		d.chunk = slices.Grow(d.chunk[:0], min(max(2*len(d.chunk), 4<<10), 64<<10))
		var n int
		n, d.err = d.file.Read(d.chunk[:cap(d.chunk)])
		d.chunk = d.chunk[:n]
		_, _ = d.decoder.Write(d.chunk) // decoding never fails: every byte stands for some character
		if d.err != nil {
			_ = d.decoder.Close()
		}
	}
	if d.text.Len() == 0 {
		return 0, d.err
	}
	return d.text.Read(p)
}
