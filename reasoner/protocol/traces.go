package protocol

import "math/big"

// DefaultTraceLimit is how many branches are listed unless [TraceOptions] says otherwise.
const DefaultTraceLimit = 1000

// TraceOptions choose what [Traces] lists.
type TraceOptions struct {
	// Limit is the most branches to list. Zero means [DefaultTraceLimit]. The list
	// ends early once it has a thousand steps for each, or a million if that is more.
	Limit int
	// Steps asks for what each act starts and ends.
	Steps bool
}

// Traces is the branches of a protocol. Each list of fluents in it is sorted.
type Traces struct {
	Protocol, IRI string
	// Count is the number of branches, or nil if counting them passed the limit on
	// paths. AtLeast is then a lower bound, and otherwise equal to Count.
	Count, AtLeast *big.Int
	// Outcomes is the number of distinct traces.
	Outcomes int
	// Initial holds the fluents with which every branch begins.
	Initial []string
	// Branches are the first in the order of their lists of transition names.
	Branches []Branch
	// Incomplete says that reasoning could not fully use some axiom.
	Incomplete bool
}

// Branch is a path from the initial state to a final one.
type Branch struct {
	// Acts names the act of each transition.
	Transitions, Acts []string
	// Trace holds the fluents at the end.
	Trace []string
	// Steps is nil unless [TraceOptions] asks for it.
	Steps []Step
}

// Step is one transition of a branch.
type Step struct {
	Transition, Act, From, To string
	Senders, Receivers        []string
	// Initiates is what the act makes hold, even if it held already or the same act
	// ends it. Terminates is what it ends, of that and of what held before.
	Initiates, Terminates []string
	// Holds is what holds afterwards.
	Holds []string
}
