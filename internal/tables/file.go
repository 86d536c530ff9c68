package tables

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
)

// A Store keeps a table as a file, which is a header and then the table. Numbers are little-endian.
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

	// HeaderSize is where the table begins.
	HeaderSize = 128
)

// ErrDamaged says that a file is not the table it should be.
var ErrDamaged = errors.New("damaged")

func header(name string, length int) []byte {
	h := make([]byte, HeaderSize)
	copy(h, magic)
	binary.LittleEndian.PutUint32(h[versionAt:], version)
	binary.LittleEndian.PutUint64(h[lengthAt:], uint64(length))
	copy(h[nameAt:], name)
	return h
}

// FileHeader returns what goes before a table in its file.
func FileHeader(ctx context.Context, name string, table []byte) ([]byte, error) {
	h := header(name, len(table))
	sum, err := checksum(ctx, h, table)
	binary.LittleEndian.PutUint32(h[checksumAt:], sum)
	return h, err
}

// checksum covers the header's fields after its own, and the table.
func checksum(ctx context.Context, header, table []byte) (uint32, error) {
	// Given more than about 4 KiB at once, package crc32 reads three places in turn. That defeats the
	// processor's reading ahead, and takes twice as long on a table that is not in its cache.
	const piece, betweenPolls = 2016, 4096 * 2016
	castagnoli := crc32.MakeTable(crc32.Castagnoli)
	sum := crc32.Checksum(header[lengthAt:HeaderSize], castagnoli)
	for part := range slices.Chunk(table, betweenPolls) {
		if ctx.Err() != nil {
			break
		}
		for data := range slices.Chunk(part, piece) {
			sum = crc32.Update(sum, castagnoli, data)
		}
	}
	return sum, ctx.Err()
}

// CheckFile returns nil if a file's contents are a whole table of the given name.
func CheckFile(ctx context.Context, name string, file []byte) error {
	if len(file) < HeaderSize || string(file[:versionAt]) != magic {
		return fmt.Errorf("%w: it is not a table", ErrDamaged)
	}
	want := header(name, len(file)-HeaderSize)
	switch v := binary.LittleEndian.Uint32(file[versionAt:]); {
	case v != version:
		return fmt.Errorf("%w: its version is %d, and this program reads %d", ErrDamaged, v, version)
	case !bytes.Equal(file[lengthAt:nameAt], want[lengthAt:nameAt]):
		return fmt.Errorf("%w: it is not as long as it says", ErrDamaged)
	case !bytes.Equal(file[nameAt:HeaderSize], want[nameAt:]):
		return fmt.Errorf("%w: it holds another table", ErrDamaged)
	}
	sum, err := checksum(ctx, file, file[HeaderSize:])
	if err == nil && sum != binary.LittleEndian.Uint32(file[checksumAt:]) {
		return fmt.Errorf("%w: its checksum does not match", ErrDamaged)
	}
	return err
}
