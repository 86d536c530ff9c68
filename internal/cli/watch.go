package cli

import (
	"bytes"
	"context"
	"io"
	"os"
	"slices"
	"time"
)

// watch returns a reader of a file that counts what is read, and gives up when ctx ends.
func (in *input) watch(ctx context.Context, f *os.File) io.Reader {
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return &pipeReader{ctx: ctx, file: f, in: in, told: columns(f) > 0, answered: -1}
	}
	return &fileReader{ctx, f, in}
}

// fileReader reads a regular file. It can seek, which tells the library that looking ahead
// holds nobody up.
type fileReader struct {
	ctx context.Context
	io.ReadSeeker
	in *input
}

func (r *fileReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.ReadSeeker.Read(p)
	r.in.consumed.Add(int64(n))
	return n, err
}

// patience is how long a pipe may fall silent after an unanswered line before a note says so.
const patience = time.Second

// pipeReader reads a file whose reads may wait for ever.
type pipeReader struct {
	ctx      context.Context
	file     *os.File
	in       *input
	buffer   []byte
	answered int64 // the boards that had been read when text last came
	told     bool
}

func (r *pipeReader) Read(p []byte) (int, error) {
	// An abandoned read must not write to the caller's memory.
	r.buffer = slices.Grow(r.buffer[:0], len(p))[:len(p)]
	var got int
	done := make(chan error, 1)
	go func() {
		var err error
		got, err = r.file.Read(r.buffer)
		done <- err
	}()
	var silence <-chan time.Time
	if !r.told && r.answered == r.in.boards.Load() {
		silence = time.After(patience)
	}
	for {
		select {
		case err := <-done:
			if r.in.consumed.Add(int64(got)); len(bytes.TrimSpace(r.buffer[:got])) > 0 {
				r.answered = r.in.boards.Load()
			}
			return copy(p, r.buffer[:got]), err
		case <-silence:
			r.in.note("waiting for more input, since what has come may be only part of a puzzle; end a board with an empty line, write / between its rows, or give --size")
			r.told = true
		case <-r.ctx.Done():
			return 0, r.ctx.Err()
		}
	}
}
