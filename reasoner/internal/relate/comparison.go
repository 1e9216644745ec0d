package relate

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/align"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/pairing"
)

// vocabulary is what a comparison needs of the model that both protocols belong to.
type vocabulary interface {
	Fluents() *fluent.Table
	FormatFluent(fluent.ID) string
	Name(rdf.ID) string
	Namesakes(left, right fluent.Set) [][2]string
}

// comparison is one run of [Compare].
type comparison struct {
	ctx     context.Context
	options compare.Options
	words   vocabulary
	table   *fluent.Table
	sides   [2]*side
	// space has the roles in order of name, and connected in the order that prunes best.
	space, connected *align.Space
	// answersOnly is set if no witness or alignment is shown.
	answersOnly bool
	printed     map[fluent.ID]string
	// passed lists the limits that have left something unknown.
	passed []compare.Limit
	// overruns counts the questions that have passed each limit.
	overruns allowance
	// agreed remembers answers, which take agreedSize words.
	agreed     map[agreementQuestion][]pairing.Agreement
	agreedSize int
	// shown is the alignment that reasons are given for. It is nil until the matching is known.
	shown *align.Alignment
}

func (c *comparison) run() (*compare.Result, error) {
	left, right := c.sides[0], c.sides[1]
	result := &compare.Result{Left: left.Name(), Right: right.Name(), LeftIRI: left.IRI(), RightIRI: right.IRI()}
	directions := [2]*direction{c.direction(false), c.direction(true)}
	for i, d := range directions {
		if err := c.reportSide(result, i); err != nil {
			return nil, err
		}
		if err := d.decide("E"); err != nil {
			return nil, err
		}
	}
	err := c.reportMatching(result, directions)
	if err != nil {
		return nil, err
	}
	for i, verdicts := range [2]*[]compare.Verdict{&result.Verdicts, &result.InverseVerdicts} {
		if *verdicts, err = directions[i].verdicts(); err != nil {
			return nil, err
		}
		if err := directions[i].reportOutcomes(&result.Outcomes, i, compare.Equivalent, compare.Specialized); err != nil {
			return nil, err
		}
		directions[i].release()
	}
	result.Relations, result.Strongest, result.Undecided = summarize(result.Verdicts)
	result.Inverse, result.InverseStrongest, result.InverseUndecided = summarize(result.InverseVerdicts)
	result.Limits = append([]compare.Limit{}, c.passed...)
	return result, nil
}

func newComparison(ctx context.Context, words vocabulary, left, right subject, options compare.Options) (*comparison, error) {
	options, err := filled(options)
	if err != nil {
		return nil, err
	}
	fixed, err := fixRoles(left, right, options.Roles)
	if err != nil {
		return nil, err
	}
	var sides [2]side
	for i, s := range [2]subject{left, right} {
		if sides[i], err = newSide(ctx, words, s); err != nil {
			return nil, err
		}
	}
	return comparisonOf(ctx, words, sides, align.NewSpace(sides[0].actors, sides[1].actors, fixed), options), nil
}

// comparisonOf works on its own copy of the sides.
func comparisonOf(ctx context.Context, words vocabulary, sides [2]side, space *align.Space, options compare.Options) *comparison {
	c := &comparison{
		ctx: ctx, options: options, words: words, table: words.Fluents(), sides: [2]*side{&sides[0], &sides[1]},
		printed: map[fluent.ID]string{}, agreed: map[agreementQuestion][]pairing.Agreement{},
	}
	for _, s := range c.sides {
		s.symmetryMeter = budget.New(ctx, options.MaxWork)
	}
	c.space, c.connected = space, space.Connected(sides[0].dealings)
	return c
}

func fixRoles(left, right subject, pairs []compare.RolePair) (map[rdf.ID]rdf.ID, error) {
	fixed, fixedBy := map[rdf.ID]rdf.ID{}, [2]map[rdf.ID]compare.RolePair{{}, {}}
	for _, pair := range pairs {
		a, errLeft := left.ResolveActor(pair.Left)
		b, errRight := right.ResolveActor(pair.Right)
		if err := cmp.Or(errLeft, errRight); err != nil {
			return nil, fmt.Errorf("role %s=%s: %w", pair.Left, pair.Right, err)
		}
		for i, actor := range [2]rdf.ID{a, b} {
			if earlier, taken := fixedBy[i][actor]; taken && fixed[a] != b {
				return nil, fmt.Errorf("roles %s=%s and %s=%s give one actor two partners; keep one of them",
					earlier.Left, earlier.Right, pair.Left, pair.Right)
			}
			fixedBy[i][actor] = pair
		}
		fixed[a] = b
	}
	return fixed, nil
}

func (c *comparison) reportSide(result *compare.Result, i int) error {
	s := c.sides[i]
	result.BranchesAtLeast[i] = new(big.Int).Set(s.count.Total)
	if s.count.Exact {
		result.Branches[i] = result.BranchesAtLeast[i]
	} else {
		c.pass(s.pathLimit())
	}
	result.Cyclic[i] = s.graph.HasCycle()
	result.Outcomes.Counts[i] = len(s.outcomes.Sets)
	var err error
	result.Listed[i], err = c.list(s)
	return err
}

func summarize(verdicts []compare.Verdict) (holding, strongest, undecided []compare.Relation) {
	holding, strongest, undecided = []compare.Relation{}, []compare.Relation{}, []compare.Relation{}
	for _, v := range verdicts {
		switch v.Answer {
		case compare.Undecided:
			undecided = append(undecided, v.Relation)
		case compare.Yes:
			holding = append(holding, v.Relation)
		}
	}
	for _, r := range holding {
		if !slices.ContainsFunc(holding, func(other compare.Relation) bool { return other != r && other.Implies(r) }) {
			strongest = append(strongest, r)
		}
	}
	return holding, strongest, undecided
}

// pass notes that a limit has left something unknown.
func (c *comparison) pass(limit *compare.Limit) {
	if !slices.Contains(c.passed, *limit) {
		c.passed = append(c.passed, *limit)
	}
}

func (c *comparison) workLimit() *compare.Limit {
	return &compare.Limit{Name: "max-work", Max: c.options.MaxWork}
}

// unmetered returns a meter for work that the size of the output bounds.
func (c *comparison) unmetered() *budget.Meter { return budget.Unlimited(c.ctx) }

func (c *comparison) view(a *align.Alignment) pairing.View {
	return pairing.View{Table: c.table, Left: a.Left, Right: a.Right}
}
