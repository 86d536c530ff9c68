package main

import "github.com/slide/slide/internal/tiles/score"

// avx2 keeps a window in each of Y0 to Y11, the sums of each eight units in Y14, and 128s in Y15.
// SI points at the view's rows, R10 and R11 at those of the old and new tokens, R8 at cells and R9
// at biases. DX is the stride, and CX that of cells in bytes.
type avx2 struct{ *listing }

func (a avx2) begin() {
	a.emit("MOVQ stride+24(FP), DX")
	a.emit("LEAQ (DX*8), CX")
	a.emit("MOVL $128, AX")
	a.emit("VMOVD AX, X15")
	a.emit("VPBROADCASTB X15, Y15")
	a.emit("VPXOR Y14, Y14, Y14")
}

func (a avx2) locate(view int, argument string) {
	a.emit("MOVQ rows+0(FP), SI")
	a.emit("ADDQ $%d, SI", view*score.ViewRows*score.Units)
	a.emit("MOVWLZX from+50(FP), R10")
	a.emit("LEAQ (SI)(R10*8), R10")
	a.emit("MOVWLZX onto+52(FP), R11")
	a.emit("LEAQ (SI)(R11*8), R11")
	a.emit("MOVQ %s, R8", argument)
	a.emit("SUBQ DX, R8")
	a.emit("IMUL3Q $%d, R8, R9", biasBytes)
	a.emit("ADDQ biases+16(FP), R9")
	a.emit("SUBQ DX, R8")
	a.emit("SHLQ $3, R8")
	a.emit("ADDQ cells+8(FP), R8")
}

func (a avx2) loadBias(window, offset int) { a.emit("VMOVDQU %d(R9), Y%d", offset, window) }
func (a avx2) nextBiases()                 { a.emit("LEAQ (R9)(CX*%d), R9", biasBytes/cellBytes) }
func (a avx2) loadToken(offset int)        { a.emit("MOVWLZX %d(R8), AX", offset) }
func (a avx2) nextCells()                  { a.emit("ADDQ CX, R8") }
func (a avx2) addRow(window, offset int)   { a.emit("VPADDB %d(SI)(AX*8), Y%d, Y%[2]d", offset, window) }

func (a avx2) compare(window, before, after int) {
	if before == unseen {
		a.emit("VPSADBW Y15, Y%d, Y12", window)
	} else {
		a.emit("VPADDB %d(R10), Y%d, Y12", before, window)
		a.emit("VPSADBW Y15, Y12, Y12")
	}
	if after != unseen {
		a.emit("VPADDB %d(R11), Y%d, Y%[2]d", after, window)
	}
	a.emit("VPSADBW Y15, Y%d, Y%[1]d", window)
	a.emit("VPSUBQ Y12, Y%d, Y%[1]d", window)
	a.emit("VPADDQ Y%d, Y14, Y14", window)
}

func (a avx2) branchIfVertical(label string) {
	a.emit("CMPB vertical+48(FP), $0")
	a.emit("JNE %s", label)
}

func (a avx2) end() {
	a.emit("VEXTRACTI128 $1, Y14, X0")
	a.emit("VPADDQ X0, X14, X0")
	a.emit("VPSHUFD $0xee, X0, X1")
	a.emit("VPSUBQ X1, X0, X0")
	a.emit("VMOVD X0, AX")
	a.emit("MOVL AX, ret+56(FP)")
	a.emit("VZEROUPPER")
	a.emit("RET")
}
