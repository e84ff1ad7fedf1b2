package library

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"math"
	"sync"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/play"
	"twoup/saves"
)

// pictureSource gets the picture of one game at a time.
type pictureSource interface {
	// read looks on the disk, and reports whether that settles the game's picture.
	read(entry Entry) (picture image.Image, settled bool)
	// render runs the game, which takes some tenths of a second. It gives nil
	// if the game shows nothing, or if ctx ends first.
	render(ctx context.Context, entry Entry) image.Image
}

// diskPictures is the pictureSource of a data folder.
type diskPictures struct {
	store            *saves.Store
	thumbnailFolders func() []string
}

func newDiskPictures(store *saves.Store) diskPictures {
	return diskPictures{store, sync.OnceValue(func() []string { return play.RetroArchFolders("thumbnails_directory", "thumbnails") })}
}

func (d diskPictures) cachePath(entry Entry) string {
	return d.store.Path("cache", "titles", entry.SHA256.String()+".png")
}

// noTitleScreen is cached in place of a picture for a game that shows nothing.
// It names this build, since a later one may run the game better.
func noTitleScreen() []byte { return []byte("no picture in twoup " + play.Version()) }

func (d diskPictures) read(entry Entry) (picture image.Image, settled bool) {
	if picture = ownArt(entry, d.thumbnailFolders()); picture != nil {
		return picture, true
	}
	if last, _ := play.ResumePoint(d.store, entry.SHA256); last.Picture != nil && !isBlank(last.Picture) {
		return last.Picture, true
	}
	cached, _ := diskfile.Read(d.cachePath(entry), maxArtFileSize) // what is missing or damaged is rendered again
	picture = decodePicture(cached)
	return picture, picture != nil || bytes.Equal(cached, noTitleScreen())
}

func (d diskPictures) render(ctx context.Context, entry Entry) image.Image {
	game := loadUnchanged(entry).WithBIOS(d.store)
	if game == nil || game.LacksBIOS() {
		return nil
	}
	title, _ := titleScreen(ctx, game) // a game that crashes its console has no picture
	if ctx.Err() != nil {
		return nil
	}
	var picture image.Image
	file := noTitleScreen()
	if len(title.Pixels) > 0 {
		var encoded bytes.Buffer
		picture = compact(title)
		_ = png.Encode(&encoded, picture) // a buffer takes any picture that is not empty
		file = encoded.Bytes()
	}
	_ = saves.WriteFile(d.cachePath(entry), file) // without the cache, the picture is only slower to come
	return picture
}

// compact gives a picture with a palette if it has few enough colours, as most
// have. That takes a quarter of the memory, and is quicker to read from a file.
func compact(picture emu.Picture) image.Image {
	indexed := image.NewPaletted(image.Rect(0, 0, picture.Width, picture.Height), nil)
	indexes := map[emu.Pixel]uint8{}
	for i, dot := range picture.Pixels {
		index, ok := indexes[dot]
		if !ok {
			if len(indexes) > math.MaxUint8 {
				return picture.Image()
			}
			index = uint8(len(indexes))
			indexes[dot] = index
			indexed.Palette = append(indexed.Palette, color.RGBA{uint8(dot), uint8(dot >> 8), uint8(dot >> 16), 0xFF})
		}
		indexed.Pix[i] = index
	}
	return indexed
}

// isBlank reports whether a picture is all of one colour, as between two scenes.
func isBlank(picture image.Image) bool {
	bounds := picture.Bounds()
	first := picture.At(bounds.Min.X, bounds.Min.Y)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if picture.At(x, y) != first {
				return false
			}
		}
	}
	return true
}
