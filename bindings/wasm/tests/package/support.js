import assert from "node:assert/strict";

export const text = (string) => new TextEncoder().encode(string);
export const hex = (string) => new Uint8Array(Buffer.from(string, "hex"));
export const filled = (length, byte) => new Uint8Array(length).fill(byte);

export function refuses(call, code) {
  assert.throws(call, { name: "OddcurveError", code });
}

/** Whether the library accepts. Any error but its own is passed on. */
export function accepts(call) {
  try {
    call();
    return true;
  } catch (error) {
    if (error.name !== "OddcurveError") throw error;
    return false;
  }
}

/** A copy with its last byte changed. */
export const altered = (bytes) =>
  bytes.map((byte, i) => (i === bytes.length - 1 ? byte ^ 1 : byte));

export const times = (length, make) => Array.from({ length }, (_, i) => make(i));

/** The main entry point's signature schemes, each with its modes that take the data itself. */
const doubleOdd = [{}, { raw: true }];
export const MODES = {
  jq255e: doubleOdd,
  jq255s: doubleOdd,
  do255e: doubleOdd,
  do255s: doubleOdd,
  ed25519: [{}, { context: text("c") }, { ph: true }, { ph: true, context: text("c") }],
};
