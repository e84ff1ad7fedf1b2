; Reads whatever is in the two ports, once a frame, as games do. Select on pad 1
; also asks a mouse in port 2 for its next speed. snes/ports_test.go has the results.

.include "kit.inc"

header "TWOUP CONTROLLERS", $20, $00, 0, 0, 0

; What the latest frame saw. Each is a word.
AUTO      = $20 ; the four results of automatic reading
MORE_1    = $28 ; port 1's next 16 bits: a mouse's motion
MORE_2    = $2A ; port 2's
PAD_4     = $2C ; port 2's two lines with the multitap's second pair selected
PAD_5     = $2E
BEAM      = $30 ; the latched horizontal and vertical counters, or $FFFF
HISTORY   = $34 ; a checksum of all those, over all frames
SHOTS     = $36 ; how many frames began with a set first bit in port 2
TRAVEL    = $38 ; the sums of port 1's mouse's horizontal and vertical motion

.code
test:
    rts

; Shifts 16 bits of a port's first line into one word, and of its second into another.
.macro read_word port, first, second
    .local loop
    ldy #16
loop:
    lda port
    rep #$20
    lsr
    rol first
    .ifnblank second
        lsr
        rol second
    .endif
    sep #$20
    dey
    bne loop
.endmacro

play:
:   lda $4212 ; wait for automatic reading to begin and end
    lsr
    bcc :-
:   lda $4212
    lsr
    bcs :-
    ldx #7
:   lda $4218, x
    sta AUTO, x
    dex
    bpl :-
    read_word $4016, MORE_1
    read_word $4017, MORE_2
    jsr read_beam
    stz $4201
    read_word $4017, PAD_4, PAD_5
    put $4201, $FF
    lda $213F ; forget the latch that selecting the second pair caused

    lda AUTO + 1
    and #$20
    beq :+
    put $4016, 1
    lda $4017
    stz $4016

:   lda AUTO + 3
    bpl :+
    inc SHOTS
:   ldx #0
    lda MORE_1
    jsr add_motion
    ldx #2
    lda MORE_1 + 1
    jsr add_motion

    rep #$20
    lda HISTORY
    ldx #HISTORY - AUTO - 2
:   asl
    adc AUTO, x
    dex
    dex
    bpl :-
    sta HISTORY
    sep #$20
    rts

read_beam:
    put_word BEAM, $FFFF
    stx BEAM + 2
    lda $213F
    and #$40
    beq :+
    .repeat 2, axis
        lda $213C + axis
        sta BEAM + 2 * axis
        lda $213C + axis
        and #1
        sta BEAM + 2 * axis + 1
    .endrepeat
:   rts

; Adds a direction bit and a distance in A to the word at TRAVEL + X.
add_motion:
    rep #$20
    and #$00FF
    cmp #$0080
    bcc :+
    eor #$FF7F
    inc
:   clc
    adc TRAVEL, x
    sta TRAVEL, x
    sep #$20
    rts
