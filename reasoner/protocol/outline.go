package protocol

// DefaultOutlineLimit is how many fluents a state lists unless [OutlineOptions] says otherwise.
const DefaultOutlineLimit = 12

// Selection is which fluents an [Outline] has.
type Selection string

// The selections.
const (
	AllFluents      Selection = "all"
	OnlyCommitments Selection = "commitments"
	// NoFluents spares running the protocol, so no limit on its nodes applies.
	NoFluents Selection = "none"
)

// OutlineOptions choose what an [Outline] lists. A zero field means its default.
type OutlineOptions struct {
	// Fluents (--fluents) is [AllFluents] by default.
	Fluents Selection
	// Limit (--per-state) is the most fluents to list at a state. Those that are new
	// there are kept first, and then commitments.
	Limit int
}

// Outline is the states that a protocol can reach, and its transitions.
type Outline struct {
	Protocol, IRI string
	// States begins with the initial state.
	States      []State
	Transitions []Edge
}

// State is a state of an [Outline].
type State struct {
	Name  string
	Final bool
	// Fluents has commitments first, and then what always holds. Omitted counts those past the limit.
	Fluents []Held
	Omitted int
}

// Held is a fluent that holds at a state after some path to it.
type Held struct {
	Fluent string
	// Always is set if it holds after every path, and Commitment if it is a C or a CC.
	Always, Commitment bool
}

// Edge is a transition from one state to another, which are given by their places in Outline.States.
type Edge struct {
	Name, Act          string
	From, To           int
	Senders, Receivers []string
}
