package monitor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal"
)

// isNamedBy reports whether a message's content names the transition's act, its content, or a class of either.
func (t *transition) isNamedBy(msg *message.Message) bool {
	return slices.Contains(t.Topics, msg.Content.Text)
}

// isContradictedBy reports whether a message names another of the ontology's contents than the act's.
func (t *transition) isContradictedBy(msg *message.Message) bool {
	name, walker := msg.Content.Text, t.script.walker
	if t.isNamedBy(msg) || !walker.IsContent(name) {
		return false
	}
	contradicts, known := t.contradictions[name]
	if !known {
		contradicts = walker.Contradicts(t.number, name)
		t.contradictions[strings.Clone(name)] = contradicts
	}
	return contradicts
}

func (t *transition) contradiction(msg *message.Message) string {
	return fmt.Sprintf("%s names a content that %s is not about; its own names are %s", msg.Content.Text, t.Name, strings.Join(t.Topics, ", "))
}

// vocabularyOf gathers the names that constraints may use. No step must have been taken yet.
func vocabularyOf(scripts []*script, unfollowed []string) *temporal.Vocabulary {
	v := &temporal.Vocabulary{Unfollowed: unfollowed, IsContent: func(string) bool { return false }}
	seen := map[string]bool{}
	for _, s := range scripts {
		v.Protocols, v.Roles, v.IsContent = append(v.Protocols, s.Name), append(v.Roles, s.walker.Actors...), s.walker.IsContent
		for _, t := range s.transitions {
			v.Performatives = append(v.Performatives, t.Performatives...)
		}
		if s.hasCancelExchange {
			v.Performatives = append(v.Performatives, cancel, confirmCancel, refuseCancel)
		}
		contents, all := s.walker.Contents()
		v.Partial = v.Partial || !all
		for _, content := range contents {
			if !seen[content] {
				seen[content], v.Contents = true, append(v.Contents, s.contentOf(content))
			}
		}
	}
	return v
}
