package checkpoint

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"math"
	"time"

	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/grid"
)

// A file is a header, a record for each board in the list's order, and a CRC-32C of all
// that in four bytes. Fixed-size numbers are little-endian, and the rest are varints.
//
//	header  "SLIDECKP", the version in four bytes, the pass, and the limits' text after
//	        its length
//	record  its length, and the board's Key; then, unless there is no work to keep, the
//	        pass that answered it or 0, the nanoseconds spent, the nodes, the lower bound,
//	        0 or one more than the solution's length, its path, the number of its cells
//	        and each one, and the number of subtrees and each one's path; and last, a 1
//	        if the search goes backward
//	path    as grid.Path.AppendPacked writes it
//
// Version 1 differs only in that no search goes backward.
//
// The bounds in a file are not proven again. So a fix to a search that gave wrong bounds must
// raise the version, and the reader must then keep only the solutions of older files.
const (
	magic   = "SLIDECKP"
	version = 2
	// maxRecord has room for the longest solution, with its cells.
	maxRecord = 1 << 30

	bufferSize = 1 << 16
)

var errDamaged = errors.New("it is damaged")

type header struct {
	pass   uint64
	limits string
}

func (h header) append(dst []byte) []byte {
	dst = binary.LittleEndian.AppendUint32(append(dst, magic...), version)
	return append(binary.AppendUvarint(binary.AppendUvarint(dst, h.pass), uint64(len(h.limits))), h.limits...)
}

// Key is a hash of a board and of everything else that its answer depends on. The zero Key is that
// of an unreadable entry.
type Key [8]byte

// Work is what has been done on a board.
type Work struct {
	engines.Result
	Spent time.Duration
}

type record struct {
	key  Key
	pass uint64
	work *Work
}

func (r *record) append(dst []byte) []byte {
	body := append(make([]byte, 0, 64), r.key[:]...)
	if w := r.work; w != nil {
		length := 0
		if w.Solved {
			length = w.Length + 1
		}
		for _, n := range []uint64{r.pass, uint64(w.Spent), uint64(w.Nodes), uint64(w.Lower), uint64(length)} {
			body = binary.AppendUvarint(body, n)
		}
		body = binary.AppendUvarint(w.Path.AppendPacked(body), uint64(len(w.Cells)))
		for _, cell := range w.Cells {
			body = binary.AppendUvarint(body, uint64(cell))
		}
		body = binary.AppendUvarint(body, uint64(len(w.Subtrees)))
		for _, subtree := range w.Subtrees {
			body = subtree.AppendPacked(body)
		}
		if w.Backward {
			body = append(body, 1)
		}
	}
	return append(binary.AppendUvarint(dst, uint64(len(body))), body...)
}

// fields reads a record's body, and remembers if that went wrong.
type fields struct {
	rest []byte
	bad  bool
}

func (f *fields) number(most uint64) uint64 {
	n, size := binary.Uvarint(f.rest)
	f.bad = f.bad || size <= 0 || n > most
	if f.bad {
		return 0
	}
	f.rest = f.rest[size:]
	return n
}

func (f *fields) path() grid.Path {
	path, rest, err := grid.CutPacked(f.rest)
	f.rest, f.bad = rest, f.bad || err != nil
	return path
}

func decode(body []byte) (r record, err error) {
	if copy(r.key[:], body) < len(r.key) {
		return r, errDamaged
	}
	f := fields{rest: body[len(r.key):]}
	if len(f.rest) == 0 {
		return r, nil
	}
	w := new(Work)
	r.pass, r.work = f.number(math.MaxUint64), w
	w.Spent, w.Nodes = time.Duration(f.number(math.MaxInt64)), int64(f.number(math.MaxInt64))
	w.Lower, w.Length = int(f.number(maxRecord)), int(f.number(maxRecord))
	w.Solved, w.Length, w.Path = w.Length > 0, max(0, w.Length-1), f.path()
	for range f.number(uint64(len(f.rest))) {
		w.Cells = append(w.Cells, uint16(f.number(math.MaxUint16)))
	}
	for range f.number(uint64(len(f.rest))) {
		w.Subtrees = append(w.Subtrees, f.path())
	}
	w.Backward = len(f.rest) == 1 && f.number(1) == 1
	if f.bad || len(f.rest) > 0 {
		return r, errDamaged
	}
	return r, nil
}

// reader reads some bytes of a file in order, and knows how many are left.
type reader struct {
	*bufio.Reader
	left int64
	body []byte
}

func newReader(r io.ReaderAt, from, to int64) *reader {
	return &reader{Reader: bufio.NewReaderSize(io.NewSectionReader(r, from, to-from), bufferSize), left: to - from}
}

func (r *reader) ReadByte() (byte, error) {
	r.left--
	return r.Reader.ReadByte()
}

// counted reads a length and then that many bytes, which are valid until the next call.
func (r *reader) counted() ([]byte, error) {
	n, err := binary.ReadUvarint(r)
	if err != nil || n > uint64(min(r.left, maxRecord)) {
		return nil, errDamaged
	}
	r.body, r.left = append(r.body[:0], make([]byte, n)...), r.left-int64(n)
	_, err = io.ReadFull(r, r.body)
	return r.body, err
}

func (r *reader) record() (record, error) {
	body, err := r.counted()
	if err != nil {
		return record{}, err
	}
	return decode(body)
}

func newChecksum() hash.Hash32 {
	return crc32.New(crc32.MakeTable(crc32.Castagnoli))
}

// check reads a whole file, and returns its header and where its records lie.
func check(file io.ReaderAt, size int64) (h header, from, to int64, err error) {
	var start [len(magic) + 4]byte
	if _, err := file.ReadAt(start[:], 0); err != nil || string(start[:len(magic)]) != magic {
		return h, 0, 0, errors.New("it is not a checkpoint")
	}
	if v := binary.LittleEndian.Uint32(start[len(magic):]); v < 1 || v > version {
		return h, 0, 0, fmt.Errorf("its version is %d, and this program reads 1 to %d", v, version)
	}
	var stored [4]byte
	sum, to := newChecksum(), size-int64(len(stored))
	if _, err := io.Copy(sum, io.NewSectionReader(file, 0, to)); err != nil {
		return h, 0, 0, err
	}
	_, err = file.ReadAt(stored[:], to)
	if err != nil || to < int64(len(start)) || binary.LittleEndian.Uint32(stored[:]) != sum.Sum32() {
		return h, 0, 0, errDamaged
	}
	r := newReader(file, int64(len(start)), to)
	h.pass, err = binary.ReadUvarint(r)
	if err != nil {
		return h, 0, 0, errDamaged
	}
	limits, err := r.counted()
	h.limits, from = string(limits), to-r.left
	for err == nil && r.left > 0 {
		_, err = r.record()
	}
	return h, from, to, err
}
