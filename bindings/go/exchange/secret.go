package exchange

import (
	"fmt"
	"log/slog"

	"oddcurve/internal/capi"
)

// A SharedSecret is the result of an exchange or an export. It prints as redacted wherever it is
// held, and is wiped when it is garbage collected.
//
// One from [PrivateKey.Agree] in X25519 or P224 is a coordinate, which needs a key derivation
// function. To encrypt, use [Scheme.Seal]; to derive keys, [Sealer.Export].
type SharedSecret struct {
	_     [0]func() // Equal secrets may lie at different addresses, so == must not compile.
	bytes capi.Hidden
}

func shared(bytes capi.Hidden, err error) (*SharedSecret, error) {
	if err != nil {
		return nil, err
	}
	return &SharedSecret{bytes: bytes}, nil
}

// Bytes returns a copy of the secret, or nil if it was wiped.
func (s *SharedSecret) Bytes() []byte { return s.bytes.Bytes() }

// Equal compares in constant time. A secret that is nil or wiped equals nothing.
func (s *SharedSecret) Equal(other *SharedSecret) bool {
	return s != nil && other != nil && s.bytes.Equal(other.bytes)
}

// Wipe erases the secret now.
func (s *SharedSecret) Wipe() { s.bytes.Wipe() }

// Format prints nothing of the secret. Under a verb other than %v, such as %x or %s, it panics with
// [oddcurve.ErrNotEncoded].
func (SharedSecret) Format(f fmt.State, verb rune) {
	capi.Redact(f, verb, "v", "exchange.SharedSecret(<redacted>)")
}

// LogValue logs nothing of the secret.
func (s SharedSecret) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(s)) }

// MarshalText gives [oddcurve.ErrNotEncoded], so that JSON and XML do not drop the secret. Use Bytes.
func (SharedSecret) MarshalText() ([]byte, error) { return nil, capi.ErrNotEncoded }

// A Secret is the result of an exchange, as a []byte that prints as redacted.
//
// Deprecated: fmt calls no method of a value in an unexported field, and there prints the bytes of
// any slice. Use [SharedSecret].
type Secret []byte

// Format prints nothing of the secret. Under a verb other than %v, such as %x or %s, it panics with
// [oddcurve.ErrNotEncoded].
func (Secret) Format(f fmt.State, verb rune) {
	capi.Redact(f, verb, "v", "exchange.Secret(<redacted>)")
}

// LogValue logs nothing of the secret.
func (s Secret) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(s)) }

// MarshalText gives [oddcurve.ErrNotEncoded], which keeps the secret out of JSON and XML. To store
// it, convert it to a []byte.
func (Secret) MarshalText() ([]byte, error) { return nil, capi.ErrNotEncoded }

// MarshalBinary does the same for gob.
func (Secret) MarshalBinary() ([]byte, error) { return nil, capi.ErrNotEncoded }
