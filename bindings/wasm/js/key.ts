// What all keys share.

import { bytes } from "./arguments.js";

/** The part of a key that lives in the module's memory. */
interface Handle {
  to_bytes(): Uint8Array;
  free(): void;
}

function refuseToEncode(): never {
  throw new TypeError("a key is not encoded or copied implicitly: use toBytes()");
}

/**
 * A key of the scheme `S`. Logging it shows only the scheme. Turning it into JSON or a string, or
 * cloning it, would lose the key, so that throws a `TypeError`.
 */
export abstract class Key<S extends string> {
  readonly scheme: S;
  #handle: Handle | undefined;

  /** @internal */
  constructor(scheme: S, handle: Handle) {
    this.scheme = scheme;
    this.#handle = handle;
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
    if (this.#handle === undefined) {
      throw new TypeError("the key has been freed");
    }
    return this.#handle as H;
  }

  /** The encoding. If the key is private, wiping this copy is up to the caller. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return owned(this.handle().to_bytes());
  }

  /** Wipes and releases the key now. Otherwise that happens after garbage collection. */
  free(): void {
    this.#handle?.free();
    this.#handle = undefined;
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

export function privateKeys<K>(make: (input: Uint8Array, random: boolean) => K): PrivateKeys<K> {
  return {
    generate() {
      const random = crypto.getRandomValues(new Uint8Array(32));
      try {
        return make(random, true);
      } finally {
        random.fill(0);
      }
    },
    fromRandomBytes: (random) => make(bytes(random, "random"), true),
    fromBytes: (encoding) => make(bytes(encoding, "key"), false),
  };
}
