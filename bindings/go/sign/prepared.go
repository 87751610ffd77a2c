package sign

import (
	"fmt"
	"log/slog"

	"oddcurve"
	"oddcurve/internal/capi"
)

// A PreparedKey is a public key with tables that make verification several times faster. Its
// verdicts are those of the [PublicKey].
type PreparedKey struct {
	public PublicKey
	tables *capi.PreparedKey
}

// Prepare prepares a key that will verify many signatures. This takes as long as a few verifications.
func (k *PublicKey) Prepare(table oddcurve.Table) (*PreparedKey, error) {
	tables, err := k.key.Prepare(uint32(table))
	if err != nil {
		return nil, err
	}
	return &PreparedKey{*k, tables}, nil
}

// PublicKey returns the key that was prepared.
func (k *PreparedKey) PublicKey() *PublicKey { return &k.public }

// Verify returns nil only if the signature is valid. The options may be nil.
func (k *PreparedKey) Verify(data, signature []byte, opts *Options) error {
	options, err := opts.convert(k.public.scheme, data)
	if err != nil {
		return err
	}
	return k.tables.Verify(data, signature, options)
}

// Format prints the scheme and the key in hex.
func (k PreparedKey) Format(f fmt.State, _ rune) {
	fmt.Fprintf(f, "sign.PreparedKey(%s, %x)", k.public.scheme, k.public.Bytes())
}

// LogValue logs what Format prints.
func (k PreparedKey) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(k)) }

// MarshalText gives [oddcurve.ErrNotEncoded], so that JSON and XML do not drop the key.
func (PreparedKey) MarshalText() ([]byte, error) { return nil, capi.ErrNotEncoded }

// A PreparedItem is a signature in a batch, with the key and the data that it claims.
type PreparedItem struct {
	Key             *PreparedKey
	Data, Signature []byte
}

// VerifyPreparedBatch returns what [PreparedKey.Verify] does for each item, in order. The keys may
// be of any schemes and sizes. A nil key gets [oddcurve.ErrUninitialized], and a bad item never
// affects another.
func VerifyPreparedBatch(items []PreparedItem, opts *Options) []error {
	// Only Ed25519 reads options in a way of its own.
	ed25519, errEd25519 := opts.convert(Ed25519)
	others, errOthers := opts.convert(Jq255e)
	claims, refusals := make([]capi.Claim, len(items)), make([]error, len(items))
	for i, item := range items {
		if item.Key == nil {
			continue
		}
		options, err := others, errOthers
		if item.Key.public.scheme == Ed25519 {
			options, err = ed25519, errEd25519
		}
		if err == nil {
			err = opts.checkDigest(item.Data)
		}
		if refusals[i] = err; err == nil {
			claims[i] = capi.Claim{Key: item.Key.tables, Data: item.Data, Signature: item.Signature, Options: options}
		}
	}
	verdicts := capi.VerifyPreparedBatch(claims)
	for i, err := range refusals {
		if err != nil {
			verdicts[i] = err
		}
	}
	return verdicts
}
