package grid

// Symmetry is one of the eight ways to turn or reflect a rectangle: the flips
// it names, and then the transposition.
type Symmetry uint8

// The generators of the symmetries. Zero is the identity.
const (
	FlipX Symmetry = 1 << iota
	FlipY
	Transpose

	// Symmetries is the number of symmetries.
	Symmetries = 8
)

// Shape returns what shape s becomes.
func (m Symmetry) Shape(s Shape) Shape {
	if m&Transpose != 0 {
		return Shape{s.H, s.W}
	}
	return s
}

// Cell returns where a cell of s lands in m.Shape(s).
func (m Symmetry) Cell(s Shape, cell int) int {
	x, y := s.XY(cell)
	if m&FlipX != 0 {
		x = s.W - 1 - x
	}
	if m&FlipY != 0 {
		y = s.H - 1 - y
	}
	if m&Transpose != 0 {
		return x*s.H + y
	}
	return y*s.W + x
}

// Dir returns what direction d becomes.
func (m Symmetry) Dir(d Dir) Dir {
	if d.Vertical() && m&FlipY != 0 || !d.Vertical() && m&FlipX != 0 {
		d = d.Opposite()
	}
	if m&Transpose != 0 {
		d ^= 2
	}
	return d
}

// Inverse returns the symmetry that undoes m.
func (m Symmetry) Inverse() Symmetry {
	if m == Transpose|FlipX || m == Transpose|FlipY {
		return m ^ (FlipX | FlipY)
	}
	return m
}

// Then returns the symmetry that does m and then n.
func (m Symmetry) Then(n Symmetry) Symmetry {
	if m&Transpose != 0 { // n's flips act on exchanged axes
		n = n&Transpose | n&FlipX<<1 | n&FlipY>>1
	}
	return m ^ n
}

// Canonical returns the symmetry that stands a board upright (no wider than it
// is high) with the cell home as early as can be. Goals whose gaps are
// symmetric all arrive at the same shape and cell, and so share their tables.
func Canonical(s Shape, home int) Symmetry {
	x, y := s.XY(home)
	var m Symmetry
	if far := s.W - 1 - x; far < x {
		m, x = m|FlipX, far
	}
	if far := s.H - 1 - y; far < y {
		m, y = m|FlipY, far
	}
	if s.W > s.H || s.W == s.H && x < y {
		m |= Transpose
	}
	return m
}
