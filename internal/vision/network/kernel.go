package network

// A kernel works out a group of output channels, for a run of points along a row.
const group, run = 16, 4

// A kernel has the weights of one group.
type kernel interface {
	// sum gives each point's sums of weight times input. The first point's inputs are in pairs at some offsets, and
	// each other point's are a step further on.
	sum(sums *[run][group]int32, inputs []int16, step int, offsets []int32)
}

// A plainKernel has a row of weights for each input. It packs two channels into a word, as low + high<<32, so that
// one multiplication serves both.
type plainKernel [][group / 2]int64

// newPlainKernel takes all the weights of one channel, and then those of the next.
func newPlainKernel(weights []int8) plainKernel {
	k := make(plainKernel, len(weights)/group)
	for i, w := range weights {
		channel := i / len(k)
		k[i%len(k)][channel/2] += int64(w) << (channel % 2 * 32)
	}
	return k
}

func (k plainKernel) sum(sums *[run][group]int32, inputs []int16, step int, offsets []int32) {
	for point := range sums {
		var s0, s1, s2, s3, s4, s5, s6, s7 int64
		own := inputs[point*step:]
		// Under WebAssembly a turn of a loop is dear, so each takes two pairs. They lie side by side.
		for i := 0; i < len(offsets); i += 2 {
			in, rows := (*[4]int16)(own[offsets[i]:]), (*[4][group / 2]int64)(k[2*i:])
			a, b, c, d := int64(in[0]), int64(in[1]), int64(in[2]), int64(in[3])
			t, u, v, w := &rows[0], &rows[1], &rows[2], &rows[3]
			s0 += a*t[0] + b*u[0] + c*v[0] + d*w[0]
			s1 += a*t[1] + b*u[1] + c*v[1] + d*w[1]
			s2 += a*t[2] + b*u[2] + c*v[2] + d*w[2]
			s3 += a*t[3] + b*u[3] + c*v[3] + d*w[3]
			s4 += a*t[4] + b*u[4] + c*v[4] + d*w[4]
			s5 += a*t[5] + b*u[5] + c*v[5] + d*w[5]
			s6 += a*t[6] + b*u[6] + c*v[6] + d*w[6]
			s7 += a*t[7] + b*u[7] + c*v[7] + d*w[7]
		}
		for i, both := range [...]int64{s0, s1, s2, s3, s4, s5, s6, s7} {
			low := int32(both)
			sums[point][2*i], sums[point][2*i+1] = low, int32((both-int64(low))>>32)
		}
	}
}
