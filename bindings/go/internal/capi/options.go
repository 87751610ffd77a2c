package capi

// #include <oddcurve.h>
import "C"

import (
	"runtime"
	"unsafe"
)

// Options is oddcurve_options. It may be nil.
type Options struct {
	Mode, Rules             uint32
	HashName, Context, Seed []byte
}

func (o *Options) pin(pinner *runtime.Pinner) *C.oddcurve_options {
	if o == nil {
		return nil
	}
	name, context, seed := pinned(pinner, o.HashName), pinned(pinner, o.Context), pinned(pinner, o.Seed)
	return &C.oddcurve_options{
		mode:          C.uint32_t(o.Mode),
		rules:         C.uint32_t(o.Rules),
		hash_name:     (*C.char)(unsafe.Pointer(name.data)),
		hash_name_len: name.len,
		context:       context.data,
		context_len:   context.len,
		seed:          seed.data,
		seed_len:      seed.len,
	}
}
