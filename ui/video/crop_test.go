package video

import (
	"image"
	"testing"

	"twoup/emu"
)

func TestACropHidesEdgesOfOneConsoleAndKeepsThePixelsShape(t *testing.T) {
	options := DefaultOptions()
	options.Aspect, options.SNESCrop = FourByThree, Crop{Top: 4, Bottom: 1000, Left: 8, Right: -3}
	window := image.Pt(10000, 1880)

	hires := &Frame{Picture: emu.Picture{Width: 512, Height: 448}, System: emu.SNES, Region: emu.NTSC}
	at := options.Place(hires, window)
	// 188 lines of 10 pixels, and 248 of the 256 dots that are as wide as 224 × 4/3 lines.
	if want := image.Rect(16, 8, 512, 448-2*MaxCrop); at.Source != want || at.Target.Size() != image.Pt(2893, 1880) {
		t.Errorf("%v is shown in %v", at.Source, at.Target.Size())
	}
	nes := &Frame{Picture: emu.Picture{Width: 256, Height: 240}, System: emu.NES, Region: emu.NTSC}
	if got := options.Place(nes, window).Source; got != image.Rect(0, 8, 256, 232) {
		t.Errorf("an NES game shows %v", got)
	}
}
