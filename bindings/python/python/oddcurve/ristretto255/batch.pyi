from oddcurve._batch import invert, mul
from oddcurve._shapes import Items
from typing_extensions import Buffer

__all__ = ["from_uniform_bytes", "hash_to_group", "invert", "mul"]

def from_uniform_bytes(items: Items) -> list[bytes | None]: ...
def hash_to_group(dst: Buffer, items: Items) -> list[bytes]: ...
