package owl_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
)

func TestLongListOfLiteralsAgreesWithItsMembers(t *testing.T) {
	terms := rdf.NewDict()
	var literals []rdf.ID
	for _, l := range [][2]string{
		{"1", "integer"}, {"01", "int"}, {"1.0", "decimal"}, {"1", "double"}, {"1", "float"}, {"1", "string"}, {"1", "token"}, {"1", "boolean"}, {"true", "boolean"},
		{"0", "double"}, {"-0", "double"}, {"NaN", "double"}, {"NaN", "float"}, {"0.5", "decimal"}, {"one", "int"}, {"1", "unknown"}, {"", "string"},
		{"P1Y", "duration"}, {"P12M", "yearMonthDuration"}, {"2020-01-01T12:00:00Z", "dateTime"}, {"2020-01-01T13:00:00+01:00", "dateTime"},
		{"2020-01-01T12:00:00Z", "dateTimeStamp"}, {"9007199254740993", "integer"}, {"9007199254740992", "integer"},
	} {
		literals = append(literals, terms.Literal(l[0], terms.IRI(rdf.NamespaceXSD+l[1])))
	}
	for _, member := range literals {
		members := []owl.Expr{owl.Literal(member)}
		for i := range 20 {
			members = append(members, owl.Literal(terms.Literal("code "+strconv.Itoa(i), rdf.XSDString)))
		}
		list, err := owl.Datatypes{}.Range(terms, owl.OneOf(members...))
		if err != nil {
			t.Fatal(err)
		}
		for _, x := range append(literals, members[7].ID, terms.IRI("urn:x")) {
			inside := slices.ContainsFunc(members, func(m owl.Expr) bool { return xsd.SameValue(terms, x, m.ID) })
			outside := !slices.ContainsFunc(members, func(m owl.Expr) bool { return !xsd.DifferentValue(terms, x, m.ID) })
			if list.Contains(terms, x) != inside || list.Complement().Contains(terms, x) != outside {
				t.Errorf("%v in a list with %v: want inside %t, outside %t", terms.Term(x), terms.Term(member), inside, outside)
			}
		}
	}
}
