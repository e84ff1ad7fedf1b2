//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define UNLESS_VECTORS(twin) \
	CMPB ·vectors(SB), $0 \
	JNE  2(PC)            \
	JMP  twin(SB)

// DRAW_QUAD draws four pixels in the colours of X1. It overwrites DX.
#define DRAW_QUAD(quad, to) \
	MOVBLZX quad, DX            \
	ADDL    DX, DX              \
	VPSHUFB (R11)(DX*8), X1, X0 \
	VMOVDQU X0, to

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

// How far each pixel lies from the bottom of a bit plane.
DATA planeShifts<>+0(SB)/8, $0x0001020304050607
GLOBL planeShifts<>(SB), RODATA|NOPTR, $8

// VPERMILPS picks each pixel's colour out of four, by the lowest two bits of its lane.
TEXT ·drawSpriteRow(SB), NOSPLIT, $0-19
	UNLESS_VECTORS(·drawSpriteRowPortable)
	MOVQ           out+0(FP), DI
	MOVQ           colours+8(FP), SI
	VPMOVZXBD      planeShifts<>(SB), Y4
	VPBROADCASTB   low+16(FP), Y0
	VPBROADCASTB   high+17(FP), Y1
	VPBROADCASTB   pixels+18(FP), Y2
	VPSRLVD        Y4, Y0, Y0
	VPSRLVD        Y4, Y1, Y1
	VPSRLVD        Y4, Y2, Y2
	VPSLLD         $31, Y0, Y0
	VPSRLD         $31, Y0, Y0
	VPADDD         Y1, Y1, Y1
	VPOR           Y1, Y0, Y0
	VBROADCASTI128 (SI), Y1
	VPERMILPS      Y0, Y1, Y0
	VPSLLD         $31, Y2, Y2
	VMOVDQU        (DI), Y1
	VBLENDVPS      Y2, Y0, Y1, Y0
	VMOVDQU        Y0, (DI)
	VZEROUPPER
	RET
