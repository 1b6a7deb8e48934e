package quiz

import (
	"math/big"
	"strings"

	"github.com/gridbot/gridbot/internal/lazy"
)

// maxDigits bounds a number that is compared by value. A longer one is compared digit by digit.
const maxDigits = 100

// A style is one way in which people write numbers.
type style struct {
	number lazy.Regexp
	// plain turns such a number into one that package big reads.
	plain *strings.Replacer
}

var (
	// digitRun matches one number, or several in a list.
	digitRun = lazy.MustCompile(`\^?\.?\d+(?:[.,/^' ]\d+)*(?:e[-+]?\d+)?`)
	decimal  = lazy.MustCompile(`^\d*\.?\d+(?:e[-+]?\d\d?)?$`)
	fraction = lazy.MustCompile(`^(?:(\d+) )?(\d+)/(\d+)$`)
	slash    = lazy.MustCompile(`(\d) ?/ ?(\d)`)
	plusSign = lazy.MustCompile(`^\+([\d.])`)
	// A host who types 007 or 1,000 means those zeros, and so does not mean 7 or 1.
	meantZeros = lazy.MustCompile(`^0\d+$|^[1-9]\d{0,2},\d\d0$`)

	styles = []style{
		{decimal, strings.NewReplacer()}, // Every comma and space separates two numbers.
		{ // 1,234.5
			lazy.MustCompile(`^[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:[ ']\d{3})+)(?:\.\d+)?$`),
			strings.NewReplacer(",", "", " ", "", "'", ""),
		},
		{ // 1.234,5
			lazy.MustCompile(`^(?:\d+|[1-9]\d{0,2}(?:[. ]\d{3})+)(?:,\d+)?$`),
			strings.NewReplacer(".", "", " ", "", ",", "."),
		},
	}
)

// usualStyle is the index of the style of 1,234.5.
const usualStyle = 1

// withValues returns a text with its numbers replaced by their values, once for each style.
func withValues(text string, byHost bool) (readings []string) {
	text = plusSign().ReplaceAllString(slash().ReplaceAllString(text, "$1/$2"), "$1")
	for i, s := range styles {
		r := numberReader{style: s, mixed: i > 0, keepZeros: byHost && !strings.Contains(text, ":")}
		readings = append(readings, digitRun().ReplaceAllStringFunc(text, r.values))
	}
	return readings
}

type numberReader struct {
	style
	// mixed reads "1 1/2" as one number.
	mixed bool
	// keepZeros is set for a host's answer, unless it is a time such as 09:30.
	keepZeros bool
}

// values reads a run of digits as one number if it can, and otherwise as a list.
func (r numberReader) values(run string) string {
	if value, ok := r.value(run); ok {
		return value.RatString()
	}
	for _, separator := range []string{" ", ","} {
		if parts := strings.Split(run, separator); len(parts) > 1 {
			for i, part := range parts {
				parts[i] = r.values(part)
			}
			return strings.Join(parts, " ")
		}
	}
	return run
}

func (r numberReader) value(run string) (*big.Rat, bool) {
	if len(run) > maxDigits {
		return nil, false
	}
	if parts := fraction().FindStringSubmatch(run); parts != nil && (r.mixed || parts[1] == "") {
		whole, above, below := rational("0"+parts[1]), rational(parts[2]), rational(parts[3])
		if below.Sign() == 0 {
			return nil, false
		}
		return whole.Add(whole, above.Quo(above, below)), true
	}
	keepsZeros := r.keepZeros && meantZeros().MatchString(run)
	switch {
	case r.number().MatchString(run):
		run = r.plain.Replace(run)
		dropsZeros := strings.HasPrefix(run, "0") || strings.Contains(run, ".")
		return rational(run), !keepsZeros || !dropsZeros
	case decimal().MatchString(run):
		return rational(run), !keepsZeros
	}
	return nil, false
}

func rational(number string) *big.Rat {
	value, _ := new(big.Rat).SetString(number) // The patterns above match only what it reads.
	return value
}
