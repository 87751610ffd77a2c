"""The columns of a batch as key objects, NumPy slices and Arrow arrays."""

import struct
import tracemalloc

import numpy as np
import pyarrow as pa
import pytest
from oddcurve import InvalidInputError, jq255e, jq255s
from oddcurve.jq255e import batch

# Arrow's views hold an item of up to 12 bytes themselves.
MESSAGES = [(b"%d" % i) * (i % 14) for i in range(70)]
KEY = jq255e.SigningKey.generate()
PUBLIC = KEY.verifying_key()


def signed(messages):
    """Keys, messages and signatures of which one is wrong, and the verdicts."""
    signatures = [KEY.sign(message) for message in messages]
    signatures[37] = signatures[38]
    return [bytes(PUBLIC)] * 70, messages, signatures, [i != 37 for i in range(70)]


def test_key_objects(signing):
    keys = [signing.SigningKey.generate() for _ in range(3)]
    signatures = [keys[i % 3].sign(data) for i, data in enumerate(MESSAGES)]
    first, second, third = (key.verifying_key() for key in keys)
    mixed = ([first, second.prepare(), bytes(third)] * 24)[:70]
    assert signing.batch.verify(mixed, MESSAGES, signatures) == [True] * 70
    assert signing.batch.verify_all(np.array(mixed, object), MESSAGES, signatures) is None
    assert signing.batch.verify(second, MESSAGES, signatures) == [i % 3 == 1 for i in range(70)]
    with pytest.raises(TypeError, match="^item 0: .*SigningKey"):
        signing.batch.verify(keys[:1], [b""], signatures[:1])


def test_a_key_of_another_scheme_is_no_key():
    with pytest.raises(TypeError, match="^item 0: .*jq255e.VerifyingKey"):
        jq255s.batch.verify([PUBLIC], [b""], [KEY.sign(b"")])


def test_slices_of_a_numpy_table():
    *columns, verdicts = signed([b"%03d" % i for i in range(70)])
    records = b"".join(b"".join(row) for row in zip(*columns, strict=True))
    table = np.frombuffer(records, np.uint8).reshape(70, 83)
    spaced = np.repeat(table, 2, axis=1)[:, ::2]
    mirrored = table[:, ::-1].copy()[:, ::-1]
    for rows in (slice(None), slice(1, None, 3), slice(None, None, -1), slice(0)):
        for whole in (table, np.asfortranarray(table), spaced, mirrored):
            part = whole[rows]
            assert batch.verify(part[:, :32], part[:, 32:35], part[:, 35:]) == verdicts[rows]

    for kinds in ([("u1", 32), ("u1", 3), ("u1", 48)], ["V32", "V3", "V48"], ["S32", "V3", "S48"]):
        fields = np.frombuffer(records, list(zip("kms", kinds, strict=True)))
        assert batch.verify(fields["k"], fields["m"], fields["s"]) == verdicts

    same = np.broadcast_to(table[0, :32], (70, 32))
    flat = np.repeat(table[:, 35:].ravel(), 2)[::2]
    assert batch.verify(same, table[:, 32:35], flat) == verdicts
    assert batch.sign(KEY, table[:, :0]) == [KEY.sign(b"")] * 70
    with pytest.raises(TypeError, match="hold single bytes"):
        batch.sign(KEY, table.astype(np.uint16))


@pytest.mark.parametrize("kind", [pa.binary(), pa.large_binary(), pa.binary_view()], ids=str)
def test_arrow_arrays(kind):
    keys, messages, signatures, verdicts = signed(MESSAGES)
    # Items 0 and 14 sign the empty message, which a null is not.
    messages = [None if i in (14, 33) else message for i, message in enumerate(messages)]
    signatures[69] = keys[9] = None
    verdicts = [good and i not in (9, 14, 33, 69) for i, good in enumerate(verdicts)]
    arrays = pa.array(keys, pa.binary(32)), pa.array(messages, kind), pa.array(signatures, kind)
    assert batch.verify(*arrays) == verdicts
    for rows in (slice(3, 60), slice(13, 15), slice(70, 70)):
        assert batch.verify(*(array[rows] for array in arrays)) == verdicts[rows]
    chunked = [
        pa.chunked_array([a[:cut], a[:0], a[cut:]])
        for cut, a in zip((5, 33, 70), arrays, strict=True)
    ]
    assert batch.verify(*chunked) == verdicts
    assert batch.verify(pa.array(keys).dictionary_encode(), *arrays[1:]) == verdicts

    with pytest.raises(InvalidInputError, match="^item 14: it is null") as caught:
        batch.sign(KEY, arrays[1])
    assert (caught.value.code, caught.value.index) == ("Null", 14)


def test_other_arrow_types():
    assert batch.sign(KEY, pa.array(["été"])) == [KEY.sign("été".encode())]
    assert batch.sign(KEY, pa.array([b"a" * 16], pa.uuid())) == [KEY.sign(b"a" * 16)]
    assert batch.sign(KEY, pa.chunked_array([], pa.binary())) == []
    assert batch.verify(PUBLIC, pa.nulls(1), [KEY.sign(b"")]) == [False]
    with pytest.raises(TypeError, match="Arrow array of byte strings, not of int64"):
        batch.sign(KEY, pa.array([1]))


def test_a_damaged_arrow_array_leads_nowhere():
    offsets = bytearray(struct.pack("5i", 0, 1, 2, 3, 4))
    messages = pa.Array.from_buffers(pa.binary(), 4, [None, *map(pa.py_buffer, (offsets, b"abcd"))])
    signatures = batch.sign(KEY, messages)
    for wrong in (-1, 1 << 30):
        offsets[8:12] = struct.pack("i", wrong)
        assert batch.verify(PUBLIC, messages, signatures) == [True, False, False, True]


def test_no_object_is_made_for_an_item():
    table = np.zeros((20_000, 100), np.uint8)
    array = pa.array([bytes(100)] * len(table))
    for column in (table[:, 10:], array):
        batch.verify(PUBLIC, column[:1], [b""])
        tracemalloc.start()
        batch.verify(PUBLIC, column, column)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        # The list of verdicts has a pointer for each, and some room to grow.
        assert peak < 24 * len(table)
