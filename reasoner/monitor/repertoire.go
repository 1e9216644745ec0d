package monitor

import (
	"slices"
	"strings"
)

// repertoire is the protocols that a monitor follows.
type repertoire struct {
	scripts []*script
	// byName holds them under each of their names, folded.
	byName map[string][]*script
}

func (r *repertoire) learn(s *script) {
	if r.scripts = append(r.scripts, s); r.byName == nil {
		r.byName = map[string][]*script{}
	}
	for _, name := range s.Names {
		if name = foldName(name); !slices.Contains(r.byName[name], s) {
			r.byName[name] = append(r.byName[name], s)
		}
	}
}

// called returns the protocols that a message may mean by a name, which is all of them if it is empty.
func (r *repertoire) called(name string) []*script {
	if name == "" {
		return r.scripts
	}
	return r.byName[foldName(name)]
}

// foldName lets FIPA_REQUEST stand for fipa-request.
func foldName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "-")) }
