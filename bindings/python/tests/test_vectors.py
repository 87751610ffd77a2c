"""The vectors in the folder that ODDCURVE_VECTORS names, taken from the repository's root."""

import json
import os
from pathlib import Path

import pytest
from oddcurve import Error, ed25519, p224, ristretto255, x25519
from oddcurve.ed25519 import Rules

h = bytes.fromhex


def vectors(name, section=None):
    folder = os.environ.get("ODDCURVE_VECTORS") or pytest.skip("ODDCURVE_VECTORS is not set")
    path = Path(__file__).parents[3] / folder / f"{name.removeprefix('oddcurve.')}.json"
    content = json.loads(path.read_bytes())
    found = content[section] if section else content
    assert found
    return found


def mode(scheme, name):
    return {"prehashed": scheme.HashName.custom(name)} if name else {"raw": True}


def test_double_odd(double_odd):
    s, name = double_odd, double_odd.__name__
    for v in vectors(name, "sign"):
        key, how = s.SigningKey.from_bytes(h(v["private_key"])), mode(s, v["hash_name"])
        assert key.sign(h(v["data"]), seed=h(v["seed"]), **how) == h(v["signature"])
        s.VerifyingKey.from_bytes(h(v["public_key"])).verify(h(v["data"]), h(v["signature"]), **how)
    for v in vectors(name, "ecdh"):
        key = s.ExchangeKey.from_bytes(h(v["private_key"]))
        assert s.batch.exchange(key, [h(v["peer"])]) == [h(v["key"]) if v["ok"] else None]
    for v in vectors(name, "hash_to_group"):
        assert bytes(s.Element.hash(h(v["data"]), **mode(s, v["hash_name"]))) == h(v["element"])
    for v in vectors(name, "mul"):
        k = s.Scalar.from_bytes_reduced(h(v["scalar"]))
        assert bytes(s.Element.from_bytes(h(v["element"])) * k) == h(v["product"])


def test_rfc_9497():
    """A blinded element needs the hash to the group, and the server's key the hash to a scalar."""
    for suite in vectors("rfc9497-ristretto255"):
        dst, info = h(suite["groupDST"]), h(suite["keyInfo"])
        derivation = h(suite["seed"]) + len(info).to_bytes(2) + info + b"\0"
        tag = dst.replace(b"HashToGroup-", b"DeriveKeyPair")
        assert ristretto255.Scalar.hash_to_scalar(tag, derivation).to_bytes() == h(suite["skSm"])
        for v in suite["vectors"]:
            data, blind, blinded = (
                h(v[k].split(",")[0]) for k in ("Input", "Blind", "BlindedElement")
            )
            element = ristretto255.Element.hash_to_group(dst, data)
            assert bytes(element * ristretto255.Scalar.from_bytes(blind)) == blinded


def test_ed25519():
    for v in vectors("rfc8032-ed25519", "vectors"):
        variant = {"ph": v["algorithm"] == "Ed25519ph", "context": h(v["context"]) or None}
        key = ed25519.SigningKey.from_bytes(h(v["secret_key"]))
        assert key.sign(h(v["message"]), **variant) == h(v["signature"])
        key.verifying_key().verify(h(v["message"]), h(v["signature"]), **variant)


@pytest.mark.parametrize(
    ("rules", "forbidden"),
    [
        (None, "low_order_A low_order_R non_canonical_A non_canonical_R low_order_residue"),
        (Rules.STRICT, "low_order_A low_order_R non_canonical_A non_canonical_R low_order_residue"),
        (Rules.OPENSSL, "non_canonical_R low_order_residue"),
        (Rules.RFC8032, "non_canonical_A non_canonical_R"),
        (Rules.ZIP215, ""),
    ],
)
def test_ed25519_rules(rules, forbidden):
    # The others hash another encoding than the one that they send.
    cases = [v for v in vectors("cctv-ed25519") if "reencoded_k" not in (v.get("flags") or [])]
    columns = zip(*((h(v["key"]), v["msg"].encode(), h(v["sig"])) for v in cases), strict=True)
    expected = [set(forbidden.split()).isdisjoint(v.get("flags") or []) for v in cases]
    assert ed25519.batch.verify(*columns, rules=rules) == expected


def test_x25519():
    for v in vectors("rfc7748-x25519", "single"):
        assert x25519.x25519(h(v["scalar"]), h(v["input"])) == h(v["output"])
        assert x25519.ExchangeKey.from_bytes(h(v["scalar"])).exchange(h(v["input"])) == h(
            v["output"]
        )


def test_ristretto255():
    for v in vectors("rfc9496-ristretto255", "from_uniform_bytes"):
        assert bytes(ristretto255.Element.from_uniform_bytes(h(v["input"]))) == h(v["output"])
    for v in vectors("vbnn-ristretto255", "sign"):
        master = ristretto255.ibs.MasterKey.from_random_bytes(h(v["master_seed"]))
        key = master.extract(h(v["identity"]), seed=h(v["extract_extra"]))
        assert key.to_bytes() == h(v["user_key"])
        assert key.sign(h(v["message"]), seed=h(v["sign_extra"])) == h(v["signature"])


def test_p224():
    for v in vectors("nistp224", "sec1_ecdh"):
        key = p224.ExchangeKey.from_bytes(h(v["secret"]))
        assert key.compressed_public_key() == p224.compress(key.public_key())
        assert key.public_key() == p224.decompress(h(v["public_compressed"]))
        assert key.exchange(h(v["peer_compressed"])) == h(v["shared"])
    for v in vectors("nistp224", "key_exchange"):
        assert p224.nistp224(p224.NISTP224_BASE, h(v["secret_a"])) == h(v["public_a_28"])
        assert p224.nistp224_56(p224.NISTP224_56_BASE, h(v["secret_a"])) == h(v["public_a_56"])
    with pytest.raises(Error):
        p224.nistp224_56(bytes(56), p224.nistp224_exponent(bytes(28)))
