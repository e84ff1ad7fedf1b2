package paint

import (
	"fmt"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"twoup/assets"
)

// inkHeight is how far a family's capitals rise above the baseline, as a
// fraction of its size. Text is centred on that, not on the line's box.
var inkHeight = [...]float64{Regular: 0.73, Bold: 0.73, Icons: 1}

var quadIndices = []uint32{0, 1, 2, 1, 2, 3}

// Renderer draws ops on the graphics device.
type Renderer struct {
	typesetter     *Typesetter
	box, thumbnail *ebiten.Shader
	// textures holds the images of the last list drawn, and no others.
	textures map[image.Image]*texture
	vertices [4]ebiten.Vertex
}

type texture struct {
	image *ebiten.Image
	used  bool
}

// NewRenderer returns a renderer that draws at the typesetter's scale.
func NewRenderer(typesetter *Typesetter) (*Renderer, error) {
	box, err := ebiten.NewShader(assets.BoxShader)
	if err != nil {
		return nil, fmt.Errorf("cannot compile the box shader: %w", err)
	}
	thumbnail, err := ebiten.NewShader(assets.ThumbnailShader)
	if err != nil {
		return nil, fmt.Errorf("cannot compile the thumbnail shader: %w", err)
	}
	return &Renderer{typesetter: typesetter, box: box, thumbnail: thumbnail, textures: map[image.Image]*texture{}}, nil
}

// Draw paints ops in order over screen.
func (r *Renderer) Draw(screen *ebiten.Image, ops []Op) {
	target, clip := screen, screen.Bounds()
	for _, op := range ops {
		if next := r.pixels(op.Clip); next != clip {
			target, clip = screen.SubImage(next).(*ebiten.Image), next
		}
		switch {
		case op.Erase:
			target.SubImage(r.pixels(op.Rect)).(*ebiten.Image).Clear()
		case op.Text != "":
			r.drawText(target, op)
		case op.Image != nil:
			r.drawImage(target, op)
		default:
			r.drawBox(target, op)
		}
	}
	for source, texture := range r.textures {
		if !texture.used {
			texture.image.Deallocate()
			delete(r.textures, source)
		}
		texture.used = false
	}
}

// Touch draws on screen without changing it.
func (r *Renderer) Touch(screen *ebiten.Image) { r.drawBox(screen, Op{Rect: Rect{W: 1, H: 1}}) }

// pixels snaps a rectangle to whole pixels, which keeps edges sharp.
func (r *Renderer) pixels(rect Rect) image.Rectangle {
	snap := func(units float32) int { return int(math.Round(float64(units * r.typesetter.scale))) }
	return image.Rect(snap(rect.X), snap(rect.Y), snap(rect.Right()), snap(rect.Bottom()))
}

func (r *Renderer) drawText(target *ebiten.Image, op Op) {
	run := r.typesetter.run(op.Text, op.Font)
	middle := float64(op.Rect.Center().Y * r.typesetter.scale)
	baseline := math.Round(middle + r.typesetter.pixelSize(op.Font)*inkHeight[op.Font.Family]/2)
	var options text.DrawOptions
	options.GeoM.Translate(float64(r.pixels(op.Rect).Min.X), baseline-math.Floor(run.face.Metrics().HAscent))
	options.ColorScale.ScaleWithColor(op.Color)
	text.Draw(target, run.text, run.face, &options)
}

func (r *Renderer) drawBox(target *ebiten.Image, op Op) {
	scale := r.typesetter.scale
	blur := op.Blur * scale
	style := -blur
	if op.Outline > 0 {
		style = max(1, float32(math.Round(float64(op.Outline*scale))))
	}
	r.setQuad(op, blur)
	for i := range r.vertices {
		r.vertices[i].Custom3 = style
	}
	target.DrawTrianglesShader32(r.vertices[:], quadIndices, r.box, nil)
}

func (r *Renderer) drawImage(target *ebiten.Image, op Op) {
	t := r.textures[op.Image]
	if t == nil {
		t = &texture{image: ebiten.NewImageFromImage(op.Image)}
		r.textures[op.Image] = t
	}
	t.used = true
	size := t.image.Bounds().Size()
	r.setQuad(op, 0)
	for i := range r.vertices {
		r.vertices[i].SrcX, r.vertices[i].SrcY = float32(i&1*size.X), float32(i>>1*size.Y)
	}
	options := ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{t.image}}
	target.DrawTrianglesShader32(r.vertices[:], quadIndices, r.thumbnail, &options)
}

// setQuad covers op's rectangle and a margin, in the form that both shaders take.
func (r *Renderer) setQuad(op Op, margin float32) {
	bounds := r.pixels(op.Rect)
	halfW, halfH := float32(bounds.Dx())/2, float32(bounds.Dy())/2
	alpha := float32(op.Color.A) / 0xFF
	for i := range r.vertices {
		x, y := float32(i&1*2-1)*(halfW+margin), float32(i&2-1)*(halfH+margin)
		r.vertices[i] = ebiten.Vertex{
			DstX: float32(bounds.Min.X) + halfW + x, DstY: float32(bounds.Min.Y) + halfH + y,
			SrcX: x, SrcY: y,
			ColorR: alpha * float32(op.Color.R) / 0xFF, ColorG: alpha * float32(op.Color.G) / 0xFF,
			ColorB: alpha * float32(op.Color.B) / 0xFF, ColorA: alpha,
			Custom0: halfW, Custom1: halfH, Custom2: min(op.Radius*r.typesetter.scale, halfW, halfH),
		}
	}
}
