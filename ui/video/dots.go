package video

import "image"

// DotAt converts a point of the window to dots and lines of the console's usual
// picture, whatever the view and the resolution. The point may lie outside that
// picture, and onScreen is then false.
func (f *Feed) DotAt(options Options, window image.Point, windowX, windowY float64) (x, y float64, onScreen bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.picture.Pixels) == 0 {
		return 0, 0, false
	}
	place := options.Place(&Frame{Picture: f.picture, System: f.system, Region: f.region, OwnView: f.ownView}, window)
	source, target := place.Source, place.Target
	if target.Empty() {
		return 0, 0, false
	}
	column := float64(source.Min.X) + (windowX-float64(target.Min.X))*float64(source.Dx())/float64(target.Dx())
	row := float64(source.Min.Y) + (windowY-float64(target.Min.Y))*float64(source.Dy())/float64(target.Dy())
	margin := f.picture.Viewport.Margin()
	x = column*float64(dotsPerLine+2*margin)/float64(f.picture.Width) - float64(margin)
	y = row * float64(place.Lines) / float64(source.Dy())
	return x, y, image.Pt(int(windowX), int(windowY)).In(target) && x >= 0 && x < dotsPerLine
}
