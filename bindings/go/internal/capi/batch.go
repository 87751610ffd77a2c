package capi

// #include <oddcurve.h>
import "C"

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// chunk is a multiple of the 32 items that the library takes at once.
const chunk = 64

// inChunks calls step on the items from low up to high, until all count have had their turn.
func inChunks(count int, step func(pinner *runtime.Pinner, low, high int)) {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), (count+chunk-1)/chunk) {
		workers.Add(1)
		go func() {
			defer workers.Done()
			var pinner runtime.Pinner
			for {
				low := int(taken.Add(chunk)) - chunk
				if low >= count {
					return
				}
				step(&pinner, low, min(low+chunk, count))
				pinner.Unpin()
			}
		}()
	}
	workers.Wait()
}

func pinnedAll(pinner *runtime.Pinner, items [][]byte) *C.oddcurve_bytes {
	all := make([]C.oddcurve_bytes, len(items))
	for i, item := range items {
		all[i] = pinned(pinner, item)
	}
	return &all[0]
}

// Signed gives the parts of a batch's item i. The signer is a public key or an identity.
type Signed func(i int) (signer, data, signature []byte)

func (s Signed) pin(pinner *runtime.Pinner, low, high int) *C.oddcurve_signed_item {
	all := make([]C.oddcurve_signed_item, high-low)
	for i := range all {
		signer, data, signature := s(low + i)
		all[i].signer = pinned(pinner, signer)
		all[i].data = pinned(pinner, data)
		all[i].signature = pinned(pinner, signature)
	}
	return &all[0]
}

type status = C.oddcurve_status

// judge returns the verdicts that call writes for each chunk. It must return the first failure
// among them. If it returns anything else, the call itself went wrong, and no verdict of it counts.
func judge(count int, call func(pinner *runtime.Pinner, verdicts []status, low, high int) status) []error {
	verdicts := make([]error, count)
	inChunks(count, func(pinner *runtime.Pinner, low, high int) {
		statuses := make([]status, high-low)
		for i := range statuses {
			statuses[i] = C.ODDCURVE_ERROR_INTERNAL
		}
		failure := check(call(pinner, statuses, low, high))
		var first error
		for i, status := range statuses {
			verdicts[low+i] = check(status)
			first = cmp.Or(first, verdicts[low+i])
		}
		if failure != first {
			copy(verdicts[low:high], Refuse(high-low, cmp.Or(failure, first)))
		}
	})
	return verdicts
}

// Refuse gives every one of count items the same verdict.
func Refuse(count int, err error) []error {
	verdicts := make([]error, count)
	for i := range verdicts {
		verdicts[i] = err
	}
	return verdicts
}

// slots returns count slices of n bytes, side by side in memory.
func slots(count, n int) [][]byte {
	all, each := make([]byte, count*n), make([][]byte, count)
	for i := range each {
		each[i] = all[i*n : (i+1)*n : (i+1)*n]
	}
	return each
}

// onlyGood takes away the results whose verdicts are failures.
func onlyGood(results [][]byte, verdicts []error) ([][]byte, []error) {
	for i, err := range verdicts {
		if err != nil {
			results[i] = nil
		}
	}
	return results, verdicts
}
