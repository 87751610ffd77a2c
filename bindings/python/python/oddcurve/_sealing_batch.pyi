"""The batch calls of the double-odd schemes that also have sealed messages."""

from typing_extensions import Buffer

from ._batch import *
from ._shapes import Items, SealingKey

__all__ = [
    "exchange",
    "hash_with_domain",
    "invert",
    "mul",
    "open",
    "sign",
    "verify",
    "verify_all",
    "verify_prepared",
]

def open(
    key: SealingKey,
    sealed_items: Items,
    info: Buffer = b"",
    aad: Items = b"",
    sender: Items | None = None,
) -> list[bytes | None]: ...
