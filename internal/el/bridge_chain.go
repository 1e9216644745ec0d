package el

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
)

// A chain of properties may begin among individuals and end among unnamed values.
// The bridge has a class for each ∃T.C that the rest of such a chain can be, and
// hands it back along the named steps:
//
//	R(a, b)   b ∈ ∃S.C   R ∘ S ⊑ T
//	──────────────────────────────
//	           a ∈ ∃T.C
//
// C is always the filler of a restriction on the right of an axiom, so there are
// at most as many classes as such fillers times roles.

// ending is where a chain can end.
type ending struct {
	concept Concept
	expr    owl.Expr
}

func (b *builder) followChains() {
	if len(b.chains) == 0 {
		return
	}
	b.saturated(Thing) // Roles' closures are forgotten only along with contexts.
	ranges := map[roleID][]owl.Expr{}
	for _, a := range b.axioms {
		if a.Kind == owl.PropertyRange {
			role := b.role(a.Args[0])
			ranges[role] = append(ranges[role], a.Args[1])
		}
	}
	f := follower{builder: b, hasLoops: slices.ContainsFunc(b.concepts, func(c *concept) bool { return c.form == formSelf })}
	for _, some := range b.promises {
		role, filler := b.role(some.Args[0]), some.Args[1]
		if some.Op == owl.OpHasValue {
			filler = owl.OneOf(filler)
		}
		if filler.Op != owl.OpOneOf { // Rules apply the ranges to a value that has a name.
			for _, super := range b.closure(role).supers.members {
				if len(ranges[super]) > 0 {
					filler = owl.And(append([]owl.Expr{filler}, ranges[super]...)...)
				}
			}
		}
		if closed := b.closure(role); closed.endsChain || f.hasLoops && len(closed.begins) > 0 {
			f.follow(role, ending{b.translate(filler), filler})
		}
	}
}

type follower struct {
	*builder
	followed set[Concept]
	// hasLoops says that a value may be its own value, and so end a chain that the step to it began.
	hasLoops bool
}

// follow returns the class for ∃role.end, and states all that chains make of it.
func (f *follower) follow(role roleID, end ending) owl.Expr {
	c, path := f.watch(f.some(role, end.concept)), f.roles[role].path
	class := f.classOf(c, along(path, end.expr))
	if f.sought.add(c); !f.followed.add(c) {
		return class
	}
	if len(path) == 1 && end.expr.Op == owl.OpOneOf && len(end.expr.Args) == 1 {
		f.state(class, owl.HasValue(path[0], end.expr.Args[0]))
	}
	closed := f.closure(role)
	for _, super := range closed.supers.members {
		for _, i := range f.roles[super].endings {
			f.state(along(f.roles[f.chains[i].left].path, class), f.follow(f.chains[i].implied, end))
		}
	}
	if f.hasLoops {
		for _, chain := range closed.begins {
			f.follow(chain.implied, end)
		}
	}
	return class
}

// along returns the class of things from which a path of properties leads into a filler.
func along(path []owl.Expr, filler owl.Expr) owl.Expr {
	for _, property := range slices.Backward(path) {
		filler = owl.Some(property, filler)
	}
	return filler
}
