package owl

// Sort is what may stand in one place of a [Construct].
type Sort uint8

// The sorts, named as in the grammar of the functional syntax.
const (
	SortAxiom Sort = iota + 1
	SortEntity
	SortClass
	SortClassExpression
	SortDatatype
	SortDataRange
	SortObjectProperty
	SortObjectPropertyExpression
	SortSubObjectProperty // an object property expression or a chain
	SortDataProperty
	SortKey // an object property expression or a data property
	SortAnnotationProperty
	SortIndividual
	SortLiteral
	SortFacet
	SortIRI
	SortAnnotationSubject
	SortAnnotationValue
	SortBody
	SortHead
	SortAtom
	SortIndividualArgument
	SortDataArgument
)

var sorts = [...]struct {
	phrase string
	named  Op     // what a bare IRI is here
	leaves uint16 // the other leaves allowed, as a set of Ops
	built  Sort   // the sort of other constructs allowed
}{
	SortAxiom: {phrase: "an axiom"},
	SortEntity: {phrase: "an entity", leaves: 1<<OpClass | 1<<OpDatatype | 1<<OpObjectProperty |
		1<<OpDataProperty | 1<<OpAnnotationProperty | 1<<OpIndividual},
	SortClass:                    {phrase: "a named class", named: OpClass},
	SortClassExpression:          {phrase: "a class expression", named: OpClass},
	SortDatatype:                 {phrase: "a datatype", named: OpDatatype},
	SortDataRange:                {phrase: "a data range", named: OpDatatype},
	SortObjectProperty:           {phrase: "a named object property", named: OpObjectProperty},
	SortObjectPropertyExpression: {phrase: "an object property", named: OpObjectProperty},
	SortSubObjectProperty:        {phrase: "an object property or a chain", named: OpObjectProperty, built: SortObjectPropertyExpression},
	SortDataProperty:             {phrase: "a data property", named: OpDataProperty},
	SortKey:                      {phrase: "an object or data property", leaves: 1<<OpObjectProperty | 1<<OpDataProperty, built: SortObjectPropertyExpression},
	SortAnnotationProperty:       {phrase: "an annotation property", named: OpAnnotationProperty},
	SortIndividual:               {phrase: "an individual", named: OpIndividual},
	SortLiteral:                  {phrase: "a literal", leaves: 1 << OpLiteral},
	SortFacet:                    {phrase: "a facet with its literal"},
	SortIRI:                      {phrase: "an IRI", named: OpIRI},
	SortAnnotationSubject:        {phrase: "an IRI or an anonymous individual", named: OpIRI, leaves: 1 << OpIndividual},
	SortAnnotationValue:          {phrase: "an IRI, a literal or an anonymous individual", named: OpIRI, leaves: 1<<OpIndividual | 1<<OpLiteral},
	SortBody:                     {phrase: "the Body of a rule"},
	SortHead:                     {phrase: "the Head of a rule"},
	SortAtom:                     {phrase: "an atom"},
	SortIndividualArgument:       {phrase: "an individual or a variable", named: OpIndividual, leaves: 1 << OpVariable},
	SortDataArgument:             {phrase: "a literal or a variable", leaves: 1<<OpLiteral | 1<<OpVariable},
}

// String names the sort for a message: "a class expression".
func (s Sort) String() string { return sorts[s].phrase }

// Named returns what a bare IRI stands for in a place of this sort, or zero.
func (s Sort) Named() Op { return sorts[s].named }

// AllowsLeaf reports whether a leaf may stand in a place of this sort.
func (s Sort) AllowsLeaf(op Op) bool {
	return op != 0 && (op == sorts[s].named || sorts[s].leaves>>op&1 != 0)
}

// AllowsConstruct reports whether a construct may stand in a place of this sort.
func (s Sort) AllowsConstruct(c *Construct) bool {
	return c != nil && (c.Sort == s || c.Sort == sorts[s].built)
}

// allows reports whether an expression may stand in a place of this sort.
// It looks only as deep as is needed to tell what the expression is.
func (s Sort) allows(e Expr) bool {
	if e.IsLeaf() {
		return s.AllowsLeaf(e.Op)
	}
	return s.AllowsConstruct(e.Construct())
}
