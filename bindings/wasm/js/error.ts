import type { ErrorCode } from "./tables.js";

const BRAND = Symbol.for("oddcurve.OddcurveError");

/** Bytes were refused, or a signature did not verify. It never holds any of the input. */
export class OddcurveError extends Error {
  override readonly name = "OddcurveError";
  readonly code: ErrorCode;
  /** In a batch, the place of the item that was refused. */
  declare readonly index?: number;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
    Object.defineProperty(this, BRAND, {});
  }

  /** Each entry point bundles its own copy of this class, and knows the others' errors too. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && BRAND in value;
  }
}
