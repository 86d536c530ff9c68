package records

import (
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// maxRows is the most lines that one board or one row of a table may have.
const maxRows = 2048

// A rawLine is a line as it was saved, or the reason that there are no more.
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
			s.ahead = append(s.ahead, rawLine{number: s.number, text: s.keep(s.scanner.Bytes())})
		} else if err := s.scanner.Err(); err != nil {
			s.ahead = append(s.ahead, rawLine{number: s.number, err: lines.Errorf("cannot read: %s", phrase.Printable(err.Error())).At(s.number)})
		}
	}
	if i >= len(s.ahead) {
		return rawLine{}, false
	}
	return s.ahead[i], true
}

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
