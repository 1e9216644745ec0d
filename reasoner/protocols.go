package reasoner

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/machine"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/reasoner/internal/relate"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

// FIPAProtocols returns the names of the protocols that ship with Parley. Each can stand where a path does.
func FIPAProtocols() []string { return machine.Library() }

// ProtocolFiles returns those of [Reasoner.Files] that are ACRE or state-machine XML, which Parley cannot write.
func (r *Reasoner) ProtocolFiles() (paths []string) {
	defer r.hold()()
	for _, d := range r.ontology.Documents {
		if d.Translated {
			paths = append(paths, d.Name)
		}
	}
	return paths
}

// Protocols returns the ontology's protocols in the order of their files, and then by name.
func (r *Reasoner) Protocols(ctx context.Context) ([]protocol.Protocol, error) {
	if err := r.enter(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	all, err := r.protocols(ctx)
	return handles(all), err
}

func handles(protocols []*model.Protocol) (all []protocol.Protocol) {
	for _, p := range protocols {
		all = append(all, p)
	}
	return all
}

func (r *Reasoner) protocols(ctx context.Context) ([]*model.Protocol, error) {
	model, err := r.protocolModel(ctx)
	if model == nil {
		return nil, err
	}
	return model.Protocols(), nil
}

// Protocol returns the protocol that has an IRI, a prefixed name, a local name or a label.
func (r *Reasoner) Protocol(ctx context.Context, name string) (protocol.Protocol, error) {
	if err := r.enter(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	all, err := r.someProtocols(ctx)
	if err != nil {
		return nil, err
	}
	p, err := r.resolve(name, all)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Traces lists the branches of the named protocol, or of every protocol if the name is empty.
func (r *Reasoner) Traces(ctx context.Context, name string, options protocol.TraceOptions) ([]*protocol.Traces, error) {
	if err := r.enter(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	chosen, err := r.someProtocols(ctx)
	if err == nil && name != "" {
		chosen[0], err = r.resolve(name, chosen)
		chosen = chosen[:1]
	}
	if err != nil {
		return nil, err
	}
	if err := r.explore(ctx, chosen...); err != nil {
		return nil, err
	}
	defer r.begin("listing branches")()
	all, incomplete := make([]*protocol.Traces, len(chosen)), !r.ontology.IsComplete()
	for i, p := range chosen {
		if all[i], err = p.Traces(ctx, options); err != nil {
			return nil, err
		}
		all[i].Incomplete = incomplete
	}
	return all, nil
}

// Compare says how two named protocols relate. If the input has just two, both
// names may be empty: the left is then the one from the earlier file, or else the
// first by name. After [OpenVersions], each name is sought in its own version;
// a name may be empty if that version has one protocol, or to repeat the other.
func (r *Reasoner) Compare(ctx context.Context, left, right string, options compare.Options) (*compare.Result, error) {
	if err := r.enter(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	pair, err := r.pair(ctx, left, right)
	if err != nil {
		return nil, err
	}
	if err := r.explore(ctx, pair[:]...); err != nil {
		return nil, err
	}
	defer r.begin("comparing")()
	result, err := relate.Compare(ctx, pair[0], pair[1], options)
	if err == nil {
		result.Incomplete = !r.ontology.IsComplete()
	}
	return result, err
}

// pair finds the two protocols that are meant by the names given to [Reasoner.Compare].
func (r *Reasoner) pair(ctx context.Context, left, right string) (pair [2]*model.Protocol, err error) {
	all, err := r.someProtocols(ctx)
	if err != nil {
		return pair, err
	}
	for side, name := range [2]string{cmp.Or(left, right), cmp.Or(right, left)} {
		switch {
		case r.versions:
			pair[side], err = r.versionOf(name, all, side == 1)
		case left != "" && right != "":
			pair[side], err = r.resolve(name, all)
		case name == "" && len(all) == 2:
			pair[side] = all[side]
		case len(all) == 1:
			err = fmt.Errorf("the input has just one protocol, %s: add a file with another, or give two versions with --left and --right", all[0].Name())
		default:
			err = fmt.Errorf("the input has %d protocols (%s): choose two with --protocols LEFT,RIGHT", len(all), list(all))
		}
		if err != nil {
			return pair, err
		}
	}
	return pair, nil
}

func (r *Reasoner) versionOf(name string, all []*model.Protocol, right bool) (*model.Protocol, error) {
	side, path := "left", r.versionPaths[0]
	if right {
		side, path = "right", r.versionPaths[1]
	}
	own := slices.DeleteFunc(slices.Clone(all), func(p *model.Protocol) bool { return p.IsRightVersion() != right })
	// What a store holds is loaded first, but counts as a shared file that comes last.
	const inVersion, inFile, inStore = 0, 1, 2
	place := func(p *model.Protocol) int {
		switch {
		case p.File() == path:
			return inVersion
		case slices.ContainsFunc(r.ontology.Documents, func(d ontology.Document) bool { return d.IsFile() && d.Name == p.File() }):
			return inFile
		}
		return inStore
	}
	slices.SortStableFunc(own, func(a, b *model.Protocol) int { return place(a) - place(b) })
	switch {
	case len(own) == 0:
		return nil, fmt.Errorf("the %s version has no protocol: give one a hasInitialState", side)
	case name != "":
		return r.resolve(name, own)
	case len(own) > 1 && (own[1].File() == own[0].File() || place(own[0]) == inStore):
		return nil, fmt.Errorf("the %s version has %d protocols (%s): choose with --protocols LEFT,RIGHT", side, len(own), list(own))
	}
	return own[0], nil
}

func (r *Reasoner) resolve(name string, among []*model.Protocol) (*model.Protocol, error) {
	p, err := r.model.Resolve(name, among)
	if err != nil && slices.Contains(FIPAProtocols(), name) {
		err = fmt.Errorf("%w; one of FIPA's is loaded only if it is also given as a file", err)
	}
	if err != nil {
		return nil, fmt.Errorf("among the protocols (%s): %w", list(among), err)
	}
	return p, nil
}

func list(protocols []*model.Protocol) string {
	const most = 10
	var listed []string
	for _, p := range protocols[:min(len(protocols), most)] {
		listed = append(listed, p.Name())
	}
	if len(protocols) > most {
		listed = append(listed, "…")
	}
	return strings.Join(listed, ", ")
}

func (r *Reasoner) explore(ctx context.Context, protocols ...*model.Protocol) error {
	defer r.begin("deriving fluents")()
	return r.model.Explore(ctx, protocols...)
}

// someProtocols returns the protocols of an ontology that has some, and can run them.
func (r *Reasoner) someProtocols(ctx context.Context) ([]*model.Protocol, error) {
	all, err := r.protocols(ctx)
	switch {
	case err != nil:
		return nil, err
	case r.model != nil && r.model.Err() != nil:
		return nil, r.model.Err()
	case len(all) == 0:
		return nil, finding.List{r.noProtocol(true)}
	}
	return all, nil
}

// noProtocol says why the input may have no protocol. That is a mistake if one is
// needed, or if the input looks as if it was meant to have one.
func (r *Reasoner) noProtocol(needed bool) *finding.Finding {
	f := &finding.Finding{
		Severity: finding.Note, Code: finding.NoProtocol, Problem: "the input has no protocol",
		Cure: "a protocol is an individual with a hasInitialState, in CommOnt's namespace (urn:parley:commont#) or in a copy of it",
	}
	if needed {
		f.Severity = finding.Error
	}
	if partial := r.ontology.Survey.Partial; len(partial) > 0 {
		namespace := slices.Min(slices.Collect(maps.Keys(partial)))
		f.Problem += fmt.Sprintf(", and the namespace %s is not read as CommOnt because it lacks %s", namespace, partial[namespace])
		if f.Cure = "add that property, or name the namespace with --commont"; !needed {
			f.Severity = finding.Warning
		}
	}
	if name, found := r.prefixWithoutHash(); found {
		if f.Cure = fmt.Sprintf("the prefix %s: lacks its final #: declare it as <%s>", name, commont.Namespace); !needed {
			f.Severity = finding.Warning
		}
	}
	return f
}

// prefixWithoutHash finds a prefix that would be CommOnt's if it ended in "#".
func (r *Reasoner) prefixWithoutHash() (name string, found bool) {
	for _, d := range r.ontology.Documents {
		for _, p := range d.Prefixes {
			if p.Namespace+"#" == commont.Namespace {
				return p.Name, true
			}
		}
	}
	return "", false
}
