package when

import (
	"regexp"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // zones must load on a machine that has no zone files

	"github.com/gridbot/gridbot/internal/mistake"
)

// Go cannot list its zones, so suggestions come from these, and any other is found by name.
const (
	regions     = "Europe America Asia Africa Australia Pacific Atlantic Indian America/Argentina Antarctica"
	commonZones = `UTC America/Los_Angeles America/Denver America/Chicago America/New_York America/Sao_Paulo
		Europe/London Europe/Paris Europe/Berlin Europe/Helsinki Europe/Moscow Africa/Lagos Africa/Cairo
		Africa/Johannesburg Asia/Dubai Asia/Kolkata Asia/Jakarta Asia/Singapore Asia/Shanghai Asia/Tokyo
		Australia/Sydney Pacific/Auckland America/Toronto America/Vancouver America/Mexico_City America/Bogota
		America/Argentina/Buenos_Aires America/Santiago America/Phoenix America/Anchorage Pacific/Honolulu
		Europe/Amsterdam Europe/Athens Europe/Dublin Europe/Istanbul Europe/Kyiv Europe/Lisbon Europe/Madrid
		Europe/Oslo Europe/Prague Europe/Rome Europe/Stockholm Europe/Warsaw Africa/Nairobi Asia/Bangkok
		Asia/Dhaka Asia/Hong_Kong Asia/Jerusalem Asia/Karachi Asia/Manila Asia/Seoul Asia/Tehran Australia/Perth`
)

var (
	zoneName   = regexp.MustCompile(`^[\w+-]{1,30}(/[\w+-]{1,30}){1,2}$`)
	zoneOffset = regexp.MustCompile(`^(?:utc|gmt) ?([+-])0?(\d\d?)(?::00)?$`)
	wordStart  = regexp.MustCompile(`(^|[/_-])[a-z]`)
)

// Zone finds a time zone by its IANA name or its city, in any letter case, or
// by a whole offset such as "UTC+2". It refuses abbreviations: EST ignores
// summer time, and IST names three zones.
func Zone(typed string) (*time.Location, error) {
	text := tidy(typed)
	if text == "utc" || text == "gmt" {
		return time.UTC, nil
	}
	titled := wordStart.ReplaceAllStringFunc(strings.ReplaceAll(text, " ", "_"), strings.ToUpper)
	candidates := []string{strings.TrimSpace(typed), titled}
	for region := range strings.FieldsSeq(regions) {
		candidates = append(candidates, region+"/"+titled)
	}
	if match := zoneOffset.FindStringSubmatch(text); match != nil {
		opposite := strings.NewReplacer("+", "-", "-", "+").Replace(match[1]) // as IANA writes offsets
		candidates = []string{"Etc/GMT" + opposite + match[2]}
	}
	for _, name := range candidates {
		if !zoneName.MatchString(name) {
			continue
		}
		if zone, err := time.LoadLocation(name); err == nil {
			return zone, nil
		}
	}
	return nil, mistake.New("there is no time zone called %s; name a large city in it, as in Europe/Berlin or New York",
		quote(typed))
}

// Zones suggests the names of time zones for what has been typed so far.
func Zones(typed string) []string {
	var names []string
	if zone, err := Zone(typed); err == nil {
		names = append(names, ZoneName(zone))
	}
	part := strings.ReplaceAll(tidy(typed), " ", "_")
	for name := range strings.FieldsSeq(commonZones) {
		if strings.Contains(strings.ToLower(name), part) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// ZoneName names a zone for people: the database calls UTC+2 "Etc/GMT-2".
func ZoneName(zone *time.Location) string {
	return strings.NewReplacer("Etc/GMT-", "UTC+", "Etc/GMT+", "UTC-").Replace(zone.String())
}
