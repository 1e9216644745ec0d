// Package compare describes how two protocols relate: which of the twenty relations
// hold and why, how their branches are best paired, and whether the outcomes of
// one lie within those of the other. Package reasoner works that out.
//
// The definitions are those of Berges et al. Branches are counted and grouped,
// not listed, so there may be trillions of them. What cannot be settled within
// the limits of [Options] is undecided, never false.
package compare
