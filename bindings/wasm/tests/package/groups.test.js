import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import * as oddcurve from "oddcurve";
import { filled, refuses, text, times } from "./support.js";

const { jq255e, jq255s, ristretto255 } = oddcurve;
const [domain, data] = [text("domain"), text("data")];
const same = (a, b) => assert.deepEqual(a.toBytes(), b.toBytes());
const encodings = (values) => values.map((value) => value.toBytes());

for (const name of ["jq255e", "jq255s", "do255e", "do255s", "ristretto255"]) {
  const { Element, Scalar, batch } = oddcurve[name];
  const { fromBigInt: integer } = Scalar;
  const hash = Element.hashWithDomain ?? Element.hashToGroup;
  const [a, b] = [Scalar.generate(), Scalar.generate()];

  test(`${name}: scalars are integers modulo the order`, () => {
    assert.deepEqual(integer(258n).toBytes(), Uint8Array.of(2, 1, ...filled(30, 0)));
    same(integer(7n).add(integer(5n)), integer(12n));
    same(integer(5n).subtract(integer(7n)), integer(-2n));
    same(integer(1n << 200n).multiply(integer(3n << 200n)), integer(3n << 400n));
    same(a.multiply(a.invert()), integer(1n));
    same(Scalar.fromBytes(a.toBytes()), a);
    same(Scalar.fromBytesReduced(filled(32, 255)), integer(2n ** 256n - 1n));
    same(Scalar.fromUniformBytes(filled(64, 255)), integer(2n ** 512n - 1n));
    assert.deepEqual([a.add(a.negate()).isZero(), a.isZero()], [true, false]);
    assert.deepEqual([a.equals(a), a.equals(b)], [true, false]);
    refuses(() => Scalar.fromBytes(filled(32, 255)), "ScalarOutOfRange");
    refuses(() => Scalar.fromUniformBytes(filled(32, 1)), "Length");
  });

  test(`${name}: elements follow their scalars`, () => {
    const [p, q] = [Element.mulBase(a), Element.generator().multiply(b)];
    same(p.add(q), Element.mulBase(a.add(b)));
    same(p.subtract(q), Element.mulBase(a.subtract(b)));
    same(p.double(), p.multiply(integer(2n)));
    same(Element.fromBytesNonIdentity(p.toBytes()), p);
    same(Element.fromBytes(filled(32, 0)), Element.identity());
    assert.deepEqual([p.add(p.negate()).isIdentity(), p.isIdentity()], [true, false]);
    assert.deepEqual([p.equals(Element.mulBase(a)), p.equals(q)], [true, false]);
    refuses(() => Element.fromBytesNonIdentity(filled(32, 0)), "Identity");
    refuses(() => Element.fromBytes(filled(32, 255)), "ElementOutOfRange");
  });

  test(`${name}: sums of products`, () => {
    for (const count of [0, 1, 70]) {
      const [logs, scalars] = [times(count, Scalar.generate), times(count, Scalar.generate)];
      const total = logs.reduce((sum, k, i) => sum.add(k.multiply(scalars[i])), integer(0n));
      for (const sum of [Element.multiscalarMul, Element.multiscalarMulVartime]) {
        same(sum(logs.map(Element.mulBase), scalars), Element.mulBase(total));
      }
    }
  });

  test(`${name}: hashes and batches`, () => {
    const toScalar = Scalar.hashWithDomain ?? Scalar.hashToScalar;
    for (const to of [hash, toScalar]) assert.ok(!to(domain, data).equals(to(data, domain)));
    const items = times(37, (i) => filled(i, 1));
    const elements = items.map((item) => hash(domain, item));
    assert.deepEqual(
      (batch.hashWithDomain ?? batch.hashToGroup)(domain, items),
      encodings(elements),
    );
    assert.deepEqual(
      batch.mul(a, encodings(elements).with(3, filled(32, 255))),
      encodings(elements.map((p) => p.multiply(a))).with(3, null),
    );
  });
}

test("a double-odd group hashes a message in its mode", () => {
  const { hash } = jq255e.Element;
  assert.ok(hash(data).equals(hash(data)) && !hash(data).equals(hash(data, { raw: true })));
  refuses(() => hash(data, { prehashed: "SHA-256" }), "DigestLength");
  assert.throws(() => hash(data, { seed: data }), TypeError);
});

test("ristretto255 derives elements, and needs a tag", () => {
  const { Element, Scalar, batch } = ristretto255;
  const items = times(5, (i) => filled(64, i));
  const expected = encodings(items.map(Element.fromUniformBytes));
  assert.deepEqual(batch.fromUniformBytes(items.with(1, data)), expected.with(1, null));
  refuses(() => Element.hashToGroup(text(""), data), "EmptyDomain");
  refuses(() => Scalar.hashToScalar(text(""), data), "EmptyDomain");
  refuses(() => batch.hashToGroup(text(""), items), "EmptyDomain");
});

test("values of another kind or group are refused", () => {
  const [{ Element, Scalar }, k] = [jq255e, jq255e.Scalar.generate()];
  const p = Element.generator();
  for (const wrong of [jq255s.Scalar.generate(), p, 2n, 2, k.toBytes(), undefined]) {
    for (const call of [k.add.bind(k), k.equals.bind(k), p.multiply.bind(p), Element.mulBase]) {
      assert.throws(() => call(wrong), /^TypeError: .* must be this entry point's jq255e Scalar/);
    }
    assert.throws(() => Element.multiscalarMul([p], [wrong]), /scalars\[0\] must be/);
    assert.throws(() => jq255e.batch.mul(wrong, []), TypeError);
  }
  assert.throws(
    () => p.add(oddcurve.do255e.Element.generator()),
    /must be this entry point's jq255e Element/,
  );
  assert.throws(() => Element.multiscalarMul([p, p], [k]), RangeError);
  assert.throws(() => Scalar.fromBigInt(2), TypeError);
  assert.throws(() => Scalar.fromBigInt(-(2n ** 512n)), RangeError);
  // Operators would otherwise join or compare two strings.
  assert.throws(() => k + k, TypeError);
  assert.equal(inspect(k), "Scalar { scheme: 'jq255e', hidden: [Getter] }");
});
