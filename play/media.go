package play

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/romfile"
	"twoup/netplay/room"
)

// A track is the magic, its loop point, and 16-bit stereo.
const (
	trackMagic      = "MSU1"
	trackHeaderSize = 8
	trackSampleSize = 4
)

// media is an MSU-1 game's files: NAME.msu beside its ROM, which may be empty,
// and NAME-1.pcm and so on. It implements emu.MSU1Pack.
type media struct {
	data   *os.File
	tracks []emu.Track
	paths  map[uint16]string
	// describe reads all the data, so it waits until a room asks.
	describe func() room.Media

	mu      sync.Mutex
	playing *os.File // nil if it would not open
	path    string
	buffer  []byte
}

// openMedia gives nil for a ROM that has none.
func openMedia(romPath string) (*media, error) {
	dataPath := romfile.Beside(romPath, "msu")
	if dataPath == "" {
		return nil, nil
	}
	data, err := os.Open(dataPath)
	if err != nil {
		return nil, diskfile.Error("read", dataPath, err)
	}
	if info, err := data.Stat(); err == nil && info.Size() == 0 {
		data.Close() // it reads as zeros all the same, and Windows locks an open file
	}
	m := &media{data: data, paths: map[uint16]string{}}
	m.describe = sync.OnceValue(m.digests)
	folder, name := filepath.Split(strings.TrimSuffix(dataPath, filepath.Ext(dataPath)))
	entries, _ := os.ReadDir(cmp.Or(folder, "."))
	for _, entry := range entries {
		digits, ours := strings.CutPrefix(strings.ToLower(entry.Name()), strings.ToLower(name)+"-")
		digits, isTrack := strings.CutSuffix(digits, ".pcm")
		if number, err := strconv.ParseUint(digits, 10, 16); ours && isTrack && err == nil {
			m.addTrack(uint16(number), folder+entry.Name())
		}
	}
	if len(m.tracks) > emu.MaxTracks {
		return nil, fmt.Errorf("%s has %d tracks, and the limit is %d", dataPath, len(m.tracks), emu.MaxTracks)
	}
	slices.SortFunc(m.tracks, func(a, b emu.Track) int { return cmp.Compare(a.Number, b.Number) })
	return m, nil
}

// addTrack leaves out a file that is no track, which the game then finds missing.
func (m *media) addTrack(number uint16, path string) {
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	var header [trackHeaderSize]byte
	info, err := file.Stat()
	if _, readErr := io.ReadFull(file, header[:]); err != nil || readErr != nil || string(header[:4]) != trackMagic || m.paths[number] != "" {
		return
	}
	length := min((info.Size()-trackHeaderSize)/trackSampleSize, math.MaxUint32)
	m.tracks = append(m.tracks, emu.Track{Number: number, Length: uint32(length), Loop: binary.LittleEndian.Uint32(header[4:])})
	m.paths[number] = path
}

func (m *media) digests() room.Media {
	described := room.Media{Present: true}
	hash := xxh3.New()
	if size, _ := io.Copy(hash, io.NewSectionReader(m.data, 0, math.MaxUint32)); size > 0 {
		described.Data = emu.Digest(hash.Sum64())
	}
	if len(m.tracks) > 0 {
		described.Music = emu.DigestBytes(fmt.Append(nil, m.tracks))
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
	var digests room.Media
	if withDigests {
		digests = g.media.describe()
	}
	files = append(files, emu.MediaFile{Name: emu.MSU1Data, Digest: digests.Data})
	if len(g.media.tracks) > 0 {
		files = append(files, emu.MediaFile{Name: emu.MSU1Music, Digest: digests.Music, Optional: true})
	}
	return files
}

func (m *media) Tracks() []emu.Track { return m.tracks }

func (m *media) ReadData(dst []byte, offset uint32) {
	count, _ := m.data.ReadAt(dst, int64(offset))
	clear(dst[count:])
}

func (m *media) ReadMusic(dst []int16, track uint16, sample uint32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if path := m.paths[track]; path != m.path {
		m.playing.Close()
		m.playing, _ = os.Open(path)
		m.path = path
	}
	m.buffer = slices.Grow(m.buffer[:0], 2*len(dst))[:2*len(dst)]
	count, _ := m.playing.ReadAt(m.buffer, trackHeaderSize+trackSampleSize*int64(sample))
	clear(m.buffer[count:])
	for i := range dst {
		dst[i] = int16(binary.LittleEndian.Uint16(m.buffer[2*i:]))
	}
}
