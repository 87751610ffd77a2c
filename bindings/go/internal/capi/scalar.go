package capi

// #include <oddcurve.h>
import "C"

import "cmp"

// Scalar is oddcurve_scalar.
type Scalar struct{ value[C.oddcurve_scalar] }

// Integer is oddcurve_scalar_from_integer.
func (g Group) Integer(n uint64) Scalar {
	return Scalar{inGroup(g, nil, func(out *C.oddcurve_scalar, group C.oddcurve_group_scheme) status {
		return C.oddcurve_scalar_from_integer(out, group, C.uint64_t(n))
	})}
}

// DecodeScalar is oddcurve_scalar_from_bytes.
func (g Group) DecodeScalar(bytes []byte) Scalar {
	return Scalar{inGroup(g, nil, func(out *C.oddcurve_scalar, group C.oddcurve_group_scheme) status {
		return C.oddcurve_scalar_from_bytes(out, group, start(bytes), size(bytes))
	})}
}

// ReduceScalar is oddcurve_scalar_from_bytes_reduced.
func (g Group) ReduceScalar(bytes []byte) Scalar {
	return Scalar{inGroup(g, nil, func(out *C.oddcurve_scalar, group C.oddcurve_group_scheme) status {
		return C.oddcurve_scalar_from_bytes_reduced(out, group, start(bytes), size(bytes))
	})}
}

// UniformScalar is oddcurve_scalar_from_uniform.
func (g Group) UniformScalar(bytes []byte) Scalar {
	return Scalar{inGroup(g, nil, func(out *C.oddcurve_scalar, group C.oddcurve_group_scheme) status {
		return C.oddcurve_scalar_from_uniform(out, group, start(bytes), size(bytes))
	})}
}

// HashScalar is oddcurve_scalar_hash.
func (g Group) HashScalar(domain, data []byte) Scalar {
	return Scalar{inGroup(g, nil, func(out *C.oddcurve_scalar, group C.oddcurve_group_scheme) status {
		return C.oddcurve_scalar_hash(out, group, start(domain), size(domain), start(data), size(data))
	})}
}

// Add is oddcurve_scalar_add.
func (a Scalar) Add(b Scalar) Scalar {
	return Scalar{compute(cmp.Or(a.err, b.err), func(out *C.oddcurve_scalar) status {
		return C.oddcurve_scalar_add(out, a.get(), b.get())
	})}
}

// Sub is oddcurve_scalar_sub.
func (a Scalar) Sub(b Scalar) Scalar {
	return Scalar{compute(cmp.Or(a.err, b.err), func(out *C.oddcurve_scalar) status {
		return C.oddcurve_scalar_sub(out, a.get(), b.get())
	})}
}

// Mul is oddcurve_scalar_mul.
func (a Scalar) Mul(b Scalar) Scalar {
	return Scalar{compute(cmp.Or(a.err, b.err), func(out *C.oddcurve_scalar) status {
		return C.oddcurve_scalar_mul(out, a.get(), b.get())
	})}
}

// Negate is oddcurve_scalar_negate.
func (a Scalar) Negate() Scalar {
	return Scalar{compute(a.err, func(out *C.oddcurve_scalar) status {
		return C.oddcurve_scalar_negate(out, a.get())
	})}
}

// Invert is oddcurve_scalar_invert.
func (a Scalar) Invert() Scalar {
	return Scalar{compute(a.err, func(out *C.oddcurve_scalar) status {
		return C.oddcurve_scalar_invert(out, a.get())
	})}
}

// Bytes is oddcurve_scalar_to_bytes.
func (a Scalar) Bytes() ([]byte, error) {
	return a.encode(C.ODDCURVE_SCALAR_SIZE, func(out *C.uint8_t, n C.size_t) status {
		return C.oddcurve_scalar_to_bytes(out, n, a.get())
	})
}

// Equal is oddcurve_scalar_equal.
func (a Scalar) Equal(b Scalar) (bool, error) {
	return ask(cmp.Or(a.err, b.err), func(answer *C.int) status {
		return C.oddcurve_scalar_equal(answer, a.get(), b.get())
	})
}

// IsZero is oddcurve_scalar_is_zero.
func (a Scalar) IsZero() (bool, error) {
	return ask(a.err, func(answer *C.int) status { return C.oddcurve_scalar_is_zero(answer, a.get()) })
}
