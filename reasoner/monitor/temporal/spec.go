// Package temporal checks constraints on a stream of events and messages, as in
// Costantini, Dell'Acqua, Pereira and Tocchio, "Ensuring Agent Properties under
// Arbitrary Sequences of Incoming Events" (RCRA 2010): a history of valid and
// outdated events, Evolutionary LTL expressions, and repairs.
//
// [Parse] reads constraints, and a [Checker] follows one log with them. The
// language is described in docs/constraints.md.
package temporal

import (
	"crypto/sha256"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/condition"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/event"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/history"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/syntax"
)

// Spec is a set of constraints, ready for any number of checkers in any goroutines.
type Spec struct {
	schema      history.Schema
	compiler    *condition.Compiler
	forgettings []condition.Forgetting
	constraints []*constraint
	// guards are the repairs that stand alone, by the name of their action.
	guards map[event.Name][]*repair
	// repairs are those that a violation puts in force.
	repairs map[event.Name][]*repair
	// triggered has the constraints whose "after" or "unless" has a name, and anyTriggered those with "any".
	triggered    map[event.Name][]*constraint
	anyTriggered []*constraint

	mentions []mention
	// spanning names the statements that are not confined to one conversation.
	spanning []string
	digest   [sha256.Size]byte
}

// File is the name and text of one file of constraints.
type File struct {
	Name string
	Text []byte
}

// Extension is the usual ending of the name of a file of constraints.
const Extension = ".ltl"

// Detect reports whether a text, of which the first few kilobytes will do, starts as a file of constraints does.
func Detect(text []byte) bool { return syntax.Detect(text) }

// Parse reads one file of constraints. A fault is an *rdf.SyntaxError.
func Parse(name string, text []byte) (*Spec, error) { return ParseFiles(File{name, text}) }

// ParseFiles reads several files as one.
func ParseFiles(files ...File) (*Spec, error) {
	var all syntax.File
	for _, f := range files {
		if err := all.Parse(f.Name, f.Text); err != nil {
			return nil, err
		}
	}
	s := &Spec{guards: map[event.Name][]*repair{}, repairs: map[event.Name][]*repair{}, triggered: map[event.Name][]*constraint{}}
	s.digest = digestOf(files)
	var err error
	if s.compiler, err = condition.NewCompiler(&s.schema, all.Rules); err != nil {
		return nil, err
	}
	s.mentions = s.mentionsIn(&all)
	if err := checkSpelling(s.mentions); err != nil {
		return nil, err
	}
	if err := s.addPast(&all); err != nil {
		return nil, err
	}
	for _, c := range all.Constraints {
		add := s.addConstraint
		if c.When != nil {
			add = s.addGuard
		}
		if err := add(c); err != nil {
			return nil, err
		}
	}
	if err := s.compiler.CheckRules(all.Rules); err != nil {
		return nil, err
	}
	return s, nil
}

// addPast compiles what moves events from P to PNV.
func (s *Spec) addPast(all *syntax.File) error {
	for _, n := range all.Latest {
		if err := s.compiler.CheckEvent(n); err != nil {
			return err
		}
		s.schema.Latest(n.Pattern)
		s.reach("latest "+n.Pattern.Term.Text, n.Pattern.Subject(), n)
	}
	for _, f := range all.Forgets {
		compiled, err := s.compiler.Forgetting(f, s.reach(f.Name, f.Targets[0].Pattern.Subject(), append(slices.Clip(f.Targets), f.Body)...))
		if err != nil {
			return err
		}
		s.forgettings = append(s.forgettings, compiled)
	}
	return nil
}

// reach finds whether a statement looks only at the conversation that a variable stands for.
func (s *Spec) reach(statement, subject string, nodes ...*syntax.Node) condition.Reach {
	if subject != "" && s.compiler.IsConfined(subject, nodes...) {
		return condition.Confined
	}
	if !slices.Contains(s.spanning, statement) {
		s.spanning = append(s.spanning, statement)
	}
	return condition.Spanning
}

// ReadsFluents reports whether the fluents of an [Update] matter, so that a caller may spare itself the work.
func (s *Spec) ReadsFluents() bool {
	return slices.ContainsFunc([]string{event.Holds, event.Initiated, event.Terminated}, s.schema.Concerns)
}
