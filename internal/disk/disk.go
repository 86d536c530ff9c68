// Package disk replaces files safely, and words the errors of the file system.
package disk

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
)

// Replace fills and closes a new draft, and then renames it to path. If any of that fails, the draft
// is removed and path is left as it was.
func Replace(path string, draft *os.File, fill func() error) error {
	err := cmp.Or(fill(), draft.Close())
	if err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // the first error is the one to report
	}
	return err
}

// Cause strips an error of the operation and path that the system wraps it in.
func Cause(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		return link.Err
	}
	return err
}
