// Package folder keeps tables in a folder, where any number of processes may
// share them.
//
// A file appears whole, by a rename, and is only ever replaced or unlinked: a
// mapped file that shrank would crash its readers. Nothing is synced, because
// nothing is trusted: every load checks the whole file, and the caller rebuilds
// what fails.
package folder

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/slide/slide/internal/tables"
)

// A table called name is name.table, with name.table.lock beside it, and
// name.table.*.partial while it is being written.
const (
	tableSuffix   = ".table"
	lockSuffix    = ".lock"
	partialSuffix = ".partial"
)

// Folder is the tables.Store that is a folder, given by its path. The empty Folder keeps nothing.
type Folder string

// Default returns the user's cache: $SLIDE_CACHE, or else slide under the
// system's cache folder if there is one.
func Default() Folder {
	if dir := os.Getenv("SLIDE_CACHE"); dir != "" {
		return Folder(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return Folder(filepath.Join(dir, "slide"))
}

var errNoFolder = errors.New("there is no cache folder")

func (s Folder) path(name string) string { return filepath.Join(string(s), name+tableSuffix) }

// Has reports whether there is a file for a table, sound or not.
func (s Folder) Has(name string) bool {
	if s == "" {
		return false
	}
	info, err := os.Stat(s.path(name))
	return err == nil && info.Mode().IsRegular()
}

// NewLock returns the lock that goes with a file, not yet held. Its own file is opened for
// writing, without which NFS refuses an exclusive lock.
func NewLock(path string) *flock.Flock {
	return flock.New(path+lockSuffix, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
}

// Lock waits for the right to build a table, so that two processes do not both
// spend the time. It fails only when ctx ends. Where no lock can be made the
// caller goes ahead without, which is safe.
func (s Folder) Lock(ctx context.Context, name string) (unlock func(), err error) {
	if s == "" || os.MkdirAll(string(s), 0o777) != nil {
		return func() {}, ctx.Err()
	}
	lock := NewLock(s.path(name))
	if held, _ := lock.TryLockContext(ctx, 5*time.Millisecond); !held {
		return func() {}, ctx.Err()
	}
	// A partial file of this table was left by a process that died, since a live writer would still hold the lock.
	entries, _ := s.entries()
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), name+tableSuffix+".") && strings.HasSuffix(e.Name(), partialSuffix) {
			_ = os.Remove(filepath.Join(string(s), e.Name())) // it only wastes space
		}
	}
	return func() { _ = lock.Close() }, nil // the lock ends with the process at the latest
}

// String returns the path.
func (s Folder) String() string { return string(s) }

func (s Folder) entries() ([]fs.DirEntry, error) {
	if s == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(string(s))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return entries, err
}

// List returns the tables in the order of their names.
func (s Folder) List() ([]tables.Entry, error) {
	entries, err := s.entries()
	var found []tables.Entry
	for _, e := range entries {
		name, isTable := strings.CutSuffix(e.Name(), tableSuffix)
		if info, err := e.Info(); isTable && err == nil && info.Mode().IsRegular() {
			found = append(found, tables.Entry{Name: name, Bytes: info.Size()})
		}
	}
	return found, err
}

// Clean removes the tables whose names satisfy match, with their locks and
// leftovers, and returns the tables removed. It touches no other file.
func (s Folder) Clean(match func(name string) bool) (removed []tables.Entry, err error) {
	entries, err := s.entries()
	for _, e := range entries {
		name, rest, ours := strings.Cut(e.Name(), tableSuffix)
		info, gone := e.Info()
		if !ours || gone != nil || !info.Mode().IsRegular() || !match(name) ||
			rest != "" && rest != lockSuffix && !strings.HasSuffix(rest, partialSuffix) {
			continue
		}
		if failed := os.Remove(filepath.Join(string(s), e.Name())); failed != nil {
			err = errors.Join(err, failed)
		} else if rest == "" {
			removed = append(removed, tables.Entry{Name: name, Bytes: info.Size()})
		}
	}
	return removed, err
}
