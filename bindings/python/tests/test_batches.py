import ast
import os
import pickle
import pprint
import random
import signal
import subprocess
import sys

import numpy as np
import pytest
from oddcurve import BadSignatureError, InvalidInputError, Table, ed25519, jq255e, ristretto255

# More than two chunks, so that the threads take part.
MESSAGES = [b"%03d" % i for i in range(70)]


def spoil(signatures):
    """The signatures with three made bad, each in its own way, and the right verdicts."""
    bad = {3: signatures[4], 32: b"", 69: b"\xff" * len(signatures[0])}
    spoilt = [bad.get(i, signature) for i, signature in enumerate(signatures)]
    return spoilt, [i not in bad for i in range(len(signatures))]


def test_signatures(signing):
    key, batch = signing.SigningKey.generate(), signing.batch
    signatures = batch.sign(key, MESSAGES)
    assert signatures == [key.sign(message) for message in MESSAGES]
    keys = [key.verifying_key().to_bytes()] * len(MESSAGES)
    assert batch.verify_all(keys, MESSAGES, signatures) is None

    spoilt, verdicts = spoil(signatures)
    assert batch.verify(keys, MESSAGES, spoilt) == verdicts
    assert batch.verify_prepared(key.verifying_key().prepare(), MESSAGES, spoilt) == verdicts
    with pytest.raises(BadSignatureError, match="^item 3: "):
        batch.verify_all(keys, MESSAGES, spoilt)
    keys[40] = b"short"
    with pytest.raises(InvalidInputError) as caught:
        batch.verify_all(keys, MESSAGES, signatures)
    assert (caught.value.index, caught.value.code) == (40, "Length")
    assert batch.verify([], [], []) == batch.sign(key, []) == []


def test_a_prepared_key_for_each_item(signing):
    keys = [signing.SigningKey.generate() for _ in Table]
    prepared = [
        key.verifying_key().prepare_with(size) for key, size in zip(keys, Table, strict=True)
    ]
    owners = random.Random(1).choices(range(len(keys)), k=2500)
    messages = [b"%d" % i for i in range(len(owners))]
    signatures = [keys[owner].sign(data) for owner, data in zip(owners, messages, strict=True)]
    signatures, verdicts = spoil(signatures)
    owners[2400], verdicts[2400] = (owners[2400] + 1) % len(keys), False
    verify = signing.batch.verify_prepared
    assert verify((prepared[owner] for owner in owners), messages, signatures) == verdicts
    assert verify([], [], []) == []

    with pytest.raises(ValueError, match="3.*2500"):
        verify(prepared, messages, signatures)
    with pytest.raises(TypeError, match="^key 1: expected .*PreparedKey, not .*VerifyingKey"):
        verify([prepared[0], keys[0].verifying_key()], messages[:2], signatures[:2])
    with pytest.raises(TypeError, match="^expected .*PreparedKey, not .*VerifyingKey"):
        verify(keys[0].verifying_key(), messages, signatures)
    with pytest.raises(TypeError, match="expected Table, not str"):
        keys[0].verifying_key().prepare_with("Small")


def test_a_pickle_keeps_the_size_of_a_table(signing):
    public = signing.SigningKey.generate().verifying_key()
    pickles = [pickle.dumps(public.prepare_with(size)) for size in Table]
    assert [pickle.dumps(pickle.loads(one)) for one in pickles] == pickles
    assert len(set(pickles)) == len(Table)
    assert pickle.dumps(public.prepare()) == pickles[1]


def test_prepared_devices(ibs):
    master, names = ibs.MasterKey.generate(), [b"alice", b"bob"]
    public, keys = master.public_key(), [master.extract(name) for name in names]
    alice = public.prepare_device(names[0], keys[0].sign(b""))
    bob = public.prepare_device_with(Table.SMALL, names[1], keys[1].sign(b""))
    devices = pickle.loads(pickle.dumps([alice, bob]))
    assert [device.identity() for device in devices] == names
    spoilt, verdicts = spoil([keys[i % 2].sign(data) for i, data in enumerate(MESSAGES)])
    each = [devices[i % 2] for i in range(len(MESSAGES))]
    assert ibs.batch.verify_prepared_each(each, MESSAGES, spoilt) == verdicts
    alice.verify(MESSAGES[0], spoilt[0])
    with pytest.raises(BadSignatureError):
        bob.verify(MESSAGES[0], spoilt[0])
    with pytest.raises(InvalidInputError):
        public.prepare_device(b"alice", b"short")


def test_modes(double_odd):
    key, batch = double_odd.SigningKey.generate(), double_odd.batch
    public = key.verifying_key()
    data = bytes(32)
    for mode in ({"raw": True}, {"prehashed": double_odd.HashName.SHA256}):
        signatures = batch.sign(key, [data], **mode)
        assert signatures == [key.sign(data, **mode)]
        assert batch.verify(bytes(public), [data], signatures, **mode) == [True]
        assert batch.verify_prepared(public.prepare(), [data], signatures, **mode) == [True]
        assert batch.verify(bytes(public), [data], signatures) == [False]


def test_seeds(double_odd, ibs):
    user = ibs.MasterKey.generate().extract(b"alice")
    for key, batch in [(double_odd.SigningKey.generate(), double_odd.batch), (user, ibs.batch)]:
        assert batch.sign(key, [b"a"], seed=b"s") == [key.sign(b"a", seed=b"s")] != [key.sign(b"a")]


@pytest.mark.parametrize(
    "mode", [{"context": b"c"}, {"ph": True}, {"prehashed": ed25519.HashName.SHA512}]
)
def test_variants_of_ed25519(mode):
    key, batch = ed25519.SigningKey.generate(), ed25519.batch
    public, messages = key.verifying_key(), [message.ljust(64) for message in MESSAGES]
    signatures = batch.sign(key, messages, **mode)
    assert signatures == [key.sign(message, **mode) for message in messages]
    batch.verify_all(public, messages, signatures, **mode)
    assert not any(batch.verify(public, messages, signatures))
    spoilt, verdicts = spoil(signatures)
    assert batch.verify(public, messages, spoilt, **mode) == verdicts
    assert batch.verify_prepared(public.prepare(), messages, spoilt, **mode) == verdicts
    with pytest.raises(InvalidInputError, match="context"):
        batch.verify([], [], [], context=bytes(256))


def test_identity_based_signatures(ibs):
    master = ibs.MasterKey.generate()
    key, public, names = master.extract(b"alice"), master.public_key(), [b"alice"] * len(MESSAGES)
    signatures = ibs.batch.sign(key, MESSAGES)
    assert signatures == [key.sign(message) for message in MESSAGES]
    ibs.batch.verify_all(public, names, MESSAGES, b"".join(signatures))
    spoilt, verdicts = spoil(signatures)
    names[50], verdicts[50] = b"bob", False
    assert ibs.batch.verify(public, names, MESSAGES, spoilt) == verdicts
    assert ibs.batch.verify_prepared(public.prepare(), names, MESSAGES, spoilt) == verdicts
    with pytest.raises(BadSignatureError, match="^item 3: "):
        ibs.batch.verify_all(public, names, MESSAGES, spoilt)


def test_exchange(exchanging):
    key = exchanging.ExchangeKey.generate()
    peers = [exchanging.ExchangeKey.generate().public_key() for _ in range(40)]
    expected = [key.exchange(peer) for peer in peers]
    bad = [b"", bytes(len(peers[0]))]
    assert exchanging.batch.exchange(key, bad + peers) == [None, None, *expected]


def test_multiplication(group):
    elements = [group.Element.mul_base(i) for i in range(40)]
    expected = [bytes(element * 7) for element in elements]
    assert group.batch.mul(7, [b"\xff" * 32, *map(bytes, elements)]) == [None, *expected]
    assert group.batch.mul(7, elements) == expected


def test_inversion(group):
    scalars = [group.Scalar(i % 100) for i in range(300)]
    assert group.batch.invert(scalars) == [k.invert() for k in scalars]
    assert group.batch.invert(iter([0, 1, -1])) == [0, 1, -1]


def test_hashing_to_ristretto255():
    expected = [bytes(ristretto255.Element.hash_to_group(b"d", item)) for item in MESSAGES]
    assert ristretto255.batch.hash_to_group(b"d", MESSAGES) == expected
    for call in (ristretto255.Element.hash_to_group, ristretto255.Scalar.hash_to_scalar):
        with pytest.raises(InvalidInputError, match="tag is empty"):
            call(b"", b"data")
    with pytest.raises(InvalidInputError, match="tag is empty"):
        ristretto255.batch.hash_to_group(b"", MESSAGES)


def test_hashing(double_odd):
    expected = [bytes(double_odd.Element.hash_with_domain(b"d", item)) for item in MESSAGES]
    assert double_odd.batch.hash_with_domain(b"d", MESSAGES) == expected


def test_derivation():
    expected = bytes(ristretto255.Element.from_uniform_bytes(b"a" * 64))
    assert ristretto255.batch.from_uniform_bytes([b"a", b"a" * 64]) == [None, expected]


def test_every_shape_of_argument():
    key = jq255e.SigningKey.generate()
    signatures = jq255e.batch.sign(key, MESSAGES)
    signatures[5] = signatures[6]
    keys = [bytes(key.verifying_key())] * len(MESSAGES)
    verdicts = [i != 5 for i in range(len(MESSAGES))]

    def rows(items):
        return np.frombuffer(b"".join(items), np.uint8).reshape(len(items), -1)

    for shape in (tuple, iter, rows, lambda x: np.array(x, object), lambda x: map(bytearray, x)):
        assert jq255e.batch.verify(shape(keys), shape(MESSAGES), shape(signatures)) == verdicts
    flat = b"".join(keys), MESSAGES, bytearray().join(signatures)
    assert jq255e.batch.verify(*flat) == verdicts


@pytest.mark.parametrize(
    ("keys", "messages", "error", "text"),
    [
        (bytes(64), [b""], ValueError, "has 2 items and the next has 1"),
        (bytes(32), [b"", b""], ValueError, "has 1 items and the next has 2"),
        (bytes(64), [b"", b""], ValueError, "has 2 items and the next has 1"),
        (bytes(33), [b""], ValueError, "33 bytes are not a whole number of 32-byte items"),
        (bytes(32), b"m", TypeError, "a buffer with a row for each"),
        (bytes(32), "m", TypeError, "not a str"),
        (bytes(32), [None], TypeError, "item 0: "),
        # NumPy pads these with zeros, which may or may not be part of the message.
        (bytes(32), np.array([b"message"]), TypeError, "hold single bytes"),
    ],
)
def test_arguments_that_make_no_batch(keys, messages, error, text):
    with pytest.raises(error, match=text):
        jq255e.batch.verify(keys, messages, bytes(48))


def test_results_that_may_be_failures_have_no_truth_value():
    key, master = jq255e.SigningKey.generate(), jq255e.ibs.MasterKey.generate().public_key()
    other, bad = ed25519.SigningKey.generate().verifying_key(), [b"forged"]
    for results in (
        jq255e.batch.verify(bytes(key.verifying_key()), bad, bad),
        jq255e.batch.verify(MESSAGES, MESSAGES, MESSAGES),
        jq255e.batch.verify([], [], []),
        jq255e.batch.verify_prepared(key.verifying_key().prepare(), bad, bad),
        ed25519.batch.verify(bytes(other), bad, bad),
        ed25519.batch.verify_prepared(other.prepare(), bad, bad),
        jq255e.ibs.batch.verify(master, bad, bad, bad),
        jq255e.ibs.batch.verify_prepared(master.prepare(), bad, bad, bad),
        jq255e.batch.exchange(jq255e.ExchangeKey.generate(), bad),
        jq255e.batch.mul(2, bad),
        ristretto255.batch.from_uniform_bytes(bad),
    ):
        assert isinstance(results, list) and not any(results)
        assert ast.literal_eval(pprint.pformat(results)) == results
        for same in (results, pickle.loads(pickle.dumps(results))):
            with pytest.raises(TypeError, match="no truth value"):
                bool(same)


def test_a_long_batch_keeps_its_order():
    key = jq255e.SigningKey.generate()
    public, count = bytes(key.verifying_key()), 20_000 * os.cpu_count()
    signatures = [b""] * count
    signatures[-3] = key.sign(b"")
    assert jq255e.batch.verify(public * count, [b""] * count, signatures).index(True) == count - 3

    # These are too long to share a chunk.
    messages = [b"a", bytes(1 << 25), b"b"]
    assert jq255e.batch.sign(key, messages) == [key.sign(message) for message in messages]


@pytest.mark.parametrize(
    "call",
    [
        "batch.sign(key, [bytes(4000)] * 2_000_000)",
        "batch.sign(key, [bytes(1 << 22)] * 20_000)",
        "batch.sign(key, [huge])",
        "batch.verify(bytes(key.verifying_key()) * 2, [huge] * 2, key.sign(b'') * 2)",
        "batch.verify(*[itertools.repeat(bytearray(1), 10**8)] * 3)",
    ],
)
def test_a_batch_can_be_interrupted(call):
    """The timers count processor time, so a busy machine changes nothing."""
    program = f"""
import itertools, mmap, signal
from oddcurve.jq255e import SigningKey, batch
key = SigningKey.generate()
huge = mmap.mmap(-1, 1 << 33, mmap.MAP_PRIVATE, mmap.PROT_READ)
signal.signal(signal.SIGVTALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_VIRTUAL, 0.3)
signal.setitimer(signal.ITIMER_PROF, 3)  # Ends the process, long before the batch would end.
try:
    {call}
except KeyboardInterrupt:
    print("interrupted")
"""
    env = {**os.environ, "RAYON_NUM_THREADS": "2"}
    result = subprocess.run(
        [sys.executable, "-c", program], env=env, capture_output=True, text=True, check=False
    )
    assert (result.stdout, result.returncode) == ("interrupted\n", 0), result.stderr


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_batches_work_after_a_fork():
    key = jq255e.SigningKey.generate()
    expected = jq255e.batch.sign(key, MESSAGES)
    if (child := os.fork()) == 0:
        try:
            signal.alarm(120)
            os._exit(jq255e.batch.sign(key, MESSAGES) != expected)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
