package group

import (
	"bytes"
	"encoding/hex"
	"errors"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"twoup/emu/plaintext"
	"twoup/netplay/auth"
	"twoup/netplay/link"
)

var (
	sample          = codeFrom([secretDigits]byte{7, 19, 2, 20, 23, 9, 29, 13, 0, 1, 26, 11, 17})
	ann, bo, cy, di = auth.Key{1}, auth.Key{2}, auth.Key{3}, auth.Key{4}
	now             = time.UnixMilli(1_800_000_000_000)
)

func TestACodeLeadsToTheSameKeysForEver(t *testing.T) {
	keys := sample.Keys()
	if got := sample.String() + " " + hex.EncodeToString(keys.Secret[:4]) + " " + auth.KeyOf(keys.DHT).String(); got != "7K2MQ-9XD01-TBHKW caf63f23 9DWY-7QM6-15N6-1HN7" {
		t.Errorf("got %s: stored codes would no longer find their groups", got)
	}
}

func TestCodesAreReadAsPeopleWriteThem(t *testing.T) {
	text := sample.String()
	for _, typed := range []string{
		text, strings.ToLower(text), strings.ReplaceAll(text, "-", ""), strings.ReplaceAll(text, "-", " – "), " \"" + text + "\"\n",
		strings.NewReplacer("0", "O", "1", "l").Replace(text), "Tonight at 8: the code is " + text + ". See you!",
	} {
		if code, err := ParseCode(typed); code != sample || err != nil {
			t.Errorf("%q: %v, %v", typed, code, err)
		}
	}
	for _, typed := range []string{text[1:], text + "7", strings.ReplaceAll(text, "-", "")[1:], "the code is U" + text[1:], "00000-00000-00000"} {
		if _, err := ParseCode(typed); !errors.Is(err, ErrMistyped) {
			t.Errorf("%q: %v", typed, err)
		}
	}
	for _, other := range []string{"", "livingroommedia", "DESKTOP-4F2K9QX", "7K2M-Q9XD", "192.168.100.200", text + ".example.org", text + ":7427", "anns-macbook-pro"} {
		if _, err := ParseCode(other); !errors.Is(err, ErrAbsent) {
			t.Errorf("%q: %v", other, err)
		}
	}
}

func TestEveryWrongDigitAndEverySwapIsCaught(t *testing.T) {
	digits := strings.ReplaceAll(sample.String(), "-", "")
	for i := range digits {
		var slips []string
		for _, wrong := range auth.SpokenDigits {
			slips = append(slips, digits[:i]+string(wrong)+digits[i+1:])
		}
		if i > 0 {
			slips = append(slips, digits[:i-1]+digits[i:i+1]+digits[i-1:i]+digits[i+1:])
		}
		for _, slip := range slips {
			if _, err := ParseCode(slip); slip != digits && !errors.Is(err, ErrMistyped) {
				t.Errorf("%s: %v", slip, err)
			}
		}
	}
}

func location(addrs ...string) (l link.Location) {
	for _, addr := range addrs {
		l.Addrs = append(l.Addrs, netip.MustParseAddrPort(addr))
	}
	return l
}

var sampleRoom = Room{
	ID: RoomID{1}, Host: ann, Opened: now, Written: now, Playing: true, Supersedes: RoomID{2},
	Game: "Secret Game", Names: []string{"Annabel", "Zoë"}, People: 2, Location: location("203.0.113.9:7427", "[2001:db8::1]:7427"),
}

func TestARecordShowsNothingWithoutTheCode(t *testing.T) {
	keys := sample.Keys()
	sealed := keys.SealRoomWithLocation(sampleRoom)
	if got, ok := keys.OpenRoom(sealed); !ok || !reflect.DeepEqual(got, sampleRoom) {
		t.Errorf("opened as %+v", got)
	}
	for _, secret := range [][]byte{[]byte("Secret"), []byte("Annabel"), {203, 0, 113, 9}} {
		if bytes.Contains(sealed, secret) {
			t.Errorf("the record shows %q", secret)
		}
	}
	if len(sealed) != len(keys.SealRoomWithLocation(Room{})) || len(keys.SealCalls(nil)) != len(keys.SealCalls(Calls{{Room: RoomID{1}}})) {
		t.Error("a record's size tells what is in it")
	}
	if _, ok := NewCode().Keys().OpenRoom(sealed); ok || keys.OpenCalls(sealed) != nil {
		t.Error("the record opened under another code, or as another kind")
	}
	for i := range sealed {
		forged := slices.Clone(sealed)
		forged[i] ^= 1
		if _, ok := keys.OpenRoom(forged); ok {
			t.Fatalf("byte %d can be changed", i)
		}
	}
	if size := len(keys.SealRoom(sampleRoom)); size > link.MaxDescription {
		t.Errorf("a record of %d bytes does not pass through a service", size)
	}
	if sampleRoom.IsStale(now.Add(5*time.Minute)) || !sampleRoom.IsStale(now.Add(time.Hour)) {
		t.Error("a record should outlast a slightly wrong clock, and not an hour")
	}
}

func TestCallsKeepEachGuestsLatest(t *testing.T) {
	crowded := location("203.0.113.9:1", "203.0.113.9:2", "[2001:db8::1]:1", "[2001:db8::2]:1")
	first, again, other := Call{RoomID{1}, 1, 1, crowded}, Call{RoomID{1}, 1, 2, crowded}, Call{Room: RoomID{1}, Caller: 2}
	calls := sample.Keys().OpenCalls(sample.Keys().SealCalls(Calls{first}.With(other).With(again).With(first)))
	if len(calls) != 2 || !calls.Has(again) || !calls.Has(other) || !slices.Equal(calls[0].Location.Addrs, crowded.Addrs[:3]) {
		t.Errorf("%+v", calls)
	}
	for caller := range uint32(2 * MaxCalls) {
		if calls = calls.With(Call{Caller: 10 + caller}); len(calls) > MaxCalls || calls[0].Caller != 10+caller {
			t.Fatalf("%+v", calls)
		}
	}
}

func TestOfTwoRoomsExactlyOneYields(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rooms := [2]*Room{{ID: RoomID{1}, Opened: now}, {ID: RoomID{2}, Opened: now.Add(time.Duration(rapid.IntRange(-1, 1).Draw(t, "later")) * time.Second)}}
		see := func(i int) {
			if rooms[i].Outranks(rooms[1-i]) {
				rooms[i].Supersedes = rooms[1-i].ID
			}
		}
		for range rapid.IntRange(0, 6).Draw(t, "steps") {
			i := rapid.IntRange(0, 1).Draw(t, "room")
			rooms[i].Playing = rapid.Bool().Draw(t, "playing")
			if see(i); rooms[i].Playing && rooms[i].MustYieldTo(rooms[1-i]) {
				t.Fatal("a match was cut short")
			}
		}
		rooms[0].Playing, rooms[1].Playing = false, false
		see(0)
		see(1)
		if rooms[0].MustYieldTo(rooms[1]) == rooms[1].MustYieldTo(rooms[0]) {
			t.Fatalf("%+v and %+v", rooms[0], rooms[1])
		}
	})
	if dead := (Room{ID: RoomID{1}, Playing: true}); (&Room{ID: RoomID{2}, Opened: now}).MustYieldTo(&dead) {
		t.Error("a room yielded to the record of a host that crashed")
	}
}

// meet has two players swap their groups as a link would carry them.
func meet(t *testing.T, groups map[auth.Key]*Group, a, b auth.Key) {
	t.Helper()
	fromA, errA := Decode(groups[a].Encode())
	fromB, errB := Decode(groups[b].Encode())
	if err := errors.Join(errA, errB); err != nil {
		t.Fatal(err)
	}
	groups[a].Merge(fromB, a, b)
	groups[b].Merge(fromA, b, a)
	if groups[a].Code != groups[b].Code || len(groups[a].Members) != len(groups[b].Members) {
		t.Fatalf("after meeting they have %+v and %+v", groups[a], groups[b])
	}
}

func fourFriends(t *testing.T) map[auth.Key]*Group {
	t.Helper()
	groups := map[auth.Key]*Group{}
	for _, key := range []auth.Key{ann, bo, cy, di} {
		groups[key] = &Group{Code: sample}
		groups[key].Add(key, key.String())
	}
	groups[ann].Name = "Fridays"
	for _, guest := range []auth.Key{bo, cy, di, bo, cy} {
		meet(t, groups, ann, guest)
	}
	return groups
}

func TestANewCodeReachesEverybodyButTheRemovedMember(t *testing.T) {
	groups := fourFriends(t)
	groups[ann].Remove(di, ann, now)
	impostor := auth.Key{9} // the removed member under a new key, who meets somebody that has not heard yet
	groups[bo].Add(impostor, "Di")
	if g := groups[ann]; g.Code == sample || g.Allows(di, sample) || g.Allows(impostor, sample) || !g.Allows(bo, sample) || !g.Allows(impostor, g.Code) {
		t.Fatalf("after the removal: %+v", g)
	}
	meet(t, groups, bo, ann)
	if g := groups[bo]; g.Allows(di, sample) || g.Allows(impostor, sample) || !g.SomebodyLacksCode() {
		t.Errorf("the second member has %+v", g)
	}
	meet(t, groups, bo, cy)
	if g := groups[cy]; g.Code != groups[ann].Code || g.Name != "Fridays" || g.SomebodyLacksCode() || len(g.Codes(now)) != 2 || len(g.Codes(now.Add(2*formerLife))) != 1 {
		t.Errorf("the third member has %+v", g)
	}
}

func TestManyRemovalsInARowLeaveTheOthersAWayIn(t *testing.T) {
	groups := fourFriends(t)
	for i := range byte(2 * maxFormer) {
		groups[ann].Add(auth.Key{0xFF, i}, "Visitor")
	}
	for i := range byte(2 * maxFormer) {
		g := groups[ann]
		replaced := g.Code
		// An open room finds its group again by the code that was just replaced.
		if g.Remove(auth.Key{0xFF, i}, ann, now); !g.Allows(bo, sample) || !g.HasCode(replaced) || len(g.Former) > maxFormer {
			t.Fatalf("after %d removals: %+v", i+1, g)
		}
	}
	if meet(t, groups, bo, ann); groups[bo].Code != groups[ann].Code {
		t.Errorf("the second member has %+v", groups[bo])
	}
}

func TestTwoRemovalsAtOnceEndInOneCodeThatNeitherRemovedMemberHas(t *testing.T) {
	groups := fourFriends(t)
	groups[ann].Remove(di, ann, now)
	groups[bo].Remove(cy, bo, now)
	meet(t, groups, ann, cy)
	meet(t, groups, bo, di)
	meet(t, groups, ann, bo)
	if g := groups[ann]; g.Allows(cy, groups[cy].Code) || g.Allows(di, groups[di].Code) || len(g.Members) != 2 {
		t.Errorf("%+v", g)
	}
}

// FuzzRecords gives the parsers what a member could seal or send, and a stranger could store or type.
func FuzzRecords(f *testing.F) {
	f.Add(append(encodeRoom(sampleRoom), link.AppendLocation(nil, sampleRoom.Location)...))
	f.Add(encodeCalls(Calls{{RoomID{1}, 1, 1, sampleRoom.Location}}))
	f.Add((&Group{Name: "a\x1b", Code: sample, Members: []Member{{Name: "\n", Key: ann}}}).Encode())
	f.Add([]byte(sample.String()))
	keys := deriveKeys(sample, make([]byte, 32)) // stretching is very slow in a build for fuzzing
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, ok := keys.OpenRoom(data); ok || keys.OpenCalls(data) != nil {
			t.Error("a record opened that was never sealed")
		}
		r, _ := decodeRoom(data)
		texts := append([]string{r.Game}, r.Names...)
		if calls := decodeCalls(data); !reflect.DeepEqual(decodeCalls(encodeCalls(calls)), calls) {
			t.Errorf("%+v changes when it is written again", calls)
		}
		if theirs, err := Decode(data); err == nil {
			own := Group{Code: sample}
			own.Merge(theirs, ann, bo)
			texts = append(texts, own.Name)
			for _, m := range own.Members {
				texts = append(texts, m.Name)
			}
		}
		for _, text := range texts {
			if !plaintext.IsLine(text, 60) {
				t.Errorf("%q is not a plain line", text)
			}
		}
		if code, err := ParseCode(string(data)); err == nil {
			if again, _ := ParseCode(code.String()); again != code {
				t.Errorf("%v is read back as %v", code, again)
			}
		}
	})
}
