package romfile

import (
	"encoding/binary"
	"hash/crc32"
	"strings"
	"testing"
)

// rarOf stores short names and contents in a RAR 5 archive, without compression.
func rarOf(namesAndContents ...string) string {
	block := func(fields string) string {
		sized := string([]byte{byte(len(fields))}) + fields
		return string(binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE([]byte(sized)))) + sized
	}
	const mainHeader, fileWithData, hasCRC, endHeader = "\x01\x00\x00", 2, 4, "\x05\x00\x00"
	file := "Rar!\x1A\x07\x01\x00" + block(mainHeader)
	for i := 0; i < len(namesAndContents); i += 2 {
		name, contents := namesAndContents[i], namesAndContents[i+1]
		size := byte(len(contents))
		fields := binary.LittleEndian.AppendUint32([]byte{2, fileWithData, size, hasCRC, size, 0}, crc32.ChecksumIEEE([]byte(contents)))
		file += block(string(append(fields, 0, 1, byte(len(name))))+name) + contents
	}
	return file + block(endHeader)
}

func TestRAROpens(t *testing.T) {
	file := rarOf("readme", "read me", "dir/one.nes", "ROM one")
	for name, archive := range map[string]string{
		"plain": file, "in a zip": zipOf("inner.rar", file), "damaged readme": strings.Replace(file, "read me", "read it", 1),
	} {
		if got, err := choose(archive, "one.nes"); got != "ROM one" || err != nil {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
	for name, archive := range map[string]string{"changed": strings.Replace(file, "ROM one", "ROM two", 1), "cut short": file[:len(file)-12]} {
		if _, err := choose(archive, ""); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
