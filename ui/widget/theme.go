package widget

import (
	"twoup/emu"
	"twoup/ui/paint"
)

// The theme's colours. Screens use these and no others.
var (
	Ground  = paint.RGB(0x11131B) // behind everything
	Surface = paint.RGB(0x1C1F2C) // cards and rows
	Raised  = paint.RGB(0x2A2F42) // buttons
	Line    = paint.RGB(0x3B4158)

	Ink   = paint.RGB(0xF1F2F7)
	Muted = paint.RGB(0xA2A8BE)
	Faint = paint.RGB(0x737A94) // disabled controls and placeholders

	Accent  = paint.RGB(0x58C4F5)
	Good    = paint.RGB(0x6FDC9B)
	Caution = paint.RGB(0xFFCB5C)
	Bad     = paint.RGB(0xFF7A6B)

	// SeatColors tell the players apart, as the built-in games do.
	SeatColors = [emu.MaxSeats]paint.Color{Accent, Bad, Caution, Good, paint.RGB(0xC9A2FF)}

	black = paint.RGB(0x000000)
)

// Gaps between widgets, in units.
const (
	Tight = 4
	Gap   = 8
	Wide  = 16
)

const (
	controlHeight = 40
	controlRadius = 9
	cardRadius    = 14
	ringWidth     = 2
	pageMargin    = 24
)

// Style is a size and weight of type.
type Style uint8

// The styles. Only Small and Heading are Muted unless told otherwise.
const (
	Body Style = iota
	Strong
	Small
	Heading // over a group of controls
	Title
	Display // the largest: a name or code that must be read from afar
)

var styles = [...]struct {
	font       paint.Font
	lineHeight float32
	color      paint.Color
}{
	Body:    {paint.Font{Family: paint.Regular, Size: 15}, 21, Ink},
	Strong:  {paint.Font{Family: paint.Bold, Size: 15}, 21, Ink},
	Small:   {paint.Font{Family: paint.Regular, Size: 13}, 18, Muted},
	Heading: {paint.Font{Family: paint.Bold, Size: 13}, 20, Muted},
	Title:   {paint.Font{Family: paint.Bold, Size: 21}, 28, Ink},
	Display: {paint.Font{Family: paint.Bold, Size: 28}, 36, Ink},
}
