package main

import "github.com/slide/slide/internal/tiles/score"

// neon keeps a window in each pair of V0 to V23, 128s in V28, and the sums of each two units'
// magnitudes in V29 for after the move and V30 for before. R0 points at the view's rows, R3 at
// those of the token loaded last, R4 and R5 at those of the old and new tokens, R1 at cells and R2
// at biases. R6 is the stride.
type neon struct{ *listing }

func (n neon) begin() {
	n.emit("MOVD stride+24(FP), R6")
	n.emit("VMOVI $128, V28.B16")
	n.emit("VEOR V29.B16, V29.B16, V29.B16")
	n.emit("VEOR V30.B16, V30.B16, V30.B16")
}

func (n neon) locate(view int, argument string) {
	n.emit("MOVD rows+0(FP), R0")
	n.emit("ADD $%d, R0", view*score.ViewRows*score.Units)
	n.emit("MOVHU from+50(FP), R4")
	n.emit("ADD R4<<3, R0, R4")
	n.emit("MOVHU onto+52(FP), R5")
	n.emit("ADD R5<<3, R0, R5")
	n.emit("MOVD %s, R3", argument)
	n.emit("SUB R6, R3")
	n.emit("MOVD biases+16(FP), R2")
	n.emit("ADD R3<<6, R2")
	n.emit("SUB R6, R3")
	n.emit("MOVD cells+8(FP), R1")
	n.emit("ADD R3<<3, R1")
}

func (n neon) loadBias(window, offset int) {
	n.emit("FLDPQ %d(R2), (F%d, F%d)", offset, 2*window, 2*window+1)
}

func (n neon) nextBiases() { n.emit("ADD R6<<6, R2") }
func (n neon) nextCells()  { n.emit("ADD R6<<3, R1") }

func (n neon) loadToken(offset int) {
	n.emit("MOVHU %d(R1), R3", offset)
	n.emit("ADD R3<<3, R0, R3")
}

func (n neon) addRow(window, offset int) { n.add(window, "R3", offset, 2*window) }

// add puts a window plus a row in a pair of registers.
func (n neon) add(window int, rows string, offset, to int) {
	n.emit("FLDPQ %d(%s), (F24, F25)", offset, rows)
	for half := range 2 {
		n.emit("VADD V%d.B16, V%d.B16, V%d.B16", 24+half, 2*window+half, to+half)
	}
}

func (n neon) compare(window, before, after int) {
	n.measure(window, "R4", before, 30)
	n.measure(window, "R5", after, 29)
}

// measure adds to a sum the magnitudes of a window plus a row. Go's assembler lacks these instructions.
func (n neon) measure(window int, rows string, offset, sum int) {
	units := 2 * window
	if offset != unseen {
		units = 24
		n.add(window, rows, offset, units)
	}
	for half := range 2 {
		n.emit("WORD $%#x // UABD V26.16B, V%d.16B, V28.16B", 0x6e207400|28<<16|(units+half)<<5|26, units+half)
		n.emit("WORD $%#x // UADALP V%d.8H, V26.16B", 0x6e206800|26<<5|sum, sum)
	}
}

func (n neon) branchIfVertical(label string) {
	n.emit("MOVBU vertical+48(FP), R3")
	n.emit("CBNZ R3, %s", label)
}

func (n neon) end() {
	n.emit("VSUB V30.H8, V29.H8, V0.H8")
	n.emit("WORD $0x4e602800 // SADDLP V0.4S, V0.8H")
	n.emit("WORD $0x4ea02800 // SADDLP V0.2D, V0.4S")
	n.emit("VMOV V0.D[0], R0")
	n.emit("VMOV V0.D[1], R1")
	n.emit("SUB R1, R0")
	n.emit("MOVW R0, ret+56(FP)")
	n.emit("RET")
}
