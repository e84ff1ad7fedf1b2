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

// gameSource is a Game as a session sees it.
type gameSource struct {
	room *Room
	game *Game
	// runOwner is the save that its run belongs to.
	runOwner saves.Owner

	caveatTold   sync.Once
	describeOnce sync.Once
	description  room.Game
}

// sourceOf gives nil for no game.
func (r *Room) sourceOf(game *Game) session.GameSource {
	switch game = game.WithBIOS(r.store); {
	case game == nil:
		return nil
	case !r.hosting:
		return &gameSource{room: r, game: game, runOwner: saves.Netplay}
	case !r.automation.Headless:
		game, _ = game.AsChosen(r.store) // the screen on which the game was picked reports a problem
	}
	return &gameSource{room: r, game: game, runOwner: saves.Own}
}

// owner is the save that its matches read, and write unless they are a group's.
func (s *gameSource) owner() saves.Owner {
	// A bot's match is not the player's progress, and a group's save changes only in its room.
	if s.room.automation.Headless || s.runOwner.IsGroup() {
		return saves.Netplay
	}
	return s.runOwner
}

func (s *gameSource) Describe() room.Game {
	s.describeOnce.Do(func() {
		info, machine := s.game.Info, s.game.Machine()
		machine.Media = s.game.mediaFiles(true)
		// A bot plays on pads unless it is told otherwise, as twoup run does.
		if s.room.hosting && !s.room.automation.Headless {
			choices, _ := ChoicesFile(s.room.store, info.SHA256).Load() // playing alone reports a damaged file
			choices.Controllers = cmp.Or(s.game.runControllers, choices.Controllers)
			machine = machine.WithControllers(0, choices.ControllersFor(s.game))
			machine.Overclock = choices.Tweaks.Overclock
		}
		s.description = room.Game{
			Title: info.Title, System: info.System, SHA256: info.SHA256, Patched: s.game.Patch != "",
			Machine: machine, FramePeriod: info.FrameRate.Period(),
			Core: room.Core{Revision: uint16(info.Revision), Fingerprint: uint64(s.game.Fingerprint())},
		}
	})
	return s.description
}

func (s *gameSource) Boot(config emu.Config) (emu.Console, error) {
	console, err := s.game.Boot(config)
	if err != nil {
		return nil, fmt.Errorf("the game cannot run as the host has set it up: %w", err)
	}
	return &presentedConsole{Console: console, room: s.room, sealed: config.View}, nil
}

func (s *gameSource) ReportCrash(cause any) error { return reportCrash(s.room.store, s.game, cause) }

// usesBattery goes by the console, since the host's board decides and not this copy's header.
func (s *gameSource) usesBattery(console emu.Console) bool {
	return console.Info().Battery && !s.room.automation.Headless
}

func (s *gameSource) InsertSave(console emu.Console, warn func(string)) error {
	if !s.usesBattery(console) {
		return InsertSave(console, s.room.automation.CartridgeRAM)
	}
	_, err := insertBattery(console, s.game, s.room.store, s.owner(), warn)
	return err
}

// matchStates are a game's shared states.
func matchStates(store *saves.Store, game *Game) saves.Slots {
	return store.Slots(saves.Netplay, game.Info.SHA256)
}

func (s *gameSource) ReadSlot(slot int) (*emu.StateFile, error) {
	return matchStates(s.room.store, s.game).Read(saves.Slot(slot + 1))
}

func (s *gameSource) ForState(state *emu.StateFile) (session.GameSource, error) {
	run, err := continuationOf(s.game, state, s.runOwner)
	if err != nil {
		return nil, err
	}
	return &gameSource{room: s.room, game: run.Game, runOwner: s.runOwner}, nil
}

func (s *gameSource) WriteSlot(slot int, state *emu.StateFile, picture emu.Picture) error {
	return saves.Plain("the state is not saved", matchStates(s.room.store, s.game).Write(saves.Slot(slot+1), captureOf(state, picture).file()))
}

func (s *gameSource) Slot(slot int) session.Slot {
	state, err := s.ReadSlot(slot)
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
