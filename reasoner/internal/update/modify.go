package update

import (
	"cmp"
	"context"
	"fmt"

	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// changeBytes is about the memory that one triple takes on its way into the store.
const changeBytes = 96

// templates gives a slot to each constant, variable and blank node of an operation's
// templates. The solution has a term for each slot; slot zero is always empty.
type templates struct {
	slots    map[algebra.Node]int
	solution []rdf.ID
	vars     []algebra.Var
	blanks   []int
}

// template is the slots of a quad's subject, predicate, object and graph.
type template [4]int

func newTemplates() *templates {
	return &templates{slots: map[algebra.Node]int{}, solution: []rdf.ID{0}}
}

func (t *templates) compile(s *Store, quads []algebra.Quad) []template {
	compiled := make([]template, len(quads))
	for i, q := range quads {
		compiled[i] = template{t.slot(s, q.S), t.slot(s, q.P), t.slot(s, q.O), t.slot(s, q.Graph)}
	}
	return compiled
}

func (t *templates) slot(s *Store, n algebra.Node) int {
	slot, id := len(t.solution), rdf.ID(0)
	if n == (algebra.Node{}) {
		return 0
	}
	if !n.IsVar() && n.Term.Kind != rdf.KindBlank {
		t.solution = append(t.solution, s.intern(n.Term)) // To find a constant's earlier slot would cost more.
		return slot
	}
	if slot, known := t.slots[n]; known {
		return slot
	}
	switch given, isGiven := s.Options.Bindings[string(n.Var)]; {
	case !n.IsVar():
		t.blanks = append(t.blanks, slot)
	case isGiven:
		id = s.intern(given)
	default:
		t.vars = append(t.vars, n.Var)
	}
	t.slots[n], t.solution = slot, append(t.solution, id)
	return slot
}

// intern numbers a term. As in a query, its language tag may be in another letter case than the store's.
func (s *Store) intern(term rdf.Term) rdf.ID {
	if term.Language != "" {
		if id := querydata.NewTerms(s.Terms).Find(term); id != 0 {
			return id
		}
	}
	return s.Terms.Intern(term)
}

func (t *templates) renewBlanks(terms *rdf.Dict) {
	for _, slot := range t.blanks {
		t.solution[slot] = terms.NewBlank()
	}
}

// fill adds a template's quad under the present solution, unless it is incomplete or is not RDF.
// Only an IRI can name a new graph, though a file may have named one by a blank node.
func (t *templates) fill(s *Store, q template, into quads) bool {
	terms := s.Terms
	triple, graph := rdf.Triple{S: t.solution[q[0]], P: t.solution[q[1]], O: t.solution[q[2]]}, t.solution[q[3]]
	if triple.S == 0 || triple.P == 0 || triple.O == 0 || terms.IsLiteral(triple.S) || !terms.IsIRI(triple.P) ||
		q[3] != 0 && (graph == 0 || !terms.IsIRI(graph) && !s.has(graph)) {
		return false
	}
	into[graph] = append(into[graph], triple)
	return true
}

func (s *Store) changeData(data []algebra.Quad, retract bool) error {
	t, changes := newTemplates(), quads{}
	compiled := t.compile(s, data)
	t.renewBlanks(s.Terms)
	for i, q := range compiled {
		if !t.fill(s, q, changes) && !retract {
			return fmt.Errorf("INSERT DATA has the literal %q as a subject, which RDF does not allow", data[i].S.Term.Value)
		}
	}
	return s.change(changes, retract)
}

// modify finds every solution before it changes anything, and deletes before it inserts.
func (s *Store) modify(ctx context.Context, op *algebra.Modify) error {
	if s.Options.Graphs != nil && (op.Using != nil || op.With != "") {
		return ErrTwoDatasets
	}
	t := newTemplates()
	compiled, changes := [2][]template{t.compile(s, op.Delete), t.compile(s, op.Insert)}, [2]quads{{}, {}}
	data, err := s.dataset(ctx, op)
	if err != nil {
		return err
	}
	where := sparql.New(&algebra.Query{Dataset: op.Using, Pattern: &algebra.Project{Pattern: op.Where, Vars: t.vars}, Vars: t.vars})
	slots := make([]int, len(t.vars))
	for column, v := range t.vars {
		slots[column] = t.slots[algebra.Node{Var: v}]
	}
	number := s.numbering(data.Terms)
	limit, used := cmp.Or(s.Options.MaxMemory, sparql.DefaultMaxMemory), int64(0)
	for row, err := range where.Select(ctx, querydata.Seal(*data), s.Options) {
		if err != nil {
			return err
		}
		for column, slot := range slots {
			t.solution[slot] = number(row, column)
		}
		t.renewBlanks(s.Terms)
		for kind, quads := range compiled {
			for _, q := range quads {
				if t.fill(s, q, changes[kind]) {
					used += changeBytes
				}
			}
		}
		if used > limit {
			return &rdf.LimitError{Limit: "max-memory", Max: limit, Detail: "the update needs too many bytes for the triples that it changes"}
		}
	}
	if err := s.change(changes[0], true); err != nil {
		return err
	}
	return s.change(changes[1], false)
}

func (s *Store) dataset(ctx context.Context, op *algebra.Modify) (data *querydata.Dataset, err error) {
	if op.Using == nil && op.With == "" && s.Options.Graphs == nil {
		if data, err = s.Default.View(ctx, op.Where); err != nil {
			return nil, err
		}
	} else {
		data = &querydata.Dataset{Default: s.Named[s.name(op.With)], Terms: s.Terms.Snapshot()}
	}
	// There may be many graphs, and a request may have many operations.
	readsNamed := op.Using != nil || s.Options.Graphs != nil
	algebra.Walk(op.Where, func(p algebra.Pattern) {
		_, isGraph := p.(*algebra.Graph)
		readsNamed = readsNamed || isGraph
	})
	if readsNamed {
		data.Named = s.Named.Sources()
	}
	return data, nil
}

// numbering returns a function that gives the store's number for a term of a row.
// The run shares its numbers with the store only as far as its snapshot of the dictionary goes.
func (s *Store) numbering(snapshot *rdf.Dict) func(row sparql.Row, column int) rdf.ID {
	made := map[rdf.ID]rdf.ID{}
	return func(row sparql.Row, column int) rdf.ID {
		id := row.ID(column)
		if int(id) < snapshot.Len() {
			return id
		}
		if made[id] == 0 {
			if term := row.Term(column); term.Kind == rdf.KindBlank {
				made[id] = s.Terms.NewBlank()
			} else {
				made[id] = s.intern(term)
			}
		}
		return made[id]
	}
}
