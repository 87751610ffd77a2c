// Times the built package beside its peers, in Node or in a page. The libraries take turns on short
// slices of the inputs, and each figure is the mean of the least time that each slice took.

import { ed25519 as noble, x25519 as nobleX } from "@noble/curves/ed25519.js";
import sodium from "libsodium-wrappers";
import { ed25519 } from "oddcurve/ed25519";
import { jq255e } from "oddcurve/jq255";
import { x25519 } from "oddcurve/x25519";

const COUNT = 32;
const { subtle } = crypto;

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {Record<"public key" | "sign" | "verify, from the key's bytes" | "exchange", (i: number) => unknown>} Calls */

/**
 * @template T
 * @param {(i: number) => T} make
 */
const each = (make) => Promise.all(Array.from({ length: COUNT }, (_, i) => make(i)));

/** @param {string} label */
const inputs = (label) =>
  each(
    async (i) =>
      new Uint8Array(await subtle.digest("SHA-256", new TextEncoder().encode(`${label} ${i}`))),
  );
const secrets = await inputs("secret");
const messages = await inputs("message");

/**
 * @param {typeof ed25519 | typeof jq255e} scheme
 * @param {typeof x25519 | typeof jq255e} exchange
 */
function ours(scheme, exchange) {
  const keys = secrets.map((secret) => scheme.SigningKey.fromRandomBytes(secret));
  const publics = keys.map((key) => key.verifyingKey().toBytes());
  const signatures = keys.map((key, i) => key.sign(messages[i]));
  const mine = secrets.map((secret) => exchange.ExchangeKey.fromRandomBytes(secret));
  const peers = mine.map((key) => key.publicKey()).reverse();
  /** @type {Calls} */
  const calls = {
    "public key": (i) => scheme.SigningKey.fromRandomBytes(secrets[i]).verifyingKey().toBytes(),
    sign: (i) => keys[i].sign(messages[i]),
    "verify, from the key's bytes": (i) => {
      scheme.VerifyingKey.fromBytes(publics[i]).verify(messages[i], signatures[i]);
      return true;
    },
    exchange: (i) => mine[i].exchange(peers[i]),
  };
  return { calls, publics, signatures, peers };
}

const { calls, publics, signatures, peers } = ours(ed25519, x25519);

/** @returns {Promise<Calls>} */
async function libsodium() {
  await sodium.ready;
  const keys = secrets.map((secret) => sodium.crypto_sign_seed_keypair(secret).privateKey);
  return {
    "public key": (i) => sodium.crypto_sign_seed_keypair(secrets[i]).publicKey,
    sign: (i) => sodium.crypto_sign_detached(messages[i], keys[i]),
    "verify, from the key's bytes": (i) =>
      sodium.crypto_sign_verify_detached(signatures[i], messages[i], publics[i]),
    exchange: (i) => sodium.crypto_scalarmult(secrets[i], peers[i]),
  };
}

/** @returns {Promise<Calls>} */
async function webCrypto() {
  /**
   * @param {"Ed25519" | "X25519"} name
   * @param {number} i
   */
  function load(name, i) {
    const signs = name === "Ed25519";
    // PKCS #8, as in RFC 8410.
    const header = [48, 46, 2, 1, 0, 48, 5, 6, 3, 43, 101, signs ? 112 : 110, 4, 34, 4, 32];
    const file = Uint8Array.of(...header, ...secrets[i]);
    return subtle.importKey("pkcs8", file, name, true, [signs ? "sign" : "deriveBits"]);
  }
  const [keys, mine] = [
    await each((i) => load("Ed25519", i)),
    await each((i) => load("X25519", i)),
  ];
  return {
    async "public key"(i) {
      const { x = "" } = await subtle.exportKey("jwk", await load("Ed25519", i));
      const decoded = atob(x.replaceAll("-", "+").replaceAll("_", "/"));
      return Uint8Array.from(decoded, (byte) => byte.charCodeAt(0));
    },
    sign: async (i) => new Uint8Array(await subtle.sign("Ed25519", keys[i], messages[i])),
    async "verify, from the key's bytes"(i) {
      const key = await subtle.importKey("raw", publics[i], "Ed25519", false, ["verify"]);
      return subtle.verify("Ed25519", key, signatures[i], messages[i]);
    },
    async exchange(i) {
      const peer = await subtle.importKey("raw", peers[i], "X25519", false, []);
      return new Uint8Array(
        await subtle.deriveBits({ name: "X25519", public: peer }, mine[i], 256),
      );
    },
  };
}

/** @type {Calls} */
const nobles = {
  "public key": (i) => noble.getPublicKey(secrets[i]),
  // It has no key object, so it derives the public key for each signature.
  sign: (i) => noble.sign(messages[i], secrets[i]),
  "verify, from the key's bytes": (i) => noble.verify(signatures[i], messages[i], publics[i]),
  exchange: (i) => nobleX.getSharedSecret(secrets[i], peers[i]),
};

/**
 * A Markdown table of microseconds.
 * @param {number} rounds
 * @param {number} slice How many calls are timed together. It divides `COUNT`.
 */
export async function compare(rounds, slice) {
  const rivals = [await libsodium(), await webCrypto(), nobles];
  const columns = [ours(jq255e, jq255e).calls, calls, ...rivals];
  const lines = [
    "| µs | jq255e | Ed25519, X25519 | libsodium | WebCrypto | noble | libsodium's time over ours |",
    "| --- | --: | --: | --: | --: | --: | --: |",
  ];
  for (const row of /** @type {(keyof Calls)[]} */ (Object.keys(calls))) {
    for (const rival of rivals) {
      const [theirs, own] = [await each(rival[row]), await each(calls[row])];
      if (String(theirs) !== String(own)) throw new Error(`the results of "${row}" differ`);
    }
    const least = columns.map(() => new Array(COUNT / slice).fill(Infinity));
    for (let round = 0; round < rounds; round++) {
      for (const [column, { [row]: call }] of columns.entries()) {
        for (let part = 0; part < COUNT / slice; part++) {
          const start = performance.now();
          for (let i = part * slice; i < (part + 1) * slice; i++) {
            const result = call(i);
            if (result instanceof Promise) await result;
          }
          least[column][part] = Math.min(least[column][part], performance.now() - start);
        }
      }
    }
    const best = least.map((times) => (1000 * times.reduce((a, b) => a + b)) / COUNT);
    const cells = [...best.map((time) => time.toFixed(1)), (best[2] / best[1]).toFixed(2)];
    lines.push(`| ${row} | ${cells.join(" | ")} |`);
  }
  return lines.join("\n");
}
