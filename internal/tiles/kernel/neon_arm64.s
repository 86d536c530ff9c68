//go:build !purego

// The stages of expand.go for arm64. The sets and orders of sixteen nodes are found at once, with a
// register for each tile and a byte for each node. Lanes past the end of the batch hold earlier nodes,
// and what comes of them is never read. The rest works on whole words, of which NEON has only two to a
// register and cannot gather any, so it takes a node at a time.

#include "go_asm.h"
#include "textflag.h"
#include "columns.h"

// MOVE copies one word of places, exchanging gap and tile, and leaves in found the top bit of the field
// that changed. R12 is the tile's cell in every field, and R11 the two cells' difference.
#define MOVE(from, to, found) \
	MOVD (from)(R8<<3), R13; \
	EOR  R12, R13, R14;      \
	AND  R5, R14, found;     \
	ADD  R5, found;          \
	ORR  R14, found;         \
	BIC  found, R6, found;   \
	MUL  R11, found, R14;    \
	EOR  R14>>4, R13;        \
	MOVD R13, (to)(R7<<3)

// func spawnNEON(b *board, transitions []uint32, s *scratch, children, parents *columns, n int) (made, deepest int)
TEXT ·spawnNEON(SB), NOSPLIT, $0-80
	MOVD b+0(FP), R0
	MOVD transitions_base+8(FP), R1
	MOVD s+32(FP), R2
	MOVD parents+48(FP), R19
	MOVD n+56(FP), R4
	ADD  $scratch_moves, R2
	ADD  $STATE, R19, R8

	// List the moves, and give each parent the state its children start from.
	ADD  $board_legal, R0, R5
	MOVD $·moveLists(SB), R6
	MOVD $·moveCounts(SB), R7
	MOVD $0x0004000400040004, R15
	MOVD ZR, R3                               // the moves listed
	MOVD ZR, R12                              // the greatest depth, above other things
	MOVD ZR, R13                              // the parent, as it stands in four moves

list:
	LDPW   (R8), (R9, R10)
	MOVWU  (R1)(R10<<2), R10                  // the transition
	UBFX   $const_gapShift, R9, $8, R11
	MOVBU  (R5)(R11), R11
	AND    R10, R11                           // the allowed directions
	LSR    $4, R10
	AND    $~0xff, R9
	STPW.P (R9, R10), 8(R8)
	CMP    R12, R9
	CSEL   HI, R9, R12, R12
	MOVD   (R6)(R11<<3), R9
	ADD    R13, R9
	ADD    R3<<1, R2, R10
	MOVD   R9, (R10)
	MOVBU  (R7)(R11), R11
	ADD    R11, R3
	ADD    R15, R13
	SUBS   $1, R4
	BGT    list

	MOVD R3, made+64(FP)
	LSR  $const_depthShift, R12
	ADD  $1, R12
	MOVD R12, deepest+72(FP)
	CBZ  R3, done

	// Make the moves. R8 is the parent and R7 the child. R19 to R22 are four of the parents' columns, and
	// R23 and R24 two of the children's. R25 and R26 move along two more.
	MOVD children+40(FP), R23
	ADD  $MORE, R19, R20
	ADD  $SLACK, R19, R21
	ADD  $TRAIL, R19, R22
	ADD  $MORE, R23, R24
	ADD  $SLACK, R23, R25
	ADD  $TRAIL, R23, R26
	ADD  $board_offsets, R0
	MOVD $const_eachField, R4
	MOVD $(15*const_eachField), R5
	MOVD $(16*const_eachField), R6
	MOVD ZR, R7

move:
	MOVHU.P 2(R2), R9
	LSR     $2, R9, R8
	AND     $3, R9                            // the direction
	ADD     R8<<3, R22, R1
	MOVD    (STATE-TRAIL)(R1), R10
	UBFX    $const_gapShift, R10, $8, R11
	MOVD    (R0)(R9<<3), R12
	ADD     R11, R12                          // the tile's cell
	EOR     R12, R11
	MUL     R4, R12
	MOVE(R19, R23, R15)
	MOVE(R20, R24, R16)
	ORR     R16>>1, R15
	CLZ     R15, R15                          // the tile's mark
	UBFX    $(const_depthShift-1), R10, $17, R12
	AND     $~1, R12
	LSL     R12, R9, R13
	CMP     $(2*const_TrailSteps), R12
	CSEL    LO, R13, ZR, R13
	MOVD    (R1), R12
	ORR     R13, R12
	EOR     R11<<const_gapShift, R10
	ADD     $(1<<const_depthShift), R10
	ORR     R9<<const_transitionShift, R10
	ORR     R15, R10
	MOVD    R10, (STATE-TRAIL)(R26)
	MOVD.P  R12, 8(R26)
	ADD     R8<<3, R21, R1
	MOVD    (VALUES-SLACK)(R1), R12
	MOVD    R12, (VALUES-SLACK)(R25)
	MOVD    (R1), R12
	MOVD.P  R12, 8(R25)
	ADD     $1, R7
	CMP     R3, R7
	BLT     move

done:
	RET

// Instructions that Go's assembler lacks. Their operands are the numbers of registers, in Go's order.
#define OP(code, m, n, d) WORD $((code)|(m)<<16|(n)<<5|(d))
#define USHLB(m, n, d) OP(0x6e204400, m, n, d)
#define USHLH(m, n, d) OP(0x6e604400, m, n, d)
#define CMHIB(m, n, d) OP(0x6e203400, m, n, d)
#define MULB(m, n, d) OP(0x4e209c00, m, n, d)
#define UMLALB(m, n, d) OP(0x2e208000, m, n, d)
#define UMLAL2B(m, n, d) OP(0x6e208000, m, n, d)

#define SETS (scratch_narrow+narrowScratch_sets)
#define ORDERS (scratch_narrow+narrowScratch_orders)

// PART sets R9 to the narrowPart of the mark in R9.
#define PART ADD R9<<7, R5, R9

// FIELDS picks a node's eight fields out of its places, each into the low bits of two bytes.
#define FIELDS(places, ones, to, number) \
	MOVBU.P 8(R8), R9;                                  \
	PART;                                               \
	FLDPQ   narrowPart_bytes(R9), (F4, F5);             \
	VTBL    V4.B16, [places.B16, ones.B16], to.B16;     \
	USHLH(5, number, number)

// PAIR leaves in a register the cells of the next two nodes' tiles, in the layer's frame.
#define PAIR(cells) \
	FMOVQ.P 16(R6), F4;                  \
	FMOVQ.P 16(R7), F5;                  \
	VZIP1   V5.D2, V4.D2, V0.D2;         \
	VZIP2   V5.D2, V4.D2, V2.D2;         \
	FIELDS(V0, V1, V6, 6);               \
	FIELDS(V2, V3, V7, 7);               \
	VUZP1   V7.B16, V6.B16, V6.B16;      \
	VAND    V29.B16, V6.B16, V6.B16;     \
	VTBL    V6.B16, [V30.B16, V31.B16], cells.B16

// DEAL parts the even bytes of two registers from the odd. Three rounds of it transpose eight.
#define DEAL(a, b, even, odd) \
	VUZP1 b.B16, a.B16, even.B16; \
	VUZP2 b.B16, a.B16, odd.B16

#define DEAL_UP DEAL(V8, V9, V16, V20); DEAL(V10, V11, V17, V21); DEAL(V12, V13, V18, V22); DEAL(V14, V15, V19, V23)
#define DEAL_DOWN DEAL(V16, V17, V8, V12); DEAL(V18, V19, V9, V13); DEAL(V20, V21, V10, V14); DEAL(V22, V23, V11, V15)

// MEMBER adds a tile's cell to the sets, whose four bytes are V8 to V11. A shift out of a byte leaves none.
#define BIT(shift, plane) \
	USHLB(shift, 28, 5); \
	VORR V5.B16, plane.B16, plane.B16

#define MEMBER(tile, number) \
	BIT(number, V8);                 \
	VSUB V27.B16, tile.B16, V4.B16;  \
	BIT(4, V9);                      \
	VSUB V27.B16, V4.B16, V4.B16;    \
	BIT(4, V10);                     \
	VSUB V27.B16, V4.B16, V4.B16;    \
	BIT(4, V11)

// LATER counts in a sum the nodes in which a lower tile comes after another. Tile t is in register 16+t.
#define LATER(lower, tile, sum) \
	CMHIB(16+tile, 16+lower, 4); \
	VSUB V4.B16, sum.B16, sum.B16

#define DIGIT1(tile, sum) LATER(0, tile, sum)
#define DIGIT2(tile, sum) DIGIT1(tile, sum); LATER(1, tile, sum)
#define DIGIT3(tile, sum) DIGIT2(tile, sum); LATER(2, tile, sum)
#define DIGIT4(tile, sum) DIGIT3(tile, sum); LATER(3, tile, sum)
#define DIGIT5(tile, sum) DIGIT4(tile, sum); LATER(4, tile, sum)
#define DIGIT6(tile, sum) DIGIT5(tile, sum); LATER(5, tile, sum)
#define DIGIT7(tile, sum) DIGIT6(tile, sum); LATER(6, tile, sum)

#define TIMES(factor, number) \
	VMOVI $factor, V4.B16; \
	MULB(4, number, number)

// WEIGH adds a multiple of some bytes to the orders, which have two bytes each in V6 and V7.
#define WEIGH(factor, number) \
	VMOVI $factor, V4.B16; \
	UMLALB(4, number, 6);  \
	UMLAL2B(4, number, 7)

#define ZERO(v) VMOVI $0, v.B16

// func requestNEON(b *board, l *layer, s *scratch, nodes *columns, n int)
TEXT ·requestNEON(SB), NOSPLIT, $0-40
	MOVD l+8(FP), R1
	MOVD s+16(FP), R2
	MOVD nodes+24(FP), R3
	MOVD n+32(FP), R4
	ADD  $(layer_narrow+narrowLayer_byMark), R1, R5

	// Find the sets and orders.
	ADD   $PLACES, R3, R6
	ADD   $MORE, R3, R7
	ADD   $STATE, R3, R8
	ADD   $SETS, R2, R10
	ADD   $ORDERS, R2, R11
	MOVD  R4, R12
	MOVD  layer_tiles(R1), R13
	FLDPQ layer_cell(R1), (F30, F31)
	VMOVI $const_nowhere, V29.B16
	VMOVI $1, V28.B16
	VMOVI $8, V27.B16
	VMOVI $255, V1.B16
	VMOVI $255, V3.B16

index:
	PAIR(V8); PAIR(V9); PAIR(V10); PAIR(V11); PAIR(V12); PAIR(V13); PAIR(V14); PAIR(V15)
	DEAL_UP; DEAL_DOWN; DEAL_UP
	ZERO(V8); ZERO(V9); ZERO(V10); ZERO(V11); ZERO(V12); ZERO(V13); ZERO(V14)

	// An order is V12 + 120 V13 + 240 V14, each of which fits a byte.
	CMP $6, R13
	BLE six
	MEMBER(V22, 22); MEMBER(V23, 23)
	DIGIT7(7, V14); TIMES(21, 14)
	DIGIT6(6, V13); TIMES(6, 13)

six:
	MEMBER(V16, 16); MEMBER(V17, 17); MEMBER(V18, 18); MEMBER(V19, 19); MEMBER(V20, 20); MEMBER(V21, 21)
	DIGIT5(5, V13)
	DIGIT4(4, V12); TIMES(4, 12)
	DIGIT3(3, V12); TIMES(3, 12)
	DIGIT2(2, V12); TIMES(2, 12)
	DIGIT1(1, V12)
	VUXTL  V12.B8, V6.H8
	VUXTL2 V12.B16, V7.H8
	WEIGH(120, 13)
	WEIGH(240, 14)
	VST4.P [V8.B16, V9.B16, V10.B16, V11.B16], 64(R10)
	VST1.P [V6.H8, V7.H8], 32(R11)
	SUBS   $16, R12
	BGT    index

	// Turn those into the number of a bit in all of memory, and ask for that.
	ADD  $STATE, R3, R8
	ADD  $SETS, R2, R10
	ADD  $ORDERS, R2, R11
	ADD  $scratch_orders, R2, R2
	ADD  $layer_domino, R1, R1
	MOVD $·lowRank(SB), R6
	MOVD ZR, R7

locate:
	MOVBU   (const_gapShift/8)(R8), R16
	MOVBU.P 8(R8), R9
	PART
	MOVWU   (R10)(R7<<2), R12
	LDP     narrowPart_highRanks(R9), (R14, R15)
	UBFX    $const_lowCells, R12, $(const_nowhere-const_lowCells), R13
	AND     $const_lowMask, R12
	MOVWU   (R14)(R13<<2), R13
	MOVHU   (R6)(R12<<1), R12
	ADDW    R13, R12
	MOVD    (R15)(R12<<3), R12                // the record
	MOVBU   (R1)(R16), R16
	LSR     R16, R12, R13
	AND     $const_regionMask, R13
	ADD     R12>>const_rowShift, R13          // the row
	MOVHU   (R11)(R7<<1), R12
	LDP     narrowPart_stride(R9), (R14, R15)
	MADD    R12, R15, R14, R12
	ADD     R13, R12
	MOVD    R12, (R2)(R7<<3)
	LSR     $3, R12
	PRFM    (R12), PLDL1KEEP
	ADD     $1, R7
	CMP     R4, R7
	BLT     locate
	RET

// func siftNEON(b *board, l *layer, s *scratch, nodes *columns, n int) int
TEXT ·siftNEON(SB), NOSPLIT, $0-48
	MOVD l+8(FP), R5
	MOVD s+16(FP), R2
	MOVD nodes+24(FP), R3
	MOVD n+32(FP), R4
	ADD  $(layer_narrow+narrowLayer_byMark), R5
	ADD  $scratch_orders, R2

	// Charge the sums that rose, and keep the nodes that can pay. R7 counts nodes, and R0 those kept.
	MOVD b+0(FP), R1
	MOVD board_guards(R1), R1
	ADD  $PLACES, R3, R19
	ADD  $MORE, R3, R20
	ADD  $SLACK, R3, R21
	ADD  $VALUES, R3, R22
	ADD  $TRAIL, R3, R23
	ADD  $STATE, R3, R24
	MOVD ZR, R7
	MOVD ZR, R0

judge:
	MOVD  (R2)(R7<<3), R12
	LSR   $3, R12, R13
	MOVBU (R13), R13
	AND   $7, R12
	LSR   R12, R13                            // the stored bit, lowest
	MOVD  (R24)(R7<<3), R9
	MOVD  R9, (R24)(R0<<3)
	AND   $63, R9
	PART
	LDP   narrowPart_value(R9), (R14, R15)
	MOVD  (R22)(R7<<3), R10
	LSR   R14, R10, R11                       // the old value
	EOR   R11>>1, R13                         // whether the new differs in its bit worth two
	EOR   R13, R11                            // whether it fell
	MOVD  $1, R12
	BFI   $1, R13, $1, R12
	LSL   R14, R12
	EOR   R12, R10
	MOVD  R10, (R22)(R0<<3)
	SBFX  $0, R11, $1, R11
	BIC   R11, R15
	MOVD  (R21)(R7<<3), R10
	SUB   R15, R10
	MOVD  R10, (R21)(R0<<3)
	MOVD  (R19)(R7<<3), R11
	MOVD  R11, (R19)(R0<<3)
	MOVD  (R20)(R7<<3), R11
	MOVD  R11, (R20)(R0<<3)
	MOVD  (R23)(R7<<3), R11
	MOVD  R11, (R23)(R0<<3)
	BICS  R10, R1, ZR
	CINC  EQ, R0, R0
	ADD   $1, R7
	CMP   R4, R7
	BLT   judge

	MOVD R0, ret+40(FP)
	RET
