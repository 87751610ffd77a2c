package main

import (
	"bytes"
	"crypto"
	"io"
	"strings"

	"oddcurve"
	"oddcurve/ibs"
	"oddcurve/sign"
)

// inMode reads MODE and LABEL.
func inMode(a [][]byte) *sign.Options {
	mode, label := int(a[0][0]), string(a[1])
	if len(a[0]) == 2 {
		return &sign.Options{Hash: crypto.SHA512, Context: label}
	}
	modes := []sign.Mode{sign.Default, sign.Raw, sign.Ed25519ctx, sign.Ed25519ph}
	if mode < len(modes) {
		return &sign.Options{Mode: modes[mode], Context: label}
	}
	bare := strings.NewReplacer("-", "", "/", "").Replace
	for hash := crypto.MD4; mode > len(modes) && hash <= crypto.BLAKE2b_512; hash++ {
		name := strings.ToLower(hash.String())
		if bare(name) == bare(label) || name == map[string]string{"blake2s": "blake2s-256", "blake2b": "blake2b-512"}[label] {
			return &sign.Options{Hash: hash}
		}
	}
	return &sign.Options{HashName: label}
}

// seeded reads them, and then SEED.
func seeded(a [][]byte) *sign.Options {
	options := inMode(a)
	options.Seed = a[2]
	return options
}

// ruled reads them, and then RULES.
func ruled(a [][]byte) *sign.Options {
	options := inMode(a)
	options.Rules = rules(a[2])
	return options
}

func rules(word []byte) sign.Rules {
	return []sign.Rules{sign.Strict, sign.OpenSSL, sign.RFC8032, sign.ZIP215}[word[0]]
}

func inPieces(pieces [][]byte) io.Reader {
	return io.MultiReader(each(pieces, func(piece []byte) io.Reader { return bytes.NewReader(piece) })...)
}

func signatures(verb, name string, a [][]byte) []string {
	scheme := sign.Scheme(name)
	key := func() *sign.PrivateKey { return must(scheme.NewPrivateKey(a[0])) }
	public := func(key []byte, rules sign.Rules) *sign.PublicKey {
		return must(scheme.NewPublicKeyWithRules(key, rules))
	}
	switch verb {
	case "public":
		if ibs.Scheme(name) == ibs.Ristretto255 {
			return words(must(ibs.Ristretto255.NewMasterKey(a[0])).PublicKey().Bytes())
		}
		return words(key().PublicKey().Bytes())
	case "sign":
		return words(must(key().Sign(nil, a[1], crypto.Hash(0))))
	case "verify":
		return verdicts(must(scheme.NewPublicKey(a[0])).Verify(a[1], a[2], nil))
	case "sign-as":
		return words(must(key().Sign(nil, a[1], seeded(a[2:]))))
	case "verify-as":
		return verdicts(public(a[0], rules(a[5])).Verify(a[1], a[2], ruled(a[3:])))
	case "verify-kept":
		return verdicts(public(a[0], rules(a[3])).Verify(a[1], a[2], nil))
	case "sign-pieces":
		return words(must(key().SignReader(inPieces(a[4:]), seeded(a[1:]))))
	case "sign-passes":
		return words(must(key().SignReaderAt(bytes.NewReader(bytes.Join(a[4:], nil)), seeded(a[1:]))))
	case "verify-pieces":
		return verdicts(public(a[0], rules(a[4])).VerifyReader(inPieces(a[5:]), a[1], ruled(a[2:])))
	case "sign-batch":
		return words(must(key().SignBatch(a[4:], seeded(a[1:])))...)
	case "verify-batch":
		return verdicts(scheme.VerifyBatch(triples(a[3:], func(key, data, signature []byte) sign.Item {
			return sign.Item{PublicKey: key, Data: data, Signature: signature}
		}), ruled(a))...)
	case "verify-prepared":
		table := []oddcurve.Table{oddcurve.MediumTable, oddcurve.SmallTable, oddcurve.LargeTable}[a[0][0]]
		return verdicts(sign.VerifyPreparedBatch(triples(a[4:], func(key, data, signature []byte) sign.PreparedItem {
			return sign.PreparedItem{Key: must(public(key, rules(a[3])).Prepare(table)), Data: data, Signature: signature}
		}), ruled(a[1:]))...)
	case "to-x25519":
		return words(must(key().X25519()).Bytes())
	case "to-x25519-public":
		return words(must(public(a[0], sign.Strict).X25519()))
	case "line":
		return words(must(oddcurve.DecodeLine(a[0], name, "signing-public")))
	}
	return nil
}

func identities(verb, name string, a [][]byte) []string {
	scheme := ibs.Scheme(name)
	public := func() *ibs.MasterPublicKey { return must(scheme.NewMasterPublicKey(a[0])) }
	switch verb {
	case "ibs-extract":
		return words(must(must(scheme.NewMasterKey(a[0])).Extract(a[1], nil)).Bytes())
	case "ibs-sign":
		return words(must(must(public().NewUserKey(a[1], a[2])).Sign(nil, a[3], nil)))
	case "ibs-verify":
		return verdicts(public().Verify(a[1], a[2], a[3]))
	case "ibs-verify-batch":
		return verdicts(public().VerifyBatch(triples(a[1:], func(identity, data, signature []byte) ibs.Item {
			return ibs.Item{Identity: identity, Data: data, Signature: signature}
		}))...)
	case "ibs-verify-devices":
		return verdicts(ibs.VerifyDeviceBatch(triples(a[1:], func(identity, data, signature []byte) ibs.DeviceItem {
			device := must(public().PrepareDevice(identity, signature, oddcurve.MediumTable))
			return ibs.DeviceItem{Device: device, Data: data, Signature: signature}
		}))...)
	}
	return nil
}
