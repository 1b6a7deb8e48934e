package render

import (
	"bytes"
	"image"
	"testing"
)

func TestATeaserShowsOnlyTheTopOfAPuzzle(t *testing.T) {
	const body = 600
	marked := func(from, to int) []byte {
		c := newCanvas(pageWidth, headingHeight+body)
		c.fill(image.Rect(0, from, pageWidth, to), orange)
		return Teaser(c.picture(""), "Play").PNG()
	}
	const cut = headingHeight + body/3
	if blank := marked(0, 0); bytes.Equal(marked(cut-1, cut), blank) || !bytes.Equal(marked(cut, headingHeight+body), blank) {
		t.Error("want the top third, and nothing below it")
	}
}
