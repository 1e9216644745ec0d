package protocoldata

import (
	"cmp"
	"fmt"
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

// wantsComparison reports whether the query asks how either of two protocols stands to the other.
func (w *writer) wantsComparison(left, right int) bool {
	if w.graphs[left] == nil || w.graphs[right] == nil {
		return false
	}
	for name := range w.demand {
		if partOf(name) == comparisons && (w.demand.wantsPair(name, left, right) || w.demand.wantsPair(name, right, left)) {
			return true
		}
	}
	return false
}

// writeComparison relates two protocols both ways, if the query asks for either.
func (w *writer) writeComparison(left, right int) error {
	if !w.wantsComparison(left, right) {
		return nil
	}
	r, err := w.compare(left, right)
	if err != nil {
		return err
	}
	if r.standings[0].IsEmpty() && r.standings[1].IsEmpty() && !w.namesAny("Comparison", "left", "right", "Side", "protocol", "against") {
		return nil
	}
	comparison := w.individual(numbered(w.stems[left], "comparison", right), "Comparison")
	for i, s := range [2]side{{left, right, r.standings[0]}, {right, left, r.standings[1]}} {
		if err := w.checkDecided(s, r.limits); err != nil {
			return err
		}
		w.link(comparison, [2]string{"left", "right"}[i], w.writeSide(s))
	}
	return nil
}

func (w *writer) namesAny(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return w.demand[name] != nil })
}

func (w *writer) compare(left, right int) (related, error) {
	pair := [2]int{left, right}
	if known, found := w.compared[pair]; found {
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

// catalogMany settles the pairs that the query wants through an index, if there are
// more of them than it costs to make one. A pair that a limit leaves open is compared alone.
func (w *writer) catalogMany() error {
	const pairsPerProtocol = 2
	var explored []*model.Protocol
	var wanted [][2]int
	for right, graph := range w.graphs {
		if graph == nil {
			continue
		}
		explored = append(explored, w.protocols[right])
		for left := range right {
			if _, known := w.compared[[2]int{left, right}]; !known && w.wantsComparison(left, right) {
				wanted = append(wanted, [2]int{left, right})
			}
		}
	}
	if len(wanted) <= pairsPerProtocol*len(explored) {
		return nil
	}
	c, err := repository.Build(w.ctx, explored, catalog.Options{MaxRows: math.MaxInt, MaxAlignments: w.options.Compare.MaxAlignments, MaxWork: w.options.Compare.MaxWork})
	if err != nil {
		return err
	}
	rows, unrelated := map[[2]string]*compare.Standing{}, &compare.Standing{}
	for _, row := range c.Relations {
		rows[[2]string{row.Left, row.Right}] = row.Standing
	}
	for _, pair := range wanted {
		left, right := w.protocols[pair[0]].Name(), w.protocols[pair[1]].Name()
		r := related{standings: [2]*compare.Standing{cmp.Or(rows[[2]string{left, right}], unrelated), cmp.Or(rows[[2]string{right, left}], unrelated)}}
		if !slices.ContainsFunc(r.standings[:], func(s *compare.Standing) bool { return len(s.Undecided) > 0 || s.WithinUndecided }) {
			w.compared[pair] = r
		}
	}
	return nil
}

func (w *writer) writeSide(s side) rdf.ID {
	own, other := w.run.Intern(w.protocols[s.own].Term()), w.run.Intern(w.protocols[s.other].Term())
	subject := w.individual(numbered(w.stems[s.own], "side", s.other), "Side")
	w.link(subject, "protocol", own)
	w.link(subject, "against", other)
	for _, relation := range s.Relations {
		w.link(own, string(relation), other)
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
		return wants(string(relation)) || wants("relation") || wants("strongest")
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
