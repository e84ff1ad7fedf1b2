package match_test

import (
	"errors"
	"testing"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/match"
	"twoup/netplay/matchtest"
	"twoup/netplay/netsim"
	"twoup/netplay/rollback"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// fill makes a queue carry count frames of one value from start.
func fill(queue *wire.InputSpan, start, count int, value uint32) {
	queue.Start, queue.Count = start, count
	for i := range count {
		queue.Values[i] = value
	}
}

// The offender is guest 2 in the second seat, or the spectator 4.
func TestOffenderAloneIsDropped(t *testing.T) {
	// Every true input is neutral, so this agrees with all that the host has, and then goes on.
	ahead := func(p *wire.Packet, queue int) {
		fill(&p.Inputs[queue], p.Inputs[queue].Ack, 20, 0)
		p.Inputs[queue].Values[19] = 1
	}
	for name, tc := range map[string]struct {
		offender room.ID
		forge    func(*wire.Packet)
		want     error
	}{
		"another guest's seat": {2, func(p *wire.Packet) { ahead(p, 2) }, match.ErrForeignInput},
		"the host's seat":      {2, func(p *wire.Packet) { ahead(p, 0) }, match.ErrForeignInput},
		"a seat that is not":   {2, func(p *wire.Packet) { fill(&p.Inputs[3], 0, 1, 1) }, match.ErrForeignInput},
		"a reset":              {2, func(p *wire.Packet) { ahead(p, rollback.EventQueue) }, match.ErrForeignInput},
		"a spectator's input":  {4, func(p *wire.Packet) { ahead(p, 1) }, match.ErrForeignInput},
		"a changed mind":       {2, func(p *wire.Packet) { fill(&p.Inputs[1], 10, 1, 0xABC) }, match.ErrConflictingInput},
		"a gap":                {2, func(p *wire.Packet) { fill(&p.Inputs[1], p.Frame+20, 1, 0) }, match.ErrFutureInput},
		"the far future":       {2, func(p *wire.Packet) { fill(&p.Inputs[1], p.Inputs[1].Start, wire.MaxSpan, 0) }, match.ErrFutureInput},
		"schedule":             {2, func(p *wire.Packet) { p.HasSchedule, p.ScheduleSerial, p.Schedule.End = true, 9, 200 }, match.ErrNotHost},
		"a future digest":      {2, func(p *wire.Packet) { p.Checksum.Frames += 100 }, match.ErrFutureChecksum},
		"a second digest":      {2, func(p *wire.Packet) { p.Checksum = wire.Checksum{Frames: 10, Sum: 1} }, match.ErrConflictingChecksum},
	} {
		t.Run(name, func(t *testing.T) {
			clean := netsim.Profile{RTT: 40 * ms}
			setup := withSpectator(toyMatch(3, 400, clean), clean)
			setup.Config.Script = func(int) emu.Input { return emu.Input{} }
			sim := sit(t, setup)
			sim.Run(2 * time.Second)
			offender := sim.Peer(tc.offender)
			offender.Tamper = tc.forge
			sim.Run(time.Second)
			if !errors.Is(offender.Refusal, tc.want) {
				t.Errorf("refused with %v, want %v", offender.Refusal, tc.want)
			}
			offender.Kill()
			finish(t, sim, setup.Config.Script)
		})
	}
}

func TestWithheldDigestsAreNamed(t *testing.T) {
	for _, ids := range [][2]room.ID{{3, room.Host}, {room.Host, 3}} {
		sim := sit(t, toyMatch(3, 900, badLink))
		offender, judge := sim.Peer(ids[0]), sim.Peer(ids[1])
		var first *wire.Checksum
		offender.Tamper = func(p *wire.Packet) {
			if first == nil {
				first = new(p.Checksum)
			}
			p.Checksum = *first
		}
		sim.Run(4 * time.Second)
		if event := onlyEvent(t, judge, match.Dropped); event.Peer != offender.ID || !errors.Is(event.Err, match.ErrWithheldDigests) {
			t.Errorf("peer %d dropped with %+v", judge.ID, event)
		}
		if judge.ID == room.Host {
			offender.Kill()
			finish(t, sim, nil)
		}
	}
}

func TestSpectatorCanNeitherEndNorSlowTheMatch(t *testing.T) {
	for name, forge := range map[string]func(*wire.Packet){
		"cries desync":  func(p *wire.Packet) { p.Phase = wire.Desynced },
		"says finished": func(p *wire.Packet) { p.Phase = wire.Finished },
		"holds":         func(p *wire.Packet) { p.Phase = wire.Holding },
		"lies of time":  func(p *wire.Packet) { p.DueIn, p.Echo = 5*time.Second, p.Echo-4000 },
		"feigns load": func(p *wire.Packet) {
			p.HasLoad, p.Load = true, wire.LoadStats{Stalls: uint8(p.Sequence), FrameCost: time.Second}
		},
	} {
		setup := withSpectator(toyMatch(2, 1200, netsim.Profile{RTT: 40 * ms}), badLink)
		setup.Config.AutoDelay = true
		sim := sit(t, setup)
		sim.Peer(3).Tamper = forge
		sim.Run(1200*period + 200*ms)
		if s := sim.Host().Match.Status(); s.Confirmed != 1200 || s.StalledFrames > 0 || s.Delay != 2 {
			t.Errorf("with a spectator that %s, the host is at %+v", name, s)
		}
		sim.Peer(3).Kill()
		finish(t, sim, setup.Config.Script)
	}
}

// overheard plays for a while, and gives the first and last packets of guest 2.
func overheard(t *testing.T, span time.Duration) (sim *matchtest.Simulation, early, late wire.Packet) {
	t.Helper()
	sim = sit(t, toyMatch(2, 6000, badLink))
	sim.Peer(2).Tamper = func(p *wire.Packet) {
		if late = *p; early.Inputs[1].Count == 0 {
			early = *p
		}
	}
	sim.Run(span)
	sim.Peer(2).Tamper = nil
	return sim, early, late
}

func encode(tb testing.TB, packet wire.Packet) []byte {
	tb.Helper()
	data, err := packet.Append(nil)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestStrayAndBrokenPacketsChangeNothing(t *testing.T) {
	sim, ancient, recent := overheard(t, 80*time.Second)
	host := sim.Host().Match
	status, deadline := host.Status(), host.NextDeadline()
	refuse := func(what string, from room.ID, data []byte, want error) {
		if err := host.Receive(sim.Now+time.Second, from, data); !errors.Is(err, want) {
			t.Errorf("%s gave %v, want %v", what, err, want)
		}
		if host.Status() != status || host.NextDeadline() != deadline {
			t.Fatalf("%s changed the match", what)
		}
	}
	whole := encode(t, recent)
	for size := range whole {
		refuse("a truncated packet", 2, whole[:size], wire.ErrTruncated)
	}
	refuse("a trailing byte", 2, append(whole, 0), wire.ErrTrailing)
	refuse("a stranger", 9, whole, match.ErrStray)
	refuse("an ancient packet", 2, encode(t, ancient), match.ErrStray)
	recent.Match++
	refuse("another match's packet", 2, encode(t, recent), match.ErrStray)
	finish(t, sim, nil)
}

func TestBadJoinSnapshotsAreRefused(t *testing.T) {
	setup := toyMatch(2, 600, badLink)
	sim := sit(t, setup)
	sim.Run(2 * time.Second)
	good, err := sim.Host().Match.Host.AddPeer(3)
	if err != nil {
		t.Fatal(err)
	}
	enter := func(encoded []byte) error {
		cfg := setup.Config
		cfg.Self, cfg.Console = 3, bootToy()
		_, err := match.Join(cfg, encoded, 0)
		return err
	}
	if err := enter(good); err != nil {
		t.Fatal(err)
	}
	for size := range good {
		if enter(good[:size]) == nil {
			t.Fatalf("the first %d bytes were accepted", size)
		}
	}
	for name, spoil := range map[string]func(*wire.JoinSnapshot){
		"another match":   func(e *wire.JoinSnapshot) { e.Packet.Match++ },
		"another game":    func(e *wire.JoinSnapshot) { e.StateFile = emu.StateFileOf(emutest.NewToy("other")).Encode() },
		"a false digest":  func(e *wire.JoinSnapshot) { e.Digest++ },
		"a past end":      func(e *wire.JoinSnapshot) { e.Packet.Schedule.End = 1 },
		"a fifth wheel":   func(e *wire.JoinSnapshot) { e.Packet.Schedule.After[3] = 3 },
		"a gap in inputs": func(e *wire.JoinSnapshot) { e.Packet.Inputs[0].Start++ },
	} {
		snapshot, _ := wire.DecodeJoinSnapshot(good)
		spoil(snapshot)
		if data, _ := snapshot.Encode(); enter(data) == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

// Whatever one end of a link sends, the other neither panics nor spins.
func FuzzLyingPeer(f *testing.F) {
	for at := range byte(40) {
		f.Add(at%3, []byte{at, 0xFF, at + 7, 1})
		f.Add(at%3, []byte{at, 0x01})
	}
	f.Fuzz(func(t *testing.T, liar byte, edits []byte) {
		sim := sit(t, withSpectator(toyMatch(2, 400, badLink), badLink))
		sim.Run(time.Second)
		sim.Host().Match.Host.Reseat(wire.Seating{room.Host, 3})
		culprit := sim.Peers[int(liar)%3]
		culprit.Tamper = func(p *wire.Packet) {
			data := encode(t, *p)
			for i := 0; i+1 < len(edits); i += 2 {
				data[int(edits[i])%len(data)] ^= edits[i+1]
			}
			if forged := new(wire.Packet); forged.Decode(data) == nil {
				*p = *forged
			}
		}
		sim.Run(3 * time.Second)
		if culprit == sim.Host() {
			return // it can set anybody against anybody, and must only crash nobody
		}
		for _, peer := range sim.Peers {
			for _, event := range eventsOf(peer, match.Dropped) {
				if peer != culprit && event.Peer != culprit.ID {
					t.Errorf("peer %d lied, and peer %d dropped peer %d: %v", culprit.ID, peer.ID, event.Peer, event.Err)
				}
			}
		}
	})
}
