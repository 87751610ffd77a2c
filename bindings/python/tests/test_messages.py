"""Digests of the wrong length, and messages that change while they are signed."""

import hashlib
import mmap
import subprocess
import sys

import pytest
from oddcurve import InvalidInputError, do255s, ed25519, jq255e

DIGEST = hashlib.sha256(b"data").digest()

SCRIBBLER = """
import mmap, sys, time
with open(sys.argv[1], "r+b") as file, mmap.mmap(file.fileno(), 0) as data:
    print(flush=True)
    while True:
        data[-1] ^= 1
        time.sleep(1e-5)
"""


@pytest.mark.parametrize("wrong", [b"", DIGEST[1:], DIGEST.hex().encode(), bytes(5000)], ids=len)
@pytest.mark.parametrize("by_name", [False, True])
def test_a_digest_has_its_functions_length(double_odd, wrong, by_name):
    literal = "sha256" if "jq255" in double_odd.__name__ else "2.16.840.1.101.3.4.2.1"
    names, batch = double_odd.HashName, double_odd.batch
    mode = {"prehashed": names.custom(literal) if by_name else names.SHA256}
    key = double_odd.SigningKey.generate()
    public, signature = key.verifying_key(), key.sign(DIGEST, **mode)
    both = [DIGEST, wrong], [signature] * 2
    for index, call, *arguments in [
        (None, key.sign, wrong),
        (None, public.verify, wrong, signature),
        (None, public.prepare().verify, wrong, signature),
        (None, double_odd.Element.hash, wrong),
        (1, batch.sign, key, [DIGEST, wrong]),
        (1, batch.verify_all, bytes(public) * 2, *both),
    ]:
        with pytest.raises(InvalidInputError) as caught:
            call(*arguments, **mode)
        assert (caught.value.code, caught.value.index) == ("DigestLength", index)
    assert batch.verify(bytes(public) * 2, *both, **mode) == [True, False]
    assert batch.verify_prepared(public.prepare(), *both, **mode) == [True, False]


def test_no_digest_is_empty():
    with pytest.raises(InvalidInputError) as caught:
        jq255e.SigningKey.generate().sign(b"", prehashed=jq255e.HashName.custom("md5"))
    assert caught.value.code == "EmptyDigest"


@pytest.fixture(scope="module")
def changing(tmp_path_factory):
    """A mapped file of zeros, whose last bit another process keeps flipping."""
    path = tmp_path_factory.mktemp("changing") / "message"
    path.write_bytes(bytes(1 << 16))
    command = [sys.executable, "-c", SCRIBBLER, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as scribbler, path.open("rb") as file:
        scribbler.stdout.readline()
        yield mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        scribbler.kill()


@pytest.mark.parametrize("in_batch", [False, True])
@pytest.mark.parametrize(
    ("key", "batch", "mode"),
    [
        (jq255e.SigningKey.generate(), jq255e.batch, {"raw": True}),
        (do255s.SigningKey.generate(), do255s.batch, {"raw": True}),
        (ed25519.SigningKey.generate(), ed25519.batch, {}),
        (jq255e.ibs.MasterKey.generate().extract(b"alice"), jq255e.ibs.batch, {}),
    ],
)
def test_a_message_that_changes_is_refused(changing, key, batch, mode, in_batch):
    honest = [key.sign(changing[:-1] + bytes([last]), **mode) for last in (0, 1)]
    with pytest.raises(InvalidInputError) as caught:
        for _ in range(20_000):
            if in_batch:
                assert batch.sign(key, [changing], **mode)[0] in honest
            else:
                assert key.sign(changing, **mode) in honest
    assert caught.value.code == "MessageChanged"
