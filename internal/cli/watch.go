package cli

import (
	"bytes"
	"context"
	"io"
	"os"
	"time"
)

// watch returns a reader of a file that counts what is read, and gives up when ctx ends.
func (in *input) watch(ctx context.Context, f *os.File) io.Reader {
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return &pipeReader{ctx: ctx, file: f, in: in, buffer: make([]byte, 64<<10), told: columns(f) > 0, answered: -1}
	}
	return &fileReader{ctx, f, in}
}

// fileReader reads a regular file. It can seek, which tells the library that it may read ahead
// without waiting on another program.
type fileReader struct {
	ctx context.Context
	io.ReadSeeker
	in *input
}

// peek returns the first few bytes that are still to be read.
func (r *fileReader) peek() []byte {
	start := make([]byte, 16)
	n, _ := r.ReadSeeker.Read(start) // the next read meets any error again
	_, _ = r.Seek(int64(-n), io.SeekCurrent)
	return start[:n]
}

func (r *fileReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.ReadSeeker.Read(p)
	r.in.consumed.Add(int64(n))
	r.in.remember(p[:n])
	return n, err
}

// patience is how long a pipe may fall silent after an unanswered line before a note says so.
const patience = time.Second

// A program that has just sent a burst of bytes may have stopped only because the pipe was full. So the reader
// waits a moment for more, before it decides that the program is waiting for an answer.
const burst, moment = 4 << 10, 50 * time.Millisecond

// pipeReader reads a file whose reads may wait for ever.
type pipeReader struct {
	ctx      context.Context
	file     *os.File
	in       *input
	buffer   []byte        // a read that is abandoned must not write to the caller's memory later
	pending  chan struct{} // closed when the read that is under way ends
	text     []byte        // what has been read and not yet passed on
	err      error
	last     int   // how much of the last read has been passed on
	answered int64 // the boards that had been read when text last came
	told     bool
}

// start begins a read, unless one is under way or its text is still to be passed on.
func (r *pipeReader) start() {
	if r.pending != nil {
		return
	}
	r.pending = make(chan struct{})
	go func(done chan struct{}) {
		defer close(done)
		n, err := r.file.Read(r.buffer)
		r.text, r.err = r.buffer[:n], err
	}(r.pending)
}

// peek waits for the next read, and returns what it gave without passing that on.
func (r *pipeReader) peek() []byte {
	r.start()
	select {
	case <-r.pending:
		return r.text
	case <-r.ctx.Done():
		return nil
	}
}

// Ready tells the library whether it can look ahead without holding up a writer that waits for an answer.
func (r *pipeReader) Ready() bool {
	if r.last < burst {
		return false
	}
	r.start()
	select {
	case <-r.pending:
		return true
	case <-time.After(moment):
		r.last = 0
		return false
	}
}

func (r *pipeReader) Read(p []byte) (int, error) {
	r.start()
	var silence <-chan time.Time
	if !r.told && r.answered == r.in.boards.Load() {
		silence = time.After(patience)
	}
	for {
		select {
		case <-r.pending:
			return r.pass(p)
		case <-silence:
			r.in.note("waiting for more input, since what has come may be only part of a puzzle; " +
				"end a board with an empty line, write / between its rows, or give --size")
			r.told = true
		case <-r.ctx.Done():
			return 0, r.ctx.Err()
		}
	}
}

// pass hands on the text of a read that has ended.
func (r *pipeReader) pass(p []byte) (int, error) {
	n := copy(p, r.text)
	r.in.consumed.Add(int64(n))
	r.in.remember(p[:n])
	if len(bytes.TrimSpace(p[:n])) > 0 {
		r.answered = r.in.boards.Load()
	}
	r.text = r.text[n:]
	r.last = len(r.buffer) - cap(r.text)
	if len(r.text) > 0 {
		return n, nil
	}
	r.pending = nil
	return n, r.err
}
