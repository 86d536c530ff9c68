package budget

import (
	"io/fs"
	"math"
	"os"
	"strconv"
	"strings"
)

// unlimited is the room under a limit that is not set.
const unlimited = math.MaxInt64

func available() int64 { return availableIn(os.DirFS("/")) }

// availableIn returns the least of the machine's free memory and the room left under the
// limits of this process and of its control groups. It returns 0 if none of them is known.
func availableIn(root fs.FS) int64 {
	room := min(
		cgroupRoom(root),
		rlimitRoom(root, "Max address space", "VmSize:"),
		rlimitRoom(root, "Max data size", "VmData:"),
	)
	if kib, ok := number(root, "proc/meminfo", "MemAvailable:"); ok {
		room = min(room, kib<<10)
	}
	if room == unlimited {
		return 0
	}
	return max(room, 2) // DefaultMemory halves this, and 0 would mean unknown
}

// rlimitRoom returns what is left under a soft resource limit. These limits count mappings,
// touched or not, and the Go runtime has reserved about a gigabyte of addresses before main starts.
func rlimitRoom(root fs.FS, limitName, usageName string) int64 {
	limit, ok := number(root, "proc/self/limits", limitName)
	if !ok {
		return unlimited
	}
	kib, _ := number(root, "proc/self/status", usageName)
	return limit - kib<<10
}

// number returns the number after prefix on the first line of a file that starts with it.
// It reports false if there is none, or if a word such as "max" stands in its place.
func number(root fs.FS, name, prefix string) (int64, bool) {
	for _, line := range lines(root, name) {
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			word, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			n, err := strconv.ParseInt(word, 10, 64)
			return n, err == nil
		}
	}
	return 0, false
}

func lines(root fs.FS, name string) []string {
	text, _ := fs.ReadFile(root, name) // a missing file is as good as an empty one
	return strings.Split(string(text), "\n")
}
