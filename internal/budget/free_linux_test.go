package budget

import (
	"os"
	"testing"
	"testing/fstest"

	"golang.org/x/sys/unix"
)

func TestAvailableHeedsEveryLimit(t *testing.T) {
	const (
		v1      = "40 36 0:36 / /sys/fs/cgroup/memory rw,relatime shared:9 - cgroup cgroup rw,memory\n"
		v2      = "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
		noLimit = "9223372036854771712\n"
	)
	for name, c := range map[string]struct {
		want  int64
		files map[string]string
	}{
		"nothing is known": {0, map[string]string{"proc/meminfo": ""}},
		"no limit": {8 << 20, map[string]string{
			"proc/self/mountinfo":      v2,
			"proc/self/limits":         "Max address space         unlimited            unlimited            bytes\n",
			"sys/fs/cgroup/memory.max": "max\n",
		}},
		"v2, a parent's limit, with page cache and tmpfs": {800, map[string]string{
			"proc/self/mountinfo":            v2,
			"proc/self/cgroup":               "0::/a/b\n",
			"sys/fs/cgroup/a/b/memory.max":   "max\n",
			"sys/fs/cgroup/a/memory.max":     "1000\n",
			"sys/fs/cgroup/a/memory.current": "990\n",
			"sys/fs/cgroup/a/memory.stat":    "anon 150\nfile 840\nshmem 50\ninactive_file 90\nactive_file 700\n",
		}},
		"v2, memory.high": {500, map[string]string{
			"proc/self/mountinfo":            v2,
			"proc/self/cgroup":               "0::/a\n",
			"sys/fs/cgroup/a/memory.max":     "1000\n",
			"sys/fs/cgroup/a/memory.high":    "600\n",
			"sys/fs/cgroup/a/memory.current": "100\n",
		}},
		"v2, over its limit": {2, map[string]string{
			"proc/self/mountinfo":          v2,
			"sys/fs/cgroup/memory.high":    "600\n",
			"sys/fs/cgroup/memory.current": "700\n",
		}},
		"v1, nested, with page cache": {900, map[string]string{
			"proc/self/mountinfo":                                       v1,
			"proc/self/cgroup":                                          "5:cpu:/other\n4:memory:/slurm/job/step\n0::/\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes":                noLimit,
			"sys/fs/cgroup/memory/other/memory.limit_in_bytes":          "5\n",
			"sys/fs/cgroup/memory/slurm/job/step/memory.limit_in_bytes": noLimit,
			"sys/fs/cgroup/memory/slurm/job/memory.limit_in_bytes":      "1000\n",
			"sys/fs/cgroup/memory/slurm/job/memory.usage_in_bytes":      "600\n",
			"sys/fs/cgroup/memory/slurm/job/memory.stat":                "active_file 1\ntotal_inactive_file 200\ntotal_active_file 300\n",
		}},
		"v1, within a container that has only its own group mounted": {300, map[string]string{
			"proc/self/mountinfo":          `40 36 0:36 /pod\134x2d1 /cg ro - cgroup cgroup rw,cpu,memory` + "\n",
			"proc/self/cgroup":             `4:cpu,memory:/pod\x2d1/job` + "\n",
			"cg/memory.limit_in_bytes":     "1000\n",
			"cg/job/memory.limit_in_bytes": "300\n",
		}},
		"v1, the limit of a hidden ancestor": {400, map[string]string{
			"proc/self/mountinfo":                        v1,
			"sys/fs/cgroup/memory/memory.limit_in_bytes": noLimit,
			"sys/fs/cgroup/memory/memory.stat":           "hierarchical_memory_limit 400\n",
		}},
		"address space": {1 << 20, map[string]string{
			"proc/self/limits": "Max address space         1073741824           unlimited            bytes\n",
			"proc/self/status": "VmPeak:\t 1048000 kB\nVmSize:\t 1047552 kB\n",
		}},
		"data size": {3 << 20, map[string]string{
			"proc/self/limits": "Max data size             4194304              unlimited            bytes\n",
			"proc/self/status": "VmSize:\t 1047552 kB\nVmData:\t    1024 kB\n",
		}},
	} {
		root := fstest.MapFS{"proc/meminfo": {Data: []byte("MemTotal: 99999 kB\nMemAvailable:    8192 kB\n")}}
		for name, text := range c.files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := availableIn(root); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestDefaultMemoryFitsTheAddressSpace(t *testing.T) {
	const room = 512 << 20
	var before unix.Rlimit
	err := unix.Getrlimit(unix.RLIMIT_AS, &before)
	if err != nil {
		t.Fatal(err)
	}
	kib, _ := number(os.DirFS("/"), "proc/self/status", "VmSize:")
	err = unix.Setrlimit(unix.RLIMIT_AS, &unix.Rlimit{Cur: min(before.Cur, uint64(kib<<10+room)), Max: before.Max})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = unix.Setrlimit(unix.RLIMIT_AS, &before) }() // a soft limit can always go back

	size := DefaultMemory()
	if size > room/2 {
		t.Errorf("the default is %d bytes, with room for %d", size, room)
	}
	allocation, err := unix.Mmap(-1, 0, int(size), unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		t.Fatalf("%d bytes cannot be mapped: %v", size, err)
	}
	_ = unix.Munmap(allocation) // it was just mapped
}
