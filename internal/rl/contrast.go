package rl

import (
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

// A constraint that has a variable in two places tells individuals apart: if its body
// holds with one in each place, they cannot be the same. So from
//
//	Man(x), Woman(x) → false
//
// comes Man(x), Woman(y) → differentFrom(x, y). That is quadratic, so it is
// applied only to the pairs about which a rule asks.

// contrast is where a rule for differences comes from.
type contrast struct {
	// constraint is the first atom of that rule, and grounds is how many class and property atoms it has.
	constraint *rules.Atom
	grounds    int
}

// Grounds returns, of the class and property atoms of a rule, how many of the first
// its conclusion follows from. It reports false unless there are others, which only pick
// the individuals to apply it to.
func (p *Program) Grounds(rule rules.Rule) (count int, ok bool) {
	if len(rule.Body) == 0 {
		return 0, false
	}
	found, ok := p.contrasts[&rule.Body[0]]
	return found.grounds, ok
}

// differenceList is a DifferentIndividuals axiom, as a constraint and as the rule that pairs its members off.
type differenceList struct{ constraint, everyPair rules.Rule }

func (c *compiler) everyListedPair() (found []rules.Rule) {
	for _, list := range c.differenceLists {
		found = append(found, list.everyPair)
	}
	return found
}

// question is a differentFrom atom, with the atoms of its body that give both arguments.
type question struct {
	asked   rules.Atom
	context []rules.Atom
}

// questionsOf also reports whether no differentFrom atom is left to find an argument by itself.
func questionsOf(readers []rules.Rule) (found []question, areAll bool) {
	areAll = true
	for _, r := range readers {
		context := slices.DeleteFunc(slices.Clone(r.Body), func(a rules.Atom) bool { return a.Kind == rules.BuiltinAtom || isDifference(a) })
		isOpen := func(t rules.Term) bool { return t.IsVar() && len(placesOf(context, t)) == 0 }
		for _, asked := range r.Body {
			switch {
			case !isDifference(asked):
			case slices.ContainsFunc(asked.Args, isOpen):
				areAll = false
			default:
				found = append(found, question{asked, context})
			}
		}
	}
	return found, areAll
}

// addDifferences adds the rules that answer the differentFrom atoms of some bodies.
func (c *compiler) addDifferences(readers []rules.Rule) {
	constraints := slices.DeleteFunc(slices.Clone(c.Rules), func(r rules.Rule) bool {
		return len(r.Head) > 0 || !tellsApart(r) || r.Name == "eq-diff1"
	})
	c.Rules, c.Differences = append(c.Rules, c.Differences...), c.everyListedPair()
	questions, areAll := questionsOf(readers)
	if areAll {
		for _, list := range c.differenceLists {
			constraints = append(constraints, list.constraint)
		}
	} else {
		c.Rules, c.Differences = append(c.Rules, c.Differences...), nil
	}
	c.contrasts = map[*rules.Atom]contrast{}
	for _, q := range questions {
		for _, constraint := range constraints {
			c.Rules = append(c.Rules, c.contrast(constraint, q.context, q.asked)...)
		}
	}
}

// contrast returns a rule for each way to put the two arguments that are asked about in the places of one variable.
func (c *compiler) contrast(constraint rules.Rule, context []rules.Atom, asked rules.Atom) (found []rules.Rule) {
	origin := contrast{constraint: &constraint.Body[0]}
	for _, a := range constraint.Body {
		if a.Kind != rules.BuiltinAtom {
			origin.grounds++
		}
	}
	for _, v := range []rules.Term{w, x, y, z} {
		places := placesOf(constraint.Body, v)
		if len(places) != 2 || slices.ContainsFunc(places, func(p place) bool { return constraint.Body[p.atom].Kind == rules.BuiltinAtom }) {
			continue
		}
		for first := range asked.Args {
			body := renamedApart(constraint.Body)
			for i, p := range places {
				body[p.atom].Args[p.arg] = asked.Args[(first+i)%2]
			}
			body = slices.Concat(body, context, []rules.Atom{c.test(distinctIndividuals, asked.Args...)})
			c.contrasts[&body[0]] = origin
			found = append(found, rules.Rule{
				Name: constraint.Name + "-diff", Body: body,
				Head: []rules.Atom{rules.Property(rdf.OWLDifferentFrom, asked.Args[0], asked.Args[1])},
			})
		}
	}
	return found
}

// place is an argument of a body.
type place struct{ atom, arg int }

func placesOf(body []rules.Atom, t rules.Term) (places []place) {
	for i, a := range body {
		for at, arg := range a.Args {
			if arg == t {
				places = append(places, place{i, at})
			}
		}
	}
	return places
}

// renamedApart copies a body with variables that no written rule has, since they end in a space.
func renamedApart(body []rules.Atom) []rules.Atom {
	body = slices.Clone(body)
	for i, a := range body {
		body[i].Args = slices.Clone(a.Args)
		for at, arg := range a.Args {
			if arg.IsVar() {
				body[i].Args[at].Var += " "
			}
		}
	}
	return body
}
