"""Key files, against the command's samples."""

from pathlib import Path

import oddcurve
import pytest
from oddcurve import dump_key, ed25519, jq255e, load_key, x25519

SAMPLES = Path(__file__).parents[3] / "crates/cli/tests/samples"
PASSPHRASE = "correct horse battery staple"


def sample(name):
    return (SAMPLES / name).read_bytes()


def payload(name):
    return bytes.fromhex(sample(name).split()[3].decode())


def refused(code, call, *args, **keywords):
    with pytest.raises(oddcurve.InvalidInputError) as error:
        call(*args, **keywords)
    assert error.value.code == code


def test_each_labelled_key_is_written_as_it_was_read():
    files = [path.read_bytes() for path in SAMPLES.iterdir() if path.suffix in (".key", ".pub")]
    lines = [file.split() for file in files if file.startswith(b"oddcurve-v1")]
    assert len({words[2] for words in lines}) == 7
    for words in lines:
        key = load_key(b" ".join(words))
        scheme = words[1].decode() if isinstance(key, bytes) else None
        assert dump_key(key, scheme=scheme) == b" ".join(words[:5]) + b"\n"


def test_loaded_keys_do_what_the_command_does():
    message = sample("message.bin")
    assert load_key(sample("alice.key")).sign(message) == payload("message.bin.sig")
    assert load_key(sample("sensor.key")).sign(message) == payload("sensor.sig")
    load_key(sample("fleet.pub")).verify(b"sensor-17", message, payload("sensor.sig"))
    carol, dave = load_key(sample("carol.key")), load_key(sample("dave.key"))
    assert carol.exchange(load_key(sample("dave.pub"))) == dave.exchange(carol.public_key())


@pytest.mark.parametrize("name", ["minisign", "signify-locked", "ssh", "ssh-locked"])
def test_other_tools_keys(name):
    key = load_key(sample(f"{name}.key").decode(), PASSPHRASE)
    assert key.verifying_key() == load_key(sample(name.removesuffix("-locked") + ".pub"))


@pytest.mark.parametrize("format", ["text", "pem", "der", "jwk", "minisign", "signify", "ssh"])
def test_each_format(format):
    key = load_key(sample("ed25519.pem"))
    assert load_key(dump_key(key, format)).to_bytes() == payload("ed25519.key")
    assert load_key(dump_key(key.verifying_key().prepare(), format)) == key.verifying_key()


def test_passphrases():
    key = ed25519.SigningKey.generate()
    locked = dump_key(key, "ssh", passphrase="naïve")
    assert load_key(locked, bytearray("naïve".encode())).to_bytes() == key.to_bytes()
    refused("NeedsPassphrase", load_key, locked)
    refused("WrongPassphrase", load_key, sample("protected.key"), "wrong")
    refused("Unsupported", dump_key, key, passphrase="")
    refused("WrongPurpose", dump_key, key.verifying_key(), passphrase="secret")


def test_mistakes_are_named():
    refused("Damaged", load_key, sample("alice.key")[:70])
    refused("WrongPurpose", load_key, sample("message.bin.sig"))
    refused("Unrecognised", load_key, "alice.key")
    refused("TooCostly", load_key, bytes(1 << 20))
    key = jq255e.SigningKey.generate()
    refused("Unsupported", dump_key, key, "pem")
    with pytest.raises(ValueError, match="one of: text"):
        dump_key(key, "PEM")
    # Neither a private key's bytes nor a private key passes for a public one by default.
    exchange = x25519.ExchangeKey.generate()
    for args, keywords in [((key.to_bytes(),), {}), ((exchange,), {"scheme": "x25519"})]:
        with pytest.raises(TypeError):
            dump_key(*args, **keywords)


def test_the_64_byte_ed25519_secret():
    seed, public = payload("ed25519.key"), payload("ed25519.pub")
    assert ed25519.SigningKey.from_keypair_bytes(seed + public).to_bytes() == seed
    refused("KeyMismatch", ed25519.SigningKey.from_keypair_bytes, public + seed)
    refused("Length", ed25519.SigningKey.from_keypair_bytes, seed)
