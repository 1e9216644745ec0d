package builtin

import (
	"encoding/binary"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

// WithLists returns rules whose list built-ins read the rdf:List collections among
// the asserted triples. After them come the rules that they need: those that write
// out, with rdf:first and rdf:rest, each new list that a head mentions.
//
// The given rules are left as they were, so that if the triples change, they can
// pass through again.
func WithLists(terms *rdf.Dict, asserted *rdf.Index, given []rules.Rule) []rules.Rule {
	out := slices.Clone(given)
	for i, r := range given {
		var maker *library
		for at, a := range r.Body {
			if b, ok := a.Builtin.(*listBuiltin); ok {
				reading := *b
				reading.asserted, reading.read, r.Body = asserted, map[rdf.ID][]rdf.ID{}, slices.Clone(r.Body)
				if r.Body[at].Builtin = &reading; b.makes {
					maker = b.library
				}
			}
		}
		var needed []rules.Rule
		r.Body, needed = storePicks(terms, r)
		if maker != nil {
			needed = append(needed, writeLists(terms, r, maker)...)
		}
		out[i] = r
		out = append(out, needed...)
	}
	return out
}

// storedAtomOf returns the index of a class or property atom that binds a variable, or else -1.
func storedAtomOf(body []rules.Atom, variable rules.Term) int {
	return slices.IndexFunc(body, func(a rules.Atom) bool {
		return variable.IsVar() && a.Kind != rules.BuiltinAtom && a.Predicate != rdf.OWLSameAs && slices.Contains(a.Args, variable)
	})
}

// storePicks gives a property of its own to a built-in such as member(?x, ?list),
// if other atoms bind both arguments. As a test it would be tried on every pair,
// and would not know a member by its other names.
func storePicks(terms *rdf.Dict, r rules.Rule) (body []rules.Atom, needed []rules.Rule) {
	body = r.Body
	for i, a := range r.Body {
		if b, ok := a.Builtin.(*listBuiltin); !ok || !b.picks || a.Args[0].IsVar() && storedAtomOf(r.Body, a.Args[0]) < 0 {
			continue
		}
		list, member := a.Args[1], rules.Var("a member") // No user's variable has a space.
		at := storedAtomOf(r.Body, list)
		if at < 0 || r.Body[at].Kind != rules.PropertyAtom {
			continue
		}
		property, picked := terms.NewBlank(), a
		picked.Args = []rules.Term{member, list}
		needed = append(needed, rules.Rule{
			Name: r.Name, Source: r.Source,
			Body: []rules.Atom{r.Body[at], picked}, Head: []rules.Atom{rules.Property(property, list, member)},
		})
		body = slices.Clone(body)
		body[i] = rules.Property(property, list, a.Args[0])
	}
	return body, needed
}

// writeLists returns a rule for each variable of the head that may be a new list.
func writeLists(terms *rdf.Dict, r rules.Rule, maker *library) (writers []rules.Rule) {
	cell, first, rest := rules.Var("a cell"), rules.Var("its first"), rules.Var("its rest")
	var done []rules.Term
	for _, a := range r.Head {
		for _, list := range a.Args {
			if !list.IsVar() || storedAtomOf(r.Body, list) >= 0 || slices.Contains(done, list) {
				continue
			}
			cells := rules.Atom{
				Kind: rules.BuiltinAtom, Predicate: terms.IRI("urn:parley:builtin#cells"),
				Args: []rules.Term{list, cell, first, rest}, Builtin: &maker.lists,
			}
			done, writers = append(done, list), append(writers, rules.Rule{
				Name: r.Name, Source: r.Source, Body: append(slices.Clip(r.Body), cells),
				Head: []rules.Atom{rules.Property(rdf.First, cell, first), rules.Property(rdf.Rest, cell, rest)},
			})
		}
	}
	return writers
}

// madeLists are the lists that rules have made, one for each sequence of members.
// They share no cells, so each can be written as a collection. As a built-in, it
// relates such a list to each of its cells, with that cell's first and rest.
type madeLists struct {
	heads map[string]rdf.ID
	cells map[rdf.ID]cell
}

// cell is a list: its members, and the list of all but the first.
type cell struct {
	members []rdf.ID
	rest    rdf.ID
}

func (l *library) makeList(terms *rdf.Dict, members []rdf.ID) (rdf.ID, error) {
	var key []byte
	for _, id := range members {
		key = binary.LittleEndian.AppendUint32(key, uint32(id))
	}
	if l.lists.heads == nil {
		l.lists = madeLists{heads: map[string]rdf.ID{"": rdf.Nil}, cells: map[rdf.ID]cell{}}
	}
	if head, made := l.lists.heads[string(key)]; made {
		return head, nil
	}
	if err := l.individuals.spend(len(members)); err != nil {
		return 0, err
	}
	head, members := rdf.Nil, slices.Clone(members)
	for i := range slices.Backward(members) {
		rest := head
		head = terms.NewBlank()
		l.lists.cells[head] = cell{members[i:], rest}
	}
	l.lists.heads[string(key)] = head
	return head, nil
}

func (*madeLists) Ready(bound []bool) bool { return bound[0] && !slices.Contains(bound[1:], true) }

func (m *madeLists) Solve(_ *rdf.Dict, args []rdf.ID, yield func()) error {
	for id := args[0]; m.cells[id].rest != 0; id = m.cells[id].rest {
		args[1], args[2], args[3] = id, m.cells[id].members[0], m.cells[id].rest
		yield()
	}
	return nil
}
