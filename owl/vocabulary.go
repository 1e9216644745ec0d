package owl

import (
	"strings"

	"github.com/parley-reasoner/parley/internal/typo"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// IsSchemaPredicate reports whether triples with the predicate help to spell
// axioms about classes and properties. That depends on the object for rdf:type,
// which [IsSchemaTriple] covers too.
func IsSchemaPredicate(id rdf.ID) bool {
	switch id {
	case rdf.RDFSSubClassOf, rdf.RDFSSubPropertyOf, rdf.RDFSDomain, rdf.RDFSRange,
		rdf.OWLEquivalentClass, rdf.OWLDisjointWith, rdf.OWLDisjointUnionOf,
		rdf.OWLEquivalentProperty, rdf.OWLPropertyDisjointWith, rdf.OWLInverseOf, rdf.OWLPropertyChainAxiom,
		rdf.OWLHasKey, rdf.OWLMembers, rdf.OWLDistinctMembers,
		rdf.OWLSourceIndividual, rdf.OWLAssertionProperty, rdf.OWLTargetIndividual, rdf.OWLTargetValue,
		rdf.OWLOnProperty, rdf.OWLOnClass, rdf.OWLOnDataRange, rdf.OWLWithRestrictions,
		rdf.First, rdf.Rest:
		return true
	}
	return isConstructor(id)
}

// IsSchemaTriple reports whether adding or removing a triple may change the
// axioms that a reasoner was made from. Triples of owl:sameAs, owl:differentFrom
// and owl:NamedIndividual do not count: rules read those as they are.
func IsSchemaTriple(terms *rdf.Dict, t rdf.Triple) bool {
	if t.P != rdf.Type {
		return IsSchemaPredicate(t.P)
	}
	switch t.O {
	case rdf.OWLNamedIndividual:
		return false
	case rdf.OWLAllDisjointClasses, rdf.OWLAllDisjointProperties, rdf.OWLAllDifferent:
		return true
	}
	return declaredBy(t.O) != 0 || characteristic(t.O) != 0 || terms.IsBlank(t.O)
}

// IsBuiltInDatatype reports whether an IRI is a datatype without being declared as one.
func IsBuiltInDatatype(iri string) bool {
	switch iri {
	case rdf.NamespaceRDFS + "Literal", rdf.NamespaceOWL + "real", rdf.NamespaceOWL + "rational",
		rdf.NamespaceRDF + "PlainLiteral", rdf.NamespaceRDF + "langString", rdf.NamespaceRDF + "XMLLiteral":
		return true
	}
	return strings.HasPrefix(iri, rdf.NamespaceXSD)
}

func isBuiltInAnnotation(id rdf.ID) bool {
	switch id {
	case rdf.RDFSLabel, rdf.RDFSComment, rdf.RDFSSeeAlso, rdf.RDFSIsDefinedBy, rdf.OWLDeprecated,
		rdf.OWLVersionInfo, rdf.OWLPriorVersion, rdf.OWLBackwardCompatibleWith, rdf.OWLIncompatibleWith:
		return true
	}
	return false
}

// declaredBy returns the kind of entity that a type declares, or zero.
func declaredBy(class rdf.ID) Op {
	switch class {
	case rdf.OWLClass, rdf.RDFSClass:
		return OpClass
	case rdf.RDFSDatatype:
		return OpDatatype
	case rdf.OWLObjectProperty:
		return OpObjectProperty
	case rdf.OWLDatatypeProperty:
		return OpDataProperty
	case rdf.OWLAnnotationProperty:
		return OpAnnotationProperty
	case rdf.OWLNamedIndividual:
		return OpIndividual
	}
	return 0
}

// characteristic returns the kind of axiom that a type states of a property, or zero.
func characteristic(class rdf.ID) AxiomKind {
	switch class {
	case rdf.OWLFunctionalProperty:
		return FunctionalProperty
	case rdf.OWLInverseFunctionalProperty:
		return InverseFunctionalProperty
	case rdf.OWLReflexiveProperty:
		return ReflexiveProperty
	case rdf.OWLIrreflexiveProperty:
		return IrreflexiveProperty
	case rdf.OWLSymmetricProperty:
		return SymmetricProperty
	case rdf.OWLAsymmetricProperty:
		return AsymmetricProperty
	case rdf.OWLTransitiveProperty:
		return TransitiveProperty
	}
	return 0
}

func isConstructor(predicate rdf.ID) bool { return constructedBy(predicate) != 0 }

// constructedBy returns the constructor that a predicate stands for, or zero.
func constructedBy(predicate rdf.ID) Op {
	switch predicate {
	case rdf.OWLIntersectionOf:
		return OpIntersectionOf
	case rdf.OWLUnionOf:
		return OpUnionOf
	case rdf.OWLComplementOf, rdf.OWLDatatypeComplementOf:
		return OpComplementOf
	case rdf.OWLOneOf:
		return OpOneOf
	case rdf.OWLSomeValuesFrom:
		return OpSomeValuesFrom
	case rdf.OWLAllValuesFrom:
		return OpAllValuesFrom
	case rdf.OWLHasValue:
		return OpHasValue
	case rdf.OWLHasSelf:
		return OpHasSelf
	case rdf.OWLMinCardinality, rdf.OWLMinQualifiedCardinality:
		return OpMinCardinality
	case rdf.OWLMaxCardinality, rdf.OWLMaxQualifiedCardinality:
		return OpMaxCardinality
	case rdf.OWLCardinality, rdf.OWLQualifiedCardinality:
		return OpExactCardinality
	case rdf.OWLOnDatatype:
		return OpDatatypeRestriction
	}
	return 0
}

// curie abbreviates a term of RDF, RDFS or OWL.
func (r *reader) curie(id rdf.ID) string {
	prefix, local := splitStandard(r.terms.Value(id))
	return prefix + local
}

func splitStandard(iri string) (prefix, local string) {
	for _, p := range [...]rdf.Prefix{
		{Name: "rdf:", Namespace: rdf.NamespaceRDF},
		{Name: "rdfs:", Namespace: rdf.NamespaceRDFS},
		{Name: "owl:", Namespace: rdf.NamespaceOWL},
	} {
		if local, ok := strings.CutPrefix(iri, p.Namespace); ok {
			return p.Name, local
		}
	}
	return "", iri
}

// checkSpelling reports the first use of a name that RDFS or OWL does not have,
// such as owl:subClassOf, which would otherwise pass as the user's own.
func (r *reader) checkSpelling(t rdf.Triple, id rdf.ID) {
	if r.spelled == nil || r.spelled[id] {
		return
	}
	r.spelled[id] = true
	prefix, local := splitStandard(r.terms.Value(id))
	if prefix != "rdfs:" && prefix != "owl:" || !r.terms.IsIRI(id) {
		return
	}
	switch prefix + local {
	case "rdfs:member", "rdfs:Container", "rdfs:ContainerMembershipProperty", "owl:real", "owl:rational":
		return
	}
	nearest, least := rdf.ID(0), min(3, len(local)/3)+1
	for known := rdf.ID(1); known.IsStandard(); known++ {
		if knownPrefix, name := splitStandard(r.terms.Value(known)); knownPrefix != "" {
			d := typo.Distance(local, name)
			if d < least || d == least && nearest != 0 && knownPrefix == prefix {
				nearest, least = known, d
			}
		}
	}
	if nearest == 0 {
		r.fail(t, "there is no %s; put a name of your own in a namespace of your own", r.curie(id))
		return
	}
	r.fail(t, "there is no %s; did you mean %s?", r.curie(id), r.curie(nearest))
}
