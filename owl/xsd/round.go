package xsd

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
)

// Negate returns −v, or an unknown value if v is neither a number nor a duration.
func Negate(v Value) Value {
	switch {
	case v.IsDuration():
		return duration(v.kind, -int64(v.months), Negate(v.seconds()))
	case v.kind == KindRational:
		r := v.rat()
		return Value{kind: v.kind, text: r.Neg(r).String()}
	case !v.IsNumber():
		return Value{}
	case !v.isExact():
		return floating(-v.Float64(), v.kind)
	case v.within(-math.MaxInt64, math.MaxInt64):
		return Value{kind: v.kind, n: -v.n}
	case v.sign() < 0:
		return parseExact(v.digits()[1:], v.kind)
	}
	return parseExact("-"+v.digits(), v.kind)
}

// Abs returns |v|, or an unknown value if v is not a number.
func Abs(v Value) Value {
	switch {
	case !v.IsNumber():
		return Value{}
	case math.Signbit(v.Float64()):
		return Negate(v)
	}
	return v
}

// rounding reports whether a number goes up to the next whole one, given whether its
// floor is odd and how its fraction, which is not zero, compares with a half.
type rounding func(odd bool, toHalf int) bool

// Floor returns the greatest whole number not above x, of the same kind.
func (a Arithmetic) Floor(x Value) (Value, error) {
	if x.isFloating() {
		return floating(math.Floor(x.Float64()), x.kind), nil
	}
	return a.round(x, 0, func(bool, int) bool { return false })
}

// Ceiling returns the least whole number not below x, of the same kind.
func (a Arithmetic) Ceiling(x Value) (Value, error) {
	floor, err := a.Floor(Negate(x))
	return Negate(floor), err
}

// Round returns the whole number nearest to x, of the same kind. Halves go up,
// so that −2.5 gives −2.
func (a Arithmetic) Round(x Value) (Value, error) {
	return a.round(x, 0, func(_ bool, toHalf int) bool { return toHalf >= 0 })
}

// RoundHalfToEven rounds x to a whole number of places after the point, or if
// that is negative, before it.
func (a Arithmetic) RoundHalfToEven(x, places Value) (Value, error) {
	if places.identity().kind != KindInteger {
		return Value{}, nil
	}
	// No operand has more digits than this on either side of the point.
	most := float64(2*max(a.maxDigits(), doublePlaces) + len("-0."))
	return a.round(x, int(max(-most, min(places.Float64(), most))), func(odd bool, toHalf int) bool {
		return toHalf > 0 || toHalf == 0 && odd
	})
}

// doublePlaces is the most places that the exact value of a double has.
const doublePlaces = 1074

func (a Arithmetic) round(x Value, places int, up rounding) (Value, error) {
	switch {
	case !x.IsNumber():
		return Value{}, nil
	case x.isFloating() && places >= 0 && x.Float64() == math.Trunc(x.Float64()):
		return x, nil
	case x.isFloating():
		// XPath rounds a double's exact value.
		r := new(big.Rat).SetFloat64(x.Float64())
		if r == nil {
			return x, nil
		}
		rounded := Value{kind: KindRational, text: roundRat(r, places, up).String()}
		return floating(math.Copysign(rounded.promote(x.kind), x.Float64()), x.kind), nil
	case x.isExact() && x.places() <= places:
		return x, nil
	case a.isTooLong(x):
		return Value{}, a.tooLong()
	}
	if x.kind == KindDecimal && places >= 0 {
		if spare := x.places() - places - 2; spare > 0 {
			x.text = x.text[:len(x.text)-spare-1] + "1" // Beyond the next digit, it matters only that something follows.
		}
		if n, fits := x.shifted(x.places()); fits {
			return unshifted(roundSmall(n, int64(math.Pow10(x.places()-places)), up), places), nil
		}
	}
	return a.fromRat(roundRat(x.rat(), places, up), x.kind)
}

// roundSmall rounds n ÷ unit to a whole number.
func roundSmall(n, unit int64, up rounding) int64 {
	floor, rest := n/unit, n%unit
	if rest < 0 {
		floor, rest = floor-1, rest+unit
	}
	if rest != 0 && up(floor%2 != 0, cmp.Compare(2*rest, unit)) {
		floor++
	}
	return floor
}

// roundRat changes r and returns it.
func roundRat(r *big.Rat, places int, up rounding) *big.Rat {
	scale, _ := new(big.Rat).SetString("1e" + strconv.Itoa(places))
	r.Mul(r, scale)
	floor, rest := new(big.Int).DivMod(r.Num(), r.Denom(), new(big.Int))
	if rest.Sign() != 0 && up(floor.Bit(0) == 1, rest.Lsh(rest, 1).Cmp(r.Denom())) {
		floor.Add(floor, big.NewInt(1))
	}
	return r.Quo(r.SetInt(floor), scale)
}
