// Package ibs makes and verifies identity-based signatures: the vBNN-IBS scheme of Cao, Kou, Dang
// and Zhao, after Bellare, Namprempre and Neven, in oddcurve's own byte format.
//
// A key generation centre holds a [MasterKey], and issues a [UserKey] for each identity. Anyone
// with the [MasterPublicKey] verifies a signature from the signer's identity alone. The centre can
// sign as anyone. Identities are any bytes, and are not normalised. Errors are those of package
// [oddcurve].
package ibs

import (
	"bytes"
	"crypto"
	"fmt"
	"io"
	"log/slog"

	"oddcurve/internal/capi"
)

// A Scheme is the name of a group.
type Scheme string

// The schemes. Master keys have 32 bytes, user keys 64 and signatures 96.
const (
	Jq255e       Scheme = "jq255e"
	Jq255s       Scheme = "jq255s"
	Ristretto255 Scheme = "ristretto255"
)

// Options are for extracting and signing. They may be nil.
type Options struct {
	// Seed is mixed into the nonce. It need be neither secret nor random. Fresh bytes make each
	// result different, which hinders fault attacks.
	Seed []byte
}

// HashFunc returns zero, which makes *Options a [crypto.SignerOpts].
func (*Options) HashFunc() crypto.Hash { return 0 }

func (o *Options) convert() *capi.Options {
	if o == nil {
		return nil
	}
	return &capi.Options{Seed: o.Seed}
}

// GenerateMasterKey makes a key from 32 bytes of rand, or of [crypto/rand.Reader] if rand is nil.
func (s Scheme) GenerateMasterKey(rand io.Reader) (*MasterKey, error) {
	return capi.Generate(rand, func(random []byte) (*MasterKey, error) {
		return s.masterKey(capi.Random, random)
	})
}

// NewMasterKey decodes a master key.
func (s Scheme) NewMasterKey(key []byte) (*MasterKey, error) {
	return s.masterKey(capi.Encoded, key)
}

func (s Scheme) masterKey(origin capi.Origin, bytes []byte) (*MasterKey, error) {
	key, err := capi.NewMasterKey(string(s), origin, bytes)
	if err != nil {
		return nil, err
	}
	public, err := s.NewMasterPublicKey(key.Public())
	if err != nil {
		return nil, err
	}
	return &MasterKey{key, *public}, nil
}

// NewMasterPublicKey decodes a master public key, and refuses one that is not valid.
func (s Scheme) NewMasterPublicKey(key []byte) (*MasterPublicKey, error) {
	public := &MasterPublicKey{scheme: s}
	if err := public.key.Decode(string(s), key); err != nil {
		return nil, err
	}
	return public, nil
}

// A MasterKey issues user keys. It prints as redacted.
type MasterKey struct {
	key    capi.MasterKey
	public MasterPublicKey
}

// Bytes returns the master key's encoding, or nil if it was wiped.
func (k *MasterKey) Bytes() []byte { return k.key.Bytes() }

// PublicKey returns the master public key.
func (k *MasterKey) PublicKey() *MasterPublicKey { return &k.public }

// Extract issues the key of an identity. Send its bytes over a confidential channel.
func (k *MasterKey) Extract(identity []byte, opts *Options) (*UserKey, error) {
	key, err := k.key.Extract(identity, opts.convert())
	if err != nil {
		return nil, err
	}
	defer clear(key)
	return k.public.NewUserKey(identity, key)
}

// Wipe erases the key now. Later calls give [oddcurve.ErrUninitialized].
func (k *MasterKey) Wipe() { k.key.Wipe() }

// Format prints the scheme, and nothing of the key.
// Under a verb other than %v, %s and %q it panics with [oddcurve.ErrNotEncoded].
func (k MasterKey) Format(f fmt.State, verb rune) {
	capi.Redact(f, verb, "vsq", fmt.Sprintf("ibs.MasterKey(%s, <redacted>)", k.public.scheme))
}

// LogValue logs what Format prints.
func (k MasterKey) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(k)) }

// MarshalText gives [oddcurve.ErrNotEncoded], so that JSON and XML do not drop the key. Use Bytes.
func (MasterKey) MarshalText() ([]byte, error) { return nil, capi.ErrNotEncoded }

// A MasterPublicKey verifies. That handles only public data, and does not take constant time.
type MasterPublicKey struct {
	scheme Scheme
	key    capi.MasterPublicKey
}

// Scheme returns the key's scheme.
func (k *MasterPublicKey) Scheme() Scheme { return k.scheme }

// Bytes returns the public key's encoding.
func (k *MasterPublicKey) Bytes() []byte { return k.key.Bytes() }

// Equal reports whether other is the same key of the same scheme.
func (k *MasterPublicKey) Equal(other crypto.PublicKey) bool {
	key, _ := other.(*MasterPublicKey)
	return key != nil && k.scheme == key.scheme && bytes.Equal(k.Bytes(), key.Bytes())
}

// Format prints the scheme and the key in hex.
func (k MasterPublicKey) Format(f fmt.State, _ rune) {
	fmt.Fprintf(f, "ibs.MasterPublicKey(%s, %x)", k.scheme, k.Bytes())
}

// LogValue logs what Format prints.
func (k MasterPublicKey) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(k)) }

// MarshalText gives [oddcurve.ErrNotEncoded], so that JSON and XML do not drop the key. Use Bytes.
func (MasterPublicKey) MarshalText() ([]byte, error) { return nil, capi.ErrNotEncoded }

// NewUserKey decodes a user key. One that this master did not issue for this identity gives
// [oddcurve.ErrKeyMismatch].
func (k *MasterPublicKey) NewUserKey(identity, key []byte) (*UserKey, error) {
	user, err := capi.NewUserKey(string(k.scheme), k.Bytes(), identity, key)
	if err != nil {
		return nil, err
	}
	return &UserKey{user, *k, string(identity)}, nil
}

// Verify returns nil only if the signature is this identity's, of this message.
func (k *MasterPublicKey) Verify(identity, message, signature []byte) error {
	return k.key.Verify(identity, message, signature)
}

// VerifyReader is [MasterPublicKey.Verify] on all of message, in one pass.
func (k *MasterPublicKey) VerifyReader(identity []byte, message io.Reader, signature []byte) error {
	return k.key.VerifyReader(identity, message, signature)
}

// An Item is a signature in a batch, with the identity and the message that it claims.
type Item struct{ Identity, Data, Signature []byte }

// VerifyBatch returns what [MasterPublicKey.Verify] does for each item, in order. A bad item never
// affects another.
func (k *MasterPublicKey) VerifyBatch(items []Item) []error {
	return k.key.VerifyBatch(len(items), func(i int) (_, _, _ []byte) {
		return items[i].Identity, items[i].Data, items[i].Signature
	})
}

// A UserKey signs for one identity. It prints as redacted.
type UserKey struct {
	key      capi.SigningKey
	master   MasterPublicKey
	identity string
}

var _ crypto.Signer = (*UserKey)(nil)

// Bytes returns the user key's encoding, or nil if it was wiped.
func (k *UserKey) Bytes() []byte { return k.key.Bytes(capi.UserKeySize) }

// Identity returns the identity for which the key signs.
func (k *UserKey) Identity() []byte { return []byte(k.identity) }

// Public returns the *[MasterPublicKey]. Verification needs the identity as well.
func (k *UserKey) Public() crypto.PublicKey { return &k.master }

// Sign signs a message, not a digest: opts is nil, an *[Options] or crypto.Hash(0). It does
// not use rand: the same message and options give the same signature.
func (k *UserKey) Sign(rand io.Reader, message []byte, opts crypto.SignerOpts) ([]byte, error) {
	options, ours := opts.(*Options)
	if !ours && opts != nil && opts != crypto.Hash(0) {
		return nil, capi.ErrUnsupported
	}
	return k.key.Sign(message, options.convert())
}

// SignReaderAt signs all of a message, such as a file. It is read twice, and if it changes in
// between, the error is [oddcurve.ErrMessageChanged].
func (k *UserKey) SignReaderAt(message io.ReaderAt, opts *Options) ([]byte, error) {
	return k.key.SignReaderAt(message, opts.convert())
}

// SignBatch returns what [UserKey.Sign] does for each message.
func (k *UserKey) SignBatch(messages [][]byte, opts *Options) ([][]byte, error) {
	return k.key.SignBatch(messages, opts.convert())
}

// Wipe erases the key now. Later calls give [oddcurve.ErrUninitialized].
func (k *UserKey) Wipe() { k.key.Wipe() }

// Format prints the scheme and the identity, and nothing of the key.
// Under a verb other than %v, %s and %q it panics with [oddcurve.ErrNotEncoded].
func (k UserKey) Format(f fmt.State, verb rune) {
	capi.Redact(f, verb, "vsq", fmt.Sprintf("ibs.UserKey(%s, %q, <redacted>)", k.master.scheme, k.identity))
}

// LogValue logs what Format prints.
func (k UserKey) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(k)) }

// MarshalText gives [oddcurve.ErrNotEncoded], so that JSON and XML do not drop the key. Use Bytes.
func (UserKey) MarshalText() ([]byte, error) { return nil, capi.ErrNotEncoded }
