package budget

import (
	"testing"
	"testing/fstest"
)

func TestAvailableHeedsTheContainer(t *testing.T) {
	for want, files := range map[int64]map[string]string{
		8 << 20: {"sys/fs/cgroup/memory.max": "max\n"},
		700: {
			"proc/self/cgroup":               "0::/a/b\n",
			"sys/fs/cgroup/a/b/memory.max":   "max\n",
			"sys/fs/cgroup/a/memory.max":     "1000\n",
			"sys/fs/cgroup/a/memory.current": "500\n",
			"sys/fs/cgroup/a/memory.stat":    "anon 300\ninactive_file 200\n",
		},
		900: {"sys/fs/cgroup/memory/memory.limit_in_bytes": "1000\n", "sys/fs/cgroup/memory/memory.usage_in_bytes": "100\n"},
	} {
		root := fstest.MapFS{"proc/meminfo": {Data: []byte("MemTotal: 99999 kB\nMemAvailable:    8192 kB\n")}}
		for name, text := range files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := availableIn(root); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}
