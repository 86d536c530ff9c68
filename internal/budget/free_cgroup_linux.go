package budget

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// cgroupVersion says where one version of control groups keeps its figures for memory.
type cgroupVersion struct {
	fileSystem string
	controller string // as /proc/self/cgroup names it; version 2 names none
	limits     []cgroupFigure
	usage      string
	// pageCache are the lines of memory.stat that count file pages. The kernel reclaims those,
	// active or not, before it enforces a limit. Shared memory and tmpfs are not among them.
	pageCache []string
}

// cgroupFigure is the number after a prefix in one of a group's files.
type cgroupFigure struct{ file, prefix string }

var cgroupVersions = []cgroupVersion{
	{
		fileSystem: "cgroup",
		controller: "memory",
		// The second includes the limits of ancestors that a container cannot see.
		limits:    []cgroupFigure{{"memory.limit_in_bytes", ""}, {"memory.stat", "hierarchical_memory_limit "}},
		usage:     "memory.usage_in_bytes",
		pageCache: []string{"total_active_file ", "total_inactive_file "},
	},
	{
		fileSystem: "cgroup2",
		// Above memory.high a process is not killed, but throttled until it barely runs.
		limits:    []cgroupFigure{{"memory.max", ""}, {"memory.high", ""}},
		usage:     "memory.current",
		pageCache: []string{"active_file ", "inactive_file "},
	},
}

// cgroupRoom returns the least room in this process's control group and the groups above it.
func cgroupRoom(root fs.FS) int64 {
	room := int64(unlimited)
	for _, v := range cgroupVersions {
		for _, dir := range v.folders(root) {
			room = min(room, v.room(root, dir))
		}
	}
	return room
}

// room returns what is left under the limits of the group in a folder.
func (v cgroupVersion) room(root fs.FS, dir string) int64 {
	used, _ := number(root, path.Join(dir, v.usage), "")
	for _, name := range v.pageCache {
		cached, _ := number(root, path.Join(dir, "memory.stat"), name)
		used -= cached
	}
	used = max(used, 0) // the files are not read at the same instant
	room := int64(unlimited)
	for _, figure := range v.limits {
		if limit, ok := number(root, path.Join(dir, figure.file), figure.prefix); ok {
			room = min(room, limit-used)
		}
	}
	return room
}

// folders returns the folders of this process's group and of its ancestors, as far up as they are mounted. A
// container often has only its own part of the hierarchy mounted.
func (v cgroupVersion) folders(root fs.FS) (dirs []string) {
	group := v.ownGroup(root)
	for _, line := range lines(root, "proc/self/mountinfo") {
		// ID PARENT DEVICE ROOT MOUNTPOINT ... - TYPE SOURCE OPTIONS
		before, after, _ := strings.Cut(line, " - ")
		mount, kind := strings.Fields(before), strings.Fields(after)
		if len(mount) < 5 || len(kind) == 0 || kind[0] != v.fileSystem {
			continue
		}
		if v.controller != "" && !listed(kind[len(kind)-1], v.controller) {
			continue
		}
		// systemd's group names may have backslashes, which mountinfo writes in octal.
		top := strings.ReplaceAll(mount[3], `\134`, `\`)
		below, mounted := strings.CutPrefix(group+"/", strings.TrimSuffix(top, "/")+"/")
		if !mounted {
			continue
		}
		dir := path.Join(".", mount[4])
		dirs = append(dirs, dir)
		for name := range strings.FieldsFuncSeq(below, func(r rune) bool { return r == '/' }) {
			dir = path.Join(dir, name)
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// ownGroup returns the path of this process's group within the hierarchy.
func (v cgroupVersion) ownGroup(root fs.FS) string {
	for _, line := range lines(root, "proc/self/cgroup") {
		fields := strings.SplitN(line, ":", 3) // ID:CONTROLLERS:PATH
		if len(fields) == 3 && listed(fields[1], v.controller) {
			return fields[2]
		}
	}
	return "/"
}

func listed(list, name string) bool { return slices.Contains(strings.Split(list, ","), name) }
