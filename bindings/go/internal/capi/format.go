package capi

import (
	"errors"
	"fmt"
	"strings"
)

// ErrNotEncoded is the cause when fmt or an encoder is asked for bytes that it would not get.
var ErrNotEncoded = errors.New("oddcurve: keys and secrets are not encoded implicitly: " +
	"use a key's Bytes, or convert a secret to []byte")

// Redact prints the description of a secret under the given verbs. Any other verb asks for the
// secret's bytes. A description in their place would pass for them, so it panics.
func Redact(f fmt.State, verb rune, verbs, description string) {
	if !strings.ContainsRune(verbs, verb) {
		panic(throughFmt{})
	}
	fmt.Fprint(f, description)
}

// fmt recovers from a panic and prints its value, which again is the same text for every secret.
// It gives up only if printing that value panics too.
type throughFmt struct{}

func (throughFmt) Error() string { panic(ErrNotEncoded) }
