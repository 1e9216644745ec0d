package main

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"slices"
	"strings"
)

// taxonomy is a class hierarchy as a reasoner wrote it, in IRIs.
type taxonomy struct {
	// groups holds classes that are equivalent, and links each class with one right above it.
	groups [][]string
	links  [][2]string
}

// taxonomyInNTriples reads ours, in which each class is equivalent to the first of its group.
func taxonomyInNTriples(text []byte) (t taxonomy) {
	groups := map[string][]string{}
	for line := range bytes.Lines(text) {
		terms := strings.FieldsFunc(string(line), func(r rune) bool { return strings.ContainsRune("<> ", r) })
		switch {
		case len(terms) < 3:
		case strings.HasSuffix(terms[1], "#subClassOf"):
			t.links = append(t.links, [2]string{terms[0], terms[2]})
		case strings.HasSuffix(terms[1], "#equivalentClass"):
			groups[terms[2]] = append(groups[terms[2]], terms[0])
		}
	}
	for first, others := range groups {
		t.groups = append(t.groups, append(others, first))
	}
	return t
}

// taxonomyInOWLXML reads Konclude's.
func taxonomyInOWLXML(text []byte) (t taxonomy, err error) {
	type axiom struct {
		Class []struct {
			IRI string `xml:",attr"`
		}
	}
	var document struct{ EquivalentClasses, SubClassOf []axiom }
	err = xml.Unmarshal(text, &document)
	for _, a := range document.EquivalentClasses {
		var group []string
		for _, class := range a.Class {
			group = append(group, class.IRI)
		}
		t.groups = append(t.groups, group)
	}
	for _, a := range document.SubClassOf {
		if len(a.Class) == 2 {
			t.links = append(t.links, [2]string{a.Class[0].IRI, a.Class[1].IRI})
		}
	}
	return t, err
}

// statements returns what a taxonomy says, whichever class it takes to stand for a group.
func (t taxonomy) statements() (all []string) {
	least := map[string]string{}
	for _, group := range t.groups {
		for _, class := range group {
			least[class] = slices.Min(group)
			all = append(all, class+" = "+least[class])
		}
	}
	for _, link := range t.links {
		all = append(all, cmp.Or(least[link[0]], link[0])+" < "+cmp.Or(least[link[1]], link[1]))
	}
	slices.Sort(all)
	return slices.Compact(all)
}
