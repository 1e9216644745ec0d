package persist

import (
	"math/rand/v2"
	"strconv"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// Terms is a dictionary that also knows the names by which a store tells blank nodes apart.
// A node is named when it is first written, and has that name in every process from then on.
// One goroutine may use it at a time.
type Terms struct {
	Dict *rdf.Dict

	names []nodeName // by ID
	pages map[nodeName]*[namesPerPage]rdf.ID
	// last is the name given last. Each dictionary counts on from a random one, so writers need not agree.
	last nodeName
}

// nodeName is never zero.
type nodeName uint64

// Names come in runs, so a page of them costs far less than as many entries of a map.
const namesPerPage = 32

// NewTerms returns the terms of a dictionary, none of whose blank nodes has a name yet.
func NewTerms(dict *rdf.Dict) *Terms {
	return &Terms{Dict: dict, pages: map[nodeName]*[namesPerPage]rdf.ID{}, last: nodeName(rand.Uint64() >> 1)}
}

// Term spells a term out. The label of a blank node is its name in the store.
func (t *Terms) Term(id rdf.ID) rdf.Term {
	if !t.Dict.IsBlank(id) {
		return t.Dict.Term(id)
	}
	return rdf.Term{Kind: rdf.KindBlank, Value: "n" + strconv.FormatUint(uint64(t.name(id)), 16)}
}

func (t *Terms) name(id rdf.ID) nodeName {
	if t.names = reaching(t.names, id); t.names[id] == 0 {
		t.last++
		t.names[id], *t.place(t.last) = t.last, id
	}
	return t.names[id]
}

func (t *Terms) place(name nodeName) *rdf.ID {
	page := t.pages[name/namesPerPage]
	if page == nil {
		page = new([namesPerPage]rdf.ID)
		t.pages[name/namesPerPage] = page
	}
	return &page[name%namesPerPage]
}

// node returns the blank node that has a name. A new one gets the label that it was
// written with, so that output shows the same, unless another node has that label.
func (t *Terms) node(name nodeName, label []byte, scope rdf.Scope) rdf.ID {
	id := t.place(name)
	if *id != 0 {
		return *id
	}
	known := rdf.ID(t.Dict.Len())
	if len(label) > 0 {
		t.Dict.ReserveScope(scope)
		*id = t.Dict.BlankBytes(label, scope)
	}
	// A program's label names one node, which may have come in by a transaction that failed.
	isOwn := *id != 0 && scope == 0 && (int(*id) >= len(t.names) || t.names[*id] == 0)
	if *id < known && !isOwn {
		*id = t.Dict.NewBlank()
	}
	t.names = reaching(t.names, *id)
	t.names[*id] = name
	return *id
}
