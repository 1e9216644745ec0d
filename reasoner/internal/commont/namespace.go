package commont

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// Survey is what the IRIs of an ontology show of its use of CommOnt.
type Survey struct {
	// Direct says that CommOnt's own namespace is used.
	Direct bool
	// Copies are the other namespaces that are read as CommOnt.
	Copies []string
	// Partial maps each namespace that defines only some of the four properties
	// that mark a copy to the first that it lacks.
	Partial map[string]string
}

// Uses reports whether the ontology speaks of protocols at all.
func (s Survey) Uses() bool { return s.Direct || len(s.Copies) > 0 }

// MayChangeWith reports whether the survey might have found more, had an IRI been among the terms.
func (s Survey) MayChangeWith(iri string) bool {
	namespace, name := Split(iri)
	if namespace == Namespace {
		return !s.Direct
	}
	return slices.Contains(markingNames(), name)
}

// markingNames are those of the properties that mark a copy.
func markingNames() []string {
	return []string{"hasInitialState", "hasTransition", "hasCommAct", "hasNextState"}
}

// NewSurvey looks for CommOnt among the terms of a graph. The named
// namespaces are copies whatever they define; their last "#" or "/" may be left out.
func NewSurvey(g *rdf.Graph, named []string) (Survey, error) {
	terms, used := g.Terms, make([]bool, g.Terms.Len())
	for _, t := range g.Triples {
		used[t.S], used[t.P], used[t.O] = true, true, true
	}
	marks := markingNames()
	survey := Survey{Partial: map[string]string{}}
	marked, found := map[string]bool{}, map[string]bool{}
	for id := range rdf.ID(terms.Len()) {
		if !used[id] || !terms.IsIRI(id) {
			continue
		}
		switch namespace, name := Split(terms.Value(id)); {
		case namespace == Namespace:
			survey.Direct = true
		case namespace == "":
		case slices.Contains(marks, name):
			marked[namespace] = true
			fallthrough
		case len(named) > 0:
			found[namespace] = true
		}
	}
	for _, iri := range named {
		endings := []string{iri + "#", iri + "/", iri}
		at := slices.IndexFunc(endings, func(namespace string) bool { return found[namespace] })
		if at < 0 {
			return Survey{}, fmt.Errorf("no term is in the namespace %s, which --commont names", iri)
		}
		if !slices.Contains(survey.Copies, endings[at]) {
			survey.Copies = append(survey.Copies, endings[at])
		}
	}
	for _, namespace := range slices.Sorted(maps.Keys(marked)) {
		lacks := slices.IndexFunc(marks, func(name string) bool { return !used[terms.Find(rdf.IRI(namespace+name))] })
		switch {
		case slices.Contains(survey.Copies, namespace):
		case lacks < 0:
			survey.Copies = append(survey.Copies, namespace)
		default:
			survey.Partial[namespace] = marks[lacks]
		}
	}
	return survey, nil
}

// Split parts an IRI after its last "#" or "/".
func Split(iri string) (namespace, name string) {
	at := len(iri)
	for at > 0 && iri[at-1] != '#' && iri[at-1] != '/' {
		at--
	}
	return iri[:at], iri[at:]
}

// PaperSpelling is hasCondition as the paper's rules have it.
const PaperSpelling = "hascondition"

// Mapping translates between copies of CommOnt and CommOnt itself.
type Mapping struct {
	// Inward maps a term of a copy to CommOnt's.
	Inward map[rdf.ID]rdf.ID
	// Outward maps a term of CommOnt to the one that output uses for it.
	Outward map[rdf.ID]rdf.ID
}

// Map finds the terms of the copies that stand for CommOnt's. Their other terms stay the user's.
func (v *Vocabulary) Map(triples []rdf.Triple, copies []string) Mapping {
	m := Mapping{Inward: map[rdf.ID]rdf.ID{}, Outward: map[rdf.ID]rdf.ID{}}
	byName := map[string]rdf.ID{PaperSpelling: v.HasCondition}
	for _, id := range v.Terms {
		byName[foldStandardAct(v.localName(id))] = id
	}
	additions := []rdf.ID{v.Term("Offer"), v.Term("Cancel"), v.HasPart}
	var doubtful []rdf.ID
	for id := rdf.ID(1); int(id) < v.terms.Len(); id++ {
		if !v.terms.IsIRI(id) {
			continue
		}
		namespace, name := Split(v.terms.Value(id))
		if namespace != Namespace && !slices.Contains(copies, namespace) {
			continue
		}
		if own := byName[foldStandardAct(name)]; own != 0 && own != id {
			m.Inward[id] = own
			if slices.Contains(additions, own) {
				doubtful = append(doubtful, id)
			}
		}
	}
	if len(doubtful) > 0 {
		v.keepThoseForActs(triples, m.Inward, doubtful)
	}
	if len(copies) > 0 {
		v.spellAsIn(copies[0], m)
	}
	return m
}

// foldStandardAct ignores case in the names of FIPA and KQML, which ignore it themselves.
func foldStandardAct(name string) string {
	if IsStandardAct(name) {
		return strings.ToUpper(name)
	}
	return name
}

// spellAsIn makes output use a namespace's terms, unless it gives a name another meaning.
func (v *Vocabulary) spellAsIn(namespace string, m Mapping) {
	for _, theirs := range slices.Sorted(maps.Keys(m.Inward)) {
		if own := m.Inward[theirs]; m.Outward[own] == 0 && strings.HasPrefix(v.terms.Value(theirs), namespace) {
			m.Outward[own] = theirs
		}
	}
	for _, own := range v.Terms {
		iri := namespace + v.localName(own)
		switch theirs := v.terms.Find(rdf.IRI(iri)); {
		case theirs == 0 && m.Outward[own] == 0:
			m.Outward[own] = v.terms.IRI(iri)
			m.Inward[m.Outward[own]] = own
		case m.Inward[theirs] == own:
			m.Outward[own] = theirs
		}
	}
}

// ActClasses returns CommOnt's classes of act, and all that some triples place below them.
func (v *Vocabulary) ActClasses(triples []rdf.Triple) map[rdf.ID]bool {
	return subclasses(triples, slices.Collect(maps.Keys(v.acts))...)
}

// keepThoseForActs unmaps each doubtful term that is not used for acts. The paper
// has no Offer, Cancel or hasPart, so a user may well mean a content by them.
func (v *Vocabulary) keepThoseForActs(triples []rdf.Triple, inward map[rdf.ID]rdf.ID, doubtful []rdf.ID) {
	meant := make([]rdf.Triple, len(triples))
	for i, t := range triples {
		meant[i] = Rewrite(t, inward, doubtful...)
	}
	actClasses := v.ActClasses(meant)
	acts := map[rdf.ID]bool{}
	for _, t := range meant {
		switch {
		case t.P == v.HasCommAct:
			acts[t.O] = true
		case t.P == v.HasSender, t.P == rdf.Type && actClasses[t.O]:
			acts[t.S] = true
		}
	}
	for _, t := range meant {
		if acts[t.S] && (t.P == v.HasPart || inward[t.P] == v.HasPart) {
			acts[t.O] = true
		}
	}
	for _, term := range doubtful {
		roots := []rdf.ID{term}
		for _, t := range meant {
			if t.P == rdf.OWLOnProperty && t.O == term {
				roots = append(roots, t.S)
			}
		}
		kinds := subclasses(meant, roots...)
		forActs := slices.ContainsFunc(meant, func(t rdf.Triple) bool {
			return acts[t.S] && (t.P == term || t.P == rdf.Type && kinds[t.O]) ||
				t.P == v.HasCommAct && kinds[t.O] ||
				t.S == term && t.P == rdf.RDFSDomain && actClasses[t.O]
		})
		if !forActs && !actClasses[term] {
			delete(inward, term)
		}
	}
}

// Rewrite replaces the terms of a triple that the map has, apart from the exceptions.
func Rewrite(t rdf.Triple, by map[rdf.ID]rdf.ID, except ...rdf.ID) rdf.Triple {
	for _, id := range []*rdf.ID{&t.S, &t.P, &t.O} {
		if to := by[*id]; to != 0 && !slices.Contains(except, *id) {
			*id = to
		}
	}
	return t
}
