// Identity-based signatures, as every entry point has them. `full/ibs.ts` adds the rest.

import { allow, bytes, type SeedOptions, seedOf } from "./arguments.js";
import { Key, own, owned, type PrivateKeys, privateKeys } from "./key.js";
import { Slot, spend } from "./slot.js";
import type { IbsScheme } from "./tables.js";
import * as wasm from "./wasm.js";

/** The authority's private key. It can make every user's key. */
export class MasterKey<S extends string = string> extends Key<S> {
  /** The one public key that verifies every user's signatures. */
  publicKey(): MasterPublicKey<S> {
    return new MasterPublicKey(this.scheme, publicSlot(this));
  }

  /** The private key of an identity. */
  extract(identity: Uint8Array, options: SeedOptions = {}): UserKey<S> {
    return new UserKey(this.scheme, extractedSlot(this, identity, options));
  }
}

/** The authority's public key. */
export class MasterPublicKey<S extends string = string> extends Key<S> {
  /** Throws an `OddcurveError` unless the identity signed the data. */
  verify(identity: Uint8Array, data: Uint8Array, signature: Uint8Array): void {
    verify(this, identity, data, signature);
  }
}

/** The private key of one identity. */
export class UserKey<S extends string = string> extends Key<S> {
  identity(): Uint8Array<ArrayBuffer> {
    return owned(this.handle<wasm.UserKey>().identity());
  }

  masterPublicKey(): MasterPublicKey<S> {
    return new MasterPublicKey(this.scheme, masterSlot(this));
  }

  /** The 96-byte signature. */
  sign(data: Uint8Array, options: SeedOptions = {}): Uint8Array<ArrayBuffer> {
    allow(options, ["seed"]);
    const seed = seedOf(options);
    return owned(this.handle<wasm.UserKey>().sign(bytes(data, "data"), seed));
  }
}

/** @internal */
export function verify(key: Key<string>, identity: unknown, data: unknown, signature: unknown) {
  key
    .handle<wasm.MasterPublicKey | wasm.PreparedMasterKey>()
    .verify(bytes(identity, "identity"), bytes(data, "data"), bytes(signature, "signature"));
}

function slotOfPublic(scheme: string, handle: wasm.MasterPublicKey): Slot {
  return new Slot(handle, (encoding) => new wasm.MasterPublicKey(scheme, encoding));
}

function slotOfUser(scheme: string, handle: wasm.UserKey): Slot {
  const identity = handle.identity();
  const master = spend(handle.master_public_key(), (key) => key.to_bytes());
  return new Slot(handle, (encoding) =>
    spend(new wasm.MasterPublicKey(scheme, master), (key) => key.user_key(identity, encoding)),
  );
}

/** @internal */
export function publicSlot(key: MasterKey): Slot {
  return slotOfPublic(key.scheme, key.handle<wasm.MasterKey>().public_key());
}

/** @internal */
export function masterSlot(key: UserKey): Slot {
  return slotOfPublic(key.scheme, key.handle<wasm.UserKey>().master_public_key());
}

/** @internal */
export function extractedSlot(key: MasterKey, identity: Uint8Array, options: SeedOptions): Slot {
  allow(options, ["seed"]);
  const given = [bytes(identity, "identity"), seedOf(options)] as const;
  return slotOfUser(key.scheme, key.handle<wasm.MasterKey>().extract(...given));
}

/** Identity-based signatures: vBNN-IBS. */
export interface Ibs<
  S extends string,
  Master = MasterKey<S>,
  Public = MasterPublicKey<S>,
  User = UserKey<S>,
> {
  readonly MasterKey: PrivateKeys<Master>;
  readonly MasterPublicKey: { fromBytes(encoding: Uint8Array): Public };
  readonly UserKey: {
    /** Decodes a key, and checks that this authority made it for this identity. */
    fromBytes(master: Public, identity: Uint8Array, encoding: Uint8Array): User;
  };
}

/** @internal The ways to make keys of these classes. */
export function keys<S extends IbsScheme, Master, Public, User>(
  scheme: S,
  Master: new (scheme: S, slot: Slot) => Master,
  Public: new (scheme: S, slot: Slot) => Public,
  User: new (scheme: S, slot: Slot) => User,
): Ibs<S, Master, Public, User> {
  return {
    MasterKey: privateKeys(scheme, Master, wasm.MasterKey),
    MasterPublicKey: {
      fromBytes(encoding) {
        const handle = new wasm.MasterPublicKey(scheme, bytes(encoding, "key"));
        return new Public(scheme, slotOfPublic(scheme, handle));
      },
    },
    UserKey: {
      fromBytes(master, identity, encoding) {
        const handle = own(MasterPublicKey, scheme, master, "master")
          .handle<wasm.MasterPublicKey>()
          .user_key(bytes(identity, "identity"), bytes(encoding, "key"));
        return new User(scheme, slotOfUser(scheme, handle));
      },
    },
  };
}

export function ibs<S extends IbsScheme>(scheme: S): Ibs<S> {
  return keys(scheme, MasterKey<S>, MasterPublicKey<S>, UserKey<S>);
}
