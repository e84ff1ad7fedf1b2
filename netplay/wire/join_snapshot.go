package wire

import "twoup/emu"

// MaxJoinSnapshotSize bounds an encoded JoinSnapshot.
const MaxJoinSnapshotSize = emu.MaxStateFileSize + MaxPacketSize + 32

// JoinSnapshot is what a peer needs to come into a match that is under way.
type JoinSnapshot struct {
	// Packet has the schedule, the frame to start at as Checksum.Frames, and the
	// inputs that the host has from there on.
	Packet Packet
	// Chain is the unshortened Checksum.Sum, to be carried on from.
	Chain emu.Digest
	// StateFile is the state before that frame, and Digest its digest.
	StateFile []byte
	Digest    emu.Digest
}

// Encode gives the snapshot's bytes.
func (e *JoinSnapshot) Encode() ([]byte, error) {
	var w writer
	e.Packet.write(&w)
	w.u64(uint64(e.Chain))
	w.u64(uint64(e.Digest))
	w.bytes(e.StateFile, emu.MaxStateFileSize)
	return w.buf, w.err
}

// DecodeJoinSnapshot reads an untrusted snapshot, whose StateFile then lies within data.
func DecodeJoinSnapshot(data []byte) (*JoinSnapshot, error) {
	r := reader{rest: data}
	e := new(JoinSnapshot)
	e.Packet.read(&r)
	r.require(e.Packet.HasSchedule)
	e.Chain, e.Digest = emu.Digest(r.u64()), emu.Digest(r.u64())
	e.StateFile = r.bytes(emu.MaxStateFileSize)
	if err := r.finish(); err != nil {
		return nil, err
	}
	return e, nil
}
