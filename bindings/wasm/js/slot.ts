// Where a key lives, and how the module's memory stays bounded.
//
// A finalizer frees a key's handle, but finalizers run only between turns of the event loop. So when
// one turn makes very many keys, the oldest give up their handles and keep only their encodings,
// which the collector can take at any time. Such a key is decoded again if it is used again.

/** The part of a key that lives in the module's memory. */
export interface Handle {
  to_bytes(): Uint8Array;
  free(): void;
}

/** So much is made before anything is listed, so that most programs never start a timer. */
const UNLISTED = 1 << 10;
const MOST_LISTED = 1 << 14;

let unlisted = 0;
let listed = 0;
/** The slots of this turn, numbered in order from `oldest`. */
const list = new Map<number, Slot>();
let oldest = 0;

function endTurn(): void {
  list.clear();
  unlisted = listed = oldest = 0;
}

export class Slot {
  #handle: Handle | undefined;
  #encoding: Uint8Array | undefined;
  readonly #decode: (encoding: Uint8Array) => Handle;
  readonly #weight: number;

  /** `weight` is how many keys it counts for in the limits above. */
  constructor(handle: Handle, decode: (encoding: Uint8Array) => Handle, weight = 1) {
    this.#handle = handle;
    this.#decode = decode;
    this.#weight = weight;
    this.#count();
  }

  /** The handle, which is good until another key is made or used. */
  use(): Handle {
    if (this.#encoding !== undefined) {
      const handle = this.#decode(this.#encoding);
      this.free();
      this.#handle = handle;
      this.#count();
    }
    if (this.#handle === undefined) {
      throw new TypeError("the key has been freed");
    }
    return this.#handle;
  }

  free(): void {
    this.#handle?.free();
    this.#encoding?.fill(0);
    this.#handle = this.#encoding = undefined;
  }

  #count(): void {
    if (unlisted < UNLISTED) {
      unlisted += this.#weight;
      if (unlisted >= UNLISTED) setTimeout(endTurn);
      return;
    }
    list.set(oldest + list.size, this);
    listed += this.#weight;
    while (listed > MOST_LISTED) {
      const slot = list.get(oldest) as Slot;
      list.delete(oldest++);
      listed -= slot.#weight;
      const encoding = slot.#handle?.to_bytes();
      slot.free();
      slot.#encoding = encoding;
    }
  }
}

/** Frees a handle after its one use. */
export function spend<H extends { free(): void }, R>(handle: H, use: (handle: H) => R): R {
  try {
    return use(handle);
  } finally {
    handle.free();
  }
}
