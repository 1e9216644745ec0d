package sqwrl

import (
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/rules"
	"github.com/parley-reasoner/parley/sparql/internal/function"
)

// operation is an operator on collections. Its arguments are its result, if it gives
// one, then its collections, and then its numbers.
type operation struct {
	// Builtin is nil: an operation is solved by a run, which has the collections.
	rules.Builtin
	gives                result
	collections, numbers int
	// negated makes a test of the operation, which holds where that has no answer.
	negated bool
	// listsMembers is set for the one operation that has several answers.
	listsMembers bool
	// apply returns the answers, or for a test, any one ID if it holds.
	apply func(r *run, operands []*collection, numbers []int) ([]rdf.ID, error)
}

type result uint8

const (
	nothing result = iota
	aValue
	aCollection
)

func (op operation) results() int { return int(min(op.gives, 1)) }

func (op operation) arity() int { return op.results() + op.collections + op.numbers }

func (op operation) isCollection(arg int) bool {
	if arg < op.results() {
		return op.gives == aCollection
	}
	return arg < op.results()+op.collections
}

// Ready reports whether all but the result are bound. A test needs that too.
func (op operation) Ready(bound []bool) bool {
	return !slices.Contains(bound[op.results():], false) && (bound[0] || !op.negated)
}

func findOperation(name string) (op operation, ok bool) {
	if w, ok := findWindow(name); ok {
		return slicer(w), true
	}
	switch name {
	case "size":
		return summary(func(r *run, c *collection) ([]rdf.ID, error) {
			return []rdf.ID{xsd.Integer(int64(len(c.members))).Intern(r.terms)}, nil
		}), true
	case "element", "notElement":
		op = summary(func(_ *run, c *collection) ([]rdf.ID, error) { return c.members, nil })
		op.listsMembers = true
	case "min":
		op = slicer(window{})
	case "max":
		op = slicer(window{fromEnd: true})
	case "sum", "avg", "median":
		op = summary(func(r *run, c *collection) ([]rdf.ID, error) { return r.aggregate(strings.ToUpper(name), c) })
	case "isEmpty", "notEmpty", "notIsEmpty":
		op = test(1, func(c []*collection) bool { return len(c[0].members) == 0 })
	case "intersects", "notIntersects":
		op = test(2, func(c []*collection) bool { return slices.ContainsFunc(c[0].members, c[1].has) })
	case "contains", "notContains":
		op = test(2, func(c []*collection) bool { return !slices.ContainsFunc(c[1].members, c[0].lacks) })
	case "equal", "notEqual":
		op = test(2, func(c []*collection) bool { return c[0] == c[1] })
	case "union", "append":
		op = combiner(name == "union", func(a, b *collection) []rdf.ID { return slices.Concat(a.members, b.members) })
	case "intersection":
		op = combiner(true, func(a, b *collection) []rdf.ID { return slices.DeleteFunc(slices.Clone(a.members), b.lacks) })
	case "difference":
		op = combiner(true, func(a, b *collection) []rdf.ID { return slices.DeleteFunc(slices.Clone(a.members), b.has) })
	default:
		return op, false
	}
	op.negated = strings.HasPrefix(name, "not")
	return op, true
}

func summary(values func(*run, *collection) ([]rdf.ID, error)) operation {
	return operation{gives: aValue, collections: 1, apply: func(r *run, c []*collection, _ []int) ([]rdf.ID, error) { return values(r, c[0]) }}
}

func test(collections int, holds func([]*collection) bool) operation {
	return operation{collections: collections, apply: func(_ *run, c []*collection, _ []int) ([]rdf.ID, error) {
		if holds(c) {
			return []rdf.ID{c[0].id}, nil
		}
		return nil, nil
	}}
}

func combiner(isSet bool, combine func(a, b *collection) []rdf.ID) operation {
	return operation{gives: aCollection, collections: 2, apply: func(r *run, c []*collection, _ []int) ([]rdf.ID, error) {
		id, err := r.collect(combine(c[0], c[1]), isSet)
		return []rdf.ID{id}, err
	}}
}

func slicer(w window) operation {
	op := operation{gives: aCollection, collections: 1, numbers: w.numbers()}
	if w.picksOne() {
		op.gives = aValue
	}
	op.apply = func(r *run, c []*collection, numbers []int) ([]rdf.ID, error) {
		members := cut(w, c[0].members, numbers)
		if w.picksOne() {
			return members, nil
		}
		id, err := r.collect(slices.Clone(members), false)
		return []rdf.ID{id}, err
	}
	return op
}

// aggregate has no answer for a collection that is empty, or has more than numbers.
func (r *run) aggregate(name string, c *collection) ([]rdf.ID, error) {
	var shared function.Context
	total := function.Aggregate(name, "")()
	for _, member := range c.members {
		total.Add(&shared, function.FromData(xsd.ValueOf(r.terms, member)))
	}
	value := total.Result(&shared)
	if len(c.members) == 0 || !value.IsBound() {
		return nil, shared.Err()
	}
	return []rdf.ID{value.Data().Intern(r.terms)}, nil
}

// solver is one atom of an operation in one run. It works once on any operands, however many matches have them.
type solver struct {
	operation
	run     *run
	answers map[string]*collection
}

// Solve implements [rules.Builtin].
func (s *solver) Solve(_ *rdf.Dict, args []rdf.ID, yield func()) error {
	answers, err := s.answer(args[s.results():])
	switch {
	case err != nil:
	case s.gives == nothing:
		if len(answers.members) > 0 != s.negated {
			yield()
		}
	case args[0] != 0:
		if s.accepts(args[0], answers) != s.negated {
			yield()
		}
	default:
		for _, args[0] = range answers.members {
			yield()
		}
	}
	return err
}

// accepts finds a member by its value. It compares any other result as swrlb:equal does, for which 2 is 2.0e0.
func (s *solver) accepts(given rdf.ID, answers *collection) bool {
	terms := s.run.terms
	if s.listsMembers {
		return answers.has(s.run.spellings[xsd.Canonical(terms, given)])
	}
	value := xsd.ValueOf(terms, given)
	return slices.ContainsFunc(answers.members, func(answer rdf.ID) bool {
		return answer == given || value.Kind() != xsd.KindUnknown && xsd.Equal(value, xsd.ValueOf(terms, answer))
	})
}

func (s *solver) answer(operands []rdf.ID) (*collection, error) {
	key := keyOf(operands)
	if known := s.answers[key]; known != nil {
		return known, nil
	}
	answers := &collection{}
	s.answers[key] = answers
	numbers, ok := readNumbers(s.run.terms, operands[s.collections:])
	if !ok {
		return answers, nil
	}
	collections := make([]*collection, s.collections)
	for i := range collections {
		collections[i] = s.run.collections[operands[i]]
	}
	var err error
	answers.members, err = s.apply(s.run, collections, numbers)
	return answers, err
}
