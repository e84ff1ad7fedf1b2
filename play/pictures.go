package play

import (
	"bytes"
	"errors"
	"image"
	"image/png"

	"twoup/emu"
	"twoup/saves"
)

// maxThumbnailSide bounds the picture in a state. Only a wide or HD view needs shrinking.
const maxThumbnailSide = 512

// Thumbnail is a state's picture, or nil. A state may come from anywhere, so a
// picture larger than ours is not even unpacked.
func Thumbnail(state *emu.StateFile) image.Image {
	file := state.Note().Thumbnail
	if size, err := png.DecodeConfig(bytes.NewReader(file)); err != nil || max(size.Width, size.Height) > maxThumbnailSide {
		return nil
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil
	}
	return picture
}

// Screenshot saves the last picture, and returns the file's path.
func (o *Offline) Screenshot() (string, error) {
	var picture emu.Picture
	if err := o.ask(func(l *offlineLoop) error { picture.CopyFrom(l.shown); return nil }); err != nil {
		return "", err
	}
	return SaveScreenshot(o.store, o.game.Info.Title, picture)
}

// SaveScreenshot keeps any picture of the game with that title, and returns the file's path.
func SaveScreenshot(store *saves.Store, title string, picture emu.Picture) (string, error) {
	file, err := EncodePNG(picture)
	if err != nil {
		return "", err
	}
	path := store.DatedPath("screenshots", title, ".png")
	return path, saves.WriteFile(path, file)
}

// EncodePNG gives a picture as an 8-bit PNG, unscaled and unfiltered.
func EncodePNG(picture emu.Picture) ([]byte, error) {
	var file bytes.Buffer
	if err := png.Encode(&file, picture.Image()); err != nil {
		return nil, errors.New("there is no picture yet")
	}
	return file.Bytes(), nil
}
