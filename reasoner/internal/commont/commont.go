// Package commont holds the CommOnt ontology and its rules, and recognises the
// copies of both that researchers type in from the paper.
package commont

import (
	_ "embed" // the ontology and its rules ship in the binary
	"fmt"
	"strings"

	"github.com/parley-reasoner/parley/internal/reachable"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
)

const (
	// IRI names the ontology.
	IRI = "urn:parley:commont"
	// Namespace holds its terms.
	Namespace = IRI + "#"
	// StepNamespace holds the terms in which its rules see one step.
	StepNamespace = "urn:parley:step#"
	// FluentNamespace holds the individuals that output makes for fluents.
	FluentNamespace = "urn:parley:fluent#"
)

// Ontology is CommOnt in Turtle.
//
//go:embed commont.ttl
var Ontology string

// Rules is what acts do to fluents, in SWRL.
//
//go:embed commont.swrl
var Rules string

// Vocabulary is CommOnt's terms in one dictionary.
type Vocabulary struct {
	terms *rdf.Dict
	own   map[rdf.ID]bool
	acts  map[rdf.ID]bool
	// Terms lists the classes and properties in the ontology's order.
	Terms []rdf.ID

	Actor, CommunicationAct, Proposition                       rdf.ID
	HasSender, HasReceiver, HasContent, InReplyTo, HasPart     rdf.ID
	Protocol, State, FinalState, Transition                    rdf.ID
	HasInitialState, HasTransition, HasCommAct, HasNextState   rdf.ID
	Fluent, HasFluent, AlwaysHasFluent, ArrivesWithFluent      rdf.ID
	Initiates, Terminates, HasCommit, IsConditionedTo          rdf.ID
	Commitment, ConditionalCommitment, HasDebtor, HasCondition rdf.ID
}

// Triples reads [Ontology] into a dictionary.
func Triples(terms *rdf.Dict) ([]rdf.Triple, error) {
	graph := &rdf.Graph{Terms: terms}
	if err := turtle.Read(strings.NewReader(Ontology), graph, rdf.ReadOptions{File: IRI}); err != nil {
		return nil, fmt.Errorf("reading CommOnt: %w", err)
	}
	return graph.Triples, nil
}

// In returns the vocabulary for a snapshot of its dictionary, to which it will add any new terms.
func (v *Vocabulary) In(snapshot *rdf.Dict) *Vocabulary {
	moved := *v
	moved.terms = snapshot
	return &moved
}

// NewVocabulary finds CommOnt's terms in its [Triples].
func NewVocabulary(terms *rdf.Dict, triples []rdf.Triple) *Vocabulary {
	v := &Vocabulary{terms: terms, own: map[rdf.ID]bool{}}
	for _, t := range triples {
		if t.P == rdf.Type && terms.IsIRI(t.S) && (t.O == rdf.OWLClass || t.O == rdf.OWLObjectProperty) {
			v.own[t.S] = true
			v.Terms = append(v.Terms, t.S)
		}
	}
	for name, field := range map[string]*rdf.ID{
		"Actor": &v.Actor, "CommunicationAct": &v.CommunicationAct, "Proposition": &v.Proposition,
		"hasSender": &v.HasSender, "hasReceiver": &v.HasReceiver, "hasContent": &v.HasContent,
		"inReplyTo": &v.InReplyTo, "hasPart": &v.HasPart,
		"Protocol": &v.Protocol, "State": &v.State, "FinalState": &v.FinalState, "Transition": &v.Transition,
		"hasInitialState": &v.HasInitialState, "hasTransition": &v.HasTransition,
		"hasCommAct": &v.HasCommAct, "hasNextState": &v.HasNextState,
		"Fluent": &v.Fluent, "hasFluent": &v.HasFluent,
		"alwaysHasFluent": &v.AlwaysHasFluent, "arrivesWithFluent": &v.ArrivesWithFluent,
		"initiates": &v.Initiates, "terminates": &v.Terminates,
		"hasCommit": &v.HasCommit, "isConditionedTo": &v.IsConditionedTo,
		"Commitment": &v.Commitment, "ConditionalCommitment": &v.ConditionalCommitment,
		"hasDebtor": &v.HasDebtor, "hasCondition": &v.HasCondition,
	} {
		*field = v.Term(name)
	}
	v.acts = subclasses(triples, v.CommunicationAct)
	for _, id := range v.Terms {
		if IsStandardAct(v.localName(id)) {
			v.acts[id] = true
		}
	}
	return v
}

// Term returns the ID of a name in CommOnt's namespace.
func (v *Vocabulary) Term(name string) rdf.ID { return v.terms.IRI(Namespace + name) }

// Has reports whether a term is one of CommOnt's classes or properties.
func (v *Vocabulary) Has(id rdf.ID) bool { return v.own[id] }

// IsActClass reports whether a term is one of CommOnt's classes of act.
func (v *Vocabulary) IsActClass(id rdf.ID) bool { return v.acts[id] && v.Has(id) }

// IsDynamic reports whether a property's facts change from step to step.
func (v *Vocabulary) IsDynamic(property rdf.ID) bool {
	return property == v.HasFluent || property == v.Initiates || property == v.Terminates ||
		property == v.AlwaysHasFluent || property == v.ArrivesWithFluent
}

// ActorProperties returns the properties whose values are actors.
func (v *Vocabulary) ActorProperties() []rdf.ID {
	properties := []rdf.ID{v.HasSender, v.HasReceiver}
	for _, form := range Forms() {
		for _, name := range form.Actors {
			properties = append(properties, v.Term(name))
		}
	}
	return properties
}

func (v *Vocabulary) localName(id rdf.ID) string {
	return strings.TrimPrefix(v.terms.Value(id), Namespace)
}

// IsStandardAct reports whether a name belongs to the FIPA or the KQML layer.
func IsStandardAct(name string) bool {
	layer, _, _ := strings.Cut(name, "-")
	return strings.EqualFold(layer, "FIPA") || strings.EqualFold(layer, "KQML")
}

// subclasses returns some classes and all that the triples place below them, directly or
// as an operand of an intersection.
func subclasses(triples []rdf.Triple, classes ...rdf.ID) map[rdf.ID]bool {
	below := map[rdf.ID][]rdf.ID{}
	for _, t := range triples {
		switch t.P {
		case rdf.RDFSSubClassOf, rdf.OWLIntersectionOf, rdf.First, rdf.Rest:
			below[t.O] = append(below[t.O], t.S)
		case rdf.OWLEquivalentClass:
			below[t.O], below[t.S] = append(below[t.O], t.S), append(below[t.S], t.O)
		}
	}
	return reachable.In(below, classes...)
}

// IsStepName reports whether a local name is in the vocabulary of steps, which is all that the rules use of it.
func IsStepName(name string) bool { return strings.Contains(Rules, "step:"+name+"(") }
