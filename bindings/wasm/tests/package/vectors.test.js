// The vectors in the folder that ODDCURVE_VECTORS names.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import * as full from "oddcurve";
import * as edwards from "oddcurve/ed25519";
import * as small from "oddcurve/jq255";
import * as montgomery from "oddcurve/x25519";
import { accepts, hex, text } from "./support.js";

const { p224, ristretto255 } = full;
const folder = process.env.ODDCURVE_VECTORS;

function each(label, file, section, check) {
  test(`${label} ${file} ${section}`, { skip: !folder && "ODDCURVE_VECTORS is not set" }, () => {
    const path = resolve(import.meta.dirname, "../../../..", folder, `${file}.json`);
    const content = JSON.parse(readFileSync(path, "utf8"));
    const vectors = section ? content[section] : content;
    assert.ok(vectors.length > 0);
    vectors.forEach(check);
  });
}

for (const [build, schemes] of Object.entries({ full, small })) {
  for (const name of Object.keys(schemes).filter((name) => /^(jq|do)255/.test(name))) {
    const { SigningKey, VerifyingKey, ExchangeKey } = schemes[name];

    each(build, name, "sign", (v) => {
      const mode = v.hash_name ? { prehashed: { custom: v.hash_name } } : { raw: true };
      const key = SigningKey.fromBytes(hex(v.private_key));
      assert.deepEqual(key.sign(hex(v.data), { ...mode, seed: hex(v.seed) }), hex(v.signature));
      VerifyingKey.fromBytes(hex(v.public_key)).verify(hex(v.data), hex(v.signature), mode);
    });

    each(build, name, "ecdh", (v) => {
      const exchange = () => ExchangeKey.fromBytes(hex(v.private_key)).exchange(hex(v.peer));
      if (v.ok) assert.deepEqual(exchange(), hex(v.key));
      else assert.ok(!accepts(exchange));
    });
  }
}

const FORBIDDEN = {
  Strict: ["low_order_A", "low_order_R", "non_canonical_A", "non_canonical_R", "low_order_residue"],
  OpenSsl: ["non_canonical_R", "low_order_residue"],
  Rfc8032: ["non_canonical_A", "non_canonical_R"],
  Zip215: [],
};

for (const [build, { ed25519, x25519 }] of Object.entries({
  full,
  small: { ...edwards, ...montgomery },
})) {
  each(build, "rfc8032-ed25519", "vectors", (v) => {
    const variant = {
      ph: v.algorithm === "Ed25519ph",
      context: v.context ? hex(v.context) : undefined,
    };
    const key = ed25519.SigningKey.fromBytes(hex(v.secret_key));
    assert.deepEqual(key.verifyingKey().toBytes(), hex(v.public_key));
    assert.deepEqual(key.sign(hex(v.message), variant), hex(v.signature));
    key.verifyingKey().verify(hex(v.message), hex(v.signature), variant);
  });

  each(build, "cctv-ed25519", "", (v) => {
    // These hash another encoding than the one that they send.
    if (v.flags?.includes("reencoded_k")) return;
    for (const [rules, forbidden] of Object.entries(FORBIDDEN)) {
      const valid = accepts(() => {
        ed25519.VerifyingKey.fromBytes(hex(v.key), { rules }).verify(text(v.msg), hex(v.sig), {
          rules,
        });
      });
      assert.equal(
        valid,
        !forbidden.some((flag) => v.flags?.includes(flag)),
        `${rules} ${v.number}`,
      );
    }
  });

  each(build, "rfc7748-x25519", "single", (v) => {
    assert.deepEqual(
      x25519.ExchangeKey.fromBytes(hex(v.scalar)).exchange(hex(v.input)),
      hex(v.output),
    );
  });
}

each("full", "nistp224", "sec1_ecdh", (v) => {
  const key = p224.ExchangeKey.fromBytes(hex(v.secret));
  assert.deepEqual(key.publicKey(), hex(v.public_uncompressed));
  assert.deepEqual(p224.compress(key.publicKey()), hex(v.public_compressed));
  assert.deepEqual(p224.decompress(hex(v.peer_compressed)), hex(v.peer_uncompressed));
  assert.deepEqual(key.exchange(hex(v.peer_compressed)), hex(v.shared));
});

each("full", "vbnn-ristretto255", "sign", (v) => {
  const master = ristretto255.ibs.MasterKey.fromRandomBytes(hex(v.master_seed));
  const key = master.extract(hex(v.identity), { seed: hex(v.extract_extra) });
  assert.deepEqual(key.toBytes(), hex(v.user_key));
  assert.deepEqual(key.sign(hex(v.message), { seed: hex(v.sign_extra) }), hex(v.signature));
});

each("full", "vbnn-ristretto255", "verify", (v) => {
  const valid = accepts(() => {
    const master = ristretto255.ibs.MasterPublicKey.fromBytes(hex(v.master_public));
    master.verify(hex(v.identity), hex(v.message), hex(v.signature));
  });
  assert.equal(valid, v.valid, v.comment);
});
