package capi

// #include <oddcurve.h>
import "C"

import (
	"io"
	"runtime"
)

type ibsScheme struct {
	signing   C.oddcurve_ibs_signing_scheme
	verifying C.oddcurve_ibs_verifying_scheme
}

// MasterKey is oddcurve_ibs_master_key.
type MasterKey struct {
	secret[C.oddcurve_ibs_master_key]
}

// NewMasterKey makes a key of the named scheme.
func NewMasterKey(name string, origin Origin, bytes []byte) (MasterKey, error) {
	scheme, err := find(ibsSchemes, name)
	if err != nil {
		return MasterKey{}, err
	}
	key, err := newSecret(nil, func(key *C.oddcurve_ibs_master_key) C.oddcurve_status {
		if origin == Random {
			return C.oddcurve_ibs_master_key_from_random(key, scheme.signing, start(bytes), size(bytes))
		}
		return C.oddcurve_ibs_master_key_from_bytes(key, scheme.signing, start(bytes), size(bytes))
	})
	return MasterKey{key}, err
}

// Bytes returns the private key.
func (k MasterKey) Bytes() []byte {
	return encoding(KeySize, func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_ibs_master_key_to_bytes(out, n, k.get())
	})
}

// Public returns the public key.
func (k MasterKey) Public() []byte {
	return encoding(KeySize, func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_ibs_master_key_public(out, n, k.get())
	})
}

// Extract is oddcurve_ibs_extract.
func (k MasterKey) Extract(identity []byte, options *Options) ([]byte, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	return output(UserKeySize, func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_ibs_extract(out, n, k.get(), start(identity), size(identity), options.pin(&pinner))
	})
}

// NewUserKey is oddcurve_ibs_user_key_from_bytes.
func NewUserKey(name string, master, identity, bytes []byte) (SigningKey, error) {
	scheme, err := find(ibsSchemes, name)
	if err != nil {
		return SigningKey{}, err
	}
	kept := C.CBytes(identity)
	key, err := newSecret(kept, func(key *C.oddcurve_signing_key) C.oddcurve_status {
		return C.oddcurve_ibs_user_key_from_bytes(key, scheme.signing, start(master), size(master),
			(*C.uint8_t)(kept), size(identity), start(bytes), size(bytes))
	})
	return SigningKey{key}, err
}

// MasterPublicKey is oddcurve_ibs_public_key.
type MasterPublicKey struct {
	public[C.oddcurve_ibs_public_key]
}

// Decode fills k with a key of the named scheme.
func (k *MasterPublicKey) Decode(name string, bytes []byte) error {
	scheme, err := find(ibsSchemes, name)
	if err != nil {
		return err
	}
	k.pointer = new(C.oddcurve_ibs_public_key)
	return check(C.oddcurve_ibs_public_key_from_bytes(k.pointer, scheme.verifying, start(bytes), size(bytes)))
}

// Bytes returns the public key.
func (k *MasterPublicKey) Bytes() []byte {
	return encoding(KeySize, func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_ibs_public_key_to_bytes(out, n, k.get())
	})
}

// Verify is oddcurve_ibs_verify.
func (k *MasterPublicKey) Verify(identity, data, signature []byte) error {
	return check(C.oddcurve_ibs_verify(k.get(), start(identity), size(identity), start(data), size(data),
		start(signature), size(signature)))
}

// VerifyReader verifies all of data in one pass.
func (k *MasterPublicKey) VerifyReader(identity []byte, data io.Reader, signature []byte) error {
	return verifyReader(data, func(verifier *C.oddcurve_verifier) C.oddcurve_status {
		return C.oddcurve_ibs_verifier_start(verifier, k.get(), start(identity), size(identity),
			start(signature), size(signature))
	})
}

// VerifyBatch is oddcurve_ibs_verify_batch.
func (k *MasterPublicKey) VerifyBatch(count int, items Signed) []error {
	return judge(count, func(pinner *runtime.Pinner, verdicts []status, low, high int) status {
		return C.oddcurve_ibs_verify_batch(&verdicts[0], k.get(), items.pin(pinner, low, high), size(verdicts), 0)
	})
}
