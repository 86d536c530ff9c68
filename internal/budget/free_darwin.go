package budget

import "golang.org/x/sys/unix"

// available takes half of the machine's memory to be free. macOS keeps nearly
// all of it filled with caches, so its own count of free pages means little.
func available() int64 {
	total, _ := unix.SysctlUint64("hw.memsize") // 0 on failure, which means unknown
	return int64(total / 2)
}
