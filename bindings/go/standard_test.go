package oddcurve_test

import (
	"bytes"
	"crypto"
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/sha512"
	"crypto/x509"
	"math/big"
	"testing"

	"oddcurve"
	"oddcurve/exchange"
	"oddcurve/sign"
)

func TestEd25519AgreesWithTheStandardLibrary(t *testing.T) {
	random := seeded()
	for n := range 150 {
		seed, message := randomBytes(random, 32), randomBytes(random, n)
		ours, theirs := must(sign.Ed25519.NewPrivateKey(seed)), ed25519.NewKeyFromSeed(seed)
		holds(t, theirs.Public().(ed25519.PublicKey).Equal(ours.Public()), "Public")
		holds(t, ours.PublicKey().Equal(theirs.Public()), "Equal")
		for _, opts := range []crypto.SignerOpts{crypto.Hash(0), &ed25519.Options{Context: "context"}} {
			same(t, must(ours.Sign(nil, message, opts)), must(theirs.Sign(nil, message, opts)))
		}
		is(t, ours.PublicKey().Verify(message, ed25519.Sign(theirs, message), nil), nil)

		digest, ph := sha512.Sum512(message), &ed25519.Options{Hash: crypto.SHA512, Context: "context"}
		streamed := must(ours.SignReader(bytes.NewReader(message), &sign.Options{Mode: sign.Ed25519ph, Context: "context"}))
		same(t, streamed, must(theirs.Sign(nil, digest[:], ph)))
		for _, opts := range []crypto.SignerOpts{ph, crypto.SHA512} {
			same(t, must(ours.Sign(nil, digest[:], opts)), must(theirs.Sign(nil, digest[:], opts)))
		}
		ready := &sign.Options{Hash: crypto.SHA512, Context: "context"}
		is(t, ours.PublicKey().Verify(digest[:], streamed, ready), nil)
		is(t, ours.PublicKey().VerifyReader(bytes.NewReader(digest[:]), streamed, ready), oddcurve.ErrUnsupported)
		is(t, failure(ours.Sign(nil, digest[:32], crypto.SHA512)), oddcurve.ErrLength)
		is(t, failure(ours.Sign(nil, digest[:32], crypto.SHA256)), oddcurve.ErrUnsupported)

		// The X25519 scalar is the first half of the seed's digest, which crypto/ecdh clamps.
		expanded := sha512.Sum512(seed)
		converted := must(ecdh.X25519().NewPrivateKey(expanded[:32])).PublicKey().Bytes()
		same(t, must(ours.X25519()).PublicKey(), converted)
		same(t, must(ours.PublicKey().X25519()), converted)
	}
}

func TestAKeySignsCertificates(t *testing.T) {
	key := must(sign.Ed25519.GenerateKey(nil))
	template := &x509.Certificate{SerialNumber: big.NewInt(1), IsCA: true, BasicConstraintsValid: true}
	certificate := must(x509.ParseCertificate(must(x509.CreateCertificate(nil, template, template, key.Public(), key))))
	is(t, certificate.CheckSignatureFrom(certificate), nil)
}

func TestExchangeAgreesWithTheStandardLibrary(t *testing.T) {
	random := seeded()
	for range 50 {
		ours := must(exchange.X25519.GenerateKey(random))
		theirs := must(ecdh.X25519().NewPrivateKey(randomBytes(random, 32)))
		same(t, must(ours.Exchange(theirs.PublicKey().Bytes())),
			must(theirs.ECDH(must(ecdh.X25519().NewPublicKey(ours.PublicKey())))))

		// crypto/ecdh has no P-224.
		ours, curve, scalar := must(exchange.P224.GenerateKey(random)), elliptic.P224(), randomBytes(random, 28)
		x, y := curve.ScalarBaseMult(scalar)
		secret := must(ours.Exchange(elliptic.MarshalCompressed(curve, x, y)))
		x, y = elliptic.Unmarshal(curve, ours.PublicKey())
		x, _ = curve.ScalarMult(x, y, scalar)
		same(t, secret, x.FillBytes(make([]byte, 28)))
	}
}
