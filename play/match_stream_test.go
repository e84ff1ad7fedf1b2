package play

import (
	"context"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"twoup/assets/gamescript"
	"twoup/emu"
	"twoup/netplay/link"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/saves"
)

// pictureLog is a frontend that notes the digest of every picture that it is shown.
type pictureLog struct {
	fakeFrontend
	digests sync.Map
}

func (f *pictureLog) Show(picture emu.Picture) {
	f.digests.Store(emu.DigestBytes(picture.Bytes()), true)
}

const streamedFrames = 300

// playWithGuests plays one match at 60 ms with 2% loss, and gives everybody's
// results and pictures, the host's first.
func playWithGuests(t *testing.T, game *Game, replay string, guests ...JoinOptions) (results []*session.Result, pictures []*pictureLog) {
	t.Helper()
	script, err := emu.ParseScript(gamescript.Busy(3, streamedFrames, 1))
	must(t, err)
	host, listener := newSide(t, game), netsim.NewListener()
	pictures = append(pictures, new(pictureLog))
	host.Room, err = Host(host.store, game, HostOptions{
		Access: session.Access{Listener: listener, Open: true}, Settings: room.Settings{Seats: 3, Delay: room.AutoDelay},
		Automation: Automation{Script: &script, Frames: streamedFrames, Record: replay},
	}, pictures[0])
	must(t, err)
	defer host.leave()
	sides, shared := []*side{host}, netsim.NewUplink(10_000_000)
	for i, options := range guests {
		options.Automation = Automation{Script: &script, Headless: true}
		options.Find = func(emu.Hash, emu.Board) *Game { return game }
		options.Dial = func(ctx context.Context) (link.Conn, error) {
			return listener.Dial(ctx, netsim.Profile{RTT: 60 * time.Millisecond, Loss: 0.02, Uplink: shared}, uint64(i))
		}
		guest := newSide(t, nil)
		pictures = append(pictures, new(pictureLog))
		guest.Room = Join(guest.store, nil, options, pictures[i+1])
		defer guest.leave()
		guest.await(func(s session.Status) bool { return s.Me().Ready })
		sides = append(sides, guest)
	}
	host.SetReady(true)
	for _, s := range sides {
		if results = append(results, s.result()); s.result().End != session.Finished {
			t.Fatalf("a match ended %+v", s.result())
		}
	}
	return results, pictures
}

func TestStreamedGuestsSeeTheHostsPicturesAndCostThePlayersNothing(t *testing.T) {
	for _, rom := range []string{"builtin:nes", "builtin:snes"} {
		synctest.Test(t, func(t *testing.T) {
			game, err := Load(rom, LoadOptions{})
			must(t, err)
			without, _ := playWithGuests(t, game, "", JoinOptions{})
			path := filepath.Join(t.TempDir(), "match.replay")
			with, pictures := playWithGuests(t, game, path, JoinOptions{}, JoinOptions{Stream: true}, JoinOptions{Stream: true, Seats: room.SeatRequest{Spectate: true}})
			for player := range without {
				if with[player].StalledFrames > without[player].StalledFrames {
					t.Errorf("%s: player %d stalled %d frames beside the streams, and %d without", rom, player+1, with[player].StalledFrames, without[player].StalledFrames)
				}
			}
			for guest := 2; guest < len(with); guest++ {
				got := with[guest].Stream
				t.Logf("%s: %d pictures at %.0f bit/s", rom, got.Pictures, got.BitsPerSecond)
				// Which packets are lost depends on the order of goroutines, so the count varies
				// from about 210 to 280. netplay/stream tests the rate on a fixed schedule.
				if got.Pictures < streamedFrames/2 {
					t.Errorf("%s: a stream had only %d pictures", rom, got.Pictures)
				}
				// The last picture is drawn again once its input is certain, and is checked by the replay.
				pictures[0].Show(got.LastPicture)
				for digest := range pictures[guest].digests.Range {
					if _, drawn := pictures[0].digests.Load(digest); !drawn {
						t.Fatalf("%s: a guest showed a picture that the host did not draw", rom)
					}
				}
			}
			expectReplayEndsIn(t, game, path, with[0].Digest, with[2].Stream.LastPicture)
		})
	}
}

func expectReplayEndsIn(t *testing.T, game *Game, path string, digest emu.Digest, picture emu.Picture) {
	t.Helper()
	replay, err := saves.ReadReplay(path)
	must(t, err)
	replayer, err := NewReplayer(replay, game, emu.Presentation{})
	must(t, err)
	must(t, replayer.RunToEnd())
	console := replayer.Console()
	if replayer.Divergence() != nil || console.State().Digest() != digest || emu.DigestBytes(console.Picture().Bytes()) != emu.DigestBytes(picture.Bytes()) {
		t.Errorf("the replay does not end as the match did: %v", replayer.Divergence())
	}
}
