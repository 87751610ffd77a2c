// What every entry point exports.

export { OddcurveError } from "./error.js";
export type { ErrorCode } from "./tables.js";
