package pixels

import "testing"

func TestLiveImagesNeverShareMemory(t *testing.T) {
	old := New(8, 8)
	Recycle(old)
	Recycle(old)
	if !old.Rect.Empty() || old.Pix != nil {
		t.Errorf("a recycled image still has %d bytes in %v", len(old.Pix), old.Rect)
	}
	small, large := New(4, 2), New(8, 8)
	if &small.Pix[0] == &large.Pix[0] || len(small.Pix) != 4*4*2 || len(large.Pix) != 4*8*8 {
		t.Errorf("images have %d bytes at %p and %d at %p", len(small.Pix), small.Pix, len(large.Pix), large.Pix)
	}
}
