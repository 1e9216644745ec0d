package monitor

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"

	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal"
	"github.com/parley-reasoner/parley/rules/builtin"
)

// digestedNodes is how far a digest looks into a protocol, which may have any number of nodes.
const digestedNodes = 2000

// Digest identifies what a [Strand] goes by: the protocols in their order, with the
// fluents that they bring about, the constraints and the limits. File names play no part.
func (m *Monitor) Digest(ctx context.Context) (string, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	sum := sha256.New()
	fmt.Fprintln(sum, m.options.MaxOpen, m.options.NoCancelExchange)
	if o := m.options.Constraints; m.constraints != nil {
		fmt.Fprintln(sum, m.constraints.Digest(),
			cmp.Or(o.History, temporal.DefaultHistory), cmp.Or(o.MaxState, temporal.DefaultMaxState), cmp.Or(o.MaxWork, temporal.DefaultMaxWork),
			cmp.Or(o.Values.MaxDigits, xsd.DefaultMaxDigits), cmp.Or(o.Values.MaxStringBytes, builtin.DefaultMaxStringBytes))
	}
	for _, s := range m.scripts {
		s.describe(sum)
		if err := s.describeFluents(ctx, sum); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

func (s *script) describe(w io.Writer) {
	fmt.Fprintf(w, "%q\n", s.Names)
	for _, state := range s.States {
		fmt.Fprintf(w, "%q %t %d\n", state.Name, state.Final, state.Out)
	}
	for _, t := range s.transitions {
		fmt.Fprintf(w, "%q %d %q %q %q %q\n", t.Name, t.To, t.Performatives, t.patterns, t.Receivers, t.Topics)
	}
}

// describeFluents writes what holds after each step, nearest the start first. That shows a change of rules.
func (s *script) describeFluents(ctx context.Context, w io.Writer) error {
	nodes, seen := []*model.Node{s.walker.Start}, map[*model.Node]bool{s.walker.Start: true}
	for i := 0; i < len(nodes) && i < digestedNodes; i++ {
		for _, number := range s.States[nodes[i].State].Out {
			next, err := s.walker.Step(ctx, nodes[i], number)
			if err != nil {
				return err
			}
			fluents := make([]string, len(next.Fluents))
			for k, f := range next.Fluents {
				fluents[k] = string(f.Append(nil, s.walker.Actors))
			}
			slices.Sort(fluents)
			if fmt.Fprintf(w, "%q\n", fluents); !seen[next] {
				nodes, seen[next] = append(nodes, next), true
			}
		}
	}
	return nil
}
