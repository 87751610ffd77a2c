package capi

import (
	"bytes"
	"crypto/subtle"
	"runtime"
	"unsafe"
)

// Hidden holds secret bytes through a pointer that fmt cannot follow, whatever it is part of.
type Hidden struct{ pointer unsafe.Pointer }

// Hide takes over the bytes, and wipes them when they are garbage collected.
func Hide(secret []byte) Hidden {
	runtime.SetFinalizer(&secret, func(secret *[]byte) { wipe(*secret) })
	return Hidden{unsafe.Pointer(&secret)}
}

// get returns the bytes, which stay intact only while h is alive.
func (h Hidden) get() []byte {
	if h.pointer == nil {
		return nil
	}
	return *(*[]byte)(h.pointer)
}

// Bytes returns a copy, or nil if there are none or they were wiped.
func (h Hidden) Bytes() []byte {
	defer runtime.KeepAlive(h.pointer)
	return bytes.Clone(h.get())
}

// Equal compares in constant time. A secret of no bytes equals nothing.
func (h Hidden) Equal(other Hidden) bool {
	defer runtime.KeepAlive(h.pointer)
	defer runtime.KeepAlive(other.pointer)
	return len(h.get()) > 0 && subtle.ConstantTimeCompare(h.get(), other.get()) == 1
}

// Wipe erases the bytes.
func (h Hidden) Wipe() {
	if h.pointer != nil {
		wipe(h.get())
		*(*[]byte)(h.pointer) = nil
	}
}
