package relate

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/dense"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/align"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/pairing"
	"github.com/parley-reasoner/parley/reasoner/internal/stretch"
)

// subject is what a comparison needs of a protocol.
type subject interface {
	Name() string
	IRI() string
	Graph(context.Context) (*branch.Graph, error)
	Actors() []rdf.ID
	ResolveActor(name string) (rdf.ID, error)
}

// side is one protocol of a comparison.
type side struct {
	subject
	// actors are in order of name.
	actors   []rdf.ID
	actorIDs map[string]rdf.ID
	// dealings are the pairs of actors that the side's fluents are between.
	dealings [][2]rdf.ID
	graph    *branch.Graph
	count    *branch.Count
	outcomes *pairing.Family
	// groupOf holds, for each outcome, its group in count.ByTrace, or -1 if no branch is known to have it.
	groupOf []int32
	// neverBelow says that no fluent is strictly below one of the other side, so that Z is no weaker than E.
	neverBelow bool
	// symmetryMeter bounds the search for interchangeable roles, which only saves work.
	symmetryMeter *budget.Meter

	// The rest is filled in on first use.
	stretches *stretch.Side
	depth     depth
	replayErr error
	symmetric map[[2]rdf.ID]bool
	steps     dense.Map[branch.Label, *step]
	// traces holds some outcomes in words.
	traces map[int][]string
	// listed holds the listed branches by their paths.
	listed map[string]compare.Branch
}

func newSide(ctx context.Context, words vocabulary, p subject) (side, error) {
	graph, err := p.Graph(ctx)
	if err != nil {
		return side{}, err
	}
	count, err := graph.Count(ctx)
	if err != nil {
		return side{}, err
	}
	s := side{
		subject: p, graph: graph, count: count, outcomes: pairing.NewFamily(graph.Outcomes()),
		actors: slices.Clone(p.Actors()), actorIDs: map[string]rdf.ID{},
		groupOf: make([]int32, len(graph.Outcomes())), dealings: dealingsOf(words.Fluents(), graph),
		symmetric: map[[2]rdf.ID]bool{}, traces: map[int][]string{}, listed: map[string]compare.Branch{},
	}
	for _, actor := range s.actors {
		s.actorIDs[words.Name(actor)] = actor
	}
	slices.SortStableFunc(s.actors, func(a, b rdf.ID) int { return strings.Compare(words.Name(a), words.Name(b)) })
	for outcome := range s.groupOf {
		s.groupOf[outcome] = -1
	}
	for group := range count.ByTrace.Sizes {
		s.groupOf[count.Outcome(group)] = int32(group)
	}
	return s, nil
}

func (s *side) pathLimit() *compare.Limit {
	return &compare.Limit{Name: "max-paths", Max: s.graph.Limits().MaxPaths}
}

// isTrace reports whether some branch is known to have an outcome.
func (s *side) isTrace(outcome int) bool { return s.groupOf[outcome] >= 0 }

func (s *side) branchesWith(outcome int) *big.Int {
	if !s.isTrace(outcome) {
		return new(big.Int)
	}
	return s.count.ByTrace.Sizes[s.groupOf[outcome]]
}

func dealingsOf(table *fluent.Table, graph *branch.Graph) (pairs [][2]rdf.ID) {
	for id := range graph.AllFluents().All() {
		if f := table.At(id); f.From != 0 {
			pairs = append(pairs, [2]rdf.ID{f.From, f.To})
		}
	}
	return pairs
}

// symmetry finds roles interchangeable for questions that only look at traces.
func (s *side) symmetry(table *fluent.Table) align.Interchangeable {
	return func(a, b rdf.ID) bool {
		symmetric, known := s.symmetric[[2]rdf.ID{a, b}]
		if !known {
			symmetric = s.outcomes.Symmetric(s.symmetryMeter, table, a, b, func(outcome, other int) bool {
				return s.branchesWith(outcome).Cmp(s.branchesWith(other)) == 0
			})
			s.symmetric[[2]rdf.ID{a, b}] = symmetric
		}
		return symmetric
	}
}

// idleness finds roles interchangeable for questions that look at stretches:
// those that no fluent of a stretch names.
func (c *comparison) idleness(s *side, wanted depth) align.Interchangeable {
	var named map[rdf.ID]bool
	return func(a, b rdf.ID) bool {
		if c.deepen(s, wanted) != nil {
			return false // a trial that needs the stretches will meet the same error
		}
		if named == nil {
			named = map[rdf.ID]bool{}
			s.stretches.Prefixes.Actors(c.table, named)
			if wanted > prefixes {
				s.stretches.Replayed.Actors(c.table, named)
			}
		}
		return !named[a] && !named[b]
	}
}

// depth is how much is known of a side's stretches. Each costs more than the last.
type depth int

const (
	nothing depth = iota
	prefixes
	// replays adds the suffixes and infixes that are as large as a trace of the other side.
	replays
	// splits adds all the other suffixes.
	splits
)

// deepen finds the stretches of a side whose count is exact.
func (c *comparison) deepen(s *side, wanted depth) (err error) {
	if s.depth == nothing {
		if s.stretches, err = stretch.NewSide(c.ctx, s.count.Unfolding); err != nil {
			return err
		}
		s.depth = prefixes
	}
	if s.depth >= wanted {
		return nil
	}
	if s.replayErr != nil {
		return s.replayErr
	}
	other := c.sides[1-slices.Index(c.sides[:], s)]
	replayed, err := s.stretches.Replay(budget.New(c.ctx, c.allowance().work), other.outcomes, wanted == splits)
	if s.replayErr = err; err == nil {
		s.stretches, s.depth = replayed, wanted
	} else if errors.Is(err, budget.ErrSpent) {
		c.overruns.work++
	}
	return err
}
