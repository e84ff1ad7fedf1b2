package match

import (
	"time"

	"twoup/netplay/room"
)

// MinAutoDelay is the input delay where nothing needs more.
const MinAutoDelay = 2

// Path is one player's part in how much delay a match needs. The host's has
// only a FrameCost.
type Path struct {
	// RTT is the round trip to the host, and Jitter its mean deviation.
	RTT, Jitter time.Duration
	// FrameCost is the 99th percentile of the time to emulate a frame, or 0.
	FrameCost time.Duration
}

// AutoDelay is the least delay at which the players should neither wait for
// each other nor have more frames to replay than the slowest machine can.
func AutoDelay(maxPrediction int, period time.Duration, paths []Path) int {
	// In a star, the longest way is from one of the two farthest to the other.
	var farthest, second time.Duration
	depth := maxPrediction
	for _, path := range paths {
		leg := path.RTT/2 + 2*path.Jitter
		farthest, second = max(farthest, leg), max(second, min(farthest, leg))
		if path.FrameCost > 0 {
			// The shown frame and the rest of the program need their share.
			depth = min(depth, max(int(period*4/5/path.FrameCost)-1, 0))
		}
	}
	const margin = 2 // a part of a frame, and a lost packet
	return min(max(int((farthest+second)/period)+margin-depth, MinAutoDelay), int(room.MaxDelay))
}
