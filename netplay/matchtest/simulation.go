// Package matchtest plays whole matches in virtual time: real matches and
// consoles on simulated peers, joined by simulated links. A seed decides
// everything, so a failure can be run again.
package matchtest

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// Setup describes a match.
type Setup struct {
	Seed uint64
	// Boot makes a console that is ready for the frame Config.Start.
	Boot func() emu.Console
	// Config is every peer's, except for what only the Simulation can fill in.
	Config match.Config
	// Host and Guests are the peers. The guests are numbered from 2, and
	// those that Config.Seating leaves out are spectators.
	Host   Computer
	Guests []Computer
}

// Computer describes one peer.
type Computer struct {
	// Link is a guest's to the host.
	Link netsim.Profile
	// Origin is what its clock reads at first, and Drift by what share it runs fast.
	Origin time.Duration
	Drift  float64
	// FrameCost is how long it takes to emulate a frame.
	FrameCost time.Duration
	// Late is how long it takes to boot.
	Late time.Duration
}

// Simulation is a match in progress.
type Simulation struct {
	Now time.Duration
	// Peers has the host first, and then every guest that ever took part.
	Peers []*Peer

	setup  Setup
	buffer [wire.MaxPacketSize]byte
}

// NewSimulation boots every peer.
func NewSimulation(setup Setup) (*Simulation, error) {
	t := &Simulation{setup: setup}
	computers := append([]Computer{setup.Host}, setup.Guests...)
	cfg := setup.Config
	for i := range setup.Guests {
		cfg.Spectators = append(cfg.Spectators, room.ID(2+i))
	}
	for i, computer := range computers {
		peer := t.addPeer(room.ID(1+i), computer)
		var err error
		if peer.Match, err = match.New(peer.configure(cfg), peer.clockAt(computer.Late)); err != nil {
			return nil, err
		}
		peer.begin()
	}
	return t, nil
}

// Host is the host's peer.
func (t *Simulation) Host() *Peer { return t.Peers[0] }

// Peer is the newest peer with an id.
func (t *Simulation) Peer(id room.ID) *Peer {
	for _, peer := range slices.Backward(t.Peers) {
		if peer.ID == id {
			return peer
		}
	}
	return nil
}

// Join starts a new program that comes in by a snapshot from the host, which
// takes computer.Late to arrive. Any earlier one with that id is killed.
func (t *Simulation) Join(id room.ID, computer Computer) (*Peer, error) {
	if earlier := t.Peer(id); earlier != nil {
		earlier.Kill()
	}
	snapshot, err := t.Host().Match.Host.AddPeer(id)
	if err != nil {
		return nil, err
	}
	peer := t.addPeer(id, computer)
	if peer.Match, err = match.Join(peer.configure(t.setup.Config), snapshot, peer.clockAt(t.Now+computer.Late)); err != nil {
		return nil, err
	}
	peer.begin()
	return peer, nil
}

// Run lets a span of time pass, or less if every peer stops first.
func (t *Simulation) Run(span time.Duration) {
	end := t.Now + span
	for {
		var first *Peer
		at := time.Duration(math.MaxInt64)
		for _, peer := range t.Peers {
			if next := peer.nextWork(); next < at {
				first, at = peer, next
			}
		}
		if first == nil {
			return
		}
		if at > end {
			t.Now = end
			return
		}
		t.Now = max(t.Now, at)
		first.work()
	}
}

// Verify checks what must hold of any match, whatever the network did: each
// peer's confirmed frames are those of an offline run with the given input,
// and none misbehaved. With no input, it takes what the host confirmed.
func (t *Simulation) Verify(input func(frame int) emu.Input) error {
	host := t.Host()
	if input == nil {
		input = host.InputAt
	}
	offline := t.setup.Boot()
	for frame := host.First; frame < host.First+len(host.Digests); frame++ {
		offline.Step(input(frame), emu.Hidden)
		want := offline.State().Digest()
		for _, peer := range t.Peers {
			// A killed peer may have confirmed input of its own that never arrived.
			if i := frame - peer.First; !peer.killed && i >= 0 && i < len(peer.Digests) && peer.Digests[i] != want {
				return fmt.Errorf("peer %d confirmed frame %d as %s, where offline it is %s", peer.ID, frame, peer.Digests[i], want)
			}
		}
	}
	var faults []error
	for _, peer := range t.Peers {
		faults = append(faults, peer.fault)
	}
	return errors.Join(faults...)
}

// Finish runs the match to its end, and checks that every peer still alive
// finished on the host's last frame with the host's digest, and then Verify.
func (t *Simulation) Finish(limit time.Duration, input func(frame int) emu.Input) error {
	t.Run(limit)
	for _, peer := range t.Peers {
		if !peer.killed && (peer.Result.End != match.Finished || peer.Result != t.Host().Result) {
			return errors.Join(peer.fault, fmt.Errorf("after %v peer %d has the result %+v and the host %+v: %+v",
				t.Now, peer.ID, peer.Result, t.Host().Result, peer.Match.Status()))
		}
	}
	return t.Verify(input)
}
