package oddcurve_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"oddcurve"
	"oddcurve/group"
)

var groups = []group.Scheme{group.Jq255e, group.Jq255s, group.Do255e, group.Do255s, group.Ristretto255}

func TestGroupLaws(t *testing.T) {
	random := seeded()
	for _, g := range groups {
		a, b := must(g.GenerateScalar(random)), must(g.HashToScalar([]byte("b"), nil))
		p, q := g.MulBase(a), must(g.HashToElement([]byte("q"), nil))
		sum := p.Mul(b).Add(q.Mul(a))
		for i, pair := range [][2]group.Element{
			{p, g.Generator().Mul(a)},
			{p.Mul(a.Invert()), g.Generator()},
			{p.Double(), p.Mul(g.Integer(2))},
			{p.Sub(g.MulBase(b)), g.MulBase(a.Sub(b))},
			{p.Mul(b).Add(p), g.MulBase(a.Mul(b).Add(a))},
			{p.Negate(), g.MulBase(a.Negate())},
			{p, must(g.NewNonIdentityElement(must(p.Bytes())))},
			{p, g.MulBase(must(g.NewScalar(must(a.Bytes()))))},
			{p, g.MulBase(must(g.ReduceScalar(must(a.Bytes()))))},
			{sum, g.MultiscalarMul([]group.Element{p, q}, []group.Scalar{b, a})},
			{sum, g.MultiscalarMulVartime([]group.Element{p, q}, []group.Scalar{b, a})},
			{g.Identity(), g.MultiscalarMul(nil, nil)},
		} {
			holds(t, must(pair[0].Equal(pair[1])) && !must(pair[0].Equal(q)), g, i)
		}
		holds(t, must(p.Sub(p).IsIdentity()) && !must(p.IsIdentity()), "IsIdentity")
		holds(t, must(a.Sub(a).IsZero()) && !must(a.IsZero()), "IsZero")
		holds(t, must(a.Equal(a.Invert().Invert())) && !must(a.Equal(b)), "Equal")
		same(t, fmt.Append(nil, p), fmt.Appendf(nil, "group.Element(%x)", must(p.Bytes())))
	}
}

func TestGroupBatches(t *testing.T) {
	all, domain := messages(), []byte("domain")
	for _, g := range groups {
		k := must(g.GenerateScalar(nil))
		elements, verdicts := g.HashToElementBatch(domain, all)
		compareVerdicts(t, verdicts, make([]error, len(all)))
		elements[70], elements[71] = nil, bytes.Repeat([]byte{0xff}, 32)
		products, verdicts := g.MulBatch(k, elements)
		derived, failures := g.DeriveElementBatch(all)
		for i, message := range all {
			is(t, verdicts[i], failure(g.NewElement(elements[i])))
			holds(t, (products[i] == nil) == (i == 70 || i == 71), i)
			if verdicts[i] == nil {
				same(t, products[i], must(must(g.HashToElement(domain, message)).Mul(k).Bytes()))
			}
			single, err := g.DeriveElement(message)
			encoding, _ := single.Bytes()
			is(t, failures[i], err)
			same(t, derived[i], encoding)
		}
		holds(t, (derived[65] != nil) == (g == group.Ristretto255), g)
	}
}

func TestArithmeticCarriesItsFailure(t *testing.T) {
	g, one := group.Jq255e, group.Jq255e.Integer(1)
	wiped := g.Integer(2)
	wiped.Wipe()
	for want, elements := range map[error][]group.Element{
		oddcurve.ErrSchemeMismatch: {
			g.Generator().Add(group.Do255e.Generator()),
			g.MulBase(one.Add(group.Jq255s.Integer(1)).Invert()),
			group.Jq255s.MultiscalarMul([]group.Element{g.Generator()}, []group.Scalar{one}),
		},
		oddcurve.ErrUninitialized: {{}, g.Generator().Mul(group.Scalar{}), g.MulBase(wiped)},
		oddcurve.ErrUnknownScheme: {group.Scheme("x25519").Generator()},
		oddcurve.ErrLength:        {g.MultiscalarMul(nil, []group.Scalar{one})},
	} {
		for _, p := range elements {
			for _, p := range []group.Element{p, g.Identity().Sub(p).Double(), g.MultiscalarMulVartime([]group.Element{p}, []group.Scalar{one})} {
				equal, err := p.Equal(p)
				holds(t, !equal, "a failure equals itself")
				compareVerdicts(t, []error{err, p.Err(), failure(p.Bytes()), failure(p.IsIdentity())}, []error{want, want, want, want})
			}
		}
	}
	is(t, failure(g.NewNonIdentityElement(make([]byte, 32))), oddcurve.ErrIdentity)
	is(t, failure(g.NewScalar(bytes.Repeat([]byte{0xff}, 32))), oddcurve.ErrScalarOutOfRange)
	is(t, failure(g.ReduceScalar(make([]byte, 48))), oddcurve.ErrLength)
	is(t, failure(g.GenerateScalar(strings.NewReader("short"))), oddcurve.ErrNoRandomness)
	is(t, failure(g.HashMessage(nil, &group.MessageOptions{Raw: true, HashName: "a"})), oddcurve.ErrUnsupported)
	is(t, failure(group.Ristretto255.HashToElement(nil, nil)), oddcurve.ErrLength)
}

func TestDoubleOddGroupVectors(t *testing.T) {
	type file struct {
		Mul  []struct{ Element, Scalar, Product hexBytes }
		Hash []struct {
			HashName      string `json:"hash_name"`
			Data, Element hexBytes
		} `json:"hash_to_group"`
	}
	for _, g := range groups[:2] {
		f := vectors[file](t, string(g))
		for _, v := range f.Mul {
			same(t, must(must(g.NewElement(v.Element)).Mul(must(g.ReduceScalar(v.Scalar))).Bytes()), v.Product)
		}
		for _, v := range f.Hash {
			options := &group.MessageOptions{Raw: v.HashName == "", HashName: v.HashName}
			same(t, must(must(g.HashMessage(v.Data, options)).Bytes()), v.Element)
		}
	}
}

func TestRFC9496Vectors(t *testing.T) {
	type file struct {
		Multiples []hexBytes                         `json:"generator_multiples"`
		Invalid   []struct{ Encoding hexBytes }      `json:"invalid_encodings"`
		Derived   []struct{ Input, Output hexBytes } `json:"from_uniform_bytes"`
	}
	f, g := vectors[file](t, "rfc9496-ristretto255"), group.Ristretto255
	for k, encoding := range f.Multiples {
		same(t, must(g.MulBase(g.Integer(uint64(k))).Bytes()), encoding)
	}
	for _, v := range f.Invalid {
		holds(t, failure(g.NewElement(v.Encoding)) != nil, v)
	}
	for _, v := range f.Derived {
		same(t, must(must(g.DeriveElement(v.Input)).Bytes()), v.Output)
	}
}

// The first suite is the plain OPRF, whose key and blinding take both of RFC 9380's hashes.
func TestRFC9497Vectors(t *testing.T) {
	type suite struct {
		GroupDST, KeyInfo, Seed, SkSm hexBytes
		Vectors                       []struct{ Input, Blind, BlindedElement, EvaluationElement string }
	}
	decoded := func(text string) (h hexBytes) {
		is(t, h.UnmarshalText([]byte(text)), nil)
		return h
	}
	s, g := vectors[[]suite](t, "rfc9497-ristretto255")[0], group.Ristretto255
	context := bytes.TrimPrefix(s.GroupDST, []byte("HashToGroup-"))
	input := bytes.Join([][]byte{s.Seed, {0, byte(len(s.KeyInfo))}, s.KeyInfo, {0}}, nil)
	key := must(g.HashToScalar(append([]byte("DeriveKeyPair"), context...), input))
	same(t, must(key.Bytes()), s.SkSm)
	holds(t, len(s.Vectors) > 0, "no vectors")
	for _, v := range s.Vectors {
		blinded := must(g.HashToElement(s.GroupDST, decoded(v.Input))).Mul(must(g.NewScalar(decoded(v.Blind))))
		same(t, must(blinded.Bytes()), decoded(v.BlindedElement))
		same(t, must(blinded.Mul(key).Bytes()), decoded(v.EvaluationElement))
	}
}
