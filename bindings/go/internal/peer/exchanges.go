package main

import "oddcurve/exchange"

func exchanges(verb, name string, a [][]byte) []string {
	scheme := exchange.Scheme(name)
	key := func() *exchange.PrivateKey { return must(scheme.NewPrivateKey(a[0])) }
	// INFO, AAD and SENDER follow the first word. A context takes AAD with each frame.
	sending := func(aad []byte) *exchange.SealOptions {
		options := &exchange.SealOptions{Info: a[1], AAD: aad}
		if len(a[3]) > 0 {
			options.Sender = must(scheme.NewPrivateKey(a[3]))
		}
		return options
	}
	receiving := func(aad []byte) *exchange.OpenOptions {
		options := &exchange.OpenOptions{Info: a[1], AAD: aad}
		if len(a[3]) > 0 {
			options.Sender = a[3]
		}
		return options
	}
	switch verb {
	case "exchange-public":
		return words(key().PublicKey())
	case "exchange":
		return words(must(key().Agree(a[1])).Bytes())
	case "exchange-batch":
		secrets, failures := key().AgreeBatch(a[1:])
		return results(each(secrets, func(secret *exchange.SharedSecret) []byte {
			if secret == nil {
				return nil
			}
			return secret.Bytes()
		}), failures)
	case "seal":
		return words(must(scheme.Seal(nil, a[0], a[4], sending(a[2]))))
	case "open":
		return words(must(key().Open(a[4], receiving(a[2]))))
	case "open-batch":
		return results(key().OpenBatch(each(a[4:], func(sealed []byte) exchange.Item {
			return exchange.Item{Sealed: sealed, Options: receiving(a[2])}
		})))
	case "sealer":
		sealer := must(scheme.NewSealer(nil, a[0], sending(nil)))
		frames := each(a[5:], func(plaintext []byte) string { return word(sealer.Seal(plaintext, a[2])) })
		return append(words(sealer.Enc(), must(sealer.Export(a[4], 32)).Bytes()), frames...)
	case "opener":
		opener := must(key().NewOpener(a[5], receiving(nil)))
		plaintexts := each(a[6:], func(frame []byte) string { return word(opener.Open(frame, a[2])) })
		return append(words(must(opener.Export(a[4], 32)).Bytes()), plaintexts...)
	}
	return nil
}
