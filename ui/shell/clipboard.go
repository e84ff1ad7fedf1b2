package shell

import (
	"strings"
	"time"
)

// SystemClipboard is the system's clipboard, which may be missing or slow.
type SystemClipboard interface {
	Read() (string, error)
	Write(text string) error
}

// Clipboard uses a SystemClipboard without ever holding up the window.
type Clipboard struct {
	system  SystemClipboard
	screens *Stack
	tasks   *Tasks
	toasts  *Toasts
}

// Copy puts text on the clipboard, and says how that went.
func (c *Clipboard) Copy(text string) {
	go func() {
		if err := c.system.Write(text); err != nil {
			c.toasts.Show("Cannot copy: " + err.Error() + ".")
		} else {
			c.toasts.Show("Copied.")
		}
	}()
}

// Paste reads the clipboard in the background, since the program that owns the
// text may hang. use gets the text, unless the top screen has changed by then.
// If the clipboard cannot be read, the player is told instead.
func (c *Clipboard) Paste(use func(text string)) {
	const timeout = 3 * time.Second
	if !c.screens.Running() {
		return
	}
	screen := c.screens.top().screen
	late := time.AfterFunc(timeout, func() { c.toasts.Show("Cannot paste: the program that you copied from does not answer.") })
	c.tasks.Go(screen, func() func() {
		text, err := c.system.Read()
		inTime := late.Stop()
		return func() {
			switch {
			case !inTime || !c.screens.IsTop(screen):
			case err != nil:
				c.toasts.Show("Cannot paste: " + err.Error() + ".")
			default:
				use(strings.TrimSpace(text))
			}
		}
	})
}
