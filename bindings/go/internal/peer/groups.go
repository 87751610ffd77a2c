package main

import "oddcurve/group"

type encodable interface{ Bytes() ([]byte, error) }

func encoded(values ...encodable) []string {
	return words(each(values, func(value encodable) []byte { return must(value.Bytes()) })...)
}

func groups(verb, name string, a [][]byte) []string {
	g := group.Scheme(name)
	switch verb {
	case "scalars":
		x, y := must(g.NewScalar(a[0])), must(g.NewScalar(a[1]))
		return encoded(x.Add(y), x.Sub(y), x.Mul(y), x.Negate(), x.Invert())
	case "elements":
		p, q, k := must(g.NewElement(a[0])), must(g.NewElement(a[1])), must(g.NewScalar(a[2]))
		return encoded(p.Add(q), p.Sub(q), p.Negate(), p.Mul(k), g.MulBase(k))
	case "sum":
		var p []group.Element
		var k []group.Scalar
		for ; len(a) > 0; a = a[2:] {
			p, k = append(p, must(g.NewElement(a[0]))), append(k, must(g.NewScalar(a[1])))
		}
		return encoded(g.MultiscalarMul(p, k), g.MultiscalarMulVartime(p, k))
	case "hash":
		return encoded(must(g.HashToElement(a[0], a[1])), must(g.HashToScalar(a[0], a[1])))
	case "mul-batch":
		return results(g.MulBatch(must(g.NewScalar(a[0])), a[1:]))
	}
	return nil
}
