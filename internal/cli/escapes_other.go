//go:build !windows

package cli

// enableEscapes has nothing to do where terminals always obey escape sequences.
func enableEscapes() (restore func(), ok bool) { return func() {}, true }
