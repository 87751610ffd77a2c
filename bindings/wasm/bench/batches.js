// Times each batch beside its single calls. They take turns, and each figure is the least.

import { ed25519, jq255e, x25519 } from "oddcurve";

const COUNT = 64;
const messages = Array.from({ length: COUNT }, (_, i) => new Uint8Array(32).fill(i));

/**
 * For each row, the single call on an item, and the batch.
 * @param {typeof jq255e} signatures
 * @param {typeof jq255e} exchange
 * @returns {Record<string, [(i: number) => unknown, () => unknown]>}
 */
function calls({ SigningKey, VerifyingKey, batch }, exchange) {
  const [key, own] = [SigningKey.generate(), exchange.ExchangeKey.generate()];
  const [signatures, prepared] = [batch.sign(key, messages), key.verifyingKey().prepare()];
  const keys = messages.map(() => prepared.toBytes());
  const peers = messages.map(() => exchange.ExchangeKey.generate().publicKey());
  const sealed = messages.map((message) => exchange.seal(own.publicKey(), message));
  return {
    sign: [(i) => key.sign(messages[i]), () => batch.sign(key, messages)],
    "verify, from the key's bytes": [
      (i) => VerifyingKey.fromBytes(keys[i]).verify(messages[i], signatures[i]),
      () => batch.verifyAll(keys, messages, signatures),
    ],
    "verify, prepared": [
      (i) => prepared.verify(messages[i], signatures[i]),
      () => batch.verifyPrepared(prepared, messages, signatures),
    ],
    exchange: [(i) => own.exchange(peers[i]), () => exchange.batch.exchange(own, peers)],
    open: [(i) => own.open(sealed[i]), () => exchange.batch.open(own, sealed)],
  };
}

/**
 * A Markdown table of microseconds an item.
 * @param {number} rounds
 */
export function batches(rounds) {
  // The two families have these calls alike, but their types name their schemes.
  const families = [calls(jq255e, jq255e), calls(Object(ed25519), Object(x25519))];
  const rows = Object.keys(families[0]).map((row) => {
    const runs = families.flatMap(({ [row]: [single, batch] }) => [
      () => messages.map((_, i) => single(i)),
      batch,
    ]);
    const least = runs.map(() => Infinity);
    for (let round = 0; round < rounds; round++) {
      for (const [column, run] of runs.entries()) {
        const start = performance.now();
        run();
        least[column] = Math.min(least[column], performance.now() - start);
      }
    }
    return `| ${row} | ${least.map((time) => ((1000 * time) / COUNT).toFixed(1)).join(" | ")} |`;
  });
  const head = `| µs an item | jq255e | In a batch of ${COUNT} | Ed25519, X25519 | In a batch of ${COUNT} |`;
  return [head, "| --- | --: | --: | --: | --: |", ...rows].join("\n");
}
