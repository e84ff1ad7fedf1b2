package emu

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// View is how much of an SNES game's world is drawn, and how finely. It changes
// the picture and never the state. The zero View is the console's own.
type View struct {
	Viewport Viewport
	// Confined layers stay inside the usual screen in a wide viewport.
	Confined Layers
	// Mode7Scale above 1 draws Mode 7 with that many pixels to a dot, each way.
	Mode7Scale int
}

// MaxMode7Scale is the finest HD Mode 7.
const MaxMode7Scale = 4

// Viewport is the shape of the picture.
type Viewport uint8

// Viewport values appear on the wire, so they never change.
const (
	Standard  Viewport = iota // 4:3
	Wide                      // 16:9
	UltraWide                 // 21:9
)

var viewportNames = []string{Standard: "4:3", Wide: "16:9", UltraWide: "21:9"}

// Valid reports whether v is one of the named viewports.
func (v Viewport) Valid() bool { return int(v) < len(viewportNames) }

// Margin is how many dots are added on each side of the console's 256.
func (v Viewport) Margin() int {
	switch v {
	case Wide:
		return 43
	case UltraWide:
		return 96
	default:
		return 0
	}
}

func (v Viewport) String() string {
	if !v.Valid() {
		return fmt.Sprintf("viewport %d", v)
	}
	return viewportNames[v]
}

// MarshalText gives the viewport as a ratio, such as "16:9".
func (v Viewport) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads what MarshalText gives.
func (v *Viewport) UnmarshalText(text []byte) error {
	found := slices.Index(viewportNames, strings.TrimSpace(string(text)))
	if found < 0 {
		return fmt.Errorf("%.40q is not a viewport: use 4:3, 16:9 or 21:9", text)
	}
	*v = Viewport(found)
	return nil
}

// Layers is a set of the SNES's layers, with the bits of its registers.
type Layers uint8

// LayerNames are in the order of their bits.
var LayerNames = [...]string{"bg1", "bg2", "bg3", "bg4", "sprites"}

// AllLayers has every layer.
const AllLayers Layers = 1<<len(LayerNames) - 1

// String lists the layers with commas between, or is "none".
func (l Layers) String() string {
	var names []string
	for i, name := range LayerNames {
		if l>>i&1 != 0 {
			names = append(names, name)
		}
	}
	return cmp.Or(strings.Join(names, ","), "none")
}

// MarshalText gives String.
func (l Layers) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads what MarshalText gives, in any letter case.
func (l *Layers) UnmarshalText(text []byte) error {
	var layers Layers
	for word := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(string(text), ",", " "))) {
		if i := slices.Index(LayerNames[:], word); i >= 0 {
			layers |= 1 << i
		} else if word != "none" {
			return fmt.Errorf("%.40q is not a layer: use bg1, bg2, bg3, bg4 or sprites", word)
		}
	}
	*l = layers
	return nil
}
