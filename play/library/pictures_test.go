package library

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu"
	"twoup/play"
	"twoup/saves"
)

// solid is a PNG of one colour, with a white dot unless it is to be blank.
func solid(t *testing.T, width, height int, fill color.RGBA, blank bool) []byte {
	t.Helper()
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(fill), image.Point{}, draw.Src)
	if !blank {
		picture.Set(1, 1, color.White)
	}
	var file bytes.Buffer
	must(t, png.Encode(&file, picture))
	return file.Bytes()
}

func middle(picture image.Image) color.Color {
	size := picture.Bounds().Size()
	return color.RGBAModel.Convert(picture.At(size.X/2, size.Y/2))
}

func TestAPictureIsOwnArtThenTheLastPlaceThenTheTitleScreen(t *testing.T) {
	store, root := tempStore(t), t.TempDir()
	rom := filepath.Join(root, "roms", "Cats & Dogs (USA).nes")
	writeGame(t, rom, 1)
	game, err := play.Load(rom, play.LoadOptions{})
	must(t, err)
	entry, source := EntryOf(game), newDiskPictures(store)
	source.thumbnailFolders = func() []string { return []string{filepath.Join(root, "installed")} }

	if _, settled := source.read(entry); settled {
		t.Fatal("there is a picture before one was made")
	}
	title := source.render(t.Context(), entry)
	if title == nil || isBlank(title) {
		t.Fatal("the game has no title screen")
	}
	must(t, filepath.WalkDir(store.Path(), func(path string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() && path != source.cachePath(entry) {
			t.Errorf("running the game wrote %s", path)
		}
		return err
	}))

	console, err := game.Boot(emu.Config{})
	must(t, err)
	quitAt := func(picture []byte) {
		state := emu.NewStateFile(console, console.State().Save(nil), emu.StateNote{Thumbnail: picture})
		must(t, store.Slots(saves.Own, entry.SHA256).Write(saves.ResumeSlot, state))
	}
	write := func(name string) func([]byte) {
		return func(picture []byte) { must(t, saves.WriteFile(filepath.Join(root, name), picture)) }
	}
	const system = "Nintendo - Nintendo Entertainment System"
	want := middle(title)
	for i, step := range []struct {
		name    string
		put     func([]byte)
		ignored bool
	}{
		{"quitting on a blank screen", quitAt, true},
		{"quitting", quitAt, false},
		{"an installed title", write("installed/" + system + "/Named_Titles/Cats _ Dogs (USA).png"), false},
		{"a box near the ROMs", write("thumbnails/" + system + "/Named_Boxarts/Cats _ Dogs.png"), false},
		{"damaged art", func([]byte) { write("roms/Cats & Dogs (USA).jpg")([]byte("\x89PNG")) }, true},
		{"art beside the ROM", write("roms/Cats & Dogs (USA).PNG"), false},
	} {
		fill := color.RGBA{uint8(40 * i), 1, 2, 255}
		if step.put(solid(t, 256, 224, fill, step.ignored)); !step.ignored {
			want = fill
		}
		if picture, _ := source.read(entry); picture == nil || middle(picture) != want {
			t.Errorf("after %s, the picture is not the one in %v", step.name, want)
		}
	}
	must(t, os.Remove(rom))
	if source.render(t.Context(), entry) != nil {
		t.Error("a game that is gone has a title screen")
	}
}

func TestACompactPictureKeepsEveryColour(t *testing.T) {
	for _, colors := range []int{256, 257} {
		picture := emu.Picture{Width: colors, Height: 1}
		for i := range colors {
			picture.Pixels = append(picture.Pixels, emu.RGB(uint8(i), uint8(i>>8), 7))
		}
		got, want := compact(picture), picture.Image()
		for x := range colors {
			if got.At(x, 0) != want.At(x, 0) {
				t.Fatalf("of %d colours, %v became %v", colors, want.At(x, 0), got.At(x, 0))
			}
		}
	}
}

func TestABoxKeepsItsShape(t *testing.T) {
	fitted := fitArt(decodePicture(solid(t, 500, 750, color.RGBA{200, 0, 0, 255}, true)))
	width := 0
	for x := range artWidth {
		if _, _, _, alpha := fitted.At(x, artHeight/2).RGBA(); alpha != 0 {
			width++
		}
	}
	if fitted.Bounds().Dy() != artHeight || width != artHeight*2/3 {
		t.Errorf("the box is %d wide in %v", width, fitted.Bounds())
	}
}

// slowSource has the picture of the game "cached" on its disk, and takes a second to render any other.
type slowSource struct {
	mu       sync.Mutex
	rendered []string
}

func (*slowSource) read(entry Entry) (image.Image, bool) {
	if entry.Source == "cached" {
		return &image.RGBA{}, true
	}
	return nil, false
}

func (s *slowSource) render(ctx context.Context, entry Entry) image.Image {
	select {
	case <-ctx.Done():
		return nil
	case <-time.After(time.Second):
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rendered = append(s.rendered, entry.Source)
	return &image.RGBA{}
}

func TestWhatIsInViewComesFirstAndAGameIsNotDisturbed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source := &slowSource{}
		pictures := newPictures(source, 1, func() {})
		defer pictures.Close()
		want := func(mayRender bool, wait time.Duration, titles ...string) {
			var entries []Entry
			for _, title := range titles {
				entries = append(entries, Entry{Source: title})
			}
			pictures.Want(entries, false) // this lets all the reads end before any game is run
			synctest.Wait()
			pictures.Want(entries, mayRender)
			time.Sleep(wait)
			synctest.Wait()
		}
		want(true, 1500*time.Millisecond, "a", "b", "c", "cached")
		if pictures.Get(Entry{Source: "cached"}) == nil || pictures.Get(Entry{Source: "a"}) == nil {
			t.Error("a picture that is ready is not given")
		}
		pictures.Want([]Entry{{Source: "x"}}, true) // the player scrolls away while b is run
		time.Sleep(time.Minute)
		want(false, time.Minute, "y")
		want(true, time.Minute, "a", "b")
		if !slices.Equal(source.rendered, []string{"a", "x", "b"}) {
			t.Errorf("the games that were run are %q", source.rendered)
		}
	})
}
