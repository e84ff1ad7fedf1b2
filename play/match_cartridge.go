package play

import (
	"cmp"
	"fmt"
	"image"
	"sync"

	"golang.org/x/image/draw"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/saves"
)

// cartridge is a Game as a session sees it.
type cartridge struct {
	room *Room
	game *Game
	// scope is the save that its run belongs to.
	scope saves.Owner

	caveatTold   sync.Once
	describeOnce sync.Once
	description  room.Game
}

// cartridge gives nil for no game.
func (r *Room) cartridge(game *Game) session.GameSource {
	switch game = game.WithBIOS(r.store); {
	case game == nil:
		return nil
	case !r.hosting:
		return &cartridge{room: r, game: game, scope: saves.Netplay}
	case !r.automation.Headless:
		game, _ = game.AsChosen(r.store) // the screen on which the game was picked reports a problem
	}
	return &cartridge{room: r, game: game, scope: saves.Own}
}

// owner is the save that its matches read, and write unless they are a group's.
func (c *cartridge) owner() saves.Owner {
	// A bot's match is not the player's progress, and a group's save changes only in its room.
	if c.room.automation.Headless || c.scope.IsGroup() {
		return saves.Netplay
	}
	return c.scope
}

func (c *cartridge) Describe() room.Game {
	c.describeOnce.Do(func() {
		info, machine := c.game.Info, c.game.Machine()
		machine.Media = c.game.mediaFiles(true)
		// A bot plays on pads unless it is told otherwise, as twoup run does.
		if c.room.hosting && !c.room.automation.Headless {
			choices, _ := ChoicesFile(c.room.store, info.SHA256).Load() // playing alone reports a damaged file
			choices.Controllers = cmp.Or(c.game.runControllers, choices.Controllers)
			machine = machine.WithControllers(0, choices.ControllersFor(c.game))
			machine.Overclock = choices.Tweaks.Overclock
		}
		c.description = room.Game{
			Title: info.Title, System: info.System, SHA256: info.SHA256, Patched: c.game.Patch != "",
			Machine: machine, FramePeriod: info.FrameRate.Period(),
			Core: room.Core{Revision: uint16(info.Revision), Fingerprint: uint64(c.game.Fingerprint())},
		}
	})
	return c.description
}

func (c *cartridge) Boot(config emu.Config) (emu.Console, error) {
	console, err := c.game.Boot(config)
	if err != nil {
		return nil, fmt.Errorf("the game cannot run as the host has set it up: %w", err)
	}
	return &presentedConsole{Console: console, room: c.room, sealed: config.View}, nil
}

func (c *cartridge) ReportCrash(cause any) error { return reportCrash(c.room.store, c.game, cause) }

// usesBattery goes by the console, since the host's board decides and not this copy's header.
func (c *cartridge) usesBattery(console emu.Console) bool {
	return console.Info().Battery && !c.room.automation.Headless
}

func (c *cartridge) InsertSave(console emu.Console, warn func(string)) error {
	if !c.usesBattery(console) {
		return InsertSave(console, c.room.automation.CartridgeRAM)
	}
	_, err := insertBattery(console, c.game, c.room.store, c.owner(), warn)
	return err
}

// matchStates are a game's shared states.
func matchStates(store *saves.Store, game *Game) saves.Slots {
	return store.Slots(saves.Netplay, game.Info.SHA256)
}

func (c *cartridge) ReadSlot(slot int) (*emu.StateFile, error) {
	return matchStates(c.room.store, c.game).Read(saves.Slot(slot + 1))
}

func (c *cartridge) ForState(state *emu.StateFile) (session.GameSource, error) {
	run, err := continuationOf(c.game, state, c.scope)
	if err != nil {
		return nil, err
	}
	return &cartridge{room: c.room, game: run.Game, scope: c.scope}, nil
}

func (c *cartridge) WriteSlot(slot int, state *emu.StateFile, picture emu.Picture) error {
	return saves.Plain("the state is not saved", matchStates(c.room.store, c.game).Write(saves.Slot(slot+1), captureOf(state, picture).file()))
}

func (c *cartridge) Slot(slot int) session.Slot {
	state, err := c.ReadSlot(slot)
	if err != nil {
		return session.Slot{}
	}
	return session.Slot{SavedAt: state.Note().SavedAt, Thumbnail: shrink(Thumbnail(state))}
}

// shrink makes a slot's thumbnail from a state's picture, if it has one.
func shrink(picture image.Image) emu.Picture {
	if picture == nil {
		return emu.Picture{}
	}
	const width, height = session.ThumbnailWidth, session.ThumbnailHeight
	small := emu.Picture{Width: width, Height: height, Pixels: make([]emu.Pixel, width*height)}
	canvas := &image.RGBA{Pix: small.Bytes(), Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
	draw.BiLinear.Scale(canvas, canvas.Rect, picture, picture.Bounds(), draw.Src, nil)
	return small
}
