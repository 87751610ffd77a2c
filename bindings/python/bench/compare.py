"""Times the installed package beside the Rust library, PyNaCl and cryptography, in turns.

Each figure is the least over the rounds, in microseconds for one item.
"""

import argparse
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any

import cryptography
import nacl
import nacl.bindings
import nacl.signing
import oddcurve
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from oddcurve import ed25519, jq255e, x25519

# As in worker.rs.
SINGLE = 16
BATCH = 2048
FLEET = 1000
FRAMES = 1_000_000
INPUTS = [
    bytes((i + 1) * (2 * j + 1) * 2_654_435_761 % 65_521 % 256 for j in range(32))
    for i in range(BATCH)
]

Pass = Callable[[], Sequence[object]]


@dataclass
class Row:
    name: str
    ours: Pass
    pynacl: Pass | None = None
    cryptography: Pass | None = None

    @property
    def count(self) -> int:
        if "fleet" in self.name:
            return FRAMES
        return BATCH if "batch" in self.name else SINGLE


def sign(keys: Sequence[Any]) -> Pass:
    items = list(zip(keys[:SINGLE], INPUTS, strict=False))
    return lambda: [key.sign(data) for key, data in items]


def verify(keys: Sequence[Any], first: Sequence[bytes], second: Sequence[bytes]) -> Pass:
    items = list(zip(keys[:SINGLE], first, second, strict=False))
    return lambda: [key.verify(a, b) for key, a, b in items]


def exchange(keys: Sequence[Any], peers: Sequence[Any]) -> Pass:
    items = list(zip(keys[:SINGLE], peers, strict=False))
    return lambda: [key.exchange(peer) for key, peer in items]


def signature_rows(name: str, scheme: ModuleType) -> Iterator[Row]:
    keys = [scheme.SigningKey.from_random_bytes(secret) for secret in INPUTS]
    publics = [key.verifying_key() for key in keys]
    signatures = [key.sign(data) for key, data in zip(keys, INPUTS, strict=True)]
    signing = Row(f"{name} sign", sign(keys))
    verifying = Row(f"{name} verify", verify(publics, INPUTS, signatures))
    if scheme is ed25519:
        sodium = [nacl.signing.SigningKey(secret) for secret in INPUTS[:SINGLE]]
        openssl = [Ed25519PrivateKey.from_private_bytes(secret) for secret in INPUTS[:SINGLE]]
        signing.pynacl, signing.cryptography = sign(sodium), sign(openssl)
        verifying.pynacl = verify([key.verify_key for key in sodium], INPUTS, signatures)
        verifying.cryptography = verify([key.public_key() for key in openssl], signatures, INPUTS)
    yield from (signing, verifying)
    yield Row(f"{name} batch sign", partial(scheme.batch.sign, keys[0], INPUTS))
    wire = [key.to_bytes() for key in publics]
    yield Row(f"{name} batch verify", partial(scheme.batch.verify, wire, INPUTS, signatures))


def exchange_rows(name: str, scheme: ModuleType) -> Iterator[Row]:
    keys = [scheme.ExchangeKey.from_random_bytes(secret) for secret in INPUTS]
    peers = [key.public_key() for key in reversed(keys)]
    row = Row(f"{name} exchange", exchange(keys, peers))
    if scheme is x25519:
        pairs = list(zip(INPUTS[:SINGLE], peers, strict=False))
        row.pynacl = lambda: [nacl.bindings.crypto_scalarmult(key, peer) for key, peer in pairs]
        mine = [X25519PrivateKey.from_private_bytes(secret) for secret in INPUTS[:SINGLE]]
        theirs = [
            X25519PrivateKey.from_private_bytes(s).public_key() for s in INPUTS[::-1][:SINGLE]
        ]
        row.cryptography = exchange(mine, theirs)
        if not row.ours() == row.pynacl() == row.cryptography():
            raise SystemExit("the libraries disagree")
    yield row
    yield Row(f"{name} batch exchange", partial(scheme.batch.exchange, keys[0], peers))


def fleet_row() -> Row:
    keys = [jq255e.SigningKey.from_random_bytes(secret) for secret in INPUTS[:FLEET]]
    prepared = [key.verifying_key().prepare() for key in keys]
    owners = [i * 2_654_435_761 % 1_000_003 % FLEET for i in range(FRAMES)]
    data = [i.to_bytes(8, "little") for i in range(FRAMES)]
    signatures = [keys[owner].sign(frame) for owner, frame in zip(owners, data, strict=True)]
    each = [prepared[owner] for owner in owners]
    return Row("jq255e fleet", partial(jq255e.batch.verify_prepared, each, data, signatures))


def nanoseconds(run: Pass) -> int:
    start = time.perf_counter_ns()
    run()
    return time.perf_counter_ns() - start


def measure(row: Row, worker: "subprocess.Popen[str]", rounds: int) -> list[float]:
    """The times of Rust, oddcurve and, if they have the operation, the two peers."""

    def rust() -> int:
        assert worker.stdin and worker.stdout
        print(row.name, file=worker.stdin, flush=True)
        return int(worker.stdout.readline())

    passes = [run for run in (row.ours, row.pynacl, row.cryptography) if run]
    timers: list[Callable[[], int]] = [rust, *(partial(nanoseconds, run) for run in passes)]
    # Each runs twice in a row, as the one before it has emptied the caches.
    times = [[min(timer(), timer()) for timer in timers] for _ in range(rounds)]
    return [min(column) / row.count / 1000 for column in zip(*times, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worker", help="the program that the crate in this folder builds")
    parser.add_argument(
        "--rounds", type=int, default=30, help="for batches; 20 times more for calls"
    )
    args = parser.parse_args()

    rows = [*signature_rows("jq255e", jq255e), *exchange_rows("jq255e", jq255e)]
    rows += [*signature_rows("ed25519", ed25519), *exchange_rows("x25519", x25519)]
    print(f"Backend {oddcurve.backend_name()}, {os.cpu_count()} cores,", end=" ")
    print(f"PyNaCl {nacl.__version__}, cryptography {cryptography.__version__}")

    pipe = subprocess.PIPE
    with subprocess.Popen([args.worker], stdin=pipe, stdout=pipe, text=True) as worker:
        print("\n| One call, µs | Rust | Python | Overhead | PyNaCl | cryptography |")
        print("| --- | --: | --: | --: | --: | --: |")
        for row in (row for row in rows if row.count == SINGLE):
            rust, ours, *peers = measure(row, worker, 20 * args.rounds)
            others = " | ".join(f"{peer:.1f}" for peer in peers) or " | "
            print(f"| {row.name} | {rust:.2f} | {ours:.2f} | {ours - rust:.2f} | {others} |")

        print(f"\n| Batches of {BATCH} on all cores, µs an item | Rust | Python | Rate |")
        print("| --- | --: | --: | --: |")
        for row in (row for row in rows if row.count == BATCH):
            rust, ours = measure(row, worker, args.rounds)
            print(f"| {row.name} | {rust:.2f} | {ours:.2f} | {rust / ours:.0%} |")
        rust, ours = measure(fleet_row(), worker, 5)
        name = f"jq255e, {FRAMES:,} frames in no order from {FLEET:,} prepared keys"
        print(f"| {name} | {rust:.2f} | {ours:.2f} | {rust / ours:.0%} |")


if __name__ == "__main__":
    main()
