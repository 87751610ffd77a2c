// Package exchange agrees on secrets in jq255e, jq255s, do255e, do255s, X25519 and NIST P-224, and
// seals messages in three of them.
//
// Public keys are plain bytes, which each exchange validates. Errors are those of package
// [oddcurve].
package exchange

import (
	"fmt"
	"io"
	"log/slog"

	"oddcurve/internal/capi"
)

// A Scheme is the name of a key exchange.
type Scheme string

// The schemes. Keys and secrets have 32 bytes, except in P224: its private keys and secrets have
// 28, and its public keys are SEC 1 points. Choose Jq255e, the fastest, unless a peer needs another.
const (
	Jq255e Scheme = "jq255e"
	Jq255s Scheme = "jq255s"
	Do255e Scheme = "do255e"
	Do255s Scheme = "do255s"
	X25519 Scheme = "x25519"
	P224   Scheme = "p224"
)

// GenerateKey makes a key from 32 bytes of rand, or of [crypto/rand.Reader] if rand is nil.
func (s Scheme) GenerateKey(rand io.Reader) (*PrivateKey, error) {
	return capi.Generate(rand, func(random []byte) (*PrivateKey, error) {
		return s.privateKey(capi.Random, random)
	})
}

// NewPrivateKey decodes a private key.
func (s Scheme) NewPrivateKey(key []byte) (*PrivateKey, error) {
	return s.privateKey(capi.Encoded, key)
}

func (s Scheme) privateKey(origin capi.Origin, bytes []byte) (*PrivateKey, error) {
	key, err := capi.NewExchangeKey(string(s), origin, bytes)
	if err != nil {
		return nil, err
	}
	return &PrivateKey{s, key}, nil
}

// A PrivateKey is one side of an exchange. It prints as redacted.
type PrivateKey struct {
	scheme Scheme
	key    capi.ExchangeKey
}

// Scheme returns the key's scheme.
func (k *PrivateKey) Scheme() Scheme { return k.scheme }

// Bytes returns the private key's encoding, or nil if it was wiped.
func (k *PrivateKey) Bytes() []byte { return k.key.Bytes() }

// PublicKey returns the bytes to send to the peer, or nil if the key was wiped. In P224 they are
// an uncompressed point.
func (k *PrivateKey) PublicKey() []byte { return k.key.Public() }

// Agree returns the secret shared with the owner of the public key peer.
func (k *PrivateKey) Agree(peer []byte) (*SharedSecret, error) {
	secret, err := k.key.Exchange(peer)
	return shared(capi.Hide(secret), err)
}

// AgreeBatch returns what [PrivateKey.Agree] does for each peer, in order. A bad peer never affects
// another.
func (k *PrivateKey) AgreeBatch(peers [][]byte) ([]*SharedSecret, []error) {
	results, verdicts := k.key.ExchangeBatch(peers)
	secrets := make([]*SharedSecret, len(peers))
	for i, err := range verdicts {
		secrets[i], _ = shared(capi.Hide(results[i]), err)
	}
	return secrets, verdicts
}

// Exchange returns the same secret as a slice.
//
// Deprecated: fmt can print a [Secret]. Use [PrivateKey.Agree].
func (k *PrivateKey) Exchange(peer []byte) (Secret, error) { return k.key.Exchange(peer) }

// ExchangeBatch returns what [PrivateKey.Exchange] does for each peer, in order.
//
// Deprecated: fmt can print a [Secret]. Use [PrivateKey.AgreeBatch].
func (k *PrivateKey) ExchangeBatch(peers [][]byte) ([]Secret, []error) {
	results, verdicts := k.key.ExchangeBatch(peers)
	secrets := make([]Secret, len(peers))
	for i, err := range verdicts {
		if err == nil {
			secrets[i] = results[i]
		}
	}
	return secrets, verdicts
}

// Wipe erases the key now. Later calls give [oddcurve.ErrUninitialized].
func (k *PrivateKey) Wipe() { k.key.Wipe() }

// Format prints the scheme, and nothing of the key.
// Under a verb other than %v, %s and %q it panics with [oddcurve.ErrNotEncoded].
func (k PrivateKey) Format(f fmt.State, verb rune) {
	capi.Redact(f, verb, "vsq", fmt.Sprintf("exchange.PrivateKey(%s, <redacted>)", k.scheme))
}

// LogValue logs what Format prints.
func (k PrivateKey) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(k)) }

// MarshalText gives [oddcurve.ErrNotEncoded], so that JSON and XML do not drop the key. Use Bytes.
func (PrivateKey) MarshalText() ([]byte, error) { return nil, capi.ErrNotEncoded }

// CompressP224 validates a P224 public key in either form, and returns its 29-byte form.
func CompressP224(key []byte) ([]byte, error) {
	return capi.ConvertP224(key, capi.P224CompressedSize)
}

// DecompressP224 validates a P224 public key in either form, and returns its 57-byte form.
func DecompressP224(key []byte) ([]byte, error) {
	return capi.ConvertP224(key, capi.P224PublicSize)
}
