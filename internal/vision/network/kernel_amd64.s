//go:build !purego

#include "textflag.h"

// POINT adds one pair of inputs, times the weights in Y8 and Y9, to a point's sums.
#define POINT(inputs, low, high) \
	VPBROADCASTD (inputs)(AX*2), Y10; \
	VPMADDWD     Y10, Y8, Y11;        \
	VPMADDWD     Y10, Y9, Y12;        \
	VPADDD       Y11, low, low;       \
	VPADDD       Y12, high, high

// func sumAVX2(sums *[4][16]int32, inputs *int16, step int, offsets *int32, weights *[16][2]int16, pairs int)
TEXT ·sumAVX2(SB), NOSPLIT, $0-48
	MOVQ inputs+8(FP), R8
	MOVQ step+16(FP), AX
	LEAQ (R8)(AX*2), R9
	LEAQ (R9)(AX*2), R10
	LEAQ (R10)(AX*2), R11
	MOVQ offsets+24(FP), SI
	MOVQ weights+32(FP), DX
	MOVQ pairs+40(FP), CX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	VPXOR Y4, Y4, Y4
	VPXOR Y5, Y5, Y5
	VPXOR Y6, Y6, Y6
	VPXOR Y7, Y7, Y7

pair:
	MOVL    (SI), AX
	VMOVDQU (DX), Y8
	VMOVDQU 32(DX), Y9
	POINT(R8, Y0, Y1)
	POINT(R9, Y2, Y3)
	POINT(R10, Y4, Y5)
	POINT(R11, Y6, Y7)
	ADDQ $4, SI
	ADDQ $64, DX
	DECQ CX
	JNZ  pair

	MOVQ    sums+0(FP), DI
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VMOVDQU Y4, 128(DI)
	VMOVDQU Y5, 160(DI)
	VMOVDQU Y6, 192(DI)
	VMOVDQU Y7, 224(DI)
	VZEROUPPER
	RET
