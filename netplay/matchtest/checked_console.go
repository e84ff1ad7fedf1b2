package matchtest

import "twoup/emu"

// redraws is how many old frames a match may draw again: those for its last picture.
const redraws = 2

// checkedConsole stands between a match and its console. It tells from the state alone
// which frame is being run, so it need not take the match's word.
type checkedConsole struct {
	emu.Console
	peer *Peer

	before [64]emu.Digest // the state before each recent frame
	newest int            // the first frame never run
	// steps counts frames run, and fresh is the last that was shown on its first run.
	steps, fresh int
	redrawn      int
}

func (s *checkedConsole) begin(frame int) {
	s.newest = frame
	s.before[frame%len(s.before)] = s.State().Digest()
}

func (s *checkedConsole) Step(in emu.Input, visibility emu.Visibility) {
	frame, digest := s.newest, s.State().Digest()
	for s.before[frame%len(s.before)] != digest {
		if frame--; frame < 0 || s.newest-frame == len(s.before) {
			s.peer.failf("ran a frame from a state that it had never been in")
			return
		}
	}
	switch {
	case visibility == emu.Hidden:
	case frame == s.newest:
		s.fresh = frame
	default:
		if s.redrawn++; s.redrawn > redraws {
			s.peer.failf("drew frame %d during a replay", frame)
		}
	}
	s.Console.Step(in, visibility)
	if s.peer.AfterStep != nil {
		s.peer.AfterStep(frame)
	}
	s.steps++
	s.newest = max(s.newest, frame+1)
	s.before[(frame+1)%len(s.before)] = s.State().Digest()
}
