// Package oddcurve holds the errors of the Go interface to the oddcurve library, and reads and
// writes the command's files. The cryptography is in [oddcurve/sign], [oddcurve/exchange],
// [oddcurve/ibs], [oddcurve/group] and [oddcurve/nistp224].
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

// A Table is the size of a prepared key's tables. They lie outside Go's heap, so the garbage
// collector frees them, but does not count them.
type Table uint32

const (
	// MediumTable takes 16 KiB in jq255, 32 in do255 and for a jq255 device, and 48 on Curve25519.
	MediumTable Table = capi.TableMedium
	// SmallTable takes an eighth of that: for very many keys, or for few signatures of each.
	SmallTable Table = capi.TableSmall
	// LargeTable takes ten times that on a 64-bit machine: for a few keys that verify the most.
	LargeTable Table = capi.TableLarge
)

// Version returns the version of the C library, such as "0.1.0".
func Version() string { return capi.Version() }
