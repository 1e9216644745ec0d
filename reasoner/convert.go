package reasoner

import (
	"context"
	"io"

	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/syntax"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/machine"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/reasoner/persist"
)

// Convert rewrites files, folders and "-" in another syntax, without reasoning or
// following imports, and returns its remarks. It is [load.Convert] with CommOnt and
// the temporal ontology built in, so that the OWL syntaxes know what kind each of their terms is.
// A protocol file becomes an ontology, with the protocols that it imports merged in.
func Convert(ctx context.Context, w io.Writer, paths []string, to syntax.Syntax, options load.Options) (finding.List, error) {
	return ConvertStore(ctx, w, nil, paths, to, options)
}

// ConvertStore is [Convert] for what a store holds, as well as any files.
func ConvertStore(ctx context.Context, w io.Writer, store persist.Store, paths []string, to syntax.Syntax, options load.Options) (finding.List, error) {
	options.Builtin = ontology.Embedded()
	options.Translator = &machine.Translator{Copy: true}
	options.KeepsFacts = speaksOfProtocols
	source := load.New(options)
	held, err := restore(ctx, store, persist.NewTerms(source.Terms), source, true)
	if err != nil {
		return nil, err
	}
	source.AddPrefixes(held.Prefixes)
	notices, err := source.Convert(ctx, w, paths, to)
	if len(held.Rules) > 0 {
		notices = append(notices, "the rules that the store has as text are not triples, and are left out")
	}
	return finding.Notices(notices), err
}

// speaksOfProtocols reports whether a graph uses CommOnt. Its facts must not
// then become annotations, which do not tell contents apart.
func speaksOfProtocols(g *rdf.Graph) bool {
	survey, err := commont.NewSurvey(g, nil)
	return err == nil && survey.Uses()
}
