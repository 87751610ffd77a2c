package capi

// #include <oddcurve.h>
import "C"

import (
	"cmp"
	"unsafe"
)

// A value is an element or a scalar, or else the failure that it came from.
type value[K any] struct {
	secret[K]
	err error
}

// Err returns that failure.
func (v value[K]) Err() error {
	if v.err == nil && v.pointer == nil {
		return ErrUninitialized
	}
	return v.err
}

// compute makes a value, unless an operand has failed with err.
func compute[K any](err error, fill func(*K) C.oddcurve_status) value[K] {
	if err != nil {
		return value[K]{err: err}
	}
	result, err := newSecret(nil, fill)
	return value[K]{result, err}
}

// inGroup is compute in the named group.
func inGroup[K any](name Group, err error, fill func(*K, C.oddcurve_group_scheme) C.oddcurve_status) value[K] {
	group, unknown := find(groupSchemes, string(name))
	return compute(cmp.Or(unknown, err), func(result *K) C.oddcurve_status { return fill(result, group) })
}

// ask returns what call answers, unless an operand has failed with err.
func ask(err error, call func(*C.int) C.oddcurve_status) (bool, error) {
	if err != nil {
		return false, err
	}
	var answer C.int
	err = check(call(&answer))
	return answer != 0, err
}

// encode returns the bytes that call writes, unless the value has failed.
func (v value[K]) encode(n C.size_t, call func(*C.uint8_t, C.size_t) C.oddcurve_status) ([]byte, error) {
	if v.err != nil {
		return nil, v.err
	}
	return output(n, call)
}

// sideBySide copies values for C, and gives the first failure among them. Call done afterwards.
func sideBySide[K any](count int, at func(i int) value[K]) (first *K, done func(), err error) {
	all := make([]K, count)
	for i := range all {
		all[i], err = *at(i).get(), cmp.Or(err, at(i).err)
	}
	first = unsafe.SliceData(all)
	return first, func() { C.oddcurve_wipe(unsafe.Pointer(first), size(all)*C.size_t(unsafe.Sizeof(*first))) }, err
}
