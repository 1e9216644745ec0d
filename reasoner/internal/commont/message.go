package commont

import (
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// The namespaces in which protocol files are put into triples.
const (
	// MessageNamespace holds the properties that keep a transition's pattern.
	MessageNamespace = "urn:parley:message#"
	// ContentNamespace holds a class for each functor and constant, and AgentNamespace the agents that files name.
	ContentNamespace = "urn:parley:content#"
	AgentNamespace   = "urn:parley:agent#"
	// ProtocolStem begins the namespace of each protocol's own states, roles, transitions and acts.
	ProtocolStem = "urn:parley:protocol:"
)

// The properties of [MessageNamespace].
const (
	// ProtocolName is a name by which a message may ask for a protocol.
	ProtocolName = MessageNamespace + "protocolName"
	// Performative marks an act as a message, whose replies follow from the path.
	Performative    = MessageNamespace + "performative"
	SenderPattern   = MessageNamespace + "senderPattern"
	ReceiverPattern = MessageNamespace + "receiverPattern"
	ContentPattern  = MessageNamespace + "contentPattern"
	// UnaskedContent is the content of a message where it answers nothing.
	UnaskedContent = MessageNamespace + "unaskedContent"
	// Arity is the number of a content's arguments.
	Arity = MessageNamespace + "arity"

	argumentStem = MessageNamespace + "argument"
)

// ListFunctor is the name of the class of lists.
const ListFunctor = "[]"

// Argument returns the property for a content's nth argument, from 1.
func Argument(n int) string { return argumentStem + strconv.Itoa(n) }

// ArgumentNumber undoes [Argument]. It is zero for any other IRI.
func ArgumentNumber(iri string) int {
	digits, found := strings.CutPrefix(iri, argumentStem)
	if n, err := strconv.Atoi(digits); found && err == nil {
		return max(n, 0)
	}
	return 0
}

// Find returns the ID of an IRI, or zero if the ontology does not have it.
func (v *Vocabulary) Find(iri string) rdf.ID { return v.terms.Find(rdf.IRI(iri)) }

// Escape makes a name from a protocol file fit to be part of an IRI.
func Escape(name string) string { return url.PathEscape(name) }

// NameInFile returns what a protocol file calls the thing that it gave an IRI.
func NameInFile(iri string) (name string, found bool) {
	namespace, local := Split(iri)
	if namespace != ContentNamespace && namespace != AgentNamespace && !strings.HasPrefix(namespace, ProtocolStem) {
		return "", false
	}
	name, err := url.PathUnescape(local)
	return name, err == nil && name != "" && utf8.ValidString(name) && !strings.ContainsFunc(name, source.IsActive)
}

// StandardAct is a class of FIPA's or KQML's.
type StandardAct struct {
	// Class is its local name, and Performative what messages call it.
	Class, Performative string
	// Row is the class of CommOnt's whose effects it has, or else Assertive.
	Row string
}

// IsFIPA tells FIPA's acts from KQML's.
func (a StandardAct) IsFIPA() bool { return strings.HasPrefix(a.Class, "FIPA-") }

// StandardActs returns FIPA's acts and then KQML's, the plainest of each row first.
func StandardActs() ([]StandardAct, error) {
	terms := rdf.NewDict()
	triples, err := Triples(terms)
	if err != nil {
		return nil, err
	}
	rows := map[rdf.ID]string{}
	for _, row := range []string{"Assertive", "Inform", "Request", "Accept", "Reject", "Offer", "Cancel"} {
		for class := range subclasses(triples, terms.IRI(Namespace+row)) {
			rows[class] = row
		}
	}
	var acts []StandardAct
	for _, t := range triples {
		if _, name := Split(terms.Value(t.S)); t.O == rdf.OWLClass && IsStandardAct(name) {
			acts = append(acts, StandardAct{name, PerformativeOf(name), rows[t.S]})
		}
	}
	return acts, nil
}

// PerformativeOf returns what messages call an act of the class with a local name.
func PerformativeOf(class string) string {
	if IsStandardAct(class) {
		_, class, _ = strings.Cut(class, "-")
	}
	return strings.ToLower(class)
}
