"""Sealed messages: against pyhpke in both directions, and as Python objects."""

import copy
import os
import pickle

import numpy as np
import oddcurve
import pyarrow as pa
import pyhpke
import pytest
from oddcurve import CannotOpenError, InvalidInputError, do255e, jq255e, jq255s, p224, x25519

SUITE = pyhpke.CipherSuite.new(
    pyhpke.KEMId.DHKEM_X25519_HKDF_SHA256, pyhpke.KDFId.HKDF_SHA256, pyhpke.AEADId.CHACHA20_POLY1305
)
PLAINTEXTS = [bytes([length % 251]) * length for length in (0, 1, 63, 64, 65, 200, 70_000)]
EXPORTS = [(b"", 32), (b"replies", 1), (b"replies", 33), (bytes(300), 255 * 32)]
INFO, AAD = b"readings v1", b"header"

in_both_modes = pytest.mark.parametrize("authenticated", [False, True], ids=["base", "auth"])


@pytest.fixture(params=[x25519, jq255e, jq255s], ids=lambda scheme: scheme.__name__)
def sealing(request):
    return request.param


def parties(scheme, authenticated):
    """The recipient's key, the sender's if there is one, and its public key."""
    key, sender = scheme.ExchangeKey.generate(), scheme.ExchangeKey.generate()
    return (key, sender, sender.public_key()) if authenticated else (key, None, None)


def their_private(key):
    return key and SUITE.kem.deserialize_private_key(key.to_bytes())


def their_public(key):
    return key and SUITE.kem.deserialize_public_key(key.public_key())


@in_both_modes
def test_pyhpke_opens_ours(authenticated):
    key, sender, _ = parties(x25519, authenticated)

    def theirs(enc):
        return SUITE.create_recipient_context(enc, their_private(key), INFO, their_public(sender))

    for plaintext in PLAINTEXTS:
        sealed = x25519.seal(key.public_key(), plaintext, info=INFO, aad=AAD, sender=sender)
        assert theirs(sealed[:32]).open(sealed[32:], AAD) == plaintext

    sealer = x25519.sealer(key.public_key(), info=INFO, sender=sender)
    context = theirs(sealer.enc())
    for plaintext in PLAINTEXTS + [b"past one byte of the number"] * 300:
        assert context.open(sealer.seal(plaintext, aad=AAD), AAD) == plaintext
    for export in EXPORTS:
        assert sealer.export(*export) == context.export(*export)


@in_both_modes
def test_we_open_pyhpkes(authenticated):
    key, sender, public = parties(x25519, authenticated)

    def theirs():
        return SUITE.create_sender_context(their_public(key), INFO, their_private(sender))

    def sealed(plaintext):
        enc, context = theirs()
        return enc + context.seal(plaintext, AAD)

    options, items = {"info": INFO, "aad": AAD, "sender": public}, [*map(sealed, PLAINTEXTS)]
    assert [key.open(item, **options) for item in items] == PLAINTEXTS
    assert x25519.batch.open(key, items, **options) == PLAINTEXTS

    enc, context = theirs()
    opener = key.opener(enc, info=INFO, sender=public)
    for number, plaintext in enumerate(PLAINTEXTS):
        frame = context.seal(plaintext, AAD)
        assert opener.open_numbered(number, frame, AAD) == opener.open(frame, AAD) == plaintext
    for export in EXPORTS:
        assert opener.export(*export) == context.export(*export)


@in_both_modes
def test_whatever_is_wrong_gives_one_error(sealing, authenticated):
    key, sender, public = parties(sealing, authenticated)
    stranger = sealing.ExchangeKey.generate()
    sealed = sealing.seal(key.public_key(), b"42 kWh", INFO, AAD, sender)
    assert key.open(sealed, INFO, AAD, public) == b"42 kWh"
    assert sealed != sealing.seal(key.public_key(), b"42 kWh", INFO, AAD, sender)

    altered = [sealed[:i] + bytes([sealed[i] ^ 1]) + sealed[i + 1 :] for i in range(len(sealed))]
    altered += [sealed[:length] for length in (0, 31, 32, 47, 48)] + [sealed + b"\0"]
    cases = [(key, item, INFO, AAD, public) for item in altered] + [
        (stranger, sealed, INFO, AAD, public),
        (key, sealed, b"", AAD, public),
        (key, sealed, INFO, b"", public),
        (key, sealed, INFO, AAD, stranger.public_key()),
        (key, sealed, INFO, AAD, None if authenticated else key.public_key()),
    ]
    for recipient, item, *options in cases:
        with pytest.raises(CannotOpenError) as caught:
            recipient.open(item, *options)
        assert caught.value.code == "CannotOpen"
        assert sealing.batch.open(recipient, [item], *options) == [None]


def test_a_batch_takes_options_for_each_item(sealing):
    key, senders = sealing.ExchangeKey.generate(), [sealing.ExchangeKey.generate() for _ in "abc"]
    plaintexts, headers = [b"%03d" % i for i in range(70)], [b"%d" % i for i in range(70)]
    publics = [senders[i % 3].public_key() for i in range(70)]
    sealed = [
        sealing.seal(key.public_key(), plaintexts[i], aad=headers[i], sender=senders[i % 3])
        for i in range(70)
    ]
    sealed[3], headers[32], publics[69] = sealed[4], b"", publics[68]
    expected = [None if i in (3, 32, 69) else text for i, text in enumerate(plaintexts)]
    rows = np.frombuffer(b"".join(sealed), np.uint8).reshape(70, -1)
    for items, each in [
        (sealed, publics),
        (rows, b"".join(publics)),
        map(pa.array, (sealed, publics)),
    ]:
        opened = sealing.batch.open(key, items, aad=headers, sender=each)
        assert opened == expected
    with pytest.raises(TypeError, match="no truth value"):
        bool(opened)
    with pytest.raises(ValueError, match="has 70 items and the next has 69"):
        sealing.batch.open(key, sealed, sender=publics[1:])
    assert sealing.batch.open(key, []) == []


def test_a_missing_sender_is_not_the_base_mode(sealing):
    key = sealing.ExchangeKey.generate()
    anonymous = sealing.seal(key.public_key(), b"")
    assert sealing.batch.open(key, [anonymous]) == [b""]
    for senders in ([b""], pa.array([None], pa.binary())):
        assert sealing.batch.open(key, [anonymous], sender=senders) == [None]
    with pytest.raises(TypeError, match="item 0"):
        sealing.batch.open(key, [anonymous], sender=[None])
    with pytest.raises(InvalidInputError, match="expected 32 bytes"):
        key.open(anonymous, sender=b"")


def test_frames_open_once_and_in_order(sealing):
    key = sealing.ExchangeKey.generate()
    sealer = sealing.sealer(key.public_key())
    frames, opener = [sealer.seal(b"%d" % i) for i in range(3)], key.opener(sealer.enc())
    assert opener.open(frames[0]) == b"0"
    for wrong in (frames[0], frames[2], b""):
        with pytest.raises(CannotOpenError):
            opener.open(wrong)
    assert (sealer.next_number(), opener.next_number()) == (3, 1)
    assert (opener.open_numbered(2, frames[2]), opener.open(frames[1])) == (b"2", b"1")
    assert sealer.export(b"a", 32) == opener.export(b"a", 32) != opener.export(b"b", 32)
    for context in (sealer, opener):
        assert repr(context).endswith("(<redacted>)")
        for length in (255 * 32 + 1, 1 << 60):
            with pytest.raises(oddcurve.Error) as caught:
                context.export(b"", length)
            assert caught.value.code == "TooLong"
        for duplicate in (copy.copy, copy.deepcopy, pickle.dumps):
            with pytest.raises(TypeError, match="cannot copy or pickle"):
                duplicate(context)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_cannot_reuse_a_number():
    sealer = jq255e.sealer(jq255e.ExchangeKey.generate().public_key())
    if (child := os.fork()) == 0:
        try:
            sealer.seal(b"")
        except RuntimeError:
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    assert len(sealer.seal(b"")) == 16


def test_mistakes_with_keys(sealing):
    key = sealing.ExchangeKey.generate()
    for call in (lambda to: sealing.seal(to, b""), sealing.sealer):
        for recipient in (bytes(32), bytes(31)):
            with pytest.raises(InvalidInputError):
                call(recipient)
        with pytest.raises(TypeError):
            call(key)
    for sender in (key.public_key(), do255e.ExchangeKey.generate()):
        with pytest.raises(TypeError):
            sealing.seal(key.public_key(), b"", sender=sender)
    with pytest.raises(TypeError):
        key.open(bytes(48), sender=key)
    assert not hasattr(do255e, "seal") and not hasattr(p224.ExchangeKey, "open")
