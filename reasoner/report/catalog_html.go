package report

import (
	"context"
	_ "embed" // The style adds to that of a comparison's page.
	"errors"
	"io"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/catalog"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/diagram"
)

//go:embed catalog.css
var catalogStyle string

// mostRowsUnfolded is the size of the largest catalog whose page opens with all its rows on show.
const mostRowsUnfolded = 200

func catalogHTML(ctx context.Context, w io.Writer, c *catalog.Catalog, options Options) error {
	links, fold := map[string]trusted{}, trusted("")
	for i, name := range c.Protocols {
		var link document
		link.put(`<a href="#p%d">%s</a>`, i, name)
		links[name] = trusted(strings.TrimSpace(link.String()))
	}
	incoming := map[string][]string{}
	for _, row := range c.Relations {
		if len(row.Strongest) > 0 {
			incoming[row.Right] = append(incoming[row.Right], string(links[row.Left]))
		}
	}
	if len(c.Relations) <= mostRowsUnfolded {
		fold = " open"
	}
	key, apart := catalogKey(c)
	return repositoryPage(ctx, w, catalogFigure(c), append(key, apart...), caveats(c.Caveats), options, func(d *document) {
		rows := c.Relations
		for i, e := range c.Entries {
			own := 0
			for own < len(rows) && rows[own].Left == e.Name {
				own++
			}
			// A link to what is inside a closed element opens it.
			d.put(`<details%s><summary><b>%s</b> <small>%s</small></summary><div id="p%d">`, fold, e.Name, branchesOf(e), i)
			d.standings(rows[:own], links)
			if lefts := incoming[e.Name]; len(lefts) > 0 {
				d.put(`<p>Related to it: %s</p>`, trusted(strings.Join(lefts, ", ")))
			}
			d.put(`<p class="faint">From %s</p></div></details>`, e.File)
			rows = rows[own:]
		}
	})
}

// standings writes the rows of one left protocol, with those that stand alike together.
func (d *document) standings(rows []catalog.Row, links map[string]trusted) {
	if len(rows) == 0 {
		return
	}
	var order []*compare.Standing
	rights := map[*compare.Standing][]string{}
	for _, row := range rows {
		if rights[row.Standing] == nil {
			order = append(order, row.Standing)
		}
		rights[row.Standing] = append(rights[row.Standing], string(links[row.Right]))
	}
	d.put(`<table class="standings"><thead><tr><th>is</th><th>to</th><th>Within</th></tr></thead><tbody>`)
	for _, s := range order {
		d.put(`<tr><td>%s</td><td>%s</td><td>%s</td></tr>`, badge(s), trusted(strings.Join(rights[s], ", ")), withinCell(s))
	}
	d.put(`</tbody></table>`)
}

func badge(s *compare.Standing) trusted {
	class, meanings := "no", []string{}
	for _, r := range s.Strongest {
		class, meanings = "partial", append(meanings, spelled(r))
	}
	if s.Whole() != "" {
		class = "whole"
	} else if len(s.Undecided) > 0 {
		class = "undecided"
	}
	var d document
	d.put(`<span class="badge %s" title="%s">%s</span>`, class, strings.Join(meanings, "; "), relationsCell(s))
	return trusted(d.String())
}

func rankingHTML(ctx context.Context, w io.Writer, r *catalog.Ranking, options Options) error {
	l := rankingListing(r)
	return repositoryPage(ctx, w, rankingFigure(r), l.key, l.notes, options, func(d *document) {
		d.put(`<table class="ranking"><thead><tr>`)
		for _, heading := range l.header {
			d.put(`<th>%s</th>`, heading)
		}
		d.put(`</tr></thead><tbody>`)
		for i, c := range r.Ranking {
			d.put(`<tr><td>%d</td><td><b>%s</b></td><td>`, i+1, c.Protocol)
			if c.Similarity != nil {
				d.put(`<meter value="%s" aria-hidden="true"></meter>`, c.Similarity)
			}
			d.put(`%s</td><td>%s</td><td>%s</td></tr>`, similarityCell(c), badge(c.Standing), badge(c.Reverse))
		}
		d.put(`</tbody></table>`)
	})
}

// repositoryPage sets a table beside a figure. It needs no script.
func repositoryPage(ctx context.Context, w io.Writer, f *diagram.Figure, key, caveats []string, options Options, table func(*document)) error {
	d, style := &document{}, reportStyle+catalogStyle
	d.put(`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src %s; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title><style>%s</style></head><body><header><h1>%[2]s</h1></header><main><div id="account"><section>`, allowed(style), f.Title, trusted(style))
	for _, caveat := range caveats {
		d.put(`<p class="accent">%s</p>`, caveat)
	}
	table(d)
	for _, sentence := range key {
		d.put(`<p class="faint">%s</p>`, sentence)
	}
	d.put(`</section></div><figure><figcaption><b>Diagram</b><span></span><label><input type="checkbox" id="fit"> Fit</label></figcaption>
<div class="viewport" tabindex="0" role="group" aria-label="Diagram">`)
	for _, piece := range f.Diagrams {
		err := diagram.Write(ctx, d, &diagram.Figure{Diagrams: []*diagram.Diagram{piece}}, diagram.Options{MaxLayout: options.MaxLayout})
		if _, isTooLarge := errors.AsType[*rdf.LimitError](err); isTooLarge {
			d.put(`<p class="accent">The part with %s is left out: %s.</p>`, piece.Nodes[0].Title, err)
		} else if err != nil {
			return err
		}
	}
	for _, note := range f.Notes[:len(f.Notes)-len(caveats)] {
		d.put(`<p class="faint">%s</p>`, note.Text)
	}
	d.put(`</div></figure></main></body></html>`)
	_, err := d.WriteTo(w)
	return err
}
