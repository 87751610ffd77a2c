// The entry point for Ed25519.

import { bytes } from "./arguments.js";
import { SigningKey, signatures } from "./signatures.js";
import { Slot } from "./slot.js";
import * as wasm from "./wasm.js";

export * from "./common.js";
export type { Rules, SignOptions, VerifyOptions } from "./options.js";
export type { PreparedKey, SigningKey, VerifyingKey } from "./signatures.js";

const shared = signatures("ed25519");
const fromSeed = (seed: Uint8Array) => new wasm.SigningKey("ed25519", seed, false);

/** Ed25519 (RFC 8032). */
export const ed25519 = {
  ...shared,
  SigningKey: {
    ...shared.SigningKey,
    /** Decodes the 64-byte secret of libsodium and Go: the seed, then its public key. */
    fromKeypairBytes: (pair: Uint8Array): SigningKey<"ed25519"> =>
      new SigningKey("ed25519", new Slot(wasm.ed25519_from_keypair(bytes(pair, "key")), fromSeed)),
  },
};
