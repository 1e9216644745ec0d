package xsd

import (
	"cmp"
	"math"
	"math/big"
	"strconv"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// DefaultMaxDigits is the default of [Arithmetic.MaxDigits].
const DefaultMaxDigits = 1000

// quotientDigits is where a quotient that never ends is rounded, as in IEEE 754's decimal128.
const quotientDigits = 34

// Arithmetic computes as XPath does, in the wider of its operands' types:
// integer, decimal, rational, float, double. Where XPath has no result, as for an
// operand of the wrong type, the result is of [KindUnknown]. An error is an
// [*rdf.LimitError] or [ErrOutOfRange].
//
// See https://www.w3.org/TR/xpath-functions-31/#op.numeric.
type Arithmetic struct {
	// MaxDigits bounds the cost of integers and decimals. A result with more
	// digits before the point, or more zeros after it, is an error; a longer
	// fraction is rounded. Zero means [DefaultMaxDigits].
	MaxDigits int
}

// operator is one operation in each representation of numbers.
type operator struct {
	// small may decline, if the result does not fit or needs a fraction.
	small func(x, y int64) (int64, bool)
	// degree is the power of k by which the result grows if both operands are multiplied by k.
	degree   int
	quotient bool
	exact    func(result, x, y *big.Rat) *big.Rat
	floating func(x, y float64) float64
}

// Add returns x + y.
func (a Arithmetic) Add(x, y Value) (Value, error) {
	return a.apply(x, y, operator{
		small:    func(x, y int64) (int64, bool) { return x + y, (x+y > x) == (y > 0) },
		degree:   1,
		exact:    (*big.Rat).Add,
		floating: func(x, y float64) float64 { return x + y },
	})
}

// Subtract returns x − y.
func (a Arithmetic) Subtract(x, y Value) (Value, error) { return a.Add(x, Negate(y)) }

// Multiply returns x × y.
func (a Arithmetic) Multiply(x, y Value) (Value, error) {
	return a.apply(x, y, operator{
		small:    func(x, y int64) (int64, bool) { return x * y, math.Abs(float64(x)*float64(y)) < 1<<62 },
		degree:   2,
		exact:    (*big.Rat).Mul,
		floating: func(x, y float64) float64 { return x * y },
	})
}

// Divide returns x ÷ y, which for integers is a decimal. One that never ends is
// rounded to 34 digits, or to a whole number if that has more.
func (a Arithmetic) Divide(x, y Value) (Value, error) {
	if dividesByZero(x, y) {
		return Value{}, nil
	}
	if x.kind == KindInteger {
		x.kind = KindDecimal
	}
	return a.apply(x, y, operator{
		small:    func(x, y int64) (int64, bool) { return x / y, x%y == 0 && x != math.MinInt64 },
		quotient: true,
		exact:    (*big.Rat).Quo,
		floating: func(x, y float64) float64 { return x / y },
	})
}

// dividesByZero is false for floats and doubles, which have infinities.
func dividesByZero(x, y Value) bool { return !x.isFloating() && y.identity() == Integer(0) }

// IntegerDivide returns the integer x ÷ y, rounded toward zero.
func (a Arithmetic) IntegerDivide(x, y Value) (Value, error) {
	if Equal(y, Integer(0)) {
		return Value{}, nil
	}
	q, err := a.apply(x, y, operator{
		small:    func(x, y int64) (int64, bool) { return x / y, x != math.MinInt64 },
		exact:    wholeQuotient,
		floating: func(x, y float64) float64 { return x / y },
	})
	if !q.isFloating() {
		return q.identity(), err
	}
	return parseExact(strconv.FormatFloat(math.Trunc(q.Float64()), 'f', 0, 64), KindInteger), nil
}

func wholeQuotient(z, x, y *big.Rat) *big.Rat {
	z.Quo(x, y)
	return z.SetInt(new(big.Int).Quo(z.Num(), z.Denom()))
}

// Mod returns the remainder of x ÷ y, which has the sign of x.
func (a Arithmetic) Mod(x, y Value) (Value, error) {
	if dividesByZero(x, y) {
		return Value{}, nil
	}
	return a.apply(x, y, operator{
		small:    func(x, y int64) (int64, bool) { return x % y, true },
		degree:   1,
		exact:    func(z, x, y *big.Rat) *big.Rat { return z.Sub(x, z.Mul(wholeQuotient(z, x, y), y)) },
		floating: math.Mod,
	})
}

// Pow returns x to the power y. It is a double if x is a float or double, or
// y is no whole number, and else exact.
func (a Arithmetic) Pow(x, y Value) (Value, error) {
	switch y = y.identity(); {
	case !x.IsNumber() || !y.IsNumber():
		return Value{}, nil
	case x.isFloating() || y.kind != KindInteger:
		return Double(math.Pow(x.Float64(), y.Float64())), nil
	case !y.within(-math.MaxInt64, math.MaxInt64):
		return Value{}, a.tooLong()
	}
	power, err := Integer(1).As(x.kind), error(nil)
	for n := max(y.n, -y.n); n > 0 && err == nil; n /= 2 {
		if n%2 == 1 {
			power, err = a.Multiply(power, x)
		}
		if n > 1 && err == nil {
			x, err = a.Multiply(x, x)
		}
	}
	switch {
	case err != nil:
		return Value{}, err
	case y.n < 0:
		return a.Divide(Integer(1), power)
	}
	return power, nil
}

func (a Arithmetic) apply(x, y Value, op operator) (Value, error) {
	kind := max(x.kind, y.kind)
	switch {
	case !x.IsNumber() || !y.IsNumber():
		return Value{}, nil
	case kind >= KindFloat:
		return floating(op.floating(x.promote(kind), y.promote(kind)), kind), nil
	case x.isSmall() && y.isSmall():
		if n, ok := op.small(x.n, y.n); ok {
			return Value{kind: kind, n: n}, nil
		}
	case kind == KindDecimal && a.maxDigits() >= 2*shortDigits:
		// Prices and measures are short: as whole numbers of some small unit, they need no fractions.
		places := max(x.places(), y.places())
		p, pFits := x.shifted(places)
		q, qFits := y.shifted(places)
		if pFits && qFits {
			if n, ok := op.small(p, q); ok {
				return unshifted(n, places*op.degree), nil
			}
			if op.degree == 0 {
				x, y = Integer(p), Integer(q)
			}
		}
	}
	if op.quotient && kind == KindDecimal && x.isSmall() && y.isSmall() && a.maxDigits() >= smallQuotientDigits {
		return smallQuotient(x.n, y.n), nil
	}
	if a.isTooLong(x) || a.isTooLong(y) {
		return Value{}, a.tooLong()
	}
	return a.fromRat(op.exact(new(big.Rat), x.rat(), y.rat()), kind)
}

// isTooLong refuses an operand that is longer than any result may be.
func (a Arithmetic) isTooLong(v Value) bool { return len(v.text) > len("-0.")+2*a.maxDigits() }

// maxDigits stays within the places that [big.Rat] reads.
func (a Arithmetic) maxDigits() int {
	const most = 400_000
	return min(cmp.Or(max(a.MaxDigits, 0), DefaultMaxDigits), most)
}

func (a Arithmetic) tooLong() error {
	return &rdf.LimitError{Limit: "max-digits", Max: int64(a.maxDigits()), Detail: "a computed number has too many digits"}
}
