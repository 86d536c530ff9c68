package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/slide/slide/internal/disk"
)

var errBinary = errors.New("this picture is binary and would garble the terminal; add -o FILE, or redirect the output")

// checkOutput returns an error if save is bound to fail.
func checkOutput(path string, binary bool) error {
	if path == "-" {
		if binary && columns(os.Stdout) > 0 {
			return errBinary
		}
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
			return fmt.Errorf("there is no folder %s to write %s in; make it first", filepath.Dir(path), filepath.Base(path))
		}
	case info.IsDir():
		return fmt.Errorf("%s is a folder; name a file in it", path)
	case info.Mode()&fs.ModeNamedPipe == 0: // opening a pipe would wait for its reader
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return unwritable(path, err)
		}
		defer func() { _ = f.Close() }() // nothing was written
		if binary && columns(f) > 0 {
			return errBinary
		}
	}
	return nil
}

// unwritable explains an error of the file system, and leaves any other as it is.
func unwritable(path string, err error) error {
	if errors.As(err, new(*fs.PathError)) || errors.As(err, new(*os.LinkError)) {
		return fmt.Errorf("%s cannot be written (%w); check the permissions and the free space, or name another file",
			path, disk.Cause(err))
	}
	return err
}

// save sends what write makes to a file, or for "-" to standard output, until ctx ends.
func (a *app) save(ctx context.Context, path string, write func(io.Writer) error) (err error) {
	if path == "-" {
		a.emit(func() { err = write(interruptible{ctx, a.out}) })
		return err
	}
	return saveFile(path, func(w io.Writer) error { return write(interruptible{ctx, w}) })
}

// saveFile replaces a file with what write makes, but only once all of that is written.
func saveFile(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() { // a pipe or a device must stay what it is
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err == nil {
			err = cmp.Or(write(f), f.Close())
		}
		return unwritable(path, err)
	}
	// Replacing the file behind a name such as /dev/stdout would lose the rest of the output.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(old, info) {
			return unwritable(path, write(stream))
		}
	}
	target := path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(target), ".slide-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return unwritable(path, err)
	}
	return unwritable(path, disk.Replace(target, draft, func() error {
		if old == nil {
			return write(draft)
		}
		return cmp.Or(draft.Chmod(old.Mode().Perm()), write(draft))
	}))
}

// interruptible is a writer that fails once its context has ended.
type interruptible struct {
	ctx context.Context
	w   io.Writer
}

func (w interruptible) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.w.Write(p)
}
