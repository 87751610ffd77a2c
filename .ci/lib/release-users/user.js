// Usage: user.js PUBLIC_KEY FILE SIGNATURE. See .ci/long/try-release.
import assert from "node:assert";
import { readFileSync } from "node:fs";

import { decodeLine, jq255e } from "oddcurve";

const [keyLine, data, line] = process.argv.slice(2).map((name) => readFileSync(name));
const key = jq255e.VerifyingKey.fromBytes(decodeLine(keyLine, "jq255e", "signing-public"));
const signature = decodeLine(line, "jq255e", "signature:blake2s");
key.verify(data, signature);
assert.throws(() => key.verify(data.subarray(1), signature), { code: "BadSignature" });

const own = jq255e.SigningKey.generate();
own.verifyingKey().verify(data, own.sign(data));
console.log("signs and verifies");
