// The parts that plain_amd64.s builds its instructions from.
//
// Each instruction is a function without a frame, which jumps to the next one. It
// changes nothing until it is sure to be plain and to fit in the budget, and
// otherwise goes to its label leave. AX and CX are free for all to use.
#define rCPU     BX
#define rCost    DX  // of this instruction, until SPEND
#define rPC      SI  // the address of the opcode, in the host's memory
#define rCodeEnd R8  // the first rPC from which an instruction might leave its page
#define rLeft    R9
#define rA       R10
#define rX       R11
#define rY       R12
#define rNZ      R13 // Zero is set if its low half is zero, and Negative if its top bit is set
#define rPage    R14 // the memory that the instruction touches
#define rDecoded DI  // see CPU.tableFor
#define rOpcodes R15 // where each opcode's function is, under the present M and X

#define REGISTER(field)  (CPU_State+State_Registers+field)(rCPU)
#define RUN(field)       (CPU_run+field)(rCPU)
#define OWN(field)       RUN(plainRun_assembly+field)
#define PAUSE(field)     OWN(assemblyRun_pause+field)
#define IDLE_LOOP(field) (CPU_idleLoop+field)(rCPU)
#define MAP(field, size) (CPU_Map+field)(rCPU)(CX*size)
#define OPERAND          1(rPC)
#define DATUM            (rPage)(AX*1)

#define CARRY     REGISTER(Registers_Carry)
#define OVERFLOW  REGISTER(Registers_Overflow)
#define OPEN_BUS  REGISTER(Registers_OpenBus)
#define mS        REGISTER(Registers_S)
#define mD        REGISTER(Registers_D)
#define mDB       REGISTER(Registers_DB)
#define mPB       REGISTER(Registers_PB)
#define PAGE_BITS 11
#define CODE_SIZE (const_PageSize-const_longestInstruction)

// A width is a macro that picks one of two words.
#define SHORT(short, wide) short
#define WIDE(short, wide)  wide

#define GET(width, from, to) width(MOVBLZX, MOVWLZX) from, to
#define PUT(width, from, to) width(MOVB, MOVW) from, to
#define FLAG(width, result)  width(MOVBQSX, MOVWQSX) result, rNZ

// Going from one instruction to the next.

#define BEGIN(name, opcode) \
	TEXT name<>(SB), NOSPLIT|NOFRAME, $0 \
	MOVL (opcode*decoded__size+decoded_cost)(rDecoded), rCost

#define SPEND SUBQ rCost, rLeft; JLT refund
#define WROTE MOVB $1, CPU_Disturbed(rCPU)

#define DISPATCH \
	CMPQ    rPC, rCodeEnd \
	JCC     leave         \
	MOVBLZX (rPC), AX     \
	JMP     (rOpcodes)(AX*8)

// FINISH is DISPATCH with the labels that a function has once.
#define FINISH \
	DISPATCH          \
refund:               \
	ADDQ rCost, rLeft \
leave:                \
	JMP  stop<>(SB)

#define NEXT(size) ADDQ $(size), rPC; FINISH

// LOCATE turns the address in AX into the DATUM of so many bytes, for so many
// cycles. It leaves the page's index in CX.
#define LOCATE(pages, bytes, cycles, ifUnmapped) \
	MOVL    AX, CX                                     \
	SHRL    $PAGE_BITS, CX                             \
	ANDL    $(const_Pages-1), CX                       \
	MOVBLZX MAP(Map_Clocks, 1), rPage                  \
	IMUL3L  $((cycles)<<const_cycleBits), rPage, rPage \
	ADDL    rPage, rCost                               \
	MOVQ    MAP(pages, 8), rPage                       \
	TESTQ   rPage, rPage                               \
	JEQ     ifUnmapped                                 \
	ANDL    $(const_PageSize-1), AX                    \
	CMPL    AX, $(const_PageSize-(bytes))              \
	JHI     leave

// PICK_TABLE follows a change of page or of widths.
#define PICK_TABLE \
	MOVBLZX CPU_widths(rCPU), rDecoded               \
	ADDL    OWN(assemblyRun_speed), rDecoded         \
	IMUL3L  $(256*decoded__size), rDecoded, rDecoded \
	LEAQ    CPU_tables(rCPU)(rDecoded*1), rDecoded

// ENTER_PAGE moves to the address in AX. It leaves the offset there, the page
// in CX, and the cost of its Map.Refill in rCost.
#define ENTER_PAGE \
	MOVBLZX mPB, CX                     \
	SHLL    $16, CX                     \
	ORL     AX, CX                      \
	SHRL    $PAGE_BITS, CX              \
	MOVL    AX, rPC                     \
	ANDL    $(const_PageSize-1), rPC    \
	SUBL    rPC, AX                     \
	MOVW    AX, RUN(plainRun_start)     \
	MOVBLZX MAP(Map_Clocks, 1), AX      \
	ANDL    $(2*const_speeds-2), AX     \
	ADDL    AX, AX                      \
	MOVL    AX, OWN(assemblyRun_speed)  \
	PICK_TABLE                          \
	MOVBLZX MAP(Map_Refill, 1), rCost   \
	SHLL    $const_cycleBits, rCost     \
	MOVQ    rCost, RUN(plainRun_refill) \
	MOVL    rPC, AX                     \
	MOVQ    MAP(Map_Read, 8), CX        \
	ADDQ    CX, rPC                     \
	LEAQ    CODE_SIZE(CX), rCodeEnd

// GO_TO ends a jump to the address in AX.
#define GO_TO \
	ENTER_PAGE      \
	ANDL  $1, AX    \
	INCL  AX        \
	IMULL rCost, AX \
	SUBQ  AX, rLeft \
	TESTQ CX, CX    \
	JEQ   leave     \
	FINISH

// OWN_ADDRESS is the PC of this instruction, plus an offset.
#define OWN_ADDRESS(offset, to) \
	LEAQ (CODE_SIZE+offset)(rPC), to \
	SUBQ rCodeEnd, to                \
	ADDW RUN(plainRun_start), to

// LEAVE_IF_IDLE is CPU.mayBeIdle. It overwrites only AX.
#define LEAVE_IF_IDLE \
	CMPB CPU_Disturbed(rCPU), $0        \
	JNE  disturbed                      \
	MOVQ rPC, AX                        \
	SHLQ $16, AX                        \
	ORQ  rY, AX                         \
	SHLQ $16, AX                        \
	ORQ  rX, AX                         \
	SHLQ $16, AX                        \
	ORQ  rA, AX                         \
	CMPQ AX, IDLE_LOOP(idleLoop_sample) \
	JEQ  refund                         \
	MOVQ AX, IDLE_LOOP(idleLoop_sample) \
	JMP  onward                         \
disturbed:                              \
	MOVB $0, CPU_Disturbed(rCPU)        \
	MOVB $0, IDLE_LOOP(idleLoop_valid)  \
onward:

// Addressing modes, which leave an address in AX. As in addressing.go, reads spend a
// cycle on an index's carry only if there is one, and the _SLOW forms always do.

#define IN_BANK_0(base) MOVBLZX OPERAND, AX; ADDW base, AX
#define IN_DATA_BANK    MOVBLZX mDB, CX; SHLL $16, CX; ORL CX, AX

#define INDEXED(index) \
	MOVL    AX, CX                     \
	ADDL    index, AX                  \
	XORL    AX, CX                     \
	ANDL    $0x100, CX                 \
	CMOVLNE OWN(assemblyRun_carry), CX \
	ADDL    CX, rCost

#define POINTER(bytes) DP; LOCATE(Map_Read, bytes, bytes, leave)

#define DP         IN_BANK_0(mD); ADDL OWN(assemblyRun_direct), rCost
#define DP_X       DP; ADDW rX, AX
#define DP_Y       DP; ADDW rY, AX
#define STACK      IN_BANK_0(mS)
#define ABS        MOVWLZX OPERAND, AX; IN_DATA_BANK
#define ABS_X      ABS; INDEXED(rX)
#define ABS_Y      ABS; INDEXED(rY)
#define ABS_X_SLOW ABS; ADDL rX, AX
#define ABS_Y_SLOW ABS; ADDL rY, AX
#define FAR        MOVL (rPC), AX; SHRL $8, AX
#define FAR_X      FAR; ADDL rX, AX
#define IND        POINTER(2); MOVWLZX DATUM, AX; IN_DATA_BANK
#define IND_Y      IND; INDEXED(rY)
#define IND_Y_SLOW IND; ADDL rY, AX
#define IND_FAR    POINTER(3); MOVBLZX 2 DATUM, CX; MOVWLZX DATUM, AX; SHLL $16, CX; ORL CX, AX
#define IND_FAR_Y  IND_FAR; ADDL rY, AX

// Operations on an operand, which they find in AX.

// SET_ZERO_BY keeps Negative as it is.
#define SET_ZERO_BY(result) SHRQ $63, rNZ; SHLQ $63, rNZ; ORQ result, rNZ
#define CARRY_IN            MOVBLZX CARRY, CX; NEGL CX

#define COMPARE(width, register) \
	MOVL  register, CX       \
	width(SUBB, SUBW) AX, CX \
	SETCC CARRY              \
	FLAG(width, CX)

#define ADC(width) \
	CMPB  REGISTER(Registers_Decimal), $0 \
	JNE   refund                          \
	CARRY_IN                              \
	width(ADCB, ADCW) AX, rA              \
	SETCS CARRY                           \
	SETOS OVERFLOW                        \
	FLAG(width, rA)

#define NOTE_DIRECT_PAGE \
	XORL    CX, CX                 \
	CMPB    mD, $0                 \
	CMOVLNE CPU_idleCost(rCPU), CX \
	MOVL    CX, OWN(assemblyRun_direct)

#define LDA(width)     PUT(width, AX, rA); FLAG(width, AX)
#define LDX(width)     MOVL AX, rX; FLAG(width, AX)
#define LDY(width)     MOVL AX, rY; FLAG(width, AX)
#define LDD(width)     MOVW AX, mD; FLAG(width, AX); NOTE_DIRECT_PAGE
#define LDB(width)     MOVB AX, mDB; FLAG(width, AX)
#define LDS(width)     MOVW AX, mS
#define ORA(width)     width(ORB, ORW) AX, rA; FLAG(width, rA)
#define AND(width)     width(ANDB, ANDW) AX, rA; FLAG(width, rA)
#define EOR(width)     width(XORB, XORW) AX, rA; FLAG(width, rA)
#define SBC(width)     NOTL AX; ADC(width)
#define CMP(width)     COMPARE(width, rA)
#define CPX(width)     COMPARE(width, rX)
#define CPY(width)     COMPARE(width, rY)
#define BIT_IMM(width) ANDL rA, AX; SET_ZERO_BY(AX)
#define BIT(width)     FLAG(width, AX); BTL $width(6, 14), AX; SETCS OVERFLOW; BIT_IMM(width)

// Operations that change a value in place. They leave AX alone.

#define ASL(width, r) width(SHLB, SHLW) $1, r; SETCS CARRY; FLAG(width, r)
#define LSR(width, r) width(SHRB, SHRW) $1, r; SETCS CARRY; FLAG(width, r)
#define ROL(width, r) CARRY_IN; width(RCLB, RCLW) $1, r; SETCS CARRY; FLAG(width, r)
#define ROR(width, r) CARRY_IN; width(RCRB, RCRW) $1, r; SETCS CARRY; FLAG(width, r)
#define INC(width, r) width(INCB, INCW) r; FLAG(width, r)
#define DEC(width, r) width(DECB, DECW) r; FLAG(width, r)
#define TSB(width, r) MOVL rA, CX; ANDL r, CX; SET_ZERO_BY(CX); ORL rA, r
#define TRB(width, r) MOVL rA, CX; ANDL r, CX; SET_ZERO_BY(CX); XORL CX, r
#define XBA(width, r) ROLW $8, r; FLAG(SHORT, r)
#define NONE(width, r)

#define SET_CARRY(width, value) MOVB value, CARRY

// The status register.

// PICK_OPCODES takes CPU.widths from AX, and leaves all ones there if indexes are short.
#define PICK_OPCODES \
	LEAQ opcodeTables<>(SB), CX \
	MOVQ (CX)(AX*8), rOpcodes   \
	ANDL $1, AX                 \
	NEGL AX                     \
	MOVL CPU_idleCost(rCPU), CX \
	ANDL AX, CX                 \
	MOVL CX, OWN(assemblyRun_carry)

#define RESIZE \
	MOVB AX, CPU_widths(rCPU) \
	PICK_OPCODES              \
	SHLL $8, AX               \
	NOTL AX                   \
	ANDL AX, rX               \
	ANDL AX, rY               \
	PICK_TABLE

// UNPACK_NZ takes Zero from AX and Negative from rNZ, each as 0 or 1.
#define UNPACK_NZ SHLQ $63, rNZ; XORL $1, AX; ORQ AX, rNZ

#define FLAG_FROM(bit, flag) BTL $bit, AX; SETCS flag
#define FLAG_INTO(flag)      ADDL DX, DX; ORB flag, DX

#define LDP(width) \
	CMPB (CPU_State+State_IRQ)(rCPU), $0         \
	JNE  refund                                  \
	FLAG_FROM(0, CARRY)                          \
	FLAG_FROM(2, REGISTER(Registers_IRQDisable)) \
	FLAG_FROM(3, REGISTER(Registers_Decimal))    \
	FLAG_FROM(6, OVERFLOW)                       \
	MOVL AX, DX                                  \
	MOVL AX, rNZ                                 \
	SHRL $7, rNZ                                 \
	SHRL $1, AX                                  \
	ANDL $1, AX                                  \
	UNPACK_NZ                                    \
	MOVL DX, AX                                  \
	SHRL $4, AX                                  \
	ANDL $3, AX                                  \
	RESIZE

#define PACK_STATUS(width, r) \
	MOVQ  rNZ, DX                             \
	SHRQ  $63, DX                             \
	FLAG_INTO(OVERFLOW)                       \
	SHLL  $2, DX                              \
	ORB   CPU_widths(rCPU), DX                \
	FLAG_INTO(REGISTER(Registers_Decimal))    \
	FLAG_INTO(REGISTER(Registers_IRQDisable)) \
	TESTL rNZ, rNZ                            \
	SETEQ CX                                  \
	FLAG_INTO(CX)                             \
	FLAG_INTO(CARRY)

// The kinds of instruction. Each takes a width, a size, a place and an operation.

#define READ(width, size, mode, operation) \
	mode                                                 \
	LOCATE(Map_Read, width(1, 2), width(1, 2), unmapped) \
	SPEND                                                \
	GET(width, DATUM, AX)                                \
	operation(width)                                     \
	NEXT(size)                                           \
unmapped:                                                \
	JMP pause<>(SB)

#define WRITE(width, size, mode, source) \
	mode                                                  \
	LOCATE(Map_Write, width(1, 2), width(1, 2), unmapped) \
	SPEND                                                 \
	PUT(width, source, DATUM)                             \
	WROTE                                                 \
	NEXT(size)                                            \
unmapped:                                                 \
	JMP pause<>(SB)

#define MODIFY(width, size, mode, operation) \
	mode                                               \
	LOCATE(Map_Write, width(1, 2), width(2, 4), leave) \
	CMPQ rPage, MAP(Map_Read, 8)                       \
	JNE  leave                                         \
	SPEND                                              \
	GET(width, DATUM, DX)                              \
	operation(width, DX)                               \
	PUT(width, DX, DATUM)                              \
	WROTE                                              \
	NEXT(size)

// A TRANSFER's size leaves out any immediate operand.
#define TRANSFER(width, size, source, operation)  SPEND; GET(width, source, AX); operation(width); NEXT(size)
#define IMMEDIATE(width, size, source, operation) TRANSFER(width, size+width(1, 2), source, operation)
#define CHANGE(width, size, register, operation)  SPEND; operation(width, register); NEXT(size)

#define BELOW_STACK(bytes) MOVWLZX mS, AX; SUBW $(bytes-1), AX; LOCATE(Map_Write, bytes, bytes, leave)
#define ON_STACK(bytes)    MOVWLZX mS, AX; INCW AX; LOCATE(Map_Read, bytes, bytes, leave)

#define PUSH(width, size, source, operation) \
	BELOW_STACK(width(1, 2)) \
	SPEND                    \
	GET(width, source, DX)   \
	operation(width, DX)     \
	PUT(width, DX, DATUM)    \
	SUBW $width(1, 2), mS    \
	WROTE                    \
	NEXT(size)

#define PULL(width, size, unused, operation) \
	ON_STACK(width(1, 2)) \
	SPEND                 \
	GET(width, DATUM, AX) \
	operation(width)      \
	ADDW $width(1, 2), mS \
	NEXT(size)

// A branch is plain if it stays in its page.
#define BRANCH(width, size, test, ifNotTaken) \
	test                              \
	ifNotTaken notTaken               \
	ADDL    CPU_idleCost(rCPU), rCost \
	MOVBQSX OPERAND, AX               \
	LEAQ    size(rPC)(AX*1), rPage    \
	LEAQ    CODE_SIZE(rPage), CX      \
	SUBQ    rCodeEnd, CX              \
	CMPQ    CX, $const_PageSize       \
	JCC     leave                     \
	SPEND                             \
	TESTQ   AX, AX                    \
	JPL     onward                    \
	LEAVE_IF_IDLE                     \
	MOVQ    rPage, rPC                \
	ANDL    $1, CX                    \
	IMULQ   RUN(plainRun_refill), CX  \
	SUBQ    CX, rLeft                 \
	DISPATCH                          \
notTaken:                             \
	SPEND                             \
	NEXT(size)

#define TEST_N TESTQ rNZ, rNZ
#define TEST_Z TESTL rNZ, rNZ
#define TEST_C CMPB CARRY, $0
#define TEST_V CMPB OVERFLOW, $0
#define ALWAYS XORL AX, AX
