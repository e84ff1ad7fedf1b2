package window

import "time"

// fullscreenPoll is how often the system is asked, which is costly.
const fullscreenPoll = 250 * time.Millisecond

// fullscreenSync keeps the setting and the window alike, whichever of them
// changes. The system changes the window too, as with macOS's green button.
type fullscreenSync struct {
	get func() bool
	set func(bool)

	// agreed is the setting after the latest update, and observed the latest get.
	agreed, observed bool
	nextPoll         time.Time
}

// update takes the setting, and returns what it should now be.
func (f *fullscreenSync) update(setting bool, now time.Time) bool {
	if setting != f.agreed {
		f.set(setting)
	} else if !now.Before(f.nextPoll) {
		f.nextPoll = now.Add(fullscreenPoll)
		// Only a change counts, since the window may take a second to follow set.
		if actual := f.get(); actual != f.observed {
			f.observed, setting = actual, actual
		}
	}
	f.agreed = setting
	return setting
}
