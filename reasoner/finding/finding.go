// Package finding holds what Parley has to say about a model: each finding
// names an individual, what is wrong with it, and the cure.
package finding

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// Severity says how much a finding matters.
type Severity string

// The severities, gravest first.
const (
	// Error is a mistake: the model does not say what its author can have meant.
	Error Severity = "error"
	// Warning is probably a mistake, but has a meaning.
	Warning Severity = "warning"
	// Note is worth knowing.
	Note Severity = "note"
)

// Code names a kind of finding. Codes are stable, for scripts to rely on.
type Code string

// Findings about the ontology as a whole.
const (
	Inconsistent   Code = "inconsistent"
	Merged         Code = "merged-individuals"
	UnknownTerm    Code = "unknown-term"
	MalformedAxiom Code = "malformed-axiom"
	UnusedAxiom    Code = "unused-axiom"
	NoProtocol     Code = "no-protocol"
	Lookalike      Code = "lookalike-term"
	Misspelt       Code = "misspelt-name"
	IdleRule       Code = "idle-rule"
	ChangedTerm    Code = "changed-term"
	// Notice tells how the input was read: a namespace taken for CommOnt, say.
	Notice Code = "notice"
)

// Findings about states and transitions.
const (
	NoInitialState       Code = "no-initial-state"
	SeveralInitialStates Code = "several-initial-states"
	NoBranch             Code = "no-branch"
	NoAct                Code = "no-act"
	NoNextState          Code = "no-next-state"
	Unreachable          Code = "unreachable"
	DeadEnd              Code = "dead-end"
	OffBranch            Code = "off-branch"
	SharedState          Code = "shared-state"
	IgnoredFluent        Code = "ignored-fluent"
	OpenCommitment       Code = "open-commitment"
	NotExplored          Code = "not-explored"
	Overlap              Code = "overlapping-transitions"
)

// Findings about acts and their contents.
const (
	NoForce          Code = "no-force"
	NoSender         Code = "no-sender"
	SeveralSenders   Code = "several-senders"
	NoReceiver       Code = "no-receiver"
	NoEffect         Code = "no-effect"
	AmbiguousAct     Code = "ambiguous-act"
	ReplyToNothing   Code = "reply-to-nothing"
	ReplyOutOfPlace  Code = "reply-out-of-place"
	IgnoredValue     Code = "ignored-value"
	StrayAcceptance  Code = "stray-acceptance"
	LiteralActor     Code = "literal-actor"
	IgnoredCondition Code = "ignored-condition"
	NamelessContent  Code = "nameless-content"
	BareContent      Code = "bare-content"
	BadFluent        Code = "bad-fluent"
	BadPattern       Code = "bad-pattern"
)

// Finding is one thing to say about a model. A *Finding is an error.
type Finding struct {
	Severity Severity
	Code     Code
	// Position is where the subject is described, if known.
	Position rdf.Position
	// Subject names the individual or the axiom concerned, if there is one.
	Subject string
	// Problem is a sentence that names the subject. Cure says what to do.
	Problem, Cure string
}

func (f *Finding) Error() string {
	text := f.Problem
	if f.Cure != "" {
		text += ": " + f.Cure
	}
	if place := f.Position.String(); place != "" {
		text = place + ": " + text
	}
	return text
}

// List is a number of findings. As an error, it is the mistakes that stopped a call.
type List []*Finding

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, f := range l {
		lines[i] = f.Error()
	}
	return strings.Join(lines, "\n")
}

// Err returns the list, sorted, as an error, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l.Sorted()
}

// Count returns the number of findings of a severity.
func (l List) Count(s Severity) int {
	n := 0
	for _, f := range l {
		if f.Severity == s {
			n++
		}
	}
	return n
}

// Has reports whether any finding has the code.
func (l List) Has(c Code) bool {
	return slices.ContainsFunc(l, func(f *Finding) bool { return f.Code == c })
}

// Sorted returns the findings without repeats, gravest first and then by place.
func (l List) Sorted() List {
	rank := func(f *Finding) int { return slices.Index([]Severity{Error, Warning, Note}, f.Severity) }
	sorted := slices.SortedFunc(slices.Values(l), func(a, b *Finding) int {
		return cmp.Or(
			cmp.Compare(rank(a), rank(b)),
			cmp.Compare(a.Position.File, b.Position.File),
			cmp.Compare(a.Position.Line, b.Position.Line),
			cmp.Compare(a.Problem, b.Problem),
			cmp.Compare(a.Cure, b.Cure),
		)
	})
	return slices.CompactFunc(sorted, func(a, b *Finding) bool { return *a == *b })
}
