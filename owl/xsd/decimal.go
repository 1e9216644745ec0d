package xsd

import (
	"bytes"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// places counts a decimal's digits after the point.
func (v Value) places() int {
	_, fraction, _ := strings.Cut(v.text, ".")
	return len(fraction)
}

// shifted returns a decimal with its point moved right, by no fewer places than it has.
func (v Value) shifted(places int) (n int64, fits bool) {
	const tenthOfLargest = math.MaxInt64/10 - 1
	n = v.n
	for _, c := range []byte(v.text) {
		if n > tenthOfLargest {
			return 0, false
		}
		if c >= '0' {
			n = n*10 + int64(c-'0')
		}
	}
	for range places - v.places() {
		if n > tenthOfLargest || n < -tenthOfLargest {
			return 0, false
		}
		n *= 10
	}
	if strings.HasPrefix(v.text, "-") {
		n = -n
	}
	return n, places <= shortDigits
}

// unshifted returns the decimal n with its point moved left.
func unshifted(n int64, places int) Value {
	for ; places > 0 && n%10 == 0; places-- {
		n /= 10
	}
	if places == 0 {
		return Value{kind: KindDecimal, n: n}
	}
	digits, negative := cutSign(strconv.FormatInt(n, 10))
	digits = strings.Repeat("0", max(0, places+1-len(digits))) + digits
	point, sign := len(digits)-places, ""
	if negative {
		sign = "-"
	}
	return Value{kind: KindDecimal, text: sign + digits[:point] + "." + digits[point:]}
}

func magnitude(n int64) uint64 { return uint64(max(n, -n)) }

// ends reports whether p ÷ q has finitely many digits.
func ends(p, q int64) bool {
	rest := magnitude(q) >> bits.TrailingZeros64(magnitude(q))
	for rest%5 == 0 {
		rest /= 5
	}
	return magnitude(p)%rest == 0
}

// smallQuotientDigits bounds the digits of a quotient of two int64: 19 before the point, and 63 after it.
const smallQuotientDigits = 19 + 63

// smallQuotient returns p ÷ q by long division, rounded to quotientDigits if it never ends.
func smallQuotient(p, q int64) Value {
	const chunk = 1e18
	divisor, endless := magnitude(q), !ends(p, q)
	digits := strconv.AppendUint(append(make([]byte, 0, 128), '0'), magnitude(p)/divisor, 10) // The zero takes a carry.
	point := len(digits)
	for rest := magnitude(p) % divisor; rest != 0 && (!endless || len(bytes.TrimLeft(digits, "0")) <= quotientDigits); {
		var next uint64
		high, low := bits.Mul64(rest, chunk)
		next, rest = bits.Div64(high, low, divisor)
		at := len(digits)
		digits = slices.Delete(strconv.AppendUint(digits, chunk+next, 10), at, at+1) // The 1 kept the zeros after it.
	}
	if endless {
		digits = roundDigits(digits, len(digits)-len(bytes.TrimLeft(digits, "0"))+quotientDigits)
	}
	digits = slices.Insert(digits, point, '.')
	if (p < 0) != (q < 0) {
		digits = slices.Insert(digits, 0, '-')
	}
	return parseExact(string(digits), KindDecimal)
}

// roundDigits keeps the first n of more digits, with halves going up. They must not all be nines.
func roundDigits(digits []byte, n int) []byte {
	if last := n - 1; digits[n] >= '5' {
		for ; digits[last] == '9'; last-- {
			digits[last] = '0'
		}
		digits[last]++
	}
	return digits[:n]
}

// fromRat returns a fraction as an integer, decimal or rational, within the limit on digits.
func (a Arithmetic) fromRat(r *big.Rat, kind Kind) (Value, error) {
	limit := a.maxDigits()
	above, _ := cutSign(r.Num().String())
	below := r.Denom().String()
	if kind == KindRational {
		if max(len(above), len(below)) > limit {
			return Value{}, a.tooLong()
		}
		return Value{kind: kind, text: r.String()}, nil
	}
	// whole counts the digits before the point or, if negative, the zeros after it.
	whole := len(above) - len(below)
	if strings.TrimRight(above, "0") >= strings.TrimRight(below, "0") {
		whole++
	}
	if whole > limit || whole <= -limit {
		return Value{}, a.tooLong()
	}
	places, ends := r.FloatPrec()
	if !ends {
		places = max(0, quotientDigits-whole)
	}
	v := parseExact(r.FloatString(min(places, limit-whole)), KindDecimal)
	v.kind = kind
	return v, nil
}
