// Signatures with streams, tables and batches.

import { bytes } from "../arguments.js";
import { Batch, type Items } from "./batch.js";
import { own, owned } from "../key.js";
import { checked, type Options, type SignOptions, type VerifyOptions } from "../options.js";
import { SealingKey } from "./seal.js";
import * as basic from "../signatures.js";
import { Slot, spend } from "../slot.js";
import type { SignatureScheme } from "../tables.js";
import * as wasm from "../wasm.js";
import { Keys, preparedSlot, type PrepareOptions, tableOf } from "./prepared.js";
import { piecesOf, type Reader, settingsOf, share } from "./streams.js";
import { Signer, signInPasses, Verifier } from "./streams.js";

function inPieces(options: Options): Options {
  if (options.prehashed !== undefined) {
    throw new TypeError("a digest does not come in pieces: give it to sign() or verify()");
  }
  return options;
}

const readsOnce = (scheme: string, { ph, raw }: Options) => (scheme === "ed25519" ? ph : !raw);

function expectEd25519(scheme: string): void {
  if (scheme !== "ed25519") throw new TypeError("only Ed25519 keys convert to X25519");
}

/** A private key for signing. */
export class SigningKey<S extends string = string> extends basic.SigningKey<S> {
  override verifyingKey(): VerifyingKey<S> {
    return new VerifyingKey(this.scheme, basic.publicSlot(this));
  }

  /** Starts a signature in a mode that reads the data once: the double-odd default, or Ed25519ph. */
  signer(options?: SignOptions<S>): Signer {
    const given = inPieces(checked(this.scheme, "sign", options));
    if (!readsOnce(this.scheme, given)) {
      const once = this.scheme === "ed25519" ? "give ph: true" : "leave out raw";
      throw new TypeError(`this mode reads the data twice: call signInPasses(), or ${once}`);
    }
    const settings = settingsOf(given);
    return new Signer(share(this).signer(settings));
  }

  /**
   * The signature that `sign` gives, for data that need not fit in memory. `read` is called once or
   * twice, as the mode needs. If it gives two different messages, the error is `MessageChanged`.
   */
  signInPasses(read: Reader, options?: SignOptions<S>): Uint8Array<ArrayBuffer> {
    const given = inPieces(checked(this.scheme, "sign", options));
    if (!readsOnce(this.scheme, given)) return signInPasses(this, read, given);
    return spend(this.signer(options), (signer) => {
      for (const piece of piecesOf(read)) signer.update(piece);
      return signer.finish();
    });
  }

  /** The X25519 key with the same secret, as libsodium converts it. Whoever has it can also sign. */
  toX25519(this: SigningKey<"ed25519">): SealingKey<"x25519"> {
    expectEd25519(this.scheme);
    const decode = (encoding: Uint8Array) => new wasm.ExchangeKey("x25519", encoding, false);
    return new SealingKey("x25519", new Slot(this.handle<wasm.SigningKey>().to_x25519(), decode));
  }
}

/** A public key for verifying signatures. */
export class VerifyingKey<S extends string = string> extends basic.VerifyingKey<S> {
  /** Starts to verify data that comes in pieces. */
  verifier(signature: Uint8Array, options?: VerifyOptions<S>): Verifier {
    const given = inPieces(this.verifying(options));
    const handle = this.handle<wasm.VerifyingKey>();
    return new Verifier(handle.verifier(bytes(signature, "signature"), settingsOf(given)));
  }

  /** A key with tables, for verifying many signatures. */
  override prepare(options: PrepareOptions = {}): basic.PreparedKey<S> {
    const table = tableOf(options);
    const handle = this.handle<wasm.VerifyingKey>().prepare(table);
    const slot = preparedSlot(table, handle, preparer(basic.decoder(this.scheme, this), table));
    return new basic.PreparedKey(this.scheme, slot, this.rules);
  }

  /** The X25519 public key of the same point, as libsodium converts it. */
  toX25519(this: VerifyingKey<"ed25519">): Uint8Array<ArrayBuffer> {
    expectEd25519(this.scheme);
    return owned(this.handle<wasm.VerifyingKey>().to_x25519());
  }
}

function preparer(decode: (encoding: Uint8Array) => wasm.VerifyingKey, table: number) {
  return (encoding: Uint8Array) => spend(decode(encoding), (key) => key.prepare(table));
}

/** Each item gets the result of the single call, and a bad one affects no other. */
export interface SignatureBatch<S extends string> {
  sign(key: SigningKey<S>, messages: Items, options?: SignOptions<S>): Uint8Array<ArrayBuffer>[];
  /** A verdict for each item. `keys` are encodings. The array itself is always truthy. */
  verify(keys: Items, messages: Items, signatures: Items, options?: VerifyOptions<S>): boolean[];
  /** Throws an `OddcurveError`, with its `index`, for the first item that does not verify. */
  verifyAll(keys: Items, messages: Items, signatures: Items, options?: VerifyOptions<S>): void;
  /** A verdict for each item, under one prepared key or one for each. */
  verifyPrepared(
    keys: basic.PreparedKey<S> | Iterable<basic.PreparedKey<S>>,
    messages: Items,
    signatures: Items,
    options?: VerifyOptions<S>,
  ): boolean[];
}

function signatureBatch<S extends string>(scheme: S): SignatureBatch<S> {
  const verifier = (options: unknown) => (batch: Batch) =>
    wasm.verify_each(scheme, batch, settingsOf(checked(scheme, "verify", options)));
  return {
    sign(key, messages, options) {
      own(SigningKey, scheme, key, "key");
      return new Batch({ messages }).all((batch) => {
        const settings = settingsOf(checked(scheme, "sign", options));
        share(key).sign_each(batch, settings);
      });
    },
    verify: (keys, messages, signatures, options) =>
      new Batch({ keys, messages, signatures }).verdicts(verifier(options)),
    verifyAll: (keys, messages, signatures, options) =>
      new Batch({ keys, messages, signatures }).acceptAll(verifier(options)),
    verifyPrepared(prepared, messages, signatures, options) {
      const given = checked(scheme, "verify", options);
      const keys = new Keys(
        basic.PreparedKey,
        scheme,
        prepared,
        new Batch({ messages, signatures }),
      );
      if (given.rules !== undefined) return keys.verdicts(given);
      const [rules, others] = new Set(keys.distinct.map((key) => key.rules));
      if (others !== undefined) {
        throw new TypeError("the keys were decoded under different rules: give the option rules");
      }
      return keys.verdicts({ ...given, rules });
    },
  };
}

export interface Signatures<S extends string> extends basic.Signatures<
  S,
  SigningKey<S>,
  VerifyingKey<S>
> {
  readonly batch: SignatureBatch<S>;
}

export function signatures<S extends SignatureScheme>(scheme: S): Signatures<S> {
  return { ...basic.keys(scheme, SigningKey<S>, VerifyingKey<S>), batch: signatureBatch(scheme) };
}
