//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// SPLAT fills a register, named by both its sizes, with a 32-bit value. It
// overwrites AX.
#define SPLAT(value, x, y) \
	MOVL         value, AX \
	VMOVD        AX, x     \
	VPBROADCASTD x, y

// SPLAT_BOOL fills a register with ones or zeros. It overwrites AX.
#define SPLAT_BOOL(value, x, y) \
	MOVBLZX value, AX \
	NEGL    AX        \
	SPLAT(AX, x, y)

// Nothing here uses AVX2's gathers, which many processors run more slowly than
// the same loads made one at a time.

// PICKER is a shuffle that repeats one byte of a sliver eight times, then the
// same byte of the next sliver.
#define PICKER(n) \
	DATA pickers<>+(32*n)(SB)/8, $(0x0101010101010101*n)       \
	DATA pickers<>+(32*n+8)(SB)/8, $(0x0101010101010101*(n+4)) \
	DATA pickers<>+(32*n+16)(SB)/8, $(0x0101010101010101*n)    \
	DATA pickers<>+(32*n+24)(SB)/8, $(0x0101010101010101*(n+4))

PICKER(1)
PICKER(2)
PICKER(3)
PICKER(9)
PICKER(10)
PICKER(11)
GLOBL pickers<>(SB), RODATA|NOPTR, $384

#define PICK(n) pickers<>+(32*(n))(SB)

// Shuffles that keep, and that reverse, the order of each eight bytes.
DATA orders<>+0(SB)/8, $0x0706050403020100
DATA orders<>+8(SB)/8, $0x0F0E0D0C0B0A0908
DATA orders<>+16(SB)/8, $0x0001020304050607
DATA orders<>+24(SB)/8, $0x08090A0B0C0D0E0F
GLOBL orders<>(SB), RODATA|NOPTR, $32

// ADDRESS finds a sliver's first planes.
#define ADDRESS(sliver) \
	MOVL (4*sliver)(SI), AX \
	XORL R10, AX            \
	ANDL $const_SliverAddress, AX

// TWO_PLANES and FOUR_PLANES put a sliver's planes from a base in one 32-bit lane.
#define TWO_PLANES(base, sliver, lane, x) \
	ADDRESS(sliver) \
	VPINSRW $(2*lane), (base)(AX*2), x, x

#define FOUR_PLANES(base, sliver, lane, x) \
	TWO_PLANES(base, sliver, lane, x) \
	VPINSRW $(2*lane+1), 16(base)(AX*2), x, x

// SWAP_BITS exchanges the bits of a mask with those a distance above them.
#define SWAP_BITS(distance, mask, y) \
	VPSRLD $distance, y, Y7  \
	VPXOR  y, Y7, Y7         \
	VPAND  mask, Y7, Y7      \
	VPXOR  Y7, y, y          \
	VPSLLD $distance, Y7, Y7 \
	VPXOR  Y7, y, y

// NIBBLES loads up to four planes of eight slivers, in the order of Y0, and
// transposes them. Bit n of each plane ends in byte n%4 of the lane, in its low
// nibble if n is below 4.
#define NIBBLES(PLANES, base, x, y) \
	VPXOR       x, x, x      \
	VPXOR       X7, X7, X7   \
	PLANES(base, 0, 0, x)    \
	PLANES(base, 2, 0, X7)   \
	PLANES(base, 1, 1, x)    \
	PLANES(base, 3, 1, X7)   \
	PLANES(base, 4, 2, x)    \
	PLANES(base, 6, 2, X7)   \
	PLANES(base, 5, 3, x)    \
	PLANES(base, 7, 3, X7)   \
	VINSERTI128 $1, X7, y, y \
	SWAP_BITS(7, Y9, y)      \
	SWAP_BITS(14, Y10, y)

// FINISH stores 32 pixels, which come from right to left, with the mirroring,
// palettes and depths of their slivers in Y0.
#define FINISH(n, pixels, offset) \
	VPSHUFB   PICK(n+1), Y0, Y7            \
	VPBLENDVB Y7, Y12, Y13, Y7             \
	VPSHUFB   Y7, pixels, pixels           \
	VPCMPEQB  Y14, pixels, Y7              \
	VPSHUFB   PICK(n+3), Y0, Y8            \
	VPANDN    Y8, Y7, Y7                   \
	VMOVDQU   Y7, (Plane_Depth+offset)(DI) \
	VPSHUFB   PICK(n+2), Y0, Y8            \
	VPOR      Y8, pixels, Y8               \
	VMOVDQU   Y8, (Plane_Index+offset)(DI)

// SPLIT_NIBBLES gives a register's low and high nibbles a byte each.
#define SPLIT_NIBBLES(y, high) \
	VPSRLD $4, y, high \
	VPAND  Y11, y, y   \
	VPAND  Y11, high, high

// Eight slivers a pass.
TEXT ·decodeVector(SB), NOSPLIT, $0-64
	MOVQ           dst+0(FP), DI
	ADDQ           at+8(FP), DI
	MOVQ           memory+16(FP), R8
	LEAQ           32(R8), R11             // the planes from the fifth on
	MOVQ           slivers_base+24(FP), SI
	MOVQ           slivers_len+32(FP), CX
	MOVL           row+48(FP), R10
	MOVQ           planes+56(FP), R9
	SPLAT($0x00AA00AA, X9, Y9)
	SPLAT($0x0000CCCC, X10, Y10)
	SPLAT($0x0F0F0F0F, X11, Y11)
	VBROADCASTI128 orders<>+0(SB), Y12
	VBROADCASTI128 orders<>+16(SB), Y13
	VPXOR          Y14, Y14, Y14

slivers:
	VMOVDQU (SI), Y0
	VPERMQ  $0xD8, Y0, Y0 // shuffles cannot cross a register's middle
	CMPQ    R9, $4
	JL      two
	NIBBLES(FOUR_PLANES, R8, X1, Y1)
	SPLIT_NIBBLES(Y1, Y2)
	CMPQ    R9, $4
	JG      eight

finish:
	VPUNPCKLDQ Y2, Y1, Y3
	VPUNPCKHDQ Y2, Y1, Y4
	FINISH(0, Y3, 0)
	FINISH(8, Y4, 32)
	ADDQ       $32, SI
	ADDQ       $64, DI
	SUBQ       $8, CX
	JG         slivers
	VZEROUPPER
	RET

two:
	NIBBLES(TWO_PLANES, R8, X1, Y1)
	SPLIT_NIBBLES(Y1, Y2)
	JMP finish

eight:
	NIBBLES(FOUR_PLANES, R11, X3, Y3)
	SPLIT_NIBBLES(Y3, Y4)
	VPSLLD $4, Y3, Y3
	VPSLLD $4, Y4, Y4
	VPOR   Y3, Y1, Y1
	VPOR   Y4, Y2, Y2
	JMP    finish

DATA walkConstants<>+0(SB)/4, $0x007F007F  // a tile's column and row
DATA walkConstants<>+4(SB)/4, $0x00800001  // and what each is worth in the map
DATA walkConstants<>+8(SB)/4, $0x00070007  // a pixel's column and row
DATA walkConstants<>+12(SB)/4, $0x00080001 // and what each is worth in a tile
DATA walkConstants<>+16(SB)/4, $0x80008000 // twice the address of a word that is zero
GLOBL walkConstants<>(SB), RODATA|NOPTR, $20

// LOCATE steps the walk in Y0 and Y1 over eight pixels. For each it leaves on the
// stack the address of its map entry, and above that its place in the tile.
#define LOCATE \
	VPSRLD    X4, Y0, Y6        \
	VPSLLD    X5, Y1, Y7        \
	VPBLENDW  $0xAA, Y7, Y6, Y6 \
	VPOR      Y0, Y1, Y8        \
	VPSRLD    X4, Y8, Y8        \
	VPSRLD    $10, Y8, Y8       \
	VPADDD    Y2, Y0, Y0        \
	VPADDD    Y3, Y1, Y1        \
	VPAND     Y11, Y6, Y7       \
	VPMADDWD  Y12, Y7, Y7       \
	VPSLLD    $16, Y7, Y7       \
	VPSRLW    $3, Y6, Y6        \
	VPAND     Y9, Y6, Y6        \
	VPMADDWD  Y10, Y6, Y6       \
	VPOR      Y7, Y6, Y6        \
	VPCMPGTD  Y14, Y8, Y8       \
	VPAND     Y15, Y8, Y8       \
	VPBLENDVB Y8, Y13, Y6, Y6   \
	VMOVDQU   Y6, (SP)

#define SAMPLE(n) \
	MOVL    (4*n)(SP), AX  \
	MOVWLZX AX, BX         \
	SHRL    $16, AX        \
	MOVBLZX (R8)(BX*2), BX \
	SHLL    $6, BX         \
	ADDL    BX, AX         \
	VPINSRB $n, 1(R8)(AX*2), X7, X7

// Eight pixels a pass, then their depths 32 at a time.
TEXT ·sampleVector(SB), NOSPLIT, $32-40
	MOVQ         dst+0(FP), DI
	MOVQ         from+8(FP), CX
	MOVQ         to+16(FP), DX
	MOVQ         memory+24(FP), R8
	MOVQ         walk+32(FP), SI
	VPMOVZXBD    orders<>(SB), Y4
	VPBROADCASTD Walk_StepX(SI), Y2
	VPBROADCASTD Walk_StepY(SI), Y3
	VPMULLD      Y4, Y2, Y0
	VPMULLD      Y4, Y3, Y1
	VPBROADCASTD Walk_X(SI), Y4
	VPADDD       Y4, Y0, Y0
	VPBROADCASTD Walk_Y(SI), Y4
	VPADDD       Y4, Y1, Y1
	VPSLLD       $3, Y2, Y2
	VPSLLD       $3, Y3, Y3
	VMOVD        Walk_Fraction(SI), X4
	MOVL         $16, AX
	SUBL         Walk_Fraction(SI), AX
	VMOVD        AX, X5
	VPBROADCASTD walkConstants<>+0(SB), Y9
	VPBROADCASTD walkConstants<>+4(SB), Y10
	VPBROADCASTD walkConstants<>+8(SB), Y11
	VPBROADCASTD walkConstants<>+12(SB), Y12
	VPBROADCASTD walkConstants<>+16(SB), Y13
	VPXOR        Y14, Y14, Y14
	VPBROADCASTD Walk_Outside(SI), Y15
	LOCATE

pixels:
	VPXOR X7, X7, X7
	SAMPLE(0)
	SAMPLE(1)
	SAMPLE(2)
	SAMPLE(3)
	SAMPLE(4)
	SAMPLE(5)
	SAMPLE(6)
	SAMPLE(7)
	VMOVQ X7, Plane_Index(DI)(CX*1)
	LOCATE
	ADDQ  $8, CX
	CMPQ  CX, DX
	JL    pixels

	MOVQ         from+8(FP), CX
	VPBROADCASTB Walk_IndexBits(SI), Y9
	VPBROADCASTB Walk_Depths(SI), Y10
	VPBROADCASTB (Walk_Depths+1)(SI), Y11

depths:
	VMOVDQU   Plane_Index(DI)(CX*1), Y0
	VPBLENDVB Y0, Y11, Y10, Y1
	VPAND     Y9, Y0, Y0
	VPCMPEQB  Y14, Y0, Y2
	VPANDN    Y1, Y2, Y1
	VMOVDQU   Y0, Plane_Index(DI)(CX*1)
	VMOVDQU   Y1, Plane_Depth(DI)(CX*1)
	ADDQ      $32, CX
	CMPQ      CX, DX
	JL        depths
	VZEROUPPER
	RET

TEXT ·mergeVector(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ from+16(FP), CX
	MOVQ to+24(FP), DX

loop:
	VMOVDQU   Plane_Depth(DI)(CX*1), Y0
	VPMAXUB   Plane_Depth(SI)(CX*1), Y0, Y1
	VPCMPEQB  Y0, Y1, Y0
	VMOVDQU   Plane_Index(SI)(CX*1), Y2
	VPBLENDVB Y0, Plane_Index(DI)(CX*1), Y2, Y2
	VMOVDQU   Y1, Plane_Depth(DI)(CX*1)
	VMOVDQU   Y2, Plane_Index(DI)(CX*1)
	ADDQ      $32, CX
	CMPQ      CX, DX
	JL        loop
	VZEROUPPER
	RET

DATA evensThenOdds<>+0(SB)/8, $0x0E0C0A0806040200
DATA evensThenOdds<>+8(SB)/8, $0x0F0D0B0907050301
GLOBL evensThenOdds<>(SB), RODATA|NOPTR, $16

#define SPLIT(row) \
	VMOVDQU      row(SI)(CX*2), Y0 \
	VPSHUFB      Y1, Y0, Y0        \
	VPERMQ       $0xD8, Y0, Y0     \
	VMOVDQU      X0, row(DI)(CX*1) \
	VEXTRACTI128 $1, Y0, row(BX)(CX*1)

TEXT ·splitVector(SB), NOSPLIT, $0-40
	MOVQ           even+0(FP), DI
	MOVQ           odd+8(FP), BX
	MOVQ           src+16(FP), SI
	MOVQ           from+24(FP), CX
	MOVQ           to+32(FP), DX
	VBROADCASTI128 evensThenOdds<>(SB), Y1

loop:
	SPLIT(Plane_Index)
	SPLIT(Plane_Depth)
	ADDQ $16, CX
	CMPQ CX, DX
	JL   loop
	VZEROUPPER
	RET

// LOOK_UP_TWO takes the next two indices out of AX.
#define LOOK_UP_TWO \
	MOVBLZX AL, BX \
	MOVBLZX AH, DX \
	SHRQ    $16, AX

#define LOOK_UP_FOUR(n) \
	LOOK_UP_TWO                    \
	VMOVD   (R8)(BX*4), X1         \
	VPINSRD $1, (R8)(DX*4), X1, X1 \
	LOOK_UP_TWO                    \
	VPINSRD $2, (R8)(BX*4), X1, X1 \
	VPINSRD $3, (R8)(DX*4), X1, X1 \
	VMOVDQU X1, (4*n)(DI)(CX*4)

#define LOOK_UP(n) \
	MOVQ (8*n)(SI)(CX*1), AX \
	LOOK_UP_FOUR(8*n)        \
	LOOK_UP_FOUR((8*n+4))

// A pass is 32 pixels, which are often of one colour.
TEXT ·lookUpVector(SB), NOSPLIT, $0-56
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), R9
	MOVQ indices_base+24(FP), SI
	MOVQ palette+48(FP), R8
	XORL CX, CX

loop:
	VPBROADCASTB (SI)(CX*1), Y0
	VPCMPEQB     (SI)(CX*1), Y0, Y0
	VPMOVMSKB    Y0, AX
	INCL         AX
	JZ           flat
	LOOK_UP(0)
	LOOK_UP(1)
	LOOK_UP(2)
	LOOK_UP(3)

next:
	ADDQ $32, CX
	CMPQ CX, R9
	JL   loop
	VZEROUPPER
	RET

flat:
	MOVBLZX      (SI)(CX*1), AX
	VPBROADCASTD (R8)(AX*4), Y1
	VMOVDQU      Y1, (DI)(CX*4)
	VMOVDQU      Y1, 32(DI)(CX*4)
	VMOVDQU      Y1, 64(DI)(CX*4)
	VMOVDQU      Y1, 96(DI)(CX*4)
	JMP          next

DATA fourEach<>+0(SB)/8, $0x0101010100000000
DATA fourEach<>+8(SB)/8, $0x0303030302020202
DATA fourEach<>+16(SB)/8, $0x0505050504040404
DATA fourEach<>+24(SB)/8, $0x0707070706060606
GLOBL fourEach<>(SB), RODATA|NOPTR, $32

// The byte of Math.Tags, and the bit in it, for each tag.
DATA tagBytes<>+0(SB)/8, $0
DATA tagBytes<>+8(SB)/8, $0x0101010101010101
GLOBL tagBytes<>(SB), RODATA|NOPTR, $16

DATA tagBits<>(SB)/8, $0x8040201008040201
GLOBL tagBits<>(SB), RODATA|NOPTR, $8

// BLEND works on eight pixels, with a byte on the stack for each. From its top
// bit down, that says to take the other screen, to halve, and to use the result.
#define BLEND(n, OPERATION) \
	VPBROADCASTQ (8*n)(SP), Y2                \
	VPSHUFB      Y13, Y2, Y2                  \
	VPANDN       (32*n)(R8)(CX*4), Y9, Y0     \
	VPBLENDVB    Y2, (32*n)(R9)(CX*4), Y8, Y1 \
	OPERATION    Y1, Y0, Y1                   \
	VPSRLW       $1, Y1, Y3                   \
	VPAND        Y14, Y3, Y3                  \
	VPMINUB      Y14, Y1, Y1                  \
	VPADDB       Y2, Y2, Y2                   \
	VPBLENDVB    Y2, Y3, Y1, Y1               \
	VPADDB       Y2, Y2, Y2                   \
	VPBLENDVB    Y2, Y1, Y0, Y0               \
	VMOVDQU      Y0, (32*n)(DI)(CX*4)

#define BLEND_32(OPERATION) \
	BLEND(0, OPERATION) \
	BLEND(1, OPERATION) \
	BLEND(2, OPERATION) \
	BLEND(3, OPERATION)

#define KEEP(n) \
	VPANDN  (32*n)(R8)(CX*4), Y9, Y0 \
	VMOVDQU Y0, (32*n)(DI)(CX*4)

// A pass is 32 pixels, which often have nothing to blend.
TEXT ·blendBlocks(SB), NOSPLIT, $32-42
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), DX
	MOVQ         operands+24(FP), SI
	MOVQ         Operands_First(SI), R8
	MOVQ         Operands_Other(SI), R9
	MOVQ         Operands_Depth(SI), R10
	MOVQ         Operands_OtherDepth(SI), R11
	MOVQ         math+32(FP), SI
	VPBROADCASTW Math_Tags(SI), Y6
	VBROADCASTI128 tagBytes<>(SB), Y0
	VPBROADCASTQ tagBits<>(SB), Y1
	VPSHUFB      Y0, Y6, Y6
	VPAND        Y1, Y6, Y6
	VPCMPEQB     Y1, Y6, Y6 // all ones for each tag that takes part
	VPBROADCASTB Math_FixedUpTo(SI), Y7
	VPBROADCASTD Math_Fixed(SI), Y8
	SPLAT_BOOL(Math_Black(SI), X9, Y9)
	VPBROADCASTB forOther+40(FP), Y10
	VPBROADCASTB forFixed+41(FP), Y11
	SPLAT($0x0F0F0F0F, X12, Y12)
	VMOVDQU      fourEach<>(SB), Y13
	SPLAT($0x1F1F1F, X14, Y14)
	XORL         CX, CX

loop:
	VPMAXUB   (R11)(CX*1), Y7, Y2
	VPCMPEQB  Y7, Y2, Y2           // the other screen has no pixel
	VPBLENDVB Y2, Y11, Y10, Y2
	VPAND     (R10)(CX*1), Y12, Y3
	VPSHUFB   Y3, Y6, Y3
	VPAND     Y3, Y2, Y2
	VPTEST    Y2, Y2
	JZ        keep
	VMOVDQU   Y2, (SP)
	CMPB      Math_Subtract(SI), $0
	JNE       subtract
	BLEND_32(VPADDB)

next:
	ADDQ $32, CX
	CMPQ CX, DX
	JL   loop
	VZEROUPPER
	RET

subtract:
	BLEND_32(VPSUBUSB)
	JMP next

keep:
	KEEP(0)
	KEEP(1)
	KEEP(2)
	KEEP(3)
	JMP next

// A shuffle looks up 16 levels, and gives 0 for an index whose top bit is set.
// Each half of the table gets the indices biased so that the other's give 0.
TEXT ·lightVector(SB), NOSPLIT, $0-56
	MOVQ           dst_base+0(FP), DI
	MOVQ           dst_len+8(FP), DX
	MOVQ           src_base+24(FP), SI
	MOVQ           levels+48(FP), R8
	VBROADCASTI128 (R8), Y4
	VBROADCASTI128 16(R8), Y5
	SPLAT($0x70707070, X6, Y6)
	SPLAT($0x10101010, X7, Y7)
	SPLAT($0xFF000000, X8, Y8)
	XORL           CX, CX

loop:
	VMOVDQU (SI)(CX*4), Y0
	VPADDB  Y6, Y0, Y1
	VPSUBB  Y7, Y0, Y0
	VPSHUFB Y1, Y4, Y1
	VPSHUFB Y0, Y5, Y0
	VPOR    Y1, Y0, Y0
	VPOR    Y8, Y0, Y0
	VMOVDQU Y0, (DI)(CX*4)
	ADDQ    $8, CX
	CMPQ    CX, DX
	JL      loop
	VZEROUPPER
	RET

TEXT ·interleaveVector(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), DX
	MOVQ even_base+24(FP), SI
	MOVQ odd_base+48(FP), BX
	XORL CX, CX

loop:
	VPERMQ     $0xD8, (SI)(CX*2), Y0
	VPERMQ     $0xD8, (BX)(CX*2), Y1
	VPUNPCKLDQ Y1, Y0, Y2
	VPUNPCKHDQ Y1, Y0, Y3
	VMOVDQU    Y2, (DI)(CX*4)
	VMOVDQU    Y3, 32(DI)(CX*4)
	ADDQ       $16, CX
	CMPQ       CX, DX
	JL         loop
	VZEROUPPER
	RET
