package service

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"sync"

	"github.com/slide/slide/internal/report"
)

// Record writes an answer or an event as one line of JSON, with its newline. Write errors stay in
// the writer.
type Record func(*bufio.Writer)

// record returns the Record that a report.Writer writes, so it has the fields of the command's JSON.
func record(write func(*report.Writer)) Record {
	return func(out *bufio.Writer) {
		write(report.NewWriter(out, report.Style{Format: "json", API: true}))
	}
}

// Value returns the record of anything that encoding/json can write.
func Value(v any) Record {
	return func(out *bufio.Writer) { _ = json.NewEncoder(out).Encode(v) }
}

// Failure returns the record that stands in place of an answer.
func Failure(text string) Record { return Value(map[string]string{"error": text}) }

// Inline writes a record without its newline, to be part of another.
func (r Record) Inline(out io.Writer) {
	w := inliners.Get().(*bufio.Writer)
	defer inliners.Put(w)
	w.Reset(unbroken{out})
	r(w)
	_ = w.Flush() // an error of out is for its owner to report
}

var inliners = sync.Pool{New: func() any { return bufio.NewWriter(nil) }}

// unbroken drops a newline that ends a write. A record has no other, since JSON escapes them.
type unbroken struct{ io.Writer }

func (u unbroken) Write(p []byte) (int, error) {
	_, err := u.Writer.Write(bytes.TrimSuffix(p, []byte("\n")))
	return len(p), err
}
