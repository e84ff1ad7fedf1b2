package assets

import (
	"bytes"
	_ "embed"
	"image"
	"image/png"
	"sync"
)

// The fonts of the window. fonts/README.md names their sources.
var (
	//go:embed fonts/Inter-Regular.otf
	RegularFont []byte
	//go:embed fonts/Inter-SemiBold.otf
	BoldFont []byte
	//go:embed fonts/lucide.ttf
	IconFont []byte
)

//go:embed icon.png
var iconFile []byte

// Icon returns the program's icon, rendered from icon.svg.
var Icon = sync.OnceValue(func() image.Image {
	icon, err := png.Decode(bytes.NewReader(iconFile))
	if err != nil {
		panic("assets: icon.png: " + err.Error())
	}
	return icon
})

// Shaders, in Ebitengine's Kage language.
var (
	//go:embed shaders/box.kage
	BoxShader []byte
	//go:embed shaders/thumbnail.kage
	ThumbnailShader []byte
	//go:embed shaders/crt.kage
	CRTShader []byte
	//go:embed shaders/ntsc.kage
	NTSCShader []byte
)
