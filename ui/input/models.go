package input

import (
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"
)

// usbID is a device's vendor and product.
type usbID struct{ vendor, product uint16 }

// usbIDOf takes the numbers out of an SDL GUID. They are zero if it has none.
func usbIDOf(sdlID string) usbID {
	guid, err := hex.DecodeString(sdlID)
	// The GUID of a device without those numbers has its name in their place.
	if err != nil || len(guid) != 16 || guid[6]|guid[7]|guid[10]|guid[11] != 0 {
		return usbID{}
	}
	return usbID{binary.LittleEndian.Uint16(guid[4:]), binary.LittleEndian.Uint16(guid[8:])}
}

// buttonLayout gives the position of each of a pad's numbered buttons.
type buttonLayout []Control

// snesLayouts are the USB copies of the SNES pad that Ebitengine's database maps
// wrongly on some systems. A Saturn-style pad shares the first id, and the
// database describes that one: A and B come out swapped, and R as a trigger.
var snesLayouts = map[usbID]buttonLayout{
	// Retrolink, iNNEXT, Joy-IT and many without a name, on DragonRise's chip.
	{0x0079, 0x0011}: {"north", "east", "south", "west", "left-shoulder", "right-shoulder", 8: "select", "start"},
	// iBuffalo.
	{0x0583, 0x2060}: {"east", "south", "north", "west", "left-shoulder", "right-shoulder", "select", "start"},
}

// correctedSuffix ends the Model of a pad that is read by one of snesLayouts.
// Bindings stored under the plain Model name the controls as the database does.
const correctedSuffix = " (SNES layout)"

// layoutFor is the layout by which to read a pad, or nil for the system's own.
// A pad that the player has already rebound is read as it was then.
func (c *Config) layoutFor(sdlID, model string) buttonLayout {
	if len(c.Pads[model]) > 0 {
		return nil
	}
	return snesLayouts[usbIDOf(sdlID)]
}

// sameModel reports whether two Models are one make of pad, however it is read.
func sameModel(a, b string) bool {
	return strings.TrimSuffix(a, correctedSuffix) == strings.TrimSuffix(b, correctedSuffix)
}

// isGeneric reports whether a pad's buttons may be misread, as Pad.Generic says.
// The console makers' protocols fix which button is which, and their copies follow them.
func isGeneric(sdlID, goos string) bool {
	const microsoft, sony, nintendo, valve = 0x045E, 0x054C, 0x057E, 0x28DE
	switch usbIDOf(sdlID).vendor {
	case microsoft, sony, valve:
		return false
	case nintendo:
		return goos == "windows" // DirectInput reads a Switch pad's reports as random presses
	default:
		return !strings.HasPrefix(sdlID, hex.EncodeToString([]byte("xinput")))
	}
}

// isPad tells pads from the other devices with absolute axes, which Linux lists
// among them: motion sensors, touchpads, touchscreens and pens.
func isPad(name string, buttons int) bool {
	words := strings.Fields(strings.ToLower(name))
	return buttons > 0 && !slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"touchpad", "trackpad", "touchscreen", "finger", "pen", "stylus", "tablet", "mouse"}, word)
	})
}
