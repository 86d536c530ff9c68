package grid

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// Path is a sequence of steps, packed two bits each, since a big board's
// solution has tens of millions. The zero Path is empty. Like a slice, a copy
// shares its storage: Clone before appending to both.
type Path struct {
	words []uint64
	n     int
}

const stepsPerWord = 32

// PathOf returns the path of the given steps.
func PathOf(steps ...Dir) Path {
	var p Path
	for _, d := range steps {
		p.Push(d)
	}
	return p
}

// Packed returns the path of n steps that are packed in words, lowest bits first.
// The bits after them must be zero.
func Packed(n int, words ...uint64) Path {
	return Path{slices.Clone(words[:(n+stepsPerWord-1)/stepsPerWord]), n}
}

// Len returns the number of steps.
func (p Path) Len() int { return p.n }

// At returns step i.
func (p Path) At(i int) Dir {
	return Dir(p.words[uint(i)/stepsPerWord]>>(uint(i)%stepsPerWord*2)) & 3
}

// Runs returns the number of stretches in one direction, which is the path's length
// in the multi-tile metric.
func (p Path) Runs() (runs int) {
	for i := range p.n {
		if i == 0 || p.At(i) != p.At(i-1) {
			runs++
		}
	}
	return runs
}

// Moves returns the path's length in either metric.
func (p Path) Moves(multi bool) int {
	if multi {
		return p.Runs()
	}
	return p.n
}

// All yields the steps in order.
func (p Path) All() iter.Seq[Dir] {
	return func(yield func(Dir) bool) {
		for i := range p.n {
			if !yield(p.At(i)) {
				return
			}
		}
	}
}

// Common returns how many first steps two paths share.
func (p Path) Common(q Path) int {
	n := min(p.n, q.n)
	for i := 0; i*stepsPerWord < n; i++ {
		if differ := p.words[i] ^ q.words[i]; differ != 0 {
			return min(n, i*stepsPerWord+bits.TrailingZeros64(differ)/2)
		}
	}
	return n
}

// Compare orders paths as a dictionary would.
func (p Path) Compare(q Path) int {
	if i := p.Common(q); i < min(p.n, q.n) {
		return cmp.Compare(p.At(i), q.At(i))
	}
	return cmp.Compare(p.n, q.n)
}

// Push adds a step.
func (p *Path) Push(d Dir) {
	i := uint(p.n) / stepsPerWord
	if int(i) == len(p.words) {
		p.words = append(p.words, 0)
	}
	p.words[i] |= uint64(d) << (uint(p.n) % stepsPerWord * 2)
	p.n++
}

// Pop removes the last step.
func (p *Path) Pop() {
	p.n--
	p.words[uint(p.n)/stepsPerWord] &^= 3 << (uint(p.n) % stepsPerWord * 2)
}

// Walk adds a step, or cancels the last one if d would only undo it.
func (p *Path) Walk(d Dir) {
	if p.n > 0 && p.At(p.n-1) == d.Opposite() {
		p.Pop()
		return
	}
	p.Push(d)
}

// Extend adds the steps of q from i up to j.
func (p *Path) Extend(q Path, i, j int) {
	for ; i < j && p.n%stepsPerWord != 0; i++ {
		p.Push(q.At(i))
	}
	p.words = p.words[:(p.n+stepsPerWord-1)/stepsPerWord]
	for shift := uint(i) % stepsPerWord * 2; i+stepsPerWord < j; i += stepsPerWord {
		p.words = append(p.words, q.words[i/stepsPerWord]>>shift|q.words[i/stepsPerWord+1]<<(64-shift))
		p.n += stepsPerWord
	}
	for ; i < j; i++ {
		p.Push(q.At(i))
	}
}

// Join appends the steps of q. Steps at the start of q that undo the last steps of p cancel with them.
func (p *Path) Join(q Path) {
	i := 0
	for ; i < q.n && p.n > 0 && p.At(p.n-1) == q.At(i).Opposite(); i++ {
		p.Pop()
	}
	p.Extend(q, i, q.n)
}

// Clone returns a copy with its own storage.
func (p Path) Clone() Path { return Path{slices.Clone(p.words), p.n} }

// Slice returns a copy of the steps from i up to j.
func (p Path) Slice(i, j int) Path {
	var q Path
	q.Extend(p, i, j)
	return q
}

// Reverse returns the path that undoes p.
func (p Path) Reverse() Path {
	var q Path
	for i := p.n - 1; i >= 0; i-- {
		q.Push(p.At(i).Opposite())
	}
	return q
}

// Map returns the path as it looks after the symmetry m.
func (p Path) Map(m Symmetry) Path {
	if m == 0 {
		return p
	}
	const low = 0x5555555555555555 // the low bit of every step
	q := Path{make([]uint64, (p.n+stepsPerWord-1)/stepsPerWord), p.n}
	for i := range q.words {
		w := p.words[i]
		horizontal := w >> 1 & low
		if m&FlipX != 0 {
			w ^= horizontal
		}
		if m&FlipY != 0 {
			w ^= horizontal ^ low
		}
		if m&Transpose != 0 {
			w ^= low << 1
		}
		q.words[i] = w
	}
	if spare := p.n % stepsPerWord; spare != 0 {
		q.words[len(q.words)-1] &= 1<<(2*spare) - 1
	}
	return q
}
