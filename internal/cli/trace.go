package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
)

var errPartialTrace = errors.New("the trace is incomplete")

// traced calls answer, which runs the searches on a list, and writes the trace that --trace
// asks for. A file is left as it was unless every board was read and answered.
func (s *searchFlags) traced(ctx context.Context, l *list, answer func() error) error {
	record := func(w io.Writer) error {
		ext := filepath.Ext(s.trace)
		s.tracer.Out, s.tracer.Graphviz = bufio.NewWriter(w), ext == ".dot" || ext == ".gv"
		return cmp.Or(answer(), s.tracer.Close())
	}
	switch s.trace {
	case "":
		return answer()
	case "-":
		return record(os.Stderr)
	}
	if err := checkOutput(s.trace, false); err != nil {
		return err
	}
	err := saveFile(s.trace, func(w io.Writer) error {
		err := record(w)
		if err == nil && (ctx.Err() != nil || l.counts["unreadable"] > 0) {
			return errPartialTrace
		}
		return err
	})
	if errors.Is(err, errPartialTrace) { // the exit code already has the cause
		l.flush()
		l.note("%v, so it does not replace %s", err, s.trace)
		return nil
	}
	return err
}
