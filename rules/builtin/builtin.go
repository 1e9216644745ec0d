// Package builtin computes SWRL's built-ins: all of swrlb, swrlm, swrlx and temporal. With
// [Function] and [Predicate], a program adds its own.
//
// A built-in with a result takes it first. It binds that argument if it has no
// value, and else compares it by value. Many also work backward, to an operand.
// An argument of the wrong type gives no answer.
//
// See https://www.w3.org/submissions/SWRL/#8.
package builtin

import (
	"cmp"
	"fmt"
	"math"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/rules"
)

// Namespaces of the built-ins.
const (
	NamespaceSWRLB = "http://www.w3.org/2003/11/swrlb#"
	NamespaceSWRLM = "http://swrl.stanford.edu/ontologies/built-ins/3.4/swrlm.owl#"
	NamespaceSWRLX = "http://swrl.stanford.edu/ontologies/built-ins/3.3/swrlx.owl#"

	NamespaceTemporal = TemporalIRI + "#"
)

// The defaults of [Limits].
const (
	DefaultMaxStringBytes   = 4 << 20
	DefaultMaxComputedBytes = 256 << 20
	DefaultMaxIndividuals   = 1_000_000
)

// Limits stop a runaway rule with an [*rdf.LimitError]. Zero means the default.
type Limits struct {
	// MaxDigits limits the size of one number: see [xsd.Arithmetic].
	MaxDigits int
	// MaxStringBytes limits one string that is built from others.
	MaxStringBytes int
	// MaxComputedBytes limits the total size of the new literals that one table computes.
	MaxComputedBytes int
	// MaxIndividuals limits the individuals, and cells of lists, that one table makes.
	MaxIndividuals int
	// Usage, if set, is where the table counts towards those two totals. To give
	// back what abandoned work has used, put back an earlier value.
	Usage *Usage
}

// Usage is how much a table has used of its [Limits].
type Usage struct{ computedBytes, individuals int64 }

// Standard returns a new table of the built-ins, with the default limits. The
// caller may add to it. Like the rules made with it, it serves one dictionary.
// Rules that may use lists must pass through [WithLists].
func Standard() rules.Builtins { return WithLimits(Limits{}) }

// WithLimits is [Standard] with other limits.
func WithLimits(limits Limits) rules.Builtins {
	l := newLibrary(limits)
	l.table = make(rules.Builtins, 136)
	l.defineComparisons()
	l.defineMathematics()
	l.defineStrings()
	l.definePatterns()
	l.defineCalendar()
	l.defineURIs()
	l.defineLists()
	l.defineExtensions()
	l.defineTemporal()
	l.table[NamespaceSWRLM+"eval"] = l.newEval
	return l.table
}

func newLibrary(limits Limits) *library {
	usage := cmp.Or(limits.Usage, &Usage{})
	return &library{
		arithmetic:  xsd.Arithmetic{MaxDigits: limits.MaxDigits},
		stringBytes: cmp.Or(limits.MaxStringBytes, DefaultMaxStringBytes),
		computed: budget{spent: &usage.computedBytes, LimitError: rdf.LimitError{
			Limit: "max-computed-bytes", Max: int64(cmp.Or(limits.MaxComputedBytes, DefaultMaxComputedBytes)),
			Detail: "the values that rules have computed take too many bytes",
		}},
		individuals: budget{spent: &usage.individuals, LimitError: rdf.LimitError{
			Limit: "max-individuals", Max: int64(cmp.Or(limits.MaxIndividuals, DefaultMaxIndividuals)),
			Detail: "rules have made too many individuals and lists",
		}},
	}
}

// library is what the built-ins of one table share.
type library struct {
	table                 rules.Builtins
	arithmetic            xsd.Arithmetic
	stringBytes           int
	computed, individuals budget
	lists                 madeLists
	// now is the time at which a temporal built-in first asked, so that its answers never change.
	now string
	// instants holds those lately read, by their text, since a rule may compare each with all the others.
	instants map[string]xsd.Value
}

// budget is a limit and how much of it is used.
type budget struct {
	rdf.LimitError
	spent *int64
}

func (b *budget) spend(amount int) error {
	if *b.spent += int64(amount); *b.spent > b.Max {
		passed := b.LimitError
		return &passed
	}
	return nil
}

// many is the greatest arity of a built-in that has none.
const many = math.MaxInt

// define adds a built-in of swrlb.
func (l *library) define(name string, least, most int, create func() rules.Builtin) {
	l.table[NamespaceSWRLB+name] = taking(least, most, create)
}

// taking makes a built-in that takes from least to most arguments, its result included.
func taking(least, most int, create func() rules.Builtin) rules.Maker {
	return func(_ *rdf.Dict, args []rules.Term) (rules.Builtin, error) {
		if err := checkArity(len(args), least, most); err != nil {
			return nil, err
		}
		return create(), nil
	}
}

func checkArity(arity, least, most int) error {
	switch {
	case least <= arity && arity <= most:
		return nil
	case least == 1 && most == 1:
		return fmt.Errorf("it takes 1 argument, not %d", arity)
	case least == most:
		return fmt.Errorf("it takes %d arguments, not %d", least, arity)
	case most == many:
		return fmt.Errorf("it takes %d or more arguments, not %d", least, arity)
	}
	return fmt.Errorf("it takes %d or %d arguments, not %d", least, most, arity)
}
