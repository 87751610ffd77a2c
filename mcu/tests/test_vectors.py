"""Our known answers, and the public vectors in the folder that ODDCURVE_VECTORS names."""

import hashlib
import json
import os
import struct

import pytest
from conftest import ALL, on_builds

from recorder import MCU
from schemes import SCHEMES

OUT = bytes(32)
DOUBLE_ODD = ("jq255e", "jq255s", "do255e", "do255s")
PUBLIC_NAMES = {
    "ed25519": "rfc8032-ed25519",
    "x25519": "rfc7748-x25519",
    "ristretto255": "rfc9496-ristretto255",
    "ristretto255-ibs": "vbnn-ristretto255",
    "p224": "nistp224",
}


def public_vectors(name):
    folder = os.environ.get("ODDCURVE_VECTORS") or pytest.skip("ODDCURVE_VECTORS is not set")
    return json.loads((MCU.parent / folder / f"{name}.json").read_bytes())


def known_answers(scheme):
    return json.loads((MCU.parent / f"crates/oddcurve/tests/answers/{scheme}.json").read_bytes())


@pytest.fixture(params=["known", "public"])
def file(request, firmware):
    """Each of the scheme's two files, which have one format."""
    if request.param == "known":
        return known_answers(firmware.scheme)
    return public_vectors(PUBLIC_NAMES.get(firmware.scheme, firmware.scheme))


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


def share(firmware, vectors):
    """Of a long list, the slower cores get every eighth vector by default."""
    return vectors if ALL or firmware.core == "m4" or len(vectors) < 8 else vectors[::8]


def on_schemes(*names):
    return on_builds(lambda firmware: firmware.scheme in names)


@on_schemes(*DOUBLE_ODD)
def test_double_odd(file, firmware, meter):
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


# A public chain is a thousand multiplications with no value in between. By default only the first chain
# of jq255e runs, and only on the Cortex-M4.
@on_builds(
    lambda f: (
        f.scheme in DOUBLE_ODD and f.opt_level == "s"
        if ALL
        else str(f) == "jq255e-m4-large-checks-3"
    )
)
def test_mul_chain(file, meter):
    chains = fields(file["mul_chain"], "start end")
    for v, start, end in chains if ALL else chains[:1]:
        assert output(meter, "vector_mul_chain", start, v["steps"]) == end


@on_schemes("ed25519")
def test_ed25519(file, meter):
    for v, private, public, data, context, signature in fields(
        file["vectors"], "secret_key public_key message context signature"
    ):
        assert meter.run("keygen", OUT, OUT, private)[1][1] == public
        operands = private, text(data), text(context), v["algorithm"] == "Ed25519ph"
        assert verdict(meter, "vector_sign", 2 * OUT, *operands) == (True, signature)
        if v["algorithm"] == "Ed25519":
            assert not verdict(meter, "vector_verify", public, signature, text(data + b"!"))[0]


@on_schemes("ed25519")
def test_ed25519_edge_cases(firmware, meter):
    # The default rules refuse small-order points, other encodings and a small-order remainder.
    refused = {
        "low_order_A",
        "low_order_R",
        "non_canonical_A",
        "non_canonical_R",
        "low_order_residue",
    }
    for v, public, signature in share(firmware, fields(public_vectors("cctv-ed25519"), "key sig")):
        accepted, _ = verdict(meter, "vector_verify", public, signature, text(v["msg"].encode()))
        assert accepted == refused.isdisjoint(v["flags"] or []), v["number"]


@on_schemes("x25519")
def test_x25519(file, meter):
    for _, scalar, u, product in fields(file["single"], "scalar input output"):
        assert output(meter, "vector_x25519", OUT, scalar, u) == product
    for v, key in fields(file["iterated"][: 2 if ALL else 1], "key"):
        k = u = (9).to_bytes(32, "little")
        for _ in range(v["times"]):
            k, u = output(meter, "vector_x25519", OUT, k, u), k
        assert k == key


@on_schemes("ristretto255")
def test_ristretto255(file, meter):
    for k, multiple in enumerate(map(bytes.fromhex, file["generator_multiples"])):
        assert output(meter, "vector_multiple", OUT, k) == multiple
        assert verdict(meter, "vector_decode", OUT, text(multiple)) == (True, multiple)
    for _, encoding in fields(file["invalid_encodings"], "encoding"):
        assert verdict(meter, "vector_decode", OUT, text(encoding)) == (False, OUT)
    for _, data, element in fields(file["from_uniform_bytes"], "input output"):
        assert output(meter, "vector_from_uniform_bytes", OUT, data) == element


@on_schemes("ristretto255-ibs")
def test_ibs(file, meter):
    check_ibs(file, meter)


@on_schemes("jq255e-ibs", "jq255s-ibs")
def test_ibs_without_public_vectors(firmware, meter):
    check_ibs(known_answers(firmware.scheme), meter)


def check_ibs(file, meter):
    for v, random, master, public, identity, key, data, signature in fields(
        file["sign"], "master_seed master_secret master_public identity user_key message signature"
    ):
        seeds = [text(bytes.fromhex(v[name])) for name in ("extract_extra", "sign_extra")]
        assert meter.run("keygen", OUT, OUT, random)[1][:2] == [master, public]
        assert output(meter, "vector_extract", 2 * OUT, master, text(identity), seeds[0]) == key
        texts = map(text, (public, identity, key, data))
        assert verdict(meter, "vector_sign", 3 * OUT, *texts, seeds[1]) == (True, signature)
    for v, *operands in fields(file["verify"], "master_public identity message signature"):
        assert verdict(meter, "vector_verify", *map(text, operands))[0] == v["valid"], v["comment"]
    for v, *operands in fields(file["check_key"], "master_public identity user_key"):
        texts = map(text, (*operands, b"", b""))
        assert verdict(meter, "vector_sign", 3 * OUT, *texts)[0] == v["valid"], v["comment"]


@on_schemes("p224")
def test_p224(file, firmware, meter):
    for function in ("nistp224", "nistp224_56"):
        vectors = fields(file[function], "point e")
        for v, point, exponent in share(firmware, vectors):
            expected = bytes.fromhex(v["result"]) if v["result"] else bytes(len(point))
            result = verdict(meter, f"vector_{function}", bytes(len(point)), point, exponent)
            assert result == (bool(v["result"]), expected), v["comment"]
    for _, private, public, shared, *peers in fields(
        file["sec1_ecdh"], "secret public_uncompressed shared peer_compressed peer_uncompressed"
    ):
        for peer in peers:
            _, buffers = meter.run(
                "vector_exchange", bytes(28), bytes(57), text(private), text(peer)
            )
            assert buffers[:2] == [shared, public]
