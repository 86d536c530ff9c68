//go:build !linux && !darwin && !windows

package budget

func available() int64 { return 0 }
