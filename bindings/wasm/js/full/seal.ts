// Key exchange with its batches, and sealed messages (RFC 9180).

import { allow, bytes, EMPTY } from "../arguments.js";
import { Batch, type Items } from "./batch.js";
import { type Exchange, ExchangeKey } from "../exchange.js";
import { own, owned, type PrivateKeys, privateKeys, withRandom } from "../key.js";
import { spend } from "../slot.js";
import { State } from "./state.js";
import type { ExchangeScheme } from "../tables.js";
import * as wasm from "../wasm.js";

export interface FrameOptions {
  /** Data that travels in the clear, such as a header. It must be the same in opening. */
  aad?: Uint8Array | undefined;
}

export interface ContextOptions<Sender> {
  /** The name of your protocol and its version. It must be the same in opening. */
  info?: Uint8Array | undefined;
  /**
   * The sender's private key in sealing, and its public key in opening. Without one, anyone may
   * have sealed the message. So `undefined`, as from a failed look-up, is refused.
   */
  sender?: Sender;
}

export type SealOptions<S extends string> = ContextOptions<SealingKey<S>> & FrameOptions;
export type OpenOptions = ContextOptions<Uint8Array> & FrameOptions;

/** `aad` and `sender` are for all items, or are lists with an entry for each. */
export interface BatchOpenOptions extends ContextOptions<Uint8Array | Items> {
  aad?: Uint8Array | Items | undefined;
}

const CONTEXT = ["info", "sender"];
const MESSAGE = [...CONTEXT, "aad"];

const infoOf = ({ info = EMPTY }: ContextOptions<unknown>) => bytes(info, "info");
const aadOf = ({ aad = EMPTY }: FrameOptions) => bytes(aad, "aad");

function publicSenderOf(options: ContextOptions<Uint8Array>): Uint8Array | undefined {
  return "sender" in options ? bytes(options.sender, "sender") : undefined;
}

function privateSenderOf(scheme: string, options: ContextOptions<unknown>) {
  if (!("sender" in options)) return undefined;
  return own(SealingKey, scheme, options.sender, "sender").handle<wasm.ExchangeKey>();
}

function inSuite<R>(scheme: string, call: (suite: wasm.Suite) => R): R {
  return spend(new wasm.Suite(scheme), call);
}

/** One end of a run of frames that share one key exchange. */
export abstract class Context extends State {
  /** The number of the next frame, from 0. */
  get nextNumber(): bigint {
    return this.handle<wasm.Sealer | wasm.Opener>().next_number();
  }

  /** Derives a secret of up to 8,160 bytes. Both ends get the same one for the same `context`. */
  export(context: Uint8Array, length: number): Uint8Array<ArrayBuffer> {
    if (!Number.isInteger(length) || length < 0) {
      throw new TypeError("length must be a whole number of bytes");
    }
    return owned(
      this.handle<wasm.Sealer | wasm.Opener>().export(bytes(context, "context"), length),
    );
  }
}

/** The sending end. */
export class Sealer extends Context {
  /** The 32 bytes that the recipient needs to make its `Opener`. */
  get enc(): Uint8Array<ArrayBuffer> {
    return owned(this.handle<wasm.Sealer>().enc());
  }

  /** The next frame, which is 16 bytes longer than the plaintext. */
  seal(plaintext: Uint8Array, options: FrameOptions = {}): Uint8Array<ArrayBuffer> {
    allow(options, ["aad"]);
    return owned(this.handle<wasm.Sealer>().seal(bytes(plaintext, "plaintext"), aadOf(options)));
  }
}

/** The receiving end. A frame that does not open leaves it as it was. */
export class Opener extends Context {
  /** Opens the next frame, and so refuses one that is repeated or out of order. */
  open(frame: Uint8Array, options: FrameOptions = {}): Uint8Array<ArrayBuffer> {
    return this.#open(frame, options);
  }

  /** Opens the frame of this number, in any order. Refusing a repeated one is up to the caller. */
  openNumbered(
    number: number | bigint,
    frame: Uint8Array,
    options: FrameOptions = {},
  ): Uint8Array<ArrayBuffer> {
    const whole = Number.isSafeInteger(number) ? BigInt(number) : number;
    if (typeof whole !== "bigint" || whole !== BigInt.asUintN(64, whole)) {
      throw new TypeError("number must be an integer from 0 to 2^64 - 1");
    }
    return this.#open(frame, options, whole);
  }

  #open(frame: Uint8Array, options: FrameOptions, number?: bigint): Uint8Array<ArrayBuffer> {
    allow(options, ["aad"]);
    return owned(this.handle<wasm.Opener>().open(bytes(frame, "frame"), aadOf(options), number));
  }
}

/** A private key for key exchange, in a scheme that has sealed messages. */
export class SealingKey<S extends string = string> extends ExchangeKey<S> {
  /** The plaintext of a message that was sealed for this key, or an `OddcurveError`. */
  open(sealed: Uint8Array, options: OpenOptions = {}): Uint8Array<ArrayBuffer> {
    allow(options, MESSAGE);
    const given = [bytes(sealed, "sealed"), infoOf(options), aadOf(options)] as const;
    const sender = publicSenderOf(options);
    return owned(inSuite(this.scheme, (suite) => suite.open(this.handle(), ...given, sender)));
  }

  /** Gets ready for the frames of the `Sealer` that has this `enc`. */
  opener(enc: Uint8Array, options: ContextOptions<Uint8Array> = {}): Opener {
    allow(options, CONTEXT);
    const given = [bytes(enc, "enc"), infoOf(options), publicSenderOf(options)] as const;
    return new Opener(inSuite(this.scheme, (suite) => suite.opener(this.handle(), ...given)));
  }
}

export interface ExchangeBatch<S extends string> {
  /** The secret shared with each peer, or `null` for one whose public key is refused. */
  exchange(key: ExchangeKey<S>, peers: Items): (Uint8Array<ArrayBuffer> | null)[];
}

export function exchangeBatch<S extends string>(scheme: S): ExchangeBatch<S> {
  return {
    exchange(key, peers) {
      own(ExchangeKey, scheme, key, "key");
      const batch = new Batch({ peers });
      return batch.results(() => key.handle<wasm.ExchangeKey>().exchange_each(batch));
    },
  };
}

export interface Sealing<S extends string> extends Exchange<S> {
  readonly ExchangeKey: PrivateKeys<SealingKey<S>>;
  /** Encrypts for the owner of the public key `recipient`. The result is 48 bytes longer. */
  seal(
    recipient: Uint8Array,
    plaintext: Uint8Array,
    options?: SealOptions<S>,
  ): Uint8Array<ArrayBuffer>;
  /** Starts a run of frames for the owner of the public key `recipient`. */
  sealer(recipient: Uint8Array, options?: ContextOptions<SealingKey<S>>): Sealer;
  readonly batch: ExchangeBatch<S> & {
    /** The plaintext of each message, or `null` for one that does not open. */
    open(
      key: SealingKey<S>,
      sealed: Items,
      options?: BatchOpenOptions,
    ): (Uint8Array<ArrayBuffer> | null)[];
  };
}

export function sealing<S extends ExchangeScheme>(scheme: S): Sealing<S> {
  const start = <R>(call: (suite: wasm.Suite, random: Uint8Array) => R) =>
    withRandom(32, (random) => inSuite(scheme, (suite) => call(suite, random)));
  return {
    ExchangeKey: privateKeys(scheme, SealingKey<S>, wasm.ExchangeKey),

    seal(recipient, plaintext, options = {}) {
      allow(options, MESSAGE);
      const given = [
        bytes(recipient, "recipient"),
        infoOf(options),
        bytes(plaintext, "plaintext"),
        aadOf(options),
      ] as const;
      const sender = privateSenderOf(scheme, options);
      return start((suite, random) =>
        owned(sender ? suite.seal_as(sender, random, ...given) : suite.seal(random, ...given)),
      );
    },

    sealer(recipient, options = {}) {
      allow(options, CONTEXT);
      const given = [bytes(recipient, "recipient"), infoOf(options)] as const;
      const sender = privateSenderOf(scheme, options);
      const handle = start((suite, random) =>
        sender ? suite.sealer_as(sender, random, ...given) : suite.sealer(random, ...given),
      );
      return new Sealer(handle);
    },

    batch: {
      ...exchangeBatch(scheme),
      open(key, sealed, options = {}) {
        allow(options, MESSAGE);
        own(SealingKey, scheme, key, "key");
        const [batch, info] = [new Batch({ sealed }), infoOf(options)];
        const { aad = EMPTY } = options;
        const authenticated = "sender" in options;
        const columns = { aad, sender: authenticated ? options.sender : EMPTY };
        for (const [name, given] of Object.entries(columns)) {
          const shared = ArrayBuffer.isView(given);
          batch.add(name, shared ? new Array(batch.length).fill(bytes(given, name)) : given);
        }
        return batch.results(() =>
          inSuite(scheme, (suite) => suite.open_each(key.handle(), batch, info, authenticated)),
        );
      },
    },
  };
}
