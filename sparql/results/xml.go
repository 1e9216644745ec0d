package results

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// NewXML returns a writer of the XML format, with a line for each row. A term with
// a character that XML 1.0 cannot hold, as it cannot most controls, is an error.
//
// See https://www.w3.org/TR/rdf-sparql-XMLres/.
func NewXML(w io.Writer) Writer { return &xmlWriter{output: newOutput(w)} }

const xmlStart = `<?xml version="1.0" encoding="UTF-8"?>
<sparql xmlns="http://www.w3.org/2005/sparql-results#">
`

type xmlWriter struct {
	output
	end string
	// err is the first text that could not be written, after which nothing is.
	err error
}

func (x *xmlWriter) Header(vars []string) error {
	x.vars, x.end = slices.Clone(vars), "  </results>\n</sparql>\n"
	x.add(xmlStart, "  <head>")
	for _, name := range vars {
		x.add("<variable")
		x.addAttribute("name", name)
		x.add("/>")
	}
	return x.sendSound("</head>\n  <results>\n")
}

func (x *xmlWriter) Row(terms []rdf.Term) error {
	if err := x.checkWidth(terms); err != nil {
		return err
	}
	x.add("    <result>")
	for i, t := range terms {
		if t == (rdf.Term{}) {
			continue
		}
		x.add("<binding")
		x.addAttribute("name", x.vars[i])
		x.add("><", kindNames[t.Kind])
		if name, value := annotation(t); name != "" {
			x.addAttribute(name, value)
		}
		x.add(">")
		x.addText(t.Value)
		x.add("</", kindNames[t.Kind], "></binding>")
	}
	return x.sendSound("</result>\n")
}

func (x *xmlWriter) sendSound(end string) error {
	if x.err != nil {
		return x.err
	}
	return x.send(end)
}

func (x *xmlWriter) addAttribute(name, value string) {
	x.add(" ", name, `="`)
	x.addText(value)
	x.add(`"`)
}

// addText does not use xml.EscapeText, which silently replaces what XML cannot hold.
func (x *xmlWriter) addText(text string) {
	plain := plainLength(text)
	x.add(text[:plain])
	for _, r := range text[plain:] {
		switch {
		case r == '<':
			x.add("&lt;")
		case r == '>':
			x.add("&gt;")
		case r == '&':
			x.add("&amp;")
		case r == '"':
			x.add("&quot;")
		case r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF:
			x.err = fmt.Errorf("XML cannot hold the character %U of %.60q; choose JSON, TSV or CSV", r, text)
			return
		case source.IsActive(r):
			x.line = fmt.Appendf(x.line, "&#x%X;", r)
		default:
			x.line = utf8.AppendRune(x.line, r)
		}
	}
}

func (x *xmlWriter) Boolean(answer bool) error {
	return x.send(xmlStart, "  <head/>\n  <boolean>", strconv.FormatBool(answer), "</boolean>\n</sparql>\n")
}

func (x *xmlWriter) Close() error {
	if x.err != nil {
		return x.err
	}
	return x.finish(x.end)
}

type xmlDocument struct {
	XMLName xml.Name `xml:"http://www.w3.org/2005/sparql-results# sparql"`
	Vars    []struct {
		Name string `xml:"name,attr"`
	} `xml:"head>variable"`
	Boolean *string `xml:"boolean"`
	Results *struct {
		Solutions []struct {
			Bindings []xmlBinding `xml:"binding"`
		} `xml:"result"`
	} `xml:"results"`
}

type xmlBinding struct {
	Name string `xml:"name,attr"`
	Term struct {
		XMLName  xml.Name
		Value    string `xml:",chardata"`
		Datatype string `xml:"datatype,attr"`
		Language string `xml:"lang,attr"`
	} `xml:",any"`
}

// ReadXML reads a whole document of the XML format. A fault in it is an [*rdf.SyntaxError].
func ReadXML(r io.Reader) (*Results, error) {
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	var document xmlDocument
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = decodeCharset
	if err := decoder.Decode(&document); err != nil {
		return nil, faultAt(text, decoder.InputOffset(), err)
	}
	if document.Boolean != nil {
		answer, err := strconv.ParseBool(strings.TrimSpace(*document.Boolean))
		if err != nil {
			return nil, malformed("the boolean is %.60q", *document.Boolean)
		}
		return &Results{IsBoolean: true, Boolean: answer}, nil
	}
	if document.Results == nil {
		return nil, malformed("the document has neither results nor a boolean")
	}
	var vars []string
	for _, v := range document.Vars {
		vars = append(vars, v.Name)
	}
	b, err := newBuilder(vars, len(document.Results.Solutions), len(text))
	if err != nil {
		return nil, err
	}
	for row, solution := range document.Results.Solutions {
		for _, binding := range solution.Bindings {
			t := binding.Term
			if t.XMLName.Local != "literal" {
				t.Value = strings.TrimSpace(t.Value)
			}
			if err := b.bind(row, binding.Name, t.XMLName.Local, t.Value, t.Datatype, t.Language); err != nil {
				return nil, err
			}
		}
	}
	return &b.Results, nil
}

func decodeCharset(name string, r io.Reader) (io.Reader, error) {
	switch strings.ToUpper(name) {
	case "US-ASCII", "UTF-16", "UTF-16LE", "UTF-16BE": // A byte order mark has had the text decoded.
		return r, nil
	case "ISO-8859-1":
		return charmap.ISO8859_1.NewDecoder().Reader(r), nil
	}
	return nil, errors.New("the encoding must be UTF-8, UTF-16 or ISO-8859-1")
}
