package uitest

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"

	"twoup/emu/emutest"
	"twoup/ui/input"
)

// ScreenshotsEnv names a folder in which Screenshot keeps its pictures.
const ScreenshotsEnv = "TWOUP_SCREENSHOTS"

// guest is a program in a process of its own, whose devices and screen are ours.
type guest struct {
	t       testing.TB
	process *exec.Cmd
	session *vmhost.GuestSession
	views   *json.Decoder
	screen  *ebiten.Image
	// sent is the devices' state as the guest knows it.
	sent input.Snapshot
}

// Real starts the program with its real window, input polling and drawing. The
// package's TestMain must call Main, and the test must not be parallel.
func Real(tb testing.TB, options Options) *Window {
	tb.Helper()
	NeedDisplay(tb)
	return newWindow(tb, options, func(options Options) backend { return startGuest(tb, options) })
}

// NeedDisplay must be called by a test that draws with Ebitengine.
func NeedDisplay(tb testing.TB) {
	tb.Helper()
	if errNoDisplay != nil {
		emutest.Missing(tb, errNoDisplay.Error())
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func startGuest(tb testing.TB, options Options) *guest {
	tb.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(tb, err)
	defer listener.Close()
	endpoint, err := vmhost.EndpointURLFromAddr(listener.Addr())
	must(tb, err)
	orders, err := json.Marshal(guestOrders{endpoint, options.DataDir, options.ROM})
	must(tb, err)
	program, err := os.Executable()
	must(tb, err)

	g := &guest{t: tb, process: exec.Command(program)}
	g.process.Env = append(os.Environ(), guestEnv+"="+string(orders), "TWOUP_LOOPBACK_ONLY=1")
	g.process.Stderr = tb.Output()
	output, err := g.process.StdoutPipe()
	must(tb, err)
	must(tb, g.process.Start())
	g.views = json.NewDecoder(output)

	must(tb, listener.SetDeadline(time.Now().Add(timeout)))
	conn, err := listener.Accept()
	must(tb, err)
	g.session, err = vmhost.NewGuestSession(conn, &vmhost.NewGuestSessionOptions{IdleTimeout: timeout})
	must(tb, err)
	g.screen = ebiten.NewImage(options.Size.X, options.Size.Y)
	must(tb, g.session.SetOutsideScreen(g.screen))
	return g
}

func (g *guest) update(devices *input.Snapshot) (view View) {
	g.sendKeys(devices.Keys, g.sent.Keys, g.session.PressKey)
	g.sendKeys(g.sent.Keys, devices.Keys, g.session.ReleaseKey)
	for _, r := range devices.Typed {
		g.session.TypeRune(r)
	}
	g.sendMouse(devices.Mouse)
	pads := make([]vmhost.GamepadState, len(devices.Pads))
	for i, pad := range devices.Pads {
		pads[i] = gamepadState(pad)
	}
	g.session.UpdateGamepads(pads)
	g.sent = input.Snapshot{Keys: slices.Clone(devices.Keys), Mouse: devices.Mouse}

	g.session.AdvanceTicks(1)
	if err := g.views.Decode(&view); err != nil {
		g.t.Fatalf("the window's process ended: %v; %v", err, g.session.Err())
	}
	g.session.WaitTicks()
	return view
}

func (g *guest) sendKeys(keys, except []input.Control, send func(ebiten.Key)) {
	for _, control := range keys {
		if !slices.Contains(except, control) {
			var key ebiten.Key
			must(g.t, key.UnmarshalText([]byte(control)))
			send(key)
		}
	}
}

func (g *guest) sendMouse(mouse input.Mouse) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	g.session.MoveCursor(mouse.X/scale, mouse.Y/scale)
	g.session.ScrollWheel(0, -mouse.Wheel)
	send := func(button ebiten.MouseButton, was, is bool) {
		if is && !was {
			g.session.PressMouseButton(button)
		} else if was && !is {
			g.session.ReleaseMouseButton(button)
		}
	}
	send(ebiten.MouseButtonLeft, g.sent.Mouse.Left, mouse.Left)
	send(ebiten.MouseButtonRight, g.sent.Mouse.Right, mouse.Right)
}

// gamepadState presents a pad. One without a mapping has twelve buttons and two axes.
func gamepadState(pad input.PadState) vmhost.GamepadState {
	sdlID, _, _ := strings.Cut(pad.Pad.Model, " ")
	state := vmhost.GamepadState{ID: ebiten.GamepadID(pad.Pad.ID), SDLID: sdlID, Name: pad.Pad.Name, Buttons: make([]bool, 12), Axes: make([]float64, 2)}
	holds := func(name string) bool { return slices.Contains(pad.Held, input.Control(name)) }
	for i := range state.Buttons {
		state.Buttons[i] = holds("button-" + strconv.Itoa(i))
	}
	for i := range state.Axes {
		if axis := "axis-" + strconv.Itoa(i); holds(axis + "-plus") {
			state.Axes[i] = 1
		} else if holds(axis + "-minus") {
			state.Axes[i] = -1
		}
	}
	if pad.Pad.Standard {
		state.StandardButtons = map[ebiten.StandardGamepadButton]vmhost.GamepadStandardButtonState{}
		for button, control := range input.StandardButtons {
			var pressure vmhost.GamepadStandardButtonState
			if holds(string(control)) {
				pressure = vmhost.GamepadStandardButtonState{Pressed: true, Value: 1}
			}
			state.StandardButtons[ebiten.StandardGamepadButton(button)] = pressure
		}
	}
	return state
}

func (g *guest) close() error {
	_ = g.session.Close() // the guest may have closed its end first
	wedged := time.AfterFunc(timeout, func() { _ = g.process.Process.Kill() })
	defer wedged.Stop()
	return g.process.Wait()
}

// Pixels is what a Real window shows.
func (w *Window) Pixels() *image.RGBA {
	w.t.Helper()
	g := w.backend.(*guest)
	if g.session.AdvanceFrame(); !g.session.WaitFrame() || !g.session.CompositeFrame() {
		w.t.Fatalf("the window drew no frame: %v", g.session.Err())
	}
	pixels := image.NewRGBA(g.screen.Bounds())
	g.screen.ReadPixels(pixels.Pix)
	return pixels
}

// Screenshot keeps a Real window's picture, for people to look at, if
// ScreenshotsEnv is set. Otherwise, and in a Headless window, it does nothing.
func (w *Window) Screenshot(name string) {
	w.t.Helper()
	folder := os.Getenv(ScreenshotsEnv)
	if _, isReal := w.backend.(*guest); !isReal || folder == "" {
		return
	}
	var file bytes.Buffer
	must(w.t, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, w.Pixels()))
	must(w.t, os.MkdirAll(folder, 0o755))
	must(w.t, os.WriteFile(filepath.Join(folder, name+".png"), file.Bytes(), 0o644))
}
