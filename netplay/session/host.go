package session

import (
	"errors"

	"twoup/emu"
	"twoup/netplay/admission"
	"twoup/netplay/auth"
	"twoup/netplay/pump"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// host is the side that owns the room. It passes each message and command to the
// part whose job it is.
type host struct {
	*local
	guests   *guestList
	members  *membership
	control  *matchControl
	states   *sharedStates
	survey   *gameSurvey
	chooser  *startChooser
	restorer *seatRestorer
	rosters  *rosterSender
	// gameChoices counts the calls of useGame. Only the latest takes effect.
	gameChoices int
}

// Host opens a room. Unless it fails, it takes over the listener. It hashes the
// game's files and stretches the password, so it can take a moment.
func Host(config HostConfig) (*Session, error) {
	game, err := inspect(config.Game, emu.Machine{})
	if err != nil {
		return nil, err
	}
	arrival := room.Arrival{Key: auth.KeyOf(config.Key), Name: config.Name, Bot: config.Bot, Seats: config.Seats}
	opened, err := room.New(arrival, game.description, config.Settings)
	if err != nil {
		return nil, err
	}
	l := newLocal(config.Player)
	l.room, l.self, l.game, l.slots = *opened, room.Host, game, describeSlots(config.Game)

	h := &host{local: l, guests: newGuestList(l)}
	h.control = &matchControl{local: l, guests: h.guests, streams: &streamHost{local: l, guests: h.guests}, length: config.Frames}
	h.members = newMembership(l, h.guests, h.control, config)
	h.states = &sharedStates{local: l, guests: h.guests, control: h.control, prepareGame: h.prepareGame}
	h.survey = &gameSurvey{local: l, guests: h.guests}
	h.chooser = &startChooser{
		local: l, control: h.control, settings: settingsRestorer{local: l},
		copies: &groupCopies{local: l, guests: h.guests, isMember: config.IsMember},
	}
	h.restorer = &seatRestorer{local: l, guests: h.guests}
	h.rosters = &rosterSender{local: l, guests: h.guests, rosterFor: config.GroupRoster}
	h.control.chooser = h.chooser
	h.chooser.reset()
	if config.From != nil {
		if err := h.control.continueFrom(config.From); err != nil {
			return nil, err
		}
		h.chooser.openingSeats = config.From.Note().Seating
	}
	entrance := admission.Config{
		Listener: config.Listener, Policy: h.members.policy, Place: h.members.offerPlace,
		Gate:      auth.NewAuthenticator(auth.HostConfig{Version: wire.Version, Key: config.Key, Password: config.Password, Passes: config.Passes}),
		OnRefused: func(refusal *auth.Refusal) { l.mailbox.call(func() { l.log.add(proofRefused(refusal)) }) },
	}
	l.mailbox.workers.Go(func() { admission.Serve(l.mailbox.open, entrance) })
	return start(l, h, func() { config.Listener.Close() }), nil
}

func (h *host) matchDriver() matchDriver { return h.control }

func (h *host) memberAt(link *pump.Pump) room.ID {
	for g := range h.guests.all {
		if g.link == link {
			return g.id
		}
	}
	return room.Nobody
}

func (h *host) onHeartbeat(from room.ID, heartbeat *wire.Heartbeat) {
	h.guests.byID[from].buttons = heartbeat.Buttons
}

func (h *host) onStreamPacket(from room.ID, packet []byte) error {
	return h.control.streams.onPacket(h.guests.byID[from], packet)
}

func (h *host) onArrival(from room.ID, news pump.Arrival) {
	switch g := h.guests.byID[from]; {
	case errors.Is(news.Err, pump.ErrLinkEnded):
		g.link.Close() // the guest may dial again, until its silence has lasted too long
	case news.Err != nil:
		h.members.remove(g, brokeProtocol)
	case news.Message != nil:
		h.onMessage(g, news.Message)
	}
}

func (h *host) onMessage(g *guestConn, message wire.Message) {
	role := wire.RoleSpectator
	if h.guests.seated(g) {
		role = wire.RolePlayer
	}
	if !role.MaySend(wire.KindOf(message)) {
		return // this is no breach: the guest's role may have changed on the way
	}
	switch m := message.(type) {
	case *wire.ReadyState:
		h.onReadyState(g, m)
	case *wire.Sit:
		if !h.room.Playing {
			_ = h.room.Move(g.id, m.Seats) // the roster shows who got there first
		}
	case *wire.Say:
		if m.Text != "" && g.chatRate.Allow() {
			h.guests.chat(g.id, m.Text)
		}
	case *wire.Pause:
		h.room.WantPause(g.id, m.Want)
	case *wire.PassPad:
		_ = h.passPadOf(g.id, m.To) // the roster shows whether the pad has moved
	case *wire.RequestTurn:
		h.room.RequestTurn(g.id, m.Want)
	case *wire.GameAnswer:
		h.survey.onAnswer(g, m)
	case *wire.SaveOffer:
		h.chooser.onOffer(g, m)
	case *wire.SaveData:
		h.chooser.copies.onData(g, m)
	case *wire.Booted:
		h.control.onBooted(g, m)
	case *wire.LeaveMatch:
		h.control.onLeaveMatch(g, m)
	case *wire.DesyncStates:
		h.control.onDesyncStates(g, m)
	case *wire.LeaveRoom:
		h.members.remove(g, leftRoom)
	}
}

func (h *host) onReadyState(g *guestConn, m *wire.ReadyState) {
	if m.Generation == h.room.Generation {
		h.room.Member(g.id).Streamed = m.Streamed
	}
	h.room.SetReady(g.id, m.Generation, m.ROM, m.Ready)
	g.frameCost = m.FrameCost
	if m.Ready && m.Generation == h.room.Generation && g.state == guestExcluded {
		g.state = guestOutside
	}
	member := h.room.Member(g.id)
	if m.LacksOptionalMedia && !member.LacksOptionalMedia && !h.room.Settings.WithoutOptionalMedia && g.chatRate.Allow() {
		h.log.add(lacksOptionalMedia(member.Name, h.room.Game))
	}
	member.LacksOptionalMedia = m.LacksOptionalMedia
}

func (h *host) heartbeat() {
	h.members.dropSilent()
	h.control.checkFinishTimeout()
	h.guests.shareUplink()
	h.states.sendPictures()
	h.survey.ask()
	h.chooser.tellMembers()
	h.rosters.update()
	watchdog := &h.members.watchdog
	delay := 0
	if h.match.live() {
		delay = h.match.engine.Status().Delay
	}
	h.guests.sendHeartbeats(wire.Heartbeat{
		Delay: delay, Buttons: h.heartbeatButtons(), WaitingFor: watchdog.waitingFor, TimeLeft: watchdog.timeLeft(), SuggestedDelay: h.guests.suggestDelay(),
	})
}

func (h *host) update() {
	if h.player.Bot && !h.match.active() {
		h.setReady(h.room.FreeSeats() == 0)
	}
	if !h.leaving {
		h.chooser.update()
		h.restorer.update(h.chooser.seating())
		h.control.update()
	}
	h.guests.sendRosterWhenDue()
}

func (h *host) describe(status *Status) {
	status.Requests, status.Transfer, status.Owners = h.members.policy.Requests(), h.control.bootProgress(), h.survey.owners
	status.GroupStart = h.chooser.start
}

func (h *host) close() {
	for g := range h.guests.all {
		h.guests.disconnect(g, wire.RoomClosed)
	}
}

func (h *host) setReady(ready bool) {
	h.room.SetReady(room.Host, h.room.Generation, room.ROMFound, ready)
}

func (h *host) say(text string) { h.guests.chat(room.Host, text) }

func (h *host) wantPause(want bool) { h.room.WantPause(room.Host, want) }

func (h *host) useGame(source GameSource) error {
	return h.prepareGame(func() (GameSource, error) { return source, nil }, func() error { return nil })
}

// prepareGame calls find in the background, changes to the game that it gives,
// and calls then. It does neither if another game has been chosen meanwhile.
func (h *host) prepareGame(find func() (GameSource, error), then func() error) error {
	if h.room.Playing {
		return room.ErrPlaying
	}
	// A Start that was pressed for the old game must not start it while the new one is read.
	h.setReady(false)
	h.gameChoices++
	choice := h.gameChoices
	h.inBackground(func() func() error {
		source, err := find()
		if err != nil {
			return func() error { return err }
		}
		game, err := inspect(source, emu.Machine{})
		slots := describeSlots(source)
		return func() error {
			if err != nil || choice != h.gameChoices {
				return err
			}
			if err := h.changeGame(game, slots); err != nil {
				return err
			}
			return then()
		}
	})
	return nil
}

func (h *host) changeGame(game gameCopy, slots [SlotCount]Slot) error {
	if err := h.room.SetGame(game.description); err != nil {
		return err
	}
	h.game = game
	h.states.replace(slots)
	h.control.forgetLastMatch()
	h.chooser.reset()
	h.guests.announce(h.event(wire.GameChanged, room.Host))
	return nil
}

func (h *host) reset() error {
	h.match.engine.Host.SendEvents(emu.EventReset)
	h.guests.announce(h.event(wire.PressedReset, room.Host))
	return nil
}

func (h *host) insertDisk(side int) error {
	h.match.engine.Host.SendEvents(emu.InsertDisk(uint8(side)))
	h.guests.announce(h.event(wire.ChangedDisk, room.Host))
	return nil
}

func (h *host) continueLastMatch() error {
	if err := h.control.continueLast(); err != nil {
		return err
	}
	h.setReady(true)
	h.guests.announce(h.event(wire.LastMatchChosen, room.Host))
	return nil
}
