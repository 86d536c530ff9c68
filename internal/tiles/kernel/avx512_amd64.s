//go:build !purego

// The stages of expand.go for AVX-512, on eight nodes at a time: one word of
// each in the eight lanes of a register. Lanes past the end of the batch compute
// rubbish, which is never used as an address and never kept.

#include "go_asm.h"
#include "textflag.h"
#include "columns.h"

#define SPLAT(value, z) \
	MOVQ         $(value), AX; \
	VPBROADCASTQ AX, z

// LIVE sets k to the lanes that hold nodes i and up, of n.
#define LIVE(i, n, k) \
	MOVQ    n, AX;   \
	SUBQ    i, AX;   \
	MOVL    $8, DX;  \
	CMPQ    AX, DX;  \
	CMOVQGT DX, AX;  \
	MOVL    $255, DX; \
	BZHIL   AX, DX, AX; \
	KMOVB   AX, k

// The numbers from 0 to 31, a byte each.
DATA counting<>+0(SB)/8, $0x0706050403020100
DATA counting<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA counting<>+16(SB)/8, $0x1716151413121110
DATA counting<>+24(SB)/8, $0x1f1e1d1c1b1a1918
GLOBL counting<>(SB), RODATA|NOPTR, $32

// MOVE copies one word of places, exchanging gap and tile, and leaves in found
// the top bit of the field that changed. Z2 is the tile's cell in every field,
// and Z3 the two cells' difference.
#define MOVE(word, found) \
	VPERMQ     word(SI)(AX*8), Z10, Z6; \
	VPXORQ     Z2, Z6, Z7;              \
	VPANDQ     Z22, Z7, found;          \
	VPADDQ     Z22, found, found;       \
	VPTERNLOGQ $0x02, Z23, Z7, found;   \
	VPSRLQ     $4, found, Z7;           \
	VPMULLQ    Z3, Z7, Z7;              \
	VPXORQ     Z7, Z6, Z6;              \
	VMOVDQU64  Z6, word(DI)(CX*8)

// AHEAD starts to fetch the transitions of a parent's children, for when they are parents.
#define AHEAD(parent) \
	MOVL       (STATE+8*parent+4)(SI)(CX*8), AX; \
	PREFETCHT0 (R10)(AX*4)

// func spawnAVX512(b *board, transitions []uint32, s *scratch, children, parents *columns, n int) (made, deepest int)
TEXT ·spawnAVX512(SB), NOSPLIT, $0-80
	MOVQ b+0(FP), BX
	MOVQ transitions_base+8(FP), R10
	MOVQ s+32(FP), R11
	MOVQ children+40(FP), DI
	MOVQ parents+48(FP), SI
	MOVQ n+56(FP), R8

	// List the moves, and give each parent the state its children start from.
	XORL      R9, R9
	XORL      CX, CX
	MOVQ      $(15*const_eachByte), R12
	SPLAT(0xffffff00, Z17)
	SPLAT(32*0x0001000100010001, Z18)
	VPMOVZXBW counting<>(SB), Z20
	VMOVDQU64 board_legal(BX), Z24
	VPXORQ    Z25, Z25, Z25

list:
	LIVE(CX, R8, K1)
	VMOVDQU64.Z   STATE(SI)(CX*8), K1, Z5
	VPMAXUW       Z5, Z25, Z25             // the greatest depth, among other things
	VPSRLQ        $const_transitionShift, Z5, Z7
	KXNORB        K2, K2, K2
	VPXOR         X9, X9, X9
	VPGATHERQD    (R10)(Z7*4), K2, Y9
	VPMOVZXDQ     Y9, Z9                   // the transition
	VPSRLQ        $const_gapShift, Z5, Z8
	VPERMB        Z24, Z8, Z8
	VPANDQ.Z      Z9, Z8, K1, Z8           // the allowed directions
	VPSRLQ        $4, Z9, Z9
	VPSLLQ        $const_transitionShift, Z9, Z9
	VPTERNLOGQ    $0xea, Z9, Z17, Z5       // gap and depth as they were, and the new transition
	VMOVDQU64     Z5, STATE(SI)(CX*8)
	AHEAD(0); AHEAD(1); AHEAD(2); AHEAD(3); AHEAD(4); AHEAD(5); AHEAD(6); AHEAD(7)
	VPMOVQB       Z8, X8
	VMOVQ         X8, AX
	PEXTQ         R12, AX, AX
	KMOVD         AX, K2
	VPCOMPRESSW   Z20, K2, Z8
	VMOVDQU64     Z8, scratch_moves(R11)(R9*2)
	POPCNTL       AX, AX
	ADDQ          AX, R9
	VPADDW        Z18, Z20, Z20
	ADDQ          $8, CX
	CMPQ          CX, R8
	JLT           list

	MOVQ          R9, made+64(FP)
	VEXTRACTI64X4 $1, Z25, Y0
	VPMAXUW       Y25, Y0, Y0
	VEXTRACTI128  $1, Y0, X1
	VPMAXUW       X1, X0, X0
	VPSRLDQ       $8, X0, X1
	VPMAXUW       X1, X0, X0
	VPEXTRW       $1, X0, AX
	INCQ          AX
	MOVQ          AX, deepest+72(FP)

	// Make the moves. Eight children nearly always come from within eight
	// parents, so each of their words is one load and a permutation.
	XORL      CX, CX
	SPLAT(3, Z16)
	SPLAT(0xff, Z17)
	SPLAT(0x1fffe, Z18)
	SPLAT(1<<const_depthShift, Z19)
	SPLAT(7, Z20)
	SPLAT(const_eachField, Z21)
	SPLAT(15*const_eachField, Z22)
	SPLAT(16*const_eachField, Z23)
	VMOVDQU64 board_offsets(BX), Z24

move:
	MOVWLZX      scratch_moves(R11)(CX*2), AX
	SHRL         $2, AX                    // the first parent
	VPMOVZXWQ    scratch_moves(R11)(CX*2), Z0
	VPSRLQ       $2, Z0, Z10
	VPBROADCASTQ AX, Z1
	VPSUBQ       Z1, Z10, Z10              // each parent, counted from there
	VPCMPGTQ     Z20, Z10, K2
	VPANDQ       Z16, Z0, Z0               // the direction
	VPERMQ       STATE(SI)(AX*8), Z10, Z5
	VPERMQ       SLACK(SI)(AX*8), Z10, Z4
	VMOVDQU64    Z4, SLACK(DI)(CX*8)
	VPERMQ       VALUES(SI)(AX*8), Z10, Z4
	VMOVDQU64    Z4, VALUES(DI)(CX*8)
	VPSRLQ       $(const_depthShift-1), Z5, Z4
	VPANDQ       Z18, Z4, Z4
	VPSLLVQ      Z4, Z0, Z4
	VPERMQ       TRAIL(SI)(AX*8), Z10, Z6
	VPORQ        Z6, Z4, Z4
	VMOVDQU64    Z4, TRAIL(DI)(CX*8)
	VPSRLQ       $const_gapShift, Z5, Z1
	VPANDQ       Z17, Z1, Z1               // the gap's cell
	VPERMQ       Z24, Z0, Z2
	VPADDQ       Z1, Z2, Z2                // the tile's cell
	VPXORQ       Z1, Z2, Z3
	VPMULLQ      Z21, Z2, Z2
	MOVE(PLACES, Z8)
	MOVE(MORE, Z9)
	VPSRLQ       $1, Z9, Z9
	VPORQ        Z8, Z9, Z8
	VPLZCNTQ     Z8, Z8                    // the tile's mark
	VPSLLQ       $const_gapShift, Z3, Z3
	VPSLLQ       $const_transitionShift, Z0, Z0
	VPADDQ       Z19, Z5, Z5
	VPTERNLOGQ   $0x96, Z3, Z0, Z5
	VPORQ        Z8, Z5, Z5
	VMOVDQU64    Z5, STATE(DI)(CX*8)
	KORTESTB     K2, K2
	JNZ          beyond
	ADDQ         $8, CX

moved:
	CMPQ CX, R9
	JLT  move
	VZEROUPPER
	RET

beyond:
	// Some parents had no move. Go on from the first child out of reach.
	KMOVB K2, AX
	BSFL  AX, AX
	ADDQ  AX, CX
	JMP   moved

// COMPARE sets each tile, a byte of Z3, against the one a number of places below it, going
// round. Where that other comes later on the board it adds 1 to the sum, and 16 more if the other
// is a lower tile.
#define COMPARE(places, k, sum) \
	VPROLQ       $(8*places), Z3, Z7;             \
	VPCMPGTB     Z3, Z7, k;                       \
	VPBROADCASTQ weights<>+(8*places-8)(SB), Z8;  \
	VPADDB       Z8, sum, k, sum

DATA weights<>+0(SB)/8, $0x1111111111111101
DATA weights<>+8(SB)/8, $0x1111111111110101
DATA weights<>+16(SB)/8, $0x1111111111010101
DATA weights<>+24(SB)/8, $0x1111111101010101
DATA weights<>+32(SB)/8, $0x1111110101010101
DATA weights<>+40(SB)/8, $0x1111010101010101
DATA weights<>+48(SB)/8, $0x1101010101010101
GLOBL weights<>(SB), RODATA|NOPTR, $56

// TERMS adds up one byte of the terms that Z6 selects.
#define TERMS(low, high, sum) \
	VMOVDQA64  Z6, sum;            \
	VPERMI2B.Z high, low, K3, sum; \
	VPSADBW    Z31, sum, sum

// func requestAVX512(b *board, l *layer, s *scratch, nodes *columns, n int)
TEXT ·requestAVX512(SB), NOSPLIT, $0-40
	MOVQ b+0(FP), BX
	MOVQ l+8(FP), R10
	MOVQ s+16(FP), SI
	MOVQ nodes+24(FP), DI
	MOVQ n+32(FP), R8

	// Find each node's order, and the address of its set's record.
	XORL CX, CX
	SPLAT(const_noField*const_eachByte, Z16)
	SPLAT(const_nowhere*const_eachByte, Z17)
	SPLAT(0x70*const_eachByte, Z18)
	SPLAT(0x0701050103010100, Z20)           // the factorials are these bytes
	SPLAT(720<<48|24<<32|2<<16|1, Z21)       // times these words
	VMOVDQU64 layer_part(R10), Z22
	VMOVDQU64 layer_cell(R10), Z23
	VMOVDQU64 board_start(BX), Z24
	VMOVDQU64 board_terms+0(BX), Z25
	VMOVDQU64 board_terms+64(BX), Z26
	VMOVDQU64 board_terms+128(BX), Z27
	VMOVDQU64 board_terms+192(BX), Z28
	VMOVDQU64 board_terms+256(BX), Z29
	VMOVDQU64 board_terms+320(BX), Z30
	VPXORQ    Z31, Z31, Z31

index:
	VMOVDQU64      STATE(DI)(CX*8), Z0
	VPERMB         Z22, Z0, Z0                   // the part
	VPERMQ         layer_fields(R10), Z0, Z1
	VPMOVB2M       Z1, K2
	VPTESTNMB      Z16, Z1, K3                   // the bytes that are tiles
	VPMULTISHIFTQB PLACES(DI)(CX*8), Z1, Z2
	VPMULTISHIFTQB MORE(DI)(CX*8), Z1, K2, Z2
	VMOVDQA64      Z17, Z3
	VPERMB         Z23, Z2, K3, Z3               // their places
	VPXOR          X5, X5, X5
	VPXOR          X6, X6, X6
	COMPARE(1, K4, Z5)
	COMPARE(2, K5, Z6)
	COMPARE(3, K4, Z5)
	COMPARE(4, K5, Z6)
	COMPARE(5, K4, Z5)
	COMPARE(6, K5, Z6)
	COMPARE(7, K4, Z5)
	VPADDB         Z6, Z5, Z5
	VPSHUFB        Z5, Z24, Z6                   // by how many tiles come after each
	VPADDB         Z3, Z6, Z6
	TERMS(Z25, Z26, Z7)
	TERMS(Z27, Z28, Z8)
	TERMS(Z29, Z30, Z9)
	VPSLLQ         $8, Z8, Z8
	VPSLLQ         $16, Z9, Z9
	VPERMQ         layer_records(R10), Z0, Z0
	VPADDQ         Z7, Z0, Z0
	VPADDQ         Z8, Z9, Z9
	VPADDQ         Z9, Z0, Z0
	VMOVDQU64      Z0, scratch_addresses(SI)(CX*8)
	VPANDQ         Z18, Z5, Z5                   // the order's digits, times 16
	VPMADDUBSW     Z20, Z5, Z5
	VPMADDWD       Z21, Z5, Z5
	VMOVDQU64      Z5, scratch_orders(SI)(CX*8)  // in two halves
	ADDQ           $8, CX
	CMPQ           CX, R8
	JLT            index

	// Find each entry, as the number of a bit in all of memory.
	XORL  CX, CX
	XORL  R13, R13
	SPLAT(const_regionMask, Z16)
	MOVQ  $const_eachByte, AX
	KMOVQ AX, K3

locate:
	LIVE(CX, R8, K1)
	VMOVDQU64  scratch_addresses(SI)(CX*8), Z3
	VPXOR      X2, X2, X2
	VPGATHERQQ (R13)(Z3*1), K1, Z2                // the record
	VMOVDQU64  STATE(DI)(CX*8), Z1
	VPERMB     Z22, Z1, Z0
	VPSRLQ     $const_gapShift, Z1, Z1
	VPERMB.Z   layer_domino(R10), Z1, K3, Z1
	VMOVDQU64  scratch_orders(SI)(CX*8), Z3
	VPSRLQ     $32, Z3, Z4
	VPADDD     Z4, Z3, Z3
	VPSRLD     $4, Z3, Z3                         // the order
	VPERMQ     layer_stride(R10), Z0, Z4
	VPMULUDQ   Z3, Z4, Z4
	VPERMQ     layer_bits(R10), Z0, Z0
	VPSLLQ     $3, Z0, Z0
	VPADDQ     Z0, Z4, Z4
	VPSRLVQ    Z1, Z2, Z1
	VPANDQ     Z16, Z1, Z1
	VPSRLQ     $const_rowShift, Z2, Z2
	VPADDQ     Z4, Z2, Z2
	VPADDQ     Z1, Z2, Z2
	VMOVDQU64  Z2, scratch_orders(SI)(CX*8)
	VPSRLQ     $6, Z2, Z2
	VMOVDQU64  Z2, scratch_addresses(SI)(CX*8)    // the number of its word
	ADDQ       $8, CX
	CMPQ       CX, R8
	JLT        locate

	XORL CX, CX

ask:
	MOVQ       scratch_addresses(SI)(CX*8), AX
	PREFETCHT0 (R13)(AX*8)
	INCQ       CX
	CMPQ       CX, R8
	JLT        ask
	VZEROUPPER
	RET

// KEEP appends the lanes K2 of a register to one word of the R9 nodes kept. It works in place, since on
// AMD's processors the instruction always waits for its destination.
#define KEEP(z, word) \
	VPCOMPRESSQ z, K2, z; \
	VMOVDQU64   z, word(DI)(R9*8)

// func siftAVX512(b *board, l *layer, s *scratch, nodes *columns, n int) int
TEXT ·siftAVX512(SB), NOSPLIT, $0-48
	MOVQ b+0(FP), BX
	MOVQ l+8(FP), R10
	MOVQ s+16(FP), SI
	MOVQ nodes+24(FP), DI
	MOVQ n+32(FP), R8

	// Charge the sums that rose, and keep the nodes that can pay.
	XORL         CX, CX
	XORL         R9, R9
	XORL         R13, R13
	SPLAT(1, Z17)
	SPLAT(2, Z18)
	VPBROADCASTQ board_guards(BX), Z19
	VMOVDQU64    layer_part(R10), Z22

judge:
	LIVE(CX, R8, K1)
	KMOVB      AX, K2
	VMOVDQU64  scratch_addresses(SI)(CX*8), Z8
	VPXOR      X9, X9, X9
	VPGATHERQQ (R13)(Z8*8), K2, Z9
	VMOVDQU64  PLACES(DI)(CX*8), Z0
	VMOVDQU64  MORE(DI)(CX*8), Z1
	VMOVDQU64  SLACK(DI)(CX*8), Z2
	VMOVDQU64  VALUES(DI)(CX*8), Z3
	VMOVDQU64  TRAIL(DI)(CX*8), Z4
	VMOVDQU64  STATE(DI)(CX*8), Z5
	VPERMB     Z22, Z5, Z7
	VPRORVQ    scratch_orders(SI)(CX*8), Z9, Z9
	VPADDQ     Z9, Z9, Z9                        // the stored bit, worth two
	VPERMQ     layer_value(R10), Z7, Z8
	VPSRLVQ    Z8, Z3, Z10                       // the old value
	VPADDQ     Z17, Z10, Z11
	VPXORQ     Z9, Z11, Z11
	VPTESTNMQ  Z18, Z11, K2                      // whether it rose
	VPTERNLOGQ $0x28, Z18, Z10, Z9
	VPORQ      Z17, Z9, Z9                       // the bits in which the new differs
	VPSLLVQ    Z8, Z9, Z9
	VPXORQ     Z9, Z3, Z3
	VPERMQ     layer_sums(R10), Z7, Z8
	VPSUBQ     Z8, Z2, K2, Z2
	VPANDQ     Z19, Z2, Z8
	VPCMPEQQ   Z19, Z8, K1, K2
	KEEP(Z0, PLACES)
	KEEP(Z1, MORE)
	KEEP(Z2, SLACK)
	KEEP(Z3, VALUES)
	KEEP(Z4, TRAIL)
	KEEP(Z5, STATE)
	KMOVB      K2, AX
	POPCNTL    AX, AX
	ADDQ       AX, R9
	ADDQ       $8, CX
	CMPQ       CX, R8
	JLT        judge

	MOVQ R9, ret+40(FP)
	VZEROUPPER
	RET
