"""Answers each request on standard input with one line, as bindings/tests/README.md says."""

import io
import sys
from collections.abc import Callable, Iterable, Sequence
from types import ModuleType
from typing import Any

import oddcurve
from oddcurve import Table
from oddcurve.ed25519 import Rules
from oddcurve.jq255e import HashName

Options = dict[str, object]
# Bytes, a verdict, or None for an item that failed.
Word = bytes | bool | None


def in_mode(mode: bytes, label: bytes, seed: bytes = b"") -> Options:
    modes: dict[int, Options] = {
        0: {},
        1: {"raw": True},
        2: {"context": label},
        3: {"context": label, "ph": True},
        4: {"prehashed": HashName.custom(label.decode())},
        256: {"context": label, "ph": True, "prehashed": HashName.SHA512},
    }
    options = modes.get(int.from_bytes(mode))
    if options is None:
        options = {"prehashed": getattr(HashName, label.decode().upper().replace("-", "_"))}
    return options | ({"seed": seed} if seed else {})


def under(rules: bytes) -> Options:
    return {"rules": list(Rules)[rules[0]]} if rules[0] else {}


def columns(words: Sequence[bytes], count: int) -> list[Sequence[bytes]]:
    return [words[first::count] for first in range(count)]


def fed(stream: Any, pieces: Iterable[bytes]) -> Any:
    for piece in pieces:
        stream.update(piece)
    return stream.finish()


class Requests:
    """A method for each verb. One that gives None has verified something."""

    def __init__(self, scheme: ModuleType) -> None:
        self.s = scheme

    def public(self, secret: bytes) -> Any:
        return bytes(self.s.SigningKey.from_bytes(secret).verifying_key())

    def sign(self, secret: bytes, data: bytes) -> Any:
        return self.s.SigningKey.from_bytes(secret).sign(data)

    def verify(self, key: bytes, data: bytes, signature: bytes) -> None:
        self.s.VerifyingKey.from_bytes(key).verify(data, signature)

    def sign_as(self, secret: bytes, data: bytes, *mode: bytes) -> Any:
        return self.s.SigningKey.from_bytes(secret).sign(data, **in_mode(*mode))

    def verify_as(self, *words: bytes) -> None:
        key, data, signature, mode, label, rules = words
        public = self.s.VerifyingKey.from_bytes(key, **under(rules))
        public.verify(data, signature, **in_mode(mode, label), **under(rules))

    def verify_kept(self, key: bytes, data: bytes, signature: bytes, rules: bytes) -> None:
        self.s.VerifyingKey.from_bytes(key, **under(rules)).verify(data, signature)

    def sign_pieces(self, secret: bytes, *words: bytes) -> Any:
        return fed(self.s.SigningKey.from_bytes(secret).signer(**in_mode(*words[:3])), words[3:])

    def sign_passes(self, secret: bytes, *words: bytes) -> Any:
        file = io.BytesIO(b"".join(words[3:]))
        return self.s.SigningKey.from_bytes(secret).sign_file(file, **in_mode(*words[:3]))

    def verify_pieces(self, *words: bytes) -> None:
        key, signature, mode, label, rules, *pieces = words
        public = self.s.VerifyingKey.from_bytes(key, **under(rules))
        fed(public.verifier(signature, **in_mode(mode, label), **under(rules)), pieces)

    def sign_batch(self, secret: bytes, *words: bytes) -> Any:
        key = self.s.SigningKey.from_bytes(secret)
        return self.s.batch.sign(key, words[3:], **in_mode(*words[:3]))

    def verify_batch(self, mode: bytes, label: bytes, rules: bytes, *items: bytes) -> Any:
        return self.s.batch.verify(*columns(items, 3), **in_mode(mode, label), **under(rules))

    def verify_prepared(self, *words: bytes) -> Any:
        [table], mode, label, rules, *items = words
        size = [Table.MEDIUM, Table.SMALL, Table.LARGE][table]
        keys, *signed = columns(items, 3)
        decoded = [self.s.VerifyingKey.from_bytes(key, **under(rules)) for key in keys]
        prepared = [key.prepare_with(size) for key in decoded]
        options = in_mode(mode, label) | under(rules)
        return self.s.batch.verify_prepared(prepared, *signed, **options)

    def exchange_public(self, secret: bytes) -> Any:
        return self.s.ExchangeKey.from_bytes(secret).public_key()

    def exchange(self, secret: bytes, peer: bytes) -> Any:
        return self.s.ExchangeKey.from_bytes(secret).exchange(peer)

    def exchange_batch(self, secret: bytes, *peers: bytes) -> Any:
        return self.s.batch.exchange(self.s.ExchangeKey.from_bytes(secret), peers)

    def to_x25519(self, secret: bytes) -> Any:
        return self.s.SigningKey.from_bytes(secret).to_x25519().to_bytes()

    def to_x25519_public(self, key: bytes) -> Any:
        return self.s.VerifyingKey.from_bytes(key).to_x25519()

    def _sender(self, secret: bytes) -> Any:
        return self.s.ExchangeKey.from_bytes(secret) if secret else None

    def seal(self, to: bytes, info: bytes, aad: bytes, sender: bytes, plaintext: bytes) -> Any:
        return self.s.seal(to, plaintext, info, aad, self._sender(sender))

    def open(self, secret: bytes, info: bytes, aad: bytes, sender: bytes, sealed: bytes) -> Any:
        return self.s.ExchangeKey.from_bytes(secret).open(sealed, info, aad, sender or None)

    def open_batch(self, *words: bytes) -> Any:
        secret, info, aad, sender, *sealed = words
        key = self.s.ExchangeKey.from_bytes(secret)
        return self.s.batch.open(key, sealed, info, aad, sender or None)

    def sealer(self, *words: bytes) -> Any:
        to, info, aad, sender, context, *plaintexts = words
        sealer = self.s.sealer(to, info, self._sender(sender))
        return [
            sealer.enc(),
            sealer.export(context, 32),
            *(sealer.seal(p, aad) for p in plaintexts),
        ]

    def opener(self, *words: bytes) -> Any:
        secret, info, aad, sender, context, enc, *frames = words
        opener = self.s.ExchangeKey.from_bytes(secret).opener(enc, info, sender or None)
        answer = [opener.export(context, 32)]
        for frame in frames:
            try:
                answer.append(opener.open(frame, aad))
            except oddcurve.CannotOpenError:
                answer.append(None)
        return answer

    def scalars(self, *words: bytes) -> Any:
        a, b = map(self.s.Scalar.from_bytes, words)
        return [k.to_bytes() for k in (a + b, a - b, a * b, -a, a.invert())]

    def elements(self, first: bytes, second: bytes, factor: bytes) -> Any:
        p, q = map(self.s.Element.from_bytes, (first, second))
        k = self.s.Scalar.from_bytes(factor)
        return [*map(bytes, (p + q, p - q, -p, k * p, self.s.Element.mul_base(k)))]

    def sum(self, *terms: bytes) -> Any:
        group = self.s.Element
        pairs = [*map(group.from_bytes, terms[::2])], [*map(self.s.Scalar.from_bytes, terms[1::2])]
        return [bytes(group.multiscalar_mul(*pairs)), bytes(group.multiscalar_mul_vartime(*pairs))]

    def hash(self, domain: bytes, data: bytes) -> Any:
        if self.s is oddcurve.ristretto255:
            calls = self.s.Element.hash_to_group, self.s.Scalar.hash_to_scalar
        else:
            calls = self.s.Element.hash_with_domain, self.s.Scalar.hash_with_domain
        return [call(domain, data).to_bytes() for call in calls]

    def mul_batch(self, k: bytes, *elements: bytes) -> Any:
        return self.s.batch.mul(self.s.Scalar.from_bytes(k), elements)

    def _master(self, key: bytes) -> Any:
        return self.s.ibs.MasterPublicKey.from_bytes(key)

    def ibs_extract(self, secret: bytes, identity: bytes) -> Any:
        return self.s.ibs.MasterKey.from_bytes(secret).extract(identity).to_bytes()

    def ibs_sign(self, master: bytes, identity: bytes, key: bytes, data: bytes) -> Any:
        return self.s.ibs.UserKey.from_bytes(self._master(master), identity, key).sign(data)

    def ibs_verify(self, master: bytes, *signed: bytes) -> None:
        self._master(master).verify(*signed)

    def ibs_verify_batch(self, master: bytes, *items: bytes) -> Any:
        return self.s.ibs.batch.verify(self._master(master), *columns(items, 3))

    def ibs_verify_devices(self, master: bytes, *items: bytes) -> Any:
        identities, messages, signatures = columns(items, 3)
        devices = map(self._master(master).prepare_device, identities, signatures)
        return self.s.ibs.batch.verify_prepared_each(devices, messages, signatures)

    def key_file(self, text: bytes) -> Any:
        key = oddcurve.load_key(text)
        return bytes(key) if isinstance(key, self.s.VerifyingKey) else False

    line = key_file


def spelt(word: Word) -> str:
    if isinstance(word, bytes):
        return word.hex() or "-"
    return "ok" if word else "error"


def answer(line: str) -> Iterable[Word]:
    verb, scheme, *words = line.split()
    call: Callable[..., Any] = getattr(Requests(getattr(oddcurve, scheme)), verb.replace("-", "_"))
    result = call(*(b"" if word == "-" else bytes.fromhex(word) for word in words))
    return result if isinstance(result, list) else [True if result is None else result]


for line in sys.stdin:
    try:
        print(*map(spelt, answer(line)), flush=True)
    except (AttributeError, LookupError, TypeError, ValueError):
        print("error", flush=True)
