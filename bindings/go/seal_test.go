package oddcurve_test

import (
	"bytes"
	"strings"
	"sync"
	"testing"

	"oddcurve"
	"oddcurve/exchange"
)

var sealSchemes = []exchange.Scheme{exchange.Jq255e, exchange.Jq255s, exchange.X25519}

func TestSealedMessages(t *testing.T) {
	for _, scheme := range sealSchemes {
		key, sender := must(scheme.GenerateKey(nil)), must(scheme.GenerateKey(nil))
		all := messages()
		items, want := make([]exchange.Item, len(all)), make([]error, len(all))
		for i, message := range all {
			var sealing *exchange.SealOptions
			item := &items[i]
			if i%2 == 1 {
				sealing = &exchange.SealOptions{Info: all[3], AAD: message, Sender: sender}
				item.Options = &exchange.OpenOptions{Info: all[3], AAD: message, Sender: sender.PublicKey()}
			}
			item.Sealed = must(scheme.Seal(nil, key.PublicKey(), message, sealing))
			holds(t, len(item.Sealed) == len(message)+exchange.Overhead, "length")
			want[i] = oddcurve.ErrCannotOpen
			switch i % 16 {
			case 3:
				item.Options.Info = nil
			case 5:
				item.Options.AAD = nil
			case 7:
				item.Options.Sender = nil
			case 9:
				item.Options.Sender, want[i] = []byte{}, oddcurve.ErrLength
			case 10:
				item.Sealed[i] ^= 1
			case 12:
				item.Sealed = item.Sealed[:i%exchange.Overhead]
			default:
				want[i] = nil
			}
		}
		plaintexts, verdicts := key.OpenBatch(items)
		compareVerdicts(t, verdicts, want)
		for i, item := range items {
			single, err := key.Open(item.Sealed, item.Options)
			is(t, err, want[i])
			for _, opened := range [][]byte{single, plaintexts[i]} {
				holds(t, (opened == nil) == (err != nil) && (err != nil || bytes.Equal(opened, all[i])), i)
			}
		}
	}
}

func TestContexts(t *testing.T) {
	info, data := []byte("info"), []byte("data")
	for _, scheme := range sealSchemes {
		key, sender := must(scheme.GenerateKey(nil)), must(scheme.GenerateKey(nil))
		sealer := must(scheme.NewSealer(nil, key.PublicKey(), &exchange.SealOptions{Info: info, Sender: sender}))
		opener := must(key.NewOpener(sealer.Enc(), &exchange.OpenOptions{Info: info, Sender: sender.PublicKey()}))
		first, second := must(sealer.Seal(data, info)), must(sealer.Seal(nil, nil))
		is(t, failure(opener.Open(second, nil)), oddcurve.ErrCannotOpen)
		is(t, failure(opener.Open(nil, nil)), oddcurve.ErrCannotOpen)
		same(t, must(opener.Open(first, info)), data)
		is(t, failure(opener.Open(first, info)), oddcurve.ErrCannotOpen)
		is(t, failure(opener.Open(second, nil)), nil)

		// Goroutines and copies never use one number twice.
		var frames [2 + 4*500][]byte
		var workers sync.WaitGroup
		for range 4 {
			workers.Add(1)
			go func(own exchange.Sealer) {
				defer workers.Done()
				for range 500 {
					number, frame, _ := own.SealNumbered(data, nil)
					frames[number] = frame
				}
			}(*sealer)
		}
		workers.Wait()
		for number := 2; number < len(frames); number++ {
			same(t, must(opener.OpenNumbered(uint64(number), frames[number], nil)), data)
		}

		ours := must(sealer.Export(info, exchange.LongestExport))
		holds(t, ours.Equal(must(opener.Export(info, exchange.LongestExport))), "the exports differ")
		holds(t, !ours.Equal(must(opener.Export(data, exchange.LongestExport))), "the context is lost")
		is(t, failure(sealer.Export(nil, exchange.LongestExport+1)), oddcurve.ErrTooLong)
		is(t, failure(opener.Export(nil, -1)), oddcurve.ErrLength)
		sealer.Wipe()
		opener.Wipe()
		is(t, failure(sealer.Seal(nil, nil)), oddcurve.ErrUninitialized)
		is(t, failure(opener.Export(nil, 1)), oddcurve.ErrUninitialized)
	}
}

func TestMistakesInSealing(t *testing.T) {
	public, other := exchangeKey.PublicKey(), must(exchange.P224.GenerateKey(nil))
	seal := func(opts exchange.SealOptions) error { return failure(exchange.X25519.Seal(nil, public, nil, &opts)) }
	is(t, seal(exchange.SealOptions{Sender: other}), oddcurve.ErrSchemeMismatch)
	is(t, seal(exchange.SealOptions{Sender: new(exchange.PrivateKey)}), oddcurve.ErrUninitialized)
	is(t, failure(exchange.X25519.Seal(nil, make([]byte, 32), nil, nil)), oddcurve.ErrSmallOrder)
	is(t, failure(exchange.X25519.Seal(strings.NewReader("short"), public, nil, nil)), oddcurve.ErrNoRandomness)
	is(t, failure(exchange.X25519.NewSealer(nil, public, &exchange.SealOptions{AAD: public})), oddcurve.ErrUnsupported)
	is(t, failure(exchange.Do255e.Seal(nil, public, nil, nil)), oddcurve.ErrUnsupported)
	is(t, failure(exchange.Scheme("").Seal(nil, public, nil, nil)), oddcurve.ErrUnknownScheme)
	is(t, failure(other.Open(nil, nil)), oddcurve.ErrUnsupported)
	is(t, failure(new(exchange.Sealer).Seal(nil, nil)), oddcurve.ErrUninitialized)
}
