package when

import (
	"cmp"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // zones must load on a machine that has no zone files

	"golang.org/x/text/unicode/norm"

	"github.com/gridbot/gridbot/internal/lazy"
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

// zonesOfCities has large cities that give no zone its name, after the zone that they are in.
const zonesOfCities = `Asia/Kolkata: mumbai, delhi, new delhi, bangalore, bengaluru, chennai, hyderabad, pune, india
	Asia/Shanghai: beijing, shenzhen, guangzhou, chengdu, wuhan, hangzhou, china
	Asia/Tokyo: osaka, kyoto, yokohama, japan
	Asia/Ho_Chi_Minh: hanoi, ho chi minh city
	Asia/Karachi: lahore, islamabad
	Asia/Dubai: abu dhabi
	America/Los_Angeles: san francisco, seattle, san diego, portland, las vegas
	America/Chicago: houston, dallas, austin, minneapolis
	America/New_York: boston, washington, washington dc, philadelphia, miami, atlanta, new york city, nyc
	America/Toronto: ottawa, quebec
	America/Edmonton: calgary
	America/Sao_Paulo: rio de janeiro, rio, brasilia, belo horizonte
	Europe/London: manchester, birmingham, edinburgh, glasgow
	Europe/Berlin: munich, munchen, hamburg, frankfurt, cologne, koln
	Europe/Paris: lyon, marseille
	Europe/Madrid: barcelona, valencia
	Europe/Rome: milan, naples
	Europe/Zurich: geneva, bern
	Europe/Warsaw: krakow
	Europe/Helsinki: tampere, espoo
	Europe/Moscow: saint petersburg, st petersburg
	Europe/Istanbul: ankara
	Africa/Johannesburg: cape town, durban
	Africa/Lagos: abuja
	Pacific/Auckland: wellington, christchurch`

var (
	zoneName   = lazy.MustCompile(`^[\w+-]{1,30}(/[\w+-]{1,30}){1,2}$`)
	zoneOffset = lazy.MustCompile(`^(?:utc|gmt)? ?([+-]) ?0?(1[0-4]|\d)(?::?(00|30|45))?$`)
	wordStart  = lazy.MustCompile(`(^|[/_-])[a-z]`)
	accents    = lazy.MustCompile(`\p{Mn}`)
	smallWords = strings.NewReplacer("_Es_", "_es_", "_Of_", "_of_", "-Au-", "-au-")
)

// Zone finds a time zone by its IANA name or its city, in any letter case and with or without accents,
// or by an offset such as "UTC+5:30". It refuses abbreviations: EST ignores summer time, and IST names
// three zones. It finds a zone again by its String.
func Zone(typed string) (*time.Location, error) {
	text := tidyZone(typed)
	if text == "utc" || text == "gmt" {
		return time.UTC, nil
	}
	titled := smallWords.Replace(wordStart().ReplaceAllStringFunc(strings.ReplaceAll(text, " ", "_"), strings.ToUpper))
	candidates := []string{strings.TrimSpace(typed), titled}
	for region := range strings.FieldsSeq(regions) {
		candidates = append(candidates, region+"/"+titled)
	}
	if match := zoneOffset().FindStringSubmatch(text); match != nil {
		sign, hours, minutes := match[1], match[2], match[3]
		if minutes > "00" { // IANA names only whole hours.
			offset, _ := time.ParseDuration(sign + hours + "h" + minutes + "m")
			return time.FixedZone("UTC"+sign+hours+":"+minutes, int(offset.Seconds())), nil
		}
		opposite := strings.NewReplacer("+", "-", "-", "+").Replace(sign) // as IANA writes offsets
		candidates = []string{"Etc/GMT" + opposite + hours}
	}
	for _, name := range candidates {
		if !zoneName().MatchString(name) {
			continue
		}
		if zone, err := time.LoadLocation(name); err == nil {
			return zone, nil
		}
	}
	return nil, mistake.New("there is no time zone called %s; try %s", quote(typed),
		cmp.Or(zoneOfCity(text), "a zone's name such as Europe/Berlin or New York, or an offset such as UTC+5:30"))
}

func tidyZone(typed string) string {
	return strings.ReplaceAll(accents().ReplaceAllString(norm.NFD.String(tidy(typed)), ""), "−", "-")
}

// zoneOfCity returns the zone that a large city is in, or "". It is only ever suggested, as cities share names.
func zoneOfCity(city string) string {
	city, _, _ = strings.Cut(city[strings.LastIndex(city, "/")+1:], ",") // as in "Munich, Germany"
	city = strings.NewReplacer("_", " ", ".", "").Replace(city)
	for line := range strings.Lines(zonesOfCities) {
		zone, cities, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if slices.Contains(strings.Split(cities, ", "), city) {
			return zone
		}
	}
	return ""
}

// Zones suggests the names of time zones for what has been typed so far.
func Zones(typed string) []string {
	var names []string
	if zone, err := Zone(typed); err == nil {
		names = append(names, ZoneName(zone))
	} else if name := zoneOfCity(tidyZone(typed)); name != "" {
		names = append(names, name)
	}
	part := strings.ReplaceAll(tidyZone(typed), " ", "_")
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

// ZoneOrUTC returns the zone of a stored name, or UTC if that is empty or unknown.
func ZoneOrUTC(name string) *time.Location {
	zone, err := Zone(name)
	if err != nil {
		return time.UTC
	}
	return zone
}
