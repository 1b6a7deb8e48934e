package voronoi

import (
	"slices"
	"testing"
)

func TestAreasComeAsNumbersOrAsTheCommandsJSON(t *testing.T) {
	for _, answer := range []string{
		"40 60",
		"\uFEFF```json\r\n{\"size\":10,\r\n\"cells\":[{\"site\":[2,5],\"area\":40},{\"area\":60}]}\r\n```",
	} {
		if got, err := readAreas([]byte(answer), 2); err != nil || !slices.Equal(got, []float64{40, 60}) {
			t.Errorf("%q gave %v, %v", answer, got, err)
		}
	}
}
