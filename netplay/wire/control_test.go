package wire

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"twoup/emu"
	"twoup/netplay/auth"
	"twoup/netplay/room"
)

var sampleGame = room.Game{
	Title: "Hairpin 遊戯", System: emu.NES, SHA256: emu.Hash{1, 2}, Patched: true,
	Machine:     emu.Machine{Board: emu.Board{Mapper: 1}, Region: emu.PAL, Media: []emu.MediaFile{{Name: "BIOS", Digest: 5}}},
	FramePeriod: 19997 * time.Microsecond, Core: room.Core{Revision: 3, Fingerprint: 1 << 60},
}

func sampleRoster() *Roster {
	return &Roster{Self: 4, HighlightedSlot: 3, Room: room.Room{
		Game: sampleGame, Settings: room.Settings{Seats: 3, Mode: room.Lockstep, Delay: room.AutoDelay, Cheats: "SXIOPO"}, Generation: 7, Playing: true,
		Members: []room.Member{
			{ID: room.Host, Key: auth.Key{1}, Name: "Ann", Seats: 0b101, Ready: true, ROM: room.ROMFound},
			{ID: 4, Key: auth.Key{2}, Name: "Bo", Seats: 0b010, Bot: true, Away: true, WantsPause: true},
		},
	}}
}

// samples has a message of every kind, with who may send it, spelled out afresh.
var samples = []struct {
	message                            Message
	host, applicant, player, spectator bool
}{
	{&Hello{Seats: room.SeatRequest{Seat: 2, Shared: true}, Bot: true, Game: &sampleGame, Match: 9, Streamed: true, Instance: 3}, false, true, false, false},
	{&Refuse{Reason: room.Full, Game: sampleGame}, true, false, false, false},
	{sampleRoster(), true, false, false, false},
	{&ReadyState{Generation: 7, ROM: room.ROMFound, Ready: true, FrameCost: time.Millisecond}, false, false, true, true},
	{&Sit{Seats: 0b1100}, false, false, true, true},
	{&Say{Text: "gg"}, false, false, true, true},
	{&Chat{From: "Bo", Text: "gg"}, true, false, false, false},
	{&Announce{Event: Event{Kind: StateSaved, Member: room.Host, Name: "Ann", Seats: 1, Slot: 9}}, true, false, false, false},
	{&MatchStart{Match: 9, Generation: 7, Origin: FromState, Data: []byte{1}, Seating: Seating{1, 5}, Delay: 2, Frames: 600, Digest: 5}, true, false, false, false},
	{&Booted{Match: 9, Digest: 5}, false, false, true, true},
	{&Pause{Want: true}, false, false, true, false},
	{&LeaveMatch{Match: 9, End: "crashed"}, false, false, true, true},
	{&MatchEnd{Match: 9, End: "peer_left", Cause: Event{Kind: Desync, Member: 3, Name: "Bo"}, Frames: 44, Digest: 6, Reloading: true}, true, false, false, false},
	{&DesyncStates{Match: 9, Data: []byte{1, 2}}, true, false, true, true},
	{&PassPad{To: 3}, false, false, true, false},
	{&RequestTurn{Want: true}, false, false, true, true},
	{&GameQuery{ROMs: []emu.Hash{{1}, {2}}}, true, false, false, false},
	{&GameAnswer{Has: 2}, false, false, true, true},
	{&StreamStart{Match: 9, Number: 2, Stream: 7, SampleRate: 32040}, true, false, false, false},
	{&SaveOffer{ROM: emu.Hash{1}, Copies: []SaveCopy{{Lineage: emu.Lineage{{Match: 7, Frames: 60}}, SavedAt: 1e9, Players: []string{"Ann"}, Seating: []string{"", "Ann"}, SetAside: true}}}, false, false, true, true},
	{&SaveRequest{Last: emu.Stretch{Match: 7, Frames: 60}}, true, false, false, false},
	{&SaveData{State: []byte{1, 2}}, false, false, true, true},
	{&StartInfo{Kind: StartGroupPlace, Copy: SaveCopy{SavedAt: 1e9}, Fetching: true}, true, false, false, false},
	{&GroupRoster{Data: []byte("{}")}, true, false, false, false},
	{&LastPicture{Data: []byte{1, 2}}, true, false, false, false},
	{&LeaveRoom{}, false, true, true, true},
	{&Disconnect{Why: GuestKicked}, true, false, false, false},
	{&SlotInfo{Slot: 9, SavedAt: 1e9, Thumbnail: slices.Repeat([]emu.Pixel{emu.RGB(0xF8, 0x84, 0x10)}, ThumbnailWidth*ThumbnailHeight)}, true, false, false, false},
}

const anyRole = RoleHost | RoleGuest

func recordsOf(tb testing.TB, m Message) [][]byte {
	tb.Helper()
	records, err := Encode(m)
	if err != nil {
		tb.Fatal(err)
	}
	return records
}

func decodeAll(from Role, records ...[]byte) (m Message, err error) {
	d := Decoder{From: from}
	for _, record := range records {
		if m, err = d.Decode(record); err != nil {
			return m, err
		}
	}
	return m, nil
}

func TestEachRoleMaySendOnlyItsOwnMessages(t *testing.T) {
	if len(samples) != len(kinds)-1 {
		t.Fatalf("there are %d samples of %d kinds", len(samples), len(kinds)-1)
	}
	for _, sample := range samples {
		for role, allowed := range map[Role]bool{
			RoleHost: sample.host, RoleApplicant: sample.applicant, RolePlayer: sample.player, RoleSpectator: sample.spectator,
		} {
			got, err := decodeAll(role, recordsOf(t, sample.message)...)
			if allowed && !reflect.DeepEqual(got, sample.message) || !allowed && (got != nil || !errors.Is(err, ErrForbidden)) {
				t.Errorf("%v from role %04b: got %+v, %v", KindOf(sample.message), role, got, err)
			}
		}
	}
}

func TestControlMessagesRejectEveryTruncationAndTrailingByte(t *testing.T) {
	for _, sample := range samples {
		whole := recordsOf(t, sample.message)[0]
		damaged := [][]byte{append(slices.Clone(whole), 0)}
		for size := range whole {
			if size > 500 && size%97 != 0 {
				continue // pixels are all alike
			}
			damaged = append(damaged, whole[:size])
		}
		for _, record := range damaged {
			if m, err := decodeAll(anyRole, record); m != nil || !errors.Is(err, ErrMalformed) {
				t.Errorf("%d bytes of a %v of %d: got %+v, %v", len(record), KindOf(sample.message), len(whole), m, err)
			}
		}
	}
}

// unchecked encodes a message as a sender without scruples would.
func unchecked(m Message) []byte {
	w := writer{buf: []byte{byte(KindOf(m))}}
	m.fields(codec{w: &w})
	return w.buf
}

func TestAnImpossibleRosterIsNeitherSentNorAccepted(t *testing.T) {
	for name, spoil := range map[string]func(*Roster){
		"no host":              func(r *Roster) { r.Room.Members = r.Room.Members[1:] },
		"no members":           func(r *Roster) { r.Room.Members = nil },
		"a stranger as self":   func(r *Roster) { r.Self = 2 },
		"the host as self":     func(r *Roster) { r.Self = room.Host },
		"one ID twice":         func(r *Roster) { r.Room.Members = append(r.Room.Members, room.Member{ID: 4, Name: "Cy"}) },
		"an ID out of range":   func(r *Roster) { r.Room.Members = append(r.Room.Members, room.Member{ID: room.IDLimit, Name: "Cy"}) },
		"one seat twice":       func(r *Roster) { r.Room.Members[1].Seats = 0b001 },
		"a fourth of three":    func(r *Roster) { r.Room.Members[1].Seats = 0b1000 },
		"no name":              func(r *Roster) { r.Room.Members[1].Name = "" },
		"a cheat that is none": func(r *Roster) { r.Room.Settings.Cheats = "win" },
		"a long delay":         func(r *Roster) { r.Room.Settings.Delay = 16 },
		"no region":            func(r *Roster) { r.Room.Game.Machine.Region = emu.RegionAuto },
		"hidden cheats":        func(r *Roster) { r.Room.Game.Machine.Cheats = []emu.Cheat{{}} },
		"a mouse on an NES":    func(r *Roster) { r.Room.Settings.Controllers.Port1 = emu.DeviceMouse },
		"instant frames":       func(r *Roster) { r.Room.Game.FramePeriod = 0 },
		"a path as system":     func(r *Roster) { r.Room.Game.System = "../nes" },
	} {
		roster := sampleRoster()
		spoil(roster)
		_, sendErr := Encode(roster)
		if _, err := decodeAll(RoleHost, unchecked(roster)); sendErr == nil || !errors.Is(err, ErrMalformed) {
			t.Errorf("%s: sending gave %v, and receiving %v", name, sendErr, err)
		}
	}
}

func TestTextArrivesPlainWhateverWasSent(t *testing.T) {
	w := writer{buf: []byte{byte(KindSay)}}
	w.text("a\x1b[2J\nb\u202e", 100)
	if m, err := decodeAll(RoleGuest, w.buf); err != nil || m.(*Say).Text != "a[2J b" {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestATransferIsWholeOrRefused(t *testing.T) {
	begin := &MatchStart{Match: 1, Data: bytes.Repeat([]byte{1, 2, 3}, maxPiece)}
	if got, err := decodeAll(RoleHost, recordsOf(t, begin)...); !reflect.DeepEqual(got, begin) {
		t.Fatalf("an honest transfer: %v", err)
	}
	header := func(kind Kind, size int) []byte {
		w := writer{buf: []byte{transferHeader, byte(kind)}}
		w.count(size, size)
		return append(w.buf, make([]byte, 32)...)
	}
	for name, spoil := range map[string]func(r [][]byte) [][]byte{
		"a changed byte":          func(r [][]byte) [][]byte { r[2][99]++; return r },
		"pieces out of order":     func(r [][]byte) [][]byte { r[2], r[3] = r[3], r[2]; return r },
		"a short piece":           func(r [][]byte) [][]byte { r[1] = r[1][:99]; return r },
		"a piece too many":        func(r [][]byte) [][]byte { return append(r, r[1]) },
		"no header":               func(r [][]byte) [][]byte { return r[1:] },
		"a message in between":    func(r [][]byte) [][]byte { r[2] = unchecked(&Announce{}); return r },
		"another kind than said":  func(r [][]byte) [][]byte { r[0][1] = byte(KindDesyncStates); return r },
		"a size over the cap":     func([][]byte) [][]byte { return [][]byte{header(KindMatchStart, maxMatchStart+1)} },
		"a large small message":   func([][]byte) [][]byte { return [][]byte{header(KindChat, 2*maxSmall)} },
		"a kind that is not ours": func([][]byte) [][]byte { return [][]byte{header(KindSay, 2*maxPiece)} },
	} {
		if m, err := decodeAll(RoleHost, spoil(recordsOf(t, begin))...); m != nil || !errors.Is(err, ErrMalformed) {
			t.Errorf("%s: got a message: %v, and the error %v", name, m != nil, err)
		}
	}
}

var sampleHeartbeat = Heartbeat{
	Serial: 65535, Echoes: true, Echo: 3, Held: time.Millisecond, Buttons: emu.ButtonR,
	WaitingFor: 0b10, TimeLeft: 19 * time.Second, SuggestedDelay: 3,
	Guests: 1 << 11, Links: [room.IDLimit]LinkStats{11: {RTT: time.Second, Jitter: time.Millisecond, LossPercent: 100, Buttons: emu.ButtonA}},
}

func TestAHeartbeatIsWholeOrRefused(t *testing.T) {
	whole, err := AppendHeartbeat(nil, &sampleHeartbeat)
	if got, _ := DecodeHeartbeat(whole); err != nil || got != sampleHeartbeat {
		t.Fatalf("got %+v, %v", got, err)
	}
	for size := range len(whole) + 2 {
		if got, err := DecodeHeartbeat(append(slices.Clone(whole), 0)[:size]); size != len(whole) && (got != Heartbeat{} || err == nil) {
			t.Errorf("%d bytes of %d: got %+v, %v", size, len(whole), got, err)
		}
	}
}

func FuzzControlMessage(f *testing.F) {
	for _, sample := range samples {
		f.Add(recordsOf(f, sample.message)[0], []byte{transferPiece})
	}
	transfer := recordsOf(f, &DesyncStates{Data: make([]byte, maxPiece)})
	f.Add(transfer[0], transfer[2])
	f.Fuzz(func(t *testing.T, first, second []byte) {
		d := Decoder{From: anyRole}
		m, err := d.Decode(first)
		if m == nil && err == nil {
			m, err = d.Decode(second)
		}
		if err != nil && (m != nil || !errors.Is(err, ErrMalformed)) {
			t.Fatalf("got %+v, %v", m, err)
		}
		if m != nil {
			if again, err := decodeAll(anyRole, recordsOf(t, m)...); !reflect.DeepEqual(again, m) {
				t.Fatalf("%+v came back as %+v, %v", m, again, err)
			}
		}
	})
}

func FuzzHeartbeat(f *testing.F) {
	seed, _ := AppendHeartbeat(nil, &sampleHeartbeat)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		if heartbeat, err := DecodeHeartbeat(data); err == nil {
			if again, err := AppendHeartbeat(nil, &heartbeat); err != nil || !bytes.Equal(again, data) {
				t.Fatalf("% x came back as % x, %v", data, again, err)
			}
		}
	})
}
