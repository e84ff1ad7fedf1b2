package session_test

import (
	"errors"
	"slices"
	"sync"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/rollback"
	"twoup/netplay/room"
	"twoup/netplay/session"
)

// toyGame is a game that stores everything in memory, and can misbehave.
type toyGame struct {
	game room.Game
	save []byte
	// ramSize is of a cartridge RAM that is large enough to need a transfer.
	ramSize int
	// bulk is how many more bytes the state has than a Toy's.
	bulk int

	mu sync.Mutex
	// tamper, unless nil, is called before each frame of a match, and with -1 at boot.
	tamper  func(toy *emutest.Toy, frame int)
	booted  emu.Config
	inputs  []emu.Input // the confirmed ones of the latest match
	reports []string
	slots   [session.SlotCount]*emu.StateFile
}

func newToyGame(title string) *toyGame {
	info := emutest.NewToy(title).Info()
	return &toyGame{game: room.Game{
		Title: title, System: info.System, SHA256: info.SHA256, Machine: emu.Machine{Region: info.Region},
		FramePeriod: info.FrameRate.Period().Truncate(time.Microsecond), Core: room.Core{Revision: 1},
	}}
}

func (c *toyGame) with(action func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	action()
}

// flipAt changes one byte of the state, whenever a frame is run.
func (c *toyGame) flipAt(frame int) {
	c.with(func() {
		c.tamper = func(toy *emutest.Toy, now int) {
			if now == frame {
				toy.CartridgeRAM()[7] ^= 1
			}
		}
	})
}

// tamperedToy is a Toy that runs its toyGame's tamper before each frame.
type tamperedToy struct {
	*emutest.Toy
	game *toyGame
	// largeRAM, unless nil, stands in for cartridge RAM, outside the state.
	largeRAM []byte
	state    *emu.State
	bulk     []byte
}

func (t tamperedToy) State() *emu.State { return t.state }

func (t tamperedToy) Step(in emu.Input, visibility emu.Visibility) {
	t.game.mu.Lock()
	tamper := t.game.tamper
	t.game.mu.Unlock()
	if tamper != nil {
		tamper(t.Toy, int(t.Core.Frames))
	}
	t.Toy.Step(in, visibility)
}

func (t tamperedToy) CartridgeRAM() []byte {
	if t.largeRAM != nil {
		return t.largeRAM
	}
	return t.Toy.CartridgeRAM()
}

func (c *toyGame) Describe() room.Game { return c.game }

func (c *toyGame) Boot(config emu.Config) (emu.Console, error) {
	toy := tamperedToy{Toy: emutest.NewToy(c.game.Title), game: c}
	if toy.state = toy.Toy.State(); c.bulk > 0 {
		toy.bulk = make([]byte, c.bulk)
		toy.state = emu.NewState(toy.Toy, emu.Struct("toy", emu.PartCPU, &toy.Core),
			emu.Memory("battery", emu.PartCartridge, toy.Toy.CartridgeRAM()), emu.Memory("bulk", emu.PartCartridge, toy.bulk))
	}
	if c.ramSize > 0 {
		toy.largeRAM = make([]byte, c.ramSize)
	}
	var tamper func(*emutest.Toy, int)
	if c.with(func() { c.booted, tamper = config, c.tamper }); tamper != nil && config.Players > 0 {
		tamper(toy.Toy, -1)
	}
	return toy, nil
}

func (c *toyGame) ReportCrash(cause any) error {
	if cause != errBug { //nolint:errorlint // any other panic is the session's own
		panic(cause)
	}
	return errBug
}

var errBug = errors.New("a bug in the core")

func (c *toyGame) InsertSave(console emu.Console, _ func(string)) error {
	copy(console.CartridgeRAM(), c.save)
	return nil
}

func (c *toyGame) Slot(slot int) (described session.Slot) {
	if state, _ := c.ReadSlot(slot); state != nil {
		described.SavedAt = time.Now()
		described.Thumbnail.Pixels = slices.Repeat([]emu.Pixel{emu.RGB(0xF8, 0, 0)}, session.ThumbnailWidth*session.ThumbnailHeight)
	}
	return described
}

func (c *toyGame) ForState(*emu.StateFile) (session.GameSource, error) {
	return nil, emu.ErrForeignState
}

func (c *toyGame) ReadSlot(slot int) (state *emu.StateFile, err error) {
	if c.with(func() { state = c.slots[slot] }); state == nil {
		err = errors.New("it is empty")
	}
	return state, err
}

func (c *toyGame) WriteSlot(slot int, state *emu.StateFile, _ emu.Picture) error {
	c.with(func() { c.slots[slot] = state })
	return nil
}

func stateOf(toy *emutest.Toy) *emu.StateFile {
	return emu.NewStateFile(toy, toy.State().Save(nil), emu.StateNote{})
}

func (c *toyGame) Record(session.MatchInfo) session.Recorder {
	c.with(func() { c.inputs = make([]emu.Input, 0, 4096) })
	return c
}

func (c *toyGame) Seated(string) {}

func (c *toyGame) Confirmed(frame rollback.Confirmed) {
	c.with(func() {
		if len(c.inputs) < cap(c.inputs) {
			c.inputs = append(c.inputs, frame.Input)
		}
	})
}

func (c *toyGame) Ended(session.Result, emu.Console) {}

func (c *toyGame) Report(text string) (string, error) {
	c.with(func() { c.reports = append(c.reports, text) })
	return "memory", nil
}

func (c *toyGame) lastInput() (input emu.Input) {
	c.with(func() { input = c.inputs[len(c.inputs)-1] })
	return input
}

// offline is the digest after playing busy alone.
func offline(seats, frames int, save []byte) emu.Digest {
	toy := emutest.NewToy("toy")
	copy(toy.CartridgeRAM(), save)
	for frame := range frames {
		input := busy(frame)
		clear(input.Ports[seats:])
		toy.Step(input, emu.Shown)
	}
	return toy.State().Digest()
}
