package ontology

import "github.com/parley-reasoner/parley/owl/rdf"

// longestChain is how many triples of one subject are searched one by one.
const longestChain = 16

// tripleSet is a set for the triples of an edit. A large one keeps those of a subject
// together, as documents do, and so stays in the cache where a hash table would not.
type tripleSet struct {
	// latest has, for each subject, the place of its last link. It is empty in a small set.
	latest []int32
	links  []link
	// others has the triples that no chain had room for.
	others map[rdf.Triple]bool
}

// link is a triple in its subject's chain, which ends at place zero.
type link struct {
	p, o            rdf.ID
	earlier, length int32
}

// newTripleSet returns an empty set, for about so many triples.
func newTripleSet(terms *rdf.Dict, size int) *tripleSet {
	const termsPerTriple = 128
	s := &tripleSet{others: map[rdf.Triple]bool{}}
	if size*termsPerTriple > terms.Len() {
		s.latest, s.links = make([]int32, terms.Len()), make([]link, 1, size+1)
	}
	return s
}

func (s *tripleSet) hasRoom(subject rdf.ID) bool {
	return int(subject) < len(s.latest) && s.links[s.latest[subject]].length < longestChain
}

func (s *tripleSet) has(t rdf.Triple) bool {
	if int(t.S) < len(s.latest) {
		for at := s.latest[t.S]; at != 0; at = s.links[at].earlier {
			if l := &s.links[at]; l.p == t.P && l.o == t.O {
				return true
			}
		}
	}
	return !s.hasRoom(t.S) && s.others[t]
}

// add reports whether a triple is new.
func (s *tripleSet) add(t rdf.Triple) bool {
	switch {
	case s.has(t):
		return false
	case s.hasRoom(t.S):
		earlier := s.latest[t.S]
		s.latest[t.S] = int32(len(s.links))
		s.links = append(s.links, link{t.P, t.O, earlier, s.links[earlier].length + 1})
	default:
		s.others[t] = true
	}
	return true
}
