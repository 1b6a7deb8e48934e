package render

import "image/color"

// Pictures are laid out for a phone, which shows this width at about half size.
const (
	pageWidth = 720
	margin    = 24
	// shortHeight fits on a small phone's screen above four rows of buttons.
	shortHeight = 716
)

// Sizes of lettering, in pixels. Nothing that must be read is smaller than smallText.
const (
	titleText = 34
	bodyText  = 26
	smallText = 20
)

// An rgb is an opaque colour, 0xRRGGBB, that can be a constant.
type rgb uint32

// Every picture brings its own paper, so it reads the same in a light and a dark chat.
const (
	paper    rgb = 0xFBF8F1
	white    rgb = 0xFFFFFF
	ruling   rgb = 0xD3DCE6
	faintInk rgb = 0x5F6B7A
	ink      rgb = 0x1D2733
)

// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
// Even so, colour never carries a meaning alone.
const (
	blue      rgb = 0x0072B2
	orange    rgb = 0xE69F00
	green     rgb = 0x009E73
	pink      rgb = 0xCC79A7
	skyBlue   rgb = 0x56B4E9
	vermilion rgb = 0xD55E00
	yellow    rgb = 0xF0E442
)

// accent returns the colour of the i-th of several things. It is never yellow, which is faint on white and marks lines.
func accent(i int) rgb {
	accents := [...]rgb{blue, orange, green, pink, skyBlue, vermilion}
	return accents[i%len(accents)]
}

// letterColour returns the colour of the i-th of ten letters. The first seven are those of [Emoji].
func letterColour(i int) rgb {
	return [...]rgb{blue, orange, green, pink, yellow, vermilion, skyBlue, 0x5B3A9B, 0xB9C2CC, 0x7A4B2A}[i]
}

// Emoji returns the emoji that is nearest in colour to a capital letter's peg in Mastermind, or its line in Connect.
func Emoji(letter rune) string {
	emoji := []rune("🔵🟠🟢🟣🟡🔴💠")
	return string(emoji[int(letter-'A')%len(emoji)])
}

func (c rgb) channels() (r, g, b uint8) { return uint8(c >> 16), uint8(c >> 8), uint8(c) }

func (c rgb) pixel() color.RGBA {
	r, g, b := c.channels()
	return color.RGBA{r, g, b, 0xFF}
}

// RGBA implements [color.Color].
func (c rgb) RGBA() (r, g, b, a uint32) { return c.pixel().RGBA() }

// towards mixes a share, from 0 to 1, of another colour into c.
func (c rgb) towards(other rgb, share float64) rgb {
	var mixed rgb
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(uint8(c>>shift)), float64(uint8(other>>shift))
		mixed |= rgb(from+(to-from)*share+0.5) << shift
	}
	return mixed
}

// lettering returns the colour in which text reads best on c.
func (c rgb) lettering() rgb {
	if r, g, b := c.channels(); 299*int(r)+587*int(g)+114*int(b) > 135_000 {
		return ink
	}
	return white
}
