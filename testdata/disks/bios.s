; A BIOS for tests. It boots a disk, and has the documented LoadFiles, WriteFile
; and CheckDiskHeader at their addresses. It lacks all the other routines, so it
; does not run commercial games.

.include "fds.inc"

disk_id     = $00
argument    = $02
entry_stack = $04
incoming    = $05
outgoing    = $06
arrived     = $07
files_left  = $08
boot_limit  = $09
; The end of a file's header, as it lies on the disk.
address     = $0A
size        = $0C
kind        = $0E
scratch     = $0F
control     = $FA ; a copy of CONTROL
reset_flag  = $0102 ; $35 if the game is in memory already
saved_irq   = $0104
place       = $0105
loaded      = $0106

SCAN     = $01
STOP     = $02
READ     = $04
MIRROR   = $08
CRC      = $10
ALWAYS   = $20
TRANSFER = $40
BYTE_IRQ = $80

.segment "LOAD"
        jsr begin_call
        jmp load_files

.segment "WRITE"
        sta place
        jsr begin_call
        jmp write_file

; Starts a pass over the disk, and fails unless it has the ID at disk_id.
.segment "CHECK"
check_disk_header:
        jsr start_pass
        ldy #14
:       jsr exchange
        dey
        bne :-
@id:    jsr exchange
        cmp (disk_id),y
        beq :+
        lda (disk_id),y
        cmp #$FF
        beq :+
        lda id_errors,y
        jmp finish
:       iny
        cpy #10
        bne @id
        jsr exchange
        sta boot_limit
        ldy #30
:       jsr exchange
        dey
        bne :-
        jmp end_read

.code
id_errors: .byte $04, $05, $05, $05, $05, $06, $07, $08, $09, $10

; Takes the two pointers that follow the game's call, and takes over the IRQ.
begin_call:
        tsx
        inx
        inx
        stx entry_stack
        clc
        lda $0101,x
        sta address
        adc #4
        sta $0101,x
        lda $0102,x
        sta address+1
        adc #0
        sta $0102,x
        ldx #3
        ldy #4
:       lda (address),y
        sta disk_id,x
        dex
        dey
        bne :-
        sty loaded
        lda irq_action
        sta saved_irq
        lda #$40
        sta irq_action
        cli
        rts

; Returns to the game from any depth, with the error number in A.
finish: ldx entry_stack
        txs
        pha
        lda #STOP|READ
        jsr set_control
        lda saved_irq
        sta irq_action
        ldy loaded
        pla
        rts

; Writes A to CONTROL, keeping the mirroring.
set_control:
        eor control
        and #<~MIRROR
        eor control
        ora #ALWAYS
        sta control
        sta CONTROL
        rts

; Waits for about Y milliseconds.
pause:  ldx #198
:       nop
        nop
        dex
        bne :-
        dey
        bne pause
        rts

require_disk:
        lda DRIVE_STATUS
        lsr
        bcs :+
        rts
:       lda #$01
        jmp finish

start_pass:
        lda #STOP|READ
        jsr set_control
        ldy #50
        jsr pause
        lda #SCAN|STOP|READ
        jsr set_control
        lda #SCAN|READ
        jsr set_control
        lda #$02
        bit EXTERNAL_IN
        bpl finish
:       jsr require_disk
        lsr
        bcs :-
        ldy #255
        jsr pause
        lda #1
        ; Falls into begin_read.

; Waits for the next block, which must be of the kind in A.
begin_read:
        sta scratch
        ldy #5
        jsr pause
        lda #SCAN|READ|TRANSFER
        jsr set_control
        lda #SCAN|READ|TRANSFER|BYTE_IRQ
        jsr set_control
        jsr exchange
        cmp scratch
        bne :+
        rts
:       lda scratch
        clc
        adc #$21
        jmp finish

end_read:
        jsr exchange
        lda #SCAN|READ|TRANSFER|BYTE_IRQ|CRC
        jsr set_control
        jsr exchange
        lda STATUS
        and #$10
        beq end_block
        lda #$27
        jmp finish
end_block:
        lda #SCAN|READ
        jmp set_control

; Writes a gap, and begins a block of the kind in A.
begin_write:
        sta scratch
        lda #SCAN
        jsr set_control
        ldy #10
        jsr pause
        sty WRITE_DATA
        lda #SCAN|TRANSFER|BYTE_IRQ
        jsr set_control
        lda #$80
        jsr exchange
        lda scratch
        ; Falls into exchange.

; Waits for a byte's time. It sends A, or receives it, and keeps Y.
exchange:
        sta outgoing
        ldx #0
        stx arrived
:       lda arrived
        bne :+
        dex
        bne :-
        jsr require_disk
        jmp :-
:       lda incoming
        rts

end_write:
        jsr exchange
        lda #SCAN|TRANSFER|BYTE_IRQ|CRC
        jsr set_control
        ldx #180
:       dex
        bne :-
        beq end_block

read_file_count:
        lda #2
        jsr begin_read
        jsr exchange
        sta files_left
        jmp end_read

; Reads a file's header. It leaves the file's ID in A.
read_header:
        lda #3
        jsr begin_read
        jsr exchange
        jsr exchange
        pha
        ldy #8
:       jsr exchange
        dey
        bne :-
:       jsr exchange
        sta address,y
        iny
        cpy #5
        bne :-
        jsr end_read
        pla
        rts

; Sets the carry if the file whose ID is in A is on the list at argument. An
; empty list means the files that load at boot.
is_wanted:
        sta scratch
        ldy #0
        lda (argument),y
        cmp #$FF
        bne @list
        lda boot_limit
        cmp scratch
        rts
@list:  cmp scratch
        beq @done
        iny
        lda (argument),y
        cmp #$FF
        bne @list
        clc
@done:  rts

; Counts size down, and clears the carry when nothing was left.
count_byte:
        sec
        lda size
        sbc #1
        sta size
        lda size+1
        sbc #0
        sta size+1
        rts

skip_data:
        lda #4
        jsr begin_read
:       jsr count_byte
        bcc :+
        jsr exchange
        jmp :-
:       jmp end_read

load_data:
        inc loaded
        lda kind
        beq :+
        bit PPUSTATUS
        lda address+1
        sta PPUADDR
        lda address
        sta PPUADDR
:       lda #4
        jsr begin_read
        ldy #0
@byte:  jsr count_byte
        bcc @end
        jsr exchange
        ldx kind
        beq :+
        sta PPUDATA
        bne @byte
:       sta (address),y
        iny
        bne @byte
        inc address+1
        jmp @byte
@end:   jmp end_read

load_files:
        jsr check_disk_header
        jsr read_file_count
@file:  lda files_left
        bne :+
        jmp finish
:       dec files_left
        jsr read_header
        jsr is_wanted
        bcs :+
        jsr skip_data
        jmp @file
:       jsr load_data
        jmp @file

; Writes the file in one pass, and the new count of files in a second.
write_file:
        jsr check_disk_header
        jsr read_file_count
        lda place
        sta files_left
        beq @write
:       jsr read_header
        jsr skip_data
        dec files_left
        bne :-
@write: ldy #11
        lda (argument),y
        sta size
        iny
        lda (argument),y
        sta size+1
        ldy #14
        lda (argument),y
        sta address
        iny
        lda (argument),y
        sta address+1
        lda #3
        jsr begin_write
        lda place
        jsr exchange
:       lda (argument),y
        jsr exchange
        iny
        cpy #14
        bne :-
        jsr end_write
        lda #4
        jsr begin_write
@byte:  jsr count_byte
        bcc :+
        lda (address),y
        jsr exchange
        iny
        bne @byte
        inc address+1
        bne @byte
:       jsr end_write
        jsr check_disk_header
        lda #2
        jsr begin_write
        ldx place
        inx
        txa
        jsr exchange
        jsr end_write
        lda #0
        jmp finish

irq:    bit irq_action
        bmi @other
        pha
        lda READ_DATA
        sta incoming
        lda outgoing
        sta WRITE_DATA
        inc arrived
        pla
        rti
@other: bvs @game
        bit STATUS
        rti
@game:  jmp ($DFFE)

nmi:    bit nmi_action
        bmi :+
        bvc @none
        jmp ($DFF6)
:       bvs :+
        jmp ($DFF8)
:       jmp ($DFFA)
@none:  rti

reset:  sei
        cld
        ldx #$FF
        txs
        stx EXTERNAL_OUT
        inx
        stx PPUCTRL
        stx PPUMASK
        stx IO_ENABLE
:       bit PPUSTATUS
        bpl :-
        inx
        cpx #3
        bne :-
        lda #$83
        sta IO_ENABLE
        lda #$FF
        sta EXTERNAL_OUT
        lda #$C0
        sta JOY2
        sta nmi_action
        lda #$80
        sta irq_action
        sta $4080
        lda #$E8
        sta $408A
        lda #ALWAYS|MIRROR|READ|STOP
        sta control
        sta CONTROL
        lda reset_flag
        cmp #$35
        beq @start
:       jsr LoadFiles
        .word first_side, boot_files
        bne :-
@start: cli
        jmp ($DFFC)

first_side: .byte $FF, $FF, $FF, $FF, $FF, $FF, 0, 0, $FF, $FF
boot_files: .byte $FF

.segment "VECTORS"
        .word nmi, reset, irq
