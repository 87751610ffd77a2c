import assert from "node:assert/strict";
import { test } from "node:test";
import { ed25519, jq255e, jq255s, x25519 } from "oddcurve";
import * as small from "oddcurve/x25519";
import { altered, filled, refuses, text, times } from "./support.js";

const [plaintext, info, aad, other] = ["42 kWh", "info", "aad", "other"].map(text);

for (const [name, scheme] of Object.entries({ jq255e, jq255s, x25519 })) {
  const [key, sender, stranger] = times(3, scheme.ExchangeKey.generate);
  const [recipient, from] = [key.publicKey(), sender.publicKey()];

  test(`${name}: a message opens only as it was sealed`, () => {
    const sealed = scheme.seal(recipient, plaintext, { info, aad, sender });
    const options = { info, aad, sender: from };
    assert.equal(sealed.length, plaintext.length + 48);
    assert.deepEqual(key.open(sealed, options), plaintext);
    const changes = [{ info: other }, { aad: other }, { sender: stranger.publicKey() }];
    for (const wrong of [{ info, aad }, ...changes.map((change) => ({ ...options, ...change }))]) {
      refuses(() => key.open(sealed, wrong), "CannotOpen");
    }
    for (const wrong of [altered(sealed), sealed.subarray(0, 47), text("")]) {
      refuses(() => key.open(wrong, options), "CannotOpen");
    }
    refuses(() => stranger.open(sealed, options), "CannotOpen");
    assert.deepEqual(key.open(scheme.seal(recipient, text(""))), text(""));
    assert.notDeepEqual(scheme.seal(recipient, plaintext), scheme.seal(recipient, plaintext));
    refuses(() => scheme.seal(other, plaintext), "Length");
  });

  test(`${name}: a batch has options for all items or for each`, () => {
    const plaintexts = times(37, (i) => filled(i, 7));
    const sealed = plaintexts.map((data) => scheme.seal(recipient, data, { info, aad }));
    const damaged = sealed.with(1, altered(sealed[1])).with(35, other);
    assert.deepEqual(
      scheme.batch.open(key, damaged, { info, aad }),
      plaintexts.with(1, null).with(35, null),
    );
    assert.deepEqual(
      scheme.batch.open(key, sealed, { info, aad, sender: from }),
      times(37, () => null),
    );

    const senders = times(37, (i) => (i % 2 ? sender : stranger));
    const each = plaintexts.map((data, i) =>
      scheme.seal(recipient, data, { aad: data, sender: senders[i] }),
    );
    const publics = senders.map((key) => key.publicKey());
    const options = { aad: plaintexts, sender: publics.with(0, from).with(2, text("")) };
    assert.deepEqual(scheme.batch.open(key, each, options), plaintexts.with(0, null).with(2, null));
    assert.throws(() => scheme.batch.open(key, each, { aad: [aad] }), RangeError);
  });

  test(`${name}: frames open in turn or by number, and both ends export alike`, () => {
    const sealer = scheme.sealer(recipient, { info, sender });
    const opener = key.opener(sealer.enc, { info, sender: from });
    const frames = times(3, (i) => sealer.seal(filled(i, 7), { aad }));
    refuses(() => opener.open(frames[1], { aad }), "CannotOpen");
    refuses(() => opener.open(frames[0]), "CannotOpen");
    assert.deepEqual(opener.open(frames[0], { aad }), filled(0, 7));
    refuses(() => opener.open(frames[0], { aad }), "CannotOpen");
    assert.deepEqual(opener.openNumbered(2, frames[2], { aad }), filled(2, 7));
    refuses(() => opener.openNumbered(2n + 2n ** 32n, frames[2], { aad }), "CannotOpen");
    assert.deepEqual([sealer.nextNumber, opener.nextNumber], [3n, 1n]);

    assert.deepEqual(sealer.export(info, 8160), opener.export(info, 8160));
    assert.notDeepEqual(sealer.export(info, 32), opener.export(other, 32));
    assert.notDeepEqual(sealer.export(info, 32), key.opener(sealer.enc).export(info, 32));
  });
}

test("a sender that is missing by mistake does not turn authentication off", () => {
  const key = x25519.ExchangeKey.generate();
  const forged = x25519.seal(key.publicKey(), plaintext);
  for (const sender of [undefined, null]) {
    assert.throws(() => key.open(forged, { sender }), /^TypeError: sender must be/);
    assert.throws(() => key.opener(forged.subarray(0, 32), { sender }), TypeError);
    assert.throws(() => x25519.batch.open(key, [forged], { sender }), TypeError);
    assert.throws(() => x25519.batch.open(key, [forged], { sender: [sender] }), TypeError);
    assert.throws(() => x25519.seal(key.publicKey(), plaintext, { sender }), TypeError);
  }
  refuses(() => key.open(forged, { sender: text("") }), "Length");
});

test("misuse of sealing names its cause", () => {
  const key = x25519.ExchangeKey.generate();
  const recipient = key.publicKey();
  for (const sender of [
    recipient,
    jq255e.ExchangeKey.generate(),
    small.x25519.ExchangeKey.generate(),
  ]) {
    assert.throws(
      () => x25519.seal(recipient, plaintext, { sender }),
      /sender must be this entry point's x25519/,
    );
  }
  assert.throws(() => x25519.seal(recipient, "text"), /plaintext must be a Uint8Array/);
  assert.throws(() => x25519.sealer(recipient, { aad }), /unknown option "aad"/);
  refuses(() => x25519.seal(filled(32, 0), plaintext), "SmallOrder");

  const sealer = x25519.sealer(recipient);
  const [opener, frame] = [key.opener(sealer.enc), sealer.seal(plaintext)];
  for (const length of [8161, 2 ** 32 + 1]) refuses(() => sealer.export(info, length), "TooLong");
  for (const wrong of [-1, 0.5, "0", undefined, NaN, 2n ** 64n]) {
    assert.throws(() => sealer.export(info, wrong), TypeError);
    assert.throws(() => opener.openNumbered(wrong, frame), TypeError);
  }
  sealer.free();
  assert.throws(() => sealer.seal(plaintext), /the Sealer has been finished or freed/);
});

test("an Ed25519 key converts to one that opens", () => {
  const key = ed25519.SigningKey.generate();
  assert.deepEqual(
    key.toX25519().open(x25519.seal(key.verifyingKey().toX25519(), plaintext)),
    plaintext,
  );
  const weak = ed25519.VerifyingKey.fromBytes(filled(32, 0), { rules: "Zip215" });
  refuses(() => weak.toX25519(), "SmallOrder");
  assert.throws(() => jq255e.SigningKey.generate().toX25519(), /only Ed25519 keys convert/);
});
