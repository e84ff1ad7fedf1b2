package nesppu

import "math"

// Every prediction here may be early but never late, and holds until the CPU
// next writes a register.

// Never is the deadline of something that will not happen.
const Never = math.MaxInt64 / 2

// dotsBefore counts the dots that are sure to run before the beam is next at a
// position. It assumes that a frame's end skips a dot.
func (p *PPU) dotsBefore(line uint16, dot int) int {
	dots := (int(line)-int(p.Line))*dotsPerLine + dot - int(p.Dot)
	if dots < 0 {
		dots = max(0, dots+(int(p.preRender)+1)*dotsPerLine-1)
	}
	return dots
}

// cycleAfter is the CPU cycle of the dot that follows some more.
func (p *PPU) cycleAfter(dots int) int64 { return p.CycleOf(p.now + 1 + int64(dots)) }

// dotsBeforeVBlankEdge is until the flag next sets or clears.
func (p *PPU) dotsBeforeVBlankEdge() int {
	return min(p.dotsBefore(p.vblankLine, 1), p.dotsBefore(p.preRender, 1))
}

// Deadline is the first CPU cycle in which NMI may change or the picture end.
func (p *PPU) Deadline() int64 {
	return p.cycleAfter(min(p.dotsBefore(Height, 0), p.dotsBeforeVBlankEdge()))
}

// EarliestDot is the first CPU cycle in which the beam may reach a dot on a
// render line for the nth time from now.
func (p *PPU) EarliestDot(dot, n int) int64 {
	line := p.Line
	if int(p.Dot) > dot {
		line++
	}
	if line >= Height && line < p.preRender {
		line = p.preRender
	}
	dots := p.dotsBefore(line, dot) + (n-1)*dotsPerLine
	if line >= p.preRender || int(line)+n > Height {
		dots-- // the skipped dot
	}
	return p.cycleAfter(max(dots, 0))
}

// EarliestA12Rise is the first CPU cycle in which the A12Watcher may hear of
// the nth rise from now.
func (p *PPU) EarliestA12Rise(n int) int64 {
	// Rises fall on a fetch's fifth dot, and a line has room for few of them.
	const firstSprite, firstTile, mostPerLine = dotSpriteFetch + 4, dotPrefetch + 4, 6
	if p.accessPending() { // anything may happen, but no faster than the filter allows
		return p.cycleAfter((n - 1) * a12FilterDots)
	}
	if !p.rendering() {
		return Never
	}
	lowNow := p.Fetching() && p.Address&addressA12 == 0
	amongSprites := p.Fetching() && p.Dot > dotSpriteFetch && p.Dot <= firstTile
	highTiles := p.Control&controlTileTable != 0

	var rise int64
	switch {
	case !highTiles && p.spritesShareTable(): // once a line, at the first sprite
		if lowNow && amongSprites && p.Dot > firstSprite { // or the next, if rendering has only just begun
			return p.cycleAfter(0)
		}
		rise = p.EarliestDot(firstSprite, n)
	case highTiles && p.Control&(controlTallSprites|controlSpriteTable) == 0: // once a line, after the sprites
		if lowNow && !amongSprites {
			return p.cycleAfter(0)
		}
		rise = p.EarliestDot(firstTile, n)
	case n > mostPerLine:
		return p.cycleAfter((n-1)/mostPerLine*dotsPerLine - 1)
	case amongSprites || lowNow && highTiles:
		return p.cycleAfter(0)
	default:
		rise = p.EarliestDot(firstSprite, 1)
	}
	// A12 can also rise as the bus passes from rendering to V, and back.
	return min(rise, p.cycleAfter(min(p.dotsBefore(Height, 0), p.dotsBefore(p.preRender, 1))))
}

// spritesShareTable reports whether all the sprite fetches to come use one table.
func (p *PPU) spritesShareTable() bool {
	if p.Control&controlTallSprites == 0 {
		return true
	}
	if p.index.spritesOn(0); p.index.lowTable != 0 || p.OAMAddress != 0 || p.CorruptRow != 0 {
		return false
	}
	if p.Line < Height && p.Dot <= dotSpriteFetch {
		return p.evaluationUntouched()
	}
	for slot := 0; slot < oam2Size; slot += spriteSize {
		if p.OAM2[slot+spriteTile]&1 == 0 {
			return false
		}
	}
	return true
}

// steadyDots counts the dots that are sure to leave the status flags alone.
func (p *PPU) steadyDots() int {
	if p.stepped || p.accessPending() {
		return 0
	}
	dots := p.dotsBeforeVBlankEdge()
	switch {
	case !p.Fetching() || p.Status&statusOverflow != 0 && !p.hitPossible():
		return dots
	case p.Line == p.preRender:
		return min(dots, p.dotsBefore(0, 0))
	}

	searched := p.Dot > dotSpriteFetch
	if p.CorruptRow != 0 || p.OAMAddress != 0 || !searched && !p.evaluationUntouched() {
		return 0
	}
	line := p.Line
	if searched {
		line++
	}
	if p.hitPossible() {
		dots = min(dots, p.dotsBeforeHit(line))
	}
	if line = p.index.nextOverflow(line); line < Height && p.Status&statusOverflow == 0 {
		dots = min(dots, max(0, int(line-p.Line)*dotsPerLine+dotFirstOverflow-int(p.Dot)))
	}
	return dots
}

// dotsBeforeHit counts the dots before sprite 0 next draws, given the first
// line whose evaluation is still to come.
func (p *PPU) dotsBeforeHit(line uint16) int {
	u := &p.Units[0]
	switch {
	case p.Dot > dotLastPixel && (p.ZeroFound || p.ZeroLoaded):
		return dotsPerLine - int(p.Dot)
	case p.ZeroLoaded && u.Low|u.High != 0 && (!p.Counting || p.LateStart):
		return 0
	case p.ZeroLoaded && u.Low|u.High != 0:
		return int(u.X)
	}
	line = max(line, uint16(p.OAM[spriteY]))
	if line >= Height || p.index.spritesOn(line)&1 == 0 {
		return math.MaxInt32
	}
	return p.dotsBefore(line+1, 1+int(p.OAM[spriteX]))
}
