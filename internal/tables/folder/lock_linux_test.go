package folder

import (
	"os"
	"path/filepath"
	"testing"
)

// NFS grants an exclusive lock only on a descriptor that is open for writing. Linux shows a
// descriptor's access in the permissions of its link under /proc.
func TestLockIsOpenForWriting(t *testing.T) {
	s := Folder(t.TempDir())
	unlock, err := s.Lock(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	lock, _ := os.Stat(s.path(name) + lockSuffix)
	links, _ := filepath.Glob("/proc/self/fd/*")
	for _, link := range links {
		target, _ := os.Stat(link)
		access, err := os.Lstat(link)
		if err == nil && os.SameFile(target, lock) && access.Mode()&0o200 != 0 {
			return
		}
	}
	t.Error("the lock's file is not open for writing")
}
