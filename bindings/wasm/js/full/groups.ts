// Arithmetic in the groups of prime order.

import { allow, bytes } from "../arguments.js";
import { Batch, expectLength, type Items, listOf } from "./batch.js";
import { Key, own, withRandom } from "../key.js";
import type { ModeOptions } from "../options.js";
import { type Handle, Slot, spend } from "../slot.js";
import * as wasm from "../wasm.js";
import { settingsOf } from "./streams.js";

/** The module's calls for each group. These handles are never freed. */
const groups = new Map<string, wasm.Group>();

function groupOf(scheme: string): wasm.Group {
  if (!groups.has(scheme)) groups.set(scheme, new wasm.Group(scheme));
  return groups.get(scheme) as wasm.Group;
}

/** Two handles that are good at once. Bringing one back into the module may push the other out. */
function handles<A extends Handle, B extends Handle>(a: Key<string>, b: Key<string>): [A, B] {
  a.handle();
  const second = b.handle<B>();
  return [a.handle<A>(), second];
}

/** An integer modulo the order of the group `S`. It is kept and wiped as a private key is. */
export class Scalar<S extends string = string> extends Key<S> {
  add(other: Scalar<S>): Scalar<S> {
    return this.#with(other, (a, b) => scalar(this.scheme, a.add(b)));
  }

  subtract(other: Scalar<S>): Scalar<S> {
    return this.#with(other, (a, b) => scalar(this.scheme, a.subtract(b)));
  }

  multiply(other: Scalar<S>): Scalar<S> {
    return this.#with(other, (a, b) => scalar(this.scheme, a.multiply(b)));
  }

  negate(): Scalar<S> {
    return scalar(this.scheme, this.handle<wasm.Scalar>().negate());
  }

  /** The inverse. That of 0 is 0. */
  invert(): Scalar<S> {
    return scalar(this.scheme, this.handle<wasm.Scalar>().invert());
  }

  equals(other: Scalar<S>): boolean {
    return this.#with(other, (a, b) => a.equals(b));
  }

  isZero(): boolean {
    return this.handle<wasm.Scalar>().is_zero();
  }

  #with<R>(other: Scalar<S>, call: (a: wasm.Scalar, b: wasm.Scalar) => R): R {
    own(Scalar, this.scheme, other, "other");
    return call(...handles<wasm.Scalar, wasm.Scalar>(this, other));
  }
}

/** An element of the group `S`. It is kept and wiped as a private key is. */
export class Element<S extends string = string> extends Key<S> {
  add(other: Element<S>): Element<S> {
    return this.#with(other, (p, q) => element(this.scheme, p.add(q)));
  }

  subtract(other: Element<S>): Element<S> {
    return this.#with(other, (p, q) => element(this.scheme, p.subtract(q)));
  }

  multiply(k: Scalar<S>): Element<S> {
    const [p, by] = handles<wasm.Element, wasm.Scalar>(this, own(Scalar, this.scheme, k, "k"));
    return element(this.scheme, p.multiply(by));
  }

  negate(): Element<S> {
    return element(this.scheme, this.handle<wasm.Element>().negate());
  }

  double(): Element<S> {
    return element(this.scheme, this.handle<wasm.Element>().double());
  }

  equals(other: Element<S>): boolean {
    return this.#with(other, (p, q) => p.equals(q));
  }

  isIdentity(): boolean {
    return this.handle<wasm.Element>().is_identity();
  }

  #with<R>(other: Element<S>, call: (p: wasm.Element, q: wasm.Element) => R): R {
    own(Element, this.scheme, other, "other");
    return call(...handles<wasm.Element, wasm.Element>(this, other));
  }
}

function scalar<S extends string>(scheme: S, handle: wasm.Scalar): Scalar<S> {
  const decode = (encoding: Uint8Array) => groupOf(scheme).decode_scalar(encoding);
  return new Scalar(scheme, new Slot(handle, decode));
}

function element<S extends string>(scheme: S, handle: wasm.Element): Element<S> {
  return new Element(scheme, new Slot(handle, (encoding) => groupOf(scheme).decode(encoding)));
}

/** The ways to make a scalar in any group. Bytes are little-endian. */
export interface Scalars<S extends string> {
  /** A uniform scalar from `crypto.getRandomValues`. */
  generate(): Scalar<S>;
  /** Decodes 32 bytes, whose value must be below the order. */
  fromBytes(encoding: Uint8Array): Scalar<S>;
  /** Any 32 bytes, modulo the order. */
  fromBytesReduced(encoding: Uint8Array): Scalar<S>;
  /** Any 64 bytes, modulo the order. Uniform bytes give a uniform scalar. */
  fromUniformBytes(uniform: Uint8Array): Scalar<S>;
  /** An integer of up to 512 bits, modulo the order. A `bigint` has no constant time or wiping. */
  fromBigInt(value: bigint): Scalar<S>;
}

/** The ways to make an element of any group. */
export interface Elements<S extends string> {
  identity(): Element<S>;
  generator(): Element<S>;
  fromBytes(encoding: Uint8Array): Element<S>;
  fromBytesNonIdentity(encoding: Uint8Array): Element<S>;
  /** `k` times the generator, several times faster than `multiply`. */
  mulBase(k: Scalar<S>): Element<S>;
  /** The sum of each element times its scalar. */
  multiscalarMul(elements: Iterable<Element<S>>, scalars: Iterable<Scalar<S>>): Element<S>;
  /** The same sum, faster. Its time depends on the scalars, which must be public. */
  multiscalarMulVartime(elements: Iterable<Element<S>>, scalars: Iterable<Scalar<S>>): Element<S>;
}

/** A group's batches take and give encodings. */
export interface GroupBatch<S extends string> {
  /** `k` times each element, or `null` for bytes that encode none. */
  mul(k: Scalar<S>, elements: Items): (Uint8Array<ArrayBuffer> | null)[];
}

function scalars<S extends string>(scheme: S): Scalars<S> {
  const wide = (uniform: Uint8Array) => scalar(scheme, groupOf(scheme).reduce_wide(uniform));
  return {
    generate: () => withRandom(64, wide),
    fromBytes: (encoding) =>
      scalar(scheme, groupOf(scheme).decode_scalar(bytes(encoding, "encoding"))),
    fromBytesReduced: (encoding) =>
      scalar(scheme, groupOf(scheme).reduce(bytes(encoding, "encoding"))),
    fromUniformBytes: (uniform) => wide(bytes(uniform, "uniform")),
    fromBigInt(value) {
      if (typeof value !== "bigint") throw new TypeError("value must be a bigint");
      const size = value < 0n ? -value : value;
      if (size >> 512n) throw new RangeError("value has more than 512 bits");
      const digits = new Uint8Array(64).map((_, i) => Number((size >> BigInt(8 * i)) & 255n));
      return value < 0n ? spend(wide(digits), (k) => k.negate()) : wide(digits);
    },
  };
}

function elements<S extends string>(scheme: S): Elements<S> {
  const sum = (vartime: boolean) => (elements: unknown, scalars: unknown) => {
    const [points, factors] = [listOf(elements, "elements"), listOf(scalars, "scalars")];
    expectLength(factors, "scalars", points.length);
    return spend(new wasm.Terms(), (terms) => {
      points.forEach((point, i) => {
        const p = own(Element, scheme, point, `elements[${i}]`);
        const k = own(Scalar, scheme, factors[i], `scalars[${i}]`);
        terms.push(...handles<wasm.Element, wasm.Scalar>(p, k));
      });
      return element(scheme, groupOf(scheme).sum(terms, vartime));
    });
  };
  return {
    identity: () => element(scheme, groupOf(scheme).identity()),
    generator: () => element(scheme, groupOf(scheme).generator()),
    fromBytes: (encoding) => element(scheme, groupOf(scheme).decode(bytes(encoding, "encoding"))),
    fromBytesNonIdentity: (encoding) =>
      element(scheme, groupOf(scheme).decode_non_identity(bytes(encoding, "encoding"))),
    mulBase: (k) => element(scheme, groupOf(scheme).mul_base(own(Scalar, scheme, k, "k").handle())),
    multiscalarMul: sum(false),
    multiscalarMulVartime: sum(true),
  };
}

function groupBatch<S extends string>(scheme: S): GroupBatch<S> {
  return {
    mul(k, elements) {
      own(Scalar, scheme, k, "k");
      return new Batch({ elements }).results((batch) =>
        groupOf(scheme).mul_each(k.handle(), batch),
      );
    },
  };
}

/** Hashes `data` by the function that `domain` names. */
export type Hash<R> = (domain: Uint8Array, data: Uint8Array) => R;
/** The encoding of each item's hash to the group. */
export type HashEach = (domain: Uint8Array, items: Items) => Uint8Array<ArrayBuffer>[];

/** The hashes to an element, to a scalar, and of a batch. The two families name them apart. */
function hashes<S extends string>(scheme: S): [Hash<Element<S>>, Hash<Scalar<S>>, HashEach] {
  const given = (domain: unknown, data: unknown) =>
    [bytes(domain, "domain"), bytes(data, "data")] as const;
  return [
    (domain, data) => element(scheme, groupOf(scheme).hash(...given(domain, data))),
    (domain, data) => scalar(scheme, groupOf(scheme).hash_scalar(...given(domain, data))),
    (domain, items) =>
      new Batch({ items }).all((batch) =>
        groupOf(scheme).hash_each(bytes(domain, "domain"), batch),
      ),
  ];
}

export interface DoubleOddGroup<S extends string> {
  readonly Element: Elements<S> & {
    /** The specification's hash to the group. */
    hash(data: Uint8Array, options?: ModeOptions): Element<S>;
    /** A hash to the group. Each domain gives an independent one. */
    hashWithDomain: Hash<Element<S>>;
  };
  readonly Scalar: Scalars<S> & { hashWithDomain: Hash<Scalar<S>> };
  readonly batch: GroupBatch<S> & { hashWithDomain: HashEach };
}

export function doubleOddGroup<S extends string>(scheme: S): DoubleOddGroup<S> {
  const [toElement, toScalar, each] = hashes(scheme);
  return {
    Element: {
      ...elements(scheme),
      hash(data, options = {}) {
        allow(options, ["raw", "prehashed"]);
        const handle = groupOf(scheme).hash_message(bytes(data, "data"), settingsOf(options));
        return element(scheme, handle);
      },
      hashWithDomain: toElement,
    },
    Scalar: { ...scalars(scheme), hashWithDomain: toScalar },
    batch: { ...groupBatch(scheme), hashWithDomain: each },
  };
}

export interface RistrettoGroup<S extends string> {
  readonly Element: Elements<S> & {
    /** RFC 9496's derivation of an element from 64 uniform bytes. */
    fromUniformBytes(uniform: Uint8Array): Element<S>;
    /** RFC 9380's `hash_to_ristretto255`, with its domain separation tag. */
    hashToGroup: Hash<Element<S>>;
  };
  readonly Scalar: Scalars<S> & {
    /** RFC 9497's `HashToScalar`, with its domain separation tag. */
    hashToScalar: Hash<Scalar<S>>;
  };
  readonly batch: GroupBatch<S> & {
    /** The element of each item, or `null` for one that does not have 64 bytes. */
    fromUniformBytes(items: Items): (Uint8Array<ArrayBuffer> | null)[];
    hashToGroup: HashEach;
  };
}

export function ristrettoGroup<S extends "ristretto255">(scheme: S): RistrettoGroup<S> {
  const [toElement, toScalar, each] = hashes(scheme);
  return {
    Element: {
      ...elements(scheme),
      fromUniformBytes: (uniform) =>
        element(scheme, groupOf(scheme).derive(bytes(uniform, "uniform"))),
      hashToGroup: toElement,
    },
    Scalar: { ...scalars(scheme), hashToScalar: toScalar },
    batch: {
      ...groupBatch(scheme),
      fromUniformBytes: (items) =>
        new Batch({ items }).results((batch) => groupOf(scheme).derive_each(batch)),
      hashToGroup: each,
    },
  };
}
