package shell

import (
	"cmp"
	"crypto/ed25519"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"time"

	"twoup/emu"
	"twoup/emu/plaintext"
	"twoup/netplay/room"
	"twoup/ui/video"
	"twoup/ui/widget"
)

// Copy puts text on the clipboard, and says how that went.
func (s *Shell) Copy(text string) {
	go func() {
		if err := s.system.Clipboard.Write(text); err != nil {
			s.Toast("Cannot copy: " + err.Error() + ".")
		} else {
			s.Toast("Copied.")
		}
	}()
}

// Paste reads the clipboard in the background, since the program that owns the
// text may hang. use gets the text, unless the top screen has changed by then.
// If the clipboard cannot be read, the player is told instead.
func (s *Shell) Paste(use func(text string)) {
	const timeout = 3 * time.Second
	if !s.Running() {
		return
	}
	screen := s.top().screen
	late := time.AfterFunc(timeout, func() { s.Toast("Cannot paste: the program that you copied from does not answer.") })
	s.Go(screen, func() func() {
		text, err := s.system.Clipboard.Read()
		inTime := late.Stop()
		return func() {
			switch {
			case !inTime || !s.IsTop(screen):
			case err != nil:
				s.Toast("Cannot paste: " + err.Error() + ".")
			default:
				use(strings.TrimSpace(text))
			}
		}
	})
}

func (s *Shell) pasteIntoField() {
	s.Paste(func(text string) {
		if s.layout(); text != "" {
			s.top().layer.Handle(widget.Event{Action: widget.Type, Text: text})
		}
	})
}

// AllowsSystemDialogs reports whether a screen may open the system's file dialog.
func (s *Shell) AllowsSystemDialogs() bool { return s.system.SystemDialogs }

// PlayerName is what others see this player as. Until the player chooses a name it
// is one that says nothing of the person, with a number that tells friends apart.
func (s *Shell) PlayerName() string {
	key, news := s.Store.Identity()
	s.Warn(news)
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

// Palette is the player's NES colours, for emu.Config. If their file cannot be
// read, the player is told once and gets the console's own.
func (s *Shell) Palette() *emu.Palette {
	if name := s.Settings.Picture.Palette; name != s.palette.name {
		colors, err := video.LoadPalette(name)
		if s.palette = (palette{name, colors}); err != nil {
			s.Toast(Sentence(err))
		}
	}
	return s.palette.colors
}
