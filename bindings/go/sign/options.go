package sign

import (
	"crypto"
	"crypto/ed25519"
	"fmt"

	"oddcurve/internal/capi"
)

// A Mode says how a message is signed. A signature verifies only in the mode in which it was made.
type Mode uint32

const (
	// Default is the scheme's standard mode. jq255 signs the message's BLAKE2s digest and do255 its
	// SHA3-256 digest, which the library computes. Ed25519 signs the message itself.
	Default Mode = capi.ModeDefault
	// Raw signs the message itself. In Ed25519 this is the default mode.
	Raw Mode = capi.ModeRaw
	// Ed25519ctx needs a context of 1 to 255 bytes.
	Ed25519ctx Mode = capi.ModeEd25519ctx
	// Ed25519ph may have a context. Calls take the message, and the library hashes it. For a
	// digest that is ready, set Hash to SHA-512 instead.
	Ed25519ph Mode = capi.ModeEd25519ph
)

// Rules say which unusual Ed25519 keys and signatures are valid. All accept every honest one.
type Rules uint32

const (
	// Strict is the rules of libsodium 1.0.18 to 1.0.22: no small-order or non-canonical point.
	Strict Rules = capi.RulesStrict
	// OpenSSL is the rules of OpenSSL and of [crypto/ed25519].
	OpenSSL Rules = capi.RulesOpenSsl
	// RFC8032 is the rules of its section 5.1.7, with the cofactor.
	RFC8032 Rules = capi.RulesRfc8032
	// ZIP215 is Zcash's rules, made for consensus.
	ZIP215 Rules = capi.RulesZip215
)

// Options say how to sign or verify. The zero value and nil give the defaults. Set at most one of
// Mode, Hash and HashName. An option that the scheme does not have gives [oddcurve.ErrUnsupported].
type Options struct {
	Mode Mode

	// Hash says that the data is a digest by this function. In jq255 and do255 it may be SHA-2 or
	// SHA-3, and in jq255 also BLAKE2s_256 or BLAKE2b_512. In Ed25519 it is SHA-512, for Ed25519ph.
	Hash crypto.Hash

	// HashName says that the data is a digest by another function: in jq255 a name such as
	// "blake3", in do255 an object identifier in dotted decimal.
	HashName string

	// Context is for Ed25519ctx and Ed25519ph.
	Context string

	// Seed is mixed into the nonce, except in Ed25519. It need be neither secret nor random. Fresh
	// bytes make each signature different, which hinders fault attacks. Verifiers never need it.
	Seed []byte

	// Rules are for verifying Ed25519. With nil options, a key follows the rules that decoded it.
	Rules Rules
}

// HashFunc returns Hash, which makes *Options a [crypto.SignerOpts].
func (o *Options) HashFunc() crypto.Hash {
	if o == nil {
		return 0
	}
	return o.Hash
}

// optionsOf refuses a type that it does not know, whose settings would be lost.
func optionsOf(opts crypto.SignerOpts) (*Options, error) {
	switch opts := opts.(type) {
	case nil:
		return nil, nil
	case *Options:
		return opts, nil
	case crypto.Hash:
		return &Options{Hash: opts}, nil
	case *ed25519.Options:
		if opts == nil {
			return nil, nil
		}
		options := &Options{Hash: opts.Hash, Context: opts.Context}
		if opts.Context != "" && opts.Hash == 0 {
			options.Mode = Ed25519ctx
		}
		return options, nil
	}
	return nil, capi.ErrUnsupported
}

// convert gives the C library's options, if they suit all the data.
func (o *Options) convert(scheme Scheme, data ...[]byte) (*capi.Options, error) {
	if o == nil {
		return nil, nil
	}
	mode, known := uint32(o.Mode), o.Mode <= Ed25519ph && o.Rules <= ZIP215
	if o.Hash != 0 || o.HashName != "" {
		// The C library refuses a name beside a Hash.
		mode = capi.ModeDigestNamed
		found := true
		if scheme == Ed25519 && o.Hash == crypto.SHA512 {
			mode = capi.ModeEd25519phDigest
		} else if o.Hash != 0 {
			mode, found = capi.DigestModes[o.Hash.String()]
		}
		known = known && found && o.Mode == Default
	}
	if !known {
		return nil, capi.ErrUnsupported
	}
	for _, data := range data {
		if err := o.checkDigest(data); err != nil {
			return nil, err
		}
	}
	return &capi.Options{
		Mode:     mode,
		Rules:    uint32(o.Rules),
		HashName: []byte(o.HashName),
		Context:  []byte(o.Context),
		Seed:     o.Seed,
	}, nil
}

func (o *Options) checkDigest(data []byte) error {
	if hash := o.HashFunc(); hash != 0 && len(data) != hash.Size() {
		return fmt.Errorf("%w: a %v digest has %d, not %d", capi.ErrLength, hash, hash.Size(), len(data))
	}
	return nil
}
