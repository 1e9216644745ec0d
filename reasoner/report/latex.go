package report

import (
	"bufio"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

// Table is one of the tables of a comparison in [LaTeX].
type Table string

// The tables.
const (
	RelationsTable  Table = "relations"
	BranchesTable   Table = "branches"
	ValuationsTable Table = "valuations"
	MatchingTable   Table = "matching"
)

// Tables returns the tables in the order in which they are written.
func Tables() []Table { return []Table{RelationsTable, BranchesTable, ValuationsTable, MatchingTable} }

func comparisonLaTeX(w *bufio.Writer, r *compare.Result, only Table) {
	makers := map[Table]func(*compare.Result) float{
		RelationsTable: relationsFloat, BranchesTable: branchesFloat, ValuationsTable: valuationsFloat, MatchingTable: matchingFloat,
	}
	views := viewsOf(r)
	var floats []float
	for _, table := range Tables() {
		if only == "" || only == table {
			f := makers[table](r)
			f.title = fmt.Sprintf("%s of %s and %s", capitalized(string(table)), views[0].name, views[1].name)
			f.label = texLabel(r.Left, r.Right, string(table))
			floats = append(floats, f)
		}
	}
	writeFloats(w, floats...)
}

const (
	labelsKey    = `B1.$i$ is a branch of the first protocol, and B2.$j$ of the second.`
	valuationTeX = `A valuation $(x_0,x_1,x_2,x_3)$ counts the fluents that are equivalent, more general in the first protocol, ` +
		`more general in the second, and left over. With $n$ their sum, the similarity is $f=(x_0+\max(x_1,x_2))/n$, and $g=x_0/n$.`
	limitPassed = "Unknown, because a limit was passed."
)

func relationsFloat(r *compare.Result) float {
	table := tabular{columns: "llcc", header: []string{"Left", "Right", "Relation", "Within"}}
	f, standings := float{}, map[*compare.Standing]bool{}
	for _, v := range viewsOf(r) {
		s := &compare.Standing{
			Strongest: v.strongest, Undecided: v.undecided, Within: r.Outcomes.Within[v.side], WithinUndecided: r.Outcomes.Undecided[v.side],
		}
		standings[s] = true
		table.add(texAll([]string{v.name, v.other, relationsCell(s), withinCell(s)}))
		for _, relation := range v.strongest {
			if witness := v.verdict(relation).Witness; witness != nil && len(witness.Alignment) > 0 {
				f.notes = append(f.notes, fmt.Sprintf("Roles for %s %s %s: %s.", v.name, relation, v.other, roles(witness.Alignment)))
			}
		}
	}
	f.key = texAll(slices.Concat(
		[]string{"A row gives the strongest relations of the left protocol to the right one, or " + nothing + " for none."},
		lettersKey(standings), []string{withinKey},
	))
	f.tables = []tabular{table}
	return f
}

func sequence(names []string) texList { return texList{names, ` $\to$ `} }
func set(names []string) texList      { return texList{names, ", "} }

func branchTable() tabular {
	return tabular{columns: `@{}lp{0.32\linewidth}p{0.44\linewidth}@{}`, header: []string{"Branch", "Acts", "Trace"}}
}

const traceKey = "A trace is the fluents that hold at the end of a branch."

func branchesFloat(r *compare.Result) float {
	f, table := float{}, branchTable()
	var fluents []string
	for _, v := range viewsOf(r) {
		for _, b := range r.Listed[v.side] {
			table.addLists(branchLabel(v.side, b.Number), sequence(b.Acts), set(b.Trace))
			fluents = append(fluents, b.Trace...)
		}
		f.omit(v.name+": ", censusOf(r, v.side).omission())
	}
	f.key, f.tables = append([]string{labelsKey, traceKey}, fluentsKey(fluents)...), []tabular{table}
	return f
}

// fluentsKey spells out the kinds of fluent among some, or within them.
func fluentsKey(fluents []string) (key []string) {
	text := "," + strings.ReplaceAll(strings.Join(fluents, ","), "(", "(,")
	for _, kind := range [...][3]string{
		{"C", "x,y,p", "$x$ owes it to $y$ to bring about $p$"},
		{"CC", "x,y,q,p", "once $q$ comes about, $x$ will owe it to $y$ to bring about $p$"},
		{"accept", "x,y,p", "$x$ has accepted $p$, toward $y$"},
		{"reject", "x,y,p", "$x$ has rejected $p$, toward $y$"},
		{"not", "p", "$p$ was denied"},
		{"failure", "p", "$p$ was tried in vain"},
		{"notUnderstood", "p", "$p$ was not understood"},
		{"result", "p", "$p$ was answered"},
	} {
		if strings.Contains(text, ","+kind[0]+"(") {
			key = append(key, fmt.Sprintf("%s$(%s)$: %s.", kind[0], kind[1], kind[2]))
		}
	}
	return key
}

// valuationsFloat has the valuations of the listed branches, a few columns at a time.
func valuationsFloat(r *compare.Result) float {
	const columnsInPiece = 4
	switch {
	case r.Matching == nil:
		return float{notes: []string{limitPassed}}
	case r.Valuations == nil:
		return float{notes: []string{tooManyCells()}}
	}
	f := float{key: []string{labelsKey, valuationTeX,
		`A cell has the valuation above $f$ / $g$, or $\times$ if each trace has a fluent unrelated to all of the other's.`}}
	for first := 0; first < len(r.Listed[1]); first += columnsInPiece {
		end := min(first+columnsInPiece, len(r.Listed[1]))
		table := tabular{columns: "l" + strings.Repeat("c", end-first), header: []string{""}}
		for j := first; j < end; j++ {
			table.header = append(table.header, branchLabel(1, j+1))
		}
		for i, row := range r.Valuations[:len(r.Listed[0])] {
			tuples, scores := []string{branchLabel(0, i+1)}, []string{""}
			for _, v := range row[first:end] {
				if v == nil {
					tuples, scores = append(tuples, `$\times$`), append(scores, "")
				} else {
					tuples, scores = append(tuples, tuple(*v)), append(scores, brief(v.F())+" / "+brief(v.G()))
				}
			}
			table.add(tuples, scores)
		}
		f.tables = append(f.tables, table)
	}
	for _, v := range viewsOf(r) {
		f.omit(v.name+": ", censusOf(r, v.side).omission())
	}
	f.noteRoles(r.Matching.Alignment)
	return f
}

func (f *float) noteRoles(a compare.Alignment) {
	if len(a) > 0 {
		f.notes = append(f.notes, "Roles: "+roles(a)+".")
	}
}

func matchingFloat(r *compare.Result) float {
	m := r.Matching
	if m == nil {
		return float{notes: []string{limitPassed}}
	}
	label := func(side int, b compare.Branch) string {
		if b.Number == 0 {
			return "not listed"
		}
		return branchLabel(side, b.Number)
	}
	table := tabular{columns: "llcrrr", header: []string{"First", "Second", "Valuation", "$f$", "$g$", "Pairs alike"}}
	for _, pair := range m.Pairs {
		v := pair.Valuation
		table.add([]string{
			label(0, pair.Left), label(1, pair.Right), tuple(v), brief(v.F()), brief(v.G()), humanize.BigComma(pair.Count),
		})
	}
	f := float{tables: []tabular{table}, key: []string{
		tex(fmt.Sprintf("The best one-to-one matching of branches is %s: %s.", completeness(m), summary(m))), labelsKey, valuationTeX,
	}}
	f.noteRoles(m.Alignment)
	f.omit("", pairsOmission(m.Omitted))
	return f
}

func tracesLaTeX(w *bufio.Writer, protocols []*protocol.Traces) {
	floats := make([]float, len(protocols))
	for i, t := range protocols {
		kind, fill := "branches", branchRows
		if hasSteps(protocols[i : i+1]) {
			kind, fill = "steps", stepRows
		}
		table, fluents := fill(t)
		f := float{
			title: tracesHeadline(t), label: texLabel(t.Protocol, kind), tables: []tabular{table},
			key: append([]string{traceKey, "An outcome is a distinct trace."}, fluentsKey(append(fluents, t.Initial...))...),
		}
		if len(t.Initial) > 0 {
			f.notes = []string{"At the start: " + strings.Join(t.Initial, ", ") + "."}
		}
		f.omit("", censusOfTraces(t).omission())
		floats[i] = f
	}
	writeFloats(w, floats...)
}

// branchRows returns a table, and the fluents in it.
func branchRows(t *protocol.Traces) (table tabular, fluents []string) {
	table = branchTable()
	for i, b := range t.Branches {
		table.addLists(strconv.Itoa(i+1), sequence(b.Acts), set(b.Trace))
		fluents = append(fluents, b.Trace...)
	}
	return table, fluents
}

// stepRows is like branchRows, with a row for each step and one for each trace.
func stepRows(t *protocol.Traces) (table tabular, fluents []string) {
	table = tabular{columns: `@{}lp{0.16\linewidth}p{0.3\linewidth}p{0.3\linewidth}@{}`, header: []string{"Step", "Act", "Starts", "Ends"}}
	for i, b := range t.Branches {
		for j, s := range b.Steps {
			table.addLists(fmt.Sprintf("%d.%d", i+1, j+1), texList{[]string{s.Act, parties(s)}, " "}, set(s.Initiates), set(s.Terminates))
			fluents = append(fluents, s.Initiates...)
		}
		table.addLists("", set([]string{fmt.Sprint("Trace ", i+1, ":")}), set(b.Trace), set(nil))
	}
	return table, fluents
}
