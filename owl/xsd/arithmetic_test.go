package xsd_test

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
)

type operation = func(x, y xsd.Value) (xsd.Value, error)

func operations(a xsd.Arithmetic) map[string]operation {
	return map[string]operation{
		"+": a.Add, "-": a.Subtract, "*": a.Multiply, "/": a.Divide, "idiv": a.IntegerDivide, "mod": a.Mod, "pow": a.Pow,
		"even":    a.RoundHalfToEven,
		"floor":   func(x, _ xsd.Value) (xsd.Value, error) { return a.Floor(x) },
		"ceiling": func(x, _ xsd.Value) (xsd.Value, error) { return a.Ceiling(x) },
		"round":   func(x, _ xsd.Value) (xsd.Value, error) { return a.Round(x) },
		"abs":     func(x, _ xsd.Value) (xsd.Value, error) { return xsd.Abs(x), nil },
	}
}

func TestArithmetic(t *testing.T) {
	// Each line is two operands around an operator, and the result; "?" is unknown.
	for line := range strings.Lines(`1 + 2^int 3
		1 + 2.0 3.0
		0.1 + 0.2 0.3
		1 + 1^float 2^float
		1^float + 1e0 2e0
		16777216^float + 1 16777216^float
		1 + 1^string ?
		true + 1 ?
		6 / 3 2.0
		10.0 / 3.0 3.333333333333333333333333333333333
		2 / 3 0.6666666666666666666666666666666667
		1 / 1125899906842624 0.00000000000000088817841970012523233890533447265625
		1 / 0 ?
		1 / 0.0 ?
		1 / 0e0 INF^double
		-3.5 idiv 3 -1
		3.1e1 idiv 6 5
		-1e0 idiv 6 0
		1e0 idiv 0 ?
		INF^double idiv 2 ?
		-7 mod 2 -1
		4.5 mod 1.2 0.9
		1.23e2 mod 0.6e1 3e0
		1 mod 0 ?
		2 pow 64 18446744073709551616
		2 pow -2 0.25
		1.5 pow 2.0 2.25
		0 pow 0 1
		0 pow -1 ?
		-1 pow 9223372036854775807 -1
		4 pow 0.5 2e0
		-2.5 round 0 -2.0
		2.5e0 round 0 3e0
		-0.4e0 round 0 -0e0
		0.49999999999999994e0 round 0 0e0
		1e308 round 0 1e308
		5e-324 round 0 0e0
		-0.5e0 ceiling 0 -0e0
		-10.5^float floor 0 -11^float
		3.567812e3 even 2 3567.81e0
		4.7564e-3 even 2 0e0
		150.015^float even 2 150.01^float
		35612.25 even -2 35600.0
		250 even -2 200
		7 even -99999999999999999999 0
		0.75 even 99999999999999999999 0.75
		1.5 even 0.5 ?
		-0e0 abs 0 0e0
		a^string round 0 ?`) {
		f := strings.Fields(line)
		var want xsd.Value
		if f[3] != "?" {
			want = value(f[3])
		}
		if got, err := operations(xsd.Arithmetic{})[f[1]](value(f[0]), value(f[2])); got != want || err != nil {
			t.Errorf("%v: got %v of kind %d, error %v", f, got, got.Kind(), err)
		}
	}
}

func randomExact(r *rand.Rand) string {
	digits := func(n int) string {
		alphabet, text := []string{"0123456789", "05", "09"}[r.IntN(3)], make([]byte, n)
		for i := range text {
			text[i] = alphabet[r.IntN(len(alphabet))]
		}
		return string(text)
	}
	sign := []string{"", "-"}[r.IntN(2)]
	switch r.IntN(5) {
	case 0:
		return sign + []string{"0", "1", "2", "3037000500", "9223372036854775807", "9223372036854775808"}[r.IntN(6)]
	case 1:
		return sign + digits(1+r.IntN(22))
	case 2:
		return sign + digits(1) + "." + digits(1+r.IntN(3))
	}
	return sign + digits(1+r.IntN(22)) + "." + digits(1+r.IntN(22))
}

func rational(text string) *big.Rat {
	r, _ := new(big.Rat).SetString(text)
	return r
}

func floor(x *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom())) }

// exactResults computes with fractions what each operation should give.
func exactResults(x, y *big.Rat) map[string]*big.Rat {
	z := func() *big.Rat { return new(big.Rat) }
	want := map[string]*big.Rat{
		"+": z().Add(x, y), "-": z().Sub(x, y), "*": z().Mul(x, y), "abs": z().Abs(x),
		"floor": floor(x), "ceiling": z().Neg(floor(z().Neg(x))), "round": floor(z().Add(x, big.NewRat(1, 2))),
	}
	if y.Sign() != 0 {
		q := z().Quo(x, y)
		whole := z().SetInt(new(big.Int).Quo(q.Num(), q.Denom()))
		want["/"], want["idiv"], want["mod"] = q, whole, z().Sub(x, z().Mul(whole, y))
	}
	return want
}

func TestExactArithmeticAgreesWithFractions(t *testing.T) {
	r, ops := rand.New(rand.NewPCG(1, 2)), operations(xsd.Arithmetic{})
	for range 5000 {
		a, b := randomExact(r), randomExact(r)
		x, y := value(a), value(b)
		if order, ok := xsd.Compare(x, y); !ok || order != rational(a).Cmp(rational(b)) {
			t.Fatalf("Compare(%s, %s) = %d, %v", a, b, order, ok)
		}
		for name, want := range exactResults(rational(a), rational(b)) {
			got, err := ops[name](x, y)
			if err != nil || !got.IsNumber() {
				t.Fatalf("%s %s %s: %v", a, name, b, err)
			}
			tolerance := new(big.Rat)
			if _, ends := want.FloatPrec(); !ends {
				tolerance.Mul(tolerance.Abs(want), rational("5e-34"))
			}
			if miss := new(big.Rat).Sub(rational(got.String()), want); miss.Abs(miss).Cmp(tolerance) > 0 {
				t.Fatalf("%s %s %s = %v, want %s", a, name, b, got, want.FloatString(50))
			}
		}
	}
}

func TestSmallQuotientsAgreeWithLargeOnes(t *testing.T) {
	r, a := rand.New(rand.NewPCG(5, 6)), xsd.Arithmetic{}
	operands := []int64{math.MinInt64, math.MaxInt64, math.MaxInt64 - 1, 1 << 62, 5 * 5 * 5 * 5 * 5 * 5 * 5, 1e18, 999_999_999_999_999_999, 1, -1, 3, 7}
	for range 60 {
		operands = append(operands, int64(r.Uint64())>>r.IntN(64)|1)
	}
	enlarged := func(n int64) xsd.Value {
		return xsd.Parse(xsd.Integer(n).String()+strings.Repeat("0", 20), xsd.KindInteger.Datatype())
	}
	for _, p := range operands {
		for _, q := range operands {
			got, _ := a.Divide(xsd.Integer(p), xsd.Integer(q))
			if want, err := a.Divide(enlarged(p), enlarged(q)); got != want || err != nil {
				t.Fatalf("%d ÷ %d = %v, want %v (%v)", p, q, got, want, err)
			}
		}
	}
}

func TestRoundHalfToEvenAgreesWithFractions(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		a, places := randomExact(r), xsd.Integer(r.Int64N(7)-3)
		scale := rational("1e" + places.String())
		raised := new(big.Rat).Mul(rational(a), scale)
		want := floor(raised.Add(raised, big.NewRat(1, 2)))
		if raised.IsInt() && want.Num().Bit(0) == 1 {
			want.Sub(want, big.NewRat(1, 1))
		}
		got, err := xsd.Arithmetic{}.RoundHalfToEven(value(a), places)
		if err != nil || rational(got.String()).Cmp(want.Quo(want, scale)) != 0 {
			t.Fatalf("%s to %v places = %v, %v; want %s", a, places, got, err, want.FloatString(3))
		}
	}
}

func TestMaxDigits(t *testing.T) {
	ops, largest := operations(xsd.Arithmetic{}), strings.Repeat("9", xsd.DefaultMaxDigits)
	if got, err := ops["-"](value(largest), xsd.Integer(1)); err != nil || got != value(largest[1:]+"8") {
		t.Errorf("a number at the limit gave %.20s…, %v", got, err)
	}
	for _, c := range [][3]string{
		{largest, "+", "1"},
		{largest, "*", largest},
		{largest, "/", "0.1"},
		{largest, "idiv", "0.1"},
		{strings.Repeat(largest, 1000), "*", "1"},
		{"10", "pow", "1000"},
		{"0.1", "pow", "1001"},
		{"9", "pow", "999999999999999999"},
		{"9", "pow", largest},
	} {
		_, err := ops[c[1]](value(c[0]), value(c[2]))
		if limit, ok := errors.AsType[*rdf.LimitError](err); !ok || limit.Limit != "max-digits" {
			t.Errorf("%.20s %s %.20s: error %v, want the limit", c[0], c[1], c[2], err)
		}
	}
	if got, err := (xsd.Arithmetic{MaxDigits: 1001}).Pow(xsd.Integer(10), xsd.Integer(1000)); err != nil || len(got.String()) != 1001 {
		t.Errorf("a raised limit gave %.20s…, %v", got, err)
	}
	if got, err := ops["pow"](value("1.005"), xsd.Integer(600)); err != nil || !strings.HasPrefix(got.String(), "19.9359") {
		t.Errorf("a long fraction gave %.20s…, %v; want it rounded", got, err)
	}
}
