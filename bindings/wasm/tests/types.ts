// Only compiled: the published types accept right calls and refuse wrong ones.

import { ed25519, jq255e, jq255s, type SigningKey } from "oddcurve";
import * as edwards from "oddcurve/ed25519";
import { x25519 } from "oddcurve/x25519";

const data = new Uint8Array();
const key: SigningKey<"jq255e"> = jq255e.SigningKey.generate();
await crypto.subtle.digest("SHA-256", key.sign(data, { prehashed: "SHA-256", seed: data }));
ed25519.VerifyingKey.fromBytes(data, { rules: "Zip215" }).verify(data, data, { ph: true });
edwards.ed25519.SigningKey.generate().sign(x25519.ExchangeKey.generate().publicKey(), { ph: true });

// @ts-expect-error Text must be encoded.
key.sign("text");
// @ts-expect-error Only Ed25519 has contexts.
key.sign(data, { context: data });
// @ts-expect-error The schemes differ.
jq255s.ibs.UserKey.fromBytes(jq255e.ibs.MasterKey.generate().publicKey(), data, data);
// @ts-expect-error The handle is private.
key.handle();

const verdicts: boolean[] = jq255e.batch.verifyPrepared(
  key.verifyingKey().prepare({ table: "Small" }),
  new Set([data]),
  [key.signer().update(data).finish()],
);
const converted = ed25519.SigningKey.generate().toX25519();
converted.open(data, { sender: data, aad: verdicts[0] ? data : undefined });
jq255e.Element.generator().multiply(jq255e.Scalar.generate().invert());
ed25519.SigningKey.generate().sign(data, { prehashed: "SHA-512" });

// @ts-expect-error The small entry points have no streams.
edwards.ed25519.SigningKey.generate().signer({ ph: true });
// @ts-expect-error Only Ed25519 keys convert.
key.toX25519();
// @ts-expect-error The sender seals with its private key.
jq255e.seal(data, data, { sender: data });
// @ts-expect-error The groups differ.
jq255e.Element.generator().multiply(jq255s.Scalar.generate());
// @ts-expect-error An element is no scalar.
jq255e.Element.mulBase(jq255e.Element.generator());
// @ts-expect-error Ed25519ph has one hash function.
ed25519.SigningKey.generate().sign(data, { prehashed: "SHA-256" });
