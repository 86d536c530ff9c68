package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/disk"
	"github.com/slide/slide/internal/mem"
)

var errNoFile = errors.New("there is no such file; check its name and folder")

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil || errors.Is(err, fs.ErrPermission)
}

// looksLikeFile reports whether an argument that is neither a board nor a file was more likely meant as a file.
func looksLikeFile(arg string) bool {
	hasLetter := func(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }
	if strings.ContainsAny(arg, "\n[({,") || len(arg) == 36 && !strings.Contains(arg, ".") {
		return false
	}
	if ext := filepath.Ext(arg); hasLetter(ext) && len(ext) <= 6 && !strings.Contains(ext, " ") && ext == strings.ToLower(ext) {
		return true
	}
	return !strings.ContainsAny(arg, " _0.#") && strings.ContainsFunc(arg, func(r rune) bool { return r > 'f' && r != 'x' })
}

func openFile(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("it is a folder; name the files in it, as in %s", filepath.Join(path, "*.txt"))
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("it cannot be read (%w); check its permissions", disk.Cause(err))
	}
	return f, nil
}

// maxArgumentFile is the most text that is read from a file that stands for one
// argument. It has room for the longest solutions.
const maxArgumentFile = 512 << 20

// textCost is about how many bytes of memory each byte of a file takes, as decoding makes several copies of its text.
const textCost = 5

// readArgument returns the contents of the file that an argument names, or of
// standard input for "-", or else the argument itself. The text may take up to memory
// bytes, at cost bytes for each of its own. A memory of 0 is no limit.
func readArgument(arg string, memory, cost int64) (string, error) {
	f := os.Stdin
	if arg != "-" {
		if !exists(arg) {
			return arg, nil
		}
		var err error
		f, err = openFile(arg)
		if err != nil {
			return "", fmt.Errorf("%s: %w", arg, err)
		}
		defer func() { _ = f.Close() }() // it was only read
	}
	most, size := min(maxArgumentFile, cmp.Or(memory/cost, maxArgumentFile)), int64(0)
	if info, err := f.Stat(); err == nil {
		size = info.Size()
	}
	var text strings.Builder
	if size <= most {
		text.Grow(int(size))
		var err error
		size, err = io.Copy(&text, io.LimitReader(f, most+1))
		if err != nil {
			return "", err
		}
	}
	switch {
	case size > maxArgumentFile:
		return "", fmt.Errorf("%s is too long to be what is wanted here; check its name", arg)
	case size > most:
		reason := fmt.Sprintf("%s is too long for %s of memory; allow %d times its size", arg, mem.Format(float64(memory)), cost)
		return "", &slide.LimitError{Reason: reason}
	}
	return text.String(), nil
}

// readFlagFile returns what decode makes of the file that a flag names.
func readFlagFile[T any](flag, path string, decode func(io.Reader) (T, error)) (value T, err error) {
	f, err := openFile(path)
	if !exists(path) {
		err = errNoFile
	} else if err == nil {
		value, err = decode(f)
		_ = f.Close() // it was only read
	}
	if err != nil {
		err = fmt.Errorf("%s %s: %w", flag, path, err)
	}
	return value, err
}
