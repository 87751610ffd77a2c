// Peer answers each line of standard input with one line, as bindings/tests/README.md says.
package main

import (
	"bufio"
	"encoding/hex"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"strings"
)

// must abandons the request on an error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(refusal{})
	}
	return value
}

type refusal struct{}

// word spells an item's bytes, or its failure.
func word(bytes []byte, err error) string {
	switch {
	case err != nil:
		return verdict(err)
	case len(bytes) == 0:
		return "-"
	}
	return hex.EncodeToString(bytes)
}

// verdict spells an item's verdict. An option that is refused fails the whole request.
func verdict(err error) string {
	if errors.Is(err, errors.ErrUnsupported) {
		panic(refusal{})
	} else if err != nil {
		return "error"
	}
	return "ok"
}

func each[T, U any](items []T, f func(T) U) (all []U) {
	for _, item := range items {
		all = append(all, f(item))
	}
	return all
}

func words(all ...[]byte) []string {
	return each(all, func(bytes []byte) string { return word(bytes, nil) })
}

func verdicts(all ...error) []string { return each(all, verdict) }

func results(all [][]byte, failures []error) (spelt []string) {
	for i := range all {
		spelt = append(spelt, word(all[i], failures[i]))
	}
	return spelt
}

// triples makes an item of each three words.
func triples[T any](a [][]byte, item func(signer, data, signature []byte) T) (all []T) {
	for ; len(a) > 0; a = a[3:] {
		all = append(all, item(a[0], a[1], a[2]))
	}
	return all
}

// Each of these knows some verbs, and returns nil for the others.
var families = []func(verb, scheme string, a [][]byte) []string{signatures, identities, exchanges, groups}

func answer(request []string) (line string) {
	defer func() {
		if cause := recover(); cause == (refusal{}) {
			line = "error"
		} else if cause != nil {
			panic(cause)
		}
	}()
	a := each(request[2:], func(word string) []byte { return must(hex.DecodeString(strings.TrimPrefix(word, "-"))) })
	for _, family := range families {
		if words := family(request[0], request[1], a); words != nil {
			return strings.Join(words, " ")
		}
	}
	return "error"
}

func main() {
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, math.MaxInt)
	for lines.Scan() {
		fmt.Println(answer(strings.Fields(lines.Text())))
	}
	if err := lines.Err(); err != nil {
		log.Fatal(err)
	}
}
