package machine

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// replies are what a broker may relay, as in fipa-brokering.
var replies = [...]string{
	"inform-if", "inform-ref", "confirm", "disconfirm", "agree", "refuse", "propose", "accept-proposal", "reject-proposal",
}

// subprotocols writes out the protocols that the states of state-machine XML name.
type subprotocols struct {
	acts standards
	near *neighbors
	// within has the files that are being written out, and read counts all so far.
	within []string
	read   int
}

// maxSubprotocols bounds the files that one protocol brings in, counting each use.
const maxSubprotocols = 1000

func (s *subprotocols) inlineAll(m *machine, root *element) error {
	own := slices.Clip(m.transitions)
	for i, e := range root.children {
		for _, sub := range e.all("subprotocol") {
			if err := s.inline(&inlay{element: sub, machine: m, host: m.states[i]}, own); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *subprotocols) inline(in *inlay, own []transition) (err error) {
	if err := in.allow("name from to proxied_to multiple", ""); err != nil {
		return err
	}
	name, err := in.required("name")
	if err != nil {
		return err
	}
	if multiple := strings.ToLower(in.value("multiple")); !slices.Contains([]string{"", "no", "false", "0"}, multiple) {
		return in.errorf("the subprotocol %q cannot run any number of times at once; leave out multiple", brief(name))
	}
	if in.parts, err = s.find(in.element, name); err != nil {
		return err
	}
	if _, err = in.required("from"); err != nil {
		return err
	}
	var errs [3]error
	var proxiedTo term.Term
	in.from, errs[0] = in.role("from")
	in.to, errs[1] = in.role("to")
	proxiedTo, errs[2] = in.role("proxied_to")
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	ends, err := in.unfold()
	if err == nil && in.value("proxied_to") != "" {
		relay := s.acts.named("inform")
		relay.names = append(relay.names, replies[:]...)
		relayed := in.newState("relayed")
		err = in.connect(in.element, ends, relayed, []*message{{relay, in.from, proxiedTo, term.Term{Kind: term.Any}}})
		ends = append(ends, relayed)
	}
	return cmp.Or(err, in.resume(ends, own))
}

// find returns the protocol in a file of that name beside the document, or else those of the library that the name fits.
func (s *subprotocols) find(e *element, name string) (found []*machine, err error) {
	for _, ending := range []string{"", ".xml", ".scxml"} {
		if path := filepath.Join(s.near.Folder, name+ending); s.near.Folder != "" && isName(name) && isRegular(path) {
			m, err := s.readFile(e, path)
			return []*machine{m}, err
		}
	}
	pattern, err := compile(e, "(?i)", name)
	if err != nil {
		return nil, err
	}
	for _, builtin := range Library() {
		if !pattern.MatchString(builtin) && !pattern.MatchString(strings.TrimPrefix(builtin, "fipa-")) {
			continue
		}
		text, _ := new(Translator).Builtin(builtin)
		root, err := parse(strings.NewReader(text), e.options, e.line())
		if err != nil {
			return nil, err
		}
		m, err := readSCXML(root, s.acts, s)
		if found = append(found, m); err != nil {
			return nil, err
		}
	}
	if found == nil {
		return nil, e.errorf("the subprotocol %q is none of FIPA's, and no file beside this one has that name; put its file there", brief(name))
	}
	return found, nil
}

func (s *subprotocols) readFile(e *element, path string) (*machine, error) {
	if slices.Contains(s.within, path) {
		return nil, e.errorf("the subprotocol %q is part of itself, which no state machine can be; write a loop instead", brief(e.value("name")))
	}
	if s.read++; s.read > maxSubprotocols {
		return nil, e.errorf("the protocol has more than %d subprotocols once they are spelled out; split it", maxSubprotocols)
	}
	root, err := s.near.parse(path, e.line())
	if err != nil {
		return nil, err
	}
	if root.Local != "scxml" {
		return nil, root.errorf("a subprotocol must be state-machine XML, which starts with <scxml>, not <%s>", root.Name)
	}
	s.within = append(s.within, path)
	defer func() { s.within = s.within[:len(s.within)-1] }()
	return readSCXML(root, s.acts, s)
}

// inlay is one subprotocol, on its way into a machine.
type inlay struct {
	*element
	*machine
	host *state
	// parts are the protocols of which it may be any.
	parts []*machine
	// from opens it, with a message for to.
	from, to term.Term
	// roles has the machine's role for each of the parts' own.
	roles map[string]term.Term
}

// way is a message, and the states of the parts to which it leads.
type way struct {
	*message
	to []*state
}

// unfold adds the parts after the host, and returns where they may end. Each new state stands for a set
// of theirs, so that parts which begin alike are told apart only once their messages differ.
func (in *inlay) unfold() (ends []*state, err error) {
	type place struct {
		*state
		set []*state
	}
	queue, leaving := []place{{state: in.host}}, map[*state][]transition{}
	for _, part := range in.parts {
		queue[0].set = append(queue[0].set, part.initial)
		for _, t := range part.transitions {
			leaving[t.from] = append(leaving[t.from], t)
		}
	}
	in.castRoles(leaving[in.parts[0].initial])
	made := map[string]*state{}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, w := range in.ways(queue[0].set, leaving, queue[0].state == in.host) {
			key := fmt.Sprint(w.to)
			if made[key] == nil {
				made[key] = in.newState(w.to[0].name)
				if queue = append(queue, place{made[key], w.to}); slices.ContainsFunc(w.to, func(s *state) bool { return s.final }) {
					ends = append(ends, made[key])
				}
			}
			if err := in.connect(in.element, []*state{queue[0].state}, made[key], []*message{w.message}); err != nil {
				return nil, err
			}
		}
	}
	return ends, nil
}

// ways returns the messages that leave some states of the parts, in the machine's roles.
func (in *inlay) ways(from []*state, leaving map[*state][]transition, opens bool) (ways []*way) {
	byKey := map[string]*way{}
	for _, s := range from {
		for _, t := range leaving[s] {
			m := &message{t.performative, in.roleFor(t.sender), in.roleFor(t.receiver), t.content}
			if opens && in.to.Kind == term.Any && m.receiver.Kind == term.Variable && !m.receiver.Equal(in.from) {
				m.receiver.Kind = term.Rebinding // The host may be reached again.
			}
			key := m.key()
			if byKey[key] == nil {
				byKey[key] = &way{message: m}
				ways = append(ways, byKey[key])
			}
			if w := byKey[key]; !slices.Contains(w.to, t.to) {
				w.to = append(w.to, t.to)
			}
		}
	}
	return ways
}

// castRoles gives from and to the roles of the first message. The library's parts all name those alike.
func (in *inlay) castRoles(openings []transition) {
	if in.roles = map[string]term.Term{}; len(openings) == 0 {
		return
	}
	if in.to.Kind != term.Any {
		in.roles[openings[0].receiver.Text] = in.to
	}
	in.roles[openings[0].sender.Text] = in.from
}

// roleFor returns the machine's role for one of a part. Unless the element names it, it is new.
func (in *inlay) roleFor(role term.Term) term.Term {
	if role.Kind == term.Any {
		return role
	}
	if _, known := in.roles[role.Text]; !known {
		name := "sub-" + role.Text
		isTaken := func(t transition) bool { return t.sender.Text == name || t.receiver.Text == name }
		for n := 2; slices.ContainsFunc(in.transitions, isTaken); n++ {
			name = "sub-" + role.Text + "-" + strconv.Itoa(n)
		}
		in.roles[role.Text] = term.Var(name)
	}
	own := in.roles[role.Text]
	if role.Kind == term.Rebinding && own.Kind == term.Variable {
		own.Kind = term.Rebinding
	}
	return own
}

func (in *inlay) newState(inner string) *state {
	name := in.host.name + "-" + inner
	for n := 2; in.byName[name] != nil; n++ {
		name = in.host.name + "-" + inner + "-" + strconv.Itoa(n)
	}
	return in.declare(name, in.element.line())
}

// resume lets the protocol go on from the ends of the subprotocol as it does from the host.
func (in *inlay) resume(ends []*state, own []transition) error {
	for _, end := range ends {
		end.final = in.host.final
	}
	for _, t := range own {
		if t.from != in.host {
			continue
		}
		if err := in.connect(in.element, ends, t.to, []*message{t.message}); err != nil {
			return err
		}
	}
	return nil
}
