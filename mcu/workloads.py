"""Runs each measured operation on fixed inputs, and checks what it returns."""

from __future__ import annotations

import random
from collections.abc import Callable

from meter import Meter, Result
from schemes import Scheme

VERIFICATIONS = 32  # Their time depends on the signature, so the mean is reported.
BYTES = bytes(32)
PLAINTEXT = bytes(range(100))
SEALED = bytes(len(PLAINTEXT) + 48)
OBJECT = bytes(512)  # Room for a key, a point or a scalar as the library holds it.


class WrongResult(Exception):
    """The firmware computed something wrong, so its cost means nothing."""


def require(condition: object, claim: str) -> None:
    """Fail unless `claim` holds."""
    if not condition:
        raise WrongResult(f"expected that {claim}")


def sample(name: str) -> bytes:
    """32 bytes that are the same in every run."""
    return random.Random(name).randbytes(32)


class Workloads:
    """Each public method runs the operation of its name and returns the calls that count."""

    def __init__(self, meter: Meter, scheme: Scheme) -> None:
        self._meter = meter
        self._scheme = scheme

    def run(self, operation: str) -> list[Result]:
        """Run an operation by name."""
        method: Callable[[], list[Result]] = getattr(self, operation)
        return method()

    def _call(self, function: str, *arguments: bytes | int) -> Result:
        result = self._meter.call(function, *arguments)
        require(result.returned == 1, f"{function} succeeds")
        return result

    def _output(self, function: str, *arguments: bytes | int) -> bytes:
        returned, buffers = self._meter.run(function, *arguments)
        require(returned == 1, f"{function} succeeds")
        return buffers[0]

    def _public_key(self, owner: str) -> bytes:
        return self._meter.run("keygen", BYTES, BYTES, sample(owner))[1][1]

    def _sign_operands(self) -> tuple[bytes, bytes]:
        key = self._output("load_signing_key", OBJECT, sample("a"))
        return bytes(self._scheme.signature_size), key

    def _exchange(self, function: str) -> list[Result]:
        alice, bob = (self._output("load_exchange_key", OBJECT, sample(n)) for n in "ab")
        result = self._call(function, BYTES, alice, self._public_key("b"))
        theirs = self._output("exchange", BYTES, bob, self._public_key("a"))
        require(result.buffers[0] == theirs != BYTES, "both sides get the same secret")
        return [result]

    def keygen(self) -> list[Result]:
        """From 32 random bytes to both encoded keys."""
        self.run("sign" if "sign" in self._scheme.operations else "exchange")  # The key works.
        return [self._call("keygen", BYTES, BYTES, sample("a"))]

    def sign(self) -> list[Result]:
        """From a loaded key and a 32-byte message to an encoded signature."""
        result = self._call("sign", *self._sign_operands(), sample("message"))
        self._output("verify", self._public_key("a"), result.buffers[0], sample("message"))
        return [result]

    def verify(self) -> list[Result]:
        """From an encoded key, an encoded signature and the message to a verdict."""
        return self._verify("verify")

    def verify_in_pieces(self) -> list[Result]:
        """The same, with the message in two pieces."""
        return self._verify("verify_in_pieces")

    def _verify(self, function: str) -> list[Result]:
        public = self._public_key("a")
        messages = [sample(f"message {i}") for i in range(VERIFICATIONS)]
        operands = self._sign_operands()
        signatures = [self._output("sign", *operands, message) for message in messages]
        accepted, _ = self._meter.run(function, public, signatures[0], messages[1])
        require(not accepted, "the signature of another message is refused")
        return [self._call(function, public, s, m) for s, m in zip(signatures, messages)]

    def exchange(self) -> list[Result]:
        """From a loaded key and the peer's encoded key to the shared secret."""
        return self._exchange("exchange")

    def exchange_by_ladder(self) -> list[Result]:
        """The same, with little stack."""
        return self._exchange("exchange_by_ladder")

    def mul(self) -> list[Result]:
        """From a point and a scalar to a point, with no encoding."""
        j, k = (self._output("load_scalar", OBJECT, sample(name)) for name in "ab")
        p, q = (self._output("mul_base", OBJECT, scalar) for scalar in (j, k))
        results = [self._call("mul", OBJECT, p, k), self._call("mul", OBJECT, q, j)]
        kp, jq = (self._output("encode", BYTES, result.buffers[0]) for result in results)
        require(kp == jq != BYTES, "k (j G) = j (k G)")
        return results[:1]

    def mul_base(self) -> list[Result]:
        """From a scalar to a point, with no encoding."""
        k = self._output("load_scalar", OBJECT, sample("a"))
        result = self._call("mul_base", OBJECT, k)
        product = self._output("mul", OBJECT, self._output("load_generator", OBJECT), k)
        ours, theirs = (self._output("encode", BYTES, p) for p in (result.buffers[0], product))
        require(ours == theirs != BYTES, "mul_base agrees with mul")
        return [result]

    def _outgoing(self) -> bytes:
        return sample("random") + self._public_key("b") + PLAINTEXT

    def _seal_and_open(self, sender: bytes | int, sender_public: bytes | int) -> list[Result]:
        """0 stands for no sender."""
        sealing = self._call("seal", SEALED, self._outgoing(), sender)
        key, sealed = self._output("load_exchange_key", OBJECT, sample("b")), sealing.buffers[0]
        opening = self._call("open", bytes(len(PLAINTEXT)), key, sealed, sender_public)
        require(opening.buffers[0] == PLAINTEXT != sealed[32:-16], "the message opens")
        accepted, _ = self._meter.run("open", PLAINTEXT, key, sealed[:-16] + bytes(16), 0)
        require(not accepted, "another tag is refused")
        return [sealing, opening]

    def seal(self) -> list[Result]:
        """From random bytes, the recipient's encoded key and 100 bytes to a sealed message."""
        return self._seal_and_open(0, 0)[:1]

    def seal_as_sender(self) -> list[Result]:
        """The same, in the authenticated mode."""
        sender = self._output("load_exchange_key", OBJECT, sample("a"))
        return self._seal_and_open(sender, self._public_key("a"))[:1]

    def open(self) -> list[Result]:
        """From a loaded key and that message to its plaintext."""
        return self._seal_and_open(0, 0)[1:]

    def seal_frame(self) -> list[Result]:
        """From a sealer and 100 bytes to a frame."""
        sealer = self._output("load_sealer", OBJECT, self._outgoing())
        result = self._call("seal_frame", SEALED[32:], sealer, self._outgoing())
        message = self._output("seal", SEALED, self._outgoing(), 0)
        require(result.buffers[0] == message[32:], "the first frame is that of a single message")
        return [result]
