"""Opens and verifies the frames on standard input, and writes the good readings as CSV.

python3 gateway.py gateway.key fleet.pub devices.txt < frames.txt
"""

import csv
import struct
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import oddcurve
from oddcurve import jq255e
from oddcurve.jq255e import ibs

INFO = b"fleet example v1"
READING = struct.Struct("<Ih")
SIGNATURE_END = READING.size + 96
BATCH = 4096


@dataclass(frozen=True)
class Frame:
    reading: bytes
    signature: bytes
    name: bytes

    @classmethod
    def parse(cls, text: bytes) -> "Frame":
        return cls(text[: READING.size], text[READING.size : SIGNATURE_END], text[SIGNATURE_END:])


@dataclass(frozen=True)
class Gateway:
    key: jq255e.ExchangeKey
    master: ibs.MasterPublicKey
    names: frozenset[bytes]

    def check(self, sealed: list[bytes]) -> Iterator[Frame | str]:
        """Each frame, or why it is rejected."""
        opened = jq255e.batch.open(self.key, sealed, info=INFO)
        frames = [Frame.parse(text or b"") for text in opened]
        public = self.key.public_key()
        verdicts = ibs.batch.verify(
            self.master,
            [frame.name for frame in frames],
            [public + frame.reading for frame in frames],
            [frame.signature for frame in frames],
        )
        for text, frame, is_signed in zip(opened, frames, verdicts, strict=True):
            if text is None:
                yield "it does not open"
            elif frame.name not in self.names:
                yield "it is from no known sensor"
            else:
                yield frame if is_signed else "its signature does not verify"


def from_hex(line: bytes) -> bytes:
    """A garbled line counts as a frame that does not open."""
    try:
        return bytes.fromhex(line.decode())
    except ValueError:
        return b""


def main() -> None:
    key, master, devices = (Path(name).read_bytes() for name in sys.argv[1:])
    names = frozenset(filter(None, devices.splitlines()))
    gateway = Gateway(oddcurve.load_key(key), oddcurve.load_key(master), names)

    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["sensor", "counter", "celsius"])
    accepted = rejected = 0
    while lines := list(islice(sys.stdin.buffer, BATCH)):
        for frame in gateway.check([from_hex(line) for line in lines]):
            if isinstance(frame, str):
                rejected += 1
                print(f"line {accepted + rejected}: rejected: {frame}", file=sys.stderr)
            else:
                accepted += 1
                counter, hundredths = READING.unpack(frame.reading)
                table.writerow([frame.name.decode(), counter, hundredths / 100])
    print(f"{accepted} frames accepted, {rejected} rejected", file=sys.stderr)


if __name__ == "__main__":
    main()
