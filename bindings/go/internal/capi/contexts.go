package capi

// #include <oddcurve.h>
import "C"

import (
	"io"
	"runtime"
	"sync"
)

// A context is a C object that its calls change, so they take turns. Its copies share both.
type context[K any] struct {
	secret[K]
	turn *sync.Mutex
}

func newContext[K any](fill func(*K) C.oddcurve_status) (context[K], error) {
	object, err := newSecret(nil, fill)
	return context[K]{object, new(sync.Mutex)}, err
}

// lock returns what unlocks.
func (c context[K]) lock() func() {
	if c.turn == nil {
		return func() {}
	}
	c.turn.Lock()
	return c.turn.Unlock
}

// Wipe erases the context.
func (c context[K]) Wipe() {
	defer c.lock()()
	c.secret.Wipe()
}

func exported(length int, call func(*C.uint8_t, C.size_t) C.oddcurve_status) (Hidden, error) {
	if length < 0 {
		return Hidden{}, ErrLength
	} else if length > LongestExport {
		return Hidden{}, ErrTooLong
	}
	secret, err := output(C.size_t(length), call)
	return Hide(secret), err
}

// Sealer is oddcurve_sealer.
type Sealer struct{ context[C.oddcurve_sealer] }

// NewSealer is oddcurve_sealer_start_from_random.
func NewSealer(name string, source io.Reader, recipient []byte, options SealOptions) (sealer Sealer, enc []byte, err error) {
	scheme, err := findSealing(name)
	if err != nil {
		return sealer, nil, err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	enc = make([]byte, EncSize)
	sealer.context, err = Generate(source, func(random []byte) (context[C.oddcurve_sealer], error) {
		return newContext(func(sealer *C.oddcurve_sealer) C.oddcurve_status {
			return C.oddcurve_sealer_start_from_random(sealer, start(enc), size(enc), scheme.sealing,
				start(random), size(random), start(recipient), size(recipient), options.pin(&pinner))
		})
	})
	return sealer, enc, err
}

// Seal is oddcurve_sealer_seal, with the number of the frame.
func (s Sealer) Seal(plaintext, aad []byte) (uint64, []byte, error) {
	defer s.lock()()
	var number C.uint64_t
	if err := check(C.oddcurve_sealer_next_number(&number, s.get())); err != nil {
		return 0, nil, err
	}
	frame, err := output(size(plaintext)+TagSize, func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_sealer_seal(out, n, s.get(), start(plaintext), size(plaintext), start(aad), size(aad))
	})
	return uint64(number), frame, err
}

// Export is oddcurve_sealer_export.
func (s Sealer) Export(context []byte, length int) (Hidden, error) {
	defer s.lock()()
	return exported(length, func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_sealer_export(out, n, s.get(), start(context), size(context))
	})
}

// Opener is oddcurve_opener.
type Opener struct{ context[C.oddcurve_opener] }

// NewOpener is oddcurve_opener_start.
func (k ExchangeKey) NewOpener(name string, enc []byte, options OpenOptions) (Opener, error) {
	scheme, err := findSealing(name)
	if err != nil {
		return Opener{}, err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	opener, err := newContext(func(opener *C.oddcurve_opener) C.oddcurve_status {
		return C.oddcurve_opener_start(opener, scheme.opening, k.get(), start(enc), size(enc), options.pin(&pinner))
	})
	return Opener{opener}, err
}

// Open is oddcurve_opener_open.
func (o Opener) Open(frame, aad []byte) ([]byte, error) {
	defer o.lock()()
	return opened(frame, TagSize, func(out *C.uint8_t, n C.size_t, length *C.size_t) C.oddcurve_status {
		return C.oddcurve_opener_open(out, n, length, o.get(), start(frame), size(frame), start(aad), size(aad))
	})
}

// OpenNumbered is oddcurve_opener_open_numbered.
func (o Opener) OpenNumbered(number uint64, frame, aad []byte) ([]byte, error) {
	defer o.lock()()
	return opened(frame, TagSize, func(out *C.uint8_t, n C.size_t, length *C.size_t) C.oddcurve_status {
		return C.oddcurve_opener_open_numbered(out, n, length, o.get(), C.uint64_t(number),
			start(frame), size(frame), start(aad), size(aad))
	})
}

// Export is oddcurve_opener_export.
func (o Opener) Export(context []byte, length int) (Hidden, error) {
	defer o.lock()()
	return exported(length, func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_opener_export(out, n, o.get(), start(context), size(context))
	})
}
