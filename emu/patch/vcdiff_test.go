package patch

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// xdeltaFiles gives the source and target of the patches in testdata/patches,
// which xdelta3 3.0.11 made with "-e -A -W 16384" and each secondary compressor.
func xdeltaFiles() (source, target []byte) {
	for line := range 3000 {
		source = fmt.Appendf(source, "line %d of the source\n", line*line)
		switch {
		case line%7 == 0:
			target = fmt.Appendf(target, "new %d %s\n", line*31, bytes.Repeat([]byte("x"), line%40))
		case line%5 != 0:
			target = fmt.Appendf(target, "line %d of the source\n", line*line)
		}
	}
	return source, target
}

func xdeltaPatch(tb testing.TB, compressor string) []byte {
	tb.Helper()
	file, err := os.ReadFile(filepath.Join("..", "..", "testdata", "patches", compressor+".xdelta"))
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func applyXdelta(file, source []byte, limit int) ([]byte, error) {
	p, err := Parse(file)
	if err != nil {
		return nil, err
	}
	return p.Apply(source, limit)
}

func TestXdeltaPatchesApply(t *testing.T) {
	source, target := xdeltaFiles()
	for _, compressor := range []string{"none", "lzma"} {
		file := xdeltaPatch(t, compressor)
		if got, err := applyXdelta(file, source, 1<<20); err != nil || !bytes.Equal(got, target) {
			t.Errorf("%s: %d bytes of %d, %v", compressor, len(got), len(target), err)
		}
		for _, tc := range []struct {
			file, source []byte
			limit        int
			want         error
		}{
			{file, bytes.ToUpper(source), 1 << 20, ErrOtherSource},
			{file, source[:1000], 1 << 20, ErrOtherSource},
			{file, target, 1 << 20, ErrAlreadyPatched},
			{file[:len(file)-1], source, 1 << 20, ErrDamaged},
			{file, source, len(target) - 1, ErrTooLarge},
		} {
			if _, err := applyXdelta(tc.file, tc.source, tc.limit); !errors.Is(err, tc.want) {
				t.Errorf("%s: %v, want %v", compressor, err, tc.want)
			}
		}
	}
	if _, err := applyXdelta(xdeltaPatch(t, "djw"), source, 1<<20); !errors.Is(err, errXdeltaVariant) {
		t.Errorf("djw: %v", err)
	}
}

func FuzzXdelta(f *testing.F) {
	source, _ := xdeltaFiles()
	f.Add(xdeltaPatch(f, "none")[len(vcdiffMagic):])
	f.Add(xdeltaPatch(f, "lzma")[len(vcdiffMagic):])
	f.Add([]byte("\x00\x01\x08\x00\x0B\x0D\x00\x01\x03\x01x\x18\x02\x14\x00\x02"))
	f.Fuzz(func(t *testing.T, body []byte) {
		if got, _ := vcdiff(body).Apply(source, 1<<17); len(got) > 1<<17 {
			t.Errorf("gave %d bytes", len(got))
		}
	})
}
