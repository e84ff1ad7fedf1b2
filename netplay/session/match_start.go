package session

import (
	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/rollback"
	"twoup/netplay/room"
)

// The steps of starting a match that the host and a guest both take.

// bootConsole powers on a console as the room is set up, and has prepare bring it
// to the match's first frame.
func (l *local) bootConsole(prepare func(emu.Console) error) (_ emu.Console, err error) {
	config, err := l.room.Settings.Config(l.room.Game)
	if err != nil {
		return nil, err
	}
	defer crashAsError(l.game.source, &err)
	console, err := l.game.source.Boot(config)
	if err != nil {
		return nil, err
	}
	return console, prepare(console)
}

func maxPrediction(mode room.Mode) int {
	if mode == room.Lockstep {
		return 0
	}
	return match.DefaultMaxPrediction
}

// matchConfig is all of a match's configuration that the room decides.
func (l *local) matchConfig(console emu.Console, send func(room.ID, []byte)) match.Config {
	settings := l.room.Settings
	return match.Config{
		ID: l.match.id, Self: l.self, Console: console,
		Seats: settings.Seats, MaxPrediction: maxPrediction(settings.Mode), AutoDelay: settings.Delay == room.AutoDelay,
		Pads: l.pads, Script: l.player.Script, Send: send,
		OnConfirmed: func(frame rollback.Confirmed) {
			l.match.group.onConfirmed(frame.Frame+1, &l.room)
			l.match.recorder.Confirmed(frame)
		},
	}
}

// startSyncing gives the run its match, which has run no frame yet.
func (l *local) startSyncing(engine *match.Match) {
	l.match.enter(phaseSyncing)
	l.match.engine, l.match.group.frames = engine, engine.Status().Frame
	l.match.recorder = l.game.source.Record(MatchInfo{
		Console: l.match.console, Room: l.room.Clone(), Frame: engine.Status().Frame, Note: l.match.group.note, Warn: l.warnLater,
	})
}

// logTurns says whose turn it is, unless the same people still have the same seats.
func (l *local) logTurns(event match.Event) {
	if entry := l.words().reseated(event); entry.Text != "" {
		l.log.add(entry)
	}
}

func (l *local) onMatchEvent(event match.Event, driver matchDriver) {
	switch event.Kind {
	case match.Reseated:
		l.logTurns(event)
		for _, holder := range event.Seating {
			if member := l.room.Member(holder.Member()); member != nil {
				l.match.recorder.Seated(member.Name)
			}
		}
	case match.DelayChanged:
		l.log.add(l.words().delayChanged(event))
	case match.Dropped:
		driver.onPeerDropped(event.Peer, event.Err)
	}
}
