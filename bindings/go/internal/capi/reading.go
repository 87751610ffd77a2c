package capi

// #include <oddcurve.h>
// extern oddcurve_status oddcurveGoRead(void *, uint64_t, uint8_t *, size_t, size_t *);
import "C"

import (
	"cmp"
	"io"
	"runtime"
	"runtime/cgo"
	"unsafe"
)

// A reading is the context of an oddcurve_reader.
type reading struct {
	data     io.ReaderAt
	err      error
	panicked any
}

const readFailed = -1

//export oddcurveGoRead
func oddcurveGoRead(context unsafe.Pointer, offset C.uint64_t, buffer *C.uint8_t, capacity C.size_t, length *C.size_t) (result C.oddcurve_status) {
	r := (*cgo.Handle)(context).Value().(*reading)
	// A panic must not skip the library's frames, which clear the stack as they end.
	defer func() {
		if r.panicked = recover(); r.panicked != nil {
			result = readFailed
		}
	}()
	n, err := r.data.ReadAt(unsafe.Slice((*byte)(buffer), capacity), int64(offset))
	if err != io.EOF && (err != nil || n == 0) {
		r.err = cmp.Or(err, io.ErrNoProgress)
		return readFailed
	}
	*length = C.size_t(n)
	return C.ODDCURVE_OK
}

// SignReaderAt is oddcurve_sign_reading.
func (k SigningKey) SignReaderAt(data io.ReaderAt, options *Options) ([]byte, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	key, r := k.get(), &reading{data: data}
	handle := cgo.NewHandle(r)
	defer handle.Delete()
	signature, err := output(C.oddcurve_signature_size(key), func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_sign_reading(out, n, key, C.oddcurve_reader(C.oddcurveGoRead),
			unsafe.Pointer(&handle), options.pin(&pinner))
	})
	if r.panicked != nil {
		panic(r.panicked)
	}
	return signature, cmp.Or(r.err, err)
}
