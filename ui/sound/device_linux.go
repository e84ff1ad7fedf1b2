package sound

import (
	"os"
	"path/filepath"
)

// attempted is set by the first call of mayHaveDevice.
var attempted bool

// mayHaveDevice allows the first attempt, and later ones only where a sound
// server or card is in sight, because ALSA prints a screenful for each failure.
func mayHaveDevice() bool {
	_, noServer := os.Stat(filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), "pulse", "native"))
	cards, _ := filepath.Glob("/dev/snd/pcm*p") // the pattern is well formed
	isFirst := !attempted
	attempted = true
	return isFirst || noServer == nil || os.Getenv("PULSE_SERVER") != "" || len(cards) > 0
}
