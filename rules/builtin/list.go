package builtin

import (
	"errors"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/rules"
)

// defineLists follows https://www.w3.org/submissions/SWRL/#8.7.
func (l *library) defineLists() {
	define := func(name string, least, most int, b listBuiltin) {
		b.library = l
		l.define(name, least, most, func() rules.Builtin { return &b })
	}
	forward := func(bound []bool) bool { return allBound(bound[1:]) }
	define("listConcat", 2, many, listBuiltin{ready: lacksOneAtMost, solve: listCall.concat, makes: true})
	define("listIntersection", 3, 3, listBuiltin{ready: forward, solve: filter(true), makes: true})
	define("listSubtraction", 3, 3, listBuiltin{ready: forward, solve: filter(false), makes: true})
	define("sublist", 2, 2, listBuiltin{ready: func(bound []bool) bool { return bound[0] }, solve: listCall.sublist, makes: true})
	define("member", 2, 2, listBuiltin{ready: forward, solve: listCall.member, picks: true})
	define("first", 2, 2, listBuiltin{ready: forward, solve: listCall.first, picks: true})
	define("rest", 2, 2, listBuiltin{ready: forward, solve: listCall.rest})
	define("length", 2, 2, listBuiltin{ready: forward, solve: listCall.length})
	define("empty", 1, 1, listBuiltin{ready: forward, solve: func(c listCall) error { return c.answer(0, nil) }})
}

// listBuiltin is a built-in over the lists of one state of an ontology, and those that rules make.
type listBuiltin struct {
	library  *library
	asserted *rdf.Index
	// read holds the members from each cell of the asserted lists so far, or a walk along one would be quadratic.
	read  map[rdf.ID][]rdf.ID
	ready func(bound []bool) bool
	solve func(listCall) error
	// makes says that it may make a list, and picks that its result is a member of one.
	makes, picks bool
}

func (b *listBuiltin) Ready(bound []bool) bool { return b.ready(bound) }

func (b *listBuiltin) Solve(terms *rdf.Dict, args []rdf.ID, yield func()) error {
	if b.asserted == nil {
		return errors.New("it uses lists, but has not passed through builtin.WithLists")
	}
	return b.solve(listCall{b, terms, args, yield})
}

// listCall is one call to a listBuiltin.
type listCall struct {
	*listBuiltin
	terms *rdf.Dict
	args  []rdf.ID
	yield func()
}

// members returns those of the argument at an index, which the caller must not
// change, and reports whether it is a list.
func (c listCall) members(at int) ([]rdf.ID, bool) {
	if made, ok := c.library.lists.cells[c.args[at]]; ok {
		return made.members, true
	}
	cell := c.args[at]
	members, isList := c.read[cell]
	if isList {
		return members, true
	}
	members, isList = c.asserted.List(cell)
	for i := 0; isList && i < len(members); i++ {
		c.read[cell], cell = members[i:], c.asserted.Object(cell, rdf.Rest)
	}
	return members, isList
}

// joined returns the members of a range of arguments, and reports whether all are lists.
func (c listCall) joined(from, to int) (all []rdf.ID, ok bool) {
	for at := from; at < to; at++ {
		members, ok := c.members(at)
		if !ok {
			return nil, false
		}
		all = append(all, members...)
	}
	return all, true
}

func (c listCall) same(a, b []rdf.ID) bool {
	return slices.EqualFunc(a, b, func(x, y rdf.ID) bool { return xsd.SameValue(c.terms, x, y) })
}

// answer binds the argument at an index to a list of some members, or checks that it is one.
func (c listCall) answer(at int, members []rdf.ID) (err error) {
	if c.args[at] == 0 {
		c.args[at], err = c.library.makeList(c.terms, members)
	} else if given, ok := c.members(at); !ok || !c.same(given, members) {
		return nil
	}
	if err == nil {
		c.yield()
	}
	return err
}

func (c listCall) concat() error {
	missing := slices.Index(c.args, 0)
	if missing <= 0 {
		if all, ok := c.joined(1, len(c.args)); ok {
			return c.answer(0, all)
		}
		return nil
	}
	whole, isList := c.members(0)
	before, beforeOK := c.joined(1, missing)
	after, afterOK := c.joined(missing+1, len(c.args))
	from, to := len(before), len(whole)-len(after)
	if !isList || !beforeOK || !afterOK || from > to || !c.same(whole[:from], before) || !c.same(whole[to:], after) {
		return nil
	}
	return c.answer(missing, whole[from:to])
}

// filter keeps the members of one list that are in another, or those that are not.
func filter(shared bool) func(listCall) error {
	return func(c listCall) error {
		members, isList := c.members(1)
		others, othersOK := c.members(2)
		if !isList || !othersOK {
			return nil
		}
		inOthers := make(map[rdf.ID]bool, len(others))
		for _, id := range others {
			inOthers[xsd.Canonical(c.terms, id)] = true
		}
		return c.answer(0, slices.DeleteFunc(slices.Clone(members), func(id rdf.ID) bool { return inOthers[xsd.Canonical(c.terms, id)] != shared }))
	}
}

// sublist holds if the second list is an unbroken stretch of the first.
func (c listCall) sublist() error {
	whole, isList := c.members(0)
	if !isList {
		return nil
	}
	if c.args[1] == 0 {
		return c.eachSublist(whole)
	}
	part, isList := c.members(1)
	for from := 0; isList && from+len(part) <= len(whole); from++ {
		if c.same(whole[from:from+len(part)], part) {
			c.yield()
			break
		}
	}
	return nil
}

func (c listCall) eachSublist(whole []rdf.ID) (err error) {
	seen := map[rdf.ID]bool{}
	for from := range len(whole) + 1 {
		for to := from; to <= len(whole); to++ {
			if c.args[1], err = c.library.makeList(c.terms, whole[from:to]); err != nil {
				return err
			}
			if !seen[c.args[1]] {
				seen[c.args[1]] = true
				c.yield()
			}
		}
	}
	return nil
}

func (c listCall) member() error {
	members, _ := c.members(1)
	c.pick(members)
	return nil
}

func (c listCall) first() error {
	members, _ := c.members(1)
	c.pick(members[:min(1, len(members))])
	return nil
}

// pick binds the first argument to each distinct term, or checks that it is one of them.
func (c listCall) pick(members []rdf.ID) {
	if given := c.args[0]; given != 0 {
		if slices.ContainsFunc(members, func(id rdf.ID) bool { return xsd.SameValue(c.terms, id, given) }) {
			c.yield()
		}
		return
	}
	for _, c.args[0] = range slices.Compact(slices.Sorted(slices.Values(members))) {
		c.yield()
	}
}

func (c listCall) rest() error {
	members, _ := c.members(1)
	switch {
	case len(members) == 0:
		return nil
	case c.args[0] != 0:
		return c.answer(0, members[1:])
	}
	// The list's own next cell serves, so walking a list makes nothing.
	if c.args[0] = c.library.lists.cells[c.args[1]].rest; c.args[0] == 0 {
		c.args[0] = c.asserted.Object(c.args[1], rdf.Rest)
	}
	c.yield()
	return nil
}

func (c listCall) length() error {
	members, isList := c.members(1)
	switch length := xsd.Integer(int64(len(members))); {
	case isList && c.args[0] == 0:
		return c.library.bind(c.terms, &c.args[0], length, c.yield)
	case isList && isResult(xsd.ValueOf(c.terms, c.args[0]), length):
		c.yield()
	}
	return nil
}
