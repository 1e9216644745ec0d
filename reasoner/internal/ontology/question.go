package ontology

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/proof"
)

// Question is a fact to explain. Each of its three terms may have several readings,
// or none: TimeReq is a class, and also how traces print a fluent.
type Question struct {
	Readings [3][]rdf.ID
	// names are the terms as they were asked, and fault says why one has no reading.
	names [3]string
	fault error
}

// splitFact returns the subject, the predicate and the rest of a text.
func splitFact(text string) (terms [3]string, err error) {
	const term = `("(?:[^"\\]|\\.)*"|"[^"]*"|'[^']*'|(?:\([^()]*(?:\([^()]*\)[^()]*)*\)|\[[^\[\]]*\]|\S)+)`
	parts := regexp.MustCompile(`(?s)^\s*` + term + `\s+` + term + `\s+(\S.*?)(?:\s+\.)?\s*$`).FindStringSubmatch(text)
	if parts == nil {
		return terms, fmt.Errorf("%q is not a fact: write a subject, a property and a value, as in 'ann hasParent bob' or 'ann a Person'", text)
	}
	return [3]string(parts[1:]), nil
}

// Ask reads a fact as people write it. It knows the fluents that [Prover.Plays] has been told of.
func (p *Prover) Ask(text string) (Question, error) {
	names, err := splitFact(text)
	q := Question{names: names}
	for i := 0; i < len(names) && err == nil; i++ {
		var fault error
		if q.Readings[i], fault = p.readings(names[i], i); len(q.Readings[i]) == 0 {
			q.fault = cmp.Or(q.fault, fault)
		}
	}
	return q, err
}

// AskFact is [Prover.Ask] for a fact in whole terms.
func (p *Prover) AskFact(f rdf.Fact) Question {
	var q Question
	for i, term := range []rdf.Term{f.Subject, f.Predicate, f.Object} {
		q.names[i] = turtle.Spell(term, p.Prefixes)
		if id := p.Terms.Find(term); id != 0 {
			q.Readings[i] = []rdf.ID{cmp.Or(p.Mapping.Inward[id], id)}
		}
	}
	return q
}

func (p *Prover) readings(name string, place int) (ids []rdf.ID, err error) {
	const predicate, object = 1, 2
	if place == predicate && name == "a" {
		return []rdf.ID{rdf.Type}, nil
	}
	if place == object {
		if literal := p.literal(name); literal != 0 {
			ids = append(ids, literal)
		}
	}
	name = unquoted(name)
	id, err := p.naming.resolve(name)
	if err != nil {
		id = p.unnamed(name)
	}
	if id != 0 {
		ids = append(ids, id)
	}
	for _, x := range slices.Sorted(maps.Keys(p.naming.nicknames)) {
		if p.naming.nicknames[x].name == name {
			ids = append(ids, x)
		}
	}
	squeezed := strings.Join(strings.Fields(name), "")
	for _, x := range slices.Sorted(maps.Keys(p.fluents)) {
		if strings.Join(strings.Fields(p.fluents[x]), "") == squeezed {
			ids = append(ids, x)
		}
	}
	if len(p.fluents) > 0 && strings.HasSuffix(name, ")") {
		return ids, nil // it is written as a fluent, so it is one that holds nowhere
	}
	return ids, err
}

// unquoted takes the quotes off a name. Between double ones a backslash escapes, so that any label can be written.
func unquoted(name string) string {
	last := len(name) - 1
	if last <= 0 || name[0] != name[last] || name[0] != '"' && name[0] != '\'' {
		return name
	}
	if text, err := strconv.Unquote(name); err == nil {
		return text
	}
	return name[1:last]
}

// literal returns the literal that a text spells in Turtle, or zero.
func (p *Prover) literal(text string) rdf.ID {
	var document strings.Builder
	for _, prefix := range slices.Concat(rdf.StandardPrefixes(), p.Prefixes) {
		if strings.Contains(text, "^^"+prefix.Name+":") {
			fmt.Fprintf(&document, "@prefix %s: <%s> .\n", prefix.Name, prefix.Namespace)
		}
	}
	g := rdf.NewGraph()
	err := turtle.Read(strings.NewReader(document.String()+"[] <urn:value> "+text+" ."), g, rdf.ReadOptions{})
	if err != nil || len(g.Triples) != 1 || !g.Terms.IsLiteral(g.Triples[0].O) {
		return 0
	}
	return p.Terms.Intern(g.Terms.Term(g.Triples[0].O))
}

// unnamed finds a term that no document names: a blank node, or an IRI that reasoning brought in.
func (p *Prover) unnamed(name string) rdf.ID {
	if label, isBlank := strings.CutPrefix(name, "_:"); isBlank {
		return p.Terms.Find(rdf.Term{Kind: rdf.KindBlank, Value: label})
	}
	if local, isFluent := strings.CutPrefix(name, "fluent:"); isFluent {
		name = commont.FluentNamespace + local
	}
	if id := p.Terms.Find(rdf.IRI(strings.Trim(name, "<>"))); id != 0 || !strings.ContainsAny(name, "/[") {
		return id
	}
	for id := rdf.ID(1); int(id) < p.Terms.Len(); id++ {
		if p.Terms.IsBlank(id) && p.Ontology.Name(id) == name {
			return id
		}
	}
	return 0
}

// Answer returns a reading of a question that holds in a knowledge base. A literal matches by its value.
func (p *Prover) Answer(q Question, k *kb.KB) (fact rdf.Triple, holds bool) {
	for _, fact.S = range q.Readings[0] {
		for _, fact.P = range q.Readings[1] {
			for _, object := range q.Readings[2] {
				if fact.O = object; k.Has(fact) && !p.isNote(fact) {
					return fact, true
				}
				if !p.Terms.IsLiteral(object) {
					continue
				}
				for _, fact.O = range k.Objects(fact.S, fact.P) {
					if xsd.Canonical(p.Terms, fact.O) == xsd.Canonical(p.Terms, object) && !p.isNote(fact) {
						return fact, true
					}
				}
			}
		}
	}
	return fact, false
}

// Refuse says that a question has no answer in a knowledge base, and what holds instead.
func (p *Prover) Refuse(q Question, k *kb.KB) error {
	if q.fault != nil {
		return q.fault
	}
	refusal := &proof.UnprovedError{Incomplete: !p.IsComplete()}
	denial, reverse, none, others := "does not follow from", "does", "nor does", "what does follow is"
	if refusal.Incomplete {
		denial, reverse, none, others = "was not derived from", "was", "nor was", "what was derived is"
	}
	refusal.Problem = fmt.Sprintf("%s %s the ontology", strings.Join(q.names[:], " "), denial)
	if len(q.Readings[0]) == 0 || len(q.Readings[1]) == 0 || q.isAboutDifference() {
		return refusal
	}
	s, property := q.Readings[0][0], q.Readings[1][0]
	var values []string
	for t := range k.Match(s, property, 0) {
		if !p.isNote(t) && t.O != rdf.OWLNamedIndividual {
			values = append(values, p.Name(t.O))
		}
	}
	slices.Sort(values)
	reversed := Question{Readings: [3][]rdf.ID{q.Readings[2], q.Readings[1], q.Readings[0]}}
	switch _, isReversed := p.Answer(reversed, k); {
	case isReversed:
		refusal.Hint = fmt.Sprintf("%s %s %s %s", q.names[2], q.names[1], q.names[0], reverse)
	case len(values) == 0:
		refusal.Hint = fmt.Sprintf("%s any other %s of %s", none, p.Name(property), q.names[0])
	default:
		refusal.Hint = fmt.Sprintf("%s %s %s %s", others, q.names[0], q.names[1], sentenceList(values))
	}
	return refusal
}
