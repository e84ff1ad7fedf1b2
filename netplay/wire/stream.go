package wire

import (
	"time"

	"twoup/emu"
	"twoup/netplay/room"
)

const (
	// MaxChunk is the most bytes of coded pictures in one StreamPacket.
	MaxChunk = 1060
	// StreamWindow is how many chunks may be unacknowledged.
	StreamWindow = 64
	// MaxParityGroup is the most chunks that one parity packet covers.
	MaxParityGroup = 8
	// MaxSoundFrames is the most frames of sound in one packet.
	MaxSoundFrames = 6
	// MaxSoundFrame is the most bytes in one frame of sound.
	MaxSoundFrame = 170
	// RepeatedInputs is how many of its latest inputs a StreamFeedback carries.
	RepeatedInputs = 4
)

// StreamID tells one stream's packets from another's.
type StreamID uint32

// StreamPacketKind says what a StreamPacket carries.
type StreamPacketKind uint8

// The kinds of StreamPacket.
const (
	// StreamChunk has the chunk number Sequence.
	StreamChunk StreamPacketKind = iota
	// StreamParity has the XOR of Count chunks from Sequence, each after its length.
	StreamParity
	// StreamSound has Sound, whose first frame is number Sequence.
	StreamSound
)

// StreamPacket goes from the host to a guest that is streamed.
type StreamPacket struct {
	Stream   StreamID
	Kind     StreamPacketKind
	Sequence uint32
	Count    int
	Data     []byte
	Sound    [][]byte
}

func (p *StreamPacket) fields(c codec) {
	number(c, &p.Stream)
	number(c, &p.Kind)
	number(c, &p.Sequence)
	switch p.Kind {
	case StreamChunk:
		c.blob(&p.Data, MaxChunk)
		c.require(len(p.Data) > 0)
	case StreamParity:
		c.count(&p.Count, MaxParityGroup)
		c.blob(&p.Data, 2+MaxChunk)
	case StreamSound:
		list(c, &p.Sound, MaxSoundFrames, func(frame *[]byte) { c.blob(frame, MaxSoundFrame) })
	default:
		c.require(false)
	}
}

// StreamFeedback goes from a streamed guest to the host, once a frame.
type StreamFeedback struct {
	Stream StreamID
	// Next is the first chunk that the guest lacks. Bit i of Later says that it has
	// the chunk Next + i.
	Next  uint32
	Later uint64
	// Echo is the newest chunk that began a picture, and Held is how long ago it
	// came. They are valid if Echoes is set.
	Echoes bool
	Echo   uint32
	Held   time.Duration
	// Missed counts the chunks that did not come in their turn, and wraps.
	Missed uint16

	// Inputs are the latest samples of the guest's pads, of which the last is number Sample.
	Sample uint32
	Inputs [RepeatedInputs][room.MaxSharing]emu.PortInput
}

func (f *StreamFeedback) fields(c codec) {
	number(c, &f.Stream)
	number(c, &f.Next)
	number(c, &f.Later)
	c.flags(&f.Echoes)
	number(c, &f.Echo)
	c.duration(&f.Held)
	number(c, &f.Missed)
	number(c, &f.Sample)
	for i := range f.Inputs {
		for j := range f.Inputs[i] {
			number(c, &f.Inputs[i][j])
		}
	}
}

// StreamPart is a *StreamPacket or a *StreamFeedback.
type StreamPart interface{ fields(c codec) }

// AppendStream appends TagStream and a part of a stream.
func AppendStream(dst []byte, part StreamPart) ([]byte, error) {
	w := writer{buf: append(dst, TagStream)}
	part.fields(codec{w: &w})
	return w.buf, w.err
}

// DecodeStream reads the untrusted bytes that follow TagStream into a zero part,
// whose slices then lie within data.
func DecodeStream(data []byte, part StreamPart) error {
	r := reader{rest: data}
	part.fields(codec{r: &r})
	return r.finish()
}

// StreamStart puts a guest in a match by a stream, or starts its stream afresh.
type StreamStart struct {
	Match MatchID
	// Number is as in MatchStart.
	Number     int
	Stream     StreamID
	SampleRate int
}

func (m *StreamStart) fields(c codec) {
	const lowestRate, highestRate = 8000, 96000
	number(c, &m.Match)
	c.count(&m.Number, MaxFrame)
	number(c, &m.Stream)
	c.count(&m.SampleRate, highestRate)
	c.require(m.Match != 0 && m.SampleRate >= lowestRate)
}

// MaxLastPicture bounds the Data of a LastPicture.
const MaxLastPicture = 2 << 20

// LastPicture comes before a streamed guest's MatchEnd. It is the last confirmed
// frame, coded by itself.
type LastPicture struct{ Data []byte }

func (m *LastPicture) fields(c codec) { c.blob(&m.Data, MaxLastPicture) }
