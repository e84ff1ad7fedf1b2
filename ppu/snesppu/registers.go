package snesppu

// The low bytes of the registers' addresses, which are $21xx.
const (
	regINIDISP = 0x00 // forced blank, brightness
	regOBSEL   = 0x01 // sprite sizes and tiles
	regOAMADDL = 0x02
	regOAMADDH = 0x03
	regOAMDATA = 0x04
	regBGMODE  = 0x05 // mode, tile sizes
	regMOSAIC  = 0x06
	regBG1SC   = 0x07 // a map's place and size, for each background
	regBG12NBA = 0x0B // the tiles' place, for each pair of backgrounds
	regBG1HOFS = 0x0D // horizontal then vertical scroll, for each background
	regBG1VOFS = 0x0E
	regVMAIN   = 0x15 // how the VRAM address moves
	regVMADDL  = 0x16
	regVMADDH  = 0x17
	regVMDATAL = 0x18
	regVMDATAH = 0x19
	regM7SEL   = 0x1A
	regM7A     = 0x1B // the matrix A to D, then the centre X and Y
	regCGADD   = 0x21
	regCGDATA  = 0x22
	regW12SEL  = 0x23 // the windows that apply, for each pair of layers
	regWH0     = 0x26 // left then right edge, for each window
	regWBGLOG  = 0x2A // how the windows combine, for each four layers
	regTM      = 0x2C // layers on the main screen
	regTS      = 0x2D // layers on the sub screen
	regTMW     = 0x2E // layers that windows hide on the main screen
	regTSW     = 0x2F // and on the sub screen
	regCGWSEL  = 0x30 // where colour math applies
	regCGADSUB = 0x31 // what it does, and to which layers
	regCOLDATA = 0x32 // the fixed colour
	regSETINI  = 0x33 // picture size
	regMPYL    = 0x34
	regMPYM    = 0x35
	regMPYH    = 0x36
	regSLHV    = 0x37 // latches the counters
	regRDOAM   = 0x38
	regRDVRAML = 0x39
	regRDVRAMH = 0x3A
	regRDCGRAM = 0x3B
	regOPHCT   = 0x3C
	regOPVCT   = 0x3D
	regSTAT77  = 0x3E // sprite overflow, PPU1's version
	regSTAT78  = 0x3F // field, latch flag, region, PPU2's version
)

const (
	inidispForcedBlank = 1 << 7

	bgmodeBG3InFront = 1 << 3

	m7selMirrorX   = 1 << 0
	m7selMirrorY   = 1 << 1
	m7selOuterTile = 1 << 6 // beyond a bounded playfield lies tile 0, not nothing
	m7selBounded   = 1 << 7

	cgwselDirectColor = 1 << 0
	cgwselSubScreen   = 1 << 1 // colour math takes the sub screen, not the fixed colour

	cgadsubHalve    = 1 << 6
	cgadsubSubtract = 1 << 7

	setiniInterlace       = 1 << 0
	setiniSpriteInterlace = 1 << 1
	setiniOverscan        = 1 << 2
	setiniPseudoHiRes     = 1 << 3
	setiniEXTBG           = 1 << 6
)

// registers are all that decides what a dot looks like, besides the memories.
type registers struct {
	HOFS, VOFS     [4]uint16
	M7             [6]uint16 // A, B, C, D, X, Y
	M7HOFS, M7VOFS uint16
	FixedColor     uint16 `max:"32767"`

	INIDISP, OBSEL, BGMODE, MOSAIC uint8
	BGSC                           [4]uint8
	BGNBA                          [2]uint8
	M7SEL                          uint8
	WSEL                           [3]uint8
	WH                             [4]uint8
	WLOG                           [2]uint8
	TM, TS, TMW, TSW               uint8
	CGWSEL, CGADSUB, SETINI        uint8
	_                              uint8
}

func (r *registers) forcedBlank() bool { return r.INIDISP&inidispForcedBlank != 0 }

// brightness is 0 when the screen is black, for either reason.
func (r *registers) brightness() uint8 {
	if r.forcedBlank() {
		return 0
	}
	return r.INIDISP & 15
}

func (r *registers) mode() int { return int(r.BGMODE & 7) }

// wideTiles says that backgrounds have two pixels to a dot.
func (r *registers) wideTiles() bool { return r.mode() == 5 || r.mode() == 6 }

// hiRes says that the sub screen is shown in the left half of each dot.
func (r *registers) hiRes() bool { return r.wideTiles() || r.SETINI&setiniPseudoHiRes != 0 }

// offsetPerTile says that BG3's map scrolls the columns of BG1 and BG2.
func (r *registers) offsetPerTile() bool { return r.mode() == 2 || r.mode() == 4 || r.mode() == 6 }

// directColor says that BG1's pixels are colours, not places in the palette.
func (r *registers) directColor() bool {
	return r.CGWSEL&cgwselDirectColor != 0 && modes[r.mode()][bg1].planes == 8
}

func (r *registers) mosaic(bg layer) bool { return r.MOSAIC&bg.bit() != 0 }

func (r *registers) mosaicSize() int { return int(r.MOSAIC>>4) + 1 }

// vblankLine is the first line after the picture.
func (r *registers) vblankLine() int {
	if r.SETINI&setiniOverscan != 0 {
		return overscanHeight + 1
	}
	return screenHeight + 1
}

// tileBase is the address of a background's tile 0.
func (r *registers) tileBase(bg layer) uint32 { return uint32(r.BGNBA[bg>>1&1]>>(bg&1*4)&7) << 12 }
