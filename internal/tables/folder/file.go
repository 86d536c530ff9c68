package folder

import (
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/edsrzf/mmap-go"

	"github.com/slide/slide/internal/disk"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/tables"
)

// Linux gives a file huge pages only if it is written in pieces this big.
const writeChunk = 8 << 20

// Load maps a table, and checks it. The table is good until release is called.
func (s Folder) Load(ctx context.Context, name string) (table []byte, release func(), err error) {
	if !s.Has(name) {
		return nil, nil, os.ErrNotExist
	}
	file, release, err := mapFile(s.path(name))
	if err != nil {
		return nil, nil, err
	}
	if err := tables.CheckFile(ctx, name, file); err != nil {
		release()
		return nil, nil, err
	}
	return file[tables.HeaderSize:], release, nil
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
	defer func() { err = disk.Cause(err) }()
	if s == "" {
		return errNoFolder
	}
	h, err := tables.FileHeader(ctx, name, table)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(string(s), 0o777); err != nil {
		return err
	}
	f, err := os.CreateTemp(string(s), name+tableSuffix+".*"+partialSuffix)
	if err != nil {
		return err
	}
	_ = f.Chmod(0o644) // so that users can share a cache, where the file system has modes
	return disk.Replace(s.path(name), f, func() error {
		n := min(len(table), writeChunk-len(h))
		for chunk, rest := slices.Concat(h, table[:n]), table[n:]; len(chunk) > 0; {
			if _, err := f.Write(chunk); err != nil || ctx.Err() != nil {
				return cmp.Or(err, ctx.Err())
			}
			n = min(len(rest), writeChunk)
			chunk, rest = rest[:n], rest[n:]
		}
		return nil
	})
}
