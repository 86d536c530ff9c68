package tiles

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	maxText   = 16 << 20    // the most text for one board
	maxSkip   = 4 * maxText // how far to seek the end of a line that is too long
	chunkSize = 64 << 10
	sniffSize = 512 // enough bytes to tell the encoding by
)

var (
	errLongLine    = errors.New("the line is longer than the limit of 16 MiB; write one board a line")
	errEndlessLine = errors.New("the line does not end, so nothing after it is read")
)

// A scanner cuts UTF-8 or UTF-16 into lines of UTF-8, which may end in LF, CRLF
// or CR. It never waits for more input than the line it returns.
type scanner struct {
	r       io.Reader
	err     error  // what ended the input
	chunk   []byte // for reading into
	full    bool   // the last read filled chunk, so more is at hand
	held    []byte // read but not yet decoded
	sniffed bool
	order   binary.ByteOrder // of UTF-16; nil for UTF-8

	text     []byte // decoded; text[pos:] is yet to be returned
	pos      int
	number   int  // of the line last returned
	afterCR  bool // that line ended in CR, so an LF may follow
	overlong bool // the rest of that line is yet to be skipped
}

func newScanner(r io.Reader) *scanner {
	return &scanner{r: r, chunk: make([]byte, chunkSize)}
}

func scanString(text string) *scanner {
	s := &scanner{held: []byte(text), err: io.EOF}
	s.decode()
	return s
}

// next returns the next line, which is valid until the next call. After
// errLongLine there may be more lines; after any other error comes io.EOF.
func (s *scanner) next() ([]byte, error) {
	if s.overlong && !s.skipLine() {
		s.pos, s.err = len(s.text), io.EOF
		return nil, errEndlessLine
	}
	s.number++
	for searched := 0; ; s.fill() {
		if s.afterCR && s.pos < len(s.text) {
			if s.afterCR = false; s.text[s.pos] == '\n' {
				s.pos++
			}
		}
		rest := s.text[s.pos:]
		end := searched + lineEnd(rest[searched:])
		switch {
		case end > maxText:
			s.overlong = true
			return nil, errLongLine
		case end < len(rest):
			s.pos, s.afterCR = s.pos+end+1, rest[end] == '\r'
			return rest[:end], nil
		case s.err != nil:
			return s.finish(rest)
		}
		searched = end
	}
}

// finish returns the last line if the input ended well, and else what ended it.
func (s *scanner) finish(rest []byte) ([]byte, error) {
	err := s.err
	s.pos, s.err = len(s.text), io.EOF
	if errors.Is(err, io.EOF) && len(rest) > 0 {
		return rest, nil
	}
	return nil, err
}

// lineEnd returns the length of the first line of b.
func lineEnd(b []byte) int {
	for i, c := range b {
		if c <= '\r' && (c == '\n' || c == '\r') {
			return i
		}
	}
	return len(b)
}

// skipLine discards the rest of a line, and reports whether it ever ended.
func (s *scanner) skipLine() bool {
	s.overlong = false
	for skipped := 0; skipped < maxSkip; s.fill() {
		n := lineEnd(s.text[s.pos:])
		s.pos, skipped = s.pos+n, skipped+n
		if s.pos < len(s.text) {
			s.pos, s.afterCR = s.pos+1, s.text[s.pos] == '\r'
			return true
		}
		if s.err != nil {
			return true
		}
	}
	return false
}

// ready reports whether more text, or the end of it, is at hand.
func (s *scanner) ready() bool {
	return s.err != nil || s.full || len(bytes.TrimSpace(s.text[s.pos:])) > 0
}

// fill reads once, and adds what came to the text.
func (s *scanner) fill() {
	if s.pos > 0 {
		s.text, s.pos = s.text[:copy(s.text, s.text[s.pos:])], 0
	}
	var n int
	n, s.err = s.r.Read(s.chunk)
	s.full = n == len(s.chunk)
	s.held = append(s.held, s.chunk[:n]...)
	s.decode()
}

// decode moves every whole character from held to text.
func (s *scanner) decode() {
	if !s.sniffed {
		s.order = sniff(s.held[:min(len(s.held), sniffSize)])
		evident := lineEnd(s.held) < len(s.held) && (s.order != nil || bytes.IndexByte(s.held, 0) < 0)
		if s.sniffed = evident || s.err != nil || len(s.held) >= sniffSize; !s.sniffed {
			return
		}
	}
	if s.order == nil {
		s.text, s.held = append(s.text, s.held...), s.held[:0]
		return
	}
	b := s.held
	for len(b) >= 2 {
		r, size := rune(s.order.Uint16(b)), 2
		if utf16.IsSurrogate(r) {
			if len(b) < 4 {
				break
			}
			if r = utf16.DecodeRune(r, rune(s.order.Uint16(b[2:]))); r != utf8.RuneError {
				size = 4
			}
		}
		s.text, b = utf8.AppendRune(s.text, r), b[size:]
	}
	s.held = s.held[:copy(s.held, b)]
}

// sniff returns the byte order of text that is UTF-16, or nil. Without a mark,
// it goes by the zero byte beside each ASCII character.
func sniff(b []byte) binary.ByteOrder {
	var best binary.ByteOrder
	most := len(b) / 16
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		ascii := 0
		for i := 0; i+1 < len(b); i += 2 {
			switch unit := order.Uint16(b[i:]); {
			case unit == 0xFEFF && i == 0:
				return order
			case unit > 0 && unit < utf8.RuneSelf && unit != '%': // '%' is the box rule U+2500, reversed
				ascii++
			}
		}
		if ascii > most {
			best, most = order, ascii
		}
	}
	return best
}
