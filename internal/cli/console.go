package cli

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/report"
)

const (
	// flushDelay is the longest that a result waits in the buffer, so that a program
	// can send one board and read its answer.
	flushDelay = 2 * time.Millisecond
	// The status line appears only for work that lasts.
	statusDelay = 250 * time.Millisecond
	statusEvery = 100 * time.Millisecond
)

// console is standard output, for results, and standard error, for notes and a
// status line. It keeps them from garbling each other on one terminal.
type console struct {
	quiet   bool
	escapes bool // whether a terminal would obey escape sequences

	outMu    sync.Mutex
	out      *bufio.Writer
	flusher  *time.Timer
	flushing bool
	failed   error  // the first write error
	giveUp   func() // called when a write fails

	errMu   sync.Mutex
	drawn   bool // whether the status line is showing
	midLine bool // whether results have left the terminal's cursor inside a line
	shared  bool // whether the results go to a terminal
}

func newConsole(giveUp func()) *console {
	c := &console{giveUp: giveUp, shared: columns(os.Stdout) > 0}
	c.out = bufio.NewWriterSize(c, 1<<16)
	return c
}

// columns returns the width of a terminal, or 0 if f is not one.
func columns(f *os.File) int {
	if !term.IsTerminal(int(f.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

func (c *console) dumbTerminal() bool { return !c.escapes || os.Getenv("TERM") == "dumb" }

// style returns a style that suits standard output.
func (c *console) style() report.Style {
	return report.Style{Columns: columns(os.Stdout), Colour: c.shared && os.Getenv("NO_COLOR") == "" && !c.dumbTerminal()}
}

// Write passes buffered results to standard output.
func (c *console) Write(p []byte) (int, error) {
	if c.shared && len(p) > 0 {
		c.errMu.Lock()
		defer c.errMu.Unlock()
		c.erase()
		c.midLine = p[len(p)-1] != '\n'
	}
	n, err := os.Stdout.Write(p)
	if err != nil {
		c.failed = err
		c.giveUp()
	}
	return n, err
}

// emit calls write, which may use c.out, and sees that what it wrote is soon sent.
func (c *console) emit(write func()) {
	c.outMu.Lock()
	defer c.outMu.Unlock()
	write()
	if !c.flushing {
		c.flushing, c.flusher = true, time.AfterFunc(flushDelay, c.flush)
	}
}

func (c *console) printf(format string, args ...any) {
	c.emit(func() { fmt.Fprintf(c.out, format, option.Flags.Args(args)...) })
}

func (c *console) flush() {
	c.outMu.Lock()
	defer c.outMu.Unlock()
	if c.flushing {
		c.flusher.Stop()
		c.flushing = false
		_ = c.out.Flush() // console.Write has kept any error
	}
}

// close sends the last results, and returns the first error in sending any.
func (c *console) close() error {
	c.flush()
	c.outMu.Lock()
	defer c.outMu.Unlock()
	return c.failed
}

func (c *console) erase() {
	if c.drawn {
		fmt.Fprint(os.Stderr, "\r", ansi.EraseLineRight)
		c.drawn = false
	}
}

// complain prints a message on standard error. Where an error among its arguments names
// one of the library's options, it prints the flag instead.
func (c *console) complain(format string, args ...any) {
	lines := strings.Split(strings.TrimSpace(fmt.Sprintf(format, option.Flags.Args(args)...)), "\n")
	for i, line := range lines {
		lines[i] = phrase.Printable(strings.ReplaceAll(line, "\t", "  "))
	}
	c.errMu.Lock()
	defer c.errMu.Unlock()
	c.erase()
	fmt.Fprintln(os.Stderr, "slide:", strings.Join(lines, "\n"))
}

// note is complain, unless the user asked for quiet.
func (c *console) note(format string, args ...any) {
	if !c.quiet {
		c.complain(format, args...)
	}
}

// live reports whether there is a status line.
func (c *console) live() bool { return !c.quiet && columns(os.Stderr) > 0 && !c.dumbTerminal() }

// showStatus keeps the status line showing what text returns, until stop is called.
func (c *console) showStatus(text func() string) (stop func()) {
	if !c.live() {
		return func() {}
	}
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for wait := statusDelay; ; wait = statusEvery {
			select {
			case <-done:
				c.draw("")
				return
			case <-time.After(wait):
				c.draw(text())
			}
		}
	})
	return func() {
		close(done)
		drawing.Wait()
	}
}

func (c *console) draw(text string) {
	line := ansi.Truncate(text, max(0, columns(os.Stderr)-1), "")
	c.errMu.Lock()
	defer c.errMu.Unlock()
	if line == "" || c.midLine {
		c.erase()
		return
	}
	fmt.Fprint(os.Stderr, "\r", line, ansi.EraseLineRight)
	c.drawn = true
}

// bar draws a share from 0 to 1.
func bar(share float64) string {
	const cells = 20
	share = max(0, min(1, share))
	full := int(share * cells)
	return fmt.Sprintf("%s%s %3.0f%%", strings.Repeat("█", full), strings.Repeat("░", cells-full), 100*share)
}
