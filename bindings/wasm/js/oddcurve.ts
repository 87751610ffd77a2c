// The entry point with every scheme and every call.

import { bytes } from "./arguments.js";
import { exchange } from "./exchange.js";
import { doubleOddGroup, ristrettoGroup } from "./full/groups.js";
import { ibs } from "./full/ibs.js";
import { signatures, SigningKey } from "./full/signatures.js";
import { owned } from "./key.js";
import { keypairs } from "./keypair.js";
import { exchangeBatch, sealing } from "./full/seal.js";
import * as wasm from "./wasm.js";

export type { SeedOptions } from "./arguments.js";
export * from "./common.js";
export type { ExchangeKey } from "./exchange.js";
export type { Items } from "./full/batch.js";
export type { Element, Scalar } from "./full/groups.js";
export type { MasterKey, MasterPublicKey, UserKey } from "./full/ibs.js";
export type { PreparedDevice, PreparedMasterKey } from "./full/ibs.js";
export { decodeLine, encodeLine, type Purpose } from "./full/lines.js";
export type { PrepareOptions, Table } from "./full/prepared.js";
export type { BatchOpenOptions, ContextOptions, FrameOptions } from "./full/seal.js";
export type { Opener, OpenOptions, Sealer, SealingKey, SealOptions } from "./full/seal.js";
export type { SigningKey, VerifyingKey } from "./full/signatures.js";
export type { Reader, Signer, Verifier } from "./full/streams.js";
export type { HashName, Rules, SignOptions, VerifyOptions } from "./options.js";
export type { PreparedKey } from "./signatures.js";

function jq255<S extends "jq255e" | "jq255s">(scheme: S) {
  const [a, b, c] = [signatures(scheme), sealing(scheme), doubleOddGroup(scheme)];
  return { ...a, ...b, ...c, batch: { ...a.batch, ...b.batch, ...c.batch }, ibs: ibs(scheme) };
}

function do255<S extends "do255e" | "do255s">(scheme: S) {
  const [a, b, c] = [signatures(scheme), exchange(scheme), doubleOddGroup(scheme)];
  return { ...a, ...b, ...c, batch: { ...a.batch, ...exchangeBatch(scheme), ...c.batch } };
}

/** Thomas Pornin's jq255e: the fastest scheme, with 32-byte keys and 48-byte signatures. */
export const jq255e = jq255("jq255e");

/** jq255e's sibling on a curve without an endomorphism. */
export const jq255s = jq255("jq255s");

/** The group of jq255e in the older do255 suite, with 64-byte signatures. */
export const do255e = do255("do255e");

/** The group of jq255s in the older do255 suite, with 64-byte signatures. */
export const do255s = do255("do255s");

const edwards = signatures("ed25519");

/** Ed25519 (RFC 8032). */
export const ed25519 = {
  ...edwards,
  SigningKey: { ...edwards.SigningKey, ...keypairs(SigningKey<"ed25519">) },
};

/** X25519 (RFC 7748), and sealed messages over it (RFC 9180). */
export const x25519 = sealing("x25519");

/** The group ristretto255 (RFC 9496), and identity-based signatures over it. */
export const ristretto255 = { ...ristrettoGroup("ristretto255"), ibs: ibs("ristretto255") };

/** Key exchange on NIST P-224. Public keys are SEC 1 points, and peers may use either form. */
export const p224 = {
  ...exchange("p224"),
  batch: exchangeBatch("p224"),
  /** The 29-byte form of a point. */
  compress: (point: Uint8Array) => owned(wasm.p224_compress(bytes(point, "point"))),
  /** The 57-byte form of a point. */
  decompress: (point: Uint8Array) => owned(wasm.p224_decompress(bytes(point, "point"))),
};
