package nesppu

import "math/bits"

// runSpan runs up to dots at once, if the beam is where a fast path begins, and
// leaves the state exactly as stepping would.
func (p *PPU) runSpan(dots int) bool {
	if !p.Fetching() {
		return p.runIdle(dots)
	}
	dot := int(p.Dot)
	if dot%8 != 1 || dots < 8 || p.CorruptRow != 0 || p.accessPending() {
		return false
	}
	switch {
	case dot < dotSpriteFetch:
		if dot == 1 && p.Line == p.preRender || p.LateStart || !p.paletteShifterEven() {
			return false
		}
		p.runTiles(min(dots, dotSpriteFetch-dot) / 8)
	case dot < dotPrefetch:
		if dot == dotSpriteFetch {
			p.runLines(dots) // which leaves room for all eight fetches
		}
		p.runSpriteFetches(min(dots, dotPrefetch-dot) / 8)
	case dot < dotLineTail:
		p.OAMBuffer = p.OAM2[0]
		p.runTiles(min(dots, dotLineTail-dot) / 8)
	default:
		return p.runLineTail()
	}
	return true
}

// runIdle passes dots in which nothing is fetched, up to the next that changes
// a flag.
func (p *PPU) runIdle(dots int) bool {
	line, dot := p.Line, int(p.Dot)
	switch {
	case dot <= 1 && (line == Height || line == p.vblankLine || line == p.preRender):
		return false
	case line == p.preRender && dot >= dotArmSprites, p.MaskWrite != 0:
		return false
	case line == p.preRender:
		dots = min(dots, dotArmSprites-dot)
	}
	end := min(dot+dots, dotsPerLine)
	if pending := p.AddressWrite | p.PortRead | p.PortWrite; pending != 0 {
		wait := bits.TrailingZeros8(pending)
		if dot+wait >= end || pending != 1<<wait {
			return false
		}
		p.runIdleAccess(wait)
		if dot += wait + 1; dot == end {
			return true
		}
	}
	p.passIdleDots(dot, end)
	p.advance(end - dot)
	return true
}

// runIdleAccess runs through the dot at whose end an access takes effect, after
// waiting for some. Those only put V on the bus.
func (p *PPU) runIdleAccess(wait int) {
	p.passIdleDots(int(p.Dot), int(p.Dot)+wait+1)
	if wait > 0 {
		p.drive(p.V, p.now+1)
		p.AddressWrite >>= wait
		p.PortRead >>= wait
		p.PortWrite >>= wait
		p.advance(wait)
	}
	p.stepPendingAccesses()
	p.advance(1)
}

// passIdleDots does the little that happens from one dot of this line up to another.
// In vblank that is mostly nothing, which is worth finding out without a call.
func (p *PPU) passIdleDots(dot, end int) {
	if dot <= dotArmSprites && end > dotArmSprites || p.Line < Height {
		p.countAndDrawIdleDots(dot, end)
	}
}

func (p *PPU) countAndDrawIdleDots(dot, end int) {
	if first, last := max(dot, 1), min(end-1, dotLastPixel); p.Line < Height && first <= last {
		p.countSprites(last - first + 1)
		p.renderer.drawBlank(first-1, last-first+1)
	}
	if dot <= dotArmSprites && end > dotArmSprites {
		p.Counting, p.SkipDot = false, false
	}
}

// runSpriteFetches loads whole units.
func (p *PPU) runSpriteFetches(count int) {
	p.beginSpriteFetch()
	first := int(p.Dot-dotSpriteFetch) / 8
	for slot := first; slot < first+count; slot++ {
		start := p.now + 1 + int64(slot-first)*8
		sprite := [spriteSize]uint8(p.OAM2[slot*spriteSize:])
		y, attributes := sprite[spriteY], sprite[spriteAttributes]
		u := &p.Units[slot]
		*u = spriteUnit{X: sprite[spriteX], Attributes: attributes}

		if slot == 0 || p.interceptor != nil || p.Line == p.preRender {
			p.runUnusedFetches(slot, start)
		}
		if !p.inRange(y) && p.interceptor == nil && p.watcher == nil && slot != first+count-1 {
			continue // this fetch leaves no trace
		}
		addr := p.spriteAddress(y, sprite[spriteTile], attributes)
		p.driveFetch(addr|planeOffset, start)
		u.Low = p.spritePlane(p.load(addr, FetchSprite, start+5), y, attributes)
		p.Data = p.load(addr|planeOffset, FetchSprite, start+7)
		u.High = p.spritePlane(p.Data, y, attributes)
		p.FetchY, p.FetchTile, p.OAMBuffer = y, sprite[spriteTile], u.X
	}
	p.OAM2Address = uint8((first+count)*spriteSize) % oam2Size
	p.advance(count * 8)
}

// runUnusedFetches is a sprite slot's two nametable reads, and the scroll
// reloads that fall among them.
func (p *PPU) runUnusedFetches(slot int, start int64) {
	latched, firstDot := p.V&0x00FF, uint16(dotSpriteFetch+slot*8)
	p.reloadScrollAt(firstDot)
	if p.interceptor != nil {
		p.interceptor.Intercept(nameAddress(p.V)&0xFF00|latched, FetchUnused, start+1)
		p.interceptor.Intercept(nameAddress(p.V), FetchUnused, start+3)
	}
	p.reloadScrollAt(firstDot + 7)
}

// runLineTail runs from dot 337 through dot 0 of the next visible line.
func (p *PPU) runLineTail() bool {
	if p.Line >= Height-1 {
		return false
	}
	addr := nameAddress(p.V)
	p.drive(addr, p.now+1)
	p.load(addr, FetchUnused, p.now+2)
	p.Data = p.load(addr, FetchUnused, p.now+4)
	p.Name, p.Counting, p.SkipDot = p.Data, true, false
	p.advance(dotsPerLine - dotLineTail)
	p.drive(p.tileAddress(), p.now+1)
	p.advance(1)
	return true
}

// runToLastUseOfT runs from a visible line as far as it must before T changes at a
// dot. Such lines read T only at dot 257, so it stops after the sprite fetch that
// starts there, and splits no tile.
func (p *PPU) runToLastUseOfT(dot int64) {
	const stop = dotSpriteFetch + 8
	ahead := int64(p.Dot) + dot - p.now // from the start of this line
	past := (ahead + dotsPerLine - stop) % dotsPerLine
	if past > dotsPerLine-8 || ahead >= int64(Height-p.Line)*dotsPerLine {
		past = 0
	}
	if p.accessPending() {
		past = min(past, max(dot-p.now-portDelayDots, 0))
	}
	p.runToDot(dot - past)
}

// hitPossible reports whether sprite 0 could still set its flag.
func (r *registers) hitPossible() bool {
	return r.Status&statusHit == 0 && r.Show&maskBackground != 0 && r.Show&maskSprites != 0
}
