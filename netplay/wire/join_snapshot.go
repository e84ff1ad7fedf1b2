package wire

import "twoup/emu"

// MaxJoinSnapshotSize bounds an encoded JoinSnapshot.
const MaxJoinSnapshotSize = emu.MaxStateFileSize + MaxPacketSize + 32

// JoinSnapshot is what a peer needs to come into a match that is under way.
type JoinSnapshot struct {
	// Packet has the schedule, the frame to start at as Checksum.Frames, and the
	// inputs that the host has from there on.
	Packet Packet
	// Chain is the running digest of all earlier frames, of which Checksum.Sum is
	// 32 bits. The joining peer extends it from there.
	Chain emu.Digest
	// StateFile is the state before that frame, and Digest its digest.
	StateFile []byte
	Digest    emu.Digest
}

// Encode gives the snapshot's bytes.
func (s *JoinSnapshot) Encode() ([]byte, error) {
	var w writer
	s.Packet.write(&w)
	w.u64(uint64(s.Chain))
	w.u64(uint64(s.Digest))
	w.bytes(s.StateFile, emu.MaxStateFileSize)
	return w.buf, w.err
}

// DecodeJoinSnapshot reads an untrusted snapshot, whose StateFile then lies within data.
func DecodeJoinSnapshot(data []byte) (*JoinSnapshot, error) {
	r := reader{rest: data}
	s := new(JoinSnapshot)
	s.Packet.read(&r)
	r.require(s.Packet.HasSchedule)
	s.Chain, s.Digest = emu.Digest(r.u64()), emu.Digest(r.u64())
	s.StateFile = r.bytes(emu.MaxStateFileSize)
	if err := r.finish(); err != nil {
		return nil, err
	}
	return s, nil
}
