package play

import (
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/romfile"
)

// A track is the magic, its loop point, and 16-bit stereo.
const (
	trackMagic      = "MSU1"
	trackHeaderSize = 8
	trackSampleSize = 4
)

// media is an MSU-1 game's files. It implements emu.MSU1Pack.
type media struct {
	data   romfile.PackReader // nil if there is none, which reads as zeros
	tracks []emu.Track
	files  map[uint16]romfile.PackFile
	// describe reads all the data, so it waits until a room asks.
	describe func() mediaDigests

	mu      sync.Mutex
	playing romfile.PackReader // nil if it would not open
	file    romfile.PackFile
	buffer  []byte
}

// findMedia gives the game its MSU-1 pack, if it has one.
func (l *loader) findMedia() error {
	pack, err := l.file.FindMSU1(l.Source, l.entry)
	if pack == nil || err != nil {
		if l.file.HasPack {
			l.warn("The MSU-1 music in this archive cannot be played from there. Unpack the archive to hear it.")
		}
		return err
	}
	if len(pack.Tracks) > emu.MaxTracks {
		return fmt.Errorf("%s has %d tracks, and the limit is %d", l.Source, len(pack.Tracks), emu.MaxTracks)
	}
	m := &media{files: pack.Tracks}
	m.describe = sync.OnceValue(m.digests)
	if pack.Data != nil && pack.Data.Size > 0 { // Windows locks an open file, so an empty one stays closed
		if m.data, err = pack.Data.Open(); err != nil {
			return diskfile.Error("read", pack.Data.Path, err)
		}
	}
	for _, number := range slices.Sorted(maps.Keys(pack.Tracks)) {
		m.addTrack(number, pack.Tracks[number])
	}
	l.media = m
	return nil
}

// addTrack leaves out a file that is no track, which the game then finds missing.
func (m *media) addTrack(number uint16, file romfile.PackFile) {
	reader, err := file.Open()
	if err != nil {
		return
	}
	defer reader.Close()
	var header [trackHeaderSize]byte
	if count, _ := reader.ReadAt(header[:], 0); count < trackHeaderSize || string(header[:4]) != trackMagic {
		return
	}
	length := min((file.Size-trackHeaderSize)/trackSampleSize, math.MaxUint32)
	m.tracks = append(m.tracks, emu.Track{Number: number, Length: uint32(length), Loop: binary.LittleEndian.Uint32(header[4:])})
}

// mediaDigests are zero where there is nothing. The music's is of the tracks'
// numbers, lengths and loops, which is all that the game can find out.
type mediaDigests struct{ data, music emu.Digest }

func (m *media) digests() mediaDigests {
	var described mediaDigests
	if m.data != nil {
		hash := xxh3.New()
		_, _ = io.Copy(hash, io.NewSectionReader(m.data, 0, math.MaxUint32)) // what cannot be read makes another digest
		described.data = emu.Digest(hash.Sum64())
	}
	if len(m.tracks) > 0 {
		described.music = emu.DigestBytes(fmt.Append(nil, m.tracks))
	}
	return described
}

// mediaFiles lists the files that the game has besides its ROM. Their digests
// take as long as reading them, the first time.
func (g *Game) mediaFiles(withDigests bool) (files []emu.MediaFile) {
	if g.bios != nil {
		return []emu.MediaFile{g.biosMedia()}
	}
	if g.media == nil {
		return nil
	}
	var digests mediaDigests
	if withDigests {
		digests = g.media.describe()
	}
	files = append(files, emu.MediaFile{Name: emu.MSU1Data, Digest: digests.data})
	if len(g.media.tracks) > 0 {
		files = append(files, emu.MediaFile{Name: emu.MSU1Music, Digest: digests.music, Optional: true})
	}
	return files
}

func (m *media) Tracks() []emu.Track { return m.tracks }

func (m *media) ReadData(dst []byte, offset uint32) { readOrZeros(m.data, dst, int64(offset)) }

func readOrZeros(file romfile.PackReader, dst []byte, offset int64) {
	count := 0
	if file != nil {
		count, _ = file.ReadAt(dst, offset)
	}
	clear(dst[count:])
}

func (m *media) ReadMusic(dst []int16, track uint16, sample uint32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if file := m.files[track]; file != m.file {
		if m.playing != nil {
			m.playing.Close()
		}
		m.file = file
		m.playing, _ = file.Open()
	}
	m.buffer = slices.Grow(m.buffer[:0], 2*len(dst))[:2*len(dst)]
	readOrZeros(m.playing, m.buffer, trackHeaderSize+trackSampleSize*int64(sample))
	for i := range dst {
		dst[i] = int16(binary.LittleEndian.Uint16(m.buffer[2*i:]))
	}
}
