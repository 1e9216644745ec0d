package compare

import "slices"

// Standing is how a left protocol stands to a right one. Pairs that stand alike share one: do not change it.
type Standing struct {
	// Relations, Strongest and Undecided are those of a [Result].
	Relations []Relation `json:"-"`
	Strongest []Relation `json:"strongest"`
	Undecided []Relation `json:"undecided"`
	// Within is the best level at which the left's outcomes are known to lie within the right's.
	Within Level `json:"within"`
	// WithinUndecided is set where a limit was passed, so that a better level may hold.
	WithinUndecided bool `json:"withinUndecided,omitzero"`
}

// IsEmpty reports whether nothing holds and nothing is undecided.
func (s *Standing) IsEmpty() bool {
	return len(s.Relations)+len(s.Undecided) == 0 && s.Within == "" && !s.WithinUndecided
}

// Whole returns the strongest relation between whole branches that holds, which is E, Z, ER or ZR, or else "".
func (s *Standing) Whole() Relation {
	if at := slices.IndexFunc(s.Strongest, func(r Relation) bool { return r.Part() == Whole }); at >= 0 {
		return s.Strongest[at]
	}
	return ""
}
