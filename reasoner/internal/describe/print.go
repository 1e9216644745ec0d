package describe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/dense"
	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// Format prints a fluent as traces show it: C(shop,buyer,Query[hasSubject:Pulse]).
func (c *Catalog) Format(f fluent.ID) string { return c.printer.fluent(f) }

type printer struct {
	*Catalog
	name    func(rdf.ID) string
	printed dense.Map[fluent.ID, string]
}

func (c *Catalog) newPrinter(name func(rdf.ID) string) *printer {
	return &printer{Catalog: c, name: name}
}

func (p *printer) fluent(id fluent.ID) string {
	text := p.printed.Get(id)
	if text != "" {
		return text
	}
	if f := p.Table.At(id); f.Kind == fluent.Content {
		text = p.description(p.contents[f.Description].description)
	} else {
		var args []string
		for _, actor := range f.Actors() {
			args = append(args, p.name(actor))
		}
		for _, inner := range f.Inner() {
			args = append(args, p.fluent(inner))
		}
		text = p.form(f.Kind).Symbol + "(" + strings.Join(args, ",") + ")"
	}
	p.printed.Set(id, text)
	return text
}

// description prints the most specific classes, then the values that those do not entail.
func (p *printer) description(d *description) string {
	if d.name != 0 {
		return p.name(d.name)
	}
	classes := p.mostSpecific(d)
	if text, isTerm := p.term(d, classes); isTerm {
		return text
	}
	said := p.classConcepts(classes)
	var heads []string
	for _, class := range classes {
		heads = append(heads, p.name(class))
	}
	slices.Sort(heads)
	for _, e := range d.other {
		if concept := p.el.Concept(e); !p.el.Subsumes(concept, p.el.And(said...)) {
			heads, said = append(heads, "("+e.Format(p.name)+")"), append(said, concept)
		}
	}
	text := strings.Join(heads, "&")
	if values := p.values(d, p.el.And(said...)); len(values) > 0 {
		return text + "[" + strings.Join(values, ",") + "]"
	}
	return cmp.Or(text, "Thing")
}

func (c *Catalog) mostSpecific(d *description) []rdf.ID {
	classes := slices.DeleteFunc(slices.Clone(c.el.Classes(d.concept)), func(class rdf.ID) bool {
		return c.usage.hides(class) || c.usage.above[class] && !slices.Contains(d.classes, class)
	})
	general := map[rdf.ID]bool{}
	for _, class := range classes {
		if general[class] {
			continue
		}
		concept := c.el.Concept(owl.Class(class))
		for _, super := range c.el.Classes(concept) {
			general[super] = general[super] || !c.el.Subsumes(concept, c.el.Concept(owl.Class(super)))
		}
	}
	return slices.DeleteFunc(classes, func(class rdf.ID) bool { return general[class] })
}

// values prints the values that follow neither from what is said nor from another value.
func (p *printer) values(d *description, said el.Concept) []string {
	type printedValue struct {
		text    string
		concept el.Concept
	}
	var values []printedValue
	for _, v := range d.values {
		if concept := p.el.Some(v.property, v.concept); !p.el.Subsumes(concept, said) {
			values = append(values, printedValue{p.name(v.property) + ":" + p.description(v.description), concept})
		}
	}
	slices.SortFunc(values, func(a, b printedValue) int { return cmp.Compare(a.text, b.text) })
	// Of values that entail each other, the first stays.
	entailed := map[el.Concept]bool{}
	var kept []printedValue
	for _, v := range values {
		if entailed[v.concept] {
			continue
		}
		for _, above := range p.el.Subsumers(v.concept) {
			entailed[above] = true
		}
		kept = append(slices.DeleteFunc(kept, func(k printedValue) bool { return p.el.Subsumes(k.concept, v.concept) }), v)
	}
	texts := make([]string, len(kept))
	for i, v := range kept {
		texts[i] = v.text
	}
	return texts
}
