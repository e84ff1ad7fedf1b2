// Package window is the desktop program: it opens the Ebitengine window, feeds
// the shell with the devices' state, and draws what the shell lays out.
package window

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"strings"

	"golang.org/x/image/draw"

	"github.com/hajimehoshi/ebiten/v2"

	"twoup/assets"
	"twoup/lobbyclient"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/screens/home"
	"twoup/ui/screens/lobby"
	"twoup/ui/screens/solo"
	"twoup/ui/screens/watch"
	"twoup/ui/shell"
	"twoup/ui/sound"
)

// ErrNoDisplay is why Run fails where no window can be opened.
var ErrNoDisplay = errors.New("there is no display to open a window on")

const usesX11 = runtime.GOOS != "windows" && runtime.GOOS != "darwin"

// Start opens the first screen, over the home screen.
type Start func(*shell.Shell)

// Home starts on the home screen.
func Home() Start { return func(*shell.Shell) {} }

// Play starts in a game.
func Play(game *play.Game) Start { return func(sh *shell.Shell) { solo.Play(sh, game.ByFileName()) } }

// Open starts as if a file had been dropped on the home screen.
func Open(path string) Start { return func(sh *shell.Shell) { sh.Screens.Drop(path) } }

// Host starts in a new room.
func Host(options lobbyclient.HostOptions, flags lobbyclient.Preferences) Start {
	return func(sh *shell.Shell) { lobby.Host(sh, options, flags) }
}

// Join starts on the way into a room. game may be nil.
func Join(game *play.Game, options play.JoinOptions, target string, flags lobbyclient.Preferences) Start {
	return func(sh *shell.Shell) { lobby.Join(sh, game, options, target, flags) }
}

// Replay starts in a recorded match. game may be nil.
func Replay(replay *saves.Replay, game *play.Game) Start {
	return func(sh *shell.Shell) { watch.Play(sh, replay, game) }
}

// Run shows the window until the player closes it or ctx ends. It must be
// called from the main goroutine, and only once.
func Run(ctx context.Context, store *saves.Store, start Start) error {
	if usesX11 && os.Getenv("DISPLAY") == "" {
		return ErrNoDisplay
	}
	var sh *shell.Shell
	speaker := sound.NewOutput(func(message string) { sh.Toasts.ShowAbout("sound device", message) })
	sh, err := NewShell(store, shell.System{Speaker: speaker, Clipboard: systemClipboard{}, SystemFonts: true, SystemDialogs: true})
	if err != nil {
		return err
	}
	if window := &sh.Settings.Window; window.Width == 0 && isGamingSession() {
		window.Fullscreen = true
	}
	defer context.AfterFunc(ctx, func() { sh.Tasks.Post(sh.Screens.Quit) })()
	return errors.Join(Show(sh, start, nil), sh.Close())
}

// NewShell returns the program's screens, at the home screen.
func NewShell(store *saves.Store, system shell.System) (*shell.Shell, error) {
	sh, err := shell.New(store, system)
	if err == nil {
		sh.Screens.Push(home.New(sh))
	}
	return sh, err
}

// Remote is a process that stands in for the display and the input devices,
// through Ebitengine's package vmhost.
type Remote struct {
	Endpoint string
	// Observe is called after each update.
	Observe func(*shell.Shell) error
}

// Show runs a shell in the window, or on a remote unless that is nil.
func Show(sh *shell.Shell, start Start, remote *Remote) error {
	l, err := newLoop(sh, start)
	if err != nil {
		return err
	}
	defer l.awake.Set(false)
	if remote != nil {
		l.observe = remote.Observe
		return ebiten.RunGameWithOptions(l, &ebiten.RunGameOptions{VMGuestEndpoint: remote.Endpoint})
	}
	runInBackground()
	ebiten.SetWindowIcon([]image.Image{smallIcon()})
	restoreGeometry(sh.Settings.Window)
	l.reveal = hideUntilReady(sh.Settings.Window)
	err = ebiten.RunGameWithOptions(l, &ebiten.RunGameOptions{X11ClassName: programName, X11InstanceName: programName})
	if err != nil && !l.started {
		return startError(err)
	}
	return err
}

// startError explains why Ebitengine did not start. It gives up when it cannot
// read the pads, too, and only the text of its error tells that apart.
func startError(err error) error {
	switch {
	case !strings.Contains(err.Error(), "gamepad:"):
		return fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	case strings.Contains(err.Error(), "Inotify"):
		return fmt.Errorf("the window cannot open, because the system allows no more programs to watch for pads: "+
			"close some, or raise fs.inotify.max_user_instances and max_user_watches (%w)", err)
	default:
		return fmt.Errorf("the window cannot open, because a pad cannot be read: unplug it and try again (%w)", err)
	}
}

// smallIcon is as large as a title bar or task switcher shows. Ebitengine hands
// an icon over pixel by pixel, before the first frame.
func smallIcon() image.Image {
	icon := image.NewRGBA(image.Rect(0, 0, 64, 64))
	draw.BiLinear.Scale(icon, icon.Rect, assets.Icon(), assets.Icon().Bounds(), draw.Src, nil)
	return icon
}
