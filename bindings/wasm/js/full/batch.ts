// What all batches share.

import { bytes } from "../arguments.js";
import { OddcurveError } from "../error.js";
import type { ErrorCode } from "../tables.js";

/** One byte string for each item of a batch. */
export type Items = Iterable<Uint8Array>;

/** @internal A copy of a list, so that none of the caller's code runs during the batch. */
export function listOf(list: unknown, name: string): unknown[] {
  const iterable = typeof list === "object" && list !== null && Symbol.iterator in list;
  if (!iterable || ArrayBuffer.isView(list)) {
    throw new TypeError(
      `${name} must be an array or another iterable, with an entry for each item`,
    );
  }
  return Array.from(list as Iterable<unknown>);
}

/** @internal Refuses a list that would leave items out. */
export function expectLength(list: unknown[], name: string, length: number): void {
  if (list.length !== length) {
    throw new RangeError(`${name} has a length of ${list.length}, but there are ${length} items`);
  }
}

/** @internal The items that the module reads, and the results that it gives. See `src/full/batch.rs`. */
export class Batch {
  readonly #columns: Uint8Array[][] = [];
  readonly #results: (Uint8Array<ArrayBuffer> | boolean)[] = [];
  #failure: OddcurveError | undefined;
  #onlyVerdicts = false;

  constructor(columns: Record<string, unknown>) {
    for (const [name, column] of Object.entries(columns)) this.add(name, column);
  }

  add(name: string, column: unknown): void {
    const list = listOf(column, name);
    if (this.#columns.length > 0) expectLength(list, name, this.length);
    this.#columns.push(list.map((item, i) => bytes(item, `${name}[${i}]`)));
  }

  /** Each item's result, or `null` if it was refused. */
  results(run: (batch: Batch) => void): (Uint8Array<ArrayBuffer> | null)[] {
    return this.#run(run).map((result) => (typeof result === "boolean" ? null : result));
  }

  /** Each item's result. The first that was refused throws. */
  all(run: (batch: Batch) => void): Uint8Array<ArrayBuffer>[] {
    const results = this.#run(run);
    if (this.#failure !== undefined) throw this.#failure;
    return results as Uint8Array<ArrayBuffer>[];
  }

  /** Whether each item was accepted. */
  verdicts(run: (batch: Batch) => void): boolean[] {
    this.#onlyVerdicts = true;
    return this.#run(run) as boolean[];
  }

  /** Throws for the first item that was refused. */
  acceptAll(run: (batch: Batch) => void): void {
    this.#onlyVerdicts = true;
    this.all(run);
  }

  #run(run: (batch: Batch) => void): (Uint8Array<ArrayBuffer> | boolean)[] {
    run(this);
    // A missing verdict would pass for success.
    if (this.#results.length !== this.length) throw new Error("oddcurve left out an item");
    return this.#results;
  }

  // The module calls the rest.

  get length(): number {
    return this.#columns[0].length;
  }

  piece(item: number, column: number): Uint8Array {
    return this.#columns[column][item];
  }

  /** `result` is a view of the module's memory. */
  accept(result: Uint8Array): void {
    this.#results.push(this.#onlyVerdicts || result.slice());
  }

  refuse(code: ErrorCode, message: string): void {
    const index = this.#results.push(false) - 1;
    this.#failure ??= Object.assign(new OddcurveError(code, `item ${index}: ${message}`), {
      index,
    });
  }
}
