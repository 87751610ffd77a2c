import { bytes, seedOf } from "./arguments.js";
import { Key, owned, type PrivateKeys, privateKeys } from "./key.js";
import { checked, modeOf, rulesOf } from "./options.js";
import type { DecodeOptions, SignOptions, VerifyOptions } from "./options.js";
import { PREPARED_WEIGHT, Slot, spend } from "./slot.js";
import { RULES, type SignatureScheme } from "./tables.js";
import * as wasm from "./wasm.js";

/** A private key for signing. */
export class SigningKey<S extends string = string> extends Key<S> {
  verifyingKey(): VerifyingKey<S> {
    const handle = this.handle<wasm.SigningKey>().verifying_key();
    return new VerifyingKey(this.scheme, new Slot(handle, decoder(this.scheme)));
  }

  /** The signature. Without a seed, the same data always gives the same one. */
  sign(data: Uint8Array, options?: SignOptions<S>): Uint8Array<ArrayBuffer> {
    const given = checked(this.scheme, "sign", options);
    const handle = this.handle<wasm.SigningKey>();
    return owned(handle.sign(bytes(data, "data"), seedOf(given), ...modeOf(given)));
  }
}

/** A public key with tables that make verification faster. */
export class PreparedKey<S extends string = string> extends Key<S> {
  /** Throws an `OddcurveError` unless this key signed the data. */
  verify(data: Uint8Array, signature: Uint8Array, options?: VerifyOptions<S>): void {
    verify(this, data, signature, options);
  }
}

/** A public key for verifying signatures. */
export class VerifyingKey<S extends string = string> extends Key<S> {
  /** Throws an `OddcurveError` unless this key signed the data. */
  verify(data: Uint8Array, signature: Uint8Array, options?: VerifyOptions<S>): void {
    verify(this, data, signature, options);
  }

  /** Prepares a key that will verify many signatures. */
  prepare(): PreparedKey<S> {
    const handle = this.handle<wasm.VerifyingKey>().prepare();
    return new PreparedKey(this.scheme, new Slot(handle, preparer(this.scheme), PREPARED_WEIGHT));
  }
}

/** Decodes again a key that was accepted under some rules. Each verification applies its own. */
function decoder(scheme: string): (encoding: Uint8Array) => wasm.VerifyingKey {
  const rules = scheme === "ed25519" ? RULES.Zip215 : RULES.Strict;
  return (encoding) => new wasm.VerifyingKey(scheme, encoding, rules);
}

function preparer(scheme: string): (encoding: Uint8Array) => wasm.PreparedKey {
  return (encoding) => spend(decoder(scheme)(encoding), (key) => key.prepare());
}

function verify(key: Key<string>, data: Uint8Array, signature: Uint8Array, options: unknown): void {
  const given = checked(key.scheme, "verify", options);
  key
    .handle<wasm.VerifyingKey | wasm.PreparedKey>()
    .verify(bytes(data, "data"), bytes(signature, "signature"), rulesOf(given), ...modeOf(given));
}

export interface Signatures<S extends string> {
  readonly SigningKey: PrivateKeys<SigningKey<S>>;
  readonly VerifyingKey: {
    fromBytes(encoding: Uint8Array, options?: DecodeOptions<S>): VerifyingKey<S>;
  };
}

export function signatures<S extends SignatureScheme>(scheme: S): Signatures<S> {
  return {
    SigningKey: privateKeys(scheme, SigningKey<S>, wasm.SigningKey),
    VerifyingKey: {
      fromBytes(encoding, options) {
        const rules = rulesOf(checked(scheme, "decode", options));
        const handle = new wasm.VerifyingKey(scheme, bytes(encoding, "key"), rules);
        return new VerifyingKey(scheme, new Slot(handle, decoder(scheme)));
      },
    },
  };
}
