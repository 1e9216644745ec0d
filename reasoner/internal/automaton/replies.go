package automaton

import (
	"fmt"
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/act"
)

// CheckReplies reports the stated replies to acts that were between others, or do not come earlier on every path.
func (d *Diagram) CheckReplies() finding.List {
	var found finding.List
	repliers := map[rdf.ID][]*Arc{}
	for _, arc := range d.Arcs {
		if arc.Act == nil {
			continue
		}
		for _, reply := range d.acts.Replies(arc.Act) {
			to := d.acts.Name(reply.To)
			repliers[reply.To] = append(repliers[reply.To], arc)
			if senders := arc.Act.Senders; len(senders) == 1 && len(reply.Receivers) > 0 &&
				!slices.Contains(reply.Receivers, senders[0]) && !slices.Contains(reply.Senders, senders[0]) {
				problem := fmt.Sprintf("replies to %s, which was sent to %s and not to %s", to, d.acts.List(reply.Receivers...), d.acts.Name(senders[0]))
				found = append(found, d.acts.Finding(finding.Warning, finding.ReplyOutOfPlace, arc.Act.Act, problem, "correct its hasSender or its inReplyTo"))
			} else if missesAsker(arc.Act, reply) {
				problem := fmt.Sprintf("replies to %s, which came from %s, but is sent to %s", to, d.acts.List(reply.Senders...), d.acts.List(arc.Act.Receivers...))
				found = append(found, d.acts.Finding(finding.Warning, finding.ReplyOutOfPlace, arc.Act.Act, problem, "correct its hasReceiver or its inReplyTo"))
			}
		}
	}
	for _, target := range slices.Sorted(maps.Keys(repliers)) {
		for _, arc := range d.reachableWithout(target, repliers[target]) {
			problem := fmt.Sprintf("replies to %s, which does not come before it on every path of %s", d.acts.Name(target), d.acts.Name(d.protocol))
			found = append(found, d.acts.Finding(finding.Warning, finding.ReplyOutOfPlace, arc.Act.Act, problem,
				"correct its inReplyTo, or reply to the latest act of a class with 'inReplyTo only …'"))
		}
	}
	return found
}

// missesAsker reports whether an act answers another's, but does not go back to its sender.
func missesAsker(a *act.Act, reply act.Reply) bool {
	return len(reply.Senders) == 1 && len(a.Receivers) > 0 && !slices.Contains(a.Senders, reply.Senders[0]) && !slices.Contains(a.Receivers, reply.Senders[0])
}

// reachableWithout returns those of the arcs that some path reaches without performing an act.
func (d *Diagram) reachableWithout(x rdf.ID, arcs []*Arc) []*Arc {
	lacksIt := func(arc *Arc) bool {
		return arc.Act == nil || arc.Act.Act != x && !slices.Contains(arc.Act.Parts, x)
	}
	// Searching backward first keeps the work near the arcs.
	near, reached := d.before(origins(arcs), lacksIt), map[int]bool{}
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		if state := queue[0]; near[state] && !reached[state] {
			reached[state] = true
			for _, arc := range d.States[state].Out {
				if lacksIt(arc) {
					queue = append(queue, arc.To)
				}
			}
		}
	}
	return slices.DeleteFunc(arcs, func(arc *Arc) bool { return !reached[arc.From] })
}

func origins(arcs []*Arc) []int {
	states := make([]int, len(arcs))
	for i, arc := range arcs {
		states[i] = arc.From
	}
	return states
}
