"""Answers each request on standard input with one line, for the test across languages.

A request is a verb, a scheme, and bytes in hex, where "-" is empty.
"""

import sys
from collections.abc import Callable
from types import ModuleType

import oddcurve
from oddcurve.ed25519 import Rules
from oddcurve.jq255e import HashName


def ibs_sign(s: ModuleType, master: bytes, identity: bytes, key: bytes, data: bytes) -> bytes:
    authority = s.ibs.MasterPublicKey.from_bytes(master)
    return bytes(s.ibs.UserKey.from_bytes(authority, identity, key).sign(data))


def in_mode(mode: bytes, label: bytes) -> dict[str, object]:
    modes: list[dict[str, object]] = [
        {},
        {"raw": True},
        {"context": label},
        {"context": label, "ph": True},
        {"prehashed": HashName.custom(label.decode())},
    ]
    if mode[0] < len(modes):
        return modes[mode[0]]
    return {"prehashed": getattr(HashName, label.decode().upper().replace("-", "_"))}


def sign_as(
    s: ModuleType, key: bytes, data: bytes, mode: bytes, label: bytes, seed: bytes
) -> bytes:
    options = in_mode(mode, label) | ({"seed": seed} if seed else {})
    return bytes(s.SigningKey.from_bytes(key).sign(data, **options))


def verify_as(s: ModuleType, *arguments: bytes) -> None:
    key, data, signature, mode, label, [number] = arguments
    all_rules = [Rules.STRICT, Rules.OPENSSL, Rules.RFC8032, Rules.ZIP215]
    rules = {"rules": all_rules[number]} if number else {}
    s.VerifyingKey.from_bytes(key, **rules).verify(data, signature, **in_mode(mode, label), **rules)


VERBS: dict[str, Callable[..., bytes | None]] = {
    "public": lambda s, secret: s.SigningKey.from_bytes(secret).verifying_key().to_bytes(),
    "sign": lambda s, secret, data: s.SigningKey.from_bytes(secret).sign(data),
    "verify": lambda s, key, *signed: s.VerifyingKey.from_bytes(key).verify(*signed),
    "sign-as": sign_as,
    "verify-as": verify_as,
    "exchange-public": lambda s, secret: s.ExchangeKey.from_bytes(secret).public_key(),
    "exchange": lambda s, secret, peer: s.ExchangeKey.from_bytes(secret).exchange(peer),
    "ibs-extract": lambda s, secret, who: (
        s.ibs.MasterKey.from_bytes(secret).extract(who).to_bytes()
    ),
    "ibs-sign": ibs_sign,
    "ibs-verify": lambda s, key, *signed: s.ibs.MasterPublicKey.from_bytes(key).verify(*signed),
}

for line in sys.stdin:
    try:
        verb, scheme, *words = line.split()
        arguments = [b"" if word == "-" else bytes.fromhex(word) for word in words]
        answer = VERBS[verb](getattr(oddcurve, scheme), *arguments)
        print("ok" if answer is None else answer.hex(), flush=True)
    except (AttributeError, KeyError, TypeError, ValueError):
        print("error", flush=True)
