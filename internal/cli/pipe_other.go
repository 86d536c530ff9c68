//go:build !unix

package cli

import (
	"errors"
	"syscall"
)

func ignoreBrokenPipe() {}

// isBrokenPipe reports whether err is one of the two that Windows gives when the reader of a pipe has left.
func isBrokenPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, brokenPipe) || errors.Is(err, noData)
}
