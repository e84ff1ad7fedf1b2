package nesppu

// PageSize is the unit in which a cartridge maps the PPU's 16 KiB of addresses.
const PageSize = 0x400

// Page is one mapped stretch of pattern or nametable memory.
type Page = [PageSize]byte

const (
	addressMask   = 0x3FFF
	addressA12    = 0x1000
	nametableBase = 0x2000
	paletteBase   = 0x3F00

	// a12FilterDots is how long A12 must stay low for its rise to count: about
	// three CPU cycles on the MMC3, which hides the dips between tile fetches.
	a12FilterDots = 10
)

// Fetch says why the PPU reads its memory.
type Fetch uint8

// A tile takes a name, an attribute and two tile reads; a sprite takes two
// unused nametable reads and two sprite reads.
const (
	FetchName Fetch = iota
	FetchAttribute
	FetchTile
	FetchUnused
	FetchSprite
	FetchPort // the CPU, through $2007
)

// Interceptor is a board that answers every read itself, in order, in shown
// and hidden frames alike.
type Interceptor interface {
	// Intercept returns the byte at addr, which Peek has unless the board
	// replaces it. dot counts from power-on.
	Intercept(addr uint16, why Fetch, dot int64) uint8
}

// LineSkipper is an Interceptor that can often do without a line's reads.
type LineSkipper interface {
	// SkipLine updates the board as if it had seen all the reads from one line's
	// dot 257 to the next line's dot 256, which is lastDot. It returns false to have
	// those reads intercepted instead. If tilesSeen, the board may skip the line only
	// if it would leave the nametables' tile numbers as they are mapped. The reads up
	// to the following dot 336 are sure to be intercepted or skipped.
	SkipLine(lastDot int64, tilesSeen bool) bool
	// SkippedTile is what a tile of such a line looks like, given the addresses
	// of its name and its pattern, and the palette in the mapped attributes.
	SkippedTile(nameAddr, patternAddr uint16, palette uint8) (*Pattern, uint8)
}

// Pattern is a tile's two bit planes.
type Pattern = [2 * planeOffset]uint8

// A12Watcher is a board that counts lines by the pattern table's address bit.
type A12Watcher interface {
	// A12Rose reports a rise that passed the filter. dot counts from power-on.
	A12Rose(dot int64)
}

// bus is what is left on the PPU's memory pins. The low address pins double as
// data pins, so a read takes two dots: one to latch the address, one to read.
type bus struct {
	A12FellAt int64  // zero while A12 is high or unwatched
	Address   uint16 `max:"0x3FFF"`
	Data      uint8
	_         [5]byte
}

// memory is the cartridge's side of the bus.
type memory struct {
	pages       [16]*Page
	writable    [16]bool
	interceptor Interceptor
	skipper     LineSkipper
	watcher     A12Watcher
}

// Map puts a page at address slot*PageSize. Every slot must be mapped before
// the PPU runs, and the PPU caught up before one changes.
func (m *memory) Map(slot int, page *Page, writable bool) {
	m.pages[slot], m.writable[slot] = page, writable
}

// Mapped is the page in a slot.
func (m *memory) Mapped(slot int) (page *Page, writable bool) { return m.pages[slot], m.writable[slot] }

// Attach connects the board's hooks. Either may be nil.
func (m *memory) Attach(interceptor Interceptor, watcher A12Watcher) {
	m.interceptor, m.watcher = interceptor, watcher
	m.skipper, _ = interceptor.(LineSkipper)
}

// Peek reads mapped memory with no side effect.
func (m *memory) Peek(addr uint16) uint8 { return m.pages[addr/PageSize%16][addr%PageSize] }

// MappedFrom is mapped memory from an address to the end of its page.
func (m *memory) MappedFrom(addr uint16) []uint8 { return m.pages[addr/PageSize%16][addr%PageSize:] }

func (m *memory) poke(addr uint16, value uint8) {
	if slot := addr / PageSize % 16; m.writable[slot] {
		m.pages[slot][addr%PageSize] = value
	}
}

func (m *memory) load(addr uint16, why Fetch, dot int64) uint8 {
	if m.interceptor != nil {
		return m.interceptor.Intercept(addr, why, dot)
	}
	return m.Peek(addr)
}

// drive puts an address on the bus during a dot.
func (p *PPU) drive(addr uint16, dot int64) {
	if p.watcher != nil {
		p.watchA12(addr, dot)
	}
	p.Address = addr & addressMask
}

func (p *PPU) watchA12(addr uint16, dot int64) {
	if (addr^p.Address)&addressA12 == 0 {
		return
	}
	if p.Address&addressA12 != 0 {
		p.A12FellAt = dot
		return
	}
	if dot-p.A12FellAt >= a12FilterDots {
		p.watcher.A12Rose(dot)
	}
	p.A12FellAt = 0
}

// stepRead is half of a rendering read, and reports whether Data has arrived.
// Only the low byte is latched on the first dot, so an address that changes
// between the two reads from a mixture of both.
func (p *PPU) stepRead(addr uint16, why Fetch) bool {
	if p.Dot&1 == 0 {
		p.drive(addr&0xFF00|p.Address&0x00FF, p.now+1)
		p.Data = p.load(p.Address, why, p.now+1)
		return true
	}
	if p.PortRead&1 != 0 {
		// A $2007 read holds data on the pins, and the latch takes that instead.
		addr = addr&0xFF00 | uint16(p.Data)
	}
	p.drive(addr, p.now+1)
	return false
}
