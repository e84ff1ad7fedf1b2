package saves

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"io"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"twoup/emu/emutest"
)

func packed[W io.WriteCloser](newPacker func(io.Writer) W, contents string) []byte {
	var file bytes.Buffer
	packer := newPacker(&file)
	_, _ = io.WriteString(packer, contents)
	packer.Close()
	return file.Bytes()
}

func rzip(version byte, ram string) []byte {
	file := binary.LittleEndian.AppendUint32(append([]byte(rzipMagic), version, '#'), 1024)
	file = binary.LittleEndian.AppendUint64(file, uint64(len(ram)))
	for _, half := range []string{ram[:1024], ram[1024:]} {
		chunk := packed(zlib.NewWriter, half)
		if version == 2 {
			chunk = packed(func(w io.Writer) *zstd.Encoder { packer, _ := zstd.NewWriter(w); return packer }, half)
		}
		file = append(binary.LittleEndian.AppendUint32(file, uint32(len(chunk))), chunk...)
	}
	return file
}

func wrappings(ram string) map[string][]byte {
	copier := make([]byte, copierHeaderSize)
	copy(copier[8:], copierSaveMagic)
	return map[string][]byte{
		"bare": []byte(ram), "twoup's": encodeBattery([]byte(ram)), "copier": append(copier, ram...),
		"RZIP with zlib": rzip(1, ram), "RZIP with zstd": rzip(2, ram), "gzip": packed(gzip.NewWriter, ram),
		"zip with a readme": emutest.Zip(map[string][]byte{"game.srm": []byte(ram), "readme.txt": []byte("All items.")}),
	}
}

func TestOtherEmulatorsWrappingsAreTakenOff(t *testing.T) {
	ram := strings.Repeat("progress", 256)
	for name, file := range wrappings(ram) {
		if got, err := decodeAnyBattery(file); string(got) != ram || err != nil {
			t.Errorf("%s: %.16q, %v", name, got, err)
		}
	}
	lookalike := "PK\x03\x04" + ram[4:]
	if got, err := decodeAnyBattery([]byte(lookalike)); string(got) != lookalike || err != nil {
		t.Errorf("RAM that begins like a zip: %.16q, %v", got, err)
	}
}

func TestWhatIsNoWholeSaveIsRefused(t *testing.T) {
	ram := strings.Repeat("progress", 256)
	cut := func(file []byte) []byte { return file[:len(file)-8] }
	for name, file := range map[string][]byte{
		"cut RZIP": cut(rzip(1, ram)), "cut RZIP with zstd": cut(rzip(2, ram)), "a later RZIP": rzip(3, ram),
		"cut gzip": cut(packed(gzip.NewWriter, ram)), "a state": []byte("RASTATE\x01" + ram),
		"two saves": emutest.Zip(map[string][]byte{"a.srm": []byte(ram), "b.srm": make([]byte, 2048)}),
	} {
		if got, err := decodeAnyBattery(file); err == nil {
			t.Errorf("%s was read as %.16q", name, got)
		}
	}
}

func FuzzForeignSave(f *testing.F) {
	for _, file := range wrappings(strings.Repeat("progress", 256)) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if ram, _ := decodeAnyBattery(file); len(ram) > max(len(file), MaxBatterySize) {
			t.Errorf("%d bytes became %d", len(file), len(ram))
		}
	})
}
