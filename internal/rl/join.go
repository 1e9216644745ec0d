package rl

import (
	"slices"
	"strconv"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/rules"
)

// maxOpenJoins bounds the copies of a rule, which double with each join that may be of either kind.
const maxOpenJoins = 3

// matchByValue returns a written rule in which the spelling of a literal does not matter.
//
// Where no declaration tells whether a join is on individuals or on literals, it
// stays as it is, and copies of the rule follow that join on values. Those read a
// relation that holds only literals, so they cost individuals next to nothing.
func (c *compiler) matchByValue(r rules.Rule) []rules.Rule {
	data, open := c.literalJoins(r.Body)
	// A constraint has no copies, which would report each breach again.
	if len(open) > maxOpenJoins || len(r.Head) == 0 {
		data, open = append(data, open...), nil
	}
	r.Body = slices.Clone(r.Body)
	for i, a := range r.Body {
		if a.Kind != rules.PropertyAtom || len(a.Args) != 2 {
			continue
		}
		switch value := a.Args[1]; {
		case slices.Contains(data, value):
			r.Body[i] = c.valueEdge(owl.DataProperty(a.Predicate), a.Args[0], value)
		case !value.IsVar() && c.terms.IsLiteral(value.ID):
			spelled := spelling(i)
			r.Body[i] = rules.Property(a.Predicate, a.Args[0], spelled)
			r.Body = append(r.Body, c.compute("canonical", canonical{}, rules.Const(xsd.Canonical(c.terms, value.ID)), spelled))
		}
	}
	variants := []rules.Rule{r}
	for _, variable := range open {
		for _, variant := range variants {
			variant.Body = c.joinLiterals(variant.Body, variable)
			variants = append(variants, variant)
		}
	}
	return variants
}

// spelling is the variable for the literal in an atom. No variable that a user can write has a space in its name.
func spelling(atom int) rules.Term { return rules.Var("literal " + strconv.Itoa(atom+1)) }

// literalJoins returns the variables that join the values of properties: those
// known to be literals, and those that may be.
func (c *compiler) literalJoins(body []rules.Atom) (data, open []rules.Term) {
	uses := map[rules.Term]int{}
	isData, isIndividual := map[rules.Term]bool{}, map[rules.Term]bool{}
	var joins []rules.Term
	for _, a := range body {
		if a.Kind == rules.BuiltinAtom || len(a.Args) == 0 {
			continue
		}
		if isIndividual[a.Args[0]] = true; len(a.Args) != 2 || !a.Args[1].IsVar() {
			continue
		}
		value, u := a.Args[1], c.usage[step{property: a.Predicate}]
		isData[value] = isData[value] || u != nil && u.declaredData
		isIndividual[value] = isIndividual[value] || u != nil && !u.takesLiterals() || relatesResources(a.Predicate)
		if uses[value]++; uses[value] == 2 {
			joins = append(joins, value)
		}
	}
	for _, variable := range joins {
		switch {
		case isIndividual[variable]:
		case isData[variable]:
			data = append(data, variable)
		default:
			open = append(open, variable)
		}
	}
	return data, open
}

func relatesResources(property rdf.ID) bool {
	return property == rdf.Type || property == rdf.OWLSameAs || property == rdf.OWLDifferentFrom
}

// joinLiterals returns a body in which a variable is a literal as its first atom
// spells it, and the other atoms may spell the same value in any way.
func (c *compiler) joinLiterals(body []rules.Atom, variable rules.Term) []rules.Atom {
	value, spelled := rules.Var("value of "+variable.Var), rules.Term{}
	joined := slices.Clone(body)
	for i, a := range body {
		if a.Kind != rules.PropertyAtom || a.Args[1] != variable {
			continue
		}
		if spelled.IsVar() {
			spelled = spelling(i)
		} else {
			spelled = variable
		}
		joined[i] = rules.Property(a.Predicate, a.Args[0], spelled)
		joined = append(joined, rules.Property(c.literalValues(a.Predicate), spelled, value))
	}
	return joined
}

// literalValues returns the auxiliary property from each literal that a property has to its canonical form.
func (c *compiler) literalValues(property rdf.ID) rdf.ID {
	u := c.use(owl.DataProperty(property))
	if u.literals == 0 {
		u.literals = c.auxiliary("literals", owl.DataProperty(property))
		c.derive("dt-eq", rules.Property(u.literals, y, z), rules.Property(property, x, y), c.compute("literalValue", literalValue{}, z, y))
	}
	return u.literals
}

// literalValue is [canonical] for literals alone.
type literalValue struct{ canonical }

func (v literalValue) Solve(terms *rdf.Dict, args []rdf.ID, yield func()) error {
	if !terms.IsLiteral(args[1]) {
		return nil
	}
	return v.canonical.Solve(terms, args, yield)
}
