package group

import (
	"fmt"
	"log/slog"

	"oddcurve/internal/capi"
)

// A Scalar is an integer modulo one group's order. It prints as redacted, and is wiped when it is
// garbage collected. No call but Wipe changes it. The zero value is not valid.
type Scalar struct {
	_     [0]func() // Equal values may lie at different addresses, so == must not compile.
	value capi.Scalar
}

// Add returns k + other.
func (k Scalar) Add(other Scalar) Scalar { return Scalar{value: k.value.Add(other.value)} }

// Sub returns k - other.
func (k Scalar) Sub(other Scalar) Scalar { return Scalar{value: k.value.Sub(other.value)} }

// Mul returns k times other.
func (k Scalar) Mul(other Scalar) Scalar { return Scalar{value: k.value.Mul(other.value)} }

// Negate returns -k.
func (k Scalar) Negate() Scalar { return Scalar{value: k.value.Negate()} }

// Invert returns 1 / k, which is 0 if k is 0.
func (k Scalar) Invert() Scalar { return Scalar{value: k.value.Invert()} }

// Err returns the failure that the scalar carries, or nil.
func (k Scalar) Err() error { return k.value.Err() }

// Bytes returns the scalar's encoding.
func (k Scalar) Bytes() ([]byte, error) { return k.value.Bytes() }

// Equal reports whether the two are the same. It is false if there is an error.
func (k Scalar) Equal(other Scalar) (bool, error) { return k.value.Equal(other.value) }

// IsZero reports whether this is 0.
func (k Scalar) IsZero() (bool, error) { return k.value.IsZero() }

// Wipe erases the scalar and its copies now. Later calls give [oddcurve.ErrUninitialized].
func (k Scalar) Wipe() { k.value.Wipe() }

// Format prints nothing of the scalar. Under a verb other than %v it panics with
// [oddcurve.ErrNotEncoded].
func (Scalar) Format(f fmt.State, verb rune) { capi.Redact(f, verb, "v", "group.Scalar(<redacted>)") }

// LogValue logs what Format prints.
func (k Scalar) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(k)) }

// MarshalText gives [oddcurve.ErrNotEncoded], so that JSON and XML do not drop the scalar. Use Bytes.
func (Scalar) MarshalText() ([]byte, error) { return nil, capi.ErrNotEncoded }
