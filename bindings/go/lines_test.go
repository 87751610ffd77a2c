package oddcurve_test

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"testing"

	"oddcurve"
	"oddcurve/sign"
)

// The command's samples.
const (
	privateLine = "oddcurve-v1 ed25519 signing-private f0677f5270b25e6dcbb4196ea69d2615c801a073b78201e5ebb5674a48b9b32b c4419590\n"
	publicLine  = "oddcurve-v1 ed25519 signing-public 244d642b968afec4138d2bc44bd56f376b02d8e2fd2c3b4cb1d5cba247f4291f fa14acfa\n"
)

func TestLinesAndKeypairs(t *testing.T) {
	seed, err := oddcurve.DecodeLine([]byte(privateLine), "ed25519", "signing-private")
	if err != nil {
		t.Fatal(err)
	}
	pair := ed25519.NewKeyFromSeed(seed)
	key, err := sign.NewEd25519PrivateKey(pair)
	if err != nil || !bytes.Equal(key.Bytes(), seed) {
		t.Fatal(err)
	}
	line, err := oddcurve.EncodeLine(key.PublicKey().Bytes(), "ed25519", "signing-public")
	if string(line) != publicLine {
		t.Errorf("%q, %v", line, err)
	}

	pair[63] ^= 1
	if _, err := sign.NewEd25519PrivateKey(pair); !errors.Is(err, oddcurve.ErrKeyMismatch) {
		t.Error(err)
	}
	for _, c := range []struct {
		text, scheme string
		want         error
	}{
		{privateLine, "ed25519", oddcurve.ErrWrongLabel},
		{publicLine, "jq255e", oddcurve.ErrWrongLabel},
		{publicLine, "x25519", oddcurve.ErrUnknownLabel},
		{publicLine[:70], "ed25519", oddcurve.ErrDamagedLine},
		{"", "ed25519", oddcurve.ErrDamagedLine},
	} {
		got, err := oddcurve.DecodeLine([]byte(c.text), c.scheme, "signing-public")
		if got != nil || !errors.Is(err, c.want) {
			t.Errorf("%v instead of %v", err, c.want)
		}
	}
}
