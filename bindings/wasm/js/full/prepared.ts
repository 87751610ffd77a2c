// What prepared keys and prepared devices share.

import { allow } from "../arguments.js";
import { type Batch, expectLength, listOf } from "./batch.js";
import { type Held, own } from "../key.js";
import { numbered, type Options } from "../options.js";
import { type Handle, Slot, spend } from "../slot.js";
import { TABLES } from "../tables.js";
import * as wasm from "../wasm.js";
import { settingsOf } from "./streams.js";

/** How much memory a prepared key spends on speed. In WebAssembly `"Large"` is `"Medium"`. */
export type Table = keyof typeof TABLES;

export interface PrepareOptions {
  /** `"Medium"` by default. `"Small"` takes an eighth of the memory. */
  table?: Table | undefined;
}

/** @internal */
export function tableOf(options: PrepareOptions): number {
  allow(options, ["table"]);
  const { table = "Medium" } = options;
  const found = numbered(TABLES, table);
  if (found === undefined) {
    throw new TypeError(`table must be one of ${Object.keys(TABLES).join(", ")}`);
  }
  return found;
}

/** @internal A slot that counts for as many keys as its tables are large. */
export function preparedSlot(
  table: number,
  handle: Handle,
  prepare: (encoding: Uint8Array) => Handle,
): Slot {
  return new Slot(handle, prepare, table === TABLES.Small ? 1 : 8);
}

/** @internal The keys of a batch, each once, and the place of each item's key among them. */
export class Keys<K extends Held<string>> {
  readonly distinct: K[] = [];
  readonly #places: Uint32Array;
  readonly #batch: Batch;

  /** `given` is one key, or one for each item. */
  constructor(Class: Parameters<typeof own<K>>[0], scheme: string, given: unknown, batch: Batch) {
    [this.#batch, this.#places] = [batch, new Uint32Array(batch.length)];
    if (!(Symbol.iterator in Object(given))) {
      this.distinct.push(own(Class, scheme, given, "keys"));
      return;
    }
    const [keys, seen] = [listOf(given, "keys"), new Map<unknown, number>()];
    expectLength(keys, "keys", batch.length);
    keys.forEach((key, i) => {
      if (!seen.has(key))
        seen.set(key, this.distinct.push(own(Class, scheme, key, `keys[${i}]`)) - 1);
      this.#places[i] = seen.get(key) as number;
    });
  }

  verdicts(options: Options): boolean[] {
    return spend(new wasm.PreparedKeys(), (keys) => {
      for (const key of this.distinct) keys.push(key.handle());
      return this.#batch.verdicts((batch) =>
        keys.verify_each(this.#places, batch, settingsOf(options)),
      );
    });
  }
}
