// The entry point for Ed25519.

import { signatures } from "./signatures.js";

export * from "./common.js";
export type { Rules, SignOptions, VerifyOptions } from "./options.js";
export type { PreparedKey, SigningKey, VerifyingKey } from "./signatures.js";

/** Ed25519 (RFC 8032). */
export const ed25519 = signatures("ed25519");
