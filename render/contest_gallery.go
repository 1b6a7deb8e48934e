package render

import (
	"fmt"
	"image"
	"strings"

	"golang.org/x/image/draw"
)

// MaxExhibits is how many entries a gallery holds.
const MaxExhibits = 3

// An Exhibit is an entry in a gallery.
type Exhibit struct {
	Rank    int
	Name    string
	Score   string // with its unit
	Picture Picture
}

const galleryCaption = 52

// Gallery draws the best entries to a golf task: the first large, and the runners-up side by side below.
func Gallery(title string, exhibits []Exhibit) Picture {
	exhibits = exhibits[:min(len(exhibits), MaxExhibits)]
	const full, half = pageWidth - 2*margin, (pageWidth - 3*margin) / 2
	frames := make([]image.Rectangle, len(exhibits))
	height := headingHeight
	for i, exhibit := range exhibits {
		room, corner := image.Pt(full, 600), image.Pt(margin, headingHeight+galleryCaption)
		if i > 0 {
			room, corner = image.Pt(half, 300),
				image.Pt(margin+(i-1)*(half+margin), frames[0].Max.Y+margin/2+galleryCaption)
		}
		size := exhibit.Picture.Image.Rect.Size()
		frames[i] = image.Rectangle{corner, corner.Add(image.Pt(room.X, min(room.Y, size.Y*room.X/size.X)))}
		height = max(height, frames[i].Max.Y+margin)
	}

	c := newCanvas(pageWidth, height)
	c.heading(title, "The best entries")
	alt := []string{title + ", the best entries."}
	for i, exhibit := range exhibits {
		c.hang(exhibit, frames[i], accent(i))
		alt = append(alt, fmt.Sprintf("Rank %d, %s, with %s.", exhibit.Rank, exhibit.Name, exhibit.Score))
	}
	return c.picture(strings.Join(alt, " "))
}

func (c *canvas) hang(exhibit Exhibit, frame image.Rectangle, colour rgb) {
	lettering := style{}
	if frame.Dx() < pageWidth/2 {
		lettering.size = smallText
	}
	score := style{face: bold, size: lettering.size, align: alignRight}
	left, y := float64(frame.Min.X+2*raceBadge+10), float64(frame.Min.Y-galleryCaption/2)
	room := float64(frame.Max.X) - left - c.textWidth(exhibit.Score, score) - 10
	c.rankBadge(float64(frame.Min.X+raceBadge), y, exhibit.Rank, colour)
	c.text(c.shorten(c.drawable(exhibit.Name, fmt.Sprint("Rank ", exhibit.Rank)), room, lettering), left, y, lettering)
	c.text(exhibit.Score, float64(frame.Max.X), y, score)

	source := exhibit.Picture.Image
	spare := (frame.Dx() - min(frame.Dx(), source.Rect.Dx()*frame.Dy()/source.Rect.Dy())) / 2
	draw.CatmullRom.Scale(c.pixels, image.Rect(frame.Min.X+spare, frame.Min.Y, frame.Max.X-spare, frame.Max.Y), source,
		source.Rect, draw.Src, nil)
	c.frame(frame, 2, ruling)
}
