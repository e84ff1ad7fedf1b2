package emu

// MSU1Pack is the files of an MSU-1 game: data that it reads, and music that it
// only starts and stops. Several consoles may use one at the same time.
type MSU1Pack interface {
	// Tracks is in order of number, and has at most MaxTracks.
	Tracks() []Track
	// ReadData fills dst from the data file, with zeros past its end.
	ReadData(dst []byte, offset uint32)
	// ReadMusic fills dst with a track's interleaved stereo from a sample on, or
	// with silence where this computer has none.
	ReadMusic(dst []int16, track uint16, sample uint32)
}

// MediaRate is the sample rate of all music.
const MediaRate = 44100

// MaxTracks is the most tracks that a game can see.
const MaxTracks = 512

// Track is all that a game can find out about a piece of music. It is part of
// the state, so a console that lacks the music itself stays in step.
type Track struct {
	// Length and Loop are in samples.
	Length, Loop uint32
	Number       uint16
	_            [2]byte
}

// The names of the MSU-1's files in Machine.Media. MSU1Data connects the chip.
// Without MSU1Music it has no tracks, and most games fall back on their own music.
const (
	MSU1Data  = "MSU-1 data file"
	MSU1Music = "MSU-1 music"
)
