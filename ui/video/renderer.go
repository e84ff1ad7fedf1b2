package video

import (
	"image"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"twoup/assets"
)

// Renderer draws a feed on the graphics device.
type Renderer struct {
	feed    *Feed
	frame   Frame
	texture *ebiten.Image
	// composite is texture after the NTSC filter, if compositeIsCurrent.
	composite          *ebiten.Image
	compositeIsCurrent bool
}

// NewRenderer returns a renderer for a feed.
func NewRenderer(feed *Feed) *Renderer { return &Renderer{feed: feed} }

// The shaders are compiled only for those who use them.
var crtShader, ntscShader = lazyShader(assets.CRTShader), lazyShader(assets.NTSCShader)

func lazyShader(source []byte) func() *ebiten.Shader {
	return sync.OnceValue(func() *ebiten.Shader {
		shader, err := ebiten.NewShader(source)
		if err != nil {
			panic("video: an embedded shader does not compile: " + err.Error())
		}
		return shader
	})
}

// resized returns an image of a size, or nil for an empty one. It reuses or frees old.
func resized(old *ebiten.Image, size image.Point) *ebiten.Image {
	if old != nil && old.Bounds().Size() == size {
		return old
	}
	if old != nil {
		old.Deallocate()
	}
	if size.X*size.Y == 0 {
		return nil
	}
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// Fetch takes the feed's newest picture, and reports whether there was one.
func (r *Renderer) Fetch() bool {
	if !r.feed.Fetch(&r.frame) {
		return false
	}
	r.compositeIsCurrent = false
	if r.texture = resized(r.texture, image.Pt(r.frame.Width, r.frame.Height)); r.texture != nil {
		r.texture.WritePixels(r.frame.Bytes())
	}
	return true
}

var quadIndices = []uint32{0, 1, 2, 1, 2, 3}

// quad maps source on to target, and hands a shader its parameters.
func quad(source, target image.Rectangle, parameters [3]float32) (vertices [4]ebiten.Vertex) {
	for i := range vertices {
		x, y := i&1, i>>1
		vertices[i] = ebiten.Vertex{
			DstX: float32(target.Min.X + x*target.Dx()), DstY: float32(target.Min.Y + y*target.Dy()),
			SrcX: float32(source.Min.X + x*source.Dx()), SrcY: float32(source.Min.Y + y*source.Dy()),
			ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1,
			Custom0: parameters[0], Custom1: parameters[1], Custom2: parameters[2],
		}
	}
	return vertices
}

func shaderInput(source *ebiten.Image) *ebiten.DrawTrianglesShaderOptions {
	return &ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{source}, Blend: ebiten.BlendCopy}
}

// filtered is the picture after the NTSC filter, with at least two pixels to a
// dot, since the filter's fringes are finer than a dot.
func (r *Renderer) filtered() *ebiten.Image {
	if !r.compositeIsCurrent {
		frame := &r.frame
		r.composite, r.compositeIsCurrent = resized(r.composite, image.Pt(max(frame.Width, 2*frame.dots()), frame.Height)), true
		vertices := quad(r.texture.Bounds(), r.composite.Bounds(), [3]float32{float32(frame.rowsPerLine()), float32(frame.Width / frame.dots())})
		r.composite.DrawTrianglesShader32(vertices[:], quadIndices, ntscShader(), shaderInput(r.texture))
	}
	return r.composite
}

// Screen is an ebiten.FinalScreen or an *ebiten.Image.
type Screen interface {
	DrawTriangles32([]ebiten.Vertex, []uint32, *ebiten.Image, *ebiten.DrawTrianglesOptions)
	DrawTrianglesShader32([]ebiten.Vertex, []uint32, *ebiten.Shader, *ebiten.DrawTrianglesShaderOptions)
}

// Draw fits the fetched picture into an area of the screen, and leaves the rest of the area as it is.
func (r *Renderer) Draw(screen Screen, area image.Rectangle, options Options) {
	if r.texture == nil {
		return
	}
	at, source := options.Place(&r.frame, area.Size()), r.texture
	if options.Composite {
		source = r.filtered()
		widening := source.Bounds().Dx() / r.frame.Width
		at.Source.Min.X, at.Source.Max.X = at.Source.Min.X*widening, at.Source.Max.X*widening
	}
	strength := float32(min(max(options.CRTStrength, 0), 100)) / 100
	vertices := quad(at.Source, at.Target.Add(area.Min), [3]float32{float32(r.frame.rowsPerLine()), float32(at.Target.Dy()) / float32(at.Lines), strength})
	if options.CRT {
		screen.DrawTrianglesShader32(vertices[:], quadIndices, crtShader(), shaderInput(source))
		return
	}
	screen.DrawTriangles32(vertices[:], quadIndices, source, &ebiten.DrawTrianglesOptions{Filter: ebiten.FilterPixelated, Blend: ebiten.BlendCopy, DisableMipmaps: true})
}
