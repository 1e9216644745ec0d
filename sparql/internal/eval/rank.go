package eval

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/radix"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/sparql/internal/function"
)

const (
	// rankingBytes is about what it takes to rank one term.
	rankingBytes = 128
	// digitBytes is how much of a text one pass of the radix sort orders by.
	digitBytes = 4
	// maxSortPasses bounds the radix sort's recursion.
	maxSortPasses = 64
)

// family is a sort of term that has a text whose order, where it is strict, is that of the terms.
type family uint8

const (
	noFamily family = iota
	iris
	plainStrings
	numbers
)

// sortText returns a term's family, and its text in that.
func (r *Run) sortText(id rdf.ID) (family, string) {
	if r.Terms.Kind(id) == rdf.KindIRI {
		return iris, r.Terms.Term(id).Value
	}
	switch data := r.value(id).Data(); data.Kind() {
	case xsd.KindString:
		return plainStrings, data.String()
	case xsd.KindInteger, xsd.KindDecimal, xsd.KindDouble:
		// Adding zero makes the two zeros one. Flipping these bits orders doubles as unsigned numbers.
		if f := data.Float64() + 0; !math.IsNaN(f) {
			bits := math.Float64bits(f)
			bits ^= uint64(int64(bits)>>63) | 1<<63
			return numbers, string(binary.BigEndian.AppendUint64(make([]byte, 0, 8), bits))
		}
	}
	return noFamily, ""
}

// sortTexts returns a text for each term. They are all empty unless the terms are of one family, or unbound.
func (r *Run) sortTexts(terms []rdf.ID) []string {
	texts, common := make([]string, len(terms)), noFamily
	for i, id := range terms {
		if id == 0 {
			continue
		}
		own, text := r.sortText(id)
		if own == noFamily || common != noFamily && own != common || !r.alive() {
			clear(texts)
			break
		}
		texts[i], common = text, own
	}
	return texts
}

// rankTerms returns, for each term, how many different values ORDER BY puts before its own.
func (r *Run) rankTerms(terms []rdf.ID) []uint32 {
	scratch := r.newAccount("sorting")
	defer scratch.release()
	if !scratch.charge(rankingBytes * len(terms)) {
		return nil
	}
	k := ranker{run: r, terms: terms, texts: r.sortTexts(terms), ranks: make([]uint32, len(terms))}
	words := make([]uint64, len(terms))
	for i := range words {
		words[i] = uint64(i)
	}
	if len(words) > 0 {
		k.byText(words, 0, maxSortPasses)
	}
	return k.ranks
}

// ranker sorts terms by their texts, and compares values only where those do not decide.
// It works on words whose low halves ascend, and are the numbers of terms.
type ranker struct {
	run    *Run
	terms  []rdf.ID
	texts  []string
	ranks  []uint32
	next   uint32
	sorter radix.Sorter
}

// byText ranks terms whose texts agree up to an offset.
func (k *ranker) byText(words []uint64, offset, passes int) {
	if len(words) == 1 {
		k.ranks[uint32(words[0])] = k.next
		k.next++
		return
	}
	offset, longest := k.agreement(words, offset), 0
	for i, word := range words {
		text := k.texts[uint32(word)]
		words[i], longest = digit(text, offset)<<32|word&math.MaxUint32, max(longest, len(text))
	}
	if longest <= offset || passes == 0 || !k.run.alive() {
		k.byValue(words)
		return
	}
	k.sorter.ByHighHalf(words)
	for len(words) > 0 {
		n := 1
		for n < len(words) && words[n]>>32 == words[0]>>32 {
			n++
		}
		k.byText(words[:n], offset+digitBytes, passes-1)
		words = words[n:]
	}
}

// agreement moves an offset on, over what all the texts have in common from there.
func (k *ranker) agreement(words []uint64, offset int) int {
	rest := func(word uint64) string {
		text := k.texts[uint32(word)]
		return text[min(offset, len(text)):]
	}
	common := rest(words[0])
	for i := 1; i < len(words) && common != ""; i++ {
		if text := rest(words[i]); !strings.HasPrefix(text, common) {
			n := 0
			for n < len(text) && text[n] == common[n] {
				n++
			}
			common = common[:n]
		}
	}
	return offset + len(common)
}

// digit returns some bytes of a text, padded with zeros, as a number.
func digit(text string, offset int) (n uint64) {
	for i := offset; i < offset+digitBytes; i++ {
		if n <<= 8; i < len(text) {
			n |= uint64(text[i])
		}
	}
	return n
}

func (k *ranker) byValue(words []uint64) {
	values, order := make([]function.Value, len(words)), make([]uint32, len(words))
	for i := 0; i < len(words) && k.run.alive(); i++ {
		values[i], order[i] = k.run.value(k.terms[uint32(words[i])]), uint32(i)
	}
	compare := func(a, b uint32) int {
		if !k.run.alive() {
			return 0
		}
		return function.Order(values[a], values[b])
	}
	slices.SortFunc(order, compare)
	for place, i := range order {
		k.ranks[uint32(words[i])] = k.next
		if place+1 == len(order) || compare(i, order[place+1]) != 0 {
			k.next++
		}
	}
}
