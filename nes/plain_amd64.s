//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each instruction is a function without a frame, which jumps to the next one.
// An instruction that is not plain must find that out before it changes anything,
// and jump to its label leave. AX, CX and rSpare are free for all to use.
#define rCPU      BX  // the processor
#define rFlags    DX  // rCarry and rOverflow, each 0 or 1
#define rCarry    DL
#define rOverflow DH
#define rPC       SI
#define rCode     DI  // the page of code, less the address at which it is mapped
#define rCodeEnd  R8  // the first address at which an instruction might leave that page
#define rLeft     R9
#define rA        R10
#define rX        R11
#define rY        R12
#define rNZ       R13 // Z is set if its low byte is zero, and N if bit 7 or 8 is set
#define rSpare    R14
#define rOpcodes  R15

// These follow cart.PageSize and cart.Pages.
#define PAGE_BITS   11
#define PAGE_SIZE   (1<<PAGE_BITS)
#define READ_PAGES  (processor_bus+bus_pages)
#define WRITE_PAGES (READ_PAGES+8*0x10000/PAGE_SIZE)

#define REGISTER(field)  (processor_bus+bus_cpu+field)(rCPU)
#define SCHEDULE(field)  (processor_bus+bus_schedule+field)(rCPU)
#define HISTORY(field)   (processor_history+field)(rCPU)
#define ZERO_PAGE(index) (processor_bus+bus_ram)(rCPU)(index*1)
#define STACK(index)     (processor_bus+bus_ram+const_stackPage)(rCPU)(index*1)
#define OPERAND          1(rCode)(rPC*1)

// Going from one instruction to the next.

#define BEGIN(name) TEXT name<>(SB), NOSPLIT|NOFRAME, $0

#define CONTINUE(cycles) \
	SUBQ    $(cycles), rLeft   \
	JLE     leave              \
	CMPL    rPC, rCodeEnd      \
	JAE     leave              \
	MOVBLZX (rCode)(rPC*1), AX \
	JMP     (rOpcodes)(AX*8)

// DISPATCH is CONTINUE with the label leave, which a function has once.
#define DISPATCH(cycles) \
	CONTINUE(cycles) \
leave:               \
	JMP stop<>(SB)

#define NEXT(length, cycles) ADDL $(length), rPC; DISPATCH(cycles)

// PAGE puts in CX the page of the address in AX.
#define PAGE(pages, ifUnmapped) \
	MOVL  AX, CX                \
	SHRL  $PAGE_BITS, CX        \
	MOVQ  pages(rCPU)(CX*8), CX \
	TESTQ CX, CX                \
	JEQ   ifUnmapped

// GO_TO moves to the address in AX. A fetch outside RAM and ROM would read
// OpenBus, which is stale here, so such a jump is not plain.
#define GO_TO \
	PAGE(READ_PAGES, leave)             \
	MOVL AX, rPC                        \
	ANDL $-PAGE_SIZE, AX                \
	LEAL (PAGE_SIZE-3)(AX), rCodeEnd    \
	SUBQ AX, CX                         \
	MOVQ CX, rCode

// WROTE is NEXT for an instruction whose last cycle writes.
#define WROTE(length, cycles) LEAQ -cycles(rLeft), AX; MOVQ AX, HISTORY(history_wroteAt); NEXT(length, cycles)

// The status register. Only I and D are current in the processor's own P.

#define UNPACK_STATUS \
	MOVL AX, rFlags                \
	ANDL $const_flagV, rFlags      \
	SHLL $2, rFlags                \
	BTL  $0, AX                    \
	SETCS rCarry                   \
	MOVL AX, rNZ                   \
	ANDL $const_flagN, rNZ         \
	NOTL AX                        \
	ANDL $const_flagZ, AX          \
	LEAL (AX)(rNZ*2), rNZ

#define PACK_STATUS \
	MOVBLZX REGISTER(cpu_P), AX                                     \
	ANDL    $~(const_flagN|const_flagV|const_flagZ|const_flagC), AX \
	ORB     rCarry, AX                                              \
	MOVBLZX rOverflow, CX                                           \
	SHLL    $6, CX                                                  \
	ORL     CX, AX                                                  \
	TESTB   rNZ, rNZ                                                \
	SETEQ   CX                                                      \
	LEAL    (AX)(CX*2), AX                                          \
	TESTL   $0x180, rNZ                                             \
	SETNE   CX                                                      \
	SHLL    $7, CX                                                  \
	ORL     CX, AX

// Addressing modes. Those of the zero page leave an address in CX. The others
// leave one in AX, which CELL then turns into (CX)(AX*1).

#define ZPG        MOVBLZX OPERAND, CX
#define ZPG_BY(r)  ZPG; ADDB r, CX
#define ABS        MOVWLZX OPERAND, AX
#define POINTER    MOVBLZX ZERO_PAGE(CX), AX; INCB CX; MOVB ZERO_PAGE(CX), AH
#define IZX        ZPG_BY(rX); POINTER
#define IZY        ZPG; POINTER

#define CELL(pages, ifUnmapped) PAGE(pages, ifUnmapped); ANDL $(PAGE_SIZE-1), AX

// INDEX stays within the page, so that the read before the carry is plain too.
#define INDEX(r) ADDL r, AX; CMPL AX, $PAGE_SIZE; JAE leave

// Instructions that read. The operation finds the value in AX.

#define READ_IMM(name, op)   BEGIN(name); MOVBLZX OPERAND, AX; op; NEXT(2, 2)
#define READ_ZERO_PAGE(name, op, mode, cycles) BEGIN(name); mode; MOVBLZX ZERO_PAGE(CX), AX; op; NEXT(2, cycles)
#define READ_ZPG(name, op)   READ_ZERO_PAGE(name, op, ZPG, 3)
#define READ_ZPX(name, op)   READ_ZERO_PAGE(name, op, ZPG_BY(rX), 4)
#define READ_ZPY(name, op)   READ_ZERO_PAGE(name, op, ZPG_BY(rY), 4)
#define READ_IZX(name, op)   BEGIN(name); IZX; CELL(READ_PAGES, leave); MOVBLZX (CX)(AX*1), AX; op; NEXT(2, 6)

#define READ_ABS(name, op) \
	BEGIN(name)                                \
	ABS                                        \
	CELL(READ_PAGES, unmapped)                 \
	MOVBLZX (CX)(AX*1), AX                     \
operate:                                       \
	op                                         \
	NEXT(3, 4)                                 \
unmapped:                                      \
	CMPL    AX, $const_regPPUSTATUS            \
	JNE     leave                              \
	CMPB    SCHEDULE(schedule_statusSteady), $0 \
	JEQ     leave                              \
	MOVBLZX SCHEDULE(schedule_status), AX      \
	JMP     operate

// A carry into bit 8 of the address costs a cycle.
#define READ_INDEXED(name, op, mode, r, length, cycles) \
	BEGIN(name)             \
	mode                    \
	CELL(READ_PAGES, leave) \
	MOVL    AX, rSpare      \
	INDEX(r)                \
	XORL    AX, rSpare      \
	BTL     $8, rSpare      \
	SBBQ    $0, rLeft       \
	MOVBLZX (CX)(AX*1), AX  \
	op                      \
	NEXT(length, cycles)

#define READ_ABX(name, op) READ_INDEXED(name, op, ABS, rX, 3, 4)
#define READ_ABY(name, op) READ_INDEXED(name, op, ABS, rY, 3, 4)
#define READ_IZY(name, op) READ_INDEXED(name, op, IZY, rY, 2, 5)

#define READS(op, imm, zpg, zpx, abs, abx, aby, izx, izy) \
	READ_IMM(imm, op); READ_ZPG(zpg, op); READ_ZPX(zpx, op); READ_ABS(abs, op) \
	READ_ABX(abx, op); READ_ABY(aby, op); READ_IZX(izx, op); READ_IZY(izy, op)

#define MOVE(from, to) MOVL from, to; MOVL from, rNZ
#define COMPARE(r)     MOVL r, rNZ; SUBB AX, rNZ; SETCC rCarry
#define TAKE_CARRY     ADDB $-1, rCarry

#define LDA MOVE(AX, rA)
#define LDX MOVE(AX, rX)
#define LDY MOVE(AX, rY)
#define ORA ORL AX, rA; MOVL rA, rNZ
#define AND ANDL AX, rA; MOVL rA, rNZ
#define EOR XORL AX, rA; MOVL rA, rNZ
#define ADC TAKE_CARRY; ADCB AX, rA; SETCS rCarry; SETOS rOverflow; MOVL rA, rNZ
#define SBC NOTL AX; ADC
#define CMP COMPARE(rA)
#define CPX COMPARE(rX)
#define CPY COMPARE(rY)
#define BIT \
	TESTB $const_flagV, AX \
	SETNE rOverflow        \
	MOVL  rA, rNZ          \
	ANDL  AX, rNZ          \
	ANDL  $const_flagN, AX \
	LEAL  (rNZ)(AX*2), rNZ

READS(LDA, ldaImm, ldaZpg, ldaZpx, ldaAbs, ldaAbx, ldaAby, ldaIzx, ldaIzy)
READS(ORA, oraImm, oraZpg, oraZpx, oraAbs, oraAbx, oraAby, oraIzx, oraIzy)
READS(AND, andImm, andZpg, andZpx, andAbs, andAbx, andAby, andIzx, andIzy)
READS(EOR, eorImm, eorZpg, eorZpx, eorAbs, eorAbx, eorAby, eorIzx, eorIzy)
READS(ADC, adcImm, adcZpg, adcZpx, adcAbs, adcAbx, adcAby, adcIzx, adcIzy)
READS(SBC, sbcImm, sbcZpg, sbcZpx, sbcAbs, sbcAbx, sbcAby, sbcIzx, sbcIzy)
READS(CMP, cmpImm, cmpZpg, cmpZpx, cmpAbs, cmpAbx, cmpAby, cmpIzx, cmpIzy)
READ_IMM(ldxImm, LDX); READ_ZPG(ldxZpg, LDX); READ_ZPY(ldxZpy, LDX); READ_ABS(ldxAbs, LDX); READ_ABY(ldxAby, LDX)
READ_IMM(ldyImm, LDY); READ_ZPG(ldyZpg, LDY); READ_ZPX(ldyZpx, LDY); READ_ABS(ldyAbs, LDY); READ_ABX(ldyAbx, LDY)
READ_IMM(cpxImm, CPX); READ_ZPG(cpxZpg, CPX); READ_ABS(cpxAbs, CPX)
READ_IMM(cpyImm, CPY); READ_ZPG(cpyZpg, CPY); READ_ABS(cpyAbs, CPY)
READ_ZPG(bitZpg, BIT); READ_ABS(bitAbs, BIT)

// Instructions that write. The operation is given the byte of memory.

#define WRITE_ZERO_PAGE(name, op, mode, cycles) BEGIN(name); mode; op(ZERO_PAGE(CX)); WROTE(2, cycles)
#define WRITE(name, op, mode, length, cycles) \
	BEGIN(name); mode; CELL(WRITE_PAGES, leave); op((CX)(AX*1)); WROTE(length, cycles)
#define WRITE_INDEXED(name, op, mode, r, length, cycles) \
	BEGIN(name); mode; CELL(WRITE_PAGES, leave); INDEX(r); op((CX)(AX*1)); WROTE(length, cycles)

#define STORES(op, zpg, zpgIndexed, r, abs) \
	WRITE_ZERO_PAGE(zpg, op, ZPG, 3)              \
	WRITE_ZERO_PAGE(zpgIndexed, op, ZPG_BY(r), 4) \
	WRITE(abs, op, ABS, 3, 4)

#define MODIFIES(op, zpg, zpx, abs, abx) \
	WRITE_ZERO_PAGE(zpg, op, ZPG, 5)        \
	WRITE_ZERO_PAGE(zpx, op, ZPG_BY(rX), 6) \
	WRITE(abs, op, ABS, 3, 6)               \
	WRITE_INDEXED(abx, op, ABS, rX, 3, 7)

#define STA(cell) MOVB rA, cell
#define STX(cell) MOVB rX, cell
#define STY(cell) MOVB rY, cell
#define ASL(cell) MOVBLZX cell, rNZ; ADDB rNZ, rNZ; SETCS rCarry; MOVB rNZ, cell
#define LSR(cell) MOVBLZX cell, rNZ; SHRB $1, rNZ; SETCS rCarry; MOVB rNZ, cell
#define ROL(cell) MOVBLZX cell, rNZ; TAKE_CARRY; ADCB rNZ, rNZ; SETCS rCarry; MOVB rNZ, cell
#define ROR(cell) MOVBLZX cell, rNZ; TAKE_CARRY; RCRB $1, rNZ; SETCS rCarry; MOVB rNZ, cell
#define INC(cell) MOVBLZX cell, rNZ; INCB rNZ; MOVB rNZ, cell
#define DEC(cell) MOVBLZX cell, rNZ; DECB rNZ; MOVB rNZ, cell

STORES(STA, staZpg, staZpx, rX, staAbs)
STORES(STX, stxZpg, stxZpy, rY, stxAbs)
STORES(STY, styZpg, styZpx, rX, styAbs)
WRITE_INDEXED(staAbx, STA, ABS, rX, 3, 5)
WRITE_INDEXED(staAby, STA, ABS, rY, 3, 5)
WRITE_INDEXED(staIzy, STA, IZY, rY, 2, 6)
WRITE(staIzx, STA, IZX, 2, 6)
MODIFIES(ASL, aslZpg, aslZpx, aslAbs, aslAbx)
MODIFIES(LSR, lsrZpg, lsrZpx, lsrAbs, lsrAbx)
MODIFIES(ROL, rolZpg, rolZpx, rolAbs, rolAbx)
MODIFIES(ROR, rorZpg, rorZpx, rorAbs, rorAbx)
MODIFIES(INC, incZpg, incZpx, incAbs, incAbx)
MODIFIES(DEC, decZpg, decZpx, decAbs, decAbx)

// Instructions on registers and flags.

// NO_IRQ guards whatever can clear I, since that would let a waiting IRQ in.
#define NO_IRQ CMPB SCHEDULE(schedule_irq), $0; JNE leave

BEGIN(aslA); ASL(rA); NEXT(1, 2)
BEGIN(lsrA); LSR(rA); NEXT(1, 2)
BEGIN(rolA); ROL(rA); NEXT(1, 2)
BEGIN(rorA); ROR(rA); NEXT(1, 2)
BEGIN(inx); INCB rX; MOVL rX, rNZ; NEXT(1, 2)
BEGIN(iny); INCB rY; MOVL rY, rNZ; NEXT(1, 2)
BEGIN(dex); DECB rX; MOVL rX, rNZ; NEXT(1, 2)
BEGIN(dey); DECB rY; MOVL rY, rNZ; NEXT(1, 2)
BEGIN(tax); MOVE(rA, rX); NEXT(1, 2)
BEGIN(tay); MOVE(rA, rY); NEXT(1, 2)
BEGIN(txa); MOVE(rX, rA); NEXT(1, 2)
BEGIN(tya); MOVE(rY, rA); NEXT(1, 2)
BEGIN(tsx); MOVBLZX REGISTER(cpu_S), AX; LDX; NEXT(1, 2)
BEGIN(txs); MOVB rX, REGISTER(cpu_S); NEXT(1, 2)
BEGIN(clc); MOVB $0, rCarry; NEXT(1, 2)
BEGIN(sec); MOVB $1, rCarry; NEXT(1, 2)
BEGIN(clv); MOVB $0, rOverflow; NEXT(1, 2)
BEGIN(cli); NO_IRQ; ANDB $~const_flagI, REGISTER(cpu_P); NEXT(1, 2)
BEGIN(sei); ORB $const_flagI, REGISTER(cpu_P); NEXT(1, 2)
BEGIN(cld); ANDB $~const_flagD, REGISTER(cpu_P); NEXT(1, 2)
BEGIN(sed); ORB $const_flagD, REGISTER(cpu_P); NEXT(1, 2)
BEGIN(nop); NEXT(1, 2)

// The stack. Its pointer is worked on in CX, and counts once it is stored.

#define TAKE_S      MOVBLZX REGISTER(cpu_S), CX
#define STORE_S     MOVB CX, REGISTER(cpu_S)
#define PUSH(r)     MOVB r, STACK(CX); DECB CX
#define PULL(r)     INCB CX; MOVBLZX STACK(CX), r
#define PULL_WORD   PULL(AX); INCB CX; MOVB STACK(CX), AH
#define SET_STATUS  ANDL $~(const_flagB|const_flagUnused), AX; MOVB AX, REGISTER(cpu_P); UNPACK_STATUS

BEGIN(pha); TAKE_S; PUSH(rA); STORE_S; WROTE(1, 3)
BEGIN(pla); TAKE_S; PULL(AX); STORE_S; LDA; NEXT(1, 4)
BEGIN(php); PACK_STATUS; ORL $(const_flagB|const_flagUnused), AX; TAKE_S; PUSH(AX); STORE_S; WROTE(1, 3)
BEGIN(plp); NO_IRQ; TAKE_S; PULL(AX); STORE_S; SET_STATUS; NEXT(1, 4)

BEGIN(jsr)
	CMPL rPC, $const_ramEnd // in RAM, the pushes could overwrite the operand
	JB   leave
	LEAL 2(rPC), rSpare
	ABS
	GO_TO
	MOVL rSpare, AX
	TAKE_S
	PUSH(AH)
	PUSH(AX)
	STORE_S
	LEAQ -5(rLeft), AX
	MOVQ AX, HISTORY(history_wroteAt)
	DISPATCH(6)

BEGIN(rts)
	TAKE_S
	PULL_WORD
	INCL  AX
	TESTL $(PAGE_SIZE-1), AX // the byte before the target is read too
	JEQ   leave
	GO_TO
	ADDB  $2, REGISTER(cpu_S)
	DISPATCH(6)

BEGIN(rti)
	NO_IRQ
	TAKE_S
	PULL(rSpare)
	PULL_WORD
	GO_TO
	ADDB $3, REGISTER(cpu_S)
	MOVL rSpare, AX
	SET_STATUS
	DISPATCH(6)

// Jumps and branches.

// JUMPED ends a jump from the address in rSpare. Most loops write, and are spared
// the comparison in checkIdle.
#define JUMPED(cycles) \
	SUBQ $(cycles), rLeft                  \
	CMPL rPC, rSpare                       \
	JHI  onward                            \
	MOVQ HISTORY(history_loopedAt), AX     \
	MOVQ rLeft, HISTORY(history_loopedAt)  \
	CMPQ HISTORY(history_wroteAt), AX      \
	JGE  unwritten                         \
onward:                                    \
	DISPATCH(0)                            \
unwritten:                                 \
	JMP  checkIdle<>(SB)

// A branch whose target needs a carry takes a cycle more, in farBranch.
#define BRANCH(name, test, ifNotTaken) \
	BEGIN(name)           \
	test                  \
	ifNotTaken notTaken   \
	MOVL    rPC, rSpare   \
	MOVBLSX OPERAND, AX   \
	LEAL    2(rPC), CX    \
	ADDL    CX, AX        \
	XORL    AX, CX        \
	CMPL    CX, $0xFF     \
	JHI     far           \
	MOVL    AX, rPC       \
	JUMPED(3)             \
notTaken:                 \
	ADDL    $2, rPC       \
	CONTINUE(2)           \
far:                      \
	JMP     farBranch<>(SB)

#define TEST_N TESTL $0x180, rNZ
#define TEST_V TESTB rOverflow, rOverflow
#define TEST_C TESTB rCarry, rCarry
#define TEST_NOT_Z TESTB rNZ, rNZ

BRANCH(bpl, TEST_N, JNE)
BRANCH(bmi, TEST_N, JEQ)
BRANCH(bvc, TEST_V, JNE)
BRANCH(bvs, TEST_V, JEQ)
BRANCH(bcc, TEST_C, JNE)
BRANCH(bcs, TEST_C, JEQ)
BRANCH(bne, TEST_NOT_Z, JEQ)
BRANCH(beq, TEST_NOT_Z, JNE)

BEGIN(farBranch); MOVWLZX AX, AX; GO_TO; JUMPED(4)
BEGIN(jmp); MOVL rPC, rSpare; ABS; GO_TO; JUMPED(3)

// No carry reaches the high byte of the pointer's address.
BEGIN(jmi)
	ABS
	CELL(READ_PAGES, leave)
	MOVBLZX (CX)(AX*1), rSpare
	INCB    AX
	MOVBLZX (CX)(AX*1), AX
	SHLL    $8, AX
	ORL     rSpare, AX
	GO_TO
	DISPATCH(5)

// An iteration that wrote nothing and ends with the registers that it began with
// has changed only the clock. So will every further one before the deadline.
#define APPEND(byte) SHLQ $8, AX; ORB byte, AX

BEGIN(checkIdle)
	PACK_STATUS
	APPEND(rA)
	APPEND(rX)
	APPEND(rY)
	APPEND(REGISTER(cpu_S))
	SHLQ  $16, AX
	ORQ   rPC, AX
	BTSQ  $63, AX
	CMPQ  AX, HISTORY(history_registers)
	MOVQ  AX, HISTORY(history_registers)
	JNE   busy
	TESTQ rLeft, rLeft
	JLE   leave
	MOVQ  HISTORY(history_notedAt), CX
	CMPQ  HISTORY(history_wroteAt), CX
	JLT   busy
	SUBQ  rLeft, CX // the cycles of one iteration
	MOVQ  rFlags, rSpare
	MOVQ  rLeft, AX
	XORL  DX, DX
	DIVQ  CX
	MOVQ  DX, rLeft
	MOVQ  rSpare, rFlags
	MOVQ  rLeft, HISTORY(history_loopedAt)

busy:
	MOVQ rLeft, HISTORY(history_notedAt)
	DISPATCH(0)

// Going in and out.

TEXT ·runPlain(SB), NOSPLIT|NOFRAME, $0-24
	MOVQ    c+0(FP), rCPU
	MOVQ    left+8(FP), rLeft
	LEAQ    opcodes<>(SB), rOpcodes
	MOVBLZX REGISTER(cpu_A), rA
	MOVBLZX REGISTER(cpu_X), rX
	MOVBLZX REGISTER(cpu_Y), rY
	MOVBLZX REGISTER(cpu_P), AX
	UNPACK_STATUS
	MOVQ    rLeft, HISTORY(history_wroteAt)
	MOVQ    rLeft, HISTORY(history_loopedAt)
	MOVQ    $0, HISTORY(history_registers)
	MOVWLZX REGISTER(cpu_PC), rPC
	MOVL    rPC, AX
	GO_TO
	DISPATCH(0)

// stop returns from runPlain, whose arguments are still in place.
TEXT stop<>(SB), NOSPLIT|NOFRAME, $0-24
	MOVW rPC, REGISTER(cpu_PC)
	MOVB rA, REGISTER(cpu_A)
	MOVB rX, REGISTER(cpu_X)
	MOVB rY, REGISTER(cpu_Y)
	PACK_STATUS
	MOVB AX, REGISTER(cpu_P)
	MOVQ rLeft, ret+16(FP)
	RET

// BRK and the undocumented opcodes are left to the stepped model.
#define OPCODE(code, name) DATA opcodes<>+(8*(code))(SB)/8, $name<>(SB)
#define ROW(first, a, b, c, d, e, f, g, h) \
	OPCODE(first, a); OPCODE(first+1, b); OPCODE(first+2, c); OPCODE(first+3, d) \
	OPCODE(first+4, e); OPCODE(first+5, f); OPCODE(first+6, g); OPCODE(first+7, h)

ROW(0x00, stop,   oraIzx, stop,   stop,   stop,   oraZpg, aslZpg, stop)
ROW(0x08, php,    oraImm, aslA,   stop,   stop,   oraAbs, aslAbs, stop)
ROW(0x10, bpl,    oraIzy, stop,   stop,   stop,   oraZpx, aslZpx, stop)
ROW(0x18, clc,    oraAby, stop,   stop,   stop,   oraAbx, aslAbx, stop)
ROW(0x20, jsr,    andIzx, stop,   stop,   bitZpg, andZpg, rolZpg, stop)
ROW(0x28, plp,    andImm, rolA,   stop,   bitAbs, andAbs, rolAbs, stop)
ROW(0x30, bmi,    andIzy, stop,   stop,   stop,   andZpx, rolZpx, stop)
ROW(0x38, sec,    andAby, stop,   stop,   stop,   andAbx, rolAbx, stop)
ROW(0x40, rti,    eorIzx, stop,   stop,   stop,   eorZpg, lsrZpg, stop)
ROW(0x48, pha,    eorImm, lsrA,   stop,   jmp,    eorAbs, lsrAbs, stop)
ROW(0x50, bvc,    eorIzy, stop,   stop,   stop,   eorZpx, lsrZpx, stop)
ROW(0x58, cli,    eorAby, stop,   stop,   stop,   eorAbx, lsrAbx, stop)
ROW(0x60, rts,    adcIzx, stop,   stop,   stop,   adcZpg, rorZpg, stop)
ROW(0x68, pla,    adcImm, rorA,   stop,   jmi,    adcAbs, rorAbs, stop)
ROW(0x70, bvs,    adcIzy, stop,   stop,   stop,   adcZpx, rorZpx, stop)
ROW(0x78, sei,    adcAby, stop,   stop,   stop,   adcAbx, rorAbx, stop)
ROW(0x80, stop,   staIzx, stop,   stop,   styZpg, staZpg, stxZpg, stop)
ROW(0x88, dey,    stop,   txa,    stop,   styAbs, staAbs, stxAbs, stop)
ROW(0x90, bcc,    staIzy, stop,   stop,   styZpx, staZpx, stxZpy, stop)
ROW(0x98, tya,    staAby, txs,    stop,   stop,   staAbx, stop,   stop)
ROW(0xA0, ldyImm, ldaIzx, ldxImm, stop,   ldyZpg, ldaZpg, ldxZpg, stop)
ROW(0xA8, tay,    ldaImm, tax,    stop,   ldyAbs, ldaAbs, ldxAbs, stop)
ROW(0xB0, bcs,    ldaIzy, stop,   stop,   ldyZpx, ldaZpx, ldxZpy, stop)
ROW(0xB8, clv,    ldaAby, tsx,    stop,   ldyAbx, ldaAbx, ldxAby, stop)
ROW(0xC0, cpyImm, cmpIzx, stop,   stop,   cpyZpg, cmpZpg, decZpg, stop)
ROW(0xC8, iny,    cmpImm, dex,    stop,   cpyAbs, cmpAbs, decAbs, stop)
ROW(0xD0, bne,    cmpIzy, stop,   stop,   stop,   cmpZpx, decZpx, stop)
ROW(0xD8, cld,    cmpAby, stop,   stop,   stop,   cmpAbx, decAbx, stop)
ROW(0xE0, cpxImm, sbcIzx, stop,   stop,   cpxZpg, sbcZpg, incZpg, stop)
ROW(0xE8, inx,    sbcImm, nop,    stop,   cpxAbs, sbcAbs, incAbs, stop)
ROW(0xF0, beq,    sbcIzy, stop,   stop,   stop,   sbcZpx, incZpx, stop)
ROW(0xF8, sed,    sbcAby, stop,   stop,   stop,   sbcAbx, incAbx, stop)
GLOBL opcodes<>(SB), RODATA, $(8*256)
