package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes has the console obey escape sequences until restore is called. It reports false for
// a console that is too old to.
func enableEscapes() (restore func(), ok bool) {
	// Both streams may be one console, so both modes are read before either is changed.
	modes := map[windows.Handle]uint32{}
	for _, f := range []*os.File{os.Stdout, os.Stderr} {
		var mode uint32
		if windows.GetConsoleMode(windows.Handle(f.Fd()), &mode) == nil { // it fails for a file or a pipe
			modes[windows.Handle(f.Fd())] = mode
		}
	}
	ok = true
	for console, mode := range modes {
		err := windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
		ok = ok && err == nil
	}
	return func() {
		for console, mode := range modes {
			_ = windows.SetConsoleMode(console, mode) // the program is ending
		}
	}, ok
}
