package capi

import (
	"runtime"
	"slices"
	"testing"
)

// No input is known to make the C library answer like this, so these calls stand in for it.
func TestNoVerdictIsGoodByDefault(t *testing.T) {
	const ok, length = status(0), status(ErrLength)
	for name, c := range map[string]struct {
		written  []status
		returned status
		good     []bool
	}{
		"all is well":                   {[]status{ok, ok}, ok, []bool{true, true}},
		"an item fails":                 {[]status{ok, length}, length, []bool{true, false}},
		"the call fails at once":        {nil, length, []bool{false, false}},
		"the call fails after its work": {[]status{ok, ok}, length, []bool{false, false}},
		"a verdict is left out":         {[]status{ok}, ok, []bool{false, false}},
	} {
		verdicts := judge(2, func(_ *runtime.Pinner, verdicts []status, _, _ int) status {
			copy(verdicts, c.written)
			return c.returned
		})
		if !slices.Equal([]bool{verdicts[0] == nil, verdicts[1] == nil}, c.good) {
			t.Error(name, verdicts)
		}
	}
}
