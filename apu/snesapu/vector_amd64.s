//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Every amd64 processor has SSE2, so nothing here needs a check. No slice may be empty.

// SCALE multiplies eight samples by their gains, shifts the 32-bit products
// right, and keeps their low halves. It overwrites X7.
#define SCALE(gains, shift, samples) \
	MOVO   samples, X7          \
	PMULHW gains, samples       \
	PMULLW gains, X7            \
	PSLLW  $(16-shift), samples \
	PSRLW  $shift, X7           \
	POR    X7, samples

// SPLAT_PAIR repeats a left and a right value through a register.
#define SPLAT_PAIR(pair, x) \
	MOVL   pair, x \
	PSHUFD $0, x, x

// SPLAT repeats the 16-bit value at an address. It overwrites AX.
#define SPLAT(value, x) \
	MOVWLZX value, AX        \
	IMULL   $0x10001, AX     \
	SPLAT_PAIR(AX, x)

#define CLEAR_LOW_BITS(x) \
	PSRLW $1, x \
	PADDW x, x

// WINDOW loads the four samples around the position in R8, and their weights,
// and moves on by the pitch in R9.
#define WINDOW(samples, weights) \
	MOVL    R8, AX                   \
	SHRL    $4, AX                   \
	MOVBLZX AX, DX                   \
	SHRL    $(const_positionShift-4), AX \
	MOVQ    (SI)(AX*2), samples      \
	MOVQ    (R10)(DX*8), weights     \
	ADDL    R9, R8

// WEIGH_TWO gives the four terms of each of two outputs, interleaved.
#define WEIGH_TWO(terms) \
	WINDOW(terms, X4)   \
	WINDOW(X5, X6)      \
	PUNPCKLWL X5, terms \
	PUNPCKLWL X6, X4    \
	SCALE(X4, 10, terms)

// func resample(output []int16, levels []uint16, decoded []int16, position, pitch uint32)
TEXT ·resample(SB), NOSPLIT, $0-80
	MOVQ output_base+0(FP), DI
	MOVQ output_len+8(FP), CX
	MOVQ levels_base+24(FP), BX
	MOVQ decoded_base+48(FP), SI
	MOVL position+72(FP), R8
	MOVL pitch+76(FP), R9
	LEAQ ·gaussWeights(SB), R10

eight:
	WEIGH_TWO(X0)
	WEIGH_TWO(X1)
	WEIGH_TWO(X2)
	WEIGH_TWO(X3)

	// Transpose, so that X0, X1, X4 and X5 each hold one term of all eight outputs.
	MOVO       X0, X4
	PUNPCKLLQ  X1, X0
	PUNPCKHLQ  X1, X4
	MOVO       X2, X6
	PUNPCKLLQ  X3, X2
	PUNPCKHLQ  X3, X6
	MOVO       X0, X1
	PUNPCKLQDQ X2, X0
	PUNPCKHQDQ X2, X1
	MOVO       X4, X5
	PUNPCKLQDQ X6, X4
	PUNPCKHQDQ X6, X5
	PADDW      X1, X0
	PADDW      X4, X0
	PADDSW     X5, X0
	CLEAR_LOW_BITS(X0)

	// The level's product is shifted right by 12 and doubled, which clears its low bit.
	MOVOU  (BX), X1
	PSLLW  $4, X1
	PMULHW X1, X0
	PADDW  X0, X0
	MOVOU  X0, (DI)

	ADDQ $16, BX
	ADDQ $16, DI
	SUBQ $8, CX
	JG   eight
	RET

// func mixInto(mix []stereo, output []int16, volume stereo)
TEXT ·mixInto(SB), NOSPLIT, $0-52
	MOVQ mix_base+0(FP), DI
	MOVQ mix_len+8(FP), CX
	MOVQ output_base+24(FP), SI
	LEAQ volume+48(FP), AX
	SPLAT_PAIR((AX), X2)

four:
	MOVQ      (SI), X0
	PUNPCKLWL X0, X0
	SCALE(X2, 7, X0)
	MOVOU     (DI), X1
	PADDSW    X1, X0
	MOVOU     X0, (DI)

	ADDQ $8, SI
	ADDQ $16, DI
	SUBQ $4, CX
	JG   four
	RET

// TAP weighs one tap of four frames.
#define TAP(n, coefficient, term) \
	MOVOU (4*n)(SI), term \
	SCALE(coefficient, 6, term)

#define ADD_TAP(n, coefficient) \
	TAP(n, coefficient, X1) \
	PADDW X1, X0

// func filter(filtered, taps []stereo, fir *[firTaps]int16)
TEXT ·filter(SB), NOSPLIT, $0-56
	MOVQ filtered_base+0(FP), DI
	MOVQ filtered_len+8(FP), CX
	MOVQ taps_base+24(FP), SI
	MOVQ fir+48(FP), BX
	SPLAT(0(BX), X6)
	SPLAT(2(BX), X8)
	SPLAT(4(BX), X9)
	SPLAT(6(BX), X10)
	SPLAT(8(BX), X11)
	SPLAT(10(BX), X12)
	SPLAT(12(BX), X13)
	SPLAT(14(BX), X14)

four:
	TAP(0, X6, X0)
	ADD_TAP(1, X8)
	ADD_TAP(2, X9)
	ADD_TAP(3, X10)
	ADD_TAP(4, X11)
	ADD_TAP(5, X12)
	ADD_TAP(6, X13)
	TAP(7, X14, X1)
	PADDSW X1, X0
	CLEAR_LOW_BITS(X0)
	MOVOU  X0, (DI)

	ADDQ $16, SI
	ADDQ $16, DI
	SUBQ $4, CX
	JG   four
	RET

// func blend(blended, first, second []stereo, how *blending)
TEXT ·blend(SB), NOSPLIT, $0-80
	MOVQ blended_base+0(FP), DI
	MOVQ blended_len+8(FP), CX
	MOVQ first_base+24(FP), SI
	MOVQ second_base+48(FP), DX
	MOVQ how+72(FP), BX
	SPLAT_PAIR(blending_first(BX), X2)
	SPLAT_PAIR(blending_second(BX), X3)
	SPLAT(blending_mask(BX), X4)

four:
	MOVOU  (SI), X0
	MOVOU  (DX), X1
	SCALE(X2, 7, X0)
	SCALE(X3, 7, X1)
	PADDSW X1, X0
	PAND   X4, X0
	MOVOU  X0, (DI)

	ADDQ $16, SI
	ADDQ $16, DX
	ADDQ $16, DI
	SUBQ $4, CX
	JG   four
	RET
