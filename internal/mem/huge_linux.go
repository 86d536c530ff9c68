package mem

import "golang.org/x/sys/unix"

// AdviseHuge asks for huge pages under a mapping. Random look-ups in a big
// table otherwise miss the TLB nearly every time.
func AdviseHuge(b []byte) { _ = unix.Madvise(b, unix.MADV_HUGEPAGE) } // only a hint
