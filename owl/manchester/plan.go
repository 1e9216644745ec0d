package manchester

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// plan sorts a document's axioms into frames.
type plan struct {
	dict     *rdf.Dict
	kinds    []ops        // by ID
	all      []ops        // by ID: see [plan.allKinds]
	entities []entity     // in order of first appearance
	items    []item       // the first is unused, and ends each list
	latest   []uint32     // by ID, the head of the list of its items
	lists    []*owl.Axiom // those outside any frame
	rules    []*owl.Axiom
}

type entity struct {
	op owl.Op
	id rdf.ID
}

// item is an axiom in a section.
type item struct {
	*owl.Axiom
	previous uint32 // in the list
	op       owl.Op // of the frame
	section  uint8
	subject  uint8 // the argument that the frame is about
}

// newPlan returns an [*UnwritableError] if some axioms have no place.
func newPlan(d *owl.Document) (*plan, error) {
	p := &plan{
		dict: d.Terms, kinds: make([]ops, d.Terms.Len()), all: make([]ops, d.Terms.Len()),
		items: make([]item, 1, 1+len(d.Axioms)), latest: make([]uint32, d.Terms.Len()),
	}
	// The OWL API knows a name only by its frame, so everything gets one.
	p.addAnnotations(d.Annotations)
	for _, a := range d.Axioms {
		p.addAnnotations(a.Annotations)
		p.addExprs(a.Args)
	}
	if len(p.entities) == 0 { // It would take the end of the file for a version IRI.
		p.add(entity{owl.OpClass, rdf.OWLThing})
	}
	refused := UnwritableError{Terms: d.Terms}
	for i := range d.Axioms {
		a := &d.Axioms[i]
		if reason := cmp.Or(p.obstacle(a), p.place(a)); reason != "" {
			refused.Axioms = append(refused.Axioms, Unwritable{*a, reason})
		}
	}
	if len(refused.Axioms) > 0 {
		return nil, &refused
	}
	return p, nil
}

func (p *plan) addAnnotations(list []owl.Annotation) {
	for _, a := range list {
		p.addAnnotations(a.Annotations)
		p.addExprs([]owl.Expr{{Op: owl.OpAnnotationProperty, ID: a.Property}, owl.AnnotationValue(p.dict, a.Value)})
	}
}

func (p *plan) addExprs(exprs []owl.Expr) {
	for _, e := range exprs {
		switch {
		case e.Op < owl.OpLiteral:
			p.add(entity{e.Op, e.ID})
		case e.Op == owl.OpLiteral:
			if datatype := p.dict.Datatype(e.ID); !isEverywhere(datatype) {
				p.add(entity{owl.OpDatatype, datatype})
			}
		default:
			p.addExprs(e.Args)
		}
	}
}

// isEverywhere reports whether a datatype is one of those that literals need not name.
func isEverywhere(datatype rdf.ID) bool {
	return slices.Contains([]rdf.ID{rdf.XSDString, rdf.LangStringType, rdf.XSDInteger, rdf.XSDDecimal, rdf.XSDBoolean}, datatype)
}

func (p *plan) add(e entity) {
	if !p.kinds[e.id].has(e.op) {
		p.kinds[e.id] |= 1 << e.op
		p.entities = append(p.entities, e)
	}
}

// place finds an axiom its section, or says what the syntax lacks for it.
func (p *plan) place(a *owl.Axiom) (lacking string) {
	first := a.Args[0]
	switch {
	case a.Kind == owl.Declaration:
		return ""
	case a.Kind == owl.Rule:
		p.rules = append(p.rules, a)
		return ""
	case a.Kind == owl.PropertyAssertion && first.Op == owl.OpAnnotationProperty:
		return p.placeAnnotation(a)
	case a.Kind == owl.PropertyAssertion || a.Kind == owl.NegativePropertyAssertion:
		p.put(a, facts, 1)
		return ""
	case int(a.Kind) < len(characteristicNames) && characteristicNames[a.Kind] != "":
		if p.put(a, characteristics, 0) {
			return ""
		}
	case isSymmetric(a.Kind):
		if len(a.Args) == 2 && (p.putByKind(a, 0) || p.putByKind(a, 1)) {
			return ""
		}
		if lists[a.Kind] != "" {
			p.lists = append(p.lists, a)
			return ""
		}
	case first.Op == owl.OpPropertyChain:
		if p.put(a, chain, 1) {
			return ""
		}
	case a.Kind == owl.ClassAssertion:
		p.putByKind(a, 1)
		return ""
	case p.putByKind(a, 0) || p.putByKind(a, 1):
		return ""
	}
	if a.Kind == owl.SubClassOf || a.Kind == owl.HasKey {
		return "an axiom about a class expression, with no named class for a frame"
	}
	return "an axiom about an inverse property, with no named property for a frame"
}

func (p *plan) placeAnnotation(a *owl.Axiom) (lacking string) {
	id := a.Args[1].ID
	kinds := p.kinds[id]
	if kinds == 0 {
		kinds = builtInKinds(p.dict, id)
	}
	for _, f := range frames {
		if kinds.has(f.op) {
			p.add(entity{f.op, id})
			p.append(entity{f.op, id}, item{Axiom: a, subject: 1})
			return ""
		}
	}
	return "an annotation of an IRI that is not declared as any kind of entity"
}

// put adds an axiom to a section of the frame of one of its arguments, if that has a frame.
func (p *plan) put(a *owl.Axiom, heading string, subject int) bool {
	return p.putFirst(a, subject, func(s section) bool { return s.heading == heading })
}

func (p *plan) putByKind(a *owl.Axiom, subject int) bool {
	return p.putFirst(a, subject, func(s section) bool {
		return s.kind == a.Kind && s.heading != chain && (s.subject == subject || isSymmetric(a.Kind))
	})
}

func (p *plan) putFirst(a *owl.Axiom, subject int, fits func(section) bool) bool {
	e := a.Args[subject]
	i := slices.IndexFunc(sections[:], func(s section) bool { return s.in.has(e.Op) && fits(s) })
	if i >= 0 {
		p.append(entity{e.Op, e.ID}, item{Axiom: a, section: uint8(i), subject: uint8(subject)})
	}
	return i >= 0
}

func (p *plan) append(e entity, it item) {
	it.op, it.previous, p.latest[e.id] = e.op, p.latest[e.id], uint32(len(p.items))
	p.items = append(p.items, it)
}

// itemsOf appends the items of an entity's frame, by section and then in the order of the document.
func (p *plan) itemsOf(items []item, e entity) []item {
	for at := p.latest[e.id]; at != 0; at = p.items[at].previous {
		if p.items[at].op == e.op {
			items = append(items, p.items[at])
		}
	}
	slices.Reverse(items)
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(a.section, b.section) })
	return items
}

// framesOf returns the entities of one kind in order of IRI, and then the anonymous ones.
func (p *plan) framesOf(op owl.Op) []rdf.ID {
	type name struct {
		iri string
		id  rdf.ID
	}
	var named []name
	var anonymous []rdf.ID
	for _, e := range p.entities {
		switch {
		case e.op != op:
		case p.dict.IsIRI(e.id):
			named = append(named, name{p.dict.Value(e.id), e.id})
		default:
			anonymous = append(anonymous, e.id)
		}
	}
	slices.SortFunc(named, func(a, b name) int { return strings.Compare(a.iri, b.iri) })
	ids := make([]rdf.ID, len(named))
	for i, n := range named {
		ids[i] = n.id
	}
	return append(ids, anonymous...)
}
