package play

import (
	"bytes"
	"fmt"
	"sync"
	"time"

	"twoup/saves"
)

const flushInterval = time.Second

// batteryKeeper writes cartridge RAM to its file soon after it changes, on a
// goroutine of its own so that a slow disk delays no frame. A nil keeper, for
// a game without a battery, does nothing.
type batteryKeeper struct {
	file   *saves.Battery
	notify func(string)
	stop   chan struct{}
	done   chan error

	mu     sync.Mutex
	latest []byte
	dirty  bool
	// failure is that of the latest write.
	failure error
}

// keepBattery starts a keeper, for which ram is what the game began with.
func keepBattery(file *saves.Battery, ram []byte, notify func(string)) *batteryKeeper {
	k := &batteryKeeper{file: file, notify: notify, latest: bytes.Clone(ram), stop: make(chan struct{}), done: make(chan error, 1)}
	go k.run()
	return k
}

// observe takes the cartridge RAM after a frame that will not be undone.
func (k *batteryKeeper) observe(ram []byte) {
	if k == nil {
		return
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	// A state from before the game's board was corrected may have more RAM, less or none.
	if len(ram) > 0 && !bytes.HasPrefix(k.latest, ram) {
		k.latest = append(k.latest, ram[copy(k.latest, ram):]...)
		k.dirty = true
	}
}

// problem is why the file is behind the game, or nil.
func (k *batteryKeeper) problem() error {
	if k == nil {
		return nil
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.failure
}

// close writes whatever is outstanding, and says so if that was impossible.
func (k *batteryKeeper) close() error {
	if k == nil {
		return nil
	}
	close(k.stop)
	return <-k.done
}

func (k *batteryKeeper) run() {
	ticker := time.NewTicker(flushInterval)
	defer ticker.Stop()
	for {
		select {
		case <-k.stop:
			k.done <- k.flush()
			return
		case <-ticker.C:
		}
		failing := k.problem() != nil
		err := k.flush()
		switch {
		case err != nil && !failing:
			k.notify(fmt.Sprintf("Careful: %v. Play goes on, and saving is tried again every second.", err))
		case err == nil && failing:
			k.notify("The game is saved again.")
		}
	}
}

func (k *batteryKeeper) flush() error {
	k.mu.Lock()
	if !k.dirty {
		k.mu.Unlock()
		return nil
	}
	ram := bytes.Clone(k.latest)
	k.dirty = false
	k.mu.Unlock()

	err := k.file.Write(ram)
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.failure = nil; err != nil {
		k.dirty, k.failure = true, fmt.Errorf("the game is not saved (%w)", err)
	}
	return k.failure
}
