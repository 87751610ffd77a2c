// Answers each request on standard input with one line, for the test across languages.
// bindings/tests/README.md lists the requests.

import { createInterface } from "node:readline";
import * as oddcurve from "oddcurve";

/** @typedef {Uint8Array} Bytes */
/** @typedef {Bytes | { toBytes(): Bytes } | boolean | null | void} Word */
/** @typedef {typeof oddcurve.jq255e} Scheme */

/**
 * @param {Bytes} mode
 * @param {Bytes} label
 * @returns {{}}
 */
function inMode(mode, label) {
  if (mode.length === 2) return { context: label, prehashed: "SHA-512" };
  const name = new TextDecoder().decode(label);
  const custom = { prehashed: { custom: name } };
  const modes = [{}, { raw: true }, { context: label }, { context: label, ph: true }, custom];
  const title = name.replace(/(\d{3})-/, "$1/").replace(/^sha(?=\d{3})/, "sha-");
  return modes[mode[0]] ?? (name.startsWith("sha") ? { prehashed: title.toUpperCase() } : custom);
}

/** @type {(rules: Bytes) => {}} */
const under = ([number]) =>
  number ? { rules: ["Strict", "OpenSsl", "Rfc8032", "Zip215"][number] } : {};
/** @type {(mode: Bytes, label: Bytes, seed: Bytes) => {}} */
const signing = (mode, label, seed) => ({ ...inMode(mode, label), ...(seed.length && { seed }) });
/** @type {(mode: Bytes, label: Bytes, rules: Bytes) => {}} */
const verifying = (mode, label, rules) => ({ ...inMode(mode, label), ...under(rules) });
/** @type {(s: Scheme, sender: Bytes) => {}} */
const by = (s, sender) => (sender.length ? { sender: s.ExchangeKey.fromBytes(sender) } : {});
/** @type {(sender: Bytes) => {}} */
const from = (sender) => (sender.length ? { sender } : {});

/** @type {(width: number, words: Bytes[]) => Bytes[][]} */
const columns = (width, words) =>
  Array.from({ length: width }, (_, column) => words.filter((_, i) => i % width === column));

/** @type {<T extends { update(piece: Bytes): T }>(stream: T, pieces: Bytes[]) => T} */
const fed = (stream, pieces) => pieces.reduce((stream, piece) => stream.update(piece), stream);

/** @type {(call: () => Word | Word[]) => Word | Word[]} */
function attempt(call) {
  try {
    return call();
  } catch {
    return null;
  }
}

/** @type {(s: Scheme) => typeof oddcurve.ed25519} */
const asEd25519 = (s) => /** @type {never} */ (s);

/** @type {Record<string, (scheme: Scheme, ...bytes: Bytes[]) => Word | Word[]>} */
const fixed = {
  public: (s, secret) => s.SigningKey.fromBytes(secret).verifyingKey(),
  sign: (s, secret, data) => s.SigningKey.fromBytes(secret).sign(data),
  verify: (s, key, data, signature) => s.VerifyingKey.fromBytes(key).verify(data, signature),
  "sign-as": (s, secret, data, mode, label, seed) =>
    s.SigningKey.fromBytes(secret).sign(data, signing(mode, label, seed)),
  "verify-as": (s, key, data, signature, mode, label, rules) =>
    s.VerifyingKey.fromBytes(key, under(rules)).verify(
      data,
      signature,
      verifying(mode, label, rules),
    ),
  "verify-kept": (s, key, data, signature, rules) =>
    s.VerifyingKey.fromBytes(key, under(rules)).verify(data, signature),
  "exchange-public": (s, secret) => s.ExchangeKey.fromBytes(secret).publicKey(),
  exchange: (s, secret, peer) => s.ExchangeKey.fromBytes(secret).exchange(peer),
  "to-x25519": (s, secret) => asEd25519(s).SigningKey.fromBytes(secret).toX25519(),
  "to-x25519-public": (s, key) => asEd25519(s).VerifyingKey.fromBytes(key).toX25519(),
  seal: (s, recipient, info, aad, sender, plaintext) =>
    s.seal(recipient, plaintext, { info, aad, ...by(s, sender) }),
  open: (s, secret, info, aad, sender, sealed) =>
    s.ExchangeKey.fromBytes(secret).open(sealed, { info, aad, ...from(sender) }),
  scalars(s, first, second) {
    const [a, b] = [first, second].map(s.Scalar.fromBytes);
    return [a.add(b), a.subtract(b), a.multiply(b), a.negate(), a.invert()];
  },
  elements(s, first, second, scalar) {
    const [[p, q], k] = [[first, second].map(s.Element.fromBytes), s.Scalar.fromBytes(scalar)];
    return [p.add(q), p.subtract(q), p.negate(), p.multiply(k), s.Element.mulBase(k)];
  },
  hash(s, domain, data) {
    const { Element, Scalar } = oddcurve.ristretto255;
    return Object.is(s, oddcurve.ristretto255)
      ? [Element.hashToGroup(domain, data), Scalar.hashToScalar(domain, data)]
      : [s.Element.hashWithDomain(domain, data), s.Scalar.hashWithDomain(domain, data)];
  },
  "ibs-extract": ({ ibs }, secret, identity) => ibs.MasterKey.fromBytes(secret).extract(identity),
  "ibs-sign": ({ ibs }, master, identity, key, data) =>
    ibs.UserKey.fromBytes(ibs.MasterPublicKey.fromBytes(master), identity, key).sign(data),
  "ibs-verify": ({ ibs }, master, identity, data, signature) =>
    ibs.MasterPublicKey.fromBytes(master).verify(identity, data, signature),
  line(s, text) {
    const [name] = Object.entries(oddcurve).find(([, scheme]) => Object.is(scheme, s)) ?? [""];
    return s.VerifyingKey.fromBytes(oddcurve.decodeLine(text, name, "signing-public"));
  },
};

/**
 * The requests that end in a list.
 * @type {typeof fixed}
 */
const listed = {
  "sign-pieces": (s, secret, mode, label, seed, ...pieces) =>
    fed(s.SigningKey.fromBytes(secret).signer(signing(mode, label, seed)), pieces).finish(),
  "sign-passes": (s, secret, mode, label, seed, ...pieces) =>
    s.SigningKey.fromBytes(secret).signInPasses(() => pieces, signing(mode, label, seed)),
  "verify-pieces"(s, encoding, signature, mode, label, rules, ...pieces) {
    const key = s.VerifyingKey.fromBytes(encoding, under(rules));
    return fed(key.verifier(signature, verifying(mode, label, rules)), pieces).finish();
  },
  "sign-batch": (s, secret, mode, label, seed, ...messages) =>
    s.batch.sign(s.SigningKey.fromBytes(secret), messages, signing(mode, label, seed)),
  "verify-batch"(s, mode, label, rules, ...items) {
    const [keys, messages, signatures] = columns(3, items);
    return s.batch.verify(keys, messages, signatures, verifying(mode, label, rules));
  },
  "verify-prepared"(s, [size], mode, label, rules, ...items) {
    const [keys, messages, signatures] = columns(3, items);
    const table = /** @type {const} */ (["Medium", "Small", "Large"])[size];
    const prepared = keys.map((key) =>
      s.VerifyingKey.fromBytes(key, under(rules)).prepare({ table }),
    );
    return s.batch.verifyPrepared(prepared, messages, signatures, verifying(mode, label, rules));
  },
  "exchange-batch": (s, secret, ...peers) =>
    s.batch.exchange(s.ExchangeKey.fromBytes(secret), peers),
  "open-batch": (s, secret, info, aad, sender, ...sealed) =>
    s.batch.open(s.ExchangeKey.fromBytes(secret), sealed, { info, aad, ...from(sender) }),
  sealer(s, recipient, info, aad, sender, context, ...plaintexts) {
    const sealer = s.sealer(recipient, { info, ...by(s, sender) });
    const frames = plaintexts.map((plaintext) => sealer.seal(plaintext, { aad }));
    return [sealer.enc, sealer.export(context, 32), ...frames];
  },
  opener(s, secret, info, aad, sender, context, enc, ...frames) {
    const opener = s.ExchangeKey.fromBytes(secret).opener(enc, { info, ...from(sender) });
    const plaintexts = frames.flatMap((frame) => attempt(() => opener.open(frame, { aad })));
    return [opener.export(context, 32), ...plaintexts];
  },
  sum({ Element, Scalar }, ...terms) {
    const [elements, scalars] = columns(2, terms);
    const sums = [Element.multiscalarMul, Element.multiscalarMulVartime];
    return sums.map((sum) => sum(elements.map(Element.fromBytes), scalars.map(Scalar.fromBytes)));
  },
  "mul-batch": (s, k, ...elements) => s.batch.mul(s.Scalar.fromBytes(k), elements),
  "ibs-verify-batch"({ ibs }, master, ...items) {
    const [identities, messages, signatures] = columns(3, items);
    return ibs.batch.verify(
      ibs.MasterPublicKey.fromBytes(master),
      identities,
      messages,
      signatures,
    );
  },
  "ibs-verify-devices"({ ibs }, encoding, ...items) {
    const [identities, messages, signatures] = columns(3, items);
    const master = ibs.MasterPublicKey.fromBytes(encoding);
    const devices = identities.map((identity, i) => master.prepareDevice(identity, signatures[i]));
    return ibs.batch.verifyPreparedEach(devices, messages, signatures);
  },
};

/** @param {string} word */
function parse(word) {
  if (!/^(-|([0-9a-f]{2})+)$/i.test(word)) throw new SyntaxError("not hex");
  return Buffer.from(word === "-" ? "" : word, "hex");
}

/** @param {Word} word */
function show(word) {
  if (word === null || word === false) return "error";
  if (word === undefined || word === true) return "ok";
  return Buffer.from("toBytes" in word ? word.toBytes() : word).toString("hex") || "-";
}

/** @param {string} line */
function answer(line) {
  const [verb, scheme, ...words] = line.trim().split(/\s+/);
  const call = fixed[verb] ?? listed[verb];
  const spare = words.length - (call.length - 1);
  if (spare < 0 || (spare > 0 && verb in fixed)) throw new SyntaxError("wrong argument count");
  return call(Reflect.get(oddcurve, scheme), ...words.map(parse));
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log([attempt(() => answer(line))].flat().map(show).join(" "));
}
