"""Prints three bad frames, made from a real one.

    python3 forge.py gateway.key FRAME

The gateway's key stands in for a captured sensor, which knows its own plaintext. Anyone can seal.
"""

import sys
from pathlib import Path

import oddcurve
from gateway import INFO
from oddcurve import jq255e


def flipped(data: bytes, place: int) -> bytes:
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


def main() -> None:
    key: jq255e.ExchangeKey = oddcurve.load_key(Path(sys.argv[1]).read_bytes())
    sealed = bytes.fromhex(sys.argv[2])
    plaintext = key.open(sealed, info=INFO)

    altered_on_the_way = flipped(sealed, 36)
    other_reading = flipped(plaintext, 4)
    other_name = plaintext.replace(b"sensor-0001", b"sensor-0002")
    print(altered_on_the_way.hex())
    for text in (other_reading, other_name):
        print(jq255e.seal(key.public_key(), text, info=INFO).hex())


if __name__ == "__main__":
    main()
