"""Takes pyarrow's arrays apart into buffers, for the extension's arrow.rs."""

import sys
from typing import Any, Literal, NamedTuple


class Part(NamedTuple):
    """One array. Its buffers start at its first item, but for `first_bit` bits of `validity`."""

    length: int
    layout: Literal["fixed", "offsets", "views"]
    width: int
    validity: memoryview | None
    first_bit: int
    places: memoryview
    data: list[memoryview]


def parts(column: Any) -> list[Part] | None:
    """None unless `column` is an array or a chunked array. If it is, pyarrow has been imported."""
    pa: Any = sys.modules.get("pyarrow")
    if pa is None or not isinstance(column, pa.Array | pa.ChunkedArray):
        return None
    arrays = column.chunks if isinstance(column, pa.ChunkedArray) else [column]
    return [_part(pa, array) for array in arrays]


def _part(pa: Any, array: Any) -> Part:
    kind, start, length = array.type, array.offset, len(array)
    if isinstance(array, pa.ExtensionArray):
        return _part(pa, array.storage)
    if isinstance(array, pa.DictionaryArray):
        return _part(pa, array.dictionary_decode())
    if isinstance(array, pa.NullArray):
        return _part(pa, array.cast(pa.binary()))

    bits, *buffers = array.buffers()
    validity = None if bits is None else memoryview(bits)[start // 8 : (start + length + 7) // 8]
    first, *rest = [memoryview(b"" if buffer is None else buffer) for buffer in buffers or [None]]

    def part(layout: Any, width: int, places: Any, data: Any) -> Part:
        return Part(length, layout, width, validity, start % 8, places, data)

    if pa.types.is_fixed_size_binary(kind):
        return part("fixed", kind.byte_width, b"", [first[start * kind.byte_width :]])
    if str(kind) in ("binary", "string", "large_binary", "large_string"):
        width = 8 if str(kind).startswith("large") else 4
        return part("offsets", width, first[start * width : (start + length + 1) * width], rest)
    if str(kind) in ("binary_view", "string_view"):
        return part("views", 16, first[start * 16 : (start + length) * 16], rest)
    raise TypeError(f"expected an Arrow array of byte strings, not of {kind}")
