"""The published test vectors, from the folder that ODDCURVE_VECTORS names."""

import hashlib
import json
import os
import struct

import pytest
from conftest import ALL, MATRIX, on_builds

from recorder import MCU
from schemes import SCHEMES

OUT = bytes(32)


def load(name):
    if "ODDCURVE_VECTORS" not in os.environ:
        pytest.skip("ODDCURVE_VECTORS is not set")
    return json.loads((MCU.parent / os.environ["ODDCURVE_VECTORS"] / f"{name}.json").read_bytes())


def fields(vectors, names):
    """The named hexadecimal fields of each vector, after the vector itself."""
    assert vectors
    return [(v, *(bytes.fromhex(v[name]) for name in names.split())) for v in vectors]


def text(data):
    return struct.pack("<I1024s", len(data), data)


def output(meter, function, *arguments):
    return meter.run(function, *arguments)[1][0]


def verdict(meter, function, *arguments):
    returned, buffers = meter.run(function, *arguments)
    return bool(returned), buffers[0]


def on_schemes(*names):
    """Where the matrix has several builds for a core and table size, one of them will do."""
    return on_builds(
        lambda f: (
            f.scheme.startswith(names) and (ALL or f.opt_level == "s" or f.scheme not in MATRIX)
        )
    )


@on_schemes("jq255", "do255")
def test_double_odd(firmware, meter):
    file = load(firmware.scheme)
    for v, data in fields(file["decode"], "bytes"):
        expected = (v["valid"], data if v["valid"] else OUT)
        assert verdict(meter, "vector_decode", OUT, text(data)) == expected
    for _, data, element in fields(file["map"], "input element"):
        assert output(meter, "vector_map", OUT, data) == element
    for _, p, q, *sums in fields(file["add"], "p q p_plus_q two_p two_p_plus_q two_p_plus_two_q"):
        assert output(meter, "vector_add", 4 * OUT, p, q) == b"".join(sums)
    for _, p, k, product in fields(file["mul"], "element scalar product"):
        assert output(meter, "vector_mul", 2 * OUT, p, k) == 2 * product
    for _, seed, *keys in fields(file["keygen"], "shake256_seed private_key public_key"):
        assert meter.run("keygen", OUT, OUT, hashlib.shake_256(seed).digest(32))[1][:2] == keys
    for v, data, element in fields(file["hash_to_group"], "data element"):
        name = text(v["hash_name"].encode())
        assert output(meter, "vector_hash", OUT, name, text(data)) == element
    for v, private, peer, key in fields(file["ecdh"], "private_key peer key"):
        assert verdict(meter, "vector_exchange", OUT, private, peer) == (v["ok"], key)
        loaded = output(meter, "load_exchange_key", bytes(512), private)
        for function in SCHEMES[firmware.scheme].operations:
            if function.startswith("exchange"):
                expected = (v["ok"], key if v["ok"] else OUT)
                assert verdict(meter, function, OUT, loaded, peer) == expected
    for v, *keys, data, seed, signature in fields(
        file["sign"], "private_key public_key data seed signature"
    ):
        texts = map(text, (v["hash_name"].encode(), data, seed))
        result = verdict(meter, "vector_sign", bytes(len(signature)), *keys, *texts)
        assert result == (True, signature)


# A chain is a thousand multiplications with no value in between. By default only the first chain
# of jq255e runs, and only on the Cortex-M4.
@on_builds(
    lambda f: (
        f.scheme.startswith(("jq255", "do255")) and f.opt_level == "s"
        if ALL
        else str(f) == "jq255e-m4-large-checks-s"
    )
)
def test_mul_chain(firmware, meter):
    chains = fields(load(firmware.scheme)["mul_chain"], "start end")
    for v, start, end in chains if ALL else chains[:1]:
        assert output(meter, "vector_mul_chain", start, v["steps"]) == end
