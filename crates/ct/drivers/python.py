"""The Python package's calls on secrets. To check another, yield its name and a function for it.

Each function runs before the next is made. Messages and seeds are secret too, but for their lengths.
"""

import contextlib
import gc
import hashlib
import io
from collections.abc import Callable, Iterator
from typing import Any

from oddcurve import Error, do255e, do255s, ed25519, jq255e, jq255s, p224, ristretto255, x25519

Calls = Iterator[tuple[str, Callable[[], object]]]

# Enough for a batch to take its items together, and few enough for it to stay on this thread.
BATCH = 6
PUBLIC = bytes(range(1, 33))

# A collection would trace the whole heap.
gc.disable()


def operations(secret: bytes) -> Calls:
    # Bytes that do not reduce to zero.
    random = b"\x01" + secret[1:32]
    double_odd: list[Any] = [jq255e, jq255s, do255e, do255s]
    kinds: list[tuple[Callable[[Any, bytes, bytes], Calls], list[Any]]] = [
        (signatures, [*double_odd, ed25519]),
        (exchange, [*double_odd, x25519, p224]),
        (sealing, [jq255e, jq255s, x25519]),
        (identities, [jq255e.ibs, jq255s.ibs, ristretto255.ibs]),
        (group, [*double_odd, ristretto255]),
        (others, [ed25519]),
    ]
    for kind, schemes in kinds:
        for scheme in schemes:
            for name, call in kind(scheme, random, secret):
                yield f"{scheme.__name__}: {name}", call


def private_key(cls: Any, random: bytes) -> Calls:
    key = cls.from_random_bytes(random)
    encoding = key.to_bytes()
    yield f"{cls.__name__}.generate", cls.generate
    yield f"{cls.__name__}.from_random_bytes", lambda: cls.from_random_bytes(random)
    yield f"{cls.__name__}.from_bytes", lambda: cls.from_bytes(encoding)
    yield f"{cls.__name__}.to_bytes", key.to_bytes


def signatures(scheme: Any, random: bytes, data: bytes) -> Calls:
    yield from private_key(scheme.SigningKey, random)
    key = scheme.SigningKey.from_random_bytes(random)
    one_reading = {"ph": True} if scheme is ed25519 else {}

    def in_pieces() -> object:
        signer = key.signer(**one_reading)
        signer.update(data)
        return signer.finish()

    yield "sign", lambda: key.sign(data)
    yield "Signer", in_pieces
    # The pieces of a file are Python's own objects, which nothing wipes.
    yield "sign_file", lambda: key.sign_file(io.BytesIO(PUBLIC))
    yield "batch.sign", lambda: scheme.batch.sign(key, [data] * BATCH)


def exchange(scheme: Any, random: bytes, _: bytes) -> Calls:
    yield from private_key(scheme.ExchangeKey, random)
    key = scheme.ExchangeKey.from_random_bytes(random)
    peer = scheme.ExchangeKey.from_random_bytes(PUBLIC).public_key()
    yield "exchange", lambda: key.exchange(peer)
    yield "batch.exchange", lambda: scheme.batch.exchange(key, [peer] * BATCH)


def sealing(scheme: Any, random: bytes, data: bytes) -> Calls:
    # The recipient is fixed, as public keys may be decoded in variable time.
    sender = scheme.ExchangeKey.from_random_bytes(random)
    recipient = scheme.ExchangeKey.from_random_bytes(PUBLIC).public_key()
    yield "seal", lambda: scheme.seal(recipient, data, sender=sender)
    yield "Sealer", lambda: scheme.sealer(recipient).seal(data)
    sealed = scheme.seal(sender.public_key(), data)
    yield "open", lambda: sender.open(sealed)
    yield "Opener", lambda: sender.opener(sealed[:32]).open(sealed[32:])
    yield "Opener.export", lambda: sender.opener(sealed[:32]).export(b"context", 32)
    yield "batch.open", lambda: scheme.batch.open(sender, [sealed] * BATCH)


def identities(scheme: Any, random: bytes, data: bytes) -> Calls:
    yield from private_key(scheme.MasterKey, random)
    master = scheme.MasterKey.from_random_bytes(random)
    user = master.extract(b"device")
    # Importing shows the master public key and R. With those fixed, a secret scalar is wrong.
    fixed = scheme.MasterKey.from_random_bytes(bytes([1] * 32))
    public = fixed.public_key()
    wrong = fixed.extract(b"device").to_bytes()[:32] + random[:31] + b"\0"

    def import_wrong_key() -> None:
        with contextlib.suppress(Error):
            scheme.UserKey.from_bytes(public, b"device", wrong)

    yield "extract", lambda: master.extract(b"device", seed=data)
    yield "UserKey.from_bytes", import_wrong_key
    yield "UserKey.to_bytes", user.to_bytes
    yield "sign", lambda: user.sign(data)
    yield "sign_file", lambda: user.sign_file(io.BytesIO(PUBLIC))
    yield "batch.sign", lambda: scheme.batch.sign(user, [data] * BATCH)


def group(scheme: Any, _: bytes, data: bytes) -> Calls:
    """Scalars and elements are copied freely, as in Rust, so they may leave a residue."""
    scalar, element = scheme.Scalar, scheme.Element
    k = scalar.from_bytes_reduced(data[:32]) - scalar.from_bytes_reduced(data[32:])
    p, fixed = element.mul_base(k), element.GENERATOR.to_bytes()
    calls: dict[str, Callable[[], object]] = {
        "Scalar.from_uniform_bytes": lambda: scalar.from_uniform_bytes(data),
        "Scalar.to_bytes, from_bytes": lambda: scalar.from_bytes(k.to_bytes()),
        "Scalar's operators, invert": lambda: (-(k + k) * k - k).invert(),
        "Element.mul_base": lambda: element.mul_base(k),
        "Element's operators, double": lambda: (-(p + p) * k - p).double(),
        "Element.to_bytes, from_bytes": lambda: element.from_bytes(p.to_bytes()),
        "Element.multiscalar_mul": lambda: element.multiscalar_mul([p, p], [k, k]),
        "hashing to the group": lambda: (
            element.from_uniform_bytes(data) if scheme is ristretto255 else element.hash(data)
        ),
        "batch.mul": lambda: scheme.batch.mul(k, [fixed] * BATCH),
        "batch.invert": lambda: scheme.batch.invert([k] * BATCH),
    }
    return ((f"{name} (traced only)", call) for name, call in calls.items())


def others(_: Any, random: bytes, __: bytes) -> Calls:
    key = ed25519.SigningKey.from_random_bytes(random)
    pair = key.to_bytes() + key.verifying_key().to_bytes()
    exponent = p224.nistp224_exponent(random[:28])
    yield "from_keypair_bytes", lambda: ed25519.SigningKey.from_keypair_bytes(pair)
    yield "to_x25519", key.to_x25519
    yield "x25519", lambda: x25519.x25519(random, PUBLIC)
    yield "nistp224_exponent", lambda: p224.nistp224_exponent(random[:28])
    yield "nistp224", lambda: p224.nistp224(p224.NISTP224_BASE, exponent)
    yield "nistp224_56", lambda: p224.nistp224_56(p224.NISTP224_56_BASE, exponent)


def in_traces(secret: bytes) -> Calls:
    key = ed25519.SigningKey.from_bytes(secret[:32])
    yield "branch", lambda: key.to_bytes().startswith(b"\x00")
    # Small integers are in a table.
    yield "address", lambda: key.to_bytes()[0]


def in_residue(secret: bytes) -> Calls:
    key = ed25519.SigningKey.from_bytes(secret[:32])
    # CPython's BLAKE2 reads the block into a frame that it does not clear.
    yield "stack", lambda: hashlib.blake2s(key.to_bytes()).digest()
    # An object this large is on the C heap. Its two parts are copied, and pass through no frame.
    yield "heap", lambda: secret + bytes(1000)
