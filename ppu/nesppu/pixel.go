package nesppu

// shows reports whether a layer is on at pixel x.
func (r *registers) shows(layer, leftEdge uint8, x int) bool {
	return r.Show&layer != 0 && (x >= 8 || r.Show&leftEdge != 0)
}

// stepPixel produces one pixel of a visible line.
func (p *PPU) stepPixel() {
	x := int(p.Dot) - 1
	if !p.rendering() {
		p.countSprites(1)
		p.renderer.drawBlank(x, 1)
		return
	}
	var index uint8
	if p.shows(maskBackground, maskLeftBackground, x) {
		index = p.backgroundPixel()
	}
	if sprite, unit := p.stepSprites(); sprite != 0 && p.shows(maskSprites, maskLeftSprites, x) {
		if index != 0 && unit == 0 && p.ZeroLoaded && x != Width-1 {
			p.Status |= statusHit
		}
		if index == 0 || p.Units[unit].Attributes&attributeBehind == 0 {
			index = sprite
		}
	} else if p.renderer.extra.count > 0 {
		index = p.renderer.extraSpritePixel(x, index, p.now)
	}
	if p.renderer.drawing {
		p.renderer.pixels[p.renderer.place(x)] = p.renderer.colour(index)
	}
}
