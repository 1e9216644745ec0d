package diagram

import (
	"context"
	"fmt"
	"io"

	"github.com/fogleman/gg"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// writePNG paints two pixels to a unit, or one if two would pass the limit.
func writePNG(ctx context.Context, w io.Writer, s *scene, maxPixels int) error {
	scale := 2.0
	if area := s.width * s.height; area > float64(maxPixels) {
		return &rdf.LimitError{Limit: "max-pixels", Max: int64(maxPixels),
			Detail: fmt.Sprintf("the picture has %.0f by %.0f pixels, and would be better as SVG", s.width, s.height)}
	} else if area*scale*scale > float64(maxPixels) {
		scale = 1
	}
	pixels := gg.NewContext(int(s.width*scale), int(s.height*scale))
	pixels.SetHexColor(paper)
	pixels.Clear()
	pixels.Scale(scale, scale)
	pixels.SetLineWidth(strokeWidth * scale)
	if err := (painter{pixels, scale, newLettering(s.typeface)}).group(ctx, &s.root); err != nil {
		return err
	}
	return pixels.EncodePNG(w)
}
