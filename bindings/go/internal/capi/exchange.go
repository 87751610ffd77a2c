package capi

// #include <oddcurve.h>
import "C"

import "runtime"

// ExchangeKey is oddcurve_exchange_key.
type ExchangeKey struct {
	secret[C.oddcurve_exchange_key]
}

// NewExchangeKey makes a key of the named scheme.
func NewExchangeKey(name string, origin Origin, bytes []byte) (ExchangeKey, error) {
	scheme, err := find(exchangeSchemes, name)
	if err != nil {
		return ExchangeKey{}, err
	}
	key, err := newSecret(nil, func(key *C.oddcurve_exchange_key) C.oddcurve_status {
		if origin == Random {
			return C.oddcurve_exchange_key_from_random(key, scheme, start(bytes), size(bytes))
		}
		return C.oddcurve_exchange_key_from_bytes(key, scheme, start(bytes), size(bytes))
	})
	return ExchangeKey{key}, err
}

// Bytes returns the private key, which in each scheme is as long as a shared secret.
func (k ExchangeKey) Bytes() []byte {
	return encoding(C.oddcurve_exchange_secret_size(k.get()), func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_exchange_key_to_bytes(out, n, k.get())
	})
}

// Public returns the public key.
func (k ExchangeKey) Public() []byte {
	return encoding(C.oddcurve_exchange_public_size(k.get()), func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_exchange_key_public(out, n, k.get())
	})
}

// Exchange is oddcurve_exchange.
func (k ExchangeKey) Exchange(peer []byte) ([]byte, error) {
	return output(C.oddcurve_exchange_secret_size(k.get()), func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_exchange(out, n, k.get(), start(peer), size(peer))
	})
}

// ExchangeBatch is oddcurve_exchange_batch.
func (k ExchangeKey) ExchangeBatch(peers [][]byte) ([][]byte, []error) {
	key := k.get()
	n := C.oddcurve_exchange_secret_size(key)
	secrets := slots(len(peers), int(n))
	return secrets, judge(len(peers), func(pinner *runtime.Pinner, verdicts []status, low, high int) status {
		return C.oddcurve_exchange_batch(start(secrets[low]), size(verdicts)*n, &verdicts[0], key,
			pinnedAll(pinner, peers[low:high]), size(verdicts), 0)
	})
}

// The lengths of a P-224 public key.
const (
	P224PublicSize     = C.ODDCURVE_P224_PUBLIC_SIZE
	P224CompressedSize = C.ODDCURVE_P224_COMPRESSED_SIZE
)

// ConvertP224 returns the form of the point that has n bytes.
func ConvertP224(point []byte, n int) ([]byte, error) {
	return output(C.size_t(n), func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return C.oddcurve_p224_convert(out, n, start(point), size(point))
	})
}

// Nistp224Base returns oddcurve_nistp224_56_base.
func Nistp224Base() (xy [56]byte) {
	for i, b := range C.oddcurve_nistp224_56_base {
		xy[i] = byte(b)
	}
	return xy
}

// Nistp224 is oddcurve_nistp224_multiply.
func Nistp224(product, point, e []byte) error {
	return check(C.oddcurve_nistp224_multiply(start(product), size(product), start(point), size(point),
		start(e), size(e)))
}

// Nistp224Exponent is oddcurve_nistp224_exponent_from_random on the first 28 of the random bytes.
func Nistp224Exponent(random []byte) (e [28]byte, err error) {
	random = random[:len(e)]
	err = check(C.oddcurve_nistp224_exponent_from_random(start(e[:]), size(e[:]), start(random), size(random)))
	return e, err
}
