package service

import (
	"bufio"
	"encoding/json"

	"github.com/slide/slide/internal/report"
)

// Record writes an answer or an event as one line of JSON, with its newline. Write errors stay in
// the writer.
type Record func(*bufio.Writer)

// record has the same fields as the command's JSON.
func record(write func(*report.Writer)) Record {
	return func(out *bufio.Writer) { write(report.NewWriter(out, report.Style{Format: "json"})) }
}

// Value returns the record of anything that encoding/json can write.
func Value(v any) Record {
	return func(out *bufio.Writer) { _ = json.NewEncoder(out).Encode(v) }
}

// Failure returns the record that stands in place of an answer.
func Failure(text string) Record { return Value(map[string]string{"error": text}) }
