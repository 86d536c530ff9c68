//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// vectorKernels returns the assembly variants that the processor can run, the fastest first. AVX2 is in Intel's
// processors since Haswell and in all of AMD's Zen. The parts of AVX-512 that are used are in Intel's since Ice
// Lake, where enabled, and in AMD's since Zen 4.
func vectorKernels() (kernels []variant) {
	x := &cpu.X86
	if !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2 || !x.HasPOPCNT {
		return nil
	}
	if x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512CD && x.HasAVX512VL && x.HasAVX512VBMI && x.HasAVX512VBMI2 {
		kernels = append(kernels, variant{"AVX-512", spawnAVX512, requestAVX512, siftAVX512, (*Heuristic).listTerms, 7})
	}
	return append(kernels, variant{"AVX2", spawnAVX2, requestAVX2, siftAVX2, (*Heuristic).narrow, 9})
}
