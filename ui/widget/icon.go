package widget

import (
	"cmp"

	"twoup/ui/paint"
)

// Icon is a glyph of the embedded icon font; zero is no icon. The font is cut
// down: assets/fonts/README.md says how to add one.
type Icon rune

// The comments give Lucide's names.
const (
	IconPlay        Icon = 0xE13C // play
	IconPause       Icon = 0xE12E // pause
	IconFolder      Icon = 0xE0D7 // folder
	IconFolderOpen  Icon = 0xE247 // folder-open
	IconFolderPlus  Icon = 0xE0D9 // folder-plus
	IconFile        Icon = 0xE0C0 // file
	IconGamepad     Icon = 0xE0DF // gamepad-2
	IconKeyboard    Icon = 0xE284 // keyboard
	IconUsers       Icon = 0xE1A4 // users
	IconUser        Icon = 0xE19F // user
	IconJoin        Icon = 0xE10D // log-in
	IconLeave       Icon = 0xE10E // log-out
	IconSettings    Icon = 0xE154 // settings
	IconPower       Icon = 0xE140 // power
	IconReset       Icon = 0xE148 // rotate-ccw
	IconSave        Icon = 0xE14D // save
	IconUndo        Icon = 0xE2A1 // undo-2
	IconLibrary     Icon = 0xE54E // library-big
	IconSearch      Icon = 0xE151 // search
	IconFilm        Icon = 0xE0D0 // film
	IconCamera      Icon = 0xE064 // camera
	IconWand        Icon = 0xE357 // wand-sparkles
	IconRewind      Icon = 0xE147 // rewind
	IconFastForward Icon = 0xE0BD // fast-forward
	IconStepForward Icon = 0xE3EA // step-forward
	IconDisplay     Icon = 0xE11D // monitor
	IconSound       Icon = 0xE1AB // volume-2
	IconHome        Icon = 0xE0F5 // house
	IconDrive       Icon = 0xE0ED // hard-drive
	IconBack        Icon = 0xE048 // arrow-left
	IconUp          Icon = 0xE04A // arrow-up
	IconLeft        Icon = 0xE06E // chevron-left
	IconRight       Icon = 0xE06F // chevron-right
	IconCheck       Icon = 0xE06C // check
	IconClose       Icon = 0xE1B2 // x
	IconPlus        Icon = 0xE13D // plus
	IconTrash       Icon = 0xE18E // trash-2
	IconCopy        Icon = 0xE09E // copy
	IconPaste       Icon = 0xE3E8 // clipboard-paste
	IconBackspace   Icon = 0xE0AE // delete
	IconShift       Icon = 0xE1E4 // arrow-big-up
	IconSpace       Icon = 0xE3DD // space
	IconInfo        Icon = 0xE0F9 // info
	IconWarning     Icon = 0xE193 // triangle-alert
	IconLock        Icon = 0xE10B // lock
	IconKey         Icon = 0xE4A3 // key-round
	IconEye         Icon = 0xE0BA // eye
	IconChat        Icon = 0xE117 // message-square
	IconGlobe       Icon = 0xE0E8 // globe
	IconLink        Icon = 0xE102 // link
	IconNetwork     Icon = 0xE125 // network
	IconClock       Icon = 0xE087 // clock
	IconRefresh     Icon = 0xE145 // refresh-cw
	IconActivity    Icon = 0xE038 // activity
	IconShield      Icon = 0xE1FF // shield-check
	IconBan         Icon = 0xE051 // ban
	IconStar        Icon = 0xE176 // star
	IconSliders     Icon = 0xE29A // sliders-horizontal
	IconMore        Icon = 0xE0B6 // ellipsis
)

const iconSize = 18

// Glyph is an icon standing alone.
type Glyph struct {
	Icon  Icon
	Color paint.Color // Muted unless set
	Size  float32     // that of an icon in a button unless set
}

func (g Glyph) width(*frame) float32 { return cmp.Or(g.Size, iconSize) }

func (g Glyph) height(f *frame, _ float32) float32 { return g.width(f) }

func (g Glyph) place(f *frame, r paint.Rect) {
	font := paint.Font{Family: paint.Icons, Size: g.width(f)}
	f.text(r.Centered(font.Size, r.H), string(g.Icon), font, cmp.Or(g.Color, Muted))
}
