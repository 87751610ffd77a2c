// The entry point for jq255e and jq255s.

import { exchange } from "./exchange.js";
import { ibs } from "./ibs.js";
import { signatures } from "./signatures.js";

export type { SeedOptions } from "./arguments.js";
export * from "./common.js";
export type { ExchangeKey } from "./exchange.js";
export type { MasterKey, MasterPublicKey, UserKey } from "./ibs.js";
export type { HashName, SignOptions, VerifyOptions } from "./options.js";
export type { PreparedKey, SigningKey, VerifyingKey } from "./signatures.js";

/** Thomas Pornin's jq255e: the fastest scheme, with 32-byte keys and 48-byte signatures. */
export const jq255e = { ...signatures("jq255e"), ...exchange("jq255e"), ibs: ibs("jq255e") };

/** jq255e's sibling on a curve without an endomorphism. */
export const jq255s = { ...signatures("jq255s"), ...exchange("jq255s"), ibs: ibs("jq255s") };
