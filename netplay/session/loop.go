package session

import (
	"time"

	"twoup/netplay/match"
	"twoup/netplay/pump"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// Heartbeats are frequent while they carry buttons, as they do in the waiting room.
// In a match they are needed only to measure the links.
const (
	buttonsHeartbeat = time.Second / 30
	matchHeartbeat   = time.Second / 10
)

// side is what differs between the host's session and a guest's.
type side interface {
	// memberAt is the member at the far end of an open pump.
	memberAt(*pump.Pump) room.ID
	onHeartbeat(from room.ID, heartbeat *wire.Heartbeat)
	onStreamPacket(from room.ID, packet []byte) error
	// onArrival is given each message, and each error of a link or of its peer.
	onArrival(from room.ID, news pump.Arrival)

	// heartbeat sends the heartbeats, and notices who has been silent for too long.
	heartbeat()
	// update acts on whatever the last event made possible.
	update()
	// describe fills in the side's own fields of a Status.
	describe(*Status)
	// close says goodbye, and closes the links.
	close()

	matchDriver() matchDriver
	setReady(bool)
	say(text string)
	sit(room.Seats) error
	wantPause(bool)
	requestTurn(bool)
	passPad(to room.ID) error
	useGame(GameSource) error
}

// matchDriver is a side's handling of what the running match reports.
type matchDriver interface {
	// onFrame is given each frame that this computer shows.
	onFrame(match.Output)
	// onPeerDropped is for a member that the match itself has removed.
	onPeerDropped(id room.ID, why error)
	// onEnded is called once, when the match has ended by itself or its console has crashed.
	onEnded(why ending)
	// leave ends the match for a player who is leaving the room.
	leave()
}

// loop is the session's goroutine.
type loop struct {
	*local
	session       *Session
	side          side
	timer         *time.Timer
	nextHeartbeat time.Duration
	packet        pump.Packet
}

// run returns when the session is closed, and its workers have ended.
func (l *loop) run() {
	l.timer = time.NewTimer(0)
	defer l.timer.Stop()
	for !l.closed {
		l.turn()
	}
	l.writeDesyncReport(nil)
	l.mailbox.runQueued() // for the last warnings
	l.side.close()
	l.mailbox.close()
	l.publish()
	l.mailbox.workers.Wait()
	l.links.Wait()
}

// turn waits for one event, and does all that follows from it.
func (l *loop) turn() {
	l.awaitEvent()
	// Taking in every waiting packet first saves predicting input that has already come.
	for range len(l.links.Packets) {
		l.packet = <-l.links.Packets
		l.receivePacket()
	}
	l.advanceMatch()
	l.clock.noteTurn()
	if !l.closed && l.clock.now() >= l.nextHeartbeat {
		l.heartbeat()
	}
	if !l.closed && l.session.leaving.Load() {
		l.leave()
	}
	if !l.closed {
		l.side.update()
		l.publish()
	}
}

func (l *loop) awaitEvent() {
	deadline := l.nextHeartbeat
	if l.match.live() {
		deadline = min(deadline, l.match.engine.NextDeadline())
	}
	l.timer.Reset(deadline - l.clock.now())
	select {
	case l.packet = <-l.links.Packets:
		l.receivePacket()
	case news := <-l.links.Arrivals:
		if !news.From.Closed() {
			l.side.onArrival(l.side.memberAt(news.From), news)
		}
	case <-l.mailbox.wake:
		l.mailbox.runQueued()
	case <-l.timer.C:
	}
}

func (l *loop) receivePacket() {
	link := l.packet.From
	if link.Closed() {
		return
	}
	now, from := l.clock.now(), l.side.memberAt(link)
	heartbeat, err := link.Receive(now, &l.packet)
	if l.match.phase == phaseStreaming {
		l.match.stream.result.Bytes += len(l.packet.Body()) + packetHeaders
	}
	switch tag := l.packet.Tag(); {
	case err != nil:
	case heartbeat != nil:
		l.side.onHeartbeat(from, heartbeat)
	case tag == wire.TagStream:
		err = l.side.onStreamPacket(from, l.packet.Body())
	case tag != wire.TagMatch:
		err = wire.ErrBadValue
	case l.match.live():
		err = l.match.receive(now, from, l.packet.Body())
		l.reportCrash()
	}
	if err != nil {
		l.side.onArrival(from, pump.Arrival{From: link, Err: err})
	}
}

// advanceMatch runs the match as far as is due, and passes on what came of it.
func (l *loop) advanceMatch() {
	if !l.match.live() {
		return
	}
	if out, shown := l.match.tick(&l.clock, l.player.Frontend); shown {
		l.side.matchDriver().onFrame(out)
	}
	l.reportCrash()
	// Handling an event may end this match, and even start the next.
	engine := l.match.engine
	for l.match.live() && l.match.engine == engine {
		if event, ok := engine.NextEvent(); ok {
			l.onMatchEvent(event, l.side.matchDriver())
			continue
		}
		if result, over := engine.Result(); over {
			l.match.enter(phaseOver)
			l.side.matchDriver().onEnded(l.endingOf(result))
		}
		return
	}
}

func (l *loop) reportCrash() {
	if l.match.phase == phaseCrashed {
		l.side.matchDriver().onEnded(l.crashEnding())
	}
}

func (l *loop) heartbeat() {
	interval := buttonsHeartbeat
	if l.match.phase == phaseStreaming {
		interval = l.room.Game.FramePeriod // the stream's feedback goes with each heartbeat
	} else if l.room.Playing && !l.watchesOnOnePad() {
		interval = matchHeartbeat
	}
	l.nextHeartbeat = l.clock.now() + interval
	if l.desync != nil && l.clock.now() >= l.desync.deadline {
		l.writeDesyncReport(nil)
	}
	l.side.heartbeat()
}

// leave closes the session, as soon as any desync report has been written.
func (l *loop) leave() {
	if l.leaving = true; l.match.active() {
		l.side.matchDriver().leave()
	}
	l.closed = l.desync == nil
}

func (l *loop) publish() {
	l.session.mu.Lock()
	defer l.session.mu.Unlock()
	status := &l.session.status
	*status = l.status()
	if l.side.describe(status); l.closed {
		status.Phase, status.Requests = Closed, nil
	}
}
