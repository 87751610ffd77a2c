// Package oddcurve holds the errors of the Go interface to the oddcurve library, and reads and
// writes the command's files. The cryptography is in [oddcurve/sign], [oddcurve/exchange],
// [oddcurve/ibs] and [oddcurve/nistp224].
//
// The packages use cgo, and find the installed C library through pkg-config. Keys are safe for
// concurrent use, except for Wipe. Private keys print as redacted, and are wiped when they are
// garbage collected. Batches use up to GOMAXPROCS goroutines.
package oddcurve

import "oddcurve/internal/capi"

// The causes of failure that only Go has, for [errors.Is].
var (
	// ErrNotEncoded: a key or a secret was given to an encoder, such as JSON's, or to a verb of
	// fmt's that asks for its bytes, such as %x. fmt has no errors, so there it is a panic.
	ErrNotEncoded = capi.ErrNotEncoded
	// ErrUnknownScheme: the package has no scheme of this name.
	ErrUnknownScheme = capi.ErrUnknownScheme
)

// Version returns the version of the C library, such as "0.1.0".
func Version() string { return capi.Version() }
