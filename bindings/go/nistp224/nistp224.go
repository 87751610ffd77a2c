// Package nistp224 is key exchange in the byte formats of D. J. Bernstein's nistp224 package. For
// standard P-224, whose keys do not mix with these, use [oddcurve/exchange].
//
// A public key is the product of [Base] and an exponent. A shared secret is the product of the
// peer's public key and the same exponent: pass it through a key derivation function. Where the
// formats are yours to choose, [oddcurve/exchange.Sealer.Export] derives keys for you.
package nistp224

import (
	"errors"
	"io"

	"oddcurve/internal/capi"
)

// ErrInvalid says that the point is not on the curve, or that the product is the point at infinity.
var ErrInvalid = errors.New("oddcurve: the point is not on the curve, or the product is infinity")

// Base returns the base point's x coordinate: 28 newlines.
func Base() [28]byte {
	xy := Base56()
	return [28]byte(xy[:28])
}

// Base56 returns the base point with the even y. The original's choice of y could not be checked.
func Base56() [56]byte { return capi.Nistp224Base() }

// GenerateExponent makes a secret exponent from 32 bytes of rand, or of [crypto/rand.Reader] if
// rand is nil. Its products are never the point at infinity.
func GenerateExponent(rand io.Reader) ([28]byte, error) {
	return capi.Generate(rand, capi.Nistp224Exponent)
}

// Multiply is the package's nistp224: the product of a point, given by its little-endian x.
func Multiply(x, exponent [28]byte) (product [28]byte, err error) {
	err = multiply(product[:], x[:], exponent[:])
	return product, err
}

// Multiply56 is the package's nistp224_56: the product of a point, given as x and then y.
func Multiply56(xy [56]byte, exponent [28]byte) (product [56]byte, err error) {
	err = multiply(product[:], xy[:], exponent[:])
	return product, err
}

func multiply(product, point, exponent []byte) error {
	if capi.Nistp224(product, point, exponent) != nil {
		return ErrInvalid
	}
	return nil
}
