package view

import (
	"twoup/emu"
	"twoup/netplay/session"
	"twoup/play"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// Room is the player's view while in a room. The viewport is the
// room's: it starts as the host's own for the game, and nobody saves it.
type Room struct {
	sh      *shell.Shell
	session *play.Room
	status  *session.Status

	game      *Game
	rom       emu.Hash
	presented emu.Presentation
}

// InRoom follows a session, whose status the caller keeps up to date.
func InRoom(sh *shell.Shell, session *play.Room, status *session.Status) *Room {
	return &Room{sh: sh, session: session, status: status}
}

// Tick is called on every update, after the status has changed.
func (r *Room) Tick() {
	room := &r.status.Room
	if room.Game.SHA256 != r.rom {
		r.rom, r.game = room.Game.SHA256, Load(r.sh, room.Game.SHA256)
		if r.mayChoose() && room.Settings.Viewport == emu.Standard && (r.game.Viewport != emu.Standard || r.game.Confined != 0) {
			r.choose(r.game.Viewport, r.game.Confined)
		}
	}
	if r.game == nil {
		return
	}
	if own := r.game.Presentation(); own != r.presented {
		r.presented = own
		r.session.Present(own)
	}
	r.sh.SetGame(shell.Game{
		System: room.Game.System, ROM: r.rom, Cheats: room.Settings.Cheats != "", AwaitsPlayers: r.status.Phase == session.Waiting,
	})
	// Two players at one computer both need their parts.
	if seats := r.status.Me().Seats; seats.Count() == 1 {
		r.game.ShowOwnPart(seats.Number())
	} else {
		r.game.ShowOwnPart(0)
	}
}

func (r *Room) mayChoose() bool { return r.status.Hosting() && r.status.Phase == session.Waiting }

func (r *Room) choose(viewport emu.Viewport, confined emu.Layers) {
	settings := r.status.Room.Settings
	settings.Viewport, settings.Confined = viewport, confined
	r.session.Configure(settings)
}

// Show opens the page, once the room's game is known.
func (r *Room) Show() {
	if r.game == nil {
		return
	}
	r.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		room := &r.status.Room
		e := extent{viewport: room.Settings.Viewport, confined: room.Settings.Confined, note: "The host chooses it, between matches"}
		if r.mayChoose() {
			e.change, e.note = r.choose, "The same for everyone in the room"
		}
		return r.game.page(room.Game.System, room.Game.Title, e, dismiss)
	})
}
