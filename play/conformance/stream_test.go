//go:build conformance

package conformance

import (
	"testing"
	"time"

	"twoup/emu"
	"twoup/netplay/netsim"
	"twoup/netplay/stream/streamtest"
)

// BenchmarkStream streams the last ten seconds of each workload over a simulated
// link with a round trip of 60 ms: once with no limit, and once capped at 2 Mbit/s.
// ms-to-show is from the host's showing a picture to the guest's.
func BenchmarkStream(b *testing.B) {
	const frames = 600
	for _, manifest := range workloadManifests {
		for _, row := range readManifest(b, manifest) {
			b.Run(row["name"], func(b *testing.B) {
				r := row.open(b)
				r.frames -= frames
				console := r.play(b)
				start := console.State().Save(nil)
				stream := func(uplink *netsim.Uplink) streamtest.Stats {
					console.State().Restore(start)
					stats, err := streamtest.Run(netsim.Profile{RTT: 60 * time.Millisecond, Uplink: uplink}, 1, frames, func(frame int) (emu.Picture, []int16) {
						console.Step(r.script.At(r.frames+frame), emu.Shown)
						return console.Picture(), console.Sound()
					})
					if err != nil {
						b.Fatal(err)
					}
					return stats
				}
				for b.Loop() {
					free, capped := stream(nil), stream(netsim.NewUplink(2_000_000))
					b.ReportMetric(free.BitsPerSecond/1e6, "Mbit/s")
					b.ReportMetric(free.PicturesPerSecond, "pictures/s")
					b.ReportMetric(free.Encoding.Seconds()*1000, "ms-to-encode")
					b.ReportMetric(free.MeanLatency.Seconds()*1000, "ms-to-show")
					b.ReportMetric(capped.PicturesPerSecond, "capped-pictures/s")
					b.ReportMetric(capped.MeanLatency.Seconds()*1000, "capped-ms-to-show")
				}
			})
		}
	}
}
