"""Data in pieces and in files, and Ed25519ph from a digest."""

import hashlib
import io
import os
import shutil

import nacl.bindings
import pytest
from oddcurve import BadSignatureError, InvalidInputError, do255s, ed25519, jq255e
from oddcurve.ed25519 import HashName

# More than one reading of a file.
DATA = bytes(range(256)) * 4200

READ_ONCE = [(jq255e, {}), (do255s, {"seed": b"s"}), (ed25519, {"ph": True, "context": b"c"})]
READ_TWICE = [(jq255e, {"raw": True, "seed": b"s"}), (ed25519, {}), (ed25519, {"context": b"c"})]


def fed(stream, data=DATA):
    stream.update(data[:3])
    stream.update(b"")
    shutil.copyfileobj(io.BytesIO(data[3:]), stream)
    return stream


def check_verifier(start):
    verifier = fed(start())
    assert verifier.finish() is None
    forged = fed(start(), DATA + b"!")
    with pytest.raises(BadSignatureError):
        forged.finish()
    for finished in (verifier, forged):
        with pytest.raises(ValueError, match="already"):
            finished.finish()
        with pytest.raises(ValueError, match="already"):
            finished.update(b"")


@pytest.mark.parametrize(("scheme", "mode"), READ_ONCE + READ_TWICE)
def test_files_and_verifiers(scheme, mode):
    key, file = scheme.SigningKey.generate(), io.BytesIO(b"skipped" + DATA)
    file.seek(7)
    signature = key.sign_file(file, **mode)
    assert signature == key.sign(DATA, **mode)
    mode = {name: value for name, value in mode.items() if name != "seed"}
    check_verifier(lambda: key.verifying_key().verifier(signature, **mode))
    with pytest.raises(InvalidInputError):
        key.verifying_key().verifier(b"short", **mode)


@pytest.mark.parametrize(("scheme", "mode"), READ_ONCE)
def test_signers(scheme, mode):
    key = scheme.SigningKey.generate()
    expected, signer = key.sign(DATA, **mode), key.signer(**mode)
    del key
    assert fed(signer).finish() == expected
    for late in (signer.finish, lambda: signer.update(b"")):
        with pytest.raises(ValueError, match="already"):
            late()


def test_identity_based_signatures(ibs):
    master = ibs.MasterKey.generate()
    key = master.extract(b"alice")
    signature = key.sign_file(io.BytesIO(DATA), seed=b"s")
    assert signature == key.sign(DATA, seed=b"s")
    check_verifier(lambda: master.public_key().verifier(b"alice", signature))


def pipe(data):
    reading, writing = os.pipe()
    os.write(writing, data)
    os.close(writing)
    return open(reading, "rb")


@pytest.mark.parametrize(("scheme", "mode"), READ_ONCE)
def test_one_reading_takes_a_pipe(scheme, mode):
    key = scheme.SigningKey.generate()
    with pipe(b"data") as file:
        assert key.sign_file(file, **mode) == key.sign(b"data", **mode)
    with pytest.raises(TypeError):
        key.sign_file(io.StringIO("text"), **mode)


class Growing(io.BytesIO):
    def seek(self, position):
        self.write(b"more")
        return super().seek(position)


@pytest.mark.parametrize(("scheme", "mode"), READ_TWICE)
def test_two_readings_need_a_steady_file(scheme, mode):
    key = scheme.SigningKey.generate()
    with pytest.raises(ValueError, match="reads its data twice: use sign_file"):
        key.signer(**mode)
    with pipe(b"data") as file, pytest.raises(OSError):
        key.sign_file(file, **mode)
    with pytest.raises(TypeError):
        key.sign_file(io.StringIO("text"), **mode)
    with pytest.raises(InvalidInputError) as caught:
        key.sign_file(Growing(), **mode)
    assert caught.value.code == "MessageChanged"


def test_ed25519ph_from_a_digest():
    key, digest = ed25519.SigningKey.generate(), hashlib.sha512(DATA).digest()
    public, mode = key.verifying_key(), {"prehashed": HashName.SHA512}
    state = nacl.bindings.crypto_sign_ed25519ph_state()
    nacl.bindings.crypto_sign_ed25519ph_update(state, DATA)
    theirs = nacl.bindings.crypto_sign_ed25519ph_final_create(state, key.to_bytes() + bytes(public))
    assert key.sign(digest, **mode) == key.sign(digest, ph=True, **mode) == theirs

    signature = key.sign(digest, context=b"c", **mode)
    assert signature == key.sign(DATA, context=b"c", ph=True)
    for verifier in (public, public.prepare()):
        verifier.verify(digest, signature, context=b"c", **mode)
        with pytest.raises(BadSignatureError):
            verifier.verify(digest, signature, **mode)
    with pytest.raises(InvalidInputError) as caught:
        key.sign(digest.hex().encode(), **mode)
    assert caught.value.code == "DigestLength"
    with pytest.raises(ValueError, match="only HashName.SHA512"):
        key.sign(digest, prehashed=HashName.SHA3_512)
