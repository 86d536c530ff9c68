package cli

import (
	"cmp"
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

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
)

// input is the boards that a command's arguments name.
type input struct {
	args  []string
	note  func(format string, args ...any)
	names []string // of the built-in puzzles that an argument may name
	// otherKind returns advice if the start of an input is a puzzle for another command.
	otherKind func(text string) error
	opening   []byte // the start of the input that is being read
	begun     bool   // whether that has given an entry

	size     int64 // of all the files, or -1 if some cannot be measured
	consumed atomic.Int64
	boards   atomic.Int64
	ended    atomic.Bool
}

func (a *app) newInput(args []string) *input {
	if len(args) == 0 {
		if args = []string{"-"}; columns(os.Stdin) > 0 {
			a.note("type or paste boards, each followed by an empty line; Ctrl-D ends")
		}
	}
	// A board whose quotes were forgotten arrives a tile at a time.
	if len(args) >= 4 && !slices.ContainsFunc(args, func(arg string) bool {
		return len(arg) > 3 && !strings.Contains(arg, "/") || exists(arg) || strings.Count(arg, " ") > 1
	}) {
		args = []string{strings.Join(args, " ")}
	}
	in := &input{args: args, note: a.note}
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

// entries yields every board. It stops soon after ctx ends, even if it is waiting for input.
func (in *input) entries(ctx context.Context, read func(io.Reader) iter.Seq[slide.Entry]) iter.Seq[slide.Entry] {
	return readAll(ctx, in, read, func(e *slide.Entry) (*string, *error) { return &e.Source, &e.Err })
}

// readAll is entries for any kind of entry, given where one keeps its source and its error.
func readAll[E any](ctx context.Context, in *input, read func(io.Reader) iter.Seq[E], fields func(*E) (*string, *error)) iter.Seq[E] {
	return func(yield func(E) bool) {
		defer in.ended.Store(true)
		var e E
		source, fault := fields(&e)
		send := func(entry E, name string, err error) bool {
			e = entry
			*source, *fault = name, err
			in.boards.Add(1)
			return ctx.Err() == nil && yield(e)
		}
		for i, arg := range in.args {
			name, r, done, err := in.open(ctx, i, arg)
			going, none := true, *new(E)
			if err != nil {
				going = send(none, arg, err)
			} else {
				for e = range read(r) {
					source, err := in.explain(arg, name, *fault)
					if source != name { // the argument is no text, so it has no lines
						e = none
					}
					going = send(e, source, err)
					if !going {
						break
					}
				}
				done()
			}
			if !going {
				return
			}
		}
	}
}

// explain returns the source and the error of an entry, after looking for a better one: that the argument
// is a mistyped name, or that the input's first puzzle is for another command.
func (in *input) explain(arg, name string, fault error) (source string, err error) {
	opening := in.opening
	in.opening, in.begun = nil, true
	if fault == nil {
		return name, nil
	}
	if in.otherKind != nil && opening != nil {
		fault = cmp.Or(in.otherKind(string(opening)), fault)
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

func blocksHint(text string) error {
	for e := range blocks.Read(strings.NewReader(text), blocks.Reading{}) {
		if e.Err == nil && e.Puzzle.Rules() != blocks.Free { // any board of tiles with a goal is a free one
			return errors.New(`this is a block puzzle; use "slide blocks", as in "slide blocks solve"`)
		}
		break
	}
	return nil
}

func tilesHint(text string) error {
	for e := range slide.Read(strings.NewReader(text)) {
		if e.Err == nil && e.Board.Cells() > 4 && strings.ContainsAny(e.Board.Tile(0)+e.Board.Tile(1), "0123456789") {
			return errors.New(`this is a board of numbered tiles; leave out "blocks", as in "slide solve"`)
		}
		break
	}
	return nil
}

// noSuchFile is the complaint about an argument that looks like a name but is none.
func (in *input) noSuchFile(arg string) error {
	if in.names == nil || filepath.Ext(arg) != "" {
		return errNoFile
	}
	return fmt.Errorf("there is no such file or built-in puzzle; give a file, or one of %s", strings.Join(in.names, ", "))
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

var errSeveral = errors.New("this takes one puzzle, and there are several; give just one")

// only returns the first of some entries, and an error unless there is exactly one.
func only[E any](entries iter.Seq[E]) (first E, err error) {
	err = context.Canceled // for only that leaves a list empty
	for e := range entries {
		if err == nil {
			return first, errSeveral
		}
		first, err = e, nil
	}
	return first, err
}
