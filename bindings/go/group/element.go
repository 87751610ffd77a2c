package group

import (
	"fmt"
	"log/slog"

	"oddcurve/internal/capi"
)

// An Element belongs to one group. No call but Wipe changes it. The zero value is not valid.
type Element struct {
	_     [0]func() // Equal values may lie at different addresses, so == must not compile.
	value capi.Element
}

// Add returns p + q.
func (p Element) Add(q Element) Element { return Element{value: p.value.Add(q.value)} }

// Sub returns p - q.
func (p Element) Sub(q Element) Element { return Element{value: p.value.Sub(q.value)} }

// Mul returns p times k.
func (p Element) Mul(k Scalar) Element { return Element{value: p.value.Mul(k.value)} }

// Negate returns -p.
func (p Element) Negate() Element { return Element{value: p.value.Negate()} }

// Double returns p + p.
func (p Element) Double() Element { return Element{value: p.value.Double()} }

// Err returns the failure that the element carries, or nil.
func (p Element) Err() error { return p.value.Err() }

// Bytes returns the element's encoding.
func (p Element) Bytes() ([]byte, error) { return p.value.Bytes() }

// Equal reports whether the two are the same. It is false if there is an error.
func (p Element) Equal(other Element) (bool, error) { return p.value.Equal(other.value) }

// IsIdentity reports whether this is the neutral element.
func (p Element) IsIdentity() (bool, error) { return p.value.IsIdentity() }

// Wipe erases the element and its copies now. Later calls give [oddcurve.ErrUninitialized].
func (p Element) Wipe() { p.value.Wipe() }

// Format prints the encoding in hex, or the failure.
func (p Element) Format(f fmt.State, _ rune) {
	if encoding, err := p.Bytes(); err != nil {
		fmt.Fprintf(f, "group.Element(%v)", err)
	} else {
		fmt.Fprintf(f, "group.Element(%x)", encoding)
	}
}

// LogValue logs what Format prints.
func (p Element) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(p)) }

// MarshalText gives [oddcurve.ErrNotEncoded], so that JSON and XML do not drop the element. Use Bytes.
func (Element) MarshalText() ([]byte, error) { return nil, capi.ErrNotEncoded }
