package shell

import (
	"twoup/ui/input"
	"twoup/ui/widget"
)

// Screen is one entry of the Stack. It must be a pointer. A screen
// whose view is a widget.Page hides what is beneath it; any other view is drawn
// over that. Only the top screen gets input.
//
// A screen may also implement any of the other interfaces in this file. All
// their methods are called on the window's goroutine.
type Screen interface {
	// View describes the screen as it is now, or is nil if there is nothing to
	// draw. It is called after each event, after Refresh, and once a second.
	View() widget.Widget
}

// Ticker is a screen that watches something. Tick is called on every update,
// even while the screen is covered.
type Ticker interface{ Tick() }

// Closer is a screen that has something to end when it leaves the stack,
// which every screen does before the program ends.
type Closer interface{ Close() }

// DropTarget is a screen that takes files dropped on the window. They are
// asked from the top down, until one reports that it took the file.
type DropTarget interface{ Drop(path string) bool }

// Router is a screen that decides where input goes while it is on top.
type Router interface{ Route() Route }

// GameScreen is a screen that has the game's picture behind it, unless its view
// is a Page. It takes hotkeys while its Route is ToGame.
type GameScreen interface{ Hotkey(input.Function) }

// Route is where keys and pads go.
type Route uint8

// The routes. The mouse always goes to the widgets.
const (
	ToWidgets Route = iota // and the players' pads are neutral
	ToGame                 // and hotkeys to the screen
	ToBoth                 // so that people can try their buttons in a menu
	ToScreen               // which reads Shell.Devices itself
)
