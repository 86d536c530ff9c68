//go:build !purego

package network

import "golang.org/x/sys/cpu"

// A vectorKernel has, for each pair of inputs, the pair of weights of each channel. That is the order in which
// AVX2 multiplies and adds them.
type vectorKernel [][group][2]int16

func newKernel(weights []int8) kernel {
	if !cpu.X86.HasAVX2 {
		return newPlainKernel(weights)
	}
	taps := len(weights) / group
	k := make(vectorKernel, taps/2)
	for i, w := range weights {
		k[i%taps/2][i/taps][i%2] = int16(w)
	}
	return k
}

func (k vectorKernel) sum(sums *[run][group]int32, inputs []int16, step int, offsets []int32) {
	_ = inputs[(run-1)*step+int(offsets[len(k)-1])+1] // the last that the assembly reads
	sumAVX2(sums, &inputs[0], step, &offsets[0], &k[0], len(k))
}

//go:noescape
func sumAVX2(sums *[run][group]int32, inputs *int16, step int, offsets *int32, weights *[group][2]int16, pairs int)
