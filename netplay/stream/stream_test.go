package stream_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"twoup/emu"
	"twoup/netplay/link"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/stream"
	"twoup/netplay/stream/pixels"
	"twoup/netplay/stream/streamtest"
	"twoup/netplay/wire"
)

const ms = time.Millisecond

// tone is one frame of 440 Hz at 48 kHz.
func tone(frame int) (samples []int16) {
	for i := range 800 {
		level := int16(8000 * math.Sin(2*math.Pi*440*float64(800*frame+i)/48000))
		samples = append(samples, level, level)
	}
	return samples
}

// noise makes pictures that take about three bytes for each of their pixels.
func noise(pixels int) streamtest.Source {
	random := rand.New(rand.NewPCG(1, 1))
	return func(frame int) (emu.Picture, []int16) {
		picture := emu.Picture{Width: pixels, Height: 1}
		for range pixels {
			picture.Pixels = append(picture.Pixels, random.Uint32()|emu.RGB(0, 0, 0))
		}
		return picture, tone(frame)
	}
}

func run(t *testing.T, profile netsim.Profile, frames int, source streamtest.Source) streamtest.Stats {
	t.Helper()
	stats, err := streamtest.Run(profile, 1, frames, source)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%+v", stats)
	return stats
}

func TestALostPacketFreezesThePictureForNoMoreThanTwoRoundTrips(t *testing.T) {
	const roundTrip = 60 * ms
	stats := run(t, netsim.Profile{RTT: roundTrip, Loss: 0.02}, 900, noise(700))
	if stats.LongestFreeze > 2*roundTrip+34*ms || stats.PicturesPerSecond < 55 || stats.SoundShare < 0.99 {
		t.Error("the stream suffered too much")
	}
}

func TestAThinLinkSkipsPicturesKeepsTheSoundAndBuildsNoQueue(t *testing.T) {
	stats := run(t, netsim.Profile{RTT: 60 * ms, Uplink: netsim.NewUplink(800_000)}, 600, noise(1000))
	if stats.PicturesPerSecond < 18 || stats.PicturesPerSecond > 30 || stats.SoundShare < 0.98 || stats.LastLatency > 130*ms {
		t.Error("the stream does not fit the link")
	}
}

func TestAStreamComesBackAfterAnOutageOnAWretchedLink(t *testing.T) {
	outage := netsim.Fault{Start: 2 * time.Second, Length: 3 * time.Second}
	stats := run(t, netsim.Profile{RTT: 100 * ms, Jitter: 20 * ms, Loss: 0.1, Duplicate: 0.1, Reorder: 0.1, Faults: []netsim.Fault{outage}}, 600, noise(500))
	if stats.LongestFreeze > outage.Length+1500*ms || stats.LastLatency > 500*ms {
		t.Error("the stream did not come back")
	}
}

type recording struct{ samples []int16 }

func (*recording) Show(emu.Picture) {}

func (r *recording) Play(samples []int16, _ int) { r.samples = append(r.samples, samples...) }

// packetsOf is a stream of some frames, none of which is acknowledged.
func packetsOf(tb testing.TB, frames int, source streamtest.Source) (packets [][]byte) {
	tb.Helper()
	sender, err := stream.NewSender(1)
	for frame := 0; frame < frames && err == nil; frame++ {
		picture, sound := source(frame)
		if err = sender.AddSound(sound); err == nil && sender.WantsPicture() {
			err = sender.AddPicture(frame, picture)
		}
		for packet, ok := sender.Next(0); ok && err == nil; packet, ok = sender.Next(0) {
			var data []byte
			if data, err = wire.AppendStream(nil, &packet); len(data) > link.MaxPacket {
				tb.Fatalf("a packet has %d bytes", len(data))
			}
			packets = append(packets, data[1:])
		}
	}
	if err != nil {
		tb.Fatal(err)
	}
	return packets
}

func TestAFloodOfHugePicturesIsDecodedOneForEachFeedback(t *testing.T) {
	blank := emu.Picture{Width: 2048, Height: pixels.MaxPixels / 2048}
	blank.Pixels = slices.Repeat([]emu.Pixel{emu.RGB(0, 0, 0)}, pixels.MaxPixels)
	packets := packetsOf(t, 3, func(int) (emu.Picture, []int16) { return blank, nil })
	receiver, err := stream.NewReceiver(&wire.StreamStart{Stream: 1})
	if err != nil {
		t.Fatal(err)
	}
	for want := 1; want <= 3; want++ {
		for _, packet := range packets {
			if err := receiver.Receive(0, packet, nil); err != nil {
				t.Fatal(err)
			}
		}
		if receiver.Pictures != want {
			t.Fatalf("%d pictures were decoded after %d feedbacks", receiver.Pictures, want-1)
		}
		receiver.Feedback(0, [room.MaxSharing]emu.PortInput{})
	}
}

func TestSoundKeepsItsPitchAndLoudness(t *testing.T) {
	receiver, _ := stream.NewReceiver(&wire.StreamStart{Stream: 1})
	var heard recording
	for _, packet := range packetsOf(t, 90, noise(2000)) {
		if err := receiver.Receive(0, packet, &heard); err != nil {
			t.Fatal(err)
		}
	}
	second, crossings, peak := heard.samples[20000:][:2*48000], 0, int16(0)
	for i := 2; i < len(second); i += 2 {
		if peak = max(peak, second[i]); second[i-2] < 0 && second[i] >= 0 {
			crossings++
		}
	}
	if crossings < 439 || crossings > 441 || peak < 7500 || peak > 8600 {
		t.Errorf("440 Hz at a level of 8000 came as %d Hz at %d", crossings, peak)
	}
}

func TestATapThatArrivesWithItsReleaseStillCounts(t *testing.T) {
	receiver, _ := stream.NewReceiver(&wire.StreamStart{})
	receiver.Feedback(0, [room.MaxSharing]emu.PortInput{emu.PortInput(emu.ButtonA)}) // which is lost
	var pads stream.RemotePads
	pads.Receive(receiver.Feedback(0, [room.MaxSharing]emu.PortInput{}))
	if first, second := pads.Take(0, emu.DevicePad), pads.Take(0, emu.DevicePad); first.Buttons() != emu.ButtonA || second != 0 {
		t.Errorf("the host entered %v, and then %v", first.Buttons(), second.Buttons())
	}
}

// A Receiver may refuse what it is sent, but must never panic.
func FuzzReceiver(f *testing.F) {
	honest := packetsOf(f, 3, noise(400))
	for i, packet := range honest {
		f.Add(uint8(i), packet)
	}
	f.Fuzz(func(_ *testing.T, replaced uint8, forged []byte) {
		receiver, _ := stream.NewReceiver(&wire.StreamStart{Stream: 1})
		for i, packet := range honest {
			if i == int(replaced)%len(honest) {
				packet = forged
			}
			if receiver.Receive(0, packet, new(recording)) != nil {
				return
			}
		}
	})
}

// A Sender may be told anything, and must go on making packets that can be sent.
func FuzzFeedback(f *testing.F) {
	honest, _ := wire.AppendStream(nil, &wire.StreamFeedback{Next: 1, Later: 2, Echoes: true, Sample: 1, Missed: 1})
	f.Add(honest[1:])
	f.Fuzz(func(t *testing.T, forged []byte) {
		var feedback wire.StreamFeedback
		if wire.DecodeStream(forged, &feedback) != nil {
			return
		}
		sender, _ := stream.NewSender(1)
		for now := range time.Duration(4) {
			if picture, _ := noise(900)(0); sender.WantsPicture() {
				_ = sender.AddPicture(0, picture) // its size is valid
			}
			for packet, ok := sender.Next(now * time.Second); ok; packet, ok = sender.Next(now * time.Second) {
				if data, err := wire.AppendStream(nil, &packet); err != nil || len(data) > link.MaxPacket {
					t.Fatalf("a packet of %d bytes: %v", len(data), err)
				}
			}
			sender.Receive(now*time.Second, &feedback)
			feedback.Sample++
		}
	})
}
