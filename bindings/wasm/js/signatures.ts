// Signatures, as every entry point has them. `full/signatures.ts` adds the rest.

import { bytes, seedOf } from "./arguments.js";
import { Key, owned, type PrivateKeys, privateKeys } from "./key.js";
import { checked, modeOf, rulesOf } from "./options.js";
import type { DecodeOptions, Options, Rules, SignOptions, VerifyOptions } from "./options.js";
import { Slot } from "./slot.js";
import type { SignatureScheme } from "./tables.js";
import * as wasm from "./wasm.js";

/** A private key for signing. */
export class SigningKey<S extends string = string> extends Key<S> {
  verifyingKey(): VerifyingKey<S> {
    return new VerifyingKey(this.scheme, publicSlot(this));
  }

  /** The signature. Without a seed, the same data always gives the same one. */
  sign(data: Uint8Array, options?: SignOptions<S>): Uint8Array<ArrayBuffer> {
    const given = checked(this.scheme, "sign", options);
    const handle = this.handle<wasm.SigningKey>();
    return owned(handle.sign(bytes(data, "data"), seedOf(given), ...modeOf(given)));
  }
}

/** A public key for signatures, prepared or not. */
export abstract class PublicKey<S extends string> extends Key<S> {
  readonly #rules: Rules;

  /** @internal */
  constructor(scheme: S, slot: Slot, rules: Rules = "Strict") {
    super(scheme, slot);
    this.#rules = rules;
  }

  /** @internal Those that decoded it. */
  get rules(): Rules {
    return this.#rules;
  }

  /** @internal The options of a verification, with the key's rules unless they name others. */
  verifying(options: unknown): Options {
    const given = checked(this.scheme, "verify", options);
    return given.rules === undefined ? { ...given, rules: this.#rules } : given;
  }

  /** Throws an `OddcurveError` unless this key signed the data. */
  verify(data: Uint8Array, signature: Uint8Array, options?: VerifyOptions<S>): void {
    const given = this.verifying(options);
    this.handle<wasm.VerifyingKey | wasm.PreparedKey>().verify(
      bytes(data, "data"),
      bytes(signature, "signature"),
      rulesOf(given),
      ...modeOf(given),
    );
  }
}

/** A public key with tables that make verification faster, if it came from the main entry point. */
export class PreparedKey<S extends string = string> extends PublicKey<S> {}

/** A public key for verifying signatures. */
export class VerifyingKey<S extends string = string> extends PublicKey<S> {
  /** A key with the same verdicts. This entry point has no room for the code of its tables. */
  prepare(): PreparedKey<S> {
    return new PreparedKey(this.scheme, decoded(this.scheme, this.toBytes(), this), this.rules);
  }
}

/** @internal */
export function decoder(
  scheme: string,
  options: Options,
): (encoding: Uint8Array) => wasm.VerifyingKey {
  const rules = rulesOf(options);
  return (encoding) => new wasm.VerifyingKey(scheme, encoding, rules);
}

/** @internal */
export function decoded(scheme: string, encoding: Uint8Array, options: Options): Slot {
  const decode = decoder(scheme, options);
  return new Slot(decode(bytes(encoding, "key")), decode);
}

/** @internal */
export function publicSlot(key: SigningKey): Slot {
  return new Slot(key.handle<wasm.SigningKey>().verifying_key(), decoder(key.scheme, {}));
}

export interface Signatures<S extends string, Private = SigningKey<S>, Public = VerifyingKey<S>> {
  readonly SigningKey: PrivateKeys<Private>;
  readonly VerifyingKey: {
    /** An Ed25519 key then verifies under the rules that decoded it, unless a call names others. */
    fromBytes(encoding: Uint8Array, options?: DecodeOptions<S>): Public;
  };
}

/** @internal The ways to make keys of these classes. */
export function keys<S extends SignatureScheme, Private, Public>(
  scheme: S,
  Private: new (scheme: S, slot: Slot) => Private,
  Public: new (scheme: S, slot: Slot, rules?: Rules) => Public,
): Signatures<S, Private, Public> {
  return {
    SigningKey: privateKeys(scheme, Private, wasm.SigningKey),
    VerifyingKey: {
      fromBytes(encoding, options) {
        const { rules } = checked(scheme, "decode", options);
        return new Public(scheme, decoded(scheme, encoding, { rules }), rules);
      },
    },
  };
}

export function signatures<S extends SignatureScheme>(scheme: S): Signatures<S> {
  return keys(scheme, SigningKey<S>, VerifyingKey<S>);
}
