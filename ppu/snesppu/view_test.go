package snesppu

import (
	"bytes"
	"fmt"
	"testing"

	"twoup/emu"
)

// middle cuts the margins off a picture.
func middle(p emu.Picture) emu.Picture {
	margin := p.Viewport.Margin()
	density := p.Width / (screenWidth + 2*margin)
	cut := emu.Picture{Width: screenWidth * density, Height: p.Height}
	for y := range p.Height {
		cut.Pixels = append(cut.Pixels, p.Pixels[y*p.Width+margin*density:][:cut.Width]...)
	}
	return cut
}

func TestViewsLeaveTheStateAndTheUsualScreenAlone(t *testing.T) {
	plain, wide, hd := New(emu.NTSC, false), New(emu.NTSC, false), New(emu.NTSC, false)
	for seed := range uint64(64) {
		view := emu.View{Viewport: emu.Wide + emu.Viewport(seed/8%2), Confined: emu.Layers(seed*7) & emu.AllLayers}
		wide.SetView(view)
		view.Mode7Scale = 2 + int(seed%3)
		hd.SetView(view)
		for _, p := range []*PPU{plain, wide, hd} {
			scramble(p, seed, uint8(seed%8))
			p.Write(regSETINI, p.Registers.SETINI&^setiniInterlace, 0)
			runFrame(p, true, randomWrites(seed)...)
		}
		if want := snapshot(plain); !bytes.Equal(snapshot(wide), want) || !bytes.Equal(snapshot(hd), want) {
			t.Fatalf("seed %d: a view changed the state", seed)
		}
		got, want := middle(wide.Picture()), plain.Picture()
		for y := 0; y < got.Height && got.Width == want.Width && got.Width > screenWidth; y++ {
			got.Pixels[y*got.Width] = want.Pixels[y*got.Width] // its math comes from the margin
		}
		if err := differingPixel(got, want); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestWideViewportExtendsLayersThatAreNotConfined(t *testing.T) {
	margin := emu.Wide.Margin()
	for confined, want := range map[emu.Layers][2]int{0: {8, 129}, 0x01: {0, 129}, 0x10: {8, 1}} {
		r, what := newRig(t, 1), "confining "+confined.String()
		r.SetView(emu.View{Viewport: emu.Wide, Confined: confined})
		r.setTile(tilesOf(bg1), 4, 0, func(x, _ int) int { return x + 1 })
		r.setTile(0, 4, 0, solid(1))
		r.setSprite(0, 256-16, 20, 0, 0x30)
		r.setSprite(1, 8, 20, 0, 0x30)
		r.setHighBits(0, 0b0101)
		r.set(regTM, 0x11)
		r.show()
		r.wantColors(what, margin-1, 0, want[0], 1)
		r.wantColors(what+", left sprite", margin-16, 20, want[1])
		r.wantColors(what+", right sprite", margin+264, 20, want[1])
	}
}

func TestWindowAtTheScreensEdgeTakesTheMargin(t *testing.T) {
	r := newRig(t, 1)
	r.SetView(emu.View{Viewport: emu.UltraWide})
	r.setTile(tilesOf(bg1), 4, 0, solid(1))
	r.set(regTM, 1, regTMW, 1, regW12SEL, 2, regWH0, 0, regWH0+1, 254)
	r.show()
	r.wantColors("left margin", 0, 0, 0)
	r.wantColors("right margin", 96+254, 0, 0, 1, 1)
}

func TestHDMode7OnlyEnlargesAFieldThatIsNotScaled(t *testing.T) {
	for seed := range uint64(24) {
		var pictures [2]emu.Picture
		scale := 2 + int(seed%3)
		for i, scale := range []int{1, scale} {
			r := rig{New(emu.NTSC, false), t}
			r.SetView(emu.View{Viewport: emu.Viewport(seed / 3 % 3), Mode7Scale: scale})
			scramble(r.PPU, seed, 7)
			for element, value := range []int{0x100, 0, 0, 0x100} {
				r.setWord(regM7A+uint8(element), value)
			}
			r.set(regMOSAIC, 0, regSETINI, setiniEXTBG, regTM, r.Registers.TM|1)
			// VRAM changes under the lines above, and the lines below are not Mode 7.
			r.show(write{150, 1200, regINIDISP, 0x80}, write{151, 0, regVMDATAL, 1}, write{151, 0, regBGMODE, 1}, write{152, 0, regINIDISP, 15})
			pictures[i] = r.Picture()
		}
		plain := pictures[0]
		want := emu.Picture{Width: plain.Width * scale, Height: plain.Height * scale}
		for i := range want.Width * want.Height {
			want.Pixels = append(want.Pixels, plain.Pixels[i/want.Width/scale*plain.Width+i%want.Width/scale])
		}
		if err := differingPixel(pictures[1], want); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestHDMode7ShowsThePixelsThatAReductionSkips(t *testing.T) {
	r := mode7Rig(t)
	r.setWord(regM7A, 0x200)
	r.setWord(regM7A+3, 0x200)
	r.show()
	r.wantColors("plain", 0, 0, 1, 3, 5)
	r.SetView(emu.View{Mode7Scale: 2})
	r.show()
	r.wantColors("HD", 0, 0, 1, 2, 3, 4)
	r.wantColors("HD", 0, 1, 9, 10, 11, 12)
}

func TestPerspectiveIsSmoothedButNotAcrossASplit(t *testing.T) {
	// Two views of 100 lines each, whose scale falls with the distance from a horizon.
	exact := func(y int) int64 { return 9000 * curveOne / int64(y%100+60) }
	run := make([]hdLine, 200)
	for y := range run {
		run[y].M7[0] = uint16((exact(y) + curveOne/2) / curveOne)
	}
	var rounded, smoothed int64
	for y := range run {
		miss := fitMatrix(run, y)[0].at(0) - exact(y)
		if miss = max(miss, -miss); miss > 2*curveOne {
			t.Errorf("line %d is off by %d/%d", y, miss, curveOne)
		}
		plain := matrixElement(&run[y], 0) - exact(y)
		rounded, smoothed = rounded+max(plain, -plain), smoothed+miss
	}
	if smoothed > rounded*2/3 {
		t.Errorf("the error falls only from %d to %d", rounded, smoothed)
	}
}

func BenchmarkHDMode7(b *testing.B) {
	for scale := 2; scale <= emu.MaxMode7Scale; scale++ {
		b.Run(fmt.Sprint(scale, "x"), func(b *testing.B) {
			p := busyScene(7)
			p.SetView(emu.View{Viewport: emu.Wide, Mode7Scale: scale})
			for b.Loop() {
				runFrame(p, true)
			}
		})
	}
}
