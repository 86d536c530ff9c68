//go:build !linux

package mem

// AdviseHuge does nothing: only Linux takes such advice.
func AdviseHuge([]byte) {}
