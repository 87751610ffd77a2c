package capi

// #include <oddcurve.h>
import "C"

import "unsafe"

// DecodeLine is oddcurve_line_decode.
func DecodeLine(text []byte, scheme, purpose string) ([]byte, error) {
	bytes := make([]byte, len(text)/2)
	var n C.size_t
	status := C.oddcurve_line_decode(start(bytes), size(bytes), &n, word(scheme), word(purpose), start(text), size(text))
	if err := check(status); err != nil {
		return nil, err
	}
	return bytes[:n:n], nil
}

// EncodeLine is oddcurve_line_encode.
func EncodeLine(bytes []byte, scheme, purpose string) ([]byte, error) {
	text := make([]byte, 2*len(bytes)+C.ODDCURVE_LINE_OVERHEAD)
	var n C.size_t
	status := C.oddcurve_line_encode(start(text), size(text), &n, word(scheme), word(purpose), start(bytes), size(bytes))
	if err := check(status); err != nil {
		return nil, err
	}
	return text[:n:n], nil
}

// word returns a C string in Go's memory.
func word(text string) *C.char { return (*C.char)(unsafe.Pointer(start([]byte(text + "\x00")))) }
