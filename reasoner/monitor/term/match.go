package term

import "slices"

// Binding is the value of one variable.
type Binding struct {
	Name  string
	Value Term
}

// Bindings are the values of variables, in the order in which they were first
// bound. Nothing here changes them in place, so they can be shared.
type Bindings []Binding

// Lookup returns the value of the variable with the given bare name.
func (b Bindings) Lookup(name string) (Term, bool) {
	if i := b.index(name); i >= 0 {
		return b[i].Value, true
	}
	return Term{}, false
}

func (b Bindings) index(name string) int {
	for i := range b {
		if b[i].Name == name {
			return i
		}
	}
	return -1
}

// Apply returns t with each bound ?x replaced by its value. A ??x stays, since it matches anything.
func (b Bindings) Apply(t Term) Term {
	if t.Kind == Variable {
		if value, ok := b.Lookup(t.Text); ok {
			return value
		}
	}
	if len(t.Args) > 0 {
		args := make([]Term, len(t.Args))
		for i, arg := range t.Args {
			args[i] = b.Apply(arg)
		}
		t.Args = args
	}
	return t
}

// Match reports whether value fits pattern, and returns b with what that binds.
// If it does not fit, or binds nothing new, the result is b itself.
//
// In the pattern, ? fits anything; ?x binds x once and must fit it afterwards;
// ??x fits anything and binds x anew. A variable used twice has one value.
// A variable in the value, as in the question price("apple", int P), is a
// blank: it fits anything and binds nothing. The empty text also fits an absent value.
func Match(pattern, value Term, b Bindings) (Bindings, bool) {
	return MatchAll([]Term{pattern}, []Term{value}, b)
}

// MatchAll is [Match] for several patterns at once, each with the value at its
// index: a transition's sender, receiver and content, say.
func MatchAll(patterns, values []Term, b Bindings) (Bindings, bool) {
	if len(patterns) != len(values) {
		return b, false
	}
	var room [8]Binding
	seen, ok := b.match(patterns, values, room[:0])
	if !ok {
		return b, false
	}
	return b.with(seen), true
}

// AppendMatch is [MatchAll] with nothing bound yet. It returns the bindings in room, which must be empty,
// so that it need not allocate. A variable that met only a blank has that as its value.
func AppendMatch(room Bindings, patterns, values []Term) (Bindings, bool) {
	if len(patterns) != len(values) {
		return nil, false
	}
	return Bindings(nil).match(patterns, values, room)
}

// match adds to seen the value that each variable meets.
func (b Bindings) match(patterns, values []Term, seen Bindings) (_ Bindings, ok bool) {
	for i := range patterns {
		switch pattern, value := &patterns[i], &values[i]; {
		case pattern.Kind == Any:
			ok = true
		case pattern.IsVariable():
			seen, ok = b.meet(pattern, *value, seen)
		case pattern.sameHead(value):
			seen, ok = b.match(pattern.Args, value.Args, seen)
		case value.Kind == Absent:
			ok = pattern.IsEmpty()
		default:
			ok = value.IsVariable()
		}
		if !ok {
			return nil, false
		}
	}
	return seen, true
}

func (b Bindings) meet(variable *Term, value Term, seen Bindings) (_ Bindings, ok bool) {
	if variable.Kind == Variable {
		if i := b.index(variable.Text); i >= 0 {
			if !agree(&b[i].Value, &value) {
				return nil, false
			}
			value = fill(b[i].Value, value)
		}
	}
	i := seen.index(variable.Text)
	if i < 0 {
		return append(seen, Binding{variable.Text, value}), true
	}
	if !agree(&seen[i].Value, &value) {
		return nil, false
	}
	seen[i].Value = fill(seen[i].Value, value)
	return seen, true
}

// agree reports whether two values are equal wherever neither has a blank.
func agree(t, u *Term) bool {
	if !t.sameHead(u) {
		return t.IsVariable() || u.IsVariable()
	}
	for i := range t.Args {
		if !agree(&t.Args[i], &u.Args[i]) {
			return false
		}
	}
	return true
}

// fill returns t with its blanks filled from u, which agrees with it.
func fill(t, u Term) Term {
	switch {
	case u.IsVariable() || t.IsGround():
		return t
	case t.IsVariable():
		return u
	}
	t.Args = slices.Clone(t.Args)
	for i := range t.Args {
		t.Args[i] = fill(t.Args[i], u.Args[i])
	}
	return t
}

// with returns b with the given values. A variable that met only a blank is left unbound.
func (b Bindings) with(seen Bindings) Bindings {
	shared := true
	for n := range seen {
		s := &seen[n]
		i, blank := b.index(s.Name), s.Value.IsVariable()
		if i < 0 && blank || i >= 0 && b[i].Value.Equal(s.Value) {
			continue
		}
		if shared {
			b, shared = append(make(Bindings, 0, len(b)+len(seen)-n), b...), false
		}
		switch {
		case i < 0:
			b = append(b, *s)
		case blank:
			b = slices.Delete(b, i, i+1)
		default:
			b[i] = *s
		}
	}
	return b
}
