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
