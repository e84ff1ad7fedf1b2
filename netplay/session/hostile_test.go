package session_test

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/netsim"
	"twoup/netplay/rollback"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/netplay/wire"
)

// rawPeer is one end of a link, which sends whatever a test likes.
type rawPeer struct {
	link.Conn
	t       *testing.T
	decoder wire.Decoder
}

// joinRaw gets a rawPeer into the room, by the rules.
func (p *network) joinRaw(seats room.SeatRequest) *rawPeer {
	p.t.Helper()
	conn, err := p.listener.Dial(p.t.Context(), goodLink, 1)
	if err == nil {
		_, err = auth.Join(p.t.Context(), conn, auth.Guest{Version: wire.Version, Key: keyOf("Mallory"), Name: "Mallory"})
	}
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { conn.Close() })
	m := &rawPeer{Conn: conn, t: p.t, decoder: wire.Decoder{From: wire.RoleHost}}
	m.send(&wire.Hello{Seats: seats, Instance: rand.Uint64()})
	return m
}

func (m *rawPeer) records(message wire.Message) [][]byte {
	records, err := wire.Encode(message)
	if err != nil {
		m.t.Fatal(err)
	}
	return records
}

func (m *rawPeer) send(message wire.Message) { m.sendRecords(m.records(message)...) }

func (m *rawPeer) sendRecords(records ...[]byte) {
	for _, record := range records {
		_ = m.Send(m.t.Context(), record) // the other end may well have hung up
	}
}

// next skips to the next message of a type.
func next[M wire.Message](m *rawPeer) M {
	m.t.Helper()
	ctx, cancel := context.WithTimeout(m.t.Context(), time.Minute)
	defer cancel()
	for {
		record, err := m.Receive(ctx)
		if err != nil {
			m.t.Fatalf("waiting for a %T: %v", *new(M), err)
		}
		message, _ := m.decoder.Decode(record)
		if wanted, ok := message.(M); ok {
			return wanted
		}
	}
}

// sendHeartbeats sends heartbeats and nothing else, until the link ends.
func (m *rawPeer) sendHeartbeats() {
	heartbeat, _ := wire.AppendHeartbeat([]byte{wire.TagHeartbeat}, &wire.Heartbeat{})
	go func() {
		for m.SendPacket(heartbeat) == nil {
			select {
			case <-time.After(100 * ms):
			case <-m.Done():
			}
		}
	}()
}

func TestAGuestThatBreaksTheProtocolIsDroppedAlone(t *testing.T) {
	game := newToyGame("toy").game
	ordering := func(message wire.Message) func(*rawPeer) { return func(m *rawPeer) { m.send(message) } }
	for name, offend := range map[string]func(*rawPeer){
		"start":        ordering(&wire.MatchStart{Match: 1}),
		"load":         ordering(&wire.MatchStart{Match: 1, Origin: wire.FromState, Data: make([]byte, 1<<20)}),
		"stop":         ordering(&wire.MatchEnd{End: "finished"}),
		"kick":         ordering(&wire.Disconnect{Why: wire.GuestKicked}),
		"speak as Ann": ordering(&wire.Chat{From: "Ann", Text: "I give up"}),
		"announce":     ordering(&wire.Announce{Event: wire.Event{Kind: wire.Left, Name: "I give up"}}),
		"configure": ordering(&wire.Roster{Self: 2, Room: room.Room{
			Game: game, Settings: room.Settings{Seats: 4}, Members: []room.Member{{ID: 1, Name: "A"}, {ID: 2, Name: "B"}},
		}}),
		"a garbled message":   func(m *rawPeer) { m.sendRecords([]byte{byte(wire.KindSay), 200}) },
		"a garbled heartbeat": func(m *rawPeer) { _ = m.SendPacket([]byte{wire.TagHeartbeat, 1}) },
		"an unknown packet":   func(m *rawPeer) { _ = m.SendPacket([]byte{9}) },
	} {
		t.Run(name, func(t *testing.T) {
			inRoom(t, func(p *network) {
				ann := p.join("Ann")
				expectPlaying(p.host, ann)
				mallory := p.joinRaw(room.SeatRequest{Spectate: true})
				next[*wire.Roster](mallory)
				go offend(mallory)
				if why := next[*wire.Disconnect](mallory).Why; why != wire.GuestAtFault {
					t.Errorf("dismissed for reason %d", why)
				}
				ann.awaitLog("Mallory was dropped")
				expectPlaying(p.host, ann)
				if s := ann.Status(); len(s.Room.Members) != 2 || s.Room.Settings.Seats != 2 || strings.Contains(ann.log(), "give up") {
					t.Errorf("the room is now %+v, and its log\n%s", s.Room, ann.log())
				}
			})
		})
	}
}

func TestASpectatorCanAffectNothing(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		expectPlaying(p.host, ann)
		mallory := p.joinRaw(room.SeatRequest{Spectate: true})
		mallory.sendHeartbeats()
		ready := &wire.ReadyState{Generation: next[*wire.Roster](mallory).Room.Generation, ROM: room.ROMFound, Ready: true, FrameCost: time.Minute}
		for _, end := range []session.End{session.Desync, session.BootFailed, session.Crashed, session.Finished} {
			mallory.send(ready)
			id := next[*wire.MatchStart](mallory).Match
			for _, message := range []wire.Message{
				&wire.Pause{Want: true}, &wire.Sit{Seats: room.Seat(2)}, &wire.Sit{Seats: room.Seat(0)}, &wire.Hello{},
				&wire.Booted{Match: id}, &wire.DesyncStates{Match: id, Data: []byte{1}}, &wire.LeaveMatch{Match: id, End: string(end)},
			} {
				mallory.send(message)
			}
			expectPlaying(p.host, ann)
		}
		s := ann.Status()
		if s.Room.Spectators() != 1 || s.Match.WantPause != 0 || s.SuggestedDelay != 2 || s.Match.StalledFrames != 0 {
			t.Errorf("the room is now %+v, and the match %+v", s.Room, s.Match)
		}
		p.expectAgreement(ann)
		if last := p.host.Status().Last; last.Digest != offline(2, last.Frames, nil) || len(p.host.toy.reports) != 0 {
			t.Errorf("the match ended %+v, with the reports %q", last, p.host.toy.reports)
		}
	})
}

// count reads for a while, and gives the number of messages of a type.
func count[M wire.Message](m *rawPeer, d time.Duration) (n int) {
	ctx, cancel := context.WithTimeout(m.t.Context(), d)
	defer cancel()
	for record, err := m.Receive(ctx); err == nil; record, err = m.Receive(ctx) {
		message, _ := m.decoder.Decode(record)
		if _, ok := message.(M); ok {
			n++
		}
	}
	return n
}

func TestAGuestWhoKeepsChangingItsMindDoesNotFloodTheOthers(t *testing.T) {
	inRoom(t, func(p *network) {
		expectPlaying(p.host, p.join("Ann"))
		fickle, bystander := p.joinRaw(room.SeatRequest{Spectate: true}), p.joinRaw(room.SeatRequest{Spectate: true})
		fickle.sendHeartbeats()
		bystander.sendHeartbeats()
		generation := next[*wire.Roster](fickle).Room.Generation
		go func() {
			for i := range 1000 {
				fickle.send(&wire.ReadyState{Generation: generation, ROM: room.ROMAbsent + room.ROMStatus(i%2)})
			}
		}()
		if rosters := count[*wire.Roster](bystander, 10*time.Second); rosters < 10 || rosters > 70 {
			t.Errorf("a bystander was sent %d rosters in ten seconds", rosters)
		}
	})
}

func TestAGuestCannotFloodTheHostsLog(t *testing.T) {
	inRoom(t, func(p *network) {
		fickle := p.joinRaw(room.SeatRequest{Spectate: true})
		fickle.sendHeartbeats()
		for i := range 200 {
			fickle.send(&wire.ReadyState{LacksOptionalMedia: i%2 == 0})
		}
		time.Sleep(3 * time.Second)
		if lines := strings.Count(p.host.log(), "Mallory lacks"); lines == 0 || lines > 10 {
			t.Errorf("the host was told %d times what a guest lacks", lines)
		}
	})
}

func TestSnapshotsDoNotPileUpForAGuestThatDoesNotRead(t *testing.T) {
	inRoom(t, func(p *network) {
		expectPlaying(p.host, p.join("Ann"))
		mallory := p.joinRaw(room.SeatRequest{Spectate: true})
		mallory.sendHeartbeats()
		ready := &wire.ReadyState{Generation: next[*wire.Roster](mallory).Room.Generation, ROM: room.ROMFound, Ready: true}
		mallory.send(ready)
		quit := &wire.LeaveMatch{Match: next[*wire.MatchStart](mallory).Match, End: "left"}
		for range 60 {
			mallory.send(quit)
			mallory.send(ready)
			time.Sleep(3 * time.Second)
		}
		if snapshots := count[*wire.MatchStart](mallory, time.Minute); snapshots == 0 || snapshots > 15 {
			t.Errorf("%d snapshots were waiting, and the link itself holds about ten", snapshots)
		}
	})
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestFloodsLeaveMemoryBoundedAndTheMatchRunning(t *testing.T) {
	inRoom(t, func(p *network) {
		ann := p.join("Ann")
		mallory := p.joinRaw(room.SeatRequest{Spectate: true})
		expectPlaying(p.host, ann)
		before := liveBytes()
		stray, say := []byte{wire.TagMatch, 1, 2, 3}, &wire.Say{Text: strings.Repeat("spam ", 40)}
		for start := time.Now(); time.Since(start) < 30*time.Second; {
			mallory.send(say) // and never reads a reply
			for range 30 {
				_ = mallory.SendPacket(stray)
			}
			silent, cancel := context.WithTimeout(p.t.Context(), 10*ms)
			if conn, err := p.listener.Dial(silent, netsim.Profile{}, 1); err == nil {
				p.t.Cleanup(func() { conn.Close() })
			}
			<-silent.Done()
			cancel()
		}
		if grown := liveBytes() - before; grown > 8<<20 {
			t.Errorf("the floods left %d bytes", grown)
		}
		if lines := strings.Count(ann.log(), "Mallory spam"); lines < 10 || lines > 36 {
			t.Errorf("%d lines of the flood got through", lines)
		}
		if stalled := ann.Status().Match.StalledFrames; stalled != 0 {
			t.Errorf("the floods stalled %d frames", stalled)
		}
		p.expectAgreement(ann)
	})
}

func TestAPlayerWhoOnlySendsHeartbeatsIsNamedAndDropped(t *testing.T) {
	for _, boots := range []bool{false, true} {
		inRoom(t, func(p *network) {
			mallory := p.joinRaw(room.SeatRequest{})
			mallory.sendHeartbeats()
			mallory.send(&wire.ReadyState{Generation: next[*wire.Roster](mallory).Room.Generation, ROM: room.ROMFound, Ready: true})
			start := next[*wire.MatchStart](mallory)
			end := session.BootFailed
			if boots {
				mallory.send(&wire.Booted{Match: start.Match, Digest: start.Digest})
				end = session.PeerLost
			}
			if got := p.host.awaitResult(1, end, 31*time.Second); !strings.HasPrefix(got.Sentence, "Mallory") {
				t.Errorf("the host was told %q", got.Sentence)
			}
		})
	}
}

// hostRaw has a guest join a rawPeer that is its host, and agree to play.
func hostRaw(t *testing.T) (host *rawPeer, guest *computer) {
	t.Helper()
	p := &network{t: t, listener: netsim.NewListener(), profile: goodLink}
	p.host = p.newComputer("Mallory")
	guest = p.startGuest("Ann")
	conn, _ := p.listener.Accept(t.Context())
	t.Cleanup(func() { conn.Close() })
	applicant, err := auth.NewAuthenticator(auth.HostConfig{Version: wire.Version, Key: keyOf("Mallory")}).Authenticate(t.Context(), conn)
	if err != nil || applicant.Admit(t.Context()) != nil {
		t.Fatal(err)
	}
	host = &rawPeer{Conn: conn, t: t, decoder: wire.Decoder{From: wire.RoleGuest}}
	host.sendHeartbeats()
	host.send(&wire.Roster{Self: 2, Room: room.Room{Game: guest.toy.game, Settings: room.DefaultSettings(), Members: []room.Member{
		{ID: 1, Key: auth.KeyOf(keyOf("Mallory")), Name: "Mallory", Seats: room.Seat(0)}, {ID: 2, Name: "Ann", Seats: room.Seat(1)},
	}}})
	for !next[*wire.ReadyState](host).Ready {
		synctest.Wait()
	}
	return host, guest
}

func TestAHostsLiesAboutAMatchLeaveNothingStored(t *testing.T) {
	impossible := emutest.NewToy("toy")
	impossible.Core.Cursor = 200
	seating, blank := wire.Seating{1, 2}, emutest.NewToy("toy").State().Digest()
	for name, start := range map[string]*wire.MatchStart{
		"too much RAM":         {Seating: seating, Data: make([]byte, 1<<20)},
		"another digest":       {Seating: seating, Digest: blank + 1},
		"another generation":   {Seating: seating, Digest: blank, Generation: 1},
		"a seat beyond two":    {Seating: wire.Seating{1, 2, 2}, Digest: blank},
		"no state":             {Seating: seating, Origin: wire.FromState, Data: []byte("junk")},
		"another game's state": {Seating: seating, Origin: wire.FromState, Data: emu.StateFileOf(emutest.NewToy("other")).Encode()},
		"an impossible state":  {Seating: seating, Origin: wire.FromState, Data: emu.StateFileOf(impossible).Encode(), Digest: impossible.State().Digest()},
		"no entry":             {Origin: wire.FromJoinSnapshot, Data: []byte("junk")},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				host, ann := hostRaw(t)
				start.Match = 1
				host.send(start)
				if ann.awaitResult(1, session.BootFailed, 5*time.Second); ann.toy.inputs != nil {
					t.Error("the match reached a recorder")
				}
			})
		})
	}
}

func TestAPanicOnTheFirstPacketOfAMatchIsCaught(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, ann := hostRaw(t)
		ann.toy.with(func() {
			ann.toy.tamper = func(_ *emutest.Toy, frame int) {
				if frame >= 0 {
					panic(errBug)
				}
				time.Sleep(time.Second) // the packet arrives during the boot
			}
		})
		host.send(&wire.MatchStart{Match: 1, Seating: wire.Seating{1, 2}, Digest: emutest.NewToy("toy").State().Digest()})
		time.Sleep(500 * ms)
		// Word of a desync has the guest run at once whatever input it holds.
		word := wire.Packet{Match: 1, Phase: wire.Desynced, Checksum: wire.Checksum{Frames: 1}}
		word.Inputs[0].Count, word.Inputs[1].Count, word.Inputs[rollback.EventQueue].Count = 1, 1, 1
		packet, err := word.Append([]byte{wire.TagMatch})
		if err != nil || host.SendPacket(packet) != nil {
			t.Fatal(err)
		}
		ann.awaitResult(1, session.Crashed, 5*time.Second)
	})
}

func TestAHostThatBreaksTheProtocolIsLeft(t *testing.T) {
	for name, offend := range map[string]func(*rawPeer){
		"a lying transfer": func(m *rawPeer) {
			records := m.records(&wire.MatchStart{Match: 1, Data: bytes.Repeat([]byte{1}, 100_000)})
			records[3][5]++
			m.sendRecords(records...)
		},
		"an oversized transfer": func(m *rawPeer) { m.sendRecords([]byte{0xFE, byte(wire.KindMatchStart), 0xFF, 0xFF, 0xFF, 0x7F}) },
		"a guest's message":     func(m *rawPeer) { m.send(&wire.Sit{}) },
		"another host's key": func(m *rawPeer) {
			m.send(&wire.Roster{Self: 2, Room: room.Room{Game: newToyGame("toy").game, Settings: room.DefaultSettings(),
				Members: []room.Member{{ID: 1, Key: auth.KeyOf(keyOf("A friend")), Name: "A friend"}, {ID: 2, Name: "Ann"}}}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				host, ann := hostRaw(t)
				offend(host)
				err := ann.awaitPhase(session.Closed, 5*time.Second).Err
				if !strings.Contains(err.Error(), "broke the rules") || errors.Is(err, session.ErrHostLost) || ann.toy.inputs != nil {
					t.Errorf("the guest closed with %v", err)
				}
			})
		})
	}
}
