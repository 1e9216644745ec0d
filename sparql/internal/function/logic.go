package function

// maybe returns a boolean, or an error if it is not ok.
func maybe(truth, ok bool) Value {
	if !ok {
		return Value{}
	}
	return Boolean(truth)
}

func not(v Value) Value {
	truth, ok := v.Truth()
	return maybe(!truth, ok)
}

// connective is || or &&, in which one decisive operand outweighs any errors.
func connective(decisive bool) Func {
	return func(_ *Context, args []Value) Value {
		allOK := true
		for _, arg := range args {
			truth, ok := arg.Truth()
			if ok && truth == decisive {
				return Boolean(decisive)
			}
			allOK = allOK && ok
		}
		return maybe(!decisive, allOK)
	}
}

func in(_ *Context, args []Value) Value { return isAmong(args[0], args[1:]) }

func isAmong(sought Value, members []Value) Value {
	allOK := true
	for _, member := range members {
		equal, ok := Equal(sought, member)
		if ok && equal {
			return Boolean(true)
		}
		allOK = allOK && ok
	}
	return maybe(false, allOK)
}

func choose(_ *Context, args []Value) Value {
	switch truth, ok := args[0].Truth(); {
	case !ok:
		return Value{}
	case truth:
		return args[1]
	}
	return args[2]
}

func coalesce(_ *Context, args []Value) Value {
	for _, arg := range args {
		if arg.IsBound() {
			return arg
		}
	}
	return Value{}
}
