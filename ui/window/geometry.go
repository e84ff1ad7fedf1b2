package window

import (
	"os"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"twoup/ui/settings"
	"twoup/ui/widget"
)

// The first window shows a cropped NTSC picture at three times its height.
const defaultWidth, defaultHeight = 896, 672

// isGamingSession reports whether twoup runs as on a Steam Deck, where a window
// is only stretched over the screen.
func isGamingSession() bool { return os.Getenv("XDG_CURRENT_DESKTOP") == "gamescope" }

func listMonitors() (monitors []*ebiten.MonitorType, names []string) {
	monitors = ebiten.AppendMonitors(nil)
	for _, monitor := range monitors {
		names = append(names, monitor.Name())
	}
	return monitors, names
}

// monitorOrdinal counts the monitors before names[at] that have the same name.
func monitorOrdinal(names []string, at int) (ordinal int) {
	for _, name := range names[:at] {
		if name == names[at] {
			ordinal++
		}
	}
	return ordinal
}

// findMonitor is the index of the monitor that the window was on, or else of
// the first with its name, or -1.
func findMonitor(names []string, was settings.Window) int {
	for at, name := range names {
		if name == was.Monitor && monitorOrdinal(names, at) == was.MonitorOrdinal {
			return at
		}
	}
	return slices.Index(names, was.Monitor)
}

// restoreGeometry puts the window where it was last, as far as today's monitors allow.
func restoreGeometry(was settings.Window) {
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowSizeLimits(widget.MinWidth/2, widget.MinHeight/2, -1, -1)
	ebiten.SetFullscreen(was.Fullscreen)

	monitor, sameMonitor := ebiten.Monitor(), false
	monitors, names := listMonitors()
	if at := findMonitor(names, was); at >= 0 {
		monitor, sameMonitor = monitors[at], true
		ebiten.SetMonitor(monitor)
	}
	if monitor == nil {
		return // there is no display, which RunGame will explain
	}
	width, height := was.Width, was.Height
	if width <= 0 || height <= 0 {
		width, height, sameMonitor = defaultWidth, defaultHeight, false
	}
	if roomX, roomY := monitor.Size(); roomX > 0 && roomY > 0 {
		width, height = min(width, roomX), min(height, roomY)
		if sameMonitor {
			ebiten.SetWindowPosition(min(max(was.X, 0), roomX-width), min(max(was.Y, 0), roomY-height))
		}
	}
	ebiten.SetWindowSize(width, height)
	if was.Maximized {
		ebiten.MaximizeWindow()
	}
}

// hideUntilReady saves a tenth of a second under X11. Once Ebitengine has shown a
// window it sets the same size again, for some window managers' sake, and waits
// that long for a change. So the window opens a pixel short, and reveal does the
// same with a change that does come.
func hideUntilReady(was settings.Window) (reveal func()) {
	if !usesX11 || was.Fullscreen || was.Maximized {
		return func() {}
	}
	width, height := ebiten.WindowSize()
	ebiten.SetWindowVisible(false)
	ebiten.SetWindowSize(width, height-1)
	return func() {
		ebiten.SetWindowVisible(true)
		ebiten.SetWindowSize(width, height)
	}
}

// recordGeometry notes where the window is, keeping the size to return to
// while it is fullscreen, maximised or minimised.
func recordGeometry(into *settings.Window) {
	if into.Fullscreen = ebiten.IsFullscreen(); into.Fullscreen || ebiten.IsWindowMinimized() {
		return
	}
	if into.Maximized = ebiten.IsWindowMaximized(); into.Maximized {
		return
	}
	monitors, names := listMonitors()
	if at := slices.Index(monitors, ebiten.Monitor()); at >= 0 {
		into.Monitor, into.MonitorOrdinal = names[at], monitorOrdinal(names, at)
	}
	into.X, into.Y = ebiten.WindowPosition()
	into.Width, into.Height = ebiten.WindowSize()
}
