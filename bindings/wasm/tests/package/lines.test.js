import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeLine, ed25519, encodeLine } from "oddcurve";
import * as edwards from "oddcurve/ed25519";
import { filled, refuses, text } from "./support.js";

// The command's samples.
const PRIVATE =
  "oddcurve-v1 ed25519 signing-private f0677f5270b25e6dcbb4196ea69d2615c801a073b78201e5ebb5674a48b9b32b c4419590\n";
const PUBLIC =
  "oddcurve-v1 ed25519 signing-public 244d642b968afec4138d2bc44bd56f376b02d8e2fd2c3b4cb1d5cba247f4291f fa14acfa\n";

test("a line is read only under its own label", () => {
  const key = ed25519.SigningKey.fromBytes(decodeLine(text(PRIVATE), "ed25519", "signing-private"));
  assert.deepEqual(
    encodeLine(key.verifyingKey().toBytes(), "ed25519", "signing-public"),
    text(PUBLIC),
  );
  refuses(() => decodeLine(PRIVATE, "ed25519", "signing-public"), "WrongLabel");
  refuses(() => decodeLine(PUBLIC, "jq255e", "signing-public"), "WrongLabel");
  refuses(() => decodeLine(PUBLIC, "x25519", "signing-public"), "UnknownLabel");
  refuses(() => decodeLine(PUBLIC.slice(0, 70), "ed25519", "signing-public"), "DamagedLine");
  assert.throws(() => decodeLine(PUBLIC, "ed25519"), TypeError);
});

test("a signature's line names its mode", () => {
  const line = encodeLine(filled(48, 7), "jq255e", "signature:blake2s");
  assert.deepEqual(line, text(`oddcurve-v1 jq255e signature:blake2s ${"07".repeat(48)}\n`));
  assert.deepEqual(decodeLine(line, "jq255e", "signature:blake2s"), filled(48, 7));
  refuses(() => decodeLine(line, "jq255e", "signature:raw"), "WrongLabel");
});

test("the halves of a 64-byte secret are compared", () => {
  const seed = decodeLine(PRIVATE, "ed25519", "signing-private");
  const pair = new Uint8Array([...seed, ...decodeLine(PUBLIC, "ed25519", "signing-public")]);
  assert.deepEqual(edwards.ed25519.SigningKey.fromKeypairBytes(pair).toBytes(), seed);
  pair[63] ^= 1;
  refuses(() => ed25519.SigningKey.fromKeypairBytes(pair), "KeyMismatch");
  refuses(() => ed25519.SigningKey.fromKeypairBytes(seed), "Length");
});
