package builtin

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
)

// granularity is a unit in which the temporal built-ins count time.
type granularity struct {
	name string
	// months or else milliseconds is its length, which step spells as a duration.
	months, milliseconds int64
	step                 string
}

// granularities returns them all, the finest last.
func granularities() []granularity {
	return []granularity{
		{"Years", 12, 0, "P1Y"}, {"Months", 1, 0, "P1M"}, {"Days", 0, 86_400_000, "P1D"}, {"Hours", 0, 3_600_000, "PT1H"},
		{"Minutes", 0, 60_000, "PT1M"}, {"Seconds", 0, 1000, "PT1S"}, {"Milliseconds", 0, 1, "PT0.001S"},
	}
}

// granularityOf reads an individual such as temporal:Days, or its name in any case.
func granularityOf(terms *rdf.Dict, id rdf.ID) (granularity, bool) {
	name, all := strings.TrimPrefix(terms.Value(id), NamespaceTemporal), granularities()
	if at := slices.IndexFunc(all, func(g granularity) bool { return strings.EqualFold(g.name, name) }); at >= 0 {
		return all[at], true
	}
	return all[len(all)-1], false
}

// granule numbers the unit of the calendar, in UTC, in which a time falls.
func (g granularity) granule(t time.Time) int64 {
	amount, length := t.UnixMilli(), g.milliseconds
	if g.months != 0 {
		year, month, _ := t.UTC().Date()
		amount, length = 12*int64(year)+int64(month)-1, g.months
	}
	if amount < 0 {
		amount -= length - 1
	}
	return amount / length
}

// looseInstant matches a dateTime that may stop after any field, and need not pad them.
// With at most eight digits in a year, the milliseconds between two fit an int64.
var looseInstant = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(-?\d{1,8})(?:-(\d\d?)(?:-(\d\d?)(?:[T ](\d\d?)(?::(\d\d?)(?::(\d\d?(?:\.\d+)?))?)?)?)?)?(Z|[+-]\d\d:\d\d)?$`)
})

// parseInstant returns an xsd:dateTime.
func (l *library) parseInstant(text string) (xsd.Value, bool) {
	const mostKept = 1 << 16
	v, known := l.instants[text]
	if !known {
		if l.instants == nil || len(l.instants) == mostKept {
			l.instants = map[string]xsd.Value{}
		}
		v = l.readInstant(text)
		l.instants[text] = v
	}
	return v, v.Kind() == xsd.KindDateTime
}

func (l *library) readInstant(text string) xsd.Value {
	if text = strings.TrimSpace(text); text == "now" {
		if l.now == "" {
			l.now = time.Now().UTC().Format("2006-01-02T15:04:05.000Z")
		}
		text = l.now
	}
	parts := looseInstant().FindStringSubmatch(text)
	if parts == nil {
		return xsd.Value{}
	}
	f := xsd.Fields{xsd.Zone: xsd.String(parts[1+xsd.Zone])}
	for i, least := range [...]string{xsd.Month: "1", xsd.Day: "1", xsd.Hour: "0", xsd.Minute: "0", xsd.Second: "0"} {
		f[i] = xsd.Parse(cmp.Or(parts[1+i], least), xsd.KindDecimal.Datatype())
	}
	v, err := l.arithmetic.Compose(xsd.KindDateTime, f)
	if err != nil {
		return xsd.Value{}
	}
	return v
}

// timeText returns the spelling of a literal that may be a time, and "" for any other.
func timeText(terms *rdf.Dict, id rdf.ID) (string, error) {
	if !terms.IsLiteral(id) {
		return "", fmt.Errorf("a temporal built-in was given the individual %q: if it has a valid time, add an atom such as temporal:ValidTime(?x), "+
			"and reason with OWL", terms.Value(id))
	}
	switch strings.TrimPrefix(terms.Value(terms.Datatype(id)), rdf.NamespaceXSD) {
	case "string", "dateTime", "dateTimeStamp", "date", "gYearMonth", "gYear":
		return terms.Value(id), nil
	}
	if v := xsd.ValueOf(terms, id); v.Kind() == xsd.KindString {
		return v.Text(), nil
	}
	return "", nil
}

// span is the first and the last granule of a period.
type span struct{ start, finish int64 }

// span reads one argument, or two that are its ends. One is an instant, or two with a slash between them.
func (l *library) span(terms *rdf.Dict, args []rdf.ID, g granularity) (_ span, ok bool, err error) {
	var ends []string
	for _, arg := range args {
		text, err := timeText(terms, arg)
		if err != nil {
			return span{}, false, err
		}
		ends = append(ends, strings.Split(text, "/")...)
	}
	start, isStart := l.parseInstant(ends[0])
	finish, isFinish := l.parseInstant(ends[len(ends)-1])
	return span{g.granule(start.Time()), g.granule(finish.Time())}, isStart && isFinish && len(ends) <= 2, nil
}
