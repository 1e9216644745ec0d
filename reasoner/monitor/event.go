package monitor

import (
	"strings"
	"time"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// Kind is what an [Event] says has happened.
type Kind uint8

// The kinds of event.
const (
	Started         Kind = iota // a message began a thread
	Advanced                    // a message moved a thread on
	Ended                       // a message took a thread to a final state with no way on
	Failed                      // a message did not fit its thread, which is over
	Unmatched                   // a message fits nothing
	Ambiguous                   // a message fits several things, and moved none
	Timeout                     // a reply did not come in time, and the thread is over
	CancelRequested             // a cancel awaits its answer
	Cancelled                   // an inform confirmed a cancel, and the thread is over
	CancelFailed                // a failure turned a cancel down, and the thread resumes
	Violation                   // a constraint ceased to hold
	Prevented                   // an action was taken that a repair forbids
	Malformed                   // a record could not be read
	kindCount
)

// String returns the kind as output spells it.
func (k Kind) String() string {
	return [kindCount]string{
		"started", "advanced", "ended", "failed", "unmatched", "ambiguous", "timeout",
		"cancel-requested", "cancelled", "cancel-failed", "violation", "prevented", "malformed",
	}[k]
}

// IsFault reports whether a log with such an event has gone wrong. [Prevented] by itself is no fault.
func (k Kind) IsFault() bool {
	return Failed <= k && k <= Timeout || k == Violation || k == Malformed
}

func (k Kind) endsThread() bool { return k == Ended || k == Failed || k == Timeout || k == Cancelled }

// Event is one thing that happened. Fields that do not apply are empty. Its texts
// may quote the log, control characters and all.
type Event struct {
	// N is the number of the record behind it, from 1. If the clock or the
	// end of the log is behind it, N is that of the last record.
	N    int
	Kind Kind
	// Status is that of the thread afterwards. An event about no thread has no State.
	Status
	// Performative, Sender and Receiver are those of the message, as this thread received it.
	Performative, Sender, Receiver string
	// Expected is what would have fitted.
	Expected []Expectation
	Reason   string
	// Constraint names the one that was violated, or that prevents an action.
	Constraint string
	// Position is the place of a fault in the log.
	Position rdf.Position
}

// Status is where one thread of a conversation stands.
type Status struct {
	// Conversation is the id. One that began without any is named for its first record, as in #12.
	Conversation string
	// Thread is the receiver for whom the thread was made. It is empty if the conversation has no other.
	Thread          string
	Protocol, State string
	// Final says that the thread may end in this state.
	Final bool
	// Bindings must not be changed.
	Bindings term.Bindings
	// Fluents are sorted and printed as in traces, but with the agents in place of their roles.
	Fluents []string
	// Unlisted counts the fluents that are left out: those of agents who once played a role, when they
	// are many. The event that ends the thread leaves out none, nor does [Monitor.Conversations].
	Unlisted int
}

// Expectation is a kind of message that would fit. Its patterns have the bound variables filled in.
type Expectation struct {
	Performative string
	Sender       term.Term
	Receivers    []term.Term
	Content      term.Term
	// Topics are the names by which a content can choose this transition above others.
	Topics []string
	// Protocol names the protocol that it would start. It is empty within a conversation.
	Protocol string
	// NeedsProtocol says that the message would start others too, unless it names Protocol.
	NeedsProtocol bool
	// By is the deadline, or zero.
	By time.Time
}

// String returns text such as "inform price(apple,?p) from shop to buyer".
func (e Expectation) String() string {
	text := e.Performative
	if e.Content.Kind != term.Any {
		text += " " + e.Content.String()
	}
	receivers := make([]string, len(e.Receivers))
	for i, receiver := range e.Receivers {
		receivers[i] = receiver.Plain()
	}
	text += " from " + e.Sender.Plain() + " to " + strings.Join(receivers, " and ")
	if e.NeedsProtocol {
		text += ", with protocol " + e.Protocol
	}
	return text
}

// Summary is the account of a run so far.
type Summary struct {
	Records int
	// Conversations counts them by outcome. One with several threads has the first that any of them has.
	Conversations struct{ Open, Failed, Timeout, Cancelled, Ended int }
	// Events counts them by [Kind].
	Events [kindCount]int
	// OpenCommitments counts those that still hold: in an open thread all, and in a finished
	// one those with no condition left to meet. Commitments lists them, up to Options.Listed.
	OpenCommitments int
	Commitments     []Commitment
	// Pending lists the constraints that are neither met nor violated yet.
	Pending []temporal.Pending
	// Notes say why a constraint may have had nothing to judge. They are no faults.
	Notes []string
}

// Faults returns how many events said that something had gone wrong.
func (s *Summary) Faults() (faults int) {
	for kind, count := range s.Events {
		if Kind(kind).IsFault() {
			faults += count
		}
	}
	return faults
}

// Commitment is one that has been neither discharged nor cancelled.
type Commitment struct {
	Conversation, Debtor, Creditor, Fluent string
	// Abandoned says that its thread is over.
	Abandoned bool
}
