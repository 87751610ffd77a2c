// What streams and contexts share.

/** Holds state in the module's memory. Unlike a key it has no encoding, so it is never moved out. */
export abstract class State {
  #handle: { free(): void } | undefined;

  /** @internal */
  constructor(handle: { free(): void }) {
    this.#handle = handle;
  }

  /** @internal */
  handle<H>(): H {
    if (this.#handle === undefined) {
      throw new TypeError(`the ${this.constructor.name} has been finished or freed`);
    }
    return this.#handle as H;
  }

  /** @internal The handle, for a call that consumes it. */
  take<H>(): H {
    const handle = this.handle<H>();
    this.#handle = undefined;
    return handle;
  }

  /** Wipes and releases it now. Otherwise that happens after garbage collection. */
  free(): void {
    this.#handle?.free();
    this.#handle = undefined;
  }
}
