package library

import (
	"bytes"
	"cmp"
	"image"
	_ "image/gif"  // a format of players' art
	_ "image/jpeg" // likewise
	_ "image/png"  // likewise
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // likewise

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/lazy"
	"twoup/emu/romfile"
)

const (
	maxArtFileSize = 32 << 20
	maxArtPixels   = 16 << 20
	// Art is shrunk to about the size at which it is shown, to bound the memory that it takes.
	artWidth, artHeight = 320, 240
)

var artExtensions = []string{"png", "jpg", "jpeg", "webp", "gif"}

// retroArchSystems are the names of RetroArch's playlists, and so of its thumbnail folders.
var retroArchSystems = map[emu.System][]string{
	emu.NES:  {"Nintendo - Nintendo Entertainment System", "Nintendo - Family Computer Disk System"},
	emu.SNES: {"Nintendo - Super Nintendo Entertainment System"},
}

var retroArchKinds = []string{"Named_Boxarts", "Named_Titles", "Named_Snaps"}

// retroArchForbidden are the characters that become "_" in the name of a RetroArch thumbnail.
var retroArchForbidden = lazy.Regexp("[&*/:`<>?\\\\|\"]")

// artPaths lists the files that may be the player's art for a game, the best first.
func artPaths(entry Entry, thumbnailFolders []string) (paths []string) {
	if entry.IsBuiltin() {
		return nil
	}
	folder := filepath.Dir(entry.Source)
	if entry.Options.Entry != "" {
		paths = append(paths, romfile.Beside(filepath.Join(folder, filepath.Base(entry.Options.Entry)), artExtensions...))
	}
	paths = append(paths, romfile.Beside(entry.Source, artExtensions...))

	// A portable RetroArch, or a memory card, has its thumbnails near the ROMs.
	for near := folder; ; near = filepath.Dir(near) {
		if thumbnails := filepath.Join(near, "thumbnails"); diskfile.IsFolder(thumbnails) {
			thumbnailFolders = append([]string{thumbnails}, thumbnailFolders...)
		}
		if near == filepath.Dir(near) {
			break
		}
	}
	fileName := romfile.Stem(filepath.Base(cmp.Or(entry.Options.Entry, entry.Source)))
	shortName, _, _ := strings.Cut(fileName, " (")
	for _, kind := range retroArchKinds {
		for _, name := range slices.Compact([]string{fileName, cmp.Or(entry.Known, fileName), shortName}) {
			name = retroArchForbidden().ReplaceAllString(name, "_") + ".png"
			paths = append(paths, filepath.Join(folder, kind, name))
			for _, thumbnails := range thumbnailFolders {
				for _, system := range retroArchSystems[entry.System] {
					paths = append(paths, filepath.Join(thumbnails, system, kind, name))
				}
			}
		}
	}
	return paths
}

// ownArt is the first of the player's pictures for a game that can be read, or nil.
func ownArt(entry Entry, thumbnailFolders []string) image.Image {
	for _, path := range artPaths(entry, thumbnailFolders) {
		if stampOf(path) == "" {
			continue
		}
		file, _ := diskfile.Read(path, maxArtFileSize)
		if art := decodePicture(file); art != nil {
			return fitArt(art)
		}
	}
	return nil
}

// decodePicture gives nil for a file that is no picture, or too large a one to unpack.
func decodePicture(file []byte) image.Image {
	size, _, err := image.DecodeConfig(bytes.NewReader(file))
	if pixels := int64(size.Width) * int64(size.Height); err != nil || pixels == 0 || pixels > maxArtPixels {
		return nil
	}
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil
	}
	return picture
}

// fitArt gives a picture that can be stretched to 4:3. A screenshot is meant to
// be, and a box keeps its shape between transparent margins.
func fitArt(art image.Image) image.Image {
	size := art.Bounds().Size()
	fitted := image.NewRGBA(image.Rect(0, 0, artWidth, artHeight))
	place := fitted.Rect
	switch shape := float64(size.X) / float64(size.Y); {
	case shape < 1.05:
		place.Min.X = (artWidth - max(int(artHeight*shape), 2)) / 2
		place.Max.X -= place.Min.X
	case shape > 1.36:
		place.Min.Y = (artHeight - max(int(artWidth/shape), 2)) / 2
		place.Max.Y -= place.Min.Y
	case size.X <= artWidth:
		return art
	}
	draw.BiLinear.Scale(fitted, place, art, art.Bounds(), draw.Src, nil)
	return fitted
}
