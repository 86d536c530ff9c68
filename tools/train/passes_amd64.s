//go:build !purego

#include "textflag.h"

// A score.Window is twelve row numbers of two bytes. A row is 32 units.
#define EACH_ROW(DO) DO(0); DO(2); DO(4); DO(6); DO(8); DO(10); DO(12); DO(14); DO(16); DO(18); DO(20); DO(22)

#define ADD_ROW(at) \
	MOVWLZX at(SI), AX; \
	SHLQ    $5, AX; \
	VPADDB  (BX)(AX*1), Y0, Y0

TEXT ·forwardAVX2(SB), NOSPLIT, $0-60
	MOVQ  n+0(FP), BX
	MOVQ  windows_base+8(FP), SI
	MOVQ  windows_len+16(FP), CX
	MOVQ  hidden_base+32(FP), DI
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	JMP   test

window:
	VPXOR   Y0, Y0, Y0
	EACH_ROW(ADD_ROW)
	VMOVDQU Y0, (DI)
	VPABSB  Y0, Y0
	VPSADBW Y2, Y0, Y0
	VPADDQ  Y0, Y1, Y1
	ADDQ    $24, SI
	ADDQ    $32, DI

test:
	DECQ CX
	JGE  window

	// The sums of the first and third eight units, less those of the others.
	VEXTRACTI128 $1, Y1, X0
	VPADDQ       X0, X1, X0
	VPSHUFD      $0xee, X0, X1
	VPSUBQ       X1, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+56(FP)
	VZEROUPPER
	RET

// SLOPES gives eight units' signs to an error.
#define SLOPES(at, err, to) \
	VPMOVSXBD at(DI), to; \
	VPSIGND   to, err, to

#define ADD_EIGHT(at, slopes) \
	VPADDD  at(BX)(AX*1), slopes, Y6; \
	VMOVDQU Y6, at(BX)(AX*1)

#define ADD_SLOPES(at) \
	MOVWLZX at(SI), AX; \
	SHLQ    $7, AX; \
	ADD_EIGHT(0, Y0); \
	ADD_EIGHT(32, Y1); \
	ADD_EIGHT(64, Y2); \
	ADD_EIGHT(96, Y3)

TEXT ·backwardAVX2(SB), NOSPLIT, $0-60
	MOVQ         sums+0(FP), BX
	MOVQ         windows_base+8(FP), SI
	MOVQ         windows_len+16(FP), CX
	MOVQ         hidden_base+32(FP), DI
	MOVL         err+56(FP), AX
	VMOVD        AX, X4
	VPBROADCASTD X4, Y4
	VPXOR        Y5, Y5, Y5
	VPSUBD       Y4, Y5, Y5
	JMP          test

window:
	SLOPES(0, Y4, Y0)
	SLOPES(8, Y5, Y1)
	SLOPES(16, Y4, Y2)
	SLOPES(24, Y5, Y3)
	EACH_ROW(ADD_SLOPES)
	ADDQ $24, SI
	ADDQ $32, DI

test:
	DECQ CX
	JGE  window
	VZEROUPPER
	RET
