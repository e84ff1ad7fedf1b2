; The registers, and the parts of the BIOS's documented interface that we use.

PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002
PPUSCROLL = $2005
PPUADDR   = $2006
PPUDATA   = $2007
JOY1      = $4016
JOY2      = $4017

TIMER_RELOAD  = $4020
TIMER_CONTROL = $4022
IO_ENABLE     = $4023
WRITE_DATA    = $4024
CONTROL       = $4025
EXTERNAL_OUT  = $4026
STATUS        = $4030
READ_DATA     = $4031
DRIVE_STATUS  = $4032
EXTERNAL_IN   = $4033

; The top two bits of each choose who handles the interrupt; $C0 is the game.
nmi_action = $0100
irq_action = $0101

; Each is followed by two pointers: to a disk ID, and to a list of file IDs or a
; file's header. WriteFile takes the file's place on the side in A. Both return
; an error number in A, and set Z if it is 0.
LoadFiles = $E1F8
WriteFile = $E239
