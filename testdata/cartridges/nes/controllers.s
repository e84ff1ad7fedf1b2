; Shows a white square on black, and reads whatever is in the two ports once a
; frame, as games do. nes/ports_test.go has the results.

; What the latest frame saw.
LINES   = $00 ; for each port, eight reads of its five lines: a byte a line, first read highest
LIGHT   = $0A ; for each port, how many polls found bit 3 low
HISTORY = $0C ; a word: a checksum of all those, over all frames

COUNTS  = $10
FRAME   = $12

; The square, in tiles.
LEFT = 12
TOP  = 11
SIDE = 8

.macro put address, value
    lda #value
    sta address
.endmacro

.segment "HEADER"
    .byte "NES", $1A, 1, 1
    .res 10

.code
reset:
    sei
    ldx #$FF
    txs
    put $4017, $40
    lda #0
    sta $2000
    sta $2001
    tax
:   sta 0, x
    inx
    bne :-
    .repeat 3 ; the PPU is not ready before
:       bit $2002
        bpl :-
    .endrepeat

    put $2006, $3F
    stx $2006
    put $2007, $0F
    put $2007, $30
    put $2006, $20
    stx $2006
    ldy #0
@row:
    ldx #0
@tile:
    lda #0
    cpy #TOP
    bcc :+
    cpy #TOP + SIDE
    bcs :+
    cpx #LEFT
    bcc :+
    cpx #LEFT + SIDE
    bcs :+
    lda #1
:   sta $2007
    inx
    cpx #32
    bne @tile
    iny
    cpy #32
    bne @row
    lda #0
    sta $2005
    sta $2005
    put $2001, $0A
    put $2000, $80

frame:
    lda FRAME
:   cmp FRAME
    beq :-
    put $4016, 1
    put $4016, 0
    ldy #8
@read:
    .repeat 2, port
        lda $4016 + port
        .repeat 5, line
            lsr
            rol LINES + 5 * port + line
        .endrepeat
    .endrepeat
    dey
    bne @read

    ldx #HISTORY - 1
:   lda HISTORY
    asl
    rol HISTORY + 1
    adc LINES, x
    sta HISTORY
    dex
    bpl :-

    ; 220 polls of about a line each end below the square, and before the next NMI.
    sty COUNTS
    sty COUNTS + 1
    ldy #220
@poll:
    .repeat 2, port
        lda $4016 + port
        and #$08
        eor #$08
        cmp #1
        lda COUNTS + port
        adc #0
        sta COUNTS + port
    .endrepeat
    ldx #15
:   dex
    bne :-
    dey
    bne @poll
    .repeat 2, port
        lda COUNTS + port
        sta LIGHT + port
    .endrepeat
    jmp frame

nmi:
    inc FRAME
irq:
    rti

.segment "VECTORS"
    .word nmi, reset, irq

.segment "TILES"
    .res 16
    .res 8, $FF
