package machine

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/parley-reasoner/parley/internal/lex"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// writer puts a machine into triples. It declares each term that it uses, so that Protégé needs no other file.
type writer struct {
	sink  rdf.Sink
	terms *rdf.Dict
	err   error
	line  int

	namespace string
	// taken counts the individuals that have asked for each local name.
	taken map[string]int
	// requests holds the classes that have been placed below that of request.
	declared, requests map[rdf.ID]bool
	// parties has the pattern of each party.
	parties []term.Term
	actors  map[party]rdf.ID
	acts    map[actKey]rdf.ID
}

func write(sink rdf.Sink, m *machine, suffix string) error {
	w := &writer{
		sink: sink, terms: sink.Dict(), line: m.line,
		taken: map[string]int{}, declared: map[rdf.ID]bool{}, requests: map[rdf.ID]bool{},
		actors: map[party]rdf.ID{}, acts: map[actKey]rdf.ID{},
	}
	w.header(m, suffix)
	// Names go first to what output shows most.
	states := map[*state]rdf.ID{}
	for _, s := range m.states {
		states[s] = w.name(s.name)
	}
	protocol := w.individual(w.name(m.id), "Protocol")
	w.text(protocol, commont.ProtocolName, m.id)
	if m.name != m.id {
		w.text(protocol, commont.ProtocolName, m.name)
		w.add(protocol, rdf.RDFSLabel, w.terms.Literal(m.name, rdf.XSDString))
	}
	if m.description != "" {
		w.add(protocol, w.terms.IRI(rdf.NamespaceRDFS+"comment"), w.terms.Literal(m.description, rdf.XSDString))
	}
	w.link(protocol, "hasInitialState", states[m.initial])
	for _, s := range m.states {
		if w.line = s.line; s.final {
			w.individual(states[s], "FinalState")
		} else {
			w.individual(states[s], "State")
		}
	}
	var routes []route
	w.parties, routes = m.cast()
	for i, r := range routes {
		for _, p := range []party{r.sender, r.receiver} {
			if w.line = m.transitions[i].line; p != anyone {
				w.actor(p)
			}
		}
	}
	for i, t := range m.transitions {
		w.line = t.line
		x := w.individual(w.name(t.from.name+"_"+t.Performative+"_"+t.to.name), "Transition")
		w.link(states[t.from], "hasTransition", x)
		w.link(x, "hasCommAct", w.act(t.message, routes[i]))
		w.link(x, "hasNextState", states[t.to])
	}
	return w.err
}

const ontologyEnding, copyMark = ":ontology", ":copy"

func stemOf(m *machine) string { return commont.ProtocolStem + commont.Escape(m.id) }

func (w *writer) header(m *machine, suffix string) {
	base, prefix := stemOf(m)+suffix, prefixFor(m.name)+strings.ReplaceAll(strings.TrimPrefix(suffix, copyMark), ":", "-")
	w.namespace = base + "#"
	for _, p := range append(rdf.StandardPrefixes(),
		rdf.Prefix{Name: "co", Namespace: commont.Namespace}, rdf.Prefix{Name: "msg", Namespace: commont.MessageNamespace},
		rdf.Prefix{Name: "content", Namespace: commont.ContentNamespace}, rdf.Prefix{Name: prefix, Namespace: w.namespace},
	) {
		w.sink.AddPrefix(p)
	}
	w.add(w.terms.IRI(base+ontologyEnding), rdf.Type, rdf.OWLOntology)
}

// prefixFor returns as much of a name as every syntax allows in a prefix.
func prefixFor(name string) string {
	kept := lex.PrefixFrom(name)
	if strings.HasPrefix(strings.ToLower(kept), "xml") {
		kept = ""
	}
	return cmp.Or(kept, "protocol")
}

// name returns a new IRI in the protocol's namespace.
func (w *writer) name(wanted string) rdf.ID {
	local := wanted
	for w.taken[local] > 0 {
		w.taken[wanted]++
		local = wanted + "-" + strconv.Itoa(w.taken[wanted])
	}
	w.taken[local] = 1
	return w.terms.IRI(w.namespace + commont.Escape(local))
}

func (w *writer) add(s, p, o rdf.ID) {
	if w.err == nil {
		w.err = w.sink.Add(rdf.Triple{S: s, P: p, O: o}, w.line)
	}
}

// term returns a class or a property, which it declares on first use.
func (w *writer) term(iri string, kind rdf.ID) rdf.ID {
	id := w.terms.IRI(iri)
	if !w.declared[id] {
		w.declared[id] = true
		w.add(id, rdf.Type, kind)
	}
	return id
}

func (w *writer) individual(x rdf.ID, class string) rdf.ID {
	w.add(x, rdf.Type, rdf.OWLNamedIndividual)
	w.add(x, rdf.Type, w.term(commont.Namespace+class, rdf.OWLClass))
	return x
}

func (w *writer) link(x rdf.ID, property string, y rdf.ID) {
	w.add(x, w.term(commont.Namespace+property, rdf.OWLObjectProperty), y)
}

func (w *writer) text(x rdf.ID, property, text string) {
	w.add(x, w.term(property, rdf.OWLDatatypeProperty), w.terms.Literal(text, rdf.XSDString))
}

// actor returns the role of a variable, or the agent of a name, which all protocols share.
func (w *writer) actor(p party) rdf.ID {
	if w.actors[p] != 0 {
		return w.actors[p]
	}
	var x rdf.ID
	switch pattern := w.parties[p]; {
	case pattern.IsVariable():
		x = w.name(cmp.Or(pattern.Text, "anyone"))
	case pattern.IsGround():
		x = w.terms.IRI(commont.AgentNamespace + commont.Escape(pattern.Plain()))
	default:
		x = w.name(pattern.Plain())
	}
	w.actors[p] = w.individual(x, "Actor")
	return x
}

// actKey is the same for the transitions that share an act.
type actKey struct {
	message string
	route
}

func (w *writer) act(m *message, r route) rdf.ID {
	key := actKey{m.key(), r}
	if w.acts[key] != 0 {
		return w.acts[key]
	}
	x := w.individual(w.name(m.Performative), cmp.Or(m.Class, "CommunicationAct"))
	w.acts[key] = x
	w.link(x, "hasSender", w.actor(r.sender))
	w.link(x, "hasReceiver", w.actor(r.receiver))
	for _, name := range m.names {
		w.text(x, commont.Performative, name)
	}
	w.text(x, commont.SenderPattern, m.sender.String())
	w.text(x, commont.ReceiverPattern, m.receiver.String())
	w.text(x, commont.ContentPattern, m.content.String())
	w.content(x, m)
	return x
}
