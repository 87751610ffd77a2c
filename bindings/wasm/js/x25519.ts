// The entry point for X25519.

import { exchange } from "./exchange.js";

export * from "./common.js";
export type { ExchangeKey } from "./exchange.js";

/** X25519 (RFC 7748). */
export const x25519 = exchange("x25519");
