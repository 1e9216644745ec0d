package swrl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/rules"
)

// Read returns the rules of a graph, in the order of their IDs. It leaves out
// SQWRL queries (see [ReadQueries]), and rules that swrla:isRuleEnabled switches off.
//
// A rule's name is its label, else its IRI, else its text. A class atom over a
// class expression has the expression's blank node as its predicate: pass the
// rules to Compile of package rl, which gives it its meaning. A data
// range atom becomes a built-in. An error is a [*rdf.SyntaxError] if the rule's
// place is known.
//
// See https://www.w3.org/submissions/SWRL/#6.
func Read(terms *rdf.Dict, index *rdf.Index, options Options) ([]rules.Rule, error) {
	r := newReader(terms, index, options)
	var found []rules.Rule
	for _, t := range r.implications() {
		if r.isDisabled(t.S) || r.isQuery(t.S) {
			continue
		}
		rule, err := r.rule(t)
		if err != nil {
			return nil, refuse(rule, err)
		}
		found = append(found, rule)
	}
	return found, nil
}

func refuse(rule rules.Rule, cause error) error {
	subject := "a rule with no label"
	if rule.Name != "" {
		subject = fmt.Sprintf("rule %q", rule.Name)
	}
	if rule.Source == (rdf.Position{}) {
		return fmt.Errorf("%s: %w", subject, cause)
	}
	return &rdf.SyntaxError{Position: rule.Source, Message: subject + ": " + cause.Error(), Cause: cause}
}

// vocabulary holds SWRL's terms. Those that the dictionary lacks are zero, which no triple has.
type vocabulary struct {
	imp, body, head, variable, enabled           rdf.ID
	classPredicate, propertyPredicate, dataRange rdf.ID
	builtin, arguments, argument1, argument2     rdf.ID
	sameIndividualAtom, differentIndividualsAtom rdf.ID
}

func findVocabulary(terms *rdf.Dict) vocabulary {
	find := func(local string) rdf.ID { return terms.Find(rdf.IRI(Namespace + local)) }
	return vocabulary{
		imp: find("Imp"), body: find("body"), head: find("head"), variable: find("Variable"),
		enabled:        terms.Find(rdf.IRI(namespaceSWRLA + "isRuleEnabled")),
		classPredicate: find("classPredicate"), propertyPredicate: find("propertyPredicate"), dataRange: find("dataRange"),
		builtin: find("builtin"), arguments: find("arguments"), argument1: find("argument1"), argument2: find("argument2"),
		sameIndividualAtom: find("SameIndividualAtom"), differentIndividualsAtom: find("DifferentIndividualsAtom"),
	}
}

type reader struct {
	terms   *rdf.Dict
	index   *rdf.Index
	options Options
	vocabulary
	schema    *owl.Schema
	datatypes owl.Datatypes
	// variables and taken are the names given to the variables of the rule in hand.
	variables map[rdf.ID]string
	taken     map[string]bool
	// matched holds the arguments of its atoms that are no built-ins.
	matched map[rdf.ID]bool
}

func newReader(terms *rdf.Dict, index *rdf.Index, options Options) *reader {
	return &reader{terms: terms, index: index, options: options, vocabulary: findVocabulary(terms)}
}

// implications returns a triple about each rule and query.
func (r *reader) implications() (found []rdf.Triple) {
	if r.imp == 0 && r.head == 0 {
		return nil
	}
	var last rdf.ID
	for _, t := range r.index.Triples() {
		if (t.P == rdf.Type && t.O == r.imp || t.P == r.head) && t.S != last {
			found, last = append(found, t), t.S
		}
	}
	return found
}

func (r *reader) isDisabled(rule rdf.ID) bool {
	return slices.ContainsFunc(r.index.With(rule, r.enabled), func(t rdf.Triple) bool {
		// By its spelling, since an annotation typed in by hand may be a plain string.
		return xsd.Parse(r.terms.Value(t.O), rdf.NamespaceXSD+"boolean") == xsd.Boolean(false)
	})
}

// atomNodes returns those of a rule's head and body.
func (r *reader) atomNodes(rule rdf.ID) []rdf.ID {
	head, _ := r.index.List(r.index.Object(rule, r.head))
	body, _ := r.index.List(r.index.Object(rule, r.body))
	return append(head, body...)
}

func (r *reader) plainArguments(rule rdf.ID) map[rdf.ID]bool {
	found := map[rdf.ID]bool{}
	for _, atom := range r.atomNodes(rule) {
		found[r.index.Object(atom, r.argument1)], found[r.index.Object(atom, r.argument2)] = true, true
	}
	return found
}

func (r *reader) isQuery(rule rdf.ID) bool {
	return slices.ContainsFunc(r.atomNodes(rule), func(atom rdf.ID) bool {
		return isQueryTerm(r.terms.Value(r.index.Object(atom, r.builtin)))
	})
}

// rule reads the subject of a triple. With an error, it returns what it can of its name and place.
func (r *reader) rule(t rdf.Triple) (rule rules.Rule, err error) {
	r.variables, r.taken, r.matched = map[rdf.ID]string{}, map[string]bool{}, r.plainArguments(t.S)
	if r.options.Locate != nil {
		rule.Source = r.options.Locate(t)
	}
	if rule.Name = names.Label(r.terms, r.index.Objects(t.S, rdf.RDFSLabel)); rule.Name == "" && r.terms.IsIRI(t.S) {
		rule.Name = r.terms.Value(t.S)
	}
	if rule.Body, err = r.atoms(t.S, r.body, "swrl:body"); err != nil {
		return rule, err
	}
	if rule.Head, err = r.atoms(t.S, r.head, "swrl:head"); err != nil {
		return rule, err
	}
	if rule.Name == "" {
		rule.Name = rule.Format(r.spell)
	}
	if at := slices.IndexFunc(rule.Head, isComputed); at >= 0 && !r.isQuery(t.S) {
		return rule, errTestInHead(r.name(rule.Head[at].Predicate))
	}
	// Built-ins are made last, so that an error about one can quote the rule.
	for i, atom := range rule.Body {
		if isComputed(atom) && atom.Builtin == nil && !isQueryTerm(r.terms.Value(atom.Predicate)) {
			rule.Body[i], err = builtinAtom(r.terms, r.options.Builtins, r.terms.Value(atom.Predicate), r.name(atom.Predicate), atom.Args)
			if err != nil {
				return rule, err
			}
		}
	}
	return rule, nil
}

// spell is name, but writes out the expression that a blank node stands for.
func (r *reader) spell(id rdf.ID) string {
	if r.terms.IsBlank(id) {
		r.readSchema()
		if e, ok := r.schema.ClassExpression(id); ok {
			return "(" + e.Format(r.name) + ")"
		}
	}
	return r.name(id)
}

// name shows a term as SWRLTab does.
func (r *reader) name(id rdf.ID) string {
	if r.terms.IsIRI(id) && !isPredeclared(r.terms.Value(id)) {
		return names.Local(r.terms.Value(id))
	}
	return names.New(r.terms, nil, names.Options{Prefixes: predeclared()}).Qualified(id)
}

// only returns the one value that a node has for a property, which messages call name.
func (r *reader) only(node, property rdf.ID, name string) (rdf.ID, error) {
	values := r.index.With(node, property)
	if len(values) != 1 {
		return 0, fmt.Errorf("it needs exactly one %s, but has %d", name, len(values))
	}
	return values[0].O, nil
}

// list is only for a property whose value is a list.
func (r *reader) list(node, property rdf.ID, name string) ([]rdf.ID, error) {
	head, err := r.only(node, property, name)
	if err != nil {
		return nil, err
	}
	members, ok := r.index.List(head)
	// Protégé 3 saves an empty list as a blank node that has a type and nothing else.
	if about := r.index.About(head); !ok && (!r.terms.IsBlank(head) || len(about) != 1 || about[0].P != rdf.Type) {
		return nil, fmt.Errorf("its %s is not a list: each cell needs one rdf:first and one rdf:rest, and the last rest is rdf:nil", name)
	}
	return members, nil
}

func (r *reader) atoms(rule, part rdf.ID, name string) ([]rules.Atom, error) {
	nodes, err := r.list(rule, part, name)
	var atoms []rules.Atom
	for i, node := range nodes {
		atom, err := r.atom(node)
		if err != nil {
			return nil, fmt.Errorf("atom %d of its %s: %w", i+1, name, err)
		}
		atoms = append(atoms, atom)
	}
	return atoms, err
}

// atom goes by a node's properties where they tell its kind, since hand-written files leave types out.
func (r *reader) atom(node rdf.ID) (rules.Atom, error) {
	has := func(property rdf.ID) bool { return r.index.Object(node, property) != 0 }
	switch {
	case has(r.classPredicate):
		class, err := r.predicate(node, r.classPredicate, "swrl:classPredicate")
		x, argErr := r.argument(node, r.argument1, "swrl:argument1")
		return rules.Class(class, x), cmp.Or(err, argErr)
	case has(r.propertyPredicate):
		return r.propertyAtom(node)
	case r.index.Has(node, rdf.Type, r.sameIndividualAtom):
		return r.binary(node, rdf.OWLSameAs)
	case r.index.Has(node, rdf.Type, r.differentIndividualsAtom):
		return r.binary(node, rdf.OWLDifferentFrom)
	case has(r.dataRange):
		return r.dataRangeAtom(node)
	case has(r.builtin):
		id, err := r.predicate(node, r.builtin, "swrl:builtin")
		args, argErr := r.list(node, r.arguments, "swrl:arguments")
		atom := rules.Atom{Kind: rules.BuiltinAtom, Predicate: id}
		for _, arg := range args {
			atom.Args = append(atom.Args, r.term(arg))
		}
		return atom, cmp.Or(err, argErr)
	}
	return rules.Atom{}, errors.New("it needs a swrl:classPredicate, swrl:propertyPredicate, swrl:dataRange or swrl:builtin, " +
		"or the type swrl:SameIndividualAtom or swrl:DifferentIndividualsAtom")
}

func (r *reader) predicate(node, property rdf.ID, name string) (rdf.ID, error) {
	id, err := r.only(node, property, name)
	if err == nil && (r.terms.IsLiteral(id) || r.isVariable(id) && !r.isEntity(id)) {
		return 0, fmt.Errorf("its %s is %s, but cannot be a literal or a variable", name, r.name(id))
	}
	return id, err
}

func (r *reader) propertyAtom(node rdf.ID) (rules.Atom, error) {
	property, err := r.predicate(node, r.propertyPredicate, "swrl:propertyPredicate")
	if err != nil {
		return rules.Atom{}, err
	}
	if r.terms.IsIRI(property) {
		return r.binary(node, property)
	}
	inverse := r.index.Object(property, rdf.OWLInverseOf)
	if inverse == 0 || !r.terms.IsIRI(inverse) {
		return rules.Atom{}, errors.New("its swrl:propertyPredicate must be a named property, or the owl:inverseOf one")
	}
	atom, err := r.binary(node, inverse)
	slices.Reverse(atom.Args)
	return atom, err
}

func (r *reader) binary(node, property rdf.ID) (rules.Atom, error) {
	x, xErr := r.argument(node, r.argument1, "swrl:argument1")
	y, yErr := r.argument(node, r.argument2, "swrl:argument2")
	return rules.Property(property, x, y), cmp.Or(xErr, yErr)
}

func (r *reader) argument(node, property rdf.ID, name string) (rules.Term, error) {
	id, err := r.only(node, property, name)
	return r.term(id), err
}

// isVariable also knows the namespaces that Protégé keeps for variables, in case a declaration is missing.
func (r *reader) isVariable(id rdf.ID) bool {
	iri := r.terms.Value(id)
	return r.index.Has(id, rdf.Type, r.variable) ||
		r.terms.IsIRI(id) && (strings.HasPrefix(iri, "urn:swrl:var#") || strings.HasPrefix(iri, "urn:swrl#"))
}

func (r *reader) isEntity(id rdf.ID) bool {
	kinds := []rdf.ID{rdf.OWLNamedIndividual, rdf.OWLClass, rdf.OWLObjectProperty, rdf.OWLDatatypeProperty, rdf.OWLAnnotationProperty, rdf.RDFSDatatype}
	return slices.ContainsFunc(kinds, func(kind rdf.ID) bool { return r.index.Has(id, rdf.Type, kind) })
}

// term gives a variable its local name, with a number if another has that. One that only
// built-ins have and that is declared as an entity is that entity, as SWRLTab saves it.
func (r *reader) term(id rdf.ID) rules.Term {
	if !r.isVariable(id) || !r.matched[id] && r.isEntity(id) {
		return rules.Const(id)
	}
	if r.variables[id] == "" {
		local := names.Local(r.terms.Value(id))
		name := local
		for n := len(r.variables) + 1; r.taken[name]; n++ {
			name = local + "_" + strconv.Itoa(n)
		}
		r.variables[id], r.taken[name] = name, true
	}
	return rules.Var(r.variables[id])
}
