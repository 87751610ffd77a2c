// Ed25519's other form of a private key.

import { bytes } from "./arguments.js";
import { Slot } from "./slot.js";
import * as wasm from "./wasm.js";

export interface Keypairs<K> {
  /** Decodes the 64-byte secret of libsodium and Go: the seed, then its public key. */
  fromKeypairBytes(pair: Uint8Array): K;
}

const fromSeed = (seed: Uint8Array) => new wasm.SigningKey("ed25519", seed, false);

/** @internal */
export function keypairs<K>(Class: new (scheme: "ed25519", slot: Slot) => K): Keypairs<K> {
  return {
    fromKeypairBytes: (pair) =>
      new Class("ed25519", new Slot(wasm.ed25519_from_keypair(bytes(pair, "key")), fromSeed)),
  };
}
