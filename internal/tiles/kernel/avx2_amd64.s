//go:build !purego

// The stages of expand.go for AVX2. Words of nodes go four to a register, and the places
// of one tile eight. Lanes past the end of the batch compute rubbish, which is never used
// as an address and never kept. There are no gathers and no PEXT, as some processors are
// very slow at each.

#include "go_asm.h"
#include "textflag.h"
#include "columns.h"

#define QUADS(name, value) \
	DATA name<>+0(SB)/8, $(value);  \
	DATA name<>+8(SB)/8, $(value);  \
	DATA name<>+16(SB)/8, $(value); \
	DATA name<>+24(SB)/8, $(value); \
	GLOBL name<>(SB), RODATA|NOPTR, $32

#define DOUBLES(name, value) QUADS(name, (value)*0x100000001)

#define SHUFFLE(name, low, high) \
	DATA name<>+0(SB)/8, $(low);   \
	DATA name<>+8(SB)/8, $(high);  \
	DATA name<>+16(SB)/8, $(low);  \
	DATA name<>+24(SB)/8, $(high); \
	GLOBL name<>(SB), RODATA|NOPTR, $32

QUADS(three, 3)
QUADS(seven, 7)
QUADS(oneByte, 0xff)
QUADS(twiceDepth, 0x1fffe)
QUADS(upperHalf, 1<<32)
QUADS(sixFields, const_eachField&(1<<30-1))
QUADS(fieldRests, 15*const_eachField)
QUADS(fieldTops, 16*const_eachField)
QUADS(halfWeights, 0x4f8000003f800000)    // 1 and 2 to the 32, as floats
QUADS(deeper, 1<<const_depthShift+63+127) // and what an exponent is taken from, for a mark

// MOVE copies one word of places, exchanging gap and tile, and leaves in found the top
// bit of the field that changed. Y2 is the tile's cell in every field, and Y4 the two
// cells' difference.
#define MOVE(word, found) \
	VPERMD  word(SI)(AX*8), Y10, Y6; \
	VPXOR   Y2, Y6, Y7;              \
	VPAND   Y14, Y7, found;          \
	VPADDQ  Y14, found, found;       \
	VPOR    Y7, found, found;        \
	VPANDN  Y15, found, found;       \
	VPSRLQ  $4, found, Y7;           \
	VPSUBQ  Y7, found, Y7;           \
	VPOR    found, Y7, Y7;           \
	VPAND   Y4, Y7, Y7;              \
	VPXOR   Y7, Y6, Y6;              \
	VMOVDQU Y6, word(DI)(CX*8)

// SPREAD repeats a cell in every field.
#define SPREAD(cell, fields) \
	VPMULUDQ Y13, cell, fields; \
	VPSLLQ   $30, fields, Y7;   \
	VPOR     Y7, fields, fields

// func spawnAVX2(b *board, transitions []uint32, s *scratch, children, parents *columns, n int) (made, deepest int)
TEXT ·spawnAVX2(SB), NOSPLIT, $0-80
	MOVQ b+0(FP), BX
	MOVQ transitions_base+8(FP), R10
	MOVQ s+32(FP), R11
	MOVQ parents+48(FP), SI
	MOVQ n+56(FP), R8

	// List the moves, and give each parent the state its children start from.
	XORL R9, R9
	XORL R12, R12                             // the greatest depth, above other things
	XORL R13, R13                             // the parent, as it stands in four moves
	LEAQ ·moveLists(SB), R14
	MOVQ $0x0004000400040004, R15
	LEAQ STATE(SI), DI
	LEAQ (DI)(R8*8), R8

list:
	MOVL    4(DI), AX
	MOVL    (R10)(AX*4), AX                   // the transition
	MOVL    (DI), CX
	MOVBLZX CH, DX
	MOVBLZX board_legal(BX)(DX*1), DX
	ANDL    AX, DX                            // the allowed directions
	SHRL    $4, AX
	MOVL    AX, 4(DI)
	PREFETCHT0 (R10)(AX*4)                    // the children's, for when they are parents
	CMPL    CX, R12
	CMOVLHI CX, R12
	MOVQ    (R14)(DX*8), AX
	ADDQ    R13, AX
	MOVQ    AX, scratch_moves(R11)(R9*2)
	POPCNTL DX, DX
	ADDQ    DX, R9
	ADDQ    R15, R13
	ADDQ    $8, DI
	CMPQ    DI, R8
	JCS     list

	MOVQ R9, made+64(FP)
	SHRL $const_depthShift, R12
	INCL R12
	MOVQ R12, deepest+72(FP)

	// Make the moves. Four children nearly always come from within four parents, so each
	// of their words is one load and a permutation.
	MOVQ    children+40(FP), DI
	XORL    CX, CX
	VMOVDQU board_steps(BX), Y11
	VMOVDQU oneByte<>(SB), Y12
	VMOVDQU sixFields<>(SB), Y13
	VMOVDQU fieldRests<>(SB), Y14
	VMOVDQU fieldTops<>(SB), Y15

move:
	MOVWLZX      scratch_moves(R11)(CX*2), AX
	SHRL         $2, AX                       // the first parent
	VPMOVZXWQ    scratch_moves(R11)(CX*2), Y0
	VPSRLQ       $2, Y0, Y10
	VPBROADCASTQ X10, Y1
	VPSUBQ       Y1, Y10, Y10                 // each parent, counted from there
	VPCMPGTQ     three<>(SB), Y10, Y1
	VMOVMSKPD    Y1, DX
	VPSHUFD      $0xa0, Y10, Y10
	VPADDD       Y10, Y10, Y10
	VPADDD       upperHalf<>(SB), Y10, Y10    // its two halves
	VPAND        three<>(SB), Y0, Y0          // the direction
	VPERMD       STATE(SI)(AX*8), Y10, Y5
	VPERMD       SLACK(SI)(AX*8), Y10, Y4
	VMOVDQU      Y4, SLACK(DI)(CX*8)
	VPERMD       VALUES(SI)(AX*8), Y10, Y4
	VMOVDQU      Y4, VALUES(DI)(CX*8)
	VPSRLQ       $(const_depthShift-1), Y5, Y4
	VPAND        twiceDepth<>(SB), Y4, Y4
	VPSLLVQ      Y4, Y0, Y4
	VPERMD       TRAIL(SI)(AX*8), Y10, Y6
	VPOR         Y6, Y4, Y4
	VMOVDQU      Y4, TRAIL(DI)(CX*8)
	VPSRLQ       $const_gapShift, Y5, Y1      // the gap's cell, in the low byte
	VPSHUFB      Y0, Y11, Y2
	VPADDB       Y1, Y2, Y2
	VPXOR        Y1, Y2, Y3
	VPAND        Y12, Y2, Y2                  // the tile's cell
	VPAND        Y12, Y3, Y3                  // the difference
	SPREAD(Y2, Y2)
	SPREAD(Y3, Y4)
	MOVE(PLACES, Y8)
	MOVE(MORE, Y9)
	VPSRLQ       $1, Y9, Y9
	VPOR         Y8, Y9, Y8
	VCVTDQ2PS    Y8, Y8                       // a float's exponent says where the bit is
	VMULPS       halfWeights<>(SB), Y8, Y8
	VPSRLD       $23, Y8, Y8
	VPXOR        Y9, Y9, Y9
	VPSADBW      Y9, Y8, Y8
	VPSLLQ       $const_gapShift, Y3, Y3
	VPSLLQ       $const_transitionShift, Y0, Y0
	VPANDN       Y5, Y12, Y5
	VPXOR        Y3, Y0, Y0
	VPADDQ       deeper<>(SB), Y5, Y5
	VPXOR        Y0, Y5, Y5
	VPSUBQ       Y8, Y5, Y5
	VMOVDQU      Y5, STATE(DI)(CX*8)
	TESTL        DX, DX
	JNZ          beyond
	ADDQ         $4, CX

moved:
	CMPQ CX, R9
	JLT  move
	VZEROUPPER
	RET

beyond:
	// Some parents had no move. Go on from the first child out of reach.
	TZCNTL DX, DX
	ADDQ   DX, CX
	JMP    moved

#define SETS (scratch_narrow+narrowScratch_sets)
#define CODES (scratch_narrow+narrowScratch_codes)
#define PLACE(tile) (scratch_narrow+narrowScratch_places+32*tile)(SI)
#define NARROW(field) (layer_narrow+field)

QUADS(fiveBits, 31*const_eachByte)
QUADS(belowSixteen, 0x70*const_eachByte)
QUADS(sixteens, 16*const_eachByte)
DOUBLES(onePlace, const_nowhere)
DOUBLES(oneShift, 63)
DOUBLES(thirdByte, 0xff0000)
DOUBLES(lowCells, const_lowMask)
DOUBLES(factorial2, 2)
DOUBLES(factorial3, 6)
DOUBLES(factorial4, 24)
DOUBLES(factorial5, 120)
DOUBLES(factorial6, 720)
DOUBLES(factorial7, 5040)
SHUFFLE(marks, 0x0404040400000000, 0x0c0c0c0c08080808)
SHUFFLE(parts, 0x8080800280808002, 0x8080800a8080800a)

// HALVES sets low and high to the two lots of six fields in a word of eight nodes, with
// every bit turned. The nodes come in the order 0 1 4 5 2 3 6 7.
#define HALVES(word, low, high) \
	VPXOR   word(DI)(CX*8), Y11, low;     \
	VPXOR   (word+32)(DI)(CX*8), Y11, Y6; \
	VPSRLQ  $30, low, high;               \
	VPSRLQ  $30, Y6, Y7;                  \
	VSHUFPS $0x88, Y6, low, low;          \
	VSHUFPS $0x88, Y7, high, high

// LOOKUP replaces each byte of Y7, which is under 32, by that of a lookUp.
#define LOOKUP(low, high) \
	VPADDB  belowSixteen<>(SB), Y7, Y6; \
	VPSUBB  sixteens<>(SB), Y7, Y7;     \
	VPSHUFB Y6, low, Y6;                \
	VPSHUFB Y7, high, Y7;               \
	VPOR    Y6, Y7, Y7

// TILE leaves in Y7 the place of one tile of the parts Y4, and adds it to the sets Y5.
#define TILE(tile) \
	VMOVDQU   NARROW(narrowLayer_fields+32*tile)(R10), Y6; \
	VPSHUFB   Y4, Y6, Y6;             \
	VPADDD    Y6, Y6, Y7;             \
	VBLENDVPS Y7, Y1, Y0, Y8;         \
	VBLENDVPS Y7, Y3, Y2, Y7;         \
	VBLENDVPS Y6, Y7, Y8, Y7;         \
	VPAND     oneShift<>(SB), Y6, Y6; \
	VPSRLVD   Y6, Y7, Y7;             \
	VPAND     Y13, Y7, Y7;            \
	LOOKUP(Y14, Y15);                 \
	VMOVDQU   Y7, PLACE(tile);        \
	VPSRLVD   Y7, Y12, Y6;            \
	VPOR      Y6, Y5, Y5

// FIRST and AFTER count down in Y9 the lower tiles that come after Y7, and WEIGH adds that
// digit to the orders Y10.
#define FIRST VPCMPGTD PLACE(0), Y7, Y9

#define AFTER(tile) \
	VPCMPGTD PLACE(tile), Y7, Y8; \
	VPADDD   Y8, Y9, Y9

#define WEIGH(factorial) \
	VPMULLW factorial<>(SB), Y9, Y9; \
	VPSUBW  Y9, Y10, Y10

// ENTRY sets y to the byte of a table that a node needs.
#define ENTRY(node, y) \
	MOVQ         (scratch_addresses+8*node)(SI)(CX*8), AX; \
	VPBROADCASTB (AX), y

// KEEP appends the lanes that Y1 lists to one word of the R9 nodes kept.
#define KEEP(from, word) \
	VPERMD  from, Y1, Y0; \
	VMOVDQU Y0, word(DI)(R9*8)

// func requestAVX2(b *board, l *layer, s *scratch, nodes *columns, n int)
TEXT ·requestAVX2(SB), NOSPLIT, $0-40
	MOVQ l+8(FP), R10
	MOVQ s+16(FP), SI
	MOVQ nodes+24(FP), DI
	MOVQ n+32(FP), R8

	// Find the sets and orders of eight nodes (CX), ask for the records of the eight before
	// (R11), and then for the entries of some before those (R9). So the vector unit, the
	// scalar unit and the memory all work at once.
	XORL     CX, CX
	XORL     R11, R11
	XORL     R9, R9
	LEAQ     ·lowRank(SB), R12
	VPCMPEQD Y11, Y11, Y11
	VPSLLD   $31, Y11, Y12
	VMOVDQU  onePlace<>(SB), Y13
	VMOVDQU  NARROW(narrowLayer_cell)(R10), Y14
	VMOVDQU  NARROW(narrowLayer_cell+32)(R10), Y15

index:
	HALVES(PLACES, Y0, Y1)
	HALVES(MORE, Y2, Y3)
	VMOVDQU STATE(DI)(CX*8), Y5
	VSHUFPS $0x88, (STATE+32)(DI)(CX*8), Y5, Y5
	VPSHUFB marks<>(SB), Y5, Y7
	VPAND   fiveBits<>(SB), Y7, Y7
	VMOVDQU NARROW(narrowLayer_part)(R10), Y8
	VMOVDQU NARROW(narrowLayer_part+32)(R10), Y9
	LOOKUP(Y8, Y9)
	VMOVDQA Y7, Y4                                 // the part, in every byte
	VPSRLD  $const_gapShift, Y5, Y7
	VPAND   Y13, Y7, Y7
	VMOVDQU NARROW(narrowLayer_domino)(R10), Y8
	VMOVDQU NARROW(narrowLayer_domino+32)(R10), Y9
	LOOKUP(Y8, Y9)
	VPSLLD  $24, Y7, Y7
	VPAND   thirdByte<>(SB), Y4, Y10
	VPOR    Y7, Y10, Y10
	VPXOR   Y5, Y5, Y5
	TILE(0)
	TILE(1); FIRST; VPSUBD Y9, Y10, Y10
	TILE(2); FIRST; AFTER(1); WEIGH(factorial2)
	TILE(3); FIRST; AFTER(1); AFTER(2); WEIGH(factorial3)
	TILE(4); FIRST; AFTER(1); AFTER(2); AFTER(3); WEIGH(factorial4)
	CMPQ    layer_tiles(R10), $5
	JLE     indexed
	TILE(5); FIRST; AFTER(1); AFTER(2); AFTER(3); AFTER(4); WEIGH(factorial5)
	CMPQ    layer_tiles(R10), $6
	JLE     indexed
	TILE(6); FIRST; AFTER(1); AFTER(2); AFTER(3); AFTER(4); AFTER(5); WEIGH(factorial6)
	TILE(7); FIRST; AFTER(1); AFTER(2); AFTER(3); AFTER(4); AFTER(5); AFTER(6); WEIGH(factorial7)

indexed:
	VPSLLD   $(16-const_lowCells), Y5, Y6          // which also drops nowhere
	VPAND    lowCells<>(SB), Y5, Y5
	VPBLENDW $0xaa, Y6, Y5, Y5
	VPERMQ   $0xd8, Y5, Y5
	VPERMQ   $0xd8, Y10, Y10
	VMOVDQU  Y5, SETS(SI)(CX*4)
	VMOVDQU  Y10, CODES(SI)(CX*4)
	MOVQ     CX, R13
	LEAQ     -16(CX), R15
	ADDQ     $8, CX
	CMPQ     CX, R8
	CMOVQGE  R8, R13                               // the last time, all that are left
	CMOVQGE  R8, R15
	CMPQ     R11, R13
	JGE      index

rank:
	MOVBLZX    (CODES+2)(SI)(R11*4), BX            // the part
	MOVWLZX    (SETS+2)(SI)(R11*4), AX
	MOVQ       NARROW(narrowLayer_highRanks)(R10)(BX*8), R14
	MOVWLZX    SETS(SI)(R11*4), DX
	MOVWLZX    (R12)(DX*2), DX
	ADDL       (R14)(AX*4), DX                     // the set's rank
	MOVQ       layer_records(R10)(BX*8), R14
	LEAQ       (R14)(DX*8), AX
	PREFETCHT0 (AX)
	MOVQ       AX, scratch_addresses(SI)(R11*8)
	INCQ       R11
	CMPQ       R11, R13
	JLT        rank
	CMPQ       R9, R15
	JGE        index

locate:
	MOVQ       scratch_addresses(SI)(R9*8), AX
	MOVQ       (AX), AX                            // the record
	MOVBLZX    (CODES+2)(SI)(R9*4), BX
	MOVBLZX    (CODES+3)(SI)(R9*4), DX
	SHRXQ      DX, AX, DX
	ANDL       $const_regionMask, DX
	SHRQ       $const_rowShift, AX
	ADDL       DX, AX                              // the row
	MOVWLZX    CODES(SI)(R9*4), DX
	MOVB       AX, CODES(SI)(R9*4)                 // whose low bits say which of a byte's is meant
	IMULQ      layer_stride(R10)(BX*8), DX
	ADDQ       DX, AX
	SHRQ       $3, AX
	ADDQ       layer_bits(R10)(BX*8), AX
	PREFETCHT0 (AX)
	MOVQ       AX, scratch_addresses(SI)(R9*8)
	INCQ       R9
	CMPQ       R9, R15
	JLT        locate
	CMPQ       CX, R8
	JLT        index
	VZEROUPPER
	RET

// func siftAVX2(b *board, l *layer, s *scratch, nodes *columns, n int) int
TEXT ·siftAVX2(SB), NOSPLIT, $0-48
	MOVQ l+8(FP), R10
	MOVQ s+16(FP), SI
	MOVQ nodes+24(FP), DI
	MOVQ n+32(FP), R8

	// Charge the sums that rose, and keep the nodes that can pay.
	VMOVQ        SI, X0
	VPBROADCASTQ X0, Y0
	VMOVDQU      Y0, scratch_addresses(SI)(R8*8)   // somewhere safe, for the lanes past the end
	MOVQ         b+0(FP), BX
	XORL         CX, CX
	XORL         R9, R9
	LEAQ         ·keepLists(SB), R12
	MOVL         $4, R13
	VPCMPEQD     Y11, Y11, Y11
	VPSRLQ       $63, Y11, Y11                     // one
	VPADDQ       Y11, Y11, Y12                     // two
	VPBROADCASTQ board_guards(BX), Y13
	VPBROADCASTQ layer_value(R10), Y14             // the parts' values lie in their order
	VPXOR        Y15, Y15, Y15

judge:
	ENTRY(0, Y0)
	ENTRY(1, Y1)
	ENTRY(2, Y2)
	ENTRY(3, Y3)
	VPBLENDD  $0x0c, Y1, Y0, Y0
	VPBLENDD  $0xc0, Y3, Y2, Y2
	VPBLENDD  $0xf0, Y2, Y0, Y0
	VPMOVZXDQ CODES(SI)(CX*4), Y1
	VPAND     seven<>(SB), Y1, Y2
	VPADDQ    Y0, Y0, Y0
	VPSRLVQ   Y2, Y0, Y0                           // the stored bit, worth two
	VPSHUFB   parts<>(SB), Y1, Y1
	VPERMD    NARROW(narrowLayer_sums)(R10), Y1, Y2
	VPERMD    NARROW(narrowLayer_sums+32)(R10), Y1, Y3
	VPBLENDD  $0xaa, Y3, Y2, Y2
	VPSRLQ    $31, Y1, Y1
	VPADDQ    Y14, Y1, Y1
	VMOVDQU   VALUES(DI)(CX*8), Y4
	VPSRLVQ   Y1, Y4, Y3                           // the old value
	VPADDQ    Y11, Y3, Y5
	VPXOR     Y0, Y5, Y5
	VPAND     Y12, Y5, Y5
	VPCMPEQQ  Y15, Y5, Y5                          // whether it rose
	VPXOR     Y3, Y0, Y0
	VPAND     Y12, Y0, Y0
	VPOR      Y11, Y0, Y0                          // the bits in which the new differs
	VPSLLVQ   Y1, Y0, Y0
	VPXOR     Y0, Y4, Y4
	VPAND     Y5, Y2, Y2
	VMOVDQU   SLACK(DI)(CX*8), Y3
	VPSUBQ    Y2, Y3, Y3
	VPANDN    Y13, Y3, Y2
	VPCMPEQQ  Y15, Y2, Y2
	VMOVMSKPD Y2, DX
	CMPQ      R8, R13
	MOVQ      R13, AX
	CMOVQLT   R8, AX
	BZHIL     AX, DX, DX                           // but for those past the end
	POPCNTL   DX, AX
	SHLL      $5, DX
	VMOVDQU   (R12)(DX*1), Y1
	KEEP(Y3, SLACK)
	KEEP(Y4, VALUES)
	KEEP(PLACES(DI)(CX*8), PLACES)
	KEEP(MORE(DI)(CX*8), MORE)
	KEEP(TRAIL(DI)(CX*8), TRAIL)
	KEEP(STATE(DI)(CX*8), STATE)
	ADDQ      AX, R9
	ADDQ      $4, CX
	SUBQ      $4, R8
	JGT       judge

	MOVQ R9, ret+40(FP)
	VZEROUPPER
	RET
