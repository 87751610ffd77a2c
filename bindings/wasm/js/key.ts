// What all keys share.

import { bytes } from "./arguments.js";
import { type Handle, Slot } from "./slot.js";

function refuseToEncode(): never {
  throw new TypeError("a key is not encoded or copied implicitly: use toBytes()");
}

/**
 * A key, an element or a scalar of the scheme `S`. Logging it shows only the scheme. Turning it into JSON or a string, or
 * cloning it, would lose the key, so that throws a `TypeError`.
 */
export abstract class Held<S extends string> {
  readonly scheme: S;
  readonly #slot: Slot;

  /** @internal */
  constructor(scheme: S, slot: Slot) {
    this.scheme = scheme;
    this.#slot = slot;
    // structuredClone, postMessage and spreading have no hook, but read every own property.
    Object.defineProperty(this, "hidden", { enumerable: true, get: refuseToEncode });
  }

  toJSON(): never {
    return refuseToEncode();
  }

  toString(): never {
    return refuseToEncode();
  }

  /** @internal */
  handle<H extends Handle = Handle>(): H {
    return this.#slot.use() as H;
  }

  /** Wipes and releases the key now. Otherwise that happens after garbage collection. */
  free(): void {
    this.#slot.free();
  }
}

/** One that has an encoding. */
export abstract class Key<S extends string> extends Held<S> {
  /** The encoding. If it is a secret, wiping this copy is up to the caller. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return owned(this.handle().to_bytes());
  }
}

/** @internal `value`, if it has this class and scheme, and so comes from this entry point. */
export function own<K extends Held<string>>(
  Class: abstract new (...parts: never[]) => K,
  scheme: string,
  value: unknown,
  name: string,
): K {
  if (!(value instanceof Class) || value.scheme !== scheme) {
    throw new TypeError(`${name} must be this entry point's ${scheme} ${Class.name}`);
  }
  return value;
}

/** @internal Lends fresh random bytes, and wipes them. */
export function withRandom<R>(length: number, use: (random: Uint8Array) => R): R {
  const random = crypto.getRandomValues(new Uint8Array(length));
  try {
    return use(random);
  } finally {
    random.fill(0);
  }
}

/** The glue returns fresh copies, which WebCrypto and Blob accept only under this type. */
export function owned(result: Uint8Array): Uint8Array<ArrayBuffer> {
  return result as Uint8Array<ArrayBuffer>;
}

/** The ways to make a private key. */
export interface PrivateKeys<K> {
  /** A new key from `crypto.getRandomValues`. */
  generate(): K;
  /** A new key from 32 secret, uniformly random bytes. */
  fromRandomBytes(random: Uint8Array): K;
  /** Decodes what `toBytes` gave. */
  fromBytes(encoding: Uint8Array): K;
}

/** @internal */
export function privateKeys<S extends string, K>(
  scheme: S,
  Class: new (scheme: S, slot: Slot) => K,
  Inner: new (scheme: S, input: Uint8Array, random: boolean) => Handle,
): PrivateKeys<K> {
  const decode = (encoding: Uint8Array) => new Inner(scheme, encoding, false);
  const make = (input: Uint8Array, random: boolean) =>
    new Class(scheme, new Slot(new Inner(scheme, input, random), decode));
  return {
    generate: () => withRandom(32, (random) => make(random, true)),
    fromRandomBytes: (random) => make(bytes(random, "random"), true),
    fromBytes: (encoding) => make(bytes(encoding, "key"), false),
  };
}
