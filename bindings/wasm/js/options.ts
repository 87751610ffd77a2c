// The options of the two families of signatures.

import { allow, bytes, EMPTY, flag, type SeedOptions } from "./arguments.js";
import { DIGEST_MODES, MODES, RULES } from "./tables.js";

/** A hash function. A custom name is signed as it is: `"blake2s"`, or in do255 an OID. */
export type HashName = keyof typeof DIGEST_MODES | { custom: string };

/** How a double-odd scheme reads the data. By default it hashes the data and signs the digest. */
export interface ModeOptions {
  /** The data itself is signed. */
  raw?: boolean | undefined;
  /** The data is a digest that this function made. */
  prehashed?: HashName | undefined;
}

/** Which of the three forms of Ed25519 is meant. By default, the plain one. */
export interface VariantOptions {
  /** Alone, selects Ed25519ctx and has 1 to 255 bytes. With `ph` it may be empty. */
  context?: Uint8Array | undefined;
  /** Selects Ed25519ph. The call takes the data, and hashes it. */
  ph?: boolean | undefined;
  /** Selects Ed25519ph, and says that the data is its digest already. */
  prehashed?: "SHA-512" | undefined;
}

/**
 * Which unusual Ed25519 keys and signatures count as valid. `"Strict"` is the rules of libsodium
 * 1.0.18 to 1.0.22.
 */
export type Rules = keyof typeof RULES;

export interface RulesOptions {
  rules?: Rules | undefined;
}

export type SignOptions<S> = S extends "ed25519" ? VariantOptions : ModeOptions & SeedOptions;
export type VerifyOptions<S> = S extends "ed25519" ? VariantOptions & RulesOptions : ModeOptions;
export type DecodeOptions<S> = S extends "ed25519" ? RulesOptions : Record<string, never>;

export type Options = ModeOptions & SeedOptions & Omit<VariantOptions, "prehashed"> & RulesOptions;

const DOUBLE_ODD = { sign: ["raw", "prehashed", "seed"], verify: ["raw", "prehashed"], decode: [] };
const VARIANT = ["context", "ph", "prehashed"];
const ED25519 = { sign: VARIANT, verify: [...VARIANT, "rules"], decode: ["rules"] };

/** A plain copy of the options, if the scheme has them all in this call. */
export function checked(
  scheme: string,
  call: keyof typeof ED25519,
  options: unknown = {},
): Options {
  allow(options, (scheme === "ed25519" ? ED25519 : DOUBLE_ODD)[call]);
  const { raw, prehashed, seed, context, ph, rules } = options as Options;
  const given = { raw, prehashed, seed, context, ph, rules };
  if (scheme !== "ed25519" || prehashed === undefined) return given;
  if (prehashed !== "SHA-512" || !flag(ph ?? true, "ph")) {
    throw new TypeError('in Ed25519, prehashed must be "SHA-512", and it implies ph');
  }
  return { ...given, ph: true };
}

/** @internal The number that `table` has for `name`. */
export function numbered(table: Record<string, number>, name: unknown): number | undefined {
  return typeof name === "string" && Object.hasOwn(table, name) ? table[name] : undefined;
}

/** @internal */
export function modeOf(options: Options): [mode: number, hashName: string, context: Uint8Array] {
  const { raw, prehashed, context, ph } = options;
  if (flag(ph, "ph")) {
    const mode = prehashed === undefined ? MODES.Ed25519ph : MODES.Ed25519phDigest;
    return [mode, "", context === undefined ? EMPTY : bytes(context, "context")];
  }
  if (context !== undefined) {
    return [MODES.Ed25519ctx, "", bytes(context, "context")];
  }
  if (prehashed === undefined) {
    return [flag(raw, "raw") ? MODES.Raw : MODES.Default, "", EMPTY];
  }
  if (flag(raw, "raw")) {
    throw new TypeError("raw and prehashed exclude each other");
  }
  const mode = numbered(DIGEST_MODES, prehashed);
  if (mode !== undefined) {
    return [mode, "", EMPTY];
  }
  const custom = (prehashed as { custom?: unknown } | null)?.custom;
  if (typeof custom !== "string") {
    const names = Object.keys(DIGEST_MODES).join(", ");
    throw new TypeError(`prehashed must be one of ${names}, or { custom: name }`);
  }
  return [MODES.DigestNamed, custom, EMPTY];
}

/** @internal */
export function rulesOf({ rules = "Strict" }: Options): number {
  const found = numbered(RULES, rules);
  if (found === undefined) {
    throw new TypeError(`rules must be one of ${Object.keys(RULES).join(", ")}`);
  }
  return found;
}
