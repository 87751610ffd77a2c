// Identity-based signatures with streams, tables and batches.

import { allow, bytes, type SeedOptions } from "../arguments.js";
import { Batch, type Items } from "./batch.js";
import * as basic from "../ibs.js";
import { Held, Key, own } from "../key.js";
import { type Slot, spend } from "../slot.js";
import { type IbsScheme, TABLES } from "../tables.js";
import * as wasm from "../wasm.js";
import { Keys, preparedSlot, type PrepareOptions, tableOf } from "./prepared.js";
import { type Reader, settingsOf, share, signInPasses, Verifier } from "./streams.js";
import { modeOf, rulesOf } from "../options.js";

/** The authority's private key. It can make every user's key. */
export class MasterKey<S extends string = string> extends basic.MasterKey<S> {
  override publicKey(): MasterPublicKey<S> {
    return new MasterPublicKey(this.scheme, basic.publicSlot(this));
  }

  override extract(identity: Uint8Array, options: SeedOptions = {}): UserKey<S> {
    return new UserKey(this.scheme, basic.extractedSlot(this, identity, options));
  }
}

/** The private key of one identity. */
export class UserKey<S extends string = string> extends basic.UserKey<S> {
  override masterPublicKey(): MasterPublicKey<S> {
    return new MasterPublicKey(this.scheme, basic.masterSlot(this));
  }

  /** The signature that `sign` gives, for data that need not fit in memory. `read` is called twice. */
  signInPasses(read: Reader, options: SeedOptions = {}): Uint8Array<ArrayBuffer> {
    allow(options, ["seed"]);
    return signInPasses(this, read, { seed: options.seed });
  }
}

/** The authority's public key. */
export class MasterPublicKey<S extends string = string> extends basic.MasterPublicKey<S> {
  /** Starts to verify data that comes in pieces. */
  verifier(identity: Uint8Array, signature: Uint8Array): Verifier {
    const handle = this.handle<wasm.MasterPublicKey>();
    return new Verifier(
      handle.verifier(bytes(identity, "identity"), bytes(signature, "signature")),
    );
  }

  /** A key with tables, for verifying many signatures of any identities. */
  prepare(): PreparedMasterKey<S> {
    return new PreparedMasterKey(this.scheme, tables(this, TABLES.Medium, prepareMaster));
  }

  /**
   * Tables for one identity, from any one of its signatures, which is not verified. A signature by
   * another key of that identity still gets the right verdict, but no faster.
   */
  prepareDevice(
    identity: Uint8Array,
    sample: Uint8Array,
    options: PrepareOptions = {},
  ): PreparedDevice<S> {
    const table = tableOf(options);
    const [name, signature] = [bytes(identity, "identity"), bytes(sample, "sample")];
    const prepare = devicePreparer(table, new Uint8Array(name), new Uint8Array(signature));
    return new PreparedDevice(this.scheme, tables(this, table, prepare));
  }
}

type Prepare = (master: wasm.MasterPublicKey) => wasm.PreparedMasterKey | wasm.PreparedKey;

const prepareMaster: Prepare = (master) => master.prepare();

function devicePreparer(table: number, identity: Uint8Array, sample: Uint8Array): Prepare {
  return (master) => master.prepare_device(table, identity, sample);
}

/** The encoding of such a handle is the master public key's. */
function tables(master: MasterPublicKey, table: number, prepare: Prepare): Slot {
  const { scheme } = master;
  return preparedSlot(table, prepare(master.handle()), (encoding) =>
    spend(new wasm.MasterPublicKey(scheme, encoding), prepare),
  );
}

/** A master public key with tables that make verification faster. */
export class PreparedMasterKey<S extends string = string> extends Key<S> {
  /** Throws an `OddcurveError` unless the identity signed the data. */
  verify(identity: Uint8Array, data: Uint8Array, signature: Uint8Array): void {
    basic.verify(this, identity, data, signature);
  }
}

/** One identity under one master key, with tables that make verification several times faster. */
export class PreparedDevice<S extends string = string> extends Held<S> {
  /** Throws an `OddcurveError` unless the identity signed the data. */
  verify(data: Uint8Array, signature: Uint8Array): void {
    this.handle<wasm.PreparedKey>().verify(
      bytes(data, "data"),
      bytes(signature, "signature"),
      rulesOf({}),
      ...modeOf({}),
    );
  }
}

/** Each item gets the result of the single call, and a bad one affects no other. */
export interface IbsBatch<S extends string> {
  sign(key: UserKey<S>, messages: Items, options?: SeedOptions): Uint8Array<ArrayBuffer>[];
  /** A verdict for each item. The array itself is always truthy. */
  verify(
    master: MasterPublicKey<S>,
    identities: Items,
    messages: Items,
    signatures: Items,
  ): boolean[];
  /** Throws an `OddcurveError`, with its `index`, for the first item that does not verify. */
  verifyAll(
    master: MasterPublicKey<S>,
    identities: Items,
    messages: Items,
    signatures: Items,
  ): void;
  verifyPrepared(
    master: PreparedMasterKey<S>,
    identities: Items,
    messages: Items,
    signatures: Items,
  ): boolean[];
  /** A verdict for each item, from one prepared device or one for each. */
  verifyPreparedEach(
    devices: PreparedDevice<S> | Iterable<PreparedDevice<S>>,
    messages: Items,
    signatures: Items,
  ): boolean[];
}

function ibsBatch<S extends string>(scheme: S): IbsBatch<S> {
  const under = (Class: typeof MasterPublicKey | typeof PreparedMasterKey, master: unknown) => {
    const key = own<Key<string>>(Class, scheme, master, "master");
    return (batch: Batch) =>
      key.handle<wasm.MasterPublicKey | wasm.PreparedMasterKey>().verify_each(batch);
  };
  return {
    sign(key, messages, options = {}) {
      own(UserKey, scheme, key, "key");
      allow(options, ["seed"]);
      return new Batch({ messages }).all((batch) => {
        const settings = settingsOf({ seed: options.seed });
        share(key).sign_each(batch, settings);
      });
    },
    verify: (master, identities, messages, signatures) =>
      new Batch({ identities, messages, signatures }).verdicts(under(MasterPublicKey, master)),
    verifyAll: (master, identities, messages, signatures) =>
      new Batch({ identities, messages, signatures }).acceptAll(under(MasterPublicKey, master)),
    verifyPrepared: (master, identities, messages, signatures) =>
      new Batch({ identities, messages, signatures }).verdicts(under(PreparedMasterKey, master)),
    verifyPreparedEach: (devices, messages, signatures) =>
      new Keys(PreparedDevice, scheme, devices, new Batch({ messages, signatures })).verdicts({}),
  };
}

export interface Ibs<S extends string> extends basic.Ibs<
  S,
  MasterKey<S>,
  MasterPublicKey<S>,
  UserKey<S>
> {
  readonly batch: IbsBatch<S>;
}

export function ibs<S extends IbsScheme>(scheme: S): Ibs<S> {
  const keys = basic.keys(scheme, MasterKey<S>, MasterPublicKey<S>, UserKey<S>);
  return { ...keys, batch: ibsBatch(scheme) };
}
