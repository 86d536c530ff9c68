package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/slide/slide/internal/puzzle"
)

// input reads the puzzles that a command's arguments give, as text, in files or in pictures, and keeps count of its progress.
type input struct {
	*job
	args    []string
	opening []byte // the start of the input that is being read
	begun   bool   // whether that input has given an entry yet

	size     int64 // the bytes in all the files, or -1 if some cannot be measured
	consumed atomic.Int64
	boards   atomic.Int64
	ended    atomic.Bool
}

func (j *job) newInput(args []string) *input {
	if len(args) == 0 {
		args = []string{"-"}
		if columns(os.Stdin) > 0 {
			j.note("type or paste boards, each followed by an empty line; Ctrl-D ends")
		}
	}
	// A board whose quotes were forgotten arrives a tile at a time.
	if len(args) >= 4 && !slices.ContainsFunc(args, func(arg string) bool {
		return len(arg) > 3 && !strings.Contains(arg, "/") || exists(arg) || strings.Count(arg, " ") > 1
	}) {
		args = []string{strings.Join(args, " ")}
	}
	in := &input{job: j, args: args}
	for _, arg := range args {
		info, err := os.Stat(arg)
		if arg == "-" {
			info, err = os.Stdin.Stat()
		}
		if err == nil && (in.size < 0 || !info.Mode().IsRegular()) {
			in.size = -1
		} else if err == nil {
			in.size += info.Size()
		}
	}
	return in
}

// total returns the number of boards, guessed from the share of the text that has
// been read, or 0 if there is no telling.
func (in *input) total() int64 {
	boards, consumed := in.boards.Load(), in.consumed.Load()
	switch {
	case in.ended.Load():
		return boards
	case in.size <= 0 || consumed == 0:
		return 0
	}
	return int64(float64(boards) * float64(in.size) / float64(consumed))
}

// entries yields the puzzles of every argument. It stops soon after ctx ends, even if it is waiting for input.
func (in *input) entries(ctx context.Context, read func(io.Reader) iter.Seq[puzzle.Entry]) iter.Seq[puzzle.Entry] {
	return func(yield func(puzzle.Entry) bool) {
		defer in.ended.Store(true)
		going := true
		send := func(e puzzle.Entry) bool {
			in.boards.Add(1)
			going = ctx.Err() == nil && yield(e)
			return going
		}
		for i := 0; going && i < len(in.args); i++ {
			arg := in.args[i]
			name, r, done, err := in.open(ctx, i, arg)
			if err != nil {
				send(puzzle.Entry{Source: arg, Err: err})
				continue
			}
			in.puzzlesIn(name, r, read)(func(e puzzle.Entry) bool {
				e.Source, e.Err = in.explain(arg, name, e.Err)
				if e.Source != name { // the argument was a mistyped name, so it has no lines
					e.ID, e.Line = "", 0
				}
				return send(e)
			})
			done()
		}
	}
}

// puzzlesIn yields the puzzles of one input, which is a picture or text.
func (in *input) puzzlesIn(name string, r io.Reader, read func(io.Reader) iter.Seq[puzzle.Entry]) iter.Seq[puzzle.Entry] {
	switch {
	case in.isPicture(r):
		e := in.see(name, r)
		in.opening = nil // it is no text to look for advice in
		return slices.Values([]puzzle.Entry{e})
	case in.isSet("reference"):
		return slices.Values([]puzzle.Entry{{Err: errors.New("--reference is only for a screenshot; leave it out")}})
	}
	return read(r)
}

// explain returns the source and the error of an entry, after looking for a better one: that the argument
// is a mistyped name, or that the input's first puzzle is for another command.
func (in *input) explain(arg, name string, fault error) (source string, err error) {
	opening := in.opening
	in.opening, in.begun = nil, true
	if fault == nil {
		return name, nil
	}
	// With a goal, a board of numbers is a block puzzle too.
	either := in.kind == blockKind && given(in.cmd, "goal") != ""
	if opening != nil && !either && in.kind.isOtherKind(string(opening)) {
		fault = in.kind.otherKind
	}
	if name != arg && looksLikeFile(arg) {
		return arg, in.noSuchFile(arg)
	}
	return name, fault
}

// remember keeps the start of an input until its first entry has been read.
func (in *input) remember(text []byte) {
	if !in.begun && len(in.opening) < 1<<12 {
		in.opening = append(in.opening, text[:min(len(text), 1<<12)]...)
	}
}

// noSuchFile is the complaint about an argument that looks like a name but is none.
func (in *input) noSuchFile(arg string) error {
	if in.kind.builtIn == nil || filepath.Ext(arg) != "" {
		return errNoFile
	}
	return fmt.Errorf("there is no such file or built-in puzzle; give a file, or one of %s", strings.Join(in.kind.builtIn, ", "))
}

// open returns the text that an argument stands for, and what to call it.
func (in *input) open(ctx context.Context, i int, arg string) (name string, r io.Reader, done func(), err error) {
	in.opening, in.begun = nil, false
	switch {
	case arg == "-":
		return "standard input", in.watch(ctx, os.Stdin), func() {}, nil
	case !exists(arg):
		in.remember([]byte(arg))
		return fmt.Sprint("argument ", i+1), strings.NewReader(arg), func() {}, nil
	}
	f, err := openFile(arg)
	if err != nil {
		return "", nil, nil, err
	}
	return arg, in.watch(ctx, f), func() { _ = f.Close() }, nil // it was only read
}
