package wire

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"twoup/netplay/rollback"
	"twoup/netplay/room"
)

// fullPacket has every field set, and is as long as a packet can be.
func fullPacket() Packet {
	p := Packet{
		Match: 0xDEADBEEF, Sequence: 0xFFFF, Phase: Desynced, DesyncedPeer: 9, HeardEnd: true,
		Frame: MaxFrame / 2, DueIn: -3 * Tick, Sent: 65535, Echo: 1, HasEcho: true,
		Checksum: Checksum{Frames: MaxFrame, Sum: 42}, ScheduleSerial: MaxFrame, HasSchedule: true, HasLoad: true,
		Load: LoadStats{Stalls: 1, Overruns: 2, FrameCost: 3 * time.Millisecond},
		Schedule: Schedule{
			Before: Seating{1, 2, 3, 4}, After: Seating{5, 0, 1, 255}, Since: MaxFrame - 1, Handover: MaxFrame,
			Delay: int(room.MaxDelay), DelayFrom: MaxFrame, DelayCause: DelayForMachine, End: MaxFrame,
		},
	}
	for queue := range p.Inputs {
		p.Inputs[queue] = InputSpan{Ack: MaxFrame, Count: MaxSpan}
		for i := range MaxSpan {
			if p.Inputs[queue].Values[i] = uint32(i % 2); queue != rollback.EventQueue {
				p.Inputs[queue].Values[i] = math.MaxUint32 - uint32(i)
			}
		}
	}
	return p
}

func encodePacket(tb testing.TB, p Packet) []byte {
	tb.Helper()
	data, err := p.Append(nil)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// wantOnlyWhole feeds a decoder every truncation of data, and a trailing byte.
func wantOnlyWhole(t *testing.T, data []byte, decode func([]byte) error) {
	t.Helper()
	for size := range data {
		if err := decode(data[:size]); !errors.Is(err, ErrTruncated) {
			t.Fatalf("%d of %d bytes gave %v", size, len(data), err)
		}
	}
	if err := decode(append(bytes.Clone(data), 0)); !errors.Is(err, ErrTrailing) {
		t.Fatalf("a trailing byte gave %v", err)
	}
}

func TestLongestPacketComesBackWhole(t *testing.T) {
	data := encodePacket(t, fullPacket())
	var got Packet
	if err := got.Decode(data); err != nil || got != fullPacket() {
		t.Fatalf("%d bytes came back as %+v, %v", len(data), got, err)
	}
	wantOnlyWhole(t, data, got.Decode)
}

func TestPacketBytesNeverChange(t *testing.T) {
	p := Packet{Match: 0x01020304, Sequence: 5, Phase: Running, Frame: 300, DueIn: 6 * Tick, Sent: 7, Echo: 8, HasEcho: true, Checksum: Checksum{297, 9}}
	for queue := range p.Inputs {
		p.Inputs[queue].Ack = 300
	}
	p.Inputs[1] = InputSpan{Ack: 303, Start: 298, Count: 5, Values: [MaxSpan]uint32{1, 1, 1, 0x80, 0x80}}
	want := []byte{
		1, 2, 3, 4, 0, 5, 0x09, 0xAC, 0x02, 0, 6, 0, 7, 0, 8, // up to the echo
		5, 0, 0, 0, 9, 0, // the checksum and the serial
		0, 0, 6, 5, 3, 2, 1, 1, 0x80, 0x01, 0, 0, 0, 0, 0, 0, 0, 0, // the queues
	}
	if got := encodePacket(t, p); !bytes.Equal(got, want) {
		t.Errorf("encoded as\n% x, want\n% x", got, want)
	}
}

func TestImpossiblePacketsAreRefused(t *testing.T) {
	for name, spoil := range map[string]func(*Packet){
		"an unknown event":   func(p *Packet) { p.Inputs[rollback.EventQueue].Values[0] = rollback.MaxEventValue + 1 },
		"too many inputs":    func(p *Packet) { p.Inputs[0].Count++ },
		"a negative frame":   func(p *Packet) { p.Checksum.Frames = -1 },
		"a long delay":       func(p *Packet) { p.Schedule.Delay++ },
		"seats out of order": func(p *Packet) { p.Schedule.Handover = 0 },
		"an unknown cause":   func(p *Packet) { p.Schedule.DelayCause = DelayNoLongerNeeded + 1 },
	} {
		p := fullPacket()
		spoil(&p)
		if data, _ := p.Append(nil); !errors.Is(p.Decode(data), ErrMalformed) {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestStampsMeasureAcrossTheirWrap(t *testing.T) {
	const before = 1<<16*Tick - 10*time.Millisecond
	if got := StampOf(before + 30*time.Millisecond).Since(StampOf(before)); got != 30*time.Millisecond {
		t.Errorf("measured %v", got)
	}
}

func FuzzPacketHasOneEncoding(f *testing.F) {
	f.Add(encodePacket(f, fullPacket()))
	f.Add(encodePacket(f, Packet{}))
	f.Fuzz(func(t *testing.T, data []byte) {
		var p Packet
		if p.Decode(data) == nil && !bytes.Equal(encodePacket(t, p), data) {
			t.Errorf("% x decodes to %+v", data, p)
		}
	})
}

func FuzzEntryHasOneEncoding(f *testing.F) {
	seed, _ := (&JoinSnapshot{Packet: fullPacket(), Chain: 1, Digest: 2, StateFile: []byte("state")}).Encode()
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		entry, err := DecodeJoinSnapshot(data)
		if err != nil {
			return
		}
		if again, err := entry.Encode(); err != nil || !bytes.Equal(again, data) {
			t.Errorf("% x decodes to %+v", data, entry)
		}
		wantOnlyWhole(t, data, func(data []byte) error { _, err := DecodeJoinSnapshot(data); return err })
	})
}

var smallStateDump = StateDump{From: 900, States: [][]byte{[]byte("first"), []byte("fires"), []byte("fries")}}

func TestStateDumpComesBackWhole(t *testing.T) {
	data := smallStateDump.Encode()
	if got, err := DecodeStateDump(data, 5); err != nil || !reflect.DeepEqual(got, smallStateDump) {
		t.Fatalf("came back as %+v, %v", got, err)
	}
	wantOnlyWhole(t, data, func(data []byte) error { _, err := DecodeStateDump(data, 5); return err })
	if _, err := DecodeStateDump(data, 4); !errors.Is(err, ErrTrailing) {
		t.Errorf("another console's gave %v", err)
	}
}

func TestStateDumpKeepsItsFirstStatesWhenAllDoNotFit(t *testing.T) {
	noise := rand.NewChaCha8([32]byte{})
	dump := StateDump{States: make([][]byte, 12)}
	for i := range dump.States {
		dump.States[i] = make([]byte, 200_000)
		_, _ = noise.Read(dump.States[i])
	}
	if got, err := DecodeStateDump(dump.Encode(), 200_000); err != nil || !reflect.DeepEqual(got.States, dump.States[:6]) {
		t.Errorf("%d states came back, %v", len(got.States), err)
	}
}

func FuzzStateDumpIsBounded(f *testing.F) {
	f.Add(smallStateDump.Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if got, err := DecodeStateDump(data, 5); len(got.States) > MaxDumpStates || (err != nil && !errors.Is(err, ErrMalformed)) {
			t.Errorf("gave %d states, %v", len(got.States), err)
		}
	})
}
