// The labelled line, in which the command keeps keys and signatures.

import { bytes } from "../arguments.js";
import { owned } from "../key.js";
import * as wasm from "../wasm.js";

/** The third word of a line. A signature's names its mode, as in `signature:blake2s`. */
export type Purpose =
  | `${"signing" | "exchange" | "master"}-${"private" | "public"}`
  | "identity-private"
  | `signature:${string}`;

function word(value: unknown, name: string): string {
  if (typeof value !== "string") {
    throw new TypeError(`${name} must be a string`);
  }
  return value;
}

/**
 * The key or the signature in a file of the command's, if it has this label. The call that the
 * result is for validates it. Give a private key's file as bytes, since a string cannot be wiped.
 */
export function decodeLine(
  text: string | Uint8Array,
  scheme: string,
  purpose: Purpose,
): Uint8Array<ArrayBuffer> {
  const file = bytes(typeof text === "string" ? new TextEncoder().encode(text) : text, "text");
  return owned(wasm.decode_line(file, word(scheme, "scheme"), word(purpose, "purpose")));
}

/** The contents of the command's file for a key or a signature, which is not validated. */
export function encodeLine(
  encoding: Uint8Array,
  scheme: string,
  purpose: Purpose,
): Uint8Array<ArrayBuffer> {
  const given = bytes(encoding, "encoding");
  return owned(wasm.encode_line(given, word(scheme, "scheme"), word(purpose, "purpose")));
}
