; A game of two disks. At boot it counts the boot in its save file, tries the
; timer and starts a note. Then, on either pad:
;
;   A      saves again, which needs the first side
;   B      loads from disk 1, side B, without asking for it
;   Start  waits for the disk to be changed, and loads from disk 2, side B
;   Up     adds vibrato
;
; The backdrop's colour is the last thing loaded.

.include "fds.inc"
.import __CODE_SIZE__

; What the tests read.
finished    = $0300 ; 1 once the boot's work is done
saves       = $0301 ; how often the save file has ever been written
last_error  = $0302
errors      = $0303
payload     = $0304 ; loaded from the other sides
timer_irqs  = $0305
faded_gain  = $0306
wave_sample = $0307
prompts     = $0308 ; changes of disk that were waited for
pad_sum     = $0309

buttons = $20
save    = $7000

.macro disk_id side, disk
        .byte 0, "TWO ", 0, side, disk, 0, 0
.endmacro

.macro begin_side side, disk, files
        .byte 1, "*NINTENDO-HVC*"
        disk_id side, disk
        .byte $0F ; files up to this ID load at boot
        .res 30, $FF
        .byte 2, files
.endmacro

.macro file number, id, name, address, size, kind
        .byte 3, number, id, name
        .word address, size
        .byte kind, 4
.endmacro

.segment "HEADER"
        .byte "FDS", $1A, 4

.segment "SIDE0"
        begin_side 0, 0, 5
        file 0, 0, "PROGRAM ", $6000, __CODE_SIZE__, 0

.segment "FILES"
        file 1, 1, "VECTORS ", $DFFA, 6, 0
        .word nmi, start, irq
        file 2, 2, "PATTERNS", $0000, 32, 1
        .res 16, 0
        .byte $18, $3C, $7E, $FF, $FF, $7E, $3C, $18, 0, 0, $18, $3C, $3C, $18, 0, 0
        file 3, 3, "SCREEN  ", $2000, 1024, 2
        .repeat 1024, i
        .byte i < 960 && (i + i / 32) .mod 3 = 0
        .endrepeat
        file 4, 4, "SAVE    ", save, 300, 0
        .res 300, 0

.segment "SIDE1"
        begin_side 1, 0, 1
        file 0, $20, "GREEN   ", payload, 1, 0
        .byte $1A

.segment "SIDE2"
        begin_side 0, 1, 1
        file 0, $20, "BLUE    ", payload, 1, 0
        .byte $12

.segment "SIDE3"
        begin_side 1, 1, 1
        file 0, $20, "RED     ", payload, 1, 0
        .byte $16

.code
first_side:  disk_id 0, 0
second_side: disk_id 1, 0
last_side:   disk_id 1, 1
payload_only: .byte $20, $FF
save_header:
        .byte 4, "SAVE    "
        .word save, 300
        .byte 0
        .word save
        .byte 0

start:  lda #0
        ldx #9
:       sta finished,x
        dex
        bpl :-
        jsr write_save
        jsr try_timer
        jsr start_note
        inc finished
frame:  jsr wait_frame
        jsr draw
        jsr read_pads
        lda buttons
        and #$08
        ora #$80
        sta $4084
        bit buttons
        bpl :+
        jsr write_save
:       bit buttons
        bvc :+
        jsr LoadFiles
        .word second_side, payload_only
        jsr note_error
:       lda buttons
        and #$10
        beq frame
ask:    jsr wait_frame
        lda DRIVE_STATUS
        lsr
        bcc ask
:       jsr wait_frame
        lda DRIVE_STATUS
        lsr
        bcs :-
        inc prompts
        jsr LoadFiles
        .word last_side, payload_only
        jsr note_error
        bne ask
        beq frame

write_save:
        inc save+299
        lda save+299
        sta saves
        lda #4
        jsr WriteFile
        .word first_side, save_header
note_error:
        beq :+
        sta last_error
        inc errors
:       rts

; Counts the IRQs of a 1,000-cycle timer during about 10,500 cycles.
try_timer:
        lda #$C0
        sta irq_action
        lda #<999
        sta TIMER_RELOAD
        lda #>999
        sta TIMER_RELOAD+1
        lda #3
        sta TIMER_CONTROL
        ldy #8
        ldx #0
:       dex
        bne :-
        dey
        bne :-
        sty TIMER_CONTROL
        rts

irq:    bit STATUS
        inc timer_irqs
nmi:    rti

; Plays a 440 Hz sawtooth, which fades in.
start_note:
        lda #$80
        sta $4089
        sta $4087
        ldx #63
:       txa
        sta $4040,x
        dex
        bpl :-
        lda $4055
        and #$3F
        sta wave_sample
        ldx #31
:       txa
        lsr
        lsr
        lsr
        tay
        lda vibrato,y
        sta $4088
        dex
        bpl :-
        lda #0
        sta $4089
        sta $4085
        lda #12
        sta $4086
        lda #0
        sta $4087
        lda #<1031
        sta $4082
        lda #>1031
        sta $4083
        lda #$40
        sta $4080
        ldy #6
:       jsr wait_frame
        dey
        bne :-
        lda $4090
        and #$3F
        sta faded_gain
        rts
vibrato: .byte 1, 7, 7, 1

wait_frame:
        bit PPUSTATUS
        bpl wait_frame
        rts

draw:   lda #$3F
        sta PPUADDR
        ldx #0
        stx PPUADDR
        lda payload
        sta PPUDATA
        lda #$30
        sta PPUDATA
        sta PPUDATA
        lda saves
        and #7
        ora #$20
        sta PPUDATA
        stx PPUCTRL
        stx PPUSCROLL
        stx PPUSCROLL
        lda #$0A
        sta PPUMASK
        rts

read_pads:
        ldx #1
        stx JOY1
        dex
        stx JOY1
        ldx #8
:       lda JOY1
        ora JOY2
        lsr
        rol buttons
        dex
        bne :-
        lda buttons
        adc pad_sum
        sta pad_sum
        rts
