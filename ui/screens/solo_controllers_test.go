package screens_test

import (
	"fmt"
	"image"
	"sync/atomic"
	"testing"

	"twoup/emu"
	"twoup/play"
	"twoup/ui/screens/solo"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

func TestTheGameGetsTheMousesTravelAndNothingElse(t *testing.T) {
	game, err := play.Load("../../testdata/cartridges/controllers.sfc", play.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	w := uitest.Headless(t, uitest.Options{})
	plug := func(choices *play.Choices) { choices.Controllers = &emu.Controllers{Port2: emu.DeviceMouse} }
	if err := play.ChoicesFile(w.Shell().Store, game.Info.SHA256).Update(plug); err != nil {
		t.Fatal(err)
	}
	var travelX, travelY atomic.Int64
	var clicked atomic.Bool
	// The pointer is far from the corner as the first picture appears, which is no motion.
	w.PointAt(widget.MinWidth/2, widget.MinHeight/2)
	solo.Play(w.Shell(), game.Wrapped(func(console emu.Console) emu.Console {
		return spy{console, func(_ emu.Console, in emu.Input) {
			x, y := in.Ports[1].Motion()
			travelX.Add(int64(x))
			travelY.Add(int64(y))
			clicked.Store(clicked.Load() || in.Ports[1]&emu.PointerPrimary != 0)
		}}
	}))
	w.AwaitFrames(2)
	w.PointAt(widget.MinWidth/2, widget.MinHeight/4)
	w.HoldMouse()
	w.Await("the click", clicked.Load)
	// A quarter of the window's height is a quarter of 224 lines.
	if x, y := travelX.Load(), travelY.Load(); x != 0 || y < -56 || y > -55 {
		t.Errorf("the mouse moved by %d, %d", x, y)
	}
}

func TestThePaddleFollowsThePointerAndStopsAtEitherEnd(t *testing.T) {
	game, err := play.Load("../../testdata/cartridges/nes/controllers.nes", play.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	// The picture is about 585 pixels wide, in the middle of the window.
	w := uitest.Headless(t, uitest.Options{Size: image.Pt(1000, 448)})
	plug := func(choices *play.Choices) { choices.Controllers = &emu.Controllers{Port2: emu.DevicePaddle} }
	if err := play.ChoicesFile(w.Shell().Store, game.Info.SHA256).Update(plug); err != nil {
		t.Fatal(err)
	}
	var latest atomic.Uint32
	solo.Play(w.Shell(), game.Wrapped(func(console emu.Console) emu.Console {
		return spy{console, func(_ emu.Console, in emu.Input) { latest.Store(uint32(in.Ports[1])) }}
	}))
	w.AwaitFrames(2)
	await := func(want emu.PortInput) {
		t.Helper()
		w.Await(fmt.Sprintf("the input $%08X", want), func() bool { return emu.PortInput(latest.Load()) == want })
	}
	for _, at := range []struct {
		x, y float64
		want uint8
	}{{501, 10, 128}, {5, 200, 0}, {355, 440, 64}, {995, 200, 255}} {
		w.PointAt(at.x, at.y)
		await(emu.PointAt(at.want, 0))
	}
	w.HoldMouse()
	await(emu.PointAt(255, 0) | emu.PointerPrimary)
}
