package capi

// #include <oddcurve.h>
import "C"

import (
	"cmp"
	"io"
	"runtime"
)

type signatureScheme struct {
	signing   C.oddcurve_signing_scheme
	verifying C.oddcurve_verifying_scheme
}

// Origin says what the bytes are from which a private key is made.
type Origin bool

// The two origins.
const (
	Random  Origin = true
	Encoded Origin = false
)

// SigningKey is oddcurve_signing_key.
type SigningKey struct {
	secret[C.oddcurve_signing_key]
}

// NewSigningKey makes a key of the named scheme.
func NewSigningKey(name string, origin Origin, bytes []byte) (SigningKey, error) {
	scheme, err := find(signatureSchemes, name)
	if err != nil {
		return SigningKey{}, err
	}
	key, err := newSecret(nil, func(key *C.oddcurve_signing_key) C.oddcurve_status {
		if origin == Random {
			return C.oddcurve_signing_key_from_random(key, scheme.signing, start(bytes), size(bytes))
		}
		return C.oddcurve_signing_key_from_bytes(key, scheme.signing, start(bytes), size(bytes))
	})
	return SigningKey{key}, err
}

// NewEd25519Key is oddcurve_ed25519_key_from_keypair.
func NewEd25519Key(pair []byte) (SigningKey, error) {
	key, err := newSecret(nil, func(key *C.oddcurve_signing_key) C.oddcurve_status {
		return C.oddcurve_ed25519_key_from_keypair(key, start(pair), size(pair))
	})
	return SigningKey{key}, err
}

// The lengths of the two kinds of signing key.
const (
	KeySize     = C.ODDCURVE_KEY_SIZE
	UserKeySize = C.ODDCURVE_IBS_USER_KEY_SIZE
)

// Bytes returns the private key, which has n bytes.
func (k SigningKey) Bytes(n int) []byte {
	return encoding(C.size_t(n), func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_signing_key_to_bytes(out, n, k.get())
	})
}

// Public returns the public key.
func (k SigningKey) Public() []byte {
	return encoding(KeySize, func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_signing_key_public(out, n, k.get())
	})
}

// Sign is oddcurve_sign.
func (k SigningKey) Sign(data []byte, options *Options) ([]byte, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	key := k.get()
	return output(C.oddcurve_signature_size(key), func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_sign(out, n, key, start(data), size(data), options.pin(&pinner))
	})
}

// X25519 returns the encoding of what oddcurve_signing_key_to_x25519 makes.
func (k SigningKey) X25519() ([]byte, error) {
	converted, err := newSecret(nil, func(converted *C.oddcurve_exchange_key) C.oddcurve_status {
		return C.oddcurve_signing_key_to_x25519(converted, k.get())
	})
	defer converted.Wipe()
	return ExchangeKey{converted}.Bytes(), err
}

// pieces passes what is written to a signer or a verifier.
type pieces func(*C.uint8_t, C.size_t) C.oddcurve_status

func (update pieces) Write(piece []byte) (int, error) {
	if err := check(update(start(piece), size(piece))); err != nil {
		return 0, err
	}
	return len(piece), nil
}

// SignReader signs all of data in one pass.
func (k SigningKey) SignReader(data io.Reader, options *Options) ([]byte, error) {
	// The signer points to the key and into the options.
	var pinner runtime.Pinner
	defer pinner.Unpin()
	key, signer := k.get(), new(C.oddcurve_signer)
	pinner.Pin(key)
	if err := check(C.oddcurve_signer_start(signer, key, options.pin(&pinner))); err != nil {
		return nil, err
	}
	defer C.oddcurve_signer_wipe(signer)
	update := func(piece *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_signer_update(signer, piece, n)
	}
	if _, err := io.Copy(pieces(update), data); err != nil {
		return nil, err
	}
	return output(C.oddcurve_signature_size(key), func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_signer_finish(out, n, signer)
	})
}

// SignBatch is oddcurve_sign_batch.
func (k SigningKey) SignBatch(messages [][]byte, options *Options) ([][]byte, error) {
	key := k.get()
	n := C.oddcurve_signature_size(key)
	signatures := slots(len(messages), int(n))
	failures := Refuse((len(messages)+chunk-1)/chunk, Error(C.ODDCURVE_ERROR_INTERNAL))
	inChunks(len(messages), func(pinner *runtime.Pinner, low, high int) {
		count := C.size_t(high - low)
		failures[low/chunk] = check(C.oddcurve_sign_batch(start(signatures[low]), count*n, key,
			pinnedAll(pinner, messages[low:high]), count, options.pin(pinner), 0))
	})
	if err := cmp.Or(failures...); err != nil {
		return nil, err
	}
	return signatures, nil
}

// VerifyingKey is oddcurve_verifying_key.
type VerifyingKey struct {
	public[C.oddcurve_verifying_key]
}

// Decode fills k with a key of the named scheme.
func (k *VerifyingKey) Decode(name string, bytes []byte, rules uint32) error {
	scheme, err := find(signatureSchemes, name)
	if err != nil {
		return err
	}
	options := &C.oddcurve_options{rules: C.uint32_t(rules)}
	k.pointer = new(C.oddcurve_verifying_key)
	return check(C.oddcurve_verifying_key_from_bytes(k.pointer, scheme.verifying, start(bytes), size(bytes), options))
}

// Bytes returns the public key.
func (k *VerifyingKey) Bytes() []byte {
	return encoding(KeySize, func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_verifying_key_to_bytes(out, n, k.get())
	})
}

// X25519 is oddcurve_verifying_key_to_x25519.
func (k *VerifyingKey) X25519() ([]byte, error) {
	return output(KeySize, func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_verifying_key_to_x25519(out, n, k.get())
	})
}

// Verify is oddcurve_verify.
func (k *VerifyingKey) Verify(data, signature []byte, options *Options) error {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	return check(C.oddcurve_verify(k.get(), start(data), size(data), start(signature), size(signature),
		options.pin(&pinner)))
}

// VerifyReader verifies all of data in one pass.
func (k *VerifyingKey) VerifyReader(data io.Reader, signature []byte, options *Options) error {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	return verifyReader(data, func(verifier *C.oddcurve_verifier) C.oddcurve_status {
		return C.oddcurve_verifier_start(verifier, k.get(), start(signature), size(signature), options.pin(&pinner))
	})
}

func verifyReader(data io.Reader, begin func(*C.oddcurve_verifier) C.oddcurve_status) error {
	verifier := new(C.oddcurve_verifier)
	if err := check(begin(verifier)); err != nil {
		return err
	}
	update := func(piece *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_verifier_update(verifier, piece, n)
	}
	if _, err := io.Copy(pieces(update), data); err != nil {
		return err
	}
	return check(C.oddcurve_verifier_finish(verifier))
}

// VerifyBatch is oddcurve_verify_batch.
func VerifyBatch(name string, count int, items Signed, options *Options) []error {
	scheme, err := find(signatureSchemes, name)
	if err != nil {
		return Refuse(count, err)
	}
	return judge(count, func(pinner *runtime.Pinner, verdicts []status, low, high int) status {
		return C.oddcurve_verify_batch(&verdicts[0], scheme.verifying, items.pin(pinner, low, high),
			size(verdicts), options.pin(pinner), 0)
	})
}
