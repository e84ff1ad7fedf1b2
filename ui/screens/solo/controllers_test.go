package solo_test

import (
	"sync/atomic"
	"testing"

	"twoup/emu"
	"twoup/play"
	"twoup/ui/screens/solo"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

func TestTheGameGetsTheMousesTravelAndNothingElse(t *testing.T) {
	game, err := play.Load("../../../testdata/cartridges/controllers.sfc", play.LoadOptions{})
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
