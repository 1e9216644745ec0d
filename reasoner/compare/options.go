package compare

// The defaults of [Options].
const (
	DefaultLimit         = 1000
	DefaultMaxAlignments = 100_000
	DefaultMaxWork       = 50_000_000
)

// Options adjust a comparison. A zero field means its default. Each time that
// MaxAlignments or MaxWork is passed, the relations not yet tried get half as
// much, down to a sixteenth.
type Options struct {
	// Roles (--role) fixes pairs of actors by name, even names that both
	// protocols use.
	Roles []RolePair
	// Limit (--limit) is the most branches to list for each side, and the most
	// pairs to list for the matching and for each witness. A list ends early once
	// it has a thousand steps for each, or a million if that is more.
	Limit int
	// MaxAlignments (--max-alignments) is the most alignments of roles, whole or
	// in part, to try for any one relation or for the matching.
	MaxAlignments int
	// MaxWork (--max-work) is the most steps to spend on grouping and pairing
	// branches, for any one relation or for the matching.
	MaxWork int
	// PairCells asks for Result.Cells.
	PairCells bool
}
