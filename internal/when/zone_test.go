package when

import (
	"strings"
	"testing"
	"time"
)

func TestEveryListedCityGetsASuggestionThatWorks(t *testing.T) {
	for line := range strings.Lines(zonesOfCities) {
		name, cities, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if _, err := Zone(name); err != nil {
			t.Error(err)
		}
		for city := range strings.SplitSeq(cities, ", ") {
			_, err := Zone(city)
			if err == nil || !strings.HasSuffix(err.Error(), "try "+name) || Zones(city)[0] != name {
				t.Errorf("%s gets %v and the suggestions %v", city, err, Zones(city))
			}
		}
	}
}

func TestACityGetsItsSuggestionHoweverItIsWritten(t *testing.T) {
	for city, want := range map[string]string{
		"Mumbai": "Asia/Kolkata", "München, Germany": "Europe/Berlin", "St. Petersburg": "Europe/Moscow",
	} {
		_, err := Moment("18:00 "+city, time.Now(), time.UTC)
		if err == nil || !strings.HasSuffix(err.Error(), "try "+want) {
			t.Errorf("%s gets %v", city, err)
		}
	}
}
