// Signing and verifying data that comes in pieces.

import { bytes, seedOf } from "../arguments.js";
import { type Key, owned } from "../key.js";
import { modeOf, type Options, rulesOf } from "../options.js";
import { State } from "./state.js";
import * as wasm from "../wasm.js";

/** Gives all of the data, in pieces, each time it is called. */
export type Reader = () => Iterable<Uint8Array>;

/** Signs data that comes in pieces. It keeps its key in memory until it is finished or freed. */
export class Signer extends State {
  /** Takes the next piece. */
  update(piece: Uint8Array): this {
    this.handle<wasm.Signer>().update(bytes(piece, "piece"));
    return this;
  }

  /** The signature that `sign` gives for all the pieces in a row. */
  finish(): Uint8Array<ArrayBuffer> {
    return owned(this.take<wasm.Signer>().finish());
  }
}

/** Verifies data that comes in pieces. Trust none of it until `finish` has returned. */
export class Verifier extends State {
  /** Takes the next piece. */
  update(piece: Uint8Array): this {
    this.handle<wasm.Verifier>().update(bytes(piece, "piece"));
    return this;
  }

  /** Throws an `OddcurveError` unless the signature is valid for all the pieces in a row. */
  finish(): void {
    this.take<wasm.Verifier>().finish();
  }
}

/** @internal Options for a call of the module that consumes them. */
export function settingsOf(options: Options): wasm.Settings {
  return new wasm.Settings(seedOf(options), rulesOf(options), ...modeOf(options));
}

/** @internal A share in a private key, for a call of the module that consumes it. */
export function share(key: Key<string>): wasm.SharedKey {
  return key.handle<wasm.SigningKey | wasm.UserKey>().share();
}

/** @internal The pieces of one pass. */
export function* piecesOf(read: Reader): Generator<Uint8Array, undefined> {
  const pieces: unknown = typeof read === "function" ? read() : undefined;
  const iterable = typeof pieces === "object" && pieces !== null && Symbol.iterator in pieces;
  if (!iterable || ArrayBuffer.isView(pieces)) {
    throw new TypeError("read must be a function that returns an iterable of pieces, not async");
  }
  for (const piece of pieces as Iterable<unknown>) yield bytes(piece, "piece");
}

/** What the module reads a message from. See `src/full/signing.rs`. */
class Passes {
  failed = false;
  error: unknown;
  readonly #read: Reader;
  #pass: Generator<Uint8Array, undefined> | undefined;

  constructor(read: Reader) {
    this.#read = read;
  }

  next(): Uint8Array | undefined {
    try {
      const { value } = (this.#pass ??= piecesOf(this.#read)).next();
      if (value === undefined) this.#pass = undefined;
      return value;
    } catch (error) {
      [this.failed, this.error] = [true, error];
      return undefined;
    }
  }
}

/** @internal Signs in a mode that reads the data twice. */
export function signInPasses(
  key: Key<string>,
  read: Reader,
  options: Options,
): Uint8Array<ArrayBuffer> {
  const [passes, settings] = [new Passes(read), settingsOf(options)];
  try {
    return owned(share(key).sign_in_passes(passes, settings));
  } catch (error) {
    throw passes.failed ? passes.error : error;
  }
}
