// The entry point for Ed25519.

import { keypairs } from "./keypair.js";
import { SigningKey, signatures } from "./signatures.js";

export * from "./common.js";
export type { Rules, SignOptions, VerifyOptions } from "./options.js";
export type { PreparedKey, SigningKey, VerifyingKey } from "./signatures.js";

const shared = signatures("ed25519");

/** Ed25519 (RFC 8032). */
export const ed25519 = {
  ...shared,
  SigningKey: { ...shared.SigningKey, ...keypairs(SigningKey<"ed25519">) },
};
