package catalog

import "github.com/parley-reasoner/parley/reasoner/compare"

// Ranking is a repository in order of likeness to one protocol. It marshals to the JSON of catalog --like.
type Ranking struct {
	Like Entry `json:"like"`
	// Ranking has every other protocol, best first: by similarity, then by the share that is
	// equivalent, then those that are related, then by name.
	Ranking []Candidate `json:"ranking"`
	Caveats
}

// Candidate is a protocol of a [Ranking], as the right of a comparison whose left is Ranking.Like.
type Candidate struct {
	Protocol string `json:"protocol"`
	IRI      string `json:"iri"`
	// Standing is from Ranking.Like to this protocol.
	*compare.Standing
	// Inverse and InverseUndecided are the strongest and the undecided relations from this protocol to Ranking.Like.
	Inverse          []compare.Relation `json:"inverse"`
	InverseUndecided []compare.Relation `json:"inverseUndecided"`
	// Similarity is the matching's Σf over the larger number of branches, and Equivalence
	// its Σg. They are nil if a limit was passed.
	Similarity  *compare.Score `json:"similarity"`
	Equivalence *compare.Score `json:"equivalence"`
	// Reverse is all that is known from this protocol to Ranking.Like.
	Reverse *compare.Standing `json:"-"`
}
