package pixels_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"

	"twoup/emu"
	"twoup/netplay/stream/pixels"
)

// scene is a view of an endless landscape of noise in a few colours.
func scene(width, height, scrollX, scrollY, colors int) emu.Picture {
	p := emu.Picture{Width: width, Height: height}
	for y := range height {
		for x := range width {
			color := rand.NewPCG(uint64(x+scrollX), uint64(y+scrollY)).Uint64() % uint64(colors)
			p.Pixels = append(p.Pixels, emu.Pixel(color*0x9E3779)|emu.RGB(0, 0, 0))
		}
	}
	return p
}

func TestAnyRunOfPicturesComesBackExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	encoder, decoder := new(pixels.Encoder), new(pixels.Decoder)
	width, height, x, y, colors := 1, 1, 0, 0, 1
	for frame := range 400 {
		if frame%20 == 19 {
			width, height, colors = 1+random.IntN(70), 1+random.IntN(50), 1<<random.IntN(14)
		}
		x, y = x+random.IntN(41)-20, y+random.IntN(3)*random.IntN(10)
		want := scene(width, height, x, y, colors)
		want.Interlaced, want.Pixels[random.IntN(len(want.Pixels))] = frame%7 == 0, emu.RGB(1, 2, uint8(frame))
		coded, err := encoder.Append(nil, want)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := decoder.Decode(coded); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("picture %d, of %dx%d, came back changed: %v", frame, width, height, err)
		}
	}
}

func TestScrollingCostsLittleMoreThanTheNewEdge(t *testing.T) {
	encoder := new(pixels.Encoder)
	first, _ := encoder.Append(nil, scene(256, 224, 0, 0, 16))
	scrolled, _ := encoder.Append(nil, scene(256, 224, 3, 0, 16))
	still, _ := encoder.Append(nil, scene(256, 224, 3, 0, 16))
	if len(scrolled) > len(first)/20 || len(still) > 100 {
		t.Errorf("the first picture took %d bytes, the scrolled one %d and a still one %d", len(first), len(scrolled), len(still))
	}
}

func TestADamagedPictureIsRefused(t *testing.T) {
	coded, _ := new(pixels.Encoder).Append(nil, scene(40, 30, 0, 0, 8))
	coded[len(coded)/2] ^= 4
	if _, err := new(pixels.Decoder).Decode(coded); !errors.Is(err, pixels.ErrCorrupt) {
		t.Errorf("a flipped bit gave %v", err)
	}
	if _, err := new(pixels.Decoder).Decode([]byte{0xFF, 0xFF, 0xFF, 0xFF, 0, 0, 0, 0, 0, 0}); !errors.Is(err, pixels.ErrSize) {
		t.Errorf("a huge picture gave %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	encoder := new(pixels.Encoder)
	first, _ := encoder.Append(nil, scene(20, 12, 0, 0, 5))
	second, _ := encoder.Append(nil, scene(20, 12, 2, 1, 5))
	f.Add(first, second)
	f.Fuzz(func(t *testing.T, first, second []byte) {
		decoder := new(pixels.Decoder)
		for _, coded := range [][]byte{first, second} {
			p, err := decoder.Decode(coded)
			if err != nil {
				return
			}
			if len(p.Pixels) != p.Width*p.Height || len(p.Pixels) > pixels.MaxPixels {
				t.Fatalf("a picture of %dx%d has %d pixels", p.Width, p.Height, len(p.Pixels))
			}
		}
	})
}
