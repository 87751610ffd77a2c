// The calls that other libraries have too, against those. This shows each argument in its place.

import assert from "node:assert/strict";
import { createCipheriv, createHash, createHmac } from "node:crypto";
import { test } from "node:test";
import { ed25519ph, ristretto255_hasher as hasher } from "@noble/curves/ed25519.js";
import sodium from "libsodium-wrappers";
import { ed25519, ristretto255, x25519 } from "oddcurve";
import * as small from "oddcurve/ed25519";
import { filled, hex, text } from "./package/support.js";

await sodium.ready;
const [seed, data, label] = [filled(32, 7), text("data"), text("label")];

test("Ed25519 keys convert as in libsodium", () => {
  const { privateKey, publicKey } = sodium.crypto_sign_seed_keypair(seed);
  const key = ed25519.SigningKey.fromKeypairBytes(privateKey);
  assert.deepEqual(
    key.toX25519().toBytes(),
    sodium.crypto_sign_ed25519_sk_to_curve25519(privateKey),
  );
  assert.deepEqual(
    key.verifyingKey().toX25519(),
    sodium.crypto_sign_ed25519_pk_to_curve25519(publicKey),
  );
});

test("a digest is signed as noble signs its data", () => {
  const digest = createHash("sha512").update(data).digest();
  for (const { SigningKey } of [ed25519, small.ed25519]) {
    const signature = SigningKey.fromBytes(seed).sign(digest, {
      prehashed: "SHA-512",
      context: label,
    });
    assert.deepEqual(signature, ed25519ph.sign(data, seed, { context: label }));
  }
});

test("ristretto255 hashes and multiplies as noble does", () => {
  const { Element, Scalar } = ristretto255;
  const theirs = hasher
    .hashToCurve(data, { DST: label })
    .multiply(hasher.hashToScalar(data, { DST: seed }));
  const ours = Element.hashToGroup(label, data).multiply(Scalar.hashToScalar(seed, data));
  assert.deepEqual(ours.toBytes(), theirs.toBytes());
});

test("a message from RFC 9180's steps on Node's primitives opens", () => {
  const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
  const mac = (key, ...parts) =>
    createHmac("sha256", key)
      .update(join(...parts))
      .digest();
  const kdf = (suite) => ({
    extract: (salt, name, ikm) => mac(salt, "HPKE-v1", suite, name, ikm),
    expand: (prk, name, info, length) =>
      mac(prk, [0, length], "HPKE-v1", suite, name, info, [1]).subarray(0, length),
  });
  const [kem, hpke] = [kdf(join("KEM", hex("0020"))), kdf(join("HPKE", hex("002000010003")))];
  const [key, info, aad] = [x25519.ExchangeKey.generate(), text("info"), text("aad")];

  const secrets = [filled(32, 1), filled(32, 2)];
  const [enc, sender] = secrets.map((secret) => sodium.crypto_scalarmult_base(secret));
  const dh = join(...secrets.map((secret) => sodium.crypto_scalarmult(secret, key.publicKey())));
  const parties = join(enc, key.publicKey(), sender);
  const shared = kem.expand(kem.extract("", "eae_prk", dh), "shared_secret", parties, 32);
  const context = join(
    [2],
    hpke.extract("", "psk_id_hash", ""),
    hpke.extract("", "info_hash", info),
  );
  const derive = (name, length) =>
    hpke.expand(hpke.extract(shared, "secret", ""), name, context, length);
  const cipher = createCipheriv("chacha20-poly1305", derive("key", 32), derive("base_nonce", 12));
  const sealed = join(enc, cipher.setAAD(aad).update(data), cipher.final(), cipher.getAuthTag());

  assert.deepEqual(key.open(sealed, { info, aad, sender }), data);
  const exported = hpke.expand(derive("exp", 32), "sec", label, 20);
  assert.ok(exported.equals(key.opener(enc, { info, sender }).export(label, 20)));
});
