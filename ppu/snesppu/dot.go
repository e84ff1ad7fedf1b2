package snesppu

import (
	"twoup/emu"
	"twoup/ppu/snesppu/raster"
)

// dotRenderer works out one dot at a time, as the hardware documents describe it. It
// is the model that the renderer must match, and it tells which colour the chip
// is reading when the CPU gets in its way.
type dotRenderer struct {
	*registers
	position
	memory  *raster.Memory
	cgram   *[256]uint16
	sprites *spriteRow
}

// texel is a layer's pixel. Its depth is 0 where there is none.
type texel struct{ index, depth uint8 }

// dot is the front pixel of each screen, and what the colour window says there.
type dot struct {
	main, sub    texel
	black, plain bool
}

func (p *PPU) dotRenderer(sprites *spriteRow) dotRenderer {
	d := dotRenderer{&p.Registers, position{}, &p.VRAM, &p.CGRAM, sprites}
	p.locateBeam(&d.position)
	return d
}

// colorInUse is the palette entry of dot x of this line. It fetches the sprites
// anew, since a hidden frame has not kept them.
func (p *PPU) colorInUse(x int) uint8 {
	var row spriteRow
	p.fetchSprites(&row, uint8(p.Beam.Line-1), 0)
	d := p.dotRenderer(&row)
	return d.front(x, 1, d.TM, d.TMW).index
}

func (p *PPU) drawDots(row []emu.Pixel, from, to int) {
	d := p.dotRenderer(&p.renderer.sprites)
	before := d.dot(from - 1)
	for x := from; x < to; x++ {
		here := d.dot(x)
		right := d.output(here.main, here.sub, here)
		switch {
		case len(row) == screenWidth:
			row[x] = right
		case d.hiRes():
			row[2*x], row[2*x+1] = d.output(here.sub, before.main, before), right
		default:
			row[2*x], row[2*x+1] = right, right
		}
		before = here
	}
}

// dot gives backdrop, outside the colour window, left of the screen.
func (d *dotRenderer) dot(x int) dot {
	main, sub, inside := texel{depth: backdropDepth}, texel{depth: backdropDepth}, false
	if x >= 0 && d.brightness() > 0 {
		main, sub, inside = d.front(x, 1, d.TM, d.TMW), d.front(x, 0, d.TS, d.TSW), d.inWindow(colorWindow, x)
	}
	choices := [4]bool{false, !inside, inside, true}
	return dot{main: main, sub: sub, black: choices[d.CGWSEL>>6], plain: choices[d.CGWSEL>>4&3]}
}

// front is a screen's foremost pixel, in the left (0) or right (1) half of a dot.
func (d *dotRenderer) front(x, half int, layers, windowed uint8) texel {
	front := texel{depth: backdropDepth}
	layers &= d.present()
	for l := bg1; l <= sprites; l++ {
		if layers&l.bit() == 0 || windowed&l.bit() != 0 && d.inWindow(l, x) {
			continue
		}
		if t := d.texel(l, x, half); t.depth > front.depth {
			front = t
		}
	}
	return front
}

func (d *dotRenderer) inWindow(l layer, x int) bool {
	selection := d.WSEL[l/2] >> (l % 2 * 4)
	one := (int(d.WH[0]) <= x && x <= int(d.WH[1])) != (selection&1 != 0)
	two := (int(d.WH[2]) <= x && x <= int(d.WH[3])) != (selection&4 != 0)
	if useOne, useTwo := selection&2 != 0, selection&8 != 0; !useOne || !useTwo {
		return useOne && one || useTwo && two
	}
	return [4]bool{one || two, one && two, one != two, one == two}[d.WLOG[l/4]>>(l%4*2)&3]
}

func (d *dotRenderer) texel(l layer, x, half int) texel {
	if l == sprites {
		return d.spriteTexel(x)
	}
	if d.mosaic(l) {
		x, half = x-x%d.mosaicSize(), 0
	}
	if d.mode() == 7 {
		return d.mode7Texel(l, x)
	}
	return d.tileTexel(l, x, half)
}

// planeBits picks pixel x out of a word that holds two planes.
func planeBits(planes uint16, x int) uint8 { return uint8(planes>>(7-x)&1 | planes>>(15-x)&1<<1) }

func (d *dotRenderer) spriteTexel(x int) texel {
	for i := d.sprites.count - 1; i >= 0; i-- {
		s := &d.sprites.slivers[i]
		column := x - int(s.x)
		if column < 0 || column > 7 {
			continue
		}
		if s.Sliver&raster.SliverMirrored != 0 {
			column = 7 - column
		}
		if pixel := planeBits(s.planes[0], column) | planeBits(s.planes[1], column)<<2; pixel != 0 {
			return texel{uint8(s.Sliver>>raster.SliverPaletteShift) + pixel, uint8(s.Sliver >> raster.SliverDepthShift)}
		}
	}
	return texel{}
}

func (d *dotRenderer) tileTexel(bg layer, x, half int) texel {
	scrollX, scrollY := d.columnScroll(d.memory, bg, (x+int(d.HOFS[bg]&7))/8)
	x += scrollX
	y := d.backgroundLine(bg, d.position) + scrollY
	layout := d.tileMap(bg)
	entry := int(d.memory.Words[layout.entryAddress(x/8, y)])

	width, height := 8<<layout.columns, 8<<layout.rows
	if d.wideTiles() {
		x, width = 2*x+half, 16
	}
	x, y = x&(width-1), y&(height-1)
	if entry&entryMirrorX != 0 {
		x = width - 1 - x
	}
	if entry&entryMirrorY != 0 {
		y = height - 1 - y
	}
	planes := int(modes[d.mode()][bg].planes)
	address := int(d.tileBase(bg)) + (entry+x/8+y/8*16)&entryTile*4*planes + y%8
	var pixel uint8
	for plane := 0; plane < planes; plane += 2 {
		pixel |= planeBits(d.memory.Words[(address+4*plane)&0x7FFF], x%8) << plane
	}
	if pixel == 0 {
		return texel{}
	}

	palette := uint8(entry >> 10 & 7)
	t := texel{pixel + palette<<planes, d.depths(bg)[bit(entry&entryPriority != 0)]}
	if d.mode() == 0 {
		t.index += 32 * uint8(bg)
	} else if t.depth&tagDirectColor != 0 {
		t.depth += palette
	}
	return t
}

func (d *dotRenderer) mode7Texel(bg layer, dotX int) texel {
	x, y := d.playfieldPoint(dotX, &d.position)
	x, y = x>>8, y>>8
	tile := d.memory.Words[y>>3&127*128+x>>3&127] & 0xFF
	if d.M7SEL&m7selBounded != 0 && (x < 0 || x > 1023 || y < 0 || y > 1023) {
		if d.M7SEL&m7selOuterTile == 0 {
			return texel{}
		}
		tile = 0
	}
	pixel := uint8(d.memory.Words[int32(tile)*64+y&7*8+x&7] >> 8)
	t := texel{pixel, d.depths(bg)[pixel>>7]}
	if bg == bg2 {
		t.index &= 0x7F
	}
	if t.index == 0 {
		return texel{}
	}
	return t
}

func (d *dotRenderer) color(t texel) raster.Color {
	if t.depth&tagDirectColor != 0 {
		return direct(t.index, t.depth&7)
	}
	return unpack(d.cgram[t.index])
}

// output applies the colour math that a dot calls for, then the brightness.
func (d *dotRenderer) output(first, other texel, rule dot) emu.Pixel {
	a, b := d.color(first), unpack(d.FixedColor)
	math := !rule.plain && d.mathTags()>>(rule.main.depth&15)&1 != 0
	halve := d.CGADSUB&cgadsubHalve != 0
	if rule.black {
		a, halve = 0, false
	}
	if d.CGWSEL&cgwselSubScreen != 0 {
		if rule.sub.depth == backdropDepth {
			halve = false
		} else {
			b = d.color(other)
		}
	}
	channel := func(shift int) uint8 {
		intensity, operand := int(a>>shift&31), int(b>>shift&31)
		if d.CGADSUB&cgadsubSubtract != 0 {
			operand = -operand
		}
		if math {
			intensity = min(max(intensity+operand, 0)>>bit(halve), 31)
		}
		return levels[d.brightness()][intensity]
	}
	return emu.RGB(channel(0), channel(8), channel(16))
}
