package function

import (
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
)

// Key is the same for two values that are [Equal] or the [SameTerm], and seldom for two that are not.
type Key struct {
	data xsd.Key
	term rdf.Term
}

// KeyOf returns the key of a value. To compare two, coarse must say whether either [IsCoarse].
func KeyOf(v Value, coarse bool) Key {
	if v.data.Kind() == xsd.KindUnknown {
		return Key{term: v.Term()}
	}
	return Key{data: v.data.Key(coarse)}
}

// IsCoarse reports whether numbers are rounded to single precision before they are compared with a value.
func IsCoarse(v Value) bool { return v.data.Kind() == xsd.KindFloat }

// Among returns IN for a list that is known beforehand, and so can be hashed.
func Among(list []rdf.Term) func(Value) Value {
	var all, unhashed []Value
	hashed := map[Key][]Value{}
	for _, term := range list {
		member := FromTerm(term)
		if all = append(all, member); isToldByKey(member) {
			key := KeyOf(member, false)
			hashed[key] = append(hashed[key], member)
		} else {
			unhashed = append(unhashed, member)
		}
	}
	return func(sought Value) Value {
		if !isToldByKey(sought) {
			return isAmong(sought, all)
		}
		if found, _ := isAmong(sought, hashed[KeyOf(sought, false)]).Truth(); found {
			return Boolean(true)
		}
		return isAmong(sought, unhashed)
	}
}

// isToldByKey reports whether a value is unequal, and with no error, to each such value of another key.
func isToldByKey(v Value) bool {
	if v.data.Kind() == xsd.KindUnknown {
		return v.kind() == rdf.KindIRI || v.kind() == rdf.KindBlank
	}
	return !IsCoarse(v) && v.data.Kind() != xsd.KindDate
}
