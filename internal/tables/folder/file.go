package folder

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"slices"

	"github.com/edsrzf/mmap-go"

	"github.com/slide/slide/internal/mem"
)

// A file is a header and then the table. Numbers are little-endian.
//
//	offset  bytes
//	     0      8  "SLIDETBL"
//	     8      4  the format's version
//	    12      4  CRC-32C of everything after it
//	    16      8  the table's length
//	    24    104  its name, which spells out its parameters, padded with zeros
const (
	magic      = "SLIDETBL"
	version    = 1
	versionAt  = 8
	checksumAt = 12
	lengthAt   = 16
	nameAt     = 24
	headerSize = 128

	// Linux gives a file huge pages only if it is written in pieces this big.
	writeChunk = 8 << 20
)

// ErrDamaged says that a file is not the table it should be.
var ErrDamaged = errors.New("damaged")

func header(name string, length int) []byte {
	h := make([]byte, headerSize)
	copy(h, magic)
	binary.LittleEndian.PutUint32(h[versionAt:], version)
	binary.LittleEndian.PutUint64(h[lengthAt:], uint64(length))
	copy(h[nameAt:], name)
	return h
}

// checksum covers the header's fields after its own, and the table.
func checksum(ctx context.Context, header, table []byte) (uint32, error) {
	castagnoli := crc32.MakeTable(crc32.Castagnoli)
	sum := crc32.Checksum(header[lengthAt:headerSize], castagnoli)
	for len(table) > 0 && ctx.Err() == nil {
		n := min(len(table), writeChunk)
		sum, table = crc32.Update(sum, castagnoli, table[:n]), table[n:]
	}
	return sum, ctx.Err()
}

// check returns nil if a file's contents are a whole table of the given name.
func check(ctx context.Context, name string, file []byte) error {
	if len(file) < headerSize || string(file[:versionAt]) != magic {
		return fmt.Errorf("%w: it is not a table", ErrDamaged)
	}
	want := header(name, len(file)-headerSize)
	switch v := binary.LittleEndian.Uint32(file[versionAt:]); {
	case v != version:
		return fmt.Errorf("%w: its version is %d, and this program reads %d", ErrDamaged, v, version)
	case !bytes.Equal(file[lengthAt:nameAt], want[lengthAt:nameAt]):
		return fmt.Errorf("%w: it is not as long as it says", ErrDamaged)
	case !bytes.Equal(file[nameAt:headerSize], want[nameAt:]):
		return fmt.Errorf("%w: it holds another table", ErrDamaged)
	}
	sum, err := checksum(ctx, file, file[headerSize:])
	if err == nil && sum != binary.LittleEndian.Uint32(file[checksumAt:]) {
		return fmt.Errorf("%w: its checksum does not match", ErrDamaged)
	}
	return err
}

// Load maps a table, and checks it. The table is good until release is called.
func (s Folder) Load(ctx context.Context, name string) (table []byte, release func(), err error) {
	if !s.Has(name) {
		return nil, nil, os.ErrNotExist
	}
	file, release, err := mapFile(s.path(name))
	if err != nil {
		return nil, nil, err
	}
	if err := check(ctx, name, file); err != nil {
		release()
		return nil, nil, err
	}
	return file[headerSize:], release, nil
}

func mapFile(path string) (contents []byte, release func(), err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	mapped, err := mmap.Map(f, mmap.RDONLY, 0)
	if err != nil { // the file is empty, or its file system cannot map
		contents, err = os.ReadFile(path)
		return contents, func() {}, err
	}
	mem.AdviseHuge(mapped)
	mem.Mapped(int64(len(mapped)))
	return mapped, func() {
		mem.Mapped(-int64(len(mapped)))
		_ = mapped.Unmap() // nothing was written, so nothing is lost
	}, nil
}

// Save writes a table. If that fails, nothing is left behind.
func (s Folder) Save(ctx context.Context, name string, table []byte) (err error) {
	defer func() { err = Cause(err) }()
	if s == "" {
		return errNoFolder
	}
	h := header(name, len(table))
	sum, err := checksum(ctx, h, table)
	if err != nil {
		return err
	}
	binary.LittleEndian.PutUint32(h[checksumAt:], sum)
	if err := os.MkdirAll(string(s), 0o777); err != nil {
		return err
	}
	f, err := os.CreateTemp(string(s), name+tableSuffix+".*"+partialSuffix)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(f.Name()) // the next build would sweep it up
		}
	}()
	n := min(len(table), writeChunk-headerSize)
	for chunk, rest := slices.Concat(h, table[:n]), table[n:]; len(chunk) > 0 && err == nil; {
		if err = ctx.Err(); err == nil {
			_, err = f.Write(chunk)
		}
		n = min(len(rest), writeChunk)
		chunk, rest = rest[:n], rest[n:]
	}
	_ = f.Chmod(0o644) // so that users can share a cache, where the file system has modes
	if err = errors.Join(err, f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), s.path(name))
}
