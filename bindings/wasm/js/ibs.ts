import { allow, bytes, type SeedOptions, seedOf } from "./arguments.js";
import { Key, owned, type PrivateKeys, privateKeys } from "./key.js";
import { Slot, spend } from "./slot.js";
import type { IbsScheme } from "./tables.js";
import * as wasm from "./wasm.js";

/** The authority's private key. It can make every user's key. */
export class MasterKey<S extends string = string> extends Key<S> {
  /** The one public key that verifies every user's signatures. */
  publicKey(): MasterPublicKey<S> {
    return masterPublicKey(this.scheme, this.handle<wasm.MasterKey>().public_key());
  }

  /** The private key of an identity. */
  extract(identity: Uint8Array, options: SeedOptions = {}): UserKey<S> {
    allow(options, ["seed"]);
    const seed = seedOf(options);
    return userKey(
      this.scheme,
      this.handle<wasm.MasterKey>().extract(bytes(identity, "identity"), seed),
    );
  }
}

/** The authority's public key. */
export class MasterPublicKey<S extends string = string> extends Key<S> {
  /** Throws an `OddcurveError` unless the identity signed the data. */
  verify(identity: Uint8Array, data: Uint8Array, signature: Uint8Array): void {
    this.handle<wasm.MasterPublicKey>().verify(
      bytes(identity, "identity"),
      bytes(data, "data"),
      bytes(signature, "signature"),
    );
  }
}

/** The private key of one identity. */
export class UserKey<S extends string = string> extends Key<S> {
  identity(): Uint8Array<ArrayBuffer> {
    return owned(this.handle<wasm.UserKey>().identity());
  }

  masterPublicKey(): MasterPublicKey<S> {
    return masterPublicKey(this.scheme, this.handle<wasm.UserKey>().master_public_key());
  }

  /** The 96-byte signature. */
  sign(data: Uint8Array, options: SeedOptions = {}): Uint8Array<ArrayBuffer> {
    allow(options, ["seed"]);
    const seed = seedOf(options);
    return owned(this.handle<wasm.UserKey>().sign(bytes(data, "data"), seed));
  }
}

function masterPublicKey<S extends string>(
  scheme: S,
  handle: wasm.MasterPublicKey,
): MasterPublicKey<S> {
  const decode = (encoding: Uint8Array) => new wasm.MasterPublicKey(scheme, encoding);
  return new MasterPublicKey(scheme, new Slot(handle, decode));
}

function userKey<S extends string>(scheme: S, handle: wasm.UserKey): UserKey<S> {
  const identity = handle.identity();
  const master = spend(handle.master_public_key(), (key) => key.to_bytes());
  const decode = (encoding: Uint8Array) =>
    spend(new wasm.MasterPublicKey(scheme, master), (key) => key.user_key(identity, encoding));
  return new UserKey(scheme, new Slot(handle, decode));
}

/** Identity-based signatures: vBNN-IBS. */
export interface Ibs<S extends string> {
  readonly MasterKey: PrivateKeys<MasterKey<S>>;
  readonly MasterPublicKey: { fromBytes(encoding: Uint8Array): MasterPublicKey<S> };
  readonly UserKey: {
    /** Decodes a key, and checks that this authority made it for this identity. */
    fromBytes(master: MasterPublicKey<S>, identity: Uint8Array, encoding: Uint8Array): UserKey<S>;
  };
}

export function ibs<S extends IbsScheme>(scheme: S): Ibs<S> {
  return {
    MasterKey: privateKeys(scheme, MasterKey<S>, wasm.MasterKey),
    MasterPublicKey: {
      fromBytes: (encoding) =>
        masterPublicKey(scheme, new wasm.MasterPublicKey(scheme, bytes(encoding, "key"))),
    },
    UserKey: {
      fromBytes(master, identity, encoding) {
        if (!(master instanceof MasterPublicKey) || master.scheme !== scheme) {
          throw new TypeError(`master must be a MasterPublicKey of ${scheme}`);
        }
        const handle = master
          .handle<wasm.MasterPublicKey>()
          .user_key(bytes(identity, "identity"), bytes(encoding, "key"));
        return userKey(scheme, handle);
      },
    },
  };
}
