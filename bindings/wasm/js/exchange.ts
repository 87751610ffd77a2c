import { bytes } from "./arguments.js";
import { Key, owned, type PrivateKeys, privateKeys } from "./key.js";
import type { ExchangeScheme } from "./tables.js";
import * as wasm from "./wasm.js";

/** A private key for key exchange. */
export class ExchangeKey<S extends string = string> extends Key<S> {
  /** The bytes to send to the peer. */
  publicKey(): Uint8Array<ArrayBuffer> {
    return owned(this.handle<wasm.ExchangeKey>().public_key());
  }

  /**
   * The secret shared with the owner of the public key `peer`. In X25519 and P-224 it is a
   * coordinate, and not yet a key. To derive keys, prefer `export` on a `Sealer` and its `Opener`.
   */
  exchange(peer: Uint8Array): Uint8Array<ArrayBuffer> {
    return owned(this.handle<wasm.ExchangeKey>().exchange(bytes(peer, "peer")));
  }
}

export interface Exchange<S extends string> {
  readonly ExchangeKey: PrivateKeys<ExchangeKey<S>>;
}

export function exchange<S extends ExchangeScheme>(scheme: S): Exchange<S> {
  return { ExchangeKey: privateKeys(scheme, ExchangeKey<S>, wasm.ExchangeKey) };
}
