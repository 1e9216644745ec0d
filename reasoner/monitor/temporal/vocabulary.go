package temporal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/typo"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/event"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// A constraint that can never fire would pass any log, so what can be seen to be one is refused.

// Vocabulary is all that some protocols can report of their conversations.
type Vocabulary struct {
	// Protocols are those that are followed, and Unfollowed the others that were loaded.
	Protocols, Unfollowed []string
	Roles, Performatives  []string
	// Contents are those within fluents. Partial says that there may be more.
	Contents []term.Term
	Partial  bool
	// IsContent reports whether a name is that of a content or its class, in any protocol or none.
	IsContent func(name string) bool
}

// checkSpelling refuses what is nearly one of the events that conversations report.
func checkSpelling(mentions []mention) error {
	for _, m := range mentions {
		name := event.NameOf(m.Term)
		if name.Functor == event.Ended && m.isBuiltIn() {
			if err := m.oneOf("outcome", []string{"ended", "failed", "timeout", "cancelled"}); err != nil {
				return err
			}
		}
		if m.HasKind || name.IsReported() {
			continue
		}
		for _, form := range []string{
			"message(Conversation, Performative, Sender, Receiver, Content)", "started(Conversation, Protocol)", "ended(Conversation, Outcome)",
			"initiated(Conversation, Fluent)", "terminated(Conversation, Fluent)", "holds(Conversation, Fluent)",
		} {
			functor, _, _ := strings.Cut(form, "(")
			if arity := event.Reported(functor).Arity; name.Functor == functor {
				return m.at.Errorf("%s takes %d arguments, not %d: write %s%s", functor, arity, name.Arity, form, m.ifOwn())
			} else if name.Arity == arity && isSlip(name.Functor, functor) {
				return m.at.Errorf("%s is not built in: write %s%s", name.Functor, form, m.ifOwn())
			}
		}
	}
	return nil
}

func (m *mention) ifOwn() string {
	return fmt.Sprintf("; for an agent's own event, put its kind first, as in %q", message.External.String()+" "+m.Term.Text)
}

// isSlip reports whether a word is one edit from another, or two if that is long or has the same letters.
func isSlip(word, meant string) bool {
	word, meant = strings.ToLower(word), strings.ToLower(meant)
	letters := func(s string) []rune { return slices.Sorted(slices.Values([]rune(s))) }
	edits := typo.Distance(word, meant)
	return edits <= 1 || edits == 2 && (len(meant) > 8 || slices.Equal(letters(word), letters(meant)))
}

// oneOf refuses a second argument that can be none of some names.
func (m *mention) oneOf(what string, names []string) error {
	arg := m.Term.Args[1]
	if arg.IsVariable() || len(arg.Args) == 0 && slices.Contains(names, arg.Text) {
		return nil
	}
	choices := make([]term.Term, len(names))
	for i, name := range names {
		choices[i] = term.Const(name)
	}
	return m.at.Errorf("there is no %s %s: %s", what, written(arg), suggest(arg, choices))
}

// suggest says what to write in place of a term: those spelled like it, or else the first few.
func suggest(wrong term.Term, choices []term.Term) string {
	const most = 8
	var near, all []string
	for _, choice := range choices {
		if all = append(all, written(choice)); isSlip(wrong.Text, choice.Text) {
			near = append(near, written(choice))
		}
	}
	switch {
	case len(near) > 0:
		all = near
	case len(all) == 0:
		return "the protocols have none"
	}
	if len(all) > most {
		all = append(all[:most], "…")
	}
	return "write " + strings.Join(all, " or ")
}

// written returns a term as a constraint spells it.
func written(t term.Term) string {
	switch {
	case t.Kind == term.Variable:
		return t.Text
	case t.IsVariable():
		return "_"
	case len(t.Args) > 0:
		args := make([]string, len(t.Args))
		for i, arg := range t.Args {
			args[i] = written(arg)
		}
		if t.Kind == term.List {
			return "[" + strings.Join(args, ", ") + "]"
		}
		return t.Text + "(" + strings.Join(args, ", ") + ")"
	case t.Kind == term.Constant && t.Text != strings.ToLower(t.Text):
		t.Kind = term.String
	}
	return t.String()
}

// Check refuses a pattern that nothing from some protocols could match, and a variable
// that is spelled as one of their names. A fault is an *rdf.SyntaxError.
func (s *Spec) Check(v *Vocabulary) error {
	for _, m := range s.mentions {
		var err error
		switch functor := m.Term.Text; {
		case !m.isBuiltIn():
		case functor == event.Message:
			err = m.checkVariable(m.Term.Args[4], v.namesContent)
		case len(v.Protocols) == 0:
			err = m.at.Errorf("%s comes only from a protocol's conversations: give a protocol too%s", functor, m.ifOwn())
		case functor == event.Started:
			all := slices.Concat(v.Protocols, v.Unfollowed)
			if err = m.oneOf("protocol", all); err == nil {
				err = m.checkVariable(m.Term.Args[1], func(name string) bool { return slices.Contains(all, name) })
			}
		case functor != event.Ended:
			err = m.checkFluent(m.Term.Args[1], v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *mention) checkVariable(t term.Term, isName func(string) bool) error {
	if t.Kind != term.Variable || !isName(t.Text) {
		return nil
	}
	return m.at.Errorf("%s is a variable here, and would match anything: write %[1]q for the name, or else _ or another variable", t.Text)
}

func (m *mention) checkFluent(fluent term.Term, v *Vocabulary) error {
	for _, content := range v.contentsIn(fluent) {
		form, isForm := formOf(content)
		switch {
		case content.IsVariable():
			if err := m.checkVariable(content, v.namesContent); err != nil {
				return err
			}
		case v.has(content):
		case isForm:
			return m.at.Errorf("the fluent %s takes %d arguments, not %d", form.Symbol, len(form.Actors)+len(form.Inner), len(content.Args))
		case !v.Partial && !v.isElsewhere(content):
			return m.at.Errorf("no fluent of the protocols has the content %s: %s", written(content), suggest(content, v.Contents))
		}
	}
	return nil
}

func formOf(t term.Term) (commont.Form, bool) {
	forms := commont.Forms()
	if i := slices.IndexFunc(forms, func(f commont.Form) bool { return f.Symbol == t.Text }); i >= 0 && len(t.Args) > 0 {
		return forms[i], true
	}
	return commont.Form{}, false
}

// contentsIn returns what a pattern for a fluent has in the places of contents.
func (v *Vocabulary) contentsIn(fluent term.Term) (contents []term.Term) {
	form, isForm := formOf(fluent)
	if !isForm || len(fluent.Args) != len(form.Actors)+len(form.Inner) || v.has(fluent) {
		return []term.Term{fluent}
	}
	for _, inner := range fluent.Args[len(form.Actors):] {
		contents = append(contents, v.contentsIn(inner)...)
	}
	return contents
}

// has reports whether a pattern matches the content of some fluent.
func (v *Vocabulary) has(pattern term.Term) bool {
	return slices.ContainsFunc(v.Contents, func(content term.Term) bool {
		_, fits := term.Match(pattern, event.Normal(content), nil)
		return fits
	})
}

// isElsewhere reports whether a content may be that of a protocol that is not followed.
func (v *Vocabulary) isElsewhere(content term.Term) bool {
	return len(v.Unfollowed) > 0 && v.IsContent(content.Text) &&
		!slices.ContainsFunc(v.Contents, func(own term.Term) bool { return strings.EqualFold(own.Text, content.Text) })
}

func (v *Vocabulary) namesContent(name string) bool {
	return v.IsContent(name) || slices.ContainsFunc(v.Contents, func(content term.Term) bool { return content.Text == name })
}
