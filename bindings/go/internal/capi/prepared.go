package capi

// #include <oddcurve.h>
import "C"

import "runtime"

// The sizes of tables.
const (
	TableMedium = C.ODDCURVE_TABLE_MEDIUM
	TableSmall  = C.ODDCURVE_TABLE_SMALL
	TableLarge  = C.ODDCURVE_TABLE_LARGE
)

// PreparedKey owns an oddcurve_prepared_key, and frees it when it is garbage collected. Nil is empty.
type PreparedKey struct{ pointer *C.oddcurve_prepared_key }

func newPrepared(table uint32, fill func(**C.oddcurve_prepared_key) C.oddcurve_status) (*PreparedKey, error) {
	if table > TableLarge {
		return nil, ErrUnsupported
	}
	key := new(PreparedKey)
	if err := check(fill(&key.pointer)); err != nil {
		return nil, err
	}
	runtime.SetFinalizer(key, func(key *PreparedKey) { C.oddcurve_prepared_key_free(key.pointer) })
	return key, nil
}

// Prepare is oddcurve_prepare.
func (k *VerifyingKey) Prepare(table uint32) (*PreparedKey, error) {
	return newPrepared(table, func(key **C.oddcurve_prepared_key) C.oddcurve_status {
		return C.oddcurve_prepare(key, k.get(), C.uint32_t(table))
	})
}

// PrepareDevice is oddcurve_ibs_prepare_device.
func (k *MasterPublicKey) PrepareDevice(identity, sample []byte, table uint32) (*PreparedKey, error) {
	return newPrepared(table, func(key **C.oddcurve_prepared_key) C.oddcurve_status {
		return C.oddcurve_ibs_prepare_device(key, k.get(), start(identity), size(identity),
			start(sample), size(sample), C.uint32_t(table))
	})
}

// Verify is oddcurve_prepared_verify.
func (k *PreparedKey) Verify(data, signature []byte, options *Options) error {
	if k == nil {
		return ErrUninitialized
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	defer runtime.KeepAlive(k)
	return check(C.oddcurve_prepared_verify(k.pointer, start(data), size(data), start(signature), size(signature),
		options.pin(&pinner)))
}

// A Claim is an item of a batch under prepared keys.
type Claim struct {
	Key             *PreparedKey
	Data, Signature []byte
	Options         *Options
}

// VerifyPreparedBatch is oddcurve_prepared_verify_batch. Claims go together if their Options are one
// pointer, so there should be few of those. One without a key affects no other.
func VerifyPreparedBatch(claims []Claim) []error {
	verdicts, alike := Refuse(len(claims), ErrUninitialized), map[*Options][]int{}
	for i, c := range claims {
		if c.Key != nil {
			alike[c.Options] = append(alike[c.Options], i)
		}
	}
	for options, places := range alike {
		found := judge(len(places), func(pinner *runtime.Pinner, verdicts []status, low, high int) status {
			items := make([]C.oddcurve_prepared_item, high-low)
			for i, place := range places[low:high] {
				c := claims[place]
				// This keeps its finalizer from running.
				pinner.Pin(c.Key)
				items[i].key = c.Key.pointer
				items[i].data, items[i].signature = pinned(pinner, c.Data), pinned(pinner, c.Signature)
			}
			return C.oddcurve_prepared_verify_batch(&verdicts[0], &items[0], size(items), options.pin(pinner), 0)
		})
		for i, place := range places {
			verdicts[place] = found[i]
		}
	}
	return verdicts
}
