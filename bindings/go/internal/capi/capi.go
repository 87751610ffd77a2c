// Package capi makes the C library's calls on Go's types. All of the module's cgo is here.
//
// Go's build cache does not notice a new C library. So the library's installer leaves its checksum
// here, in installed.go.
package capi

// #cgo pkg-config: oddcurve-static
// #include <oddcurve.h>
// #include <stdlib.h>
import "C"

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"runtime"
	"unsafe"
)

// Error is a status other than ODDCURVE_OK.
type Error int

// ErrUnknownScheme is the cause when a name is not in a table of schemes.
var ErrUnknownScheme = errors.New("oddcurve: unknown scheme")

func (e Error) Error() string {
	return "oddcurve: " + C.GoString(C.oddcurve_status_message(C.oddcurve_status(e)))
}

// Is makes ErrUnsupported match the standard library's.
func (e Error) Is(target error) bool {
	return e == ErrUnsupported && target == errors.ErrUnsupported
}

// Version returns the C library's version.
func Version() string { return C.GoString(C.oddcurve_version()) }

// Generate makes a key from the random bytes of source, or of crypto/rand if it is nil.
func Generate[K any](source io.Reader, fromRandom func([]byte) (K, error)) (key K, err error) {
	if source == nil {
		source = rand.Reader
	}
	random := make([]byte, C.ODDCURVE_RANDOM_SIZE)
	defer wipe(random)
	if _, err := io.ReadFull(source, random); err != nil {
		return key, fmt.Errorf("%w: %w", ErrNoRandomness, err)
	}
	return fromRandom(random)
}

func check(status C.oddcurve_status) error {
	if status == C.ODDCURVE_OK {
		return nil
	}
	return Error(status)
}

func start(bytes []byte) *C.uint8_t  { return (*C.uint8_t)(unsafe.SliceData(bytes)) }
func size[T any](items []T) C.size_t { return C.size_t(len(items)) }
func wipe(bytes []byte)              { C.oddcurve_wipe(unsafe.Pointer(start(bytes)), size(bytes)) }

// output returns the n bytes that call writes.
func output(n C.size_t, call func(*C.uint8_t, C.size_t) C.oddcurve_status) ([]byte, error) {
	bytes := make([]byte, n)
	if err := check(call(start(bytes), n)); err != nil {
		return nil, err
	}
	return bytes, nil
}

// encoding is output for the calls that fail only on an empty key, which gives nil.
func encoding(n C.size_t, call func(*C.uint8_t, C.size_t) C.oddcurve_status) []byte {
	bytes, err := output(n, call)
	if err != nil && err != ErrUninitialized {
		panic(err)
	}
	return bytes
}

// pinned lets a C structure point to the bytes.
func pinned(pinner *runtime.Pinner, bytes []byte) C.oddcurve_bytes {
	if len(bytes) == 0 {
		return C.oddcurve_bytes{}
	}
	pinner.Pin(&bytes[0])
	return C.oddcurve_bytes{data: start(bytes), len: size(bytes)}
}

func find[S any](schemes map[string]S, name string) (S, error) {
	scheme, found := schemes[name]
	if !found {
		return scheme, fmt.Errorf("%w %.20q", ErrUnknownScheme, name)
	}
	return scheme, nil
}

// A public holds a C key in an allocation of its own. As a field of another value, a 32-bit Go could
// align it less than C requires.
type public[K any] struct{ pointer *K }

// get returns the key. That of the zero value is empty.
func (p public[K]) get() *K {
	if p.pointer == nil {
		return new(K)
	}
	return p.pointer
}

// A secret holds a C key through a pointer that fmt cannot follow, whatever it is part of.
type secret[K any] struct{ pointer unsafe.Pointer }

type owned[K any] struct {
	key K
	// C's copy of the identity to which a user key points.
	identity unsafe.Pointer
}

// get returns the key. That of the zero value is empty.
func (s secret[K]) get() *K {
	if s.pointer == nil {
		return new(K)
	}
	return &(*owned[K])(s.pointer).key
}

// Wipe erases the key.
func (s secret[K]) Wipe() { (*owned[K])(s.pointer).wipe() }

func (o *owned[K]) wipe() {
	if o != nil {
		C.oddcurve_wipe(unsafe.Pointer(&o.key), C.size_t(unsafe.Sizeof(o.key)))
	}
}

// newSecret takes over identity, which may be nil. A call that is given the key keeps both alive.
func newSecret[K any](identity unsafe.Pointer, fill func(*K) C.oddcurve_status) (secret[K], error) {
	o := &owned[K]{identity: identity}
	runtime.SetFinalizer(o, func(o *owned[K]) {
		o.wipe()
		C.free(o.identity)
	})
	return secret[K]{unsafe.Pointer(o)}, check(fill(&o.key))
}
