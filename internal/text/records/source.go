package records

import (
	"io"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// maxRows is the most lines that one board or one row of a table may have.
const maxRows = 2048

// A rawLine is a line as it was saved, or the reason that it cannot be read.
type rawLine struct {
	number int
	text   string
	err    *lines.Error
}

// A source numbers lines, and holds those that were looked at but are not yet used.
type source struct {
	scanner *lines.Scanner
	ahead   []rawLine
	number  int
	ended   bool
	kept    strings.Builder // the text of many lines, to spare each an allocation
}

// look returns the line i places ahead, if there is one.
func (s *source) look(i int) (rawLine, bool) {
	for i >= len(s.ahead) && !s.ended {
		s.number++
		s.ended = !s.scanner.Scan()
		if !s.ended {
			s.ahead = append(s.ahead, rawLine{s.number, s.keep(s.scanner.Bytes()), s.scanner.TooLong})
		} else if err := s.scanner.Err(); err != nil {
			failure := lines.Errorf("cannot read: %s", phrase.Printable(err.Error()))
			s.ahead = append(s.ahead, rawLine{number: s.number, err: failure.At(s.number)})
		}
	}
	if i >= len(s.ahead) {
		return rawLine{}, false
	}
	return s.ahead[i], true
}

// keep returns a line as a string, which shares one allocation with its neighbours.
func (s *source) keep(line []byte) string {
	if s.kept.Len()+len(line) > s.kept.Cap() {
		size := min(2*s.kept.Cap(), 1<<13)
		s.kept.Reset()
		s.kept.Grow(max(size, len(line)))
	}
	s.kept.Write(line)
	return s.kept.String()[s.kept.Len()-len(line):]
}

// use discards the first n lines.
func (s *source) use(n int) {
	if n == len(s.ahead) {
		s.ahead = s.ahead[:0]
	} else {
		s.ahead = s.ahead[n:]
	}
}

// A feed is an io.Reader of the lines at the front of a source, for a library's parser. It gives out one
// line at a time and uses none up, so the parser never waits for a line that it does not need.
type feed struct {
	source *source
	adapt  func(line string) string
	lines  int    // how many lines have been given out, in whole or in part
	bytes  int    // how many bytes have been given out
	rest   string // the part of the current line that has not been given out
	open   bool   // the current line's line break has not been given out
}

func (f *feed) Read(p []byte) (int, error) {
	if !f.open {
		raw, ok := f.source.look(f.lines)
		if !ok || raw.err != nil || f.lines > MaxLists || f.bytes > MaxText {
			return 0, io.EOF
		}
		f.lines, f.rest = f.lines+1, f.adapt(raw.text)
	}
	n := copy(p, f.rest)
	f.rest, f.open = f.rest[n:], n == len(p)
	if !f.open {
		p[n] = '\n'
		n++
	}
	f.bytes += n
	return n, nil
}

// withStraightQuotes replaces the curly quotation marks of a word processor, if a line has no straight ones.
func withStraightQuotes(line string) string {
	if !strings.Contains(line, `"`) && strings.Contains(line, "“") {
		return lines.Fold(line)
	}
	return line
}
