package capi

// #include <oddcurve.h>
import "C"

import (
	"cmp"
	"runtime"
)

// Group is the name of an oddcurve_group_scheme.
type Group string

// UniformSize is the number of uniform bytes that make a scalar.
const UniformSize = C.ODDCURVE_UNIFORM_SIZE

// Element is oddcurve_element.
type Element struct{ value[C.oddcurve_element] }

// Identity is oddcurve_element_identity.
func (g Group) Identity() Element {
	return Element{inGroup(g, nil, func(out *C.oddcurve_element, group C.oddcurve_group_scheme) status {
		return C.oddcurve_element_identity(out, group)
	})}
}

// Generator is oddcurve_element_generator.
func (g Group) Generator() Element {
	return Element{inGroup(g, nil, func(out *C.oddcurve_element, group C.oddcurve_group_scheme) status {
		return C.oddcurve_element_generator(out, group)
	})}
}

// Decode is oddcurve_element_from_bytes.
func (g Group) Decode(bytes []byte) Element {
	return Element{inGroup(g, nil, func(out *C.oddcurve_element, group C.oddcurve_group_scheme) status {
		return C.oddcurve_element_from_bytes(out, group, start(bytes), size(bytes))
	})}
}

// DecodeNonIdentity is oddcurve_element_from_bytes_non_identity.
func (g Group) DecodeNonIdentity(bytes []byte) Element {
	return Element{inGroup(g, nil, func(out *C.oddcurve_element, group C.oddcurve_group_scheme) status {
		return C.oddcurve_element_from_bytes_non_identity(out, group, start(bytes), size(bytes))
	})}
}

// Derive is oddcurve_element_from_uniform.
func (g Group) Derive(bytes []byte) Element {
	return Element{inGroup(g, nil, func(out *C.oddcurve_element, group C.oddcurve_group_scheme) status {
		return C.oddcurve_element_from_uniform(out, group, start(bytes), size(bytes))
	})}
}

// Hash is oddcurve_element_hash.
func (g Group) Hash(domain, data []byte) Element {
	return Element{inGroup(g, nil, func(out *C.oddcurve_element, group C.oddcurve_group_scheme) status {
		return C.oddcurve_element_hash(out, group, start(domain), size(domain), start(data), size(data))
	})}
}

// MulBase is oddcurve_element_mul_base.
func (g Group) MulBase(k Scalar) Element {
	return Element{inGroup(g, k.err, func(out *C.oddcurve_element, group C.oddcurve_group_scheme) status {
		return C.oddcurve_element_mul_base(out, group, k.get())
	})}
}

// HashMessage is oddcurve_element_hash_message.
func (g Group) HashMessage(data []byte, options *Options) Element {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	return Element{inGroup(g, nil, func(out *C.oddcurve_element, group C.oddcurve_group_scheme) status {
		return C.oddcurve_element_hash_message(out, group, start(data), size(data), options.pin(&pinner))
	})}
}

// Failed is the element that stands for a failure.
func Failed(err error) Element { return Element{value[C.oddcurve_element]{err: err}} }

// Sum is oddcurve_element_multiscalar_mul, or its _vartime form.
func (g Group) Sum(count int, element func(i int) Element, scalar func(i int) Scalar, vartime bool) Element {
	p, wipeElements, errP := sideBySide(count, func(i int) value[C.oddcurve_element] { return element(i).value })
	defer wipeElements()
	k, wipeScalars, errK := sideBySide(count, func(i int) value[C.oddcurve_scalar] { return scalar(i).value })
	defer wipeScalars()
	return Element{inGroup(g, cmp.Or(errP, errK), func(out *C.oddcurve_element, group C.oddcurve_group_scheme) status {
		if vartime {
			return C.oddcurve_element_multiscalar_mul_vartime(out, group, p, k, C.size_t(count))
		}
		return C.oddcurve_element_multiscalar_mul(out, group, p, k, C.size_t(count))
	})}
}

// Add is oddcurve_element_add.
func (a Element) Add(b Element) Element {
	return Element{compute(cmp.Or(a.err, b.err), func(out *C.oddcurve_element) status {
		return C.oddcurve_element_add(out, a.get(), b.get())
	})}
}

// Sub is oddcurve_element_sub.
func (a Element) Sub(b Element) Element {
	return Element{compute(cmp.Or(a.err, b.err), func(out *C.oddcurve_element) status {
		return C.oddcurve_element_sub(out, a.get(), b.get())
	})}
}

// Mul is oddcurve_element_mul.
func (a Element) Mul(b Scalar) Element {
	return Element{compute(cmp.Or(a.err, b.err), func(out *C.oddcurve_element) status {
		return C.oddcurve_element_mul(out, a.get(), b.get())
	})}
}

// Negate is oddcurve_element_negate.
func (a Element) Negate() Element {
	return Element{compute(a.err, func(out *C.oddcurve_element) status {
		return C.oddcurve_element_negate(out, a.get())
	})}
}

// Double is oddcurve_element_double.
func (a Element) Double() Element {
	return Element{compute(a.err, func(out *C.oddcurve_element) status {
		return C.oddcurve_element_double(out, a.get())
	})}
}

// Bytes is oddcurve_element_to_bytes.
func (a Element) Bytes() ([]byte, error) {
	return a.encode(C.ODDCURVE_ELEMENT_SIZE, func(out *C.uint8_t, n C.size_t) status {
		return C.oddcurve_element_to_bytes(out, n, a.get())
	})
}

// Equal is oddcurve_element_equal.
func (a Element) Equal(b Element) (bool, error) {
	return ask(cmp.Or(a.err, b.err), func(answer *C.int) status {
		return C.oddcurve_element_equal(answer, a.get(), b.get())
	})
}

// IsIdentity is oddcurve_element_is_identity.
func (a Element) IsIdentity() (bool, error) {
	return ask(a.err, func(answer *C.int) status { return C.oddcurve_element_is_identity(answer, a.get()) })
}

// A chunkOfElements has the arguments that the batches of elements share.
type chunkOfElements struct {
	out      *C.uint8_t
	n, count C.size_t
	verdicts *status
	group    C.oddcurve_group_scheme
	items    *C.oddcurve_bytes
}

func (g Group) batch(items [][]byte, err error, call func(chunkOfElements) status) ([][]byte, []error) {
	const n = C.ODDCURVE_ELEMENT_SIZE
	group, unknown := find(groupSchemes, string(g))
	if err := cmp.Or(unknown, err); err != nil {
		return make([][]byte, len(items)), Refuse(len(items), err)
	}
	results := slots(len(items), n)
	return onlyGood(results, judge(len(items), func(pinner *runtime.Pinner, verdicts []status, low, high int) status {
		count := size(verdicts)
		return call(chunkOfElements{start(results[low]), count * n, count, &verdicts[0], group, pinnedAll(pinner, items[low:high])})
	}))
}

// MulBatch is oddcurve_element_mul_batch.
func (g Group) MulBatch(k Scalar, elements [][]byte) ([][]byte, []error) {
	return g.batch(elements, k.err, func(c chunkOfElements) status {
		return C.oddcurve_element_mul_batch(c.out, c.n, c.verdicts, c.group, k.get(), c.items, c.count, 0)
	})
}

// HashBatch is oddcurve_element_hash_batch.
func (g Group) HashBatch(domain []byte, data [][]byte) ([][]byte, []error) {
	return g.batch(data, nil, func(c chunkOfElements) status {
		return C.oddcurve_element_hash_batch(c.out, c.n, c.verdicts, c.group, start(domain), size(domain), c.items, c.count, 0)
	})
}

// DeriveBatch is oddcurve_element_from_uniform_batch.
func (g Group) DeriveBatch(uniform [][]byte) ([][]byte, []error) {
	return g.batch(uniform, nil, func(c chunkOfElements) status {
		return C.oddcurve_element_from_uniform_batch(c.out, c.n, c.verdicts, c.group, c.items, c.count, 0)
	})
}
