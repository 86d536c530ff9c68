package budget

import (
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
)

func available() int64 { return availableIn(os.DirFS("/")) }

// availableIn returns the least of the machine's free memory and the room left
// in each control group above this process.
func availableIn(root fs.FS) int64 {
	free := number(root, "proc/meminfo", "MemAvailable:") << 10
	confine := func(dir, limitFile, usedFile, reclaimable string) {
		limit := number(root, path.Join(dir, limitFile), "")
		if limit <= 0 {
			return
		}
		used := number(root, path.Join(dir, usedFile), "") - number(root, path.Join(dir, "memory.stat"), reclaimable)
		if room := max(limit-used, 2); free == 0 || room < free {
			free = room
		}
	}
	confine("sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file ")
	for group := path.Clean("/" + field(root, "proc/self/cgroup", "0::")); ; group = path.Dir(group) {
		confine(path.Join("sys/fs/cgroup", group), "memory.max", "memory.current", "inactive_file ")
		if group == "/" {
			return free
		}
	}
}

// field returns the word after prefix on the first line of a file that has it.
func field(root fs.FS, name, prefix string) string {
	text, _ := fs.ReadFile(root, name) // a missing file has no such line
	for line := range strings.Lines(string(text)) {
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			word, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			return word
		}
	}
	return ""
}

// number is field as a number, or 0 for none, such as the limit "max".
func number(root fs.FS, name, prefix string) int64 {
	n, _ := strconv.ParseInt(field(root, name, prefix), 10, 64)
	return n
}
