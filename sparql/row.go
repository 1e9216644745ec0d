package sparql

import (
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/results"
)

// Row is one solution. It is valid until the next one is read.
type Row struct {
	ids   []rdf.ID
	terms *querydata.Terms
}

// Len returns the number of columns.
func (r Row) Len() int { return len(r.ids) }

// ID returns the number of the term in a column, or zero if the variable is unbound. A term of the dataset's
// dictionary has its number there, and those that the run made count from the dictionary's Len on.
func (r Row) ID(column int) rdf.ID { return r.ids[column] }

// Term returns the term in a column, or the zero term if the variable is unbound.
func (r Row) Term(column int) rdf.Term { return r.terms.Term(r.ids[column]) }

// AppendTerms appends the term of each column to dst.
func (r Row) AppendTerms(dst []rdf.Term) []rdf.Term { return r.terms.AppendTerms(dst, r.ids) }

// rowBatch holds rows back from a writer, so that their terms can be fetched from memory together.
type rowBatch struct {
	out results.Writer
	// all is the rows end to end.
	all     Row
	rows    int
	spelled []rdf.Term
}

func (b *rowBatch) add(row Row) error {
	const size = 32
	if b.rows == size || row.terms != b.all.terms {
		if err := b.flush(); err != nil {
			return err
		}
	}
	b.all, b.rows = Row{append(b.all.ids, row.ids...), row.terms}, b.rows+1
	return nil
}

func (b *rowBatch) flush() error {
	if b.rows == 0 {
		return nil
	}
	b.spelled = b.all.AppendTerms(b.spelled[:0])
	width := len(b.spelled) / b.rows
	for i := range b.rows {
		if err := b.out.Row(b.spelled[i*width : (i+1)*width]); err != nil {
			return err
		}
	}
	b.all.ids, b.rows = b.all.ids[:0], 0
	return nil
}
