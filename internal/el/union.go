package el

// union finds what the operands of a union have in common. An empty operand
// agrees with anything.
//
//	C₁ ⊑ D  …  Cₙ ⊑ D
//	─────────────────
//	 C₁ ⊔ … ⊔ Cₙ ⊑ D
type union struct {
	concept  Concept
	operands []Concept
	// cases are the contexts of the operands, once the union has been derived somewhere.
	cases []*context
	// agreed counts, for a concept, the leading cases that are within it.
	agreed table[Concept, int]
}

func (r *Reasoner) openCases(u *union) {
	if u.cases != nil {
		return
	}
	for _, operand := range u.operands {
		x := r.context(operand)
		x.caseOf, u.cases = append(x.caseOf, u), append(u.cases, x)
	}
	r.compareCases(u, Nothing)
}

// compareCases is called when a case is found to be within d. If d is ⊥, that
// may settle any subsumer of the other cases.
func (r *Reasoner) compareCases(u *union, d Concept) {
	next := r.advance(u, d)
	if d == Nothing && next < len(u.cases) {
		for _, subsumer := range u.cases[next].subsumers.members {
			r.advance(u, subsumer)
		}
	}
}

// advance returns the first case that is not known to be within d.
func (r *Reasoner) advance(u *union, d Concept) int {
	before := u.agreed.get(d)
	next := before
	for next < len(u.cases) && (u.cases[next].has(d) || u.cases[next].has(Nothing)) {
		next++
	}
	if next > before {
		*u.agreed.at(d) = next
		if next == len(u.cases) {
			r.tell(u.concept, d)
		}
	}
	return next
}
