package input

import (
	"cmp"
	"math"
	"sync"

	"twoup/emu"
)

const (
	// staleFrames is how long buttons stay held without news from the window,
	// which some systems stop updating while it is dragged. It is not a time, so
	// that a stall of the whole program releases nothing.
	staleFrames = 15
	// autofireFrames is the length of each press and each gap: 15 a second.
	autofireFrames = 2
)

// Pointer is what the computer's mouse does as one player's gun, paddle or mouse.
type Pointer struct {
	// Player counts the people at this computer from 0.
	Player  int
	Buttons emu.PortInput
	// Aim is the result of emu.PointAt, or 0.
	Aim emu.PortInput
	// MovedX and MovedY are the dots travelled since the last Latch.Set.
	MovedX, MovedY float64
}

// Latch carries the players' buttons from the window's clock to the game's.
// The zero Latch is ready for use, by any goroutines.
type Latch struct {
	mu      sync.Mutex
	players [emu.MaxSeats]Held
	// unseen were pressed since the game last looked, so that a tap between
	// two frames is not lost.
	unseen [emu.MaxSeats]emu.Buttons
	// pointer's motion is all that the game has not been given yet.
	pointer Pointer
	// unseenClicks is like unseen, for the pointer's buttons.
	unseenClicks emu.PortInput
	// age counts the frames since Set.
	age int
	// autofireAge counts the frames for which each player has held autofire.
	autofireAge [emu.MaxSeats]int
}

// Set publishes what the players hold.
func (l *Latch) Set(players [emu.MaxSeats]Held, pointer Pointer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for i, held := range players {
		l.unseen[i] |= held.Buttons &^ l.players[i].Buttons
	}
	l.unseenClicks |= pointer.Buttons &^ l.pointer.Buttons
	// Motion must not pile up while the game is not looking.
	pointer.MovedX, pointer.MovedY = clampMotion(l.pointer.MovedX+pointer.MovedX), clampMotion(l.pointer.MovedY+pointer.MovedY)
	l.players, l.pointer, l.age = players, pointer, 0
}

// Input is the buttons for one frame.
func (l *Latch) Input() (input emu.Input) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.age++; l.age > staleFrames {
		clear(l.players[:])
		clear(l.unseen[:])
		l.pointer.Buttons, l.unseenClicks = 0, 0
	}
	for i, held := range l.players {
		buttons := held.Buttons | l.unseen[i]
		if l.autofireAge[i]/autofireFrames%2 == 0 {
			buttons |= held.Autofire
		}
		if l.autofireAge[i]++; held.Autofire == 0 {
			l.autofireAge[i] = 0
		}
		input.Ports[i], l.unseen[i] = emu.PortInput(buttons.WithoutOpposites()), 0
	}
	// The fractions of a dot are kept, so that a slow hand still moves the mouse.
	x, y := int8(l.pointer.MovedX), int8(l.pointer.MovedY)
	l.pointer.MovedX, l.pointer.MovedY = l.pointer.MovedX-float64(x), l.pointer.MovedY-float64(y)
	input.Ports[l.pointer.Player] |= l.pointer.Buttons | l.unseenClicks | cmp.Or(l.pointer.Aim, emu.MoveBy(x, y))
	l.unseenClicks = 0
	return input
}

func clampMotion(dots float64) float64 { return min(max(dots, -math.MaxInt8), math.MaxInt8) }
