package grid

import (
	"encoding/binary"
	"errors"
	"strings"
)

const letters = "UDLR"

var errPath = errors.New("this is not a path")

// String spells the gap's directions with the letters U, D, L and R.
func (p Path) String() string {
	text := make([]byte, p.n)
	for i := range text {
		text[i] = letters[p.At(i)]
	}
	return string(text)
}

// MarshalText returns the letters of String.
func (p Path) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText is the inverse of MarshalText.
func (p *Path) UnmarshalText(text []byte) error {
	*p = Path{}
	for _, letter := range text {
		d := strings.IndexByte(letters, letter)
		if d < 0 {
			return errPath
		}
		p.Push(Dir(d))
	}
	return nil
}

// AppendPacked appends the number of steps as a varint, and then the steps, four to a
// byte from the lowest bits up.
func (p Path) AppendPacked(dst []byte) []byte {
	dst = binary.AppendUvarint(dst, uint64(p.n))
	for i := range (p.n + 3) / 4 {
		dst = append(dst, byte(p.words[i/8]>>(i%8*8)))
	}
	return dst
}

// CutPacked is the inverse of AppendPacked. It returns the data after the path too.
func CutPacked(data []byte) (p Path, rest []byte, err error) {
	n, size := binary.Uvarint(data)
	if size <= 0 || n > 4*uint64(len(data)-size) {
		return Path{}, nil, errPath
	}
	packed, rest := data[size:][:(n+3)/4], data[size:][(n+3)/4:]
	if n%4 != 0 && packed[n/4]>>(n%4*2) != 0 {
		return Path{}, nil, errPath
	}
	p = Path{make([]uint64, (n+stepsPerWord-1)/stepsPerWord), int(n)}
	for i, b := range packed {
		p.words[i/8] |= uint64(b) << (i % 8 * 8)
	}
	return p, rest, nil
}
