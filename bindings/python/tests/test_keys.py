"""Single calls, errors, and what keys do as Python objects."""

import array
import copy
import hashlib
import importlib
import pickle

import nacl.bindings
import nacl.signing
import oddcurve
import pytest
from oddcurve import BadSignatureError, InvalidInputError, ed25519, jq255e, jq255s
from oddcurve.ed25519 import Rules
from oddcurve.jq255e import HashName


def refusal(call, *args, **kwargs):
    with pytest.raises(oddcurve.Error) as caught:
        call(*args, **kwargs)
    error = caught.value
    assert type(error) is (BadSignatureError if error.code == "BadSignature" else InvalidInputError)
    return error.code


def check_secret(key):
    assert repr(key) == f"{type(key).__module__}.{type(key).__name__}(<redacted>)"
    assert copy.deepcopy(key) is key
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        with pytest.raises(TypeError, match="which is secret"):
            pickle.dumps(key, protocol)


def check_public(value):
    assert bytes(value).hex() in repr(value)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        restored = pickle.loads(pickle.dumps(value, protocol))
        assert type(restored) is type(value)
        assert {restored} == {value}
    assert value != bytes(value)


def test_signatures(signing):
    key = signing.SigningKey.generate()
    signature = key.sign(b"data")
    assert type(signature) is bytes
    assert signing.SigningKey.from_bytes(key.to_bytes()).sign(b"data") == signature
    public = signing.VerifyingKey.from_bytes(key.verifying_key().to_bytes())
    assert (
        public.prepare().verifying_key() == public != signing.SigningKey.generate().verifying_key()
    )
    for verifier in (public, public.prepare()):
        assert verifier.verify(b"data", signature) is None
        assert refusal(verifier.verify, b"other", signature) == "BadSignature"
        assert refusal(verifier.verify, b"data", signature[1:]) == "Length"
        assert refusal(verifier.verify, b"data", b"\xff" * len(signature)) == "ScalarOutOfRange"
        check_public(verifier)
    assert refusal(signing.VerifyingKey.from_bytes, b"\xff" * 32) == "ElementOutOfRange"
    assert refusal(signing.SigningKey.from_random_bytes, bytes(33)) == "Length"
    check_secret(key)


def test_exchange(exchanging):
    alice, bob = exchanging.ExchangeKey.generate(), exchanging.ExchangeKey.generate()
    secret = exchanging.ExchangeKey.from_bytes(alice.to_bytes()).exchange(bob.public_key())
    assert secret == bob.exchange(alice.public_key()) != bob.exchange(bob.public_key())
    assert refusal(alice.exchange, bytes(31)) == "Length"
    assert refusal(alice.exchange, bytes(len(bob.public_key()))) != "Length"
    check_secret(alice)


def test_identity_based_signatures(ibs):
    master = ibs.MasterKey.generate()
    public = ibs.MasterPublicKey.from_bytes(master.public_key().to_bytes())
    encoding = ibs.MasterKey.from_bytes(master.to_bytes()).extract(b"alice").to_bytes()
    key = ibs.UserKey.from_bytes(public, bytearray(b"alice"), encoding)
    assert public.prepare().master_public_key() == public
    assert (key.identity(), key.master_public_key()) == (b"alice", public)
    for verifier in (public, public.prepare()):
        verifier.verify(b"alice", b"data", key.sign(b"data"))
        assert refusal(verifier.verify, b"bob", b"data", key.sign(b"data")) == "BadSignature"
        check_public(verifier)
    assert refusal(ibs.UserKey.from_bytes, public, b"bob", encoding) == "KeyMismatch"
    check_secret(master)
    check_secret(key)


def test_elements_are_public_and_scalars_secret(group):
    check_public(group.Element.GENERATOR)
    check_public(group.Element.IDENTITY)
    check_secret(group.Scalar(5))


@pytest.mark.parametrize(
    ("scheme", "modes"),
    [
        (
            jq255e,
            [{}, {"raw": True}, {"prehashed": HashName.SHA256}, {"prehashed": HashName.BLAKE3}],
        ),
        (ed25519, [{}, {"context": b"a"}, {"ph": True}, {"ph": True, "context": b"a"}]),
    ],
)
def test_a_signature_holds_in_its_own_mode_only(scheme, modes):
    key = scheme.SigningKey.generate()
    for public in (key.verifying_key(), key.verifying_key().prepare()):
        for signed in modes:
            signature = key.sign(bytes(32), **signed)
            public.verify(bytes(32), signature, **signed)
            for mode in (mode for mode in modes if mode != signed):
                assert refusal(public.verify, bytes(32), signature, **mode) == "BadSignature"


def test_hash_names():
    key = jq255e.SigningKey.generate()
    constants = [name for name in dir(HashName) if name.isupper()]
    assert len(constants) >= 13
    lengths = {"BLAKE2S": 32, "BLAKE2B": 64, "BLAKE3": 32}
    for name in constants:
        literal = HashName.custom(name.lower().replace("_", ""))
        data = bytes(lengths.get(name) or int(name[-3:]) // 8)
        assert key.sign(data, prehashed=getattr(HashName, name)) == key.sign(
            data, prehashed=literal
        )
    assert key.sign(hashlib.blake2s(b"x").digest(), prehashed=HashName.BLAKE2S) == key.sign(b"x")
    old = oddcurve.do255e.SigningKey.generate()
    assert old.sign(hashlib.sha3_256(b"x").digest(), prehashed=HashName.SHA3_256) == old.sign(b"x")
    with pytest.raises(ValueError, match="has no name for this hash function"):
        old.sign(b"x", prehashed=HashName.BLAKE3)


def test_wrong_options():
    key = jq255e.SigningKey.generate()
    with pytest.raises(ValueError, match="exclude each other"):
        key.sign(b"", raw=True, prehashed=HashName.SHA256)
    with pytest.raises(TypeError, match="expected HashName, not str"):
        key.sign(b"", prehashed="sha256")
    with pytest.raises(TypeError, match="expected Rules, not str"):
        ed25519.VerifyingKey.from_bytes(bytes(32), rules="Zip215")
    assert refusal(key.sign, b"", prehashed=HashName.custom("")) == "InvalidHashName"
    assert refusal(ed25519.SigningKey.generate().sign, b"", context=b"") == "InvalidContext"


def test_any_buffer_of_bytes_will_do():
    key = jq255e.SigningKey.from_bytes(bytearray([1] * 32))
    for data in (bytearray(b"data"), memoryview(b"my data")[3:], array.array("b", b"data")):
        assert key.sign(data) == key.sign(b"data")
    for length in (0, 1024, 1025):
        assert key.sign(bytearray(length)) == key.sign(bytes(length))
    for wrong in ("data", 4, None, [1], memoryview(b"data")[::2], array.array("i", [1])):
        with pytest.raises(TypeError):
            key.sign(wrong)


def test_schemes_do_not_mix():
    key = jq255e.SigningKey.generate()
    with pytest.raises(TypeError):
        jq255s.batch.sign(key, [b""])
    with pytest.raises(TypeError):
        jq255s.Element.GENERATOR + jq255e.Element.GENERATOR
    with pytest.raises(TypeError):
        jq255s.Element.GENERATOR * jq255e.Scalar(2)
    assert jq255s.Element.IDENTITY != jq255e.Element.IDENTITY


def test_an_error_names_its_cause_and_pickles():
    with pytest.raises(ValueError, match="^expected 32 bytes, found 6$") as caught:
        jq255e.SigningKey.from_bytes(b"secret")
    restored = pickle.loads(pickle.dumps(caught.value))
    assert (type(restored), restored.code, restored.index) == (InvalidInputError, "Length", None)


def test_a_key_keeps_its_rules():
    """The signature holds only with the cofactor."""
    identity, signature = bytes([1]) + bytes(31), b"\xec" + b"\xff" * 30 + b"\x7f" + bytes(32)
    lax, exact = (
        ed25519.VerifyingKey.from_bytes(identity, rules=r) for r in (Rules.ZIP215, Rules.OPENSSL)
    )
    forms = [
        lax,
        lax.prepare(),
        lax.prepare_with(oddcurve.Table.SMALL),
        lax.prepare().verifying_key(),
    ]
    for key in forms + pickle.loads(pickle.dumps(forms)):
        key.verify(b"", signature)
        assert refusal(key.verify, b"", signature, rules=Rules.STRICT) == "SmallOrder"
        assert ed25519.batch.verify(key, [b""], signature) == [True]
    lax.verifier(signature).finish()
    assert refusal(exact.verifier(signature).finish) == "BadSignature"

    verdicts = [i % 7 < 4 or 40 < i < 300 for i in range(400)]
    signed, batch = ([b""] * 400, signature * 400), ed25519.batch
    for verify, keys in [
        (batch.verify, (exact, lax)),
        (batch.verify, (identity, lax)),
        (batch.verify_prepared, (exact.prepare(), lax.prepare())),
    ]:
        each = [keys[good] for good in verdicts]
        assert verify(each, *signed) == verdicts
        assert all(verify(each, *signed, rules=Rules.RFC8032))
        assert not any(verify(each, *signed, rules=Rules.STRICT))

    # A pickle that names no rules has the default ones.
    assert refusal(ed25519.VerifyingKey._restore(identity).verify, b"", signature) == "SmallOrder"


def test_a_stored_pickle_still_loads():
    stored = (
        b"cbuiltins\ngetattr\n(coddcurve.jq255e\nElement\nV_restore\ntR(C " + bytes(32) + b"tR."
    )
    assert pickle.loads(stored) == jq255e.Element.IDENTITY
    assert pickle.loads(b"coddcurve._options\nRules\n(VZip215\ntR.") is Rules.ZIP215


def test_modules_import_by_name():
    assert importlib.import_module("oddcurve.jq255s.ibs.batch") is jq255s.ibs.batch


def test_ed25519_agrees_with_libsodium():
    key = ed25519.SigningKey.generate()
    assert key.sign(b"data") == nacl.signing.SigningKey(key.to_bytes()).sign(b"data").signature


def test_conversion_to_x25519_agrees_with_libsodium():
    for _ in range(20):
        key = ed25519.SigningKey.generate()
        theirs = nacl.signing.SigningKey(key.to_bytes())
        public = bytes(theirs.verify_key.to_curve25519_public_key())
        assert key.to_x25519().to_bytes() == bytes(theirs.to_curve25519_private_key())
        assert key.to_x25519().public_key() == key.verifying_key().to_x25519() == public

    # One point in eight has prime order.
    outcomes = set()
    for encoding in [bytes(32)] + [hashlib.sha256(b"%d" % i).digest() for i in range(200)]:
        try:
            theirs = nacl.bindings.crypto_sign_ed25519_pk_to_curve25519(encoding)
        except nacl.exceptions.RuntimeError:
            theirs = None
        try:
            ours = ed25519.VerifyingKey.from_bytes(encoding, rules=Rules.ZIP215).to_x25519()
            outcomes.add("converted")
        except InvalidInputError as error:
            ours = None
            outcomes.add(error.code)
        assert ours == theirs
    assert outcomes == {"converted", "NotOnCurve", "SmallOrder", "MixedOrder"}
