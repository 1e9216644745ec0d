package machine

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// readSCXML reads state-machine XML, whose protocol is named for its file unless it names itself.
func readSCXML(root *element, acts standards, subs *subprotocols) (*machine, error) {
	if err := root.allow("version initial name", "state final"); err != nil {
		return nil, err
	}
	file := strings.TrimSuffix(filepath.Base(root.options.File), ".gz")
	name := cmp.Or(root.value("name"), strings.TrimSuffix(file, filepath.Ext(file)), "protocol")
	m := &machine{id: name, name: name, line: root.Line}
	for _, e := range root.children {
		if err := m.readState(e); err != nil {
			return nil, err
		}
	}
	if len(m.states) == 0 {
		return nil, root.errorf("the protocol has no state; add <state id=\"…\">")
	}
	var err error
	if m.initial = m.states[0]; root.value("initial") != "" {
		if m.initial, err = m.state(root, "initial"); err != nil {
			return nil, err
		}
	}
	for i, e := range root.children {
		for _, t := range e.all("transition") {
			if err := m.readTransition(t, m.states[i], acts); err != nil {
				return nil, err
			}
		}
	}
	return m, subs.inlineAll(m, root)
}

func (m *machine) readState(e *element) error {
	if err := e.allow("id final", "transition subprotocol"); err != nil {
		return err
	}
	id, err := e.required("id")
	if err != nil {
		return err
	}
	if first := m.byName[id]; first != nil {
		return e.errorf("there is a state %q at line %d already; give this one another id", brief(id), first.line)
	}
	s := m.declare(id, e.Line)
	switch final := e.value("final"); strings.ToLower(final) {
	case "yes", "true", "1":
		s.final = true
	case "", "no", "false", "0":
		s.final = e.Local == "final"
	default:
		return e.errorf("final=%q is neither yes nor no", brief(final))
	}
	return nil
}

func (m *machine) readTransition(e *element, from *state, acts standards) error {
	if err := e.allow("performative counts-as from to target", ""); err != nil {
		return err
	}
	to, err := m.state(e, "target")
	if err != nil {
		return err
	}
	var parties [2]term.Term
	for i, attribute := range []string{"from", "to"} {
		if parties[i], err = e.role(attribute); err != nil {
			return err
		}
	}
	messages, err := acts.messages(e, parties[0], parties[1], term.Term{Kind: term.Any})
	if err != nil {
		return err
	}
	return m.connect(e, []*state{from}, to, messages)
}

// role reads the name of a role. Without one it is anyone.
func (e *element) role(attribute string) (term.Term, error) {
	name := strings.TrimPrefix(e.value(attribute), "?")
	if name == ".*" {
		name = ""
	}
	role, err := term.Parse("?" + name)
	if err != nil {
		return role, e.errorf("%s=%q is no role; write a name such as initiator, or .* for anyone", attribute, brief(name))
	}
	return role, nil
}
