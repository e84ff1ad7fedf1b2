package shell

import (
	"cmp"
	"crypto/ed25519"
	"encoding/binary"
	"fmt"
	"slices"

	"twoup/emu"
	"twoup/emu/plaintext"
	"twoup/netplay/room"
	"twoup/ui/video"
)

// PlayerName is what others see this player as. Until the player chooses a name it
// is one that says nothing of the person, with a number that tells friends apart.
func (s *Shell) PlayerName() string {
	key, news := s.Store.Identity()
	s.Toasts.Warn(news)
	number := 100 + binary.BigEndian.Uint16(key[ed25519.SeedSize:])%900 // from the public half
	return cmp.Or(plaintext.Line(s.Settings.Name, room.MaxName), fmt.Sprintf("Player %d", number))
}

// ScanLibrary looks through the folders of the settings, in the background.
func (s *Shell) ScanLibrary() { s.Library.Scan(slices.Clone(s.Settings.Folders)) }

// palette is the last one that the settings named.
type palette struct {
	name   string
	colors *emu.Palette
}

// UsePalette makes a file the player's NES colours. It is read again even if it already
// is, since it may have been edited or restored.
func (s *Shell) UsePalette(path string) error {
	colors, err := video.LoadPalette(path)
	if err == nil {
		s.Settings.Picture.Palette, s.palette = path, palette{path, colors}
	}
	return err
}

// Palette is the player's NES colours, for emu.Config. If their file cannot be
// read, the player is told once and gets the console's own.
func (s *Shell) Palette() *emu.Palette {
	if name := s.Settings.Picture.Palette; name != s.palette.name {
		colors, err := video.LoadPalette(name)
		if s.palette = (palette{name, colors}); err != nil {
			s.Toasts.Warn(err)
		}
	}
	return s.palette.colors
}
