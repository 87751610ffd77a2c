// Peer answers each line of standard input with one line, for tests across languages. The requests
// are listed in bindings/c/tests/peer.c.
package main

import (
	"bufio"
	"crypto"
	"encoding/hex"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"strings"

	"oddcurve/exchange"
	"oddcurve/ibs"
	"oddcurve/sign"
)

// must abandons the request on an error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(refusal{})
	}
	return value
}

type refusal struct{}

var errRequest = errors.New("unknown request")

func inMode(mode byte, label string) *sign.Options {
	modes := []sign.Mode{sign.Default, sign.Raw, sign.Ed25519ctx, sign.Ed25519ph}
	if int(mode) < len(modes) {
		return &sign.Options{Mode: modes[mode], Context: label}
	}
	bare := strings.NewReplacer("-", "", "/", "").Replace
	for hash := crypto.MD4; int(mode) > len(modes) && hash <= crypto.BLAKE2b_512; hash++ {
		name := strings.ToLower(hash.String())
		if bare(name) == bare(label) || name == map[string]string{"blake2s": "blake2s-256", "blake2b": "blake2b-512"}[label] {
			return &sign.Options{Hash: hash}
		}
	}
	return &sign.Options{HashName: label}
}

// compute returns nil for a good verdict.
func compute(words []string) ([]byte, error) {
	if len(words) < 2 {
		return nil, errRequest
	}
	var a [][]byte
	for _, word := range words[2:] {
		if word == "-" {
			word = ""
		}
		a = append(a, must(hex.DecodeString(word)))
	}
	signatures, exchanges, identities := sign.Scheme(words[1]), exchange.Scheme(words[1]), ibs.Scheme(words[1])

	switch fmt.Sprint(words[0], "/", len(a)) {
	case "public/1":
		if identities == ibs.Ristretto255 {
			return must(identities.NewMasterKey(a[0])).PublicKey().Bytes(), nil
		}
		return must(signatures.NewPrivateKey(a[0])).PublicKey().Bytes(), nil
	case "sign/2":
		return must(signatures.NewPrivateKey(a[0])).Sign(nil, a[1], crypto.Hash(0))
	case "verify/3":
		return nil, must(signatures.NewPublicKey(a[0])).Verify(a[1], a[2], nil)
	case "sign-as/5":
		options := inMode(a[2][0], string(a[3]))
		options.Seed = a[4]
		return must(signatures.NewPrivateKey(a[0])).Sign(nil, a[1], options)
	case "verify-as/6":
		options := inMode(a[3][0], string(a[4]))
		options.Rules = []sign.Rules{sign.Strict, sign.OpenSSL, sign.RFC8032, sign.ZIP215}[a[5][0]]
		return nil, must(signatures.NewPublicKeyWithRules(a[0], options.Rules)).Verify(a[1], a[2], options)
	case "exchange-public/1":
		return must(exchanges.NewPrivateKey(a[0])).PublicKey(), nil
	case "exchange/2":
		return must(exchanges.NewPrivateKey(a[0])).Exchange(a[1])
	case "ibs-extract/2":
		return must(must(identities.NewMasterKey(a[0])).Extract(a[1], nil)).Bytes(), nil
	case "ibs-sign/4":
		return must(must(identities.NewMasterPublicKey(a[0])).NewUserKey(a[1], a[2])).Sign(nil, a[3], nil)
	case "ibs-verify/4":
		return nil, must(identities.NewMasterPublicKey(a[0])).Verify(a[1], a[2], a[3])
	}
	return nil, errRequest
}

func answer(request string) (line string) {
	defer func() {
		if cause := recover(); cause == (refusal{}) {
			line = "error"
		} else if cause != nil {
			panic(cause)
		}
	}()
	if bytes := must(compute(strings.Fields(request))); bytes != nil {
		return hex.EncodeToString(bytes)
	}
	return "ok"
}

func main() {
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, math.MaxInt)
	for lines.Scan() {
		fmt.Println(answer(lines.Text()))
	}
	if err := lines.Err(); err != nil {
		log.Fatal(err)
	}
}
