package sign

import "oddcurve/exchange"

// X25519 returns the key that libsodium makes of an Ed25519 key. Whoever learns it can also sign.
// Another scheme gives [oddcurve.ErrSchemeMismatch].
func (k *PrivateKey) X25519() (*exchange.PrivateKey, error) {
	converted, err := k.key.X25519()
	if err != nil {
		return nil, err
	}
	defer clear(converted)
	return exchange.X25519.NewPrivateKey(converted)
}

// X25519 returns the public key of what [PrivateKey.X25519] makes. If no private key has this public
// key, it gives [oddcurve.ErrSmallOrder] or [oddcurve.ErrNotOnCurve].
func (k *PublicKey) X25519() ([]byte, error) { return k.key.X25519() }
