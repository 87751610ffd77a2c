// Package oddcurve holds the errors of the Go interface to the oddcurve library. The cryptography
// is in [oddcurve/sign], [oddcurve/exchange], [oddcurve/ibs] and [oddcurve/nistp224].
//
// The packages use cgo, and find the installed C library through pkg-config. Keys are safe for
// concurrent use, except for Wipe. Private keys print as redacted, and are wiped when they are
// garbage collected. Batches use up to GOMAXPROCS goroutines.
package oddcurve

import "oddcurve/internal/capi"

// The causes of failure, for [errors.Is]. No error holds any of the input's bytes.
var (
	// ErrBadSignature: the signature is well formed, but is not this key's, of this message.
	ErrBadSignature error = capi.ErrBadSignature
	// ErrLength: a key, a signature or a digest has the wrong number of bytes.
	ErrLength error = capi.ErrLength
	// ErrElementOutOfRange: an encoded element is not below the field's modulus.
	ErrElementOutOfRange error = capi.ErrElementOutOfRange
	// ErrNotOnCurve: the bytes encode no element of the group.
	ErrNotOnCurve error = capi.ErrNotOnCurve
	// ErrIdentity: an element is the group's identity, which is not allowed here.
	ErrIdentity error = capi.ErrIdentity
	// ErrSmallOrder: a point has small order, so it gives the same result with every key.
	ErrSmallOrder error = capi.ErrSmallOrder
	// ErrScalarOutOfRange: an encoded scalar is not below the group's order.
	ErrScalarOutOfRange error = capi.ErrScalarOutOfRange
	// ErrZeroKey: a private key is zero.
	ErrZeroKey error = capi.ErrZeroKey
	// ErrKeyMismatch: a user key was not issued for this identity by this master key.
	ErrKeyMismatch error = capi.ErrKeyMismatch
	// ErrUnknownPointFormat: a P-224 public key's first byte is not 2, 3 or 4.
	ErrUnknownPointFormat error = capi.ErrUnknownPointFormat
	// ErrInvalidHashName: a hash name is not ASCII, or holds a zero byte or, in do255, a colon.
	ErrInvalidHashName error = capi.ErrInvalidHashName
	// ErrInvalidContext: an Ed25519 context has more than 255 bytes, or is empty in Ed25519ctx.
	ErrInvalidContext error = capi.ErrInvalidContext
	// ErrNoRandomness: the source of random bytes failed.
	ErrNoRandomness error = capi.ErrNoRandomness
	// ErrUnsupported: the scheme, the mode or the call does not have an option that is set. It
	// also matches [errors.ErrUnsupported].
	ErrUnsupported error = capi.ErrUnsupported
	// ErrUninitialized: the key is its type's zero value, or was wiped.
	ErrUninitialized error = capi.ErrUninitialized
	// ErrMessageChanged: something wrote to the data while it was being signed.
	ErrMessageChanged error = capi.ErrMessageChanged
	// ErrNotEncoded: a key or a secret was given to an encoder, such as JSON's, or to a verb of
	// fmt's that asks for its bytes, such as %x. fmt has no errors, so there it is a panic.
	ErrNotEncoded = capi.ErrNotEncoded
	// ErrUnknownScheme: the package has no scheme of this name.
	ErrUnknownScheme = capi.ErrUnknownScheme
)

// Version returns the version of the C library, such as "0.1.0".
func Version() string { return capi.Version() }
