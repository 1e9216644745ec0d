package markup

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"
	"unicode"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// canonicalizer spells the content of an element as an rdf:XMLLiteral.
//
// See https://www.w3.org/TR/xml-exc-c14n/.
type canonicalizer struct {
	*Scanner
	out []byte
	// rendered holds the prefixes that the enclosing tags of out declare.
	rendered map[string]string
}

// Canonical returns the one spelling that all rdf:XMLLiterals of the same value
// share, or an error if the content is not balanced, self-contained XML.
func Canonical(content string) (string, error) {
	s := NewScanner(strings.NewReader("<literal>"+content+"</literal>"), rdf.ReadOptions{})
	if _, err := s.Next(); err != nil {
		return "", err
	}
	canonical, err := s.Literal()
	if err != nil {
		return "", err
	}
	if extra, err := s.Next(); extra != nil || err != nil {
		return "", cmp.Or(err, s.Errorf("an element ends that did not start"))
	}
	return string(canonical), nil
}

// Literal reads to the end of the open element, and returns its content in canonical form.
func (s *Scanner) Literal() ([]byte, error) {
	c := canonicalizer{Scanner: s, rendered: map[string]string{"xml": NamespaceXML}}
	err := c.content()
	return c.out, err
}

func (c *canonicalizer) content() error {
	for {
		token, err := c.Next()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case *Element:
			if err := c.element(token); err != nil {
				return err
			}
		case xml.CharData:
			c.out = appendCanonicalText(c.out, string(token))
		case xml.Comment:
			c.write("<!--", unixLines(string(token)), "-->")
		case xml.ProcInst:
			if c.write("<?", token.Target); len(token.Inst) > 0 {
				c.write(" ", unixLines(string(token.Inst)))
			}
			c.write("?>")
		default:
			return nil
		}
	}
}

func (c *canonicalizer) element(e *Element) error {
	used := []Name{e.Name}
	for _, a := range e.Attributes {
		if a.Prefix != "" {
			used = append(used, a.Name)
		}
	}
	slices.SortFunc(used, func(a, b Name) int { return strings.Compare(a.Prefix, b.Prefix) })
	var shadowed []rdf.Prefix
	c.write("<", e.Qualified())
	for _, n := range used {
		if outer := c.rendered[n.Prefix]; outer != n.Namespace {
			shadowed = append(shadowed, rdf.Prefix{Name: n.Prefix, Namespace: outer})
			c.rendered[n.Prefix] = n.Namespace
			c.out = appendCanonicalAttribute(c.out, DeclarationOf(n.Prefix), n.Namespace)
		}
	}
	for _, a := range e.Attributes {
		c.out = appendCanonicalAttribute(c.out, a.Qualified(), a.Value)
	}
	c.write(">")
	err := c.content()
	c.write("</", e.Qualified(), ">")
	for _, p := range shadowed {
		c.rendered[p.Name] = p.Namespace
	}
	return err
}

func (c *canonicalizer) write(parts ...string) {
	for _, part := range parts {
		c.out = append(c.out, part...)
	}
}

// DeclarationOf names the attribute that declares a prefix.
func DeclarationOf(prefix string) string { return strings.TrimSuffix("xmlns:"+prefix, ":") }

// IsVerbatim reports whether text is XML that reads back the same if it is written unescaped.
func IsVerbatim(text string) bool {
	canonical, err := Canonical(text)
	return err == nil && canonical == text && !strings.ContainsFunc(text, func(r rune) bool { return r > '~' && unicode.IsControl(r) })
}
