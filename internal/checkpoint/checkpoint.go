// Package checkpoint keeps the work on a list of boards in one file, so that another
// process can go on with it.
//
// The file has a record for each board that has been read, and is only ever replaced
// whole. A list of any length takes constant memory, because only the boards being solved
// ("in hand") are in memory. The records before and after them wait in two scratch files.
//
// A run through the list is a pass, however many processes it takes. A board is answered
// once in each. The next pass begins when the list has ended or its limits have changed,
// and takes up the boards that have no proof yet.
package checkpoint

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"github.com/slide/slide/internal/disk"
	"github.com/slide/slide/internal/tables/folder"
)

// File is an open checkpoint. It is safe for concurrent use.
type File struct {
	path   string
	lock   *flock.Flock
	saving sync.Mutex

	mu sync.Mutex
	header
	behind  *os.File // the scratch file of records before the boards in hand
	written int64    // the length of behind
	retired []byte   // records that are yet to be written to behind
	inHand  []*Slot
	ahead   *os.File // the scratch file with the records that an earlier process saved
	earlier *reader  // reads the records of ahead in turn
	end     int64    // the length of ahead
	boards  int64    // how many boards have been read from the list
	changed bool     // there is something new to save
	refused error    // why the file is not for this list, once that is known
}

// Slot is one board's place in a File.
type Slot struct {
	file *File
	record
}

// Open opens a checkpoint, or prepares a new one, without changing the file. limits describes
// the limits under which the list is solved; if the file has others, a new pass begins.
func Open(path, limits string) (*File, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // so that saving does not replace the link
	}
	f := &File{path: path, header: header{1, limits}, lock: folder.NewLock(path)}
	if err := f.open(); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (f *File) open() (err error) {
	if info, err := os.Stat(f.path); err == nil && !info.Mode().IsRegular() {
		return f.refusal(errors.New("it is not a plain file"))
	}
	f.behind, err = f.newScratch()
	if err == nil {
		f.ahead, err = f.newScratch()
	}
	if err != nil {
		return f.unwritable(err)
	}
	// A file system with no locks gives an error, which is ignored, since each save is still whole.
	if held, err := f.lock.TryLock(); err == nil && !held {
		return fmt.Errorf("the checkpoint %s is in use by another process; stop that one, or name another file", f.path)
	}
	f.earlier = newReader(f.ahead, 0, 0)
	stored, err := os.Open(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return f.refusal(err)
	}
	defer func() { _ = stored.Close() }() // it was only read
	size, err := stored.Seek(0, io.SeekEnd)
	if err != nil {
		return f.refusal(err)
	}
	h, from, to, err := check(stored, size)
	if err != nil {
		return f.refusal(err)
	}
	f.pass = h.pass
	if h.limits != f.limits {
		f.pass++
	}
	// Not every system can replace a file that is open, so it is read from a copy.
	f.end, err = io.Copy(f.ahead, io.NewSectionReader(stored, from, to-from))
	if err != nil {
		return f.unwritable(err)
	}
	f.earlier = newReader(f.ahead, 0, f.end)
	return nil
}

func (f *File) newScratch() (*os.File, error) {
	file, err := os.CreateTemp(filepath.Dir(f.path), filepath.Base(f.path)+".*.scratch")
	if err == nil {
		_ = os.Remove(file.Name()) // where an open file can be removed, even a crash then leaves nothing behind
	}
	return file, err
}

func (f *File) refusal(why error) error {
	return fmt.Errorf("the checkpoint %s cannot be used: %w; it is left as it was, so name another file", f.path, disk.Cause(why))
}

func (f *File) unwritable(why error) error {
	return fmt.Errorf("the checkpoint %s cannot be written (%w); check its folder and the free space there", f.path, disk.Cause(why))
}

// Next returns the slot of the list's next board. It fails if the file is for another list, and nothing
// is saved from then on. Any key may take the place of an unreadable entry, which the user may have mended.
func (f *File) Next(key Key) (*Slot, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	s := &Slot{file: f}
	f.boards++
	if f.earlier.left == 0 {
		f.changed = true
	} else {
		s.record, f.refused = f.earlier.record()
		if f.refused == nil && s.key != key && s.key != (Key{}) {
			f.refused = fmt.Errorf("it is for other input (board %d, its goal, the metric or the effort differs)", f.boards)
		}
	}
	if f.refused != nil {
		return nil, f.refusal(f.refused)
	}
	s.key, f.inHand = key, append(f.inHand, s)
	return s, nil
}

// End says that the list has no more boards. It fails as Next does.
func (f *File) End() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.earlier.left > 0 {
		f.refused = fmt.Errorf("it is for other input (a list of more boards than %d)", f.boards)
		return f.refusal(f.refused)
	}
	return nil
}

// Work returns what has been done on the board, or nil, and whether that is its answer in
// this pass.
func (s *Slot) Work() (w *Work, answered bool) {
	s.file.mu.Lock()
	defer s.file.mu.Unlock()
	return s.work, s.pass == s.file.pass
}

// Keep replaces the board's work.
func (s *Slot) Keep(w Work, answered bool) {
	s.file.mu.Lock()
	defer s.file.mu.Unlock()
	s.work, s.pass, s.file.changed = &w, 0, true
	if answered {
		s.pass = s.file.pass
	}
}

// Retire says that the first board in hand will not change again.
func (f *File) Retire() {
	f.mu.Lock()
	defer f.mu.Unlock()
	before := len(f.retired)
	f.retired = f.inHand[0].append(f.retired)
	f.inHand[0], f.inHand = nil, f.inHand[1:]
	if len(f.retired)/bufferSize > before/bufferSize {
		_ = f.flush() // Save tries again, and reports a failure
	}
}

// flush writes the retired records to their scratch file. If that fails, they stay in memory.
func (f *File) flush() error {
	_, err := f.behind.WriteAt(f.retired, f.written)
	if err == nil {
		f.written, f.retired = f.written+int64(len(f.retired)), f.retired[:0]
	}
	return err
}

// EndPass says that every board has been answered.
func (f *File) EndPass() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.pass, f.changed = f.pass+1, true
}

// Save replaces the file, if there is anything new. Slots can be used while it writes.
func (f *File) Save() error {
	f.saving.Lock()
	defer f.saving.Unlock()
	content, err := f.snapshot()
	if err == nil && content != nil {
		err = replace(f.path, content)
	}
	if err != nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.changed = true
		return f.unwritable(err)
	}
	return nil
}

// snapshot returns what the file should now hold before its checksum, or nil if it need not be saved.
func (f *File) snapshot() (io.Reader, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.changed || f.refused != nil {
		return nil, nil
	}
	f.changed = false
	if err := f.flush(); err != nil {
		return nil, err
	}
	var inHand []byte
	for _, s := range f.inHand {
		inHand = s.append(inHand)
	}
	behind, ahead := io.NewSectionReader(f.behind, 0, f.written), io.NewSectionReader(f.ahead, f.end-f.earlier.left, f.earlier.left)
	return io.MultiReader(bytes.NewReader(f.append(nil)), behind, bytes.NewReader(inHand), ahead), nil
}

// replace writes a file and its checksum beside path, and renames it once it is on the disk.
func replace(path string, content io.Reader) error {
	partial, err := os.Create(path + ".partial")
	if err != nil {
		return err
	}
	err = disk.Replace(path, partial, func() error {
		sum := newChecksum()
		if _, err := io.Copy(io.MultiWriter(partial, sum), content); err != nil {
			return err
		}
		return cmp.Or(binary.Write(partial, binary.LittleEndian, sum.Sum32()), partial.Sync())
	})
	if err != nil {
		return err
	}
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = dir.Sync(), dir.Close() // if this fails, a crash may only bring back the previous save
	}
	return nil
}

// Close releases the file without saving it.
func (f *File) Close() {
	for _, scratch := range []*os.File{f.behind, f.ahead} {
		if scratch != nil {
			_, _ = scratch.Close(), os.Remove(scratch.Name()) // nothing in a scratch file is needed any more
		}
	}
	if f.lock.Locked() {
		_, _ = f.lock.Close(), os.Remove(f.lock.Path()) // the lock ends with the process at the latest
	}
}
