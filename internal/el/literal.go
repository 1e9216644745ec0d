package el

import (
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// literals pairs the literals that the reasoner has met with its datatypes and
// their restrictions, whichever came first.
//
//	v is in the data range D
//	────────────────────────
//	        {v} ⊑ D
type literals struct {
	values []Concept
	ranges table[Concept, owl.DataRange]
}

func (r *Reasoner) addLiteral(value Concept) {
	r.literals.values = append(r.literals.values, value)
	for i, dataRange := range r.literals.ranges.keys.members {
		r.placeLiteral(value, dataRange, r.literals.ranges.values[i])
	}
}

// addDataRange returns its first argument, the concept of e.
func (r *Reasoner) addDataRange(dataRange Concept, e owl.Expr) Concept {
	if dataRange == Thing || r.literals.ranges.keys.has(dataRange) {
		return dataRange
	}
	r.concepts[dataRange].isData = true
	// A range that has no test is compared by its form alone.
	if test, err := owl.Datatypes(nil).Range(r.terms, e); err == nil {
		*r.literals.ranges.at(dataRange) = test
		for _, value := range r.literals.values {
			r.placeLiteral(value, dataRange, test)
		}
	}
	return dataRange
}

func (r *Reasoner) placeLiteral(value, dataRange Concept, test owl.DataRange) {
	if test.Contains(r.terms, rdf.ID(r.concepts[value].n)) {
		r.tell(value, dataRange)
	}
}
