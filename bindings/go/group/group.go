// Package group computes in the groups of prime order jq255e, jq255s, do255e, do255s and
// ristretto255. All but the calls named Vartime take constant time.
//
// A call that takes bytes returns an error. Arithmetic does not, so that it can be chained: a
// failure, such as mixing two groups, is carried along in the result. Bytes, Equal and Err then
// return it. Errors are those of package [oddcurve].
package group

import (
	"crypto/rand"
	"fmt"
	"io"

	"oddcurve/internal/capi"
)

// A Scheme is the name of a group.
type Scheme string

// The groups. Elements and scalars are encoded in 32 bytes.
const (
	Jq255e       Scheme = "jq255e"
	Jq255s       Scheme = "jq255s"
	Do255e       Scheme = "do255e"
	Do255s       Scheme = "do255s"
	Ristretto255 Scheme = "ristretto255"
)

func element(p capi.Element) (Element, error) { return Element{value: p}, p.Err() }
func scalar(k capi.Scalar) (Scalar, error)    { return Scalar{value: k}, k.Err() }

// Identity returns the neutral element.
func (s Scheme) Identity() Element { return Element{value: capi.Group(s).Identity()} }

// Generator returns the specification's generator.
func (s Scheme) Generator() Element { return Element{value: capi.Group(s).Generator()} }

// NewElement decodes an element. Each has one encoding only.
func (s Scheme) NewElement(encoding []byte) (Element, error) {
	return element(capi.Group(s).Decode(encoding))
}

// NewNonIdentityElement decodes an element other than the identity.
func (s Scheme) NewNonIdentityElement(encoding []byte) (Element, error) {
	return element(capi.Group(s).DecodeNonIdentity(encoding))
}

// DeriveElement is, in Ristretto255, RFC 9496's derivation from 64 bytes such as SHA-512 gives.
func (s Scheme) DeriveElement(uniform []byte) (Element, error) {
	return element(capi.Group(s).Derive(uniform))
}

// HashToElement hashes data to the group: by RFC 9380 in Ristretto255, and by Rust's
// hash_with_domain in the others. Nobody knows the result's discrete logarithm.
//
// The domain names your protocol, and this use within it. In Ristretto255 it must not be empty.
func (s Scheme) HashToElement(domain, data []byte) (Element, error) {
	return element(capi.Group(s).Hash(domain, data))
}

// MessageOptions say how [Scheme.HashMessage] reads its data. Set at most one.
type MessageOptions struct {
	// Raw takes the data itself, and not its digest by the scheme's own function.
	Raw bool
	// HashName says that the data is a digest: in jq255 by a function such as "sha256", in do255 by
	// the one with this object identifier in dotted decimal.
	HashName string
}

// HashMessage is the hash to the group of the jq255 and do255 specifications. The options may be nil.
func (s Scheme) HashMessage(data []byte, opts *MessageOptions) (Element, error) {
	var options capi.Options
	if opts != nil && opts.HashName != "" {
		options = capi.Options{Mode: capi.ModeDigestNamed, HashName: []byte(opts.HashName)}
	}
	if opts != nil && opts.Raw {
		options.Mode = capi.ModeRaw
	}
	return element(capi.Group(s).HashMessage(data, &options))
}

// MulBase returns k times the generator, several times faster than [Element.Mul].
func (s Scheme) MulBase(k Scalar) Element { return Element{value: capi.Group(s).MulBase(k.value)} }

// MultiscalarMul returns the sum of each element times its scalar.
func (s Scheme) MultiscalarMul(elements []Element, scalars []Scalar) Element {
	return s.sum(elements, scalars, false)
}

// MultiscalarMulVartime returns the same sum, faster. Its time depends on the scalars, which must
// be public.
func (s Scheme) MultiscalarMulVartime(elements []Element, scalars []Scalar) Element {
	return s.sum(elements, scalars, true)
}

func (s Scheme) sum(elements []Element, scalars []Scalar, vartime bool) Element {
	if len(elements) != len(scalars) {
		return Element{value: capi.Failed(fmt.Errorf("%w: %d elements, but %d scalars", capi.ErrLength, len(elements), len(scalars)))}
	}
	return Element{value: capi.Group(s).Sum(len(elements), func(i int) capi.Element { return elements[i].value },
		func(i int) capi.Scalar { return scalars[i].value }, vartime)}
}

// MulBatch decodes each element, multiplies it by k, and encodes the product. A bad item gets nil
// and its error, and never affects another.
func (s Scheme) MulBatch(k Scalar, elements [][]byte) ([][]byte, []error) {
	return capi.Group(s).MulBatch(k.value, elements)
}

// HashToElementBatch encodes [Scheme.HashToElement] of each item.
func (s Scheme) HashToElementBatch(domain []byte, data [][]byte) ([][]byte, []error) {
	return capi.Group(s).HashBatch(domain, data)
}

// DeriveElementBatch encodes [Scheme.DeriveElement] of each item.
func (s Scheme) DeriveElementBatch(uniform [][]byte) ([][]byte, []error) {
	return capi.Group(s).DeriveBatch(uniform)
}

// Integer returns a small scalar.
func (s Scheme) Integer(n uint64) Scalar { return Scalar{value: capi.Group(s).Integer(n)} }

// GenerateScalar makes a uniform scalar from 64 bytes of source, or of [rand.Reader] if it is nil.
func (s Scheme) GenerateScalar(source io.Reader) (Scalar, error) {
	if source == nil {
		source = rand.Reader
	}
	uniform := make([]byte, capi.UniformSize)
	defer clear(uniform)
	if _, err := io.ReadFull(source, uniform); err != nil {
		return Scalar{}, fmt.Errorf("%w: %w", capi.ErrNoRandomness, err)
	}
	return s.ReduceScalar(uniform)
}

// NewScalar decodes 32 little-endian bytes, whose value must be below the group's order.
func (s Scheme) NewScalar(encoding []byte) (Scalar, error) {
	return scalar(capi.Group(s).DecodeScalar(encoding))
}

// ReduceScalar takes 32 or 64 little-endian bytes modulo the order. Only 64 uniform bytes give a
// uniform scalar.
func (s Scheme) ReduceScalar(integer []byte) (Scalar, error) {
	if len(integer) == capi.UniformSize {
		return scalar(capi.Group(s).UniformScalar(integer))
	}
	return scalar(capi.Group(s).ReduceScalar(integer))
}

// HashToScalar hashes data to a scalar: by RFC 9497's HashToScalar in Ristretto255, and by Rust's
// hash_with_domain in the others. Give it another domain than [Scheme.HashToElement].
func (s Scheme) HashToScalar(domain, data []byte) (Scalar, error) {
	return scalar(capi.Group(s).HashScalar(domain, data))
}
