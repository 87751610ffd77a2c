// Answers each request on standard input with one line, for the test across languages.
// A request is a verb, a scheme, and bytes in hex, where "-" is empty.

import { createInterface } from "node:readline";
import * as oddcurve from "oddcurve";

/**
 * @param {Uint8Array} mode
 * @param {Uint8Array} label
 * @returns {object}
 */
function inMode([mode], label) {
  const name = new TextDecoder().decode(label);
  const custom = { prehashed: { custom: name } };
  const modes = [{}, { raw: true }, { context: label }, { context: label, ph: true }, custom];
  const title = name.replace(/(\d{3})-/, "$1/").replace(/^sha(?=\d{3})/, "sha-");
  return modes[mode] ?? (name.startsWith("sha") ? { prehashed: title.toUpperCase() } : custom);
}

/** @type {Record<string, (scheme: typeof oddcurve.jq255e, ...bytes: Uint8Array[]) => Uint8Array | void>} */
const verbs = {
  public: (s, secret) => s.SigningKey.fromBytes(secret).verifyingKey().toBytes(),
  sign: (s, secret, data) => s.SigningKey.fromBytes(secret).sign(data),
  verify: (s, key, data, signature) => s.VerifyingKey.fromBytes(key).verify(data, signature),
  "sign-as": (s, secret, data, mode, label, seed) =>
    s.SigningKey.fromBytes(secret).sign(data, {
      ...inMode(mode, label),
      ...(seed.length && { seed }),
    }),
  "verify-as": (s, key, data, signature, mode, label, [number]) => {
    /** @type {{}} */
    const rules = number ? { rules: ["Strict", "OpenSsl", "Rfc8032", "Zip215"][number] } : {};
    s.VerifyingKey.fromBytes(key, rules).verify(data, signature, {
      ...inMode(mode, label),
      ...rules,
    });
  },
  "exchange-public": (s, secret) => s.ExchangeKey.fromBytes(secret).publicKey(),
  exchange: (s, secret, peer) => s.ExchangeKey.fromBytes(secret).exchange(peer),
  "ibs-extract": ({ ibs }, secret, identity) =>
    ibs.MasterKey.fromBytes(secret).extract(identity).toBytes(),
  "ibs-sign": ({ ibs }, master, identity, key, data) =>
    ibs.UserKey.fromBytes(ibs.MasterPublicKey.fromBytes(master), identity, key).sign(data),
  "ibs-verify": ({ ibs }, master, identity, data, signature) =>
    ibs.MasterPublicKey.fromBytes(master).verify(identity, data, signature),
};

/** @param {string} word */
function parse(word) {
  if (!/^(-|([0-9a-f]{2})+)$/i.test(word)) throw new SyntaxError("not hex");
  return Buffer.from(word === "-" ? "" : word, "hex");
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    const [verb, scheme, ...words] = line.trim().split(/\s+/);
    if (words.length !== verbs[verb].length - 1) throw new SyntaxError("wrong argument count");
    const answer = verbs[verb](Reflect.get(oddcurve, scheme), ...words.map(parse));
    console.log(answer ? Buffer.from(answer).toString("hex") : "ok");
  } catch {
    console.log("error");
  }
}
