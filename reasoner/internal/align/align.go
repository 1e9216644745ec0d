// Package align searches the ways to pair the roles of two protocols one to one.
//
// There are n! of them, so the search shows its caller partial alignments too,
// in which all the roles not yet placed go by one name. Whatever fails even then
// fails however they are placed. The fluents of the roles that are placed act as
// their signatures: a role given the wrong partner fails at once.
package align

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/parley-reasoner/parley/internal/scc"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Space is the actors of two protocols.
type Space struct {
	// left is all the left's actors in order of name, and fixed the partners given to some.
	left  []rdf.ID
	fixed map[rdf.ID]rdf.ID
	// roles holds each side's actors that are neither fixed nor named by both.
	roles [2][]rdf.ID
}

// NewSpace takes each side's actors in order of name, and fixed partners for
// some of the left's, no two the same.
func NewSpace(left, right []rdf.ID, fixed map[rdf.ID]rdf.ID) *Space {
	free := [2]map[rdf.ID]bool{{}, {}}
	for side, actors := range [2][]rdf.ID{left, right} {
		for _, actor := range actors {
			free[side][actor] = true
		}
	}
	for a, b := range fixed {
		free[0][a], free[1][b] = false, false
	}
	s := &Space{left: left, fixed: fixed}
	for side, actors := range [2][]rdf.ID{left, right} {
		for _, actor := range actors {
			if free[side][actor] && !free[1-side][actor] {
				s.roles[side] = append(s.roles[side], actor)
			}
		}
	}
	return s
}

// Connected returns the space with the left's roles in another order, in which
// each comes soon after one that it deals with. A wrong partner then shows at
// once, where in order of names it may not until many more are placed. The result
// is the space itself if that would make no difference.
func (s *Space) Connected(dealings [][2]rdf.ID) *Space {
	if s.isSmall(nil) {
		return s
	}
	place, edges := map[rdf.ID]int32{}, []scc.Edge{}
	for i, role := range s.roles[0] {
		place[role] = int32(i)
	}
	for _, pair := range dealings {
		a, isRole := place[pair[0]]
		if b, isRoleToo := place[pair[1]]; isRole && isRoleToo {
			edges = append(edges, scc.Edge{From: a, To: b}, scc.Edge{From: b, To: a})
		}
	}
	slices.SortFunc(edges, func(a, b scc.Edge) int { return cmp.Compare(a.To, b.To) })
	neighbours, reached := scc.NewGraph(len(place), edges), make([]bool, len(place))
	var order []rdf.ID
	for first := range int32(len(place)) {
		for queue := []int32{first}; len(queue) > 0; queue = queue[1:] {
			if role := queue[0]; !reached[role] {
				reached[role], order, queue = true, append(order, s.roles[0][role]), append(queue, neighbours.From(role)...)
			}
		}
	}
	if slices.Equal(order, s.roles[0]) {
		return s
	}
	return &Space{left: s.left, fixed: s.fixed, roles: [2][]rdf.ID{order, s.roles[1]}}
}

// Without returns the space less some roles of each side, which then get no partner.
func (s *Space) Without(left, right func(role rdf.ID) bool) *Space {
	roles := [2][]rdf.ID{slices.DeleteFunc(slices.Clone(s.roles[0]), left), slices.DeleteFunc(slices.Clone(s.roles[1]), right)}
	return &Space{left: s.left, fixed: s.fixed, roles: roles}
}

// Roles returns the number of roles on both sides, which is what an alignment costs to make.
func (s *Space) Roles() int { return len(s.roles[0]) + len(s.roles[1]) }

// Names that no actor of a dictionary has.
const (
	// anyone is every role, of either side, that is not yet placed.
	anyone rdf.ID = math.MaxUint32 - iota
	// nobody is every left role that has no partner.
	nobody
)

// Alignment gives some or all of the left's roles their partners.
type Alignment struct {
	space *Space
	// partners holds, for the first left roles, the place of a right role, or
	// the number of right roles for none.
	partners []int
	names    [2]map[rdf.ID]rdf.ID
	key      string
}

// First returns the whole alignment that [Space.Search] comes to first.
func (s *Space) First() *Alignment {
	partners := make([]int, min(len(s.roles[0]), len(s.roles[1])))
	for i := range partners {
		partners[i] = i
	}
	return s.alignment(partners)
}

func (s *Space) alignment(partners []int) *Alignment {
	a := &Alignment{space: s, partners: slices.Clone(partners)}
	for side, roles := range s.roles {
		a.names[side] = make(map[rdf.ID]rdf.ID, len(roles))
	}
	maps.Copy(a.names[0], s.fixed)
	unplaced := nobody
	if !a.IsWhole() {
		unplaced = anyone
		for _, role := range s.roles[1] {
			a.names[1][role] = anyone
		}
	}
	for i, role := range s.roles[0] {
		switch {
		case i >= len(partners):
			a.names[0][role] = unplaced
		case partners[i] == len(s.roles[1]):
			a.names[0][role] = nobody
		default:
			partner := s.roles[1][partners[i]]
			a.names[0][role], a.names[1][partner] = partner, partner
		}
	}
	return a
}

// open returns how many roles of each side are not yet placed.
func (s *Space) open(partners []int) (left, right int) {
	right = len(s.roles[1])
	for _, partner := range partners {
		if partner < len(s.roles[1]) {
			right--
		}
	}
	return len(s.roles[0]) - len(partners), right
}

// IsWhole reports whether as many roles are paired as the smaller side has.
func (a *Alignment) IsWhole() bool { return min(a.space.open(a.partners)) == 0 }

// Key returns a text that equal alignments share, in whatever order their roles were placed.
func (a *Alignment) Key() string {
	if a.key == "" {
		key := make([]byte, 0, 4*len(a.space.left))
		for _, actor := range a.space.left {
			key = binary.LittleEndian.AppendUint32(key, uint32(a.Left(actor)))
		}
		a.key = string(key)
	}
	return a.key
}

// Left returns a left actor's name in the terms common to both sides.
func (a *Alignment) Left(actor rdf.ID) rdf.ID { return a.name(0, actor) }

// Right returns a right actor's name in the terms common to both sides.
func (a *Alignment) Right(actor rdf.ID) rdf.ID { return a.name(1, actor) }

func (a *Alignment) name(side int, actor rdf.ID) rdf.ID {
	if name, renamed := a.names[side][actor]; renamed {
		return name
	}
	return actor
}

// Pairs returns the fixed actors and the roles of a whole alignment with their
// partners, in order of the left's names.
func (a *Alignment) Pairs() [][2]rdf.ID {
	var pairs [][2]rdf.ID
	for _, actor := range a.space.left {
		if partner, renamed := a.names[0][actor]; renamed && partner != nobody {
			pairs = append(pairs, [2]rdf.ID{actor, partner})
		}
	}
	return pairs
}
