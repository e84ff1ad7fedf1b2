package play

import (
	"sync/atomic"

	"twoup/emu"
	"twoup/emu/plaintext"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/saves"
)

// HostOptions are the choices of a player who opens a room.
type HostOptions struct {
	session.Access
	Name string
	// Shared takes two seats, for two people at this computer.
	Shared   bool
	Settings room.Settings
	// From, unless nil, is what the first match continues. Its game is the room's.
	From *Continuation
	// Group is the owner of the saves of the room's group, if IsMember is set.
	Group saves.Owner

	Automation Automation
}

// JoinOptions are the choices of a player who enters a room.
type JoinOptions struct {
	session.Target
	Name  string
	Seats room.SeatRequest
	// Find, unless nil, looks among the player's games, and gives nil for one that is not there.
	Find func(emu.Hash, emu.Board) *Game
	// Stream and Has are as in session.JoinConfig.
	Stream bool
	Has    func([]emu.Hash) []bool
	// Group is nil unless the room is entered by a group's code. It is called once the
	// guest is in, and gives the owner of that group's saves.
	Group func() saves.Owner

	Automation Automation
}

// Automation is what the command line can ask of a room.
type Automation struct {
	// Headless plays as a bot, which neither reads nor writes a battery save.
	Headless bool
	// Script, unless nil, plays this computer's seats.
	Script *emu.Script
	// CartridgeRAM is what a headless host's matches start with.
	CartridgeRAM []byte
	// Frames, for a host, is the length of every match.
	Frames int
	// Record, unless empty, is where to put a copy of each match's replay.
	Record string

	// OnLog and OnResult are as in session.Player.
	OnLog    func(session.LogEntry)
	OnResult func(session.Result, emu.Console)
}

// Room is a session, with this computer's games and saves behind it.
type Room struct {
	*session.Session
	store      *saves.Store
	automation Automation
	hosting    bool
	// group is nil in a room without one, and for a headless player.
	group        *groupSaves
	last         atomic.Pointer[Continuation]
	recent       recentPlay
	playing      atomic.Pointer[Game]
	presentation atomic.Pointer[emu.Presentation]
}

// Host opens a room for a game. A headless host has no frontend. The listener is
// closed with the room, or on failure.
func Host(store *saves.Store, game *Game, options HostOptions, frontend Frontend) (*Room, error) {
	r := &Room{store: store, automation: options.Automation, hosting: true}
	if options.IsMember != nil {
		r.keepGroupSaves(func() saves.Owner { return options.Group })
	}
	config := session.HostConfig{
		Player: r.player(options.Name, room.SeatRequest{Shared: options.Shared}, frontend),
		Access: options.Access, Approvals: newApprovals(store),
		Game: r.sourceOf(game), Settings: options.Settings, Frames: options.Automation.Frames,
	}
	if from := options.From; from != nil {
		runOwner := from.runOwner
		if r.group != nil {
			runOwner = saves.Own // for "My own save": in a group's room it is read, and never written
		}
		config.Game, config.From = &gameSource{room: r, game: from.Game, runOwner: runOwner}, from.state
	}
	var err error
	if r.Session, err = session.Host(config); err != nil {
		options.Listener.Close()
		return nil, err
	}
	return r, nil
}

// Join starts to enter a room, and returns at once. With a game, only a room
// that is playing it will do. A headless guest has no frontend.
func Join(store *saves.Store, game *Game, options JoinOptions, frontend Frontend) *Room {
	r := &Room{store: store, automation: options.Automation}
	if options.Group != nil {
		r.keepGroupSaves(options.Group)
	}
	config := session.JoinConfig{
		Player: r.player(options.Name, options.Seats, frontend),
		Target: options.Target, Game: r.sourceOf(game), Stream: options.Stream, Has: options.Has,
	}
	if options.Find != nil {
		config.Find = func(wanted room.Game) session.GameSource {
			return r.sourceOf(options.Find(wanted.SHA256, wanted.Machine.Board))
		}
	}
	r.Session = session.Join(config)
	return r
}

// UseGame changes the host's game, or offers a guest's copy of it.
func (r *Room) UseGame(game *Game) { r.Session.UseGame(r.sourceOf(game)) }

// Playing is the game of the latest match that has started here, or nil.
func (r *Room) Playing() *Game { return r.playing.Load() }

// LastState is where the latest match ended, from which any player can host a room.
// It is nil if that match was streamed here, or the room's game has changed since.
func (r *Room) LastState() *Continuation {
	last, status := r.last.Load(), r.Status()
	wasStreamed := status.Last != nil && status.Last.Stream != nil
	if last == nil || wasStreamed || last.Game.Info.SHA256 != status.Room.Game.SHA256 {
		return nil
	}
	return last
}

func (r *Room) player(name string, seats room.SeatRequest, frontend Frontend) session.Player {
	player := session.Player{
		Name: name, Seats: seats, Bot: r.automation.Headless,
		OnLog: r.automation.OnLog, OnResult: r.automation.OnResult,
	}
	if r.automation.Script != nil {
		player.Script = r.automation.Script.At
	}
	if r.group != nil {
		player.Group = r.group
	}
	if frontend != nil {
		player.Frontend = frontend
	}
	var news error
	if player.Key, news = r.store.Identity(); news != nil {
		player.Warning = plaintext.Sentence("friends will not recognise you as before: " + news.Error())
	}
	return player
}
