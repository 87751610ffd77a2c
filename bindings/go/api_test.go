package oddcurve_test

import (
	"bytes"
	"crypto"
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"oddcurve"
	"oddcurve/exchange"
	"oddcurve/ibs"
	"oddcurve/nistp224"
	"oddcurve/sign"
)

// The names are those of the jq255 specification, and NIST's object identifiers in do255.
func TestEachHashHasItsName(t *testing.T) {
	jq, do := must(sign.Jq255e.GenerateKey(nil)), must(sign.Do255s.GenerateKey(nil))
	for hash, names := range map[crypto.Hash][2]string{
		crypto.SHA224: {"sha224", "4"}, crypto.SHA256: {"sha256", "1"},
		crypto.SHA384: {"sha384", "2"}, crypto.SHA512: {"sha512", "3"},
		crypto.SHA512_224: {"sha512224", "5"}, crypto.SHA512_256: {"sha512256", "6"},
		crypto.SHA3_224: {"sha3224", "7"}, crypto.SHA3_256: {"sha3256", "8"},
		crypto.SHA3_384: {"sha3384", "9"}, crypto.SHA3_512: {"sha3512", "10"},
		crypto.BLAKE2s_256: {"blake2s"}, crypto.BLAKE2b_512: {"blake2b"},
	} {
		digest := make([]byte, hash.Size())
		is(t, jq.PublicKey().Verify(digest, must(jq.Sign(nil, digest, hash)), &sign.Options{HashName: names[0]}), nil)
		is(t, failure(jq.Sign(nil, digest[1:], hash)), oddcurve.ErrLength)
		is(t, failure(jq.Sign(nil, digest[1:], &sign.Options{HashName: names[0]})), oddcurve.ErrLength)
		if signature, err := do.Sign(nil, digest, hash); names[1] == "" {
			is(t, err, errors.ErrUnsupported)
		} else {
			is(t, do.PublicKey().Verify(digest, signature, &sign.Options{HashName: "2.16.840.1.101.3.4.2." + names[1]}), nil)
		}
	}
}

// collecting runs the garbage collector before each read.
type collecting struct{ io.Reader }

func (c collecting) Read(piece []byte) (int, error) {
	runtime.GC()
	return c.Reader.Read(piece)
}

func TestReaders(t *testing.T) {
	message := randomBytes(seeded(), 70_000)
	broken := iotest.ErrReader(io.ErrClosedPipe)
	for _, scheme := range signSchemes {
		key, options := must(scheme.GenerateKey(nil)), &sign.Options{Seed: []byte("seed")}
		if scheme == sign.Ed25519 {
			options = &sign.Options{Mode: sign.Ed25519ph, Context: "context"}
		}
		signature := must(key.SignReader(collecting{bytes.NewReader(message)}, options))
		same(t, signature, must(key.Sign(nil, message, options)))
		public := key.PublicKey()
		is(t, public.VerifyReader(collecting{bytes.NewReader(message)}, signature, options), nil)
		is(t, public.VerifyReader(bytes.NewReader(message[1:]), signature, options), oddcurve.ErrBadSignature)
		is(t, public.VerifyReader(broken, signature, options), io.ErrClosedPipe)
		is(t, failure(key.SignReader(broken, options)), io.ErrClosedPipe)
		is(t, failure(key.SignReader(broken, &sign.Options{Mode: sign.Raw})), oddcurve.ErrUnsupported)
	}
}

type readerAt func([]byte, int64) (int, error)

func (read readerAt) ReadAt(piece []byte, offset int64) (int, error) { return read(piece, offset) }

func TestSigningInTwoPasses(t *testing.T) {
	message, raw := randomBytes(seeded(), 70_000), &sign.Options{Mode: sign.Raw}
	file := bytes.NewReader(message)
	for _, scheme := range signSchemes {
		key := must(scheme.GenerateKey(nil))
		for _, options := range []*sign.Options{nil, raw} {
			same(t, must(key.SignReaderAt(file, options)), must(key.Sign(nil, message, options)))
		}
		same(t, must(key.SignReaderAt(strings.NewReader(""), raw)), must(key.Sign(nil, nil, raw)))
		is(t, failure(key.SignReaderAt(file, &sign.Options{Hash: crypto.SHA512})), oddcurve.ErrUnsupported)
	}
	same(t, must(userKey.SignReaderAt(file, nil)), must(userKey.Sign(nil, message, nil)))

	for want, read := range map[error]readerAt{
		io.ErrClosedPipe: func([]byte, int64) (int, error) { return 1, io.ErrClosedPipe },
		io.ErrNoProgress: func([]byte, int64) (int, error) { return 0, nil },
		oddcurve.ErrMessageChanged: func(piece []byte, offset int64) (int, error) {
			runtime.GC()
			message[0]++
			return file.ReadAt(piece, offset)
		},
	} {
		is(t, failure(signingKey.SignReaderAt(read, raw)), want)
	}
	defer func() { holds(t, recover() == "the reader's own", "the panic was lost") }()
	signingKey.SignReaderAt(readerAt(func([]byte, int64) (int, error) { panic("the reader's own") }), raw)
}

// messages are enough for several goroutines, and end in a part of a chunk.
func messages() [][]byte {
	all, random := make([][]byte, 203), seeded()
	for i := range all[1:] {
		all[i+1] = randomBytes(random, i)
	}
	return all
}

// spoil makes two items in every five fail.
func spoil(i int, data, signature []byte) (_, _ []byte, verdict error) {
	switch i % 5 {
	case 3:
		return []byte("another message"), signature, oddcurve.ErrBadSignature
	case 4:
		return data, nil, oddcurve.ErrLength
	}
	return data, signature, nil
}

func compareVerdicts(t *testing.T, got, want []error) {
	t.Helper()
	holds(t, len(got) == len(want), len(got), "verdicts")
	for i := range want {
		is(t, got[i], want[i])
	}
}

func TestSignatureBatches(t *testing.T) {
	all := messages()
	for _, scheme := range signSchemes {
		key, options := must(scheme.GenerateKey(nil)), &sign.Options{Mode: sign.Raw}
		items, want := make([]sign.Item, len(all)), make([]error, len(all))
		for i, signature := range must(key.SignBatch(all, options)) {
			same(t, signature, must(key.Sign(nil, all[i], options)))
			items[i].PublicKey = key.PublicKey().Bytes()
			items[i].Data, items[i].Signature, want[i] = spoil(i, all[i], signature)
		}
		compareVerdicts(t, scheme.VerifyBatch(items, options), want)
		compareVerdicts(t, scheme.VerifyBatch(nil, nil), nil)
		is(t, scheme.VerifyBatch(items, &sign.Options{Context: "context"})[200], oddcurve.ErrUnsupported)
		is(t, scheme.VerifyBatch(items, &sign.Options{Hash: crypto.MD5})[200], oddcurve.ErrUnsupported)
		is(t, scheme.VerifyBatch(items, &sign.Options{Hash: crypto.SHA256})[200], oddcurve.ErrLength)
		is(t, failure(key.Sign(nil, nil, &ibs.Options{Seed: all[1]})), oddcurve.ErrUnsupported)
		is(t, failure(key.SignBatch(all, &sign.Options{Context: "context"})), oddcurve.ErrUnsupported)
	}
}

func TestExchangeBatches(t *testing.T) {
	for _, scheme := range exchangeSchemes {
		key := must(scheme.GenerateKey(nil))
		key = must(scheme.NewPrivateKey(key.Bytes()))
		peers, want := make([][]byte, 150), make([][]byte, 150)
		for i := range peers {
			if peer := must(scheme.GenerateKey(nil)); i%3 != 0 {
				peers[i], want[i] = peer.PublicKey(), must(peer.Exchange(key.PublicKey()))
			}
		}
		secrets, verdicts := key.ExchangeBatch(peers)
		agreed, failures := key.AgreeBatch(peers)
		compareVerdicts(t, failures, verdicts)
		for i := range peers {
			same(t, secrets[i], want[i])
			holds(t, (agreed[i] == nil) == (want[i] == nil) && (want[i] == nil || bytes.Equal(agreed[i].Bytes(), want[i])), i)
			is(t, verdicts[i], failure(key.Exchange(peers[i])))
		}
		is(t, verdicts[0], oddcurve.ErrLength)
	}
}

func TestIdentityBasedSignatures(t *testing.T) {
	all := messages()
	for _, scheme := range ibsSchemes {
		master, identity := must(scheme.GenerateMasterKey(nil)), []byte("alice")
		public := must(scheme.NewMasterPublicKey(master.PublicKey().Bytes()))
		user := must(must(scheme.NewMasterKey(master.Bytes())).Extract(identity, nil))
		is(t, failure(public.NewUserKey([]byte("bob"), user.Bytes())), oddcurve.ErrKeyMismatch)
		is(t, failure(user.Sign(nil, make([]byte, 32), crypto.SHA256)), oddcurve.ErrUnsupported)
		is(t, failure(user.Sign(nil, nil, &sign.Options{Context: "x"})), oddcurve.ErrUnsupported)
		is(t, failure(user.Sign(nil, nil, crypto.Hash(0))), nil)
		holds(t, public.Equal(user.Public()) && !public.Equal(must(scheme.GenerateMasterKey(nil)).PublicKey()), "Equal")

		// The key has its own copy of the identity.
		clear(identity)
		runtime.GC()
		same(t, user.Identity(), []byte("alice"))
		items, want := make([]ibs.Item, len(all)), make([]error, len(all))
		for i, signature := range must(user.SignBatch(all, nil)) {
			same(t, signature, must(user.Sign(nil, all[i], nil)))
			item := &items[i]
			item.Identity = user.Identity()
			item.Data, item.Signature, want[i] = spoil(i, all[i], signature)
			is(t, public.VerifyReader(item.Identity, bytes.NewReader(item.Data), item.Signature), want[i])
		}
		compareVerdicts(t, public.VerifyBatch(items), want)
		is(t, public.Verify([]byte("bob"), items[0].Data, items[0].Signature), oddcurve.ErrBadSignature)
	}
}

func TestNistp224(t *testing.T) {
	a, b := must(nistp224.GenerateExponent(nil)), must(nistp224.GenerateExponent(nil))
	hers := must(nistp224.Multiply(must(nistp224.Multiply(nistp224.Base(), b)), a))
	his := must(nistp224.Multiply56(must(nistp224.Multiply56(nistp224.Base56(), a)), b))
	same(t, hers[:], his[:28])
	holds(t, a != b, "the exponents are equal")
}

func TestErrorsNameTheCause(t *testing.T) {
	zeros, ones := make([]byte, 32), bytes.Repeat([]byte{0xff}, 32)
	is(t, failure(sign.Jq255e.NewPrivateKey(nil)), oddcurve.ErrLength)
	is(t, failure(sign.Jq255e.NewPrivateKey(zeros)), oddcurve.ErrZeroKey)
	is(t, failure(sign.Jq255e.NewPrivateKey(ones)), oddcurve.ErrScalarOutOfRange)
	is(t, failure(sign.Jq255e.NewPublicKey(zeros)), oddcurve.ErrIdentity)
	is(t, failure(sign.Jq255e.NewPublicKey(ones)), oddcurve.ErrElementOutOfRange)
	is(t, failure(sign.Ed25519.NewPublicKey(zeros)), oddcurve.ErrSmallOrder)
	is(t, failure(sign.Ed25519.NewPublicKeyWithRules(zeros, 9)), oddcurve.ErrUnsupported)
	is(t, failure(exchange.DecompressP224(make([]byte, 29))), oddcurve.ErrUnknownPointFormat)
	is(t, failure(exchange.CompressP224(append([]byte{4}, make([]byte, 56)...))), oddcurve.ErrNotOnCurve)
	is(t, failure(sign.Jq255e.GenerateKey(strings.NewReader("short"))), oddcurve.ErrNoRandomness)
	is(t, failure(sign.Scheme("x25519").GenerateKey(nil)), oddcurve.ErrUnknownScheme)
	is(t, failure(exchange.Scheme("").GenerateKey(nil)), oddcurve.ErrUnknownScheme)
	is(t, failure(ibs.Scheme("p224").NewMasterPublicKey(zeros)), oddcurve.ErrUnknownScheme)
	is(t, sign.Scheme("").VerifyBatch(make([]sign.Item, 1), nil)[0], oddcurve.ErrUnknownScheme)

	jq, ed := must(sign.Jq255e.GenerateKey(nil)), must(sign.Ed25519.GenerateKey(nil))
	is(t, failure(ed.Sign(nil, nil, &sign.Options{Mode: sign.Ed25519ctx})), oddcurve.ErrInvalidContext)
	is(t, failure(jq.X25519()), oddcurve.ErrSchemeMismatch)
	is(t, failure(jq.PublicKey().X25519()), oddcurve.ErrSchemeMismatch)
	is(t, failure(jq.Sign(nil, nil, &sign.Options{HashName: "a\x00b"})), oddcurve.ErrInvalidHashName)
	is(t, failure(jq.Sign(nil, nil, &sign.Options{HashName: "other"})), oddcurve.ErrLength)
	for _, options := range []sign.Options{
		{Mode: 4}, {Rules: sign.ZIP215}, {Mode: sign.Ed25519ph}, {Hash: 99},
		{Mode: sign.Raw, Hash: crypto.SHA256}, {Mode: sign.Raw, HashName: "a"}, {Hash: crypto.SHA256, HashName: "a"},
	} {
		is(t, failure(jq.Sign(nil, zeros, &options)), oddcurve.ErrUnsupported)
	}
}

func TestEmptyKeysAreRefused(t *testing.T) {
	key, own := must(sign.Jq255e.GenerateKey(nil)), must(exchange.P224.GenerateKey(nil))
	master := must(ibs.Jq255s.GenerateMasterKey(nil))
	user := must(master.Extract(nil, nil))
	for _, key := range []interface {
		Wipe()
		Bytes() []byte
	}{key, own, master, user, new(sign.PrivateKey)} {
		key.Wipe()
		same(t, key.Bytes(), nil)
	}
	_, verdicts := own.ExchangeBatch(messages())
	for _, err := range []error{
		failure(key.Sign(nil, nil, nil)),
		failure(key.SignBatch(messages(), nil)),
		failure(own.Exchange(nil)),
		verdicts[100],
		failure(master.Extract(nil, nil)),
		failure(user.Sign(nil, nil, nil)),
		failure(new(sign.PrivateKey).SignReader(strings.NewReader(""), nil)),
		new(sign.PublicKey).Verify(nil, nil, nil),
		new(ibs.MasterPublicKey).VerifyBatch(make([]ibs.Item, 1))[0],
	} {
		is(t, err, oddcurve.ErrUninitialized)
	}
}
