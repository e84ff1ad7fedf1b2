//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define UNLESS_VECTORS(twin) \
	CMPB ·vectors(SB), $0 \
	JNE  2(PC)            \
	JMP  twin(SB)

// COLOUR_QUAD puts four pixels in X0, in the colours of X1. It overwrites DX.
#define COLOUR_QUAD(quad) \
	MOVBLZX quad, DX \
	ADDL    DX, DX   \
	VPSHUFB (R11)(DX*8), X1, X0

#define DRAW_QUAD(quad, to) COLOUR_QUAD(quad); VMOVDQU X0, to

// A stripTile is as long as the pixels of its row, so one index counts through both.
TEXT ·drawTiles(SB), NOSPLIT, $0-72
	UNLESS_VECTORS(·drawTilesPortable)
	MOVQ  out_base+0(FP), R8
	MOVQ  tiles_len+32(FP), R9
	IMULQ $stripTile__size, R9
	MOVQ  tiles_base+24(FP), SI
	ADDQ  R9, SI                          // the end of the tiles
	MOVQ  row+56(FP), BX
	ADDQ  SI, BX                          // the same, offset to a row
	MOVQ  fineX+48(FP), AX
	NEGQ  AX
	LEAQ  (4*const_margin)(R9)(AX*4), DI
	ADDQ  R8, DI                          // the end of the line's pixels
	NEGQ  R9
	MOVQ  lines+64(FP), CX
	LEAQ  ·quadShuffles(SB), R11

line:
	VMOVDQU (R8), Y2
	MOVQ    R9, AX
	PCALIGN $32

tile:
	VMOVDQU stripTile_colours(SI)(AX*1), X1
	DRAW_QUAD(stripTile_left(BX)(AX*1), (DI)(AX*1))
	DRAW_QUAD(stripTile_right(BX)(AX*1), 16(DI)(AX*1))
	ADDQ    $stripTile__size, AX
	JNE     tile

	VMOVDQU Y2, (R8)
	ADDQ    $(4*const_Width), R8
	ADDQ    $(4*const_Width), DI
	INCQ    BX
	DECQ    CX
	JNE     line
	VZEROUPPER
	RET

// Each pixel's bit in a row of a block.
DATA pixelBits<>+0(SB)/8, $0x0102040810204080
GLOBL pixelBits<>(SB), RODATA|NOPTR, $8

// BLEND_QUAD is DRAW_QUAD for the pixels whose bits are set in X2. It overwrites X3,
// and needs zero in X6.
#define BLEND_QUAD(quad, bits, to) \
	COLOUR_QUAD(quad)        \
	VPAND     bits, X2, X3   \
	VPCMPEQD  X6, X3, X3     \
	VPBLENDVB X3, to, X0, X0 \
	VMOVDQU   X0, to

TEXT ·drawSprite(SB), NOSPLIT, $0-40
	UNLESS_VECTORS(·drawSpritePortable)
	MOVQ      out_base+0(FP), DI
	MOVQ      tile+24(FP), SI
	MOVQ      pixels+32(FP), AX
	LEAQ      ·quadShuffles(SB), R11
	VMOVDQU   stripTile_colours(SI), X1
	VPMOVZXBD pixelBits<>(SB), X4
	VPMOVZXBD pixelBits<>+4(SB), X5
	VPXOR     X6, X6, X6

row:
	VMOVD        AX, X2
	VPBROADCASTD X2, X2
	BLEND_QUAD(stripTile_left(SI), X4, (DI))
	BLEND_QUAD(stripTile_right(SI), X5, 16(DI))
	INCQ         SI
	ADDQ         $(4*const_Width), DI
	SHRQ         $8, AX
	JNE          row
	RET
