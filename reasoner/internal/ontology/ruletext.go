package ontology

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/persist"
	"github.com/parley-reasoner/parley/rules"
	"github.com/parley-reasoner/parley/rules/swrl"
)

// ruleText is some text of rules that was read.
type ruleText struct {
	persist.RuleText
	// names are those of its rules that still count.
	names []string
	// isBeside says that it is one of [Options.RuleFiles], and isOutdated that it is a stored text of one.
	isBeside, isOutdated bool
}

// RuleTexts returns the rules that a store is to keep: those that it had and those added
// since. With files, it also has [Options.RuleFiles], each in the place of its stored text.
func (o *Ontology) RuleTexts(files bool) (texts []persist.RuleText) {
	for _, t := range o.ruleTexts {
		if files && !t.isOutdated || !files && !t.isBeside {
			texts = append(texts, t.RuleText)
		}
	}
	return texts
}

func (o *Ontology) readRuleTexts() error {
	for _, stored := range o.options.StoredRules {
		if slices.ContainsFunc(o.options.RuleFiles, func(path string) bool { return load.RealPath(path) == stored.Path }) {
			o.ruleTexts = append(o.ruleTexts, ruleText{RuleText: stored, isOutdated: true})
		} else if err := o.parseRules(ruleText{RuleText: stored}, o.recalling(stored.Meanings)); err != nil {
			return err
		}
	}
	for _, path := range o.options.RuleFiles {
		text, err := readText(path)
		if err == nil {
			o.naming.namer.Expect(text)
			err = o.addTextRules(ruleText{RuleText: persist.RuleText{File: path, Path: load.RealPath(path), Text: text}, isBeside: true})
		}
		if err != nil {
			return err
		}
	}
	o.Remarks = append(o.Remarks, o.idleRules()...)
	return nil
}

// idleRules warns of each class or property that a file of rules asks for by an IRI which nothing else has.
func (o *Ontology) idleRules() (found finding.List) {
	unknown := map[rdf.ID]bool{}
	for _, t := range o.ruleTexts {
		for name, meaning := range t.Meanings {
			if iri, isIRI := strings.CutPrefix(name, "<"); isIRI && meaning == "" && t.isBeside {
				unknown[o.Terms.Find(rdf.IRI(strings.TrimSuffix(iri, ">")))] = true
			}
		}
	}
	for _, r := range o.textRules {
		for _, a := range r.Head {
			delete(unknown, a.Predicate)
		}
	}
	for _, r := range o.textRules {
		for _, a := range r.Body {
			if unknown[a.Predicate] {
				delete(unknown, a.Predicate)
				found = append(found, &finding.Finding{
					Severity: finding.Warning, Code: finding.Notice, Position: r.Source, Subject: r.Name,
					Problem: "the rule cannot fire, since <" + o.Terms.Value(a.Predicate) + "> is not in the ontology, and no rule concludes it",
					Cure:    "correct its prefix or its spelling, or declare it",
				})
			}
		}
	}
	return found
}

// addTextRules reads a new text, and notes what its names mean.
func (o *Ontology) addTextRules(t ruleText) error {
	t.Meanings, t.Namespace = map[string]string{}, o.defaultNamespace()
	return o.parseRules(t, func(name string) (rdf.ID, error) {
		id, err := o.resolveInRule(name)
		if t.Meanings[name] = ""; err == nil {
			t.Meanings[name] = o.Terms.Value(id)
		}
		return id, err
	})
}

func (o *Ontology) recalling(meanings map[string]string) func(string) (rdf.ID, error) {
	return func(name string) (rdf.ID, error) {
		if meanings[name] == "" {
			return 0, fmt.Errorf("unknown name %q", name)
		}
		return o.Terms.IRI(meanings[name]), nil
	}
}

func (o *Ontology) parseRules(t ruleText, resolve func(string) (rdf.ID, error)) error {
	options := o.ruleOptions()
	options.DefaultNamespace, options.Resolve = t.Namespace, resolve
	written, err := swrl.Parse(t.Text, t.File, o.Terms, options)
	written = slices.DeleteFunc(written, func(r rules.Rule) bool { return slices.Contains(t.Removed, r.Name) })
	for _, r := range written {
		t.names = append(t.names, r.Name)
	}
	o.textRules, o.ruleTexts = append(o.textRules, written...), append(slices.Clip(o.ruleTexts), t)
	o.learnNames(written)
	return err
}

// ruleTextsWithout marks some rules as removed, and leaves out a text that has no others.
func (o *Ontology) ruleTextsWithout(names []string) (kept []ruleText) {
	for _, t := range o.ruleTexts {
		for _, name := range names {
			if name = strings.TrimSpace(name); slices.Contains(t.names, name) {
				t.names = slices.DeleteFunc(slices.Clone(t.names), func(other string) bool { return other == name })
				t.Removed = append(slices.Clip(t.Removed), name)
			}
		}
		if len(t.names) > 0 || t.isOutdated {
			kept = append(kept, t)
		}
	}
	return kept
}
