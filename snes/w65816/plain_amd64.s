//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "plain_amd64.h"

#define LOAD_REGISTERS \
	MOVQ    c+0(FP), rCPU                     \
	MOVQ    RUN(plainRun_left), rLeft         \
	MOVWLZX REGISTER(Registers_A), rA         \
	MOVWLZX REGISTER(Registers_X), rX         \
	MOVWLZX REGISTER(Registers_Y), rY         \
	MOVBLZX REGISTER(Registers_Zero), AX      \
	MOVBLZX REGISTER(Registers_Negative), rNZ \
	UNPACK_NZ

TEXT ·runOpcodes(SB), NOSPLIT|NOFRAME, $0-8
	LOAD_REGISTERS
	NOTE_DIRECT_PAGE
	MOVBLZX CPU_widths(rCPU), AX
	PICK_OPCODES
	MOVWLZX REGISTER(Registers_PC), AX
	ENTER_PAGE
	TESTQ   CX, CX
	JEQ     leave
	FINISH

TEXT ·resumeOpcodes(SB), NOSPLIT|NOFRAME, $0-8
	LOAD_REGISTERS
	MOVQ OWN(assemblyRun_next), rPC
	MOVQ OWN(assemblyRun_codeEnd), rCodeEnd
	MOVQ OWN(assemblyRun_table), rDecoded
	MOVQ OWN(assemblyRun_opcodes), rOpcodes
	FINISH

// pause ends the run at an instruction that found the address in AX unmapped.
TEXT pause<>(SB), NOSPLIT|NOFRAME, $0
	MOVL    AX, PAUSE(pause_address)
	MOVQ    rCost, PAUSE(pause_cost)
	MOVBLZX (rPC), AX
	IMUL3L  $decoded__size, AX, AX
	ADDQ    rDecoded, AX
	MOVQ    AX, PAUSE(pause_instruction)
	MOVBLZX decoded_size(AX), AX
	ADDQ    rPC, AX
	MOVQ    AX, OWN(assemblyRun_next)
	MOVBLZX -1(AX), AX
	MOVB    AX, PAUSE(pause_lastByte)
	MOVQ    rCodeEnd, OWN(assemblyRun_codeEnd)
	MOVQ    rDecoded, OWN(assemblyRun_table)
	MOVQ    rOpcodes, OWN(assemblyRun_opcodes)
	JMP     stop<>(SB)

TEXT stop<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ  rLeft, RUN(plainRun_left)
	OWN_ADDRESS(0, AX)
	MOVW  AX, REGISTER(Registers_PC)
	MOVW  rA, REGISTER(Registers_A)
	MOVW  rX, REGISTER(Registers_X)
	MOVW  rY, REGISTER(Registers_Y)
	TEST_Z
	SETEQ REGISTER(Registers_Zero)
	TEST_N
	SETMI REGISTER(Registers_Negative)
	RET

// JUMP takes a word from the operand, once setBank has seen to the rest of it.
#define JUMP(setBank) \
	SPEND                \
	OWN_ADDRESS(0, CX)   \
	CMPW    CX, OPERAND  \
	JCS     onward       \
	LEAVE_IF_IDLE        \
	setBank              \
	MOVB    CX, OPEN_BUS \
	MOVWLZX OPERAND, AX  \
	GO_TO

#define SAME_BANK MOVBLZX 2(rPC), CX
#define NEW_BANK  MOVBLZX 3(rPC), CX; MOVB CX, mPB

BEGIN(jmp, 0x4C)
	JUMP(SAME_BANK)

BEGIN(jml, 0x5C)
	JUMP(NEW_BANK)

// PUSH_RETURN ends a call of so many bytes, which pushes one fewer.
#define PUSH_RETURN(size) \
	OWN_ADDRESS(size-1, CX) \
	MOVWLZX OPERAND, DX     \
	MOVW    CX, DATUM       \
	MOVB    CX, OPEN_BUS    \
	SUBW    $(size-1), mS   \
	WROTE                   \
	MOVL    DX, AX          \
	GO_TO

BEGIN(jsr, 0x20)
	BELOW_STACK(2)
	SPEND
	PUSH_RETURN(3)

// The first push comes before the last fetch, and could change that byte.
BEGIN(jsl, 0x22)
	BELOW_STACK(3)
	LEAQ    CODE_SIZE(rPage), CX
	CMPQ    CX, rCodeEnd
	JEQ     leave
	SPEND
	MOVBLZX mPB, CX
	MOVB    CX, 2 DATUM
	NEW_BANK
	PUSH_RETURN(4)

// PULL_RETURN ends a return that pulls so many bytes, the last of which is in CX.
#define PULL_RETURN(bytes) \
	MOVB    CX, OPEN_BUS \
	MOVWLZX DATUM, AX    \
	INCW    AX           \
	ADDW    $bytes, mS   \
	GO_TO

BEGIN(rts, 0x60)
	ON_STACK(2)
	SPEND
	MOVBLZX 1 DATUM, CX
	PULL_RETURN(2)

BEGIN(rtl, 0x6B)
	ON_STACK(3)
	SPEND
	MOVBLZX 2 DATUM, CX
	MOVB    CX, mPB
	PULL_RETURN(3)

// CHANGE_STATUS is REP and SEP, if they name only the widths and the carry. The
// operation applies the bits in CX to those in AX.
#define CHANGE_STATUS(carry, operation) \
	MOVBLZX OPERAND, CX                                                   \
	TESTL   $~(const_flagShortA|const_flagShortIndex|const_flagCarry), CX \
	JNE     leave                                                         \
	SPEND                                                                 \
	TESTL   $const_flagCarry, CX                                          \
	JEQ     widths                                                        \
	MOVB    $carry, CARRY                                                 \
widths:                                                                   \
	SHRL    $4, CX                                                        \
	MOVBLZX CPU_widths(rCPU), AX                                          \
	operation                                                             \
	RESIZE                                                                \
	NEXT(2)

#define CLEAR_BITS NOTL CX; ANDL CX, AX
#define SET_BITS   ORL CX, AX

BEGIN(rep, 0xC2)
	CHANGE_STATUS(0, CLEAR_BITS)

BEGIN(sep, 0xE2)
	CHANGE_STATUS(1, SET_BITS)

// The opcodes, which are those that decode.go calls plain. There is a table for each
// setting of M and X. An opcode whose width follows one of them has two functions,
// named b for a byte and w for a word.

#define OPCODES(opcode, wideBoth, shortX, shortA, shortBoth) \
	DATA opcodes0<>+(8*opcode)(SB)/8, $wideBoth<>(SB) \
	DATA opcodes1<>+(8*opcode)(SB)/8, $shortX<>(SB)   \
	DATA opcodes2<>+(8*opcode)(SB)/8, $shortA<>(SB)   \
	DATA opcodes3<>+(8*opcode)(SB)/8, $shortBoth<>(SB)

#define OPCODE(opcode, name) OPCODES(opcode, name, name, name, name)

#define FIXED(opcode, name, width, kind, size, place, operation) \
	BEGIN(name, opcode)                 \
	kind(width, size, place, operation) \
	OPCODE(opcode, name)

#define BOTH(opcode, b, w, kind, size, place, operation) \
	BEGIN(b, opcode)                    \
	kind(SHORT, size, place, operation) \
	BEGIN(w, opcode)                    \
	kind(WIDE, size, place, operation)

#define BY_M(opcode, b, w, kind, size, place, operation) BOTH(opcode, b, w, kind, size, place, operation); OPCODES(opcode, w, w, b, b)
#define BY_X(opcode, b, w, kind, size, place, operation) BOTH(opcode, b, w, kind, size, place, operation); OPCODES(opcode, w, b, w, b)

OPCODE(0x00, stop)
OPCODE(0x01, stop)
OPCODE(0x02, stop)
BY_M(0x03, b03, w03, READ, 2, STACK, ORA)
BY_M(0x04, b04, w04, MODIFY, 2, DP, TSB)
BY_M(0x05, b05, w05, READ, 2, DP, ORA)
BY_M(0x06, b06, w06, MODIFY, 2, DP, ASL)
BY_M(0x07, b07, w07, READ, 2, IND_FAR, ORA)
FIXED(0x08, php, SHORT, PUSH, 1, DX, PACK_STATUS)
BY_M(0x09, b09, w09, IMMEDIATE, 1, OPERAND, ORA)
BY_M(0x0A, b0A, w0A, CHANGE, 1, rA, ASL)
FIXED(0x0B, phd, WIDE, PUSH, 1, mD, NONE)
BY_M(0x0C, b0C, w0C, MODIFY, 3, ABS, TSB)
BY_M(0x0D, b0D, w0D, READ, 3, ABS, ORA)
BY_M(0x0E, b0E, w0E, MODIFY, 3, ABS, ASL)
BY_M(0x0F, b0F, w0F, READ, 4, FAR, ORA)

FIXED(0x10, bpl, SHORT, BRANCH, 2, TEST_N, JMI)
BY_M(0x11, b11, w11, READ, 2, IND_Y, ORA)
BY_M(0x12, b12, w12, READ, 2, IND, ORA)
OPCODE(0x13, stop)
BY_M(0x14, b14, w14, MODIFY, 2, DP, TRB)
BY_M(0x15, b15, w15, READ, 2, DP_X, ORA)
BY_M(0x16, b16, w16, MODIFY, 2, DP_X, ASL)
BY_M(0x17, b17, w17, READ, 2, IND_FAR_Y, ORA)
FIXED(0x18, clc, SHORT, CHANGE, 1, $0, SET_CARRY)
BY_M(0x19, b19, w19, READ, 3, ABS_Y, ORA)
BY_M(0x1A, b1A, w1A, CHANGE, 1, rA, INC)
FIXED(0x1B, tcs, WIDE, TRANSFER, 1, rA, LDS)
BY_M(0x1C, b1C, w1C, MODIFY, 3, ABS, TRB)
BY_M(0x1D, b1D, w1D, READ, 3, ABS_X, ORA)
BY_M(0x1E, b1E, w1E, MODIFY, 3, ABS_X_SLOW, ASL)
BY_M(0x1F, b1F, w1F, READ, 4, FAR_X, ORA)

OPCODE(0x20, jsr)
OPCODE(0x21, stop)
OPCODE(0x22, jsl)
BY_M(0x23, b23, w23, READ, 2, STACK, AND)
BY_M(0x24, b24, w24, READ, 2, DP, BIT)
BY_M(0x25, b25, w25, READ, 2, DP, AND)
BY_M(0x26, b26, w26, MODIFY, 2, DP, ROL)
BY_M(0x27, b27, w27, READ, 2, IND_FAR, AND)
FIXED(0x28, plp, SHORT, PULL, 1, mS, LDP)
BY_M(0x29, b29, w29, IMMEDIATE, 1, OPERAND, AND)
BY_M(0x2A, b2A, w2A, CHANGE, 1, rA, ROL)
FIXED(0x2B, pld, WIDE, PULL, 1, mS, LDD)
BY_M(0x2C, b2C, w2C, READ, 3, ABS, BIT)
BY_M(0x2D, b2D, w2D, READ, 3, ABS, AND)
BY_M(0x2E, b2E, w2E, MODIFY, 3, ABS, ROL)
BY_M(0x2F, b2F, w2F, READ, 4, FAR, AND)

FIXED(0x30, bmi, SHORT, BRANCH, 2, TEST_N, JPL)
BY_M(0x31, b31, w31, READ, 2, IND_Y, AND)
BY_M(0x32, b32, w32, READ, 2, IND, AND)
OPCODE(0x33, stop)
BY_M(0x34, b34, w34, READ, 2, DP_X, BIT)
BY_M(0x35, b35, w35, READ, 2, DP_X, AND)
BY_M(0x36, b36, w36, MODIFY, 2, DP_X, ROL)
BY_M(0x37, b37, w37, READ, 2, IND_FAR_Y, AND)
FIXED(0x38, sec, SHORT, CHANGE, 1, $1, SET_CARRY)
BY_M(0x39, b39, w39, READ, 3, ABS_Y, AND)
BY_M(0x3A, b3A, w3A, CHANGE, 1, rA, DEC)
FIXED(0x3B, tsc, WIDE, TRANSFER, 1, mS, LDA)
BY_M(0x3C, b3C, w3C, READ, 3, ABS_X, BIT)
BY_M(0x3D, b3D, w3D, READ, 3, ABS_X, AND)
BY_M(0x3E, b3E, w3E, MODIFY, 3, ABS_X_SLOW, ROL)
BY_M(0x3F, b3F, w3F, READ, 4, FAR_X, AND)

OPCODE(0x40, stop)
OPCODE(0x41, stop)
OPCODE(0x42, stop)
BY_M(0x43, b43, w43, READ, 2, STACK, EOR)
OPCODE(0x44, stop)
BY_M(0x45, b45, w45, READ, 2, DP, EOR)
BY_M(0x46, b46, w46, MODIFY, 2, DP, LSR)
BY_M(0x47, b47, w47, READ, 2, IND_FAR, EOR)
BY_M(0x48, b48, w48, PUSH, 1, rA, NONE)
BY_M(0x49, b49, w49, IMMEDIATE, 1, OPERAND, EOR)
BY_M(0x4A, b4A, w4A, CHANGE, 1, rA, LSR)
FIXED(0x4B, phk, SHORT, PUSH, 1, mPB, NONE)
OPCODE(0x4C, jmp)
BY_M(0x4D, b4D, w4D, READ, 3, ABS, EOR)
BY_M(0x4E, b4E, w4E, MODIFY, 3, ABS, LSR)
BY_M(0x4F, b4F, w4F, READ, 4, FAR, EOR)

FIXED(0x50, bvc, SHORT, BRANCH, 2, TEST_V, JNE)
BY_M(0x51, b51, w51, READ, 2, IND_Y, EOR)
BY_M(0x52, b52, w52, READ, 2, IND, EOR)
OPCODE(0x53, stop)
OPCODE(0x54, stop)
BY_M(0x55, b55, w55, READ, 2, DP_X, EOR)
BY_M(0x56, b56, w56, MODIFY, 2, DP_X, LSR)
BY_M(0x57, b57, w57, READ, 2, IND_FAR_Y, EOR)
OPCODE(0x58, stop)
BY_M(0x59, b59, w59, READ, 3, ABS_Y, EOR)
BY_X(0x5A, b5A, w5A, PUSH, 1, rY, NONE)
FIXED(0x5B, tcd, WIDE, TRANSFER, 1, rA, LDD)
OPCODE(0x5C, jml)
BY_M(0x5D, b5D, w5D, READ, 3, ABS_X, EOR)
BY_M(0x5E, b5E, w5E, MODIFY, 3, ABS_X_SLOW, LSR)
BY_M(0x5F, b5F, w5F, READ, 4, FAR_X, EOR)

OPCODE(0x60, rts)
OPCODE(0x61, stop)
OPCODE(0x62, stop)
BY_M(0x63, b63, w63, READ, 2, STACK, ADC)
BY_M(0x64, b64, w64, WRITE, 2, DP, $0)
BY_M(0x65, b65, w65, READ, 2, DP, ADC)
BY_M(0x66, b66, w66, MODIFY, 2, DP, ROR)
BY_M(0x67, b67, w67, READ, 2, IND_FAR, ADC)
BY_M(0x68, b68, w68, PULL, 1, mS, LDA)
BY_M(0x69, b69, w69, IMMEDIATE, 1, OPERAND, ADC)
BY_M(0x6A, b6A, w6A, CHANGE, 1, rA, ROR)
OPCODE(0x6B, rtl)
OPCODE(0x6C, stop)
BY_M(0x6D, b6D, w6D, READ, 3, ABS, ADC)
BY_M(0x6E, b6E, w6E, MODIFY, 3, ABS, ROR)
BY_M(0x6F, b6F, w6F, READ, 4, FAR, ADC)

FIXED(0x70, bvs, SHORT, BRANCH, 2, TEST_V, JEQ)
BY_M(0x71, b71, w71, READ, 2, IND_Y, ADC)
BY_M(0x72, b72, w72, READ, 2, IND, ADC)
OPCODE(0x73, stop)
BY_M(0x74, b74, w74, WRITE, 2, DP_X, $0)
BY_M(0x75, b75, w75, READ, 2, DP_X, ADC)
BY_M(0x76, b76, w76, MODIFY, 2, DP_X, ROR)
BY_M(0x77, b77, w77, READ, 2, IND_FAR_Y, ADC)
OPCODE(0x78, stop)
BY_M(0x79, b79, w79, READ, 3, ABS_Y, ADC)
BY_X(0x7A, b7A, w7A, PULL, 1, mS, LDY)
FIXED(0x7B, tdc, WIDE, TRANSFER, 1, mD, LDA)
OPCODE(0x7C, stop)
BY_M(0x7D, b7D, w7D, READ, 3, ABS_X, ADC)
BY_M(0x7E, b7E, w7E, MODIFY, 3, ABS_X_SLOW, ROR)
BY_M(0x7F, b7F, w7F, READ, 4, FAR_X, ADC)

FIXED(0x80, bra, SHORT, BRANCH, 2, ALWAYS, JNE)
OPCODE(0x81, stop)
OPCODE(0x82, stop)
BY_M(0x83, b83, w83, WRITE, 2, STACK, rA)
BY_X(0x84, b84, w84, WRITE, 2, DP, rY)
BY_M(0x85, b85, w85, WRITE, 2, DP, rA)
BY_X(0x86, b86, w86, WRITE, 2, DP, rX)
BY_M(0x87, b87, w87, WRITE, 2, IND_FAR, rA)
BY_X(0x88, b88, w88, CHANGE, 1, rY, DEC)
BY_M(0x89, b89, w89, IMMEDIATE, 1, OPERAND, BIT_IMM)
BY_M(0x8A, b8A, w8A, TRANSFER, 1, rX, LDA)
FIXED(0x8B, phb, SHORT, PUSH, 1, mDB, NONE)
BY_X(0x8C, b8C, w8C, WRITE, 3, ABS, rY)
BY_M(0x8D, b8D, w8D, WRITE, 3, ABS, rA)
BY_X(0x8E, b8E, w8E, WRITE, 3, ABS, rX)
BY_M(0x8F, b8F, w8F, WRITE, 4, FAR, rA)

FIXED(0x90, bcc, SHORT, BRANCH, 2, TEST_C, JNE)
BY_M(0x91, b91, w91, WRITE, 2, IND_Y_SLOW, rA)
BY_M(0x92, b92, w92, WRITE, 2, IND, rA)
OPCODE(0x93, stop)
BY_X(0x94, b94, w94, WRITE, 2, DP_X, rY)
BY_M(0x95, b95, w95, WRITE, 2, DP_X, rA)
BY_X(0x96, b96, w96, WRITE, 2, DP_Y, rX)
BY_M(0x97, b97, w97, WRITE, 2, IND_FAR_Y, rA)
BY_M(0x98, b98, w98, TRANSFER, 1, rY, LDA)
BY_M(0x99, b99, w99, WRITE, 3, ABS_Y_SLOW, rA)
FIXED(0x9A, txs, WIDE, TRANSFER, 1, rX, LDS)
BY_X(0x9B, b9B, w9B, TRANSFER, 1, rX, LDY)
BY_M(0x9C, b9C, w9C, WRITE, 3, ABS, $0)
BY_M(0x9D, b9D, w9D, WRITE, 3, ABS_X_SLOW, rA)
BY_M(0x9E, b9E, w9E, WRITE, 3, ABS_X_SLOW, $0)
BY_M(0x9F, b9F, w9F, WRITE, 4, FAR_X, rA)

BY_X(0xA0, bA0, wA0, IMMEDIATE, 1, OPERAND, LDY)
OPCODE(0xA1, stop)
BY_X(0xA2, bA2, wA2, IMMEDIATE, 1, OPERAND, LDX)
BY_M(0xA3, bA3, wA3, READ, 2, STACK, LDA)
BY_X(0xA4, bA4, wA4, READ, 2, DP, LDY)
BY_M(0xA5, bA5, wA5, READ, 2, DP, LDA)
BY_X(0xA6, bA6, wA6, READ, 2, DP, LDX)
BY_M(0xA7, bA7, wA7, READ, 2, IND_FAR, LDA)
BY_X(0xA8, bA8, wA8, TRANSFER, 1, rA, LDY)
BY_M(0xA9, bA9, wA9, IMMEDIATE, 1, OPERAND, LDA)
BY_X(0xAA, bAA, wAA, TRANSFER, 1, rA, LDX)
FIXED(0xAB, plb, SHORT, PULL, 1, mS, LDB)
BY_X(0xAC, bAC, wAC, READ, 3, ABS, LDY)
BY_M(0xAD, bAD, wAD, READ, 3, ABS, LDA)
BY_X(0xAE, bAE, wAE, READ, 3, ABS, LDX)
BY_M(0xAF, bAF, wAF, READ, 4, FAR, LDA)

FIXED(0xB0, bcs, SHORT, BRANCH, 2, TEST_C, JEQ)
BY_M(0xB1, bB1, wB1, READ, 2, IND_Y, LDA)
BY_M(0xB2, bB2, wB2, READ, 2, IND, LDA)
OPCODE(0xB3, stop)
BY_X(0xB4, bB4, wB4, READ, 2, DP_X, LDY)
BY_M(0xB5, bB5, wB5, READ, 2, DP_X, LDA)
BY_X(0xB6, bB6, wB6, READ, 2, DP_Y, LDX)
BY_M(0xB7, bB7, wB7, READ, 2, IND_FAR_Y, LDA)
OPCODE(0xB8, stop)
BY_M(0xB9, bB9, wB9, READ, 3, ABS_Y, LDA)
BY_X(0xBA, bBA, wBA, TRANSFER, 1, mS, LDX)
BY_X(0xBB, bBB, wBB, TRANSFER, 1, rY, LDX)
BY_X(0xBC, bBC, wBC, READ, 3, ABS_X, LDY)
BY_M(0xBD, bBD, wBD, READ, 3, ABS_X, LDA)
BY_X(0xBE, bBE, wBE, READ, 3, ABS_Y, LDX)
BY_M(0xBF, bBF, wBF, READ, 4, FAR_X, LDA)

BY_X(0xC0, bC0, wC0, IMMEDIATE, 1, OPERAND, CPY)
OPCODE(0xC1, stop)
OPCODE(0xC2, rep)
BY_M(0xC3, bC3, wC3, READ, 2, STACK, CMP)
BY_X(0xC4, bC4, wC4, READ, 2, DP, CPY)
BY_M(0xC5, bC5, wC5, READ, 2, DP, CMP)
BY_M(0xC6, bC6, wC6, MODIFY, 2, DP, DEC)
BY_M(0xC7, bC7, wC7, READ, 2, IND_FAR, CMP)
BY_X(0xC8, bC8, wC8, CHANGE, 1, rY, INC)
BY_M(0xC9, bC9, wC9, IMMEDIATE, 1, OPERAND, CMP)
BY_X(0xCA, bCA, wCA, CHANGE, 1, rX, DEC)
OPCODE(0xCB, stop)
BY_X(0xCC, bCC, wCC, READ, 3, ABS, CPY)
BY_M(0xCD, bCD, wCD, READ, 3, ABS, CMP)
BY_M(0xCE, bCE, wCE, MODIFY, 3, ABS, DEC)
BY_M(0xCF, bCF, wCF, READ, 4, FAR, CMP)

FIXED(0xD0, bne, SHORT, BRANCH, 2, TEST_Z, JEQ)
BY_M(0xD1, bD1, wD1, READ, 2, IND_Y, CMP)
BY_M(0xD2, bD2, wD2, READ, 2, IND, CMP)
OPCODE(0xD3, stop)
OPCODE(0xD4, stop)
BY_M(0xD5, bD5, wD5, READ, 2, DP_X, CMP)
BY_M(0xD6, bD6, wD6, MODIFY, 2, DP_X, DEC)
BY_M(0xD7, bD7, wD7, READ, 2, IND_FAR_Y, CMP)
OPCODE(0xD8, stop)
BY_M(0xD9, bD9, wD9, READ, 3, ABS_Y, CMP)
BY_X(0xDA, bDA, wDA, PUSH, 1, rX, NONE)
OPCODE(0xDB, stop)
OPCODE(0xDC, stop)
BY_M(0xDD, bDD, wDD, READ, 3, ABS_X, CMP)
BY_M(0xDE, bDE, wDE, MODIFY, 3, ABS_X_SLOW, DEC)
BY_M(0xDF, bDF, wDF, READ, 4, FAR_X, CMP)

BY_X(0xE0, bE0, wE0, IMMEDIATE, 1, OPERAND, CPX)
OPCODE(0xE1, stop)
OPCODE(0xE2, sep)
BY_M(0xE3, bE3, wE3, READ, 2, STACK, SBC)
BY_X(0xE4, bE4, wE4, READ, 2, DP, CPX)
BY_M(0xE5, bE5, wE5, READ, 2, DP, SBC)
BY_M(0xE6, bE6, wE6, MODIFY, 2, DP, INC)
BY_M(0xE7, bE7, wE7, READ, 2, IND_FAR, SBC)
BY_X(0xE8, bE8, wE8, CHANGE, 1, rX, INC)
BY_M(0xE9, bE9, wE9, IMMEDIATE, 1, OPERAND, SBC)
FIXED(0xEA, nop, WIDE, CHANGE, 1, rA, NONE)
FIXED(0xEB, xba, WIDE, CHANGE, 1, rA, XBA)
BY_X(0xEC, bEC, wEC, READ, 3, ABS, CPX)
BY_M(0xED, bED, wED, READ, 3, ABS, SBC)
BY_M(0xEE, bEE, wEE, MODIFY, 3, ABS, INC)
BY_M(0xEF, bEF, wEF, READ, 4, FAR, SBC)

FIXED(0xF0, beq, SHORT, BRANCH, 2, TEST_Z, JNE)
BY_M(0xF1, bF1, wF1, READ, 2, IND_Y, SBC)
BY_M(0xF2, bF2, wF2, READ, 2, IND, SBC)
OPCODE(0xF3, stop)
FIXED(0xF4, pea, WIDE, PUSH, 3, OPERAND, NONE)
BY_M(0xF5, bF5, wF5, READ, 2, DP_X, SBC)
BY_M(0xF6, bF6, wF6, MODIFY, 2, DP_X, INC)
BY_M(0xF7, bF7, wF7, READ, 2, IND_FAR_Y, SBC)
OPCODE(0xF8, stop)
BY_M(0xF9, bF9, wF9, READ, 3, ABS_Y, SBC)
BY_X(0xFA, bFA, wFA, PULL, 1, mS, LDX)
OPCODE(0xFB, stop)
OPCODE(0xFC, stop)
BY_M(0xFD, bFD, wFD, READ, 3, ABS_X, SBC)
BY_M(0xFE, bFE, wFE, MODIFY, 3, ABS_X_SLOW, INC)
BY_M(0xFF, bFF, wFF, READ, 4, FAR_X, SBC)

GLOBL opcodes0<>(SB), RODATA, $(8*256)
GLOBL opcodes1<>(SB), RODATA, $(8*256)
GLOBL opcodes2<>(SB), RODATA, $(8*256)
GLOBL opcodes3<>(SB), RODATA, $(8*256)

DATA opcodeTables<>+0(SB)/8, $opcodes0<>(SB)
DATA opcodeTables<>+8(SB)/8, $opcodes1<>(SB)
DATA opcodeTables<>+16(SB)/8, $opcodes2<>(SB)
DATA opcodeTables<>+24(SB)/8, $opcodes3<>(SB)
GLOBL opcodeTables<>(SB), RODATA, $32
