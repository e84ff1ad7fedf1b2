package sound

import "golang.org/x/sys/windows"

var waveOutGetNumDevs = windows.NewLazySystemDLL("winmm.dll").NewProc("waveOutGetNumDevs")

// mayHaveDevice asks Windows, because there oto reports no error for a missing
// device: it plays into nothing from then on.
func mayHaveDevice() bool {
	if waveOutGetNumDevs.Find() != nil {
		return true
	}
	count, _, _ := waveOutGetNumDevs.Call()
	return uint32(count) > 0
}
