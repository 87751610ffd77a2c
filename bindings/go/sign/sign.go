// Package sign makes and verifies signatures in jq255e, jq255s, do255e, do255s and Ed25519.
//
// A [PrivateKey] is a [crypto.Signer]. Errors are those of package [oddcurve].
package sign

import (
	"bytes"
	"crypto"
	"crypto/ed25519"
	"fmt"
	"io"
	"log/slog"

	"oddcurve/internal/capi"
)

// A Scheme is the name of a signature scheme.
type Scheme string

// The schemes. All have 32-byte keys. Choose Jq255e, the fastest, unless a peer needs another.
const (
	Jq255e  Scheme = "jq255e"  // 48-byte signatures
	Jq255s  Scheme = "jq255s"  // 48-byte signatures
	Do255e  Scheme = "do255e"  // 64-byte signatures
	Do255s  Scheme = "do255s"  // 64-byte signatures
	Ed25519 Scheme = "ed25519" // 64-byte signatures
)

// GenerateKey makes a key from 32 bytes of rand, or of [crypto/rand.Reader] if rand is nil.
func (s Scheme) GenerateKey(rand io.Reader) (*PrivateKey, error) {
	return capi.Generate(rand, func(random []byte) (*PrivateKey, error) {
		return s.privateKey(capi.Random, random)
	})
}

// NewPrivateKey decodes a private key. That of Ed25519 is what [crypto/ed25519] calls the seed.
func (s Scheme) NewPrivateKey(key []byte) (*PrivateKey, error) {
	return s.privateKey(capi.Encoded, key)
}

// NewEd25519PrivateKey decodes the 64 bytes of [crypto/ed25519] and libsodium: the seed, then its
// public key. Halves that do not belong together give [oddcurve.ErrKeyMismatch].
func NewEd25519PrivateKey(key ed25519.PrivateKey) (*PrivateKey, error) {
	return Ed25519.withPublic(capi.NewEd25519Key(key))
}

func (s Scheme) privateKey(origin capi.Origin, bytes []byte) (*PrivateKey, error) {
	return s.withPublic(capi.NewSigningKey(string(s), origin, bytes))
}

func (s Scheme) withPublic(key capi.SigningKey, err error) (*PrivateKey, error) {
	if err != nil {
		return nil, err
	}
	public, err := s.NewPublicKey(key.Public())
	if err != nil {
		return nil, err
	}
	return &PrivateKey{key, *public}, nil
}

// NewPublicKey decodes a public key, and refuses one that is not valid.
func (s Scheme) NewPublicKey(key []byte) (*PublicKey, error) {
	return s.NewPublicKeyWithRules(key, Strict)
}

// NewPublicKeyWithRules decodes an Ed25519 public key that only laxer rules may accept. A
// verification with nil options follows these rules, and any other the Rules in its options.
func (s Scheme) NewPublicKeyWithRules(key []byte, rules Rules) (*PublicKey, error) {
	if _, err := (&Options{Rules: rules}).convert(s); err != nil {
		return nil, err
	}
	public := &PublicKey{scheme: s}
	if err := public.key.Decode(string(s), key, uint32(rules)); err != nil {
		return nil, err
	}
	return public, nil
}

// A PrivateKey signs. It prints as redacted.
type PrivateKey struct {
	key    capi.SigningKey
	public PublicKey
}

var _ crypto.Signer = (*PrivateKey)(nil)

// Bytes returns the private key's encoding, or nil if it was wiped.
func (k *PrivateKey) Bytes() []byte { return k.key.Bytes(capi.KeySize) }

// PublicKey returns the public key.
func (k *PrivateKey) PublicKey() *PublicKey { return &k.public }

// Public returns the *[PublicKey] or, in Ed25519, the [ed25519.PublicKey] that crypto/x509 and
// crypto/tls expect.
func (k *PrivateKey) Public() crypto.PublicKey {
	if k.public.scheme == Ed25519 {
		return ed25519.PublicKey(k.public.Bytes())
	}
	return k.PublicKey()
}

// Sign signs data. It does not use rand: the same data and options give the same signature.
//
// If opts is nil or its hash function is zero, data is the message. Otherwise data is a digest: in
// Ed25519 by SHA-512, which chooses Ed25519ph. An *[Options] chooses everything else, and an
// *[ed25519.Options] means what it does there. Other types than these and [crypto.Hash] give
// [oddcurve.ErrUnsupported].
func (k *PrivateKey) Sign(rand io.Reader, data []byte, opts crypto.SignerOpts) ([]byte, error) {
	given, err := optionsOf(opts)
	if err != nil {
		return nil, err
	}
	options, err := given.convert(k.public.scheme, data)
	if err != nil {
		return nil, err
	}
	return k.key.Sign(data, options)
}

// SignReader signs all of data in one pass: in the default mode of jq255 and do255, or in
// Ed25519ph. Other modes give [oddcurve.ErrUnsupported], and need [PrivateKey.SignReaderAt].
func (k *PrivateKey) SignReader(data io.Reader, opts *Options) ([]byte, error) {
	options, err := opts.convert(k.public.scheme)
	if err != nil {
		return nil, err
	}
	return k.key.SignReader(data, options)
}

// SignReaderAt signs all of a message, such as a file, in any mode. Where the mode reads it twice and
// it changes in between, the error is [oddcurve.ErrMessageChanged].
func (k *PrivateKey) SignReaderAt(data io.ReaderAt, opts *Options) ([]byte, error) {
	options, err := opts.convert(k.public.scheme)
	if err != nil {
		return nil, err
	}
	return k.key.SignReaderAt(data, options)
}

// SignBatch returns what [PrivateKey.Sign] does for each message.
func (k *PrivateKey) SignBatch(messages [][]byte, opts *Options) ([][]byte, error) {
	options, err := opts.convert(k.public.scheme, messages...)
	if err != nil {
		return nil, err
	}
	return k.key.SignBatch(messages, options)
}

// Wipe erases the key now. Later calls give [oddcurve.ErrUninitialized].
func (k *PrivateKey) Wipe() { k.key.Wipe() }

// Format prints the scheme, and nothing of the key.
// Under a verb other than %v, %s and %q it panics with [oddcurve.ErrNotEncoded].
func (k PrivateKey) Format(f fmt.State, verb rune) {
	capi.Redact(f, verb, "vsq", fmt.Sprintf("sign.PrivateKey(%s, <redacted>)", k.public.scheme))
}

// LogValue logs what Format prints.
func (k PrivateKey) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(k)) }

// MarshalText gives [oddcurve.ErrNotEncoded], so that JSON and XML do not drop the key. Use Bytes.
func (PrivateKey) MarshalText() ([]byte, error) { return nil, capi.ErrNotEncoded }

// A PublicKey verifies. That handles only public data, and does not take constant time.
type PublicKey struct {
	scheme Scheme
	key    capi.VerifyingKey
}

// Scheme returns the key's scheme.
func (k *PublicKey) Scheme() Scheme { return k.scheme }

// Bytes returns the public key's encoding.
func (k *PublicKey) Bytes() []byte { return k.key.Bytes() }

// Equal reports whether other is the same key of the same scheme.
func (k *PublicKey) Equal(other crypto.PublicKey) bool {
	switch other := other.(type) {
	case *PublicKey:
		return other != nil && k.scheme == other.scheme && bytes.Equal(k.Bytes(), other.Bytes())
	case ed25519.PublicKey:
		return k.scheme == Ed25519 && bytes.Equal(k.Bytes(), other)
	}
	return false
}

// Format prints the scheme and the key in hex.
func (k PublicKey) Format(f fmt.State, _ rune) {
	fmt.Fprintf(f, "sign.PublicKey(%s, %x)", k.scheme, k.Bytes())
}

// LogValue logs what Format prints.
func (k PublicKey) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(k)) }

// MarshalText gives [oddcurve.ErrNotEncoded], so that JSON and XML do not drop the key. Use Bytes.
func (PublicKey) MarshalText() ([]byte, error) { return nil, capi.ErrNotEncoded }

// Verify returns nil only if the signature is valid. The options may be nil.
func (k *PublicKey) Verify(data, signature []byte, opts *Options) error {
	options, err := opts.convert(k.scheme, data)
	if err != nil {
		return err
	}
	return k.key.Verify(data, signature, options)
}

// VerifyReader is [PublicKey.Verify] on all of data, in one pass. It takes a message, not a digest.
func (k *PublicKey) VerifyReader(data io.Reader, signature []byte, opts *Options) error {
	options, err := opts.convert(k.scheme)
	if err != nil {
		return err
	}
	return k.key.VerifyReader(data, signature, options)
}

// An Item is a signature in a batch, with the encoded key and the data that it claims.
type Item struct{ PublicKey, Data, Signature []byte }

// VerifyBatch decodes each item's key and verifies its signature. It returns one verdict for each
// item, in order: exactly the single calls' error, or nil. A bad item never affects another.
func (s Scheme) VerifyBatch(items []Item, opts *Options) []error {
	options, err := opts.convert(s)
	if err != nil {
		return capi.Refuse(len(items), err)
	}
	verdicts := capi.VerifyBatch(string(s), len(items), func(i int) (_, _, _ []byte) {
		return items[i].PublicKey, items[i].Data, items[i].Signature
	}, options)
	for i, item := range items {
		if err := opts.checkDigest(item.Data); err != nil {
			verdicts[i] = err
		}
	}
	return verdicts
}
