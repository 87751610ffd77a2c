// The entry point with every scheme.

import { bytes } from "./arguments.js";
import { exchange } from "./exchange.js";
import { ibs } from "./ibs.js";
import { owned } from "./key.js";
import { signatures } from "./signatures.js";
import * as wasm from "./wasm.js";

export * from "./ed25519.js";
export * from "./jq255.js";
export { decodeLine, encodeLine, type Purpose } from "./lines.js";
export * from "./x25519.js";

/** The group of jq255e in the older do255 suite, with 64-byte signatures. */
export const do255e = { ...signatures("do255e"), ...exchange("do255e") };

/** The group of jq255s in the older do255 suite, with 64-byte signatures. */
export const do255s = { ...signatures("do255s"), ...exchange("do255s") };

/** Identity-based signatures over ristretto255 (RFC 9496). */
export const ristretto255 = { ibs: ibs("ristretto255") };

/** Key exchange on NIST P-224. Public keys are SEC 1 points, and peers may use either form. */
export const p224 = {
  ...exchange("p224"),
  /** The 29-byte form of a point. */
  compress: (point: Uint8Array) => owned(wasm.p224_compress(bytes(point, "point"))),
  /** The 57-byte form of a point. */
  decompress: (point: Uint8Array) => owned(wasm.p224_decompress(bytes(point, "point"))),
};
