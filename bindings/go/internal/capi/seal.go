package capi

// #include <oddcurve.h>
import "C"

import (
	"io"
	"runtime"
)

type sealScheme struct {
	sealing C.oddcurve_sealing_scheme
	opening C.oddcurve_opening_scheme
}

// The sizes in sealing.
const (
	SealOverhead  = C.ODDCURVE_SEAL_OVERHEAD
	EncSize       = C.ODDCURVE_ENC_SIZE
	TagSize       = C.ODDCURVE_TAG_SIZE
	LongestExport = C.ODDCURVE_LONGEST_EXPORT
)

// findSealing tells a key exchange that has no sealed messages from a name that is none.
func findSealing(name string) (sealScheme, error) {
	scheme, err := find(sealSchemes, name)
	if _, exchanges := exchangeSchemes[name]; err != nil && exchanges {
		err = ErrUnsupported
	}
	return scheme, err
}

// SealOptions is oddcurve_seal_options.
type SealOptions struct {
	Info, AAD []byte
	Sender    *ExchangeKey
}

func (o SealOptions) pin(pinner *runtime.Pinner) *C.oddcurve_seal_options {
	info, aad := pinned(pinner, o.Info), pinned(pinner, o.AAD)
	options := &C.oddcurve_seal_options{info: info.data, info_len: info.len, aad: aad.data, aad_len: aad.len}
	if o.Sender != nil {
		options.sender = o.Sender.get()
		pinner.Pin(options.sender)
	}
	return options
}

// OpenOptions is oddcurve_open_options.
type OpenOptions struct{ Info, AAD, Sender []byte }

func (o OpenOptions) pin(pinner *runtime.Pinner) *C.oddcurve_open_options {
	info, aad, sender := pinned(pinner, o.Info), pinned(pinner, o.AAD), pinned(pinner, o.Sender)
	if o.Sender != nil && sender.data == nil {
		// An empty key has the wrong length. It must not pass for the lack of a sender.
		sender.data = pinned(pinner, make([]byte, 1)).data
	}
	options := &C.oddcurve_open_options{info: info.data, info_len: info.len, aad: aad.data, aad_len: aad.len,
		sender: sender.data, sender_len: sender.len}
	pinner.Pin(options)
	return options
}

// Seal is oddcurve_seal_from_random.
func Seal(name string, source io.Reader, recipient, plaintext []byte, options SealOptions) ([]byte, error) {
	scheme, err := findSealing(name)
	if err != nil {
		return nil, err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	return Generate(source, func(random []byte) ([]byte, error) {
		return output(size(plaintext)+SealOverhead, func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
			return C.oddcurve_seal_from_random(out, n, scheme.sealing, start(random), size(random),
				start(recipient), size(recipient), start(plaintext), size(plaintext), options.pin(&pinner))
		})
	})
}

// opened returns the plaintext that call takes out of the sealed bytes.
func opened(sealed []byte, overhead int, call func(*C.uint8_t, C.size_t, *C.size_t) C.oddcurve_status) ([]byte, error) {
	return output(C.size_t(max(len(sealed)-overhead, 0)), func(out *C.uint8_t, n C.size_t) C.oddcurve_status {
		return call(out, n, new(C.size_t))
	})
}

// Open is oddcurve_open.
func (k ExchangeKey) Open(name string, sealed []byte, options OpenOptions) ([]byte, error) {
	scheme, err := findSealing(name)
	if err != nil {
		return nil, err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	return opened(sealed, SealOverhead, func(out *C.uint8_t, n C.size_t, length *C.size_t) C.oddcurve_status {
		return C.oddcurve_open(out, n, length, scheme.opening, k.get(), start(sealed), size(sealed), options.pin(&pinner))
	})
}

// OpenBatch is oddcurve_open_batch.
func (k ExchangeKey) OpenBatch(name string, count int, item func(i int) ([]byte, OpenOptions)) ([][]byte, []error) {
	plaintexts := make([][]byte, count)
	scheme, err := findSealing(name)
	if err != nil {
		return plaintexts, Refuse(count, err)
	}
	return onlyGood(plaintexts, judge(count, func(pinner *runtime.Pinner, verdicts []status, low, high int) status {
		items := make([]C.oddcurve_sealed_item, high-low)
		for i := range items {
			sealed, options := item(low + i)
			plaintexts[low+i] = make([]byte, max(len(sealed)-SealOverhead, 0))
			room := pinned(pinner, plaintexts[low+i])
			items[i].plaintext, items[i].capacity = room.data, room.len
			items[i].sealed, items[i].options = pinned(pinner, sealed), options.pin(pinner)
		}
		return C.oddcurve_open_batch(&verdicts[0], scheme.opening, k.get(), &items[0], size(items), 0)
	}))
}
