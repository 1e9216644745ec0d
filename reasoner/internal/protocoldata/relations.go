package protocoldata

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/catalog"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/internal/relate"
	"github.com/parley-reasoner/parley/reasoner/internal/repository"
)

// side is how one protocol stands to another.
type side struct {
	own, other int
	*compare.Standing
}

// related is how two protocols stand both ways, and the limits that may have left something open.
type related struct {
	standings [2]*compare.Standing
	limits    []compare.Limit
}

func (r related) isSettled() bool {
	return !slices.ContainsFunc(r.standings[:], func(s *compare.Standing) bool { return len(s.Undecided) > 0 || s.WithinUndecided })
}

// cataloged is how some protocols all stand to one another. It has no row for two that have no relation.
type cataloged struct {
	members scope
	rows    map[[2]int]*compare.Standing
}

// wantedPairs yields, by their later one, each two protocols of which the query asks how either stands to the other.
func (w *writer) wantedPairs() iter.Seq2[int, int] {
	var needs []need
	for name, all := range w.demand {
		if partOf(name) == comparisons {
			needs = append(needs, all...)
		}
	}
	return func(yield func(left, right int) bool) {
		for right, graph := range w.graphs {
			if graph == nil {
				continue
			}
			partners := partnersOf(right, needs)
			for left := 0; left < right && (partners == nil || len(partners) > 0); left++ {
				if w.graphs[left] != nil && partners.has(left) && !yield(left, right) {
					return
				}
			}
		}
	}
}

// partnersOf returns the protocols that some needs pair with one, either way.
func partnersOf(protocol int, needs []need) scope {
	partners := scope{}
	for _, n := range needs {
		for _, way := range [2]need{n, {n.other, n.own}} {
			switch {
			case !way.own.has(protocol):
			case way.other == nil:
				return nil
			default:
				maps.Copy(partners, way.other)
			}
		}
	}
	return partners
}

// writeComparisons relates both ways each two protocols that the query asks about.
func (w *writer) writeComparisons() error {
	if err := w.catalogMany(); err != nil {
		return err
	}
	seesUnrelated := slices.ContainsFunc([]string{"Comparison", "left", "right", "Side", "protocol", "against"}, func(name string) bool { return w.demand[name] != nil })
	for left, right := range w.wantedPairs() {
		r, err := w.compare(left, right)
		if err == nil && (seesUnrelated || !r.standings[0].IsEmpty() || !r.standings[1].IsEmpty()) {
			err = w.writeComparison(left, right, r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) writeComparison(left, right int, r related) error {
	comparison := w.individual(numbered(w.stems[left], "comparison", right), "Comparison")
	for i, s := range [2]side{{left, right, r.standings[0]}, {right, left, r.standings[1]}} {
		if err := w.checkDecided(s, r.limits); err != nil {
			return err
		}
		w.link(comparison, [2]string{"left", "right"}[i], w.writeSide(s))
	}
	return nil
}

// recall returns how two protocols stand, if they have been compared, or a catalog has settled it.
func (d *Data) recall(left, right int) (r related, found bool) {
	if r, found = d.compared[[2]int{left, right}]; found {
		return r, true
	}
	for _, c := range d.catalogs {
		if c.members[left] && c.members[right] {
			r.standings = [2]*compare.Standing{cmp.Or(c.rows[[2]int{left, right}], &d.unrelated), cmp.Or(c.rows[[2]int{right, left}], &d.unrelated)}
			return r, true
		}
	}
	return r, false
}

// compare takes a pair alone if a catalog left it open, so as to learn at which limit.
func (w *writer) compare(left, right int) (related, error) {
	pair := [2]int{left, right}
	if known, found := w.recall(left, right); found && (known.isSettled() || w.compared[pair].standings[0] != nil) {
		return known, nil
	}
	r, err := relate.Compare(w.ctx, w.protocols[left], w.protocols[right], w.options.Compare)
	if err != nil {
		return related{}, err
	}
	o := r.Outcomes
	w.compared[pair] = related{[2]*compare.Standing{
		{Relations: r.Relations, Strongest: r.Strongest, Undecided: r.Undecided, Within: o.Within[0], WithinUndecided: o.Undecided[0]},
		{Relations: r.Inverse, Strongest: r.InverseStrongest, Undecided: r.InverseUndecided, Within: o.Within[1], WithinUndecided: o.Undecided[1]},
	}, r.Limits}
	return w.compared[pair], nil
}

// catalogMany settles the pairs that the query wants through an index, if there are more of them than it costs to make one.
func (w *writer) catalogMany() error {
	const pairsPerProtocol = 2
	var explored []*model.Protocol
	members, numbers := scope{}, map[string]int{}
	for i, graph := range w.graphs {
		if graph != nil {
			explored, members[i], numbers[w.protocols[i].Name()] = append(explored, w.protocols[i]), true, i
		}
	}
	spare := pairsPerProtocol * len(explored)
	for left, right := range w.wantedPairs() {
		if _, isKnown := w.recall(left, right); !isKnown {
			if spare--; spare < 0 {
				break
			}
		}
	}
	if spare >= 0 {
		return nil
	}
	c, err := repository.Build(w.ctx, explored, catalog.Options{MaxRows: math.MaxInt, MaxAlignments: w.options.Compare.MaxAlignments, MaxWork: w.options.Compare.MaxWork})
	if err != nil {
		return err
	}
	rows := map[[2]int]*compare.Standing{}
	for _, row := range c.Relations {
		rows[[2]int{numbers[row.Left], numbers[row.Right]}] = row.Standing
	}
	w.catalogs = append(w.catalogs, cataloged{members, rows})
	return nil
}

func (w *writer) writeSide(s side) rdf.ID {
	own, other := w.run.Intern(w.protocols[s.own].Term()), w.run.Intern(w.protocols[s.other].Term())
	subject := w.individual(numbered(w.stems[s.own], "side", s.other), "Side")
	w.link(subject, "protocol", own)
	w.link(subject, "against", other)
	for _, relation := range s.Relations {
		for _, name := range spellings(relation) {
			w.link(own, name, other)
		}
		w.add(subject, "relation", text(string(relation)))
	}
	for _, relation := range s.Strongest {
		w.add(subject, "strongest", text(string(relation)))
	}
	for _, relation := range s.Undecided {
		w.add(subject, "undecided", text(string(relation)))
	}
	if s.Within != "" {
		w.add(subject, "within", text(string(s.Within)))
	}
	if s.WithinUndecided {
		w.add(subject, "undecided", text("within"))
	}
	return subject
}

// checkDecided refuses a query that would take what is undecided for false.
func (w *writer) checkDecided(s side, limits []compare.Limit) error {
	wants := func(name string) bool { return w.demand.wantsPair(name, s.own, s.other) }
	var open string
	if at := slices.IndexFunc(s.Undecided, func(relation compare.Relation) bool {
		return slices.ContainsFunc(spellings(relation), wants) || wants("relation") || wants("strongest")
	}); at >= 0 {
		open = string(s.Undecided[at])
	} else if s.WithinUndecided && wants("within") {
		open = "within"
	}
	if open == "" || w.demand["undecided"] != nil {
		return nil
	}
	limit := cmp.Or(limits...)
	return &rdf.LimitError{Limit: limit.Name, Max: int64(limit.Max), Detail: fmt.Sprintf(
		"%s is undecided from %s to %s, and the query does not ask for report:undecided", open, w.protocols[s.own].Name(), w.protocols[s.other].Name())}
}
