package window

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"
	"runtime/debug"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"twoup/emu"
	"twoup/emu/plaintext"
	"twoup/play"
	"twoup/ui/awake"
	"twoup/ui/input"
	"twoup/ui/paint"
	"twoup/ui/shell"
	"twoup/ui/video"
)

const (
	programName = "twoup"
	// stillAfter is how long a game's picture must stand still before the
	// window stops presenting it on every refresh.
	stillAfter = 250 * time.Millisecond
	// Play makes little garbage, so collecting it early costs nothing. By default
	// it could pile up as high as the rewind history.
	gcPercent = 25
)

// loop is the ebiten.Game. Games run on their own clock: Update only publishes
// input, and Draw shows the newest picture.
type loop struct {
	shell   *shell.Shell
	start   Start
	started bool
	// reveal shows a window that was opened hidden.
	reveal  func()
	observe func(*shell.Shell) error
	epoch   time.Time
	// drawErr is a panic in Draw, for the next Update to end the program with.
	drawErr    error
	poller     input.Poller
	display    shell.Display
	throttle   throttle
	awake      awake.Keeper
	fullscreen fullscreenSync

	widgets *paint.Renderer
	game    *video.Renderer
	// drawn is what was last presented.
	drawn       drawing
	gameMovedAt time.Time

	// What the system has been told, which is costly to ask it.
	title       string
	cursorShape ebiten.CursorShapeType
	cursorMode  ebiten.CursorModeType
}

type drawing struct {
	serial  int
	size    image.Point
	options video.Options
}

func newLoop(sh *shell.Shell, start Start) (*loop, error) {
	widgets, err := paint.NewRenderer(sh.Layout.Typesetter())
	if err != nil {
		return nil, err
	}
	game := video.NewRenderer(&sh.Frontend.Feed)
	ebiten.SetWindowTitle(programName)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetRunnableOnUnfocused(true)
	ebiten.SetWindowClosingHandled(true)
	fullscreen := fullscreenSync{get: ebiten.IsFullscreen, agreed: sh.Settings.Window.Fullscreen, observed: sh.Settings.Window.Fullscreen}
	fullscreen.set = func(on bool) {
		recordGeometry(&sh.Settings.Window)
		ebiten.SetFullscreen(on)
	}
	return &loop{shell: sh, start: start, poller: input.Poller{Config: &sh.Settings.Input}, reveal: func() {}, epoch: time.Now(), widgets: widgets, game: game, fullscreen: fullscreen}, nil
}

// Layout is never called, since there is LayoutF.
func (l *loop) Layout(width, height int) (int, int) { return width, height }

// LayoutF gives the screen one pixel for each of the display's.
func (l *loop) LayoutF(width, height float64) (float64, float64) {
	scale := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		scale = monitor.DeviceScaleFactor()
	}
	width, height = max(1, math.Round(width*scale)), max(1, math.Round(height*scale))
	l.display = shell.Display{Size: image.Pt(int(width), int(height)), DeviceScale: scale}
	return width, height
}

func (l *loop) Update() (err error) {
	sh, now := l.shell, time.Now()
	if l.drawErr != nil {
		return l.drawErr
	}
	defer l.recoverPanic(&err)
	if !l.started {
		l.started = true
		l.start(sh)
		l.reveal()
		debug.SetGCPercent(gcPercent)
	}
	if l.gameIsMoving() {
		sh.Frontend.Presented(now)
	} else {
		sh.Frontend.Interrupt()
	}
	if path := droppedPath(); path != "" {
		sh.Screens.Drop(path)
	}
	snapshot := l.poller.Poll()
	sh.Update(now.Sub(l.epoch), l.display, snapshot)
	if l.observe != nil {
		if err := l.observe(sh); err != nil {
			return err
		}
	}
	if ebiten.IsWindowBeingClosed() {
		sh.AskToQuit()
	}
	if !sh.Screens.Running() {
		recordGeometry(&sh.Settings.Window)
		l.throttle.setPoll(0)
		return ebiten.Termination
	}
	l.updateWindow()
	if l.observe == nil {
		l.awake.Set(l.gameIsMoving() || sh.Game().AwaitsPlayers)
	}
	l.throttle.update(l.gameIsMoving() || !snapshot.Idle(), len(snapshot.Pads) > 0)
	return nil
}

// recoverPanic has a panic in a screen end the program in order, with the game saved.
func (l *loop) recoverPanic(into *error) {
	cause := recover()
	if cause == nil {
		return
	}
	report := fmt.Sprintf("twoup crash report\n\nprogram: %s\n\n%v\n\n%s", play.Version(), cause, debug.Stack())
	if path, err := l.shell.Store.WriteReport("crash", report); err != nil {
		*into = fmt.Errorf("the window failed: %s", report)
	} else {
		*into = fmt.Errorf("the window failed (%s); the details are in %s", plaintext.Line(fmt.Sprint(cause), 80), path)
	}
}

func (l *loop) gameIsMoving() bool { return time.Since(l.gameMovedAt) < stillAfter }

// Draw paints the widgets, which stay on their canvas until they change.
func (l *loop) Draw(canvas *ebiten.Image) {
	defer l.recoverPanic(&l.drawErr)
	picture := l.shell.Layout.Picture()
	if (picture.Game || !picture.Preview.Empty()) && l.fetchGame() {
		l.gameMovedAt = time.Now()
	}
	wanted := drawing{picture.Serial, canvas.Bounds().Size(), l.shell.Settings.Picture}
	switch {
	case wanted != l.drawn:
		l.drawn = wanted
		canvas.Clear()
		l.widgets.Draw(canvas, picture.Ops)
	case l.gameIsMoving():
		// Ebitengine presents a frame, and so waits for the display, only if the
		// canvas was drawn on. A moving game needs that on every refresh.
		l.widgets.Touch(canvas)
	}
}

// fetchGame reports whether the game has a new picture. Where no display paces
// the loop it waits for one, or it would take a whole core to draw the old again.
func (l *loop) fetchGame() bool {
	const poll, longestWait = time.Millisecond, 20 * time.Millisecond
	start := time.Now()
	waits := l.gameIsMoving() && l.shell.Frontend.Unsteady(start)
	for !l.game.Fetch() {
		if !waits || time.Since(start) > longestWait {
			return false
		}
		time.Sleep(poll)
	}
	return true
}

// DrawFinalScreen puts the game straight on the screen, under any widgets. That
// saves a pass over every pixel, which a weak or software renderer feels.
func (l *loop) DrawFinalScreen(screen ebiten.FinalScreen, canvas *ebiten.Image, geoM ebiten.GeoM) {
	defer l.recoverPanic(&l.drawErr)
	picture := l.shell.Layout.Picture()
	area := picture.Preview
	if picture.Game {
		area = screen.Bounds()
	}
	if !area.Empty() {
		screen.Fill(color.Black)
		l.game.Draw(screen, area, l.drawn.options)
	}
	if len(picture.Ops) > 0 {
		ebiten.DefaultDrawFinalScreen(screen, canvas, geoM)
	}
}

// updateWindow brings the title, fullscreen and cursor in line with the shell.
func (l *loop) updateWindow() {
	sh := l.shell
	if l.title != sh.Title {
		title := programName
		if l.title = sh.Title; l.title != "" {
			title = plaintext.Line(l.title, 120) + " – " + programName
		}
		ebiten.SetWindowTitle(title)
	}
	if was := sh.Settings.Window.Fullscreen; l.observe == nil {
		if sh.Settings.Window.Fullscreen = l.fullscreen.update(was, time.Now()); sh.Settings.Window.Fullscreen != was {
			sh.Refresh()
		}
	}
	l.showCursor()
}

// showCursor makes the pointer a crosshair for a gun or a paddle, and captures it
// for a mouse, whose travel must not end at the edge of the screen.
func (l *loop) showCursor() {
	sh := l.shell
	shape, mode := ebiten.CursorShapeDefault, ebiten.CursorModeVisible
	switch device := sh.Input.MouseDevice(); {
	case device == emu.DeviceMouse:
		mode = ebiten.CursorModeCaptured
	case device != emu.DevicePad:
		shape = ebiten.CursorShapeCrosshair
	case sh.Input.Route() == shell.ToGame && !sh.Input.PointerActive():
		mode = ebiten.CursorModeHidden
	}
	if shape != l.cursorShape || mode != l.cursorMode {
		l.cursorShape, l.cursorMode = shape, mode
		ebiten.SetCursorShape(shape)
		ebiten.SetCursorMode(mode)
	}
}

// droppedPath is the first file or folder dropped on the window in this update.
func droppedPath() string {
	dropped := ebiten.DroppedFiles()
	if dropped == nil {
		return ""
	}
	entries, _ := fs.ReadDir(dropped, ".") // whatever could be listed is still of use
	for _, entry := range entries {
		if file, ok := entry.(ebiten.AbsPather); ok {
			return file.AbsPath()
		}
	}
	return ""
}
