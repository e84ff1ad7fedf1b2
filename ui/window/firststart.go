package window

import (
	"twoup/ui/screens/savedata"
	"twoup/ui/shell"
)

// OfferingSaves is start, after the offer to import other emulators' saves, which is made once.
func OfferingSaves(start Start) Start {
	return func(sh *shell.Shell) { savedata.OfferEmulators(sh, func() { start(sh) }) }
}
