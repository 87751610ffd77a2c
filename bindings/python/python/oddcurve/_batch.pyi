"""The batch calls that several schemes share. A key must be of the module's own scheme."""

from collections.abc import Iterable
from typing import Any

from typing_extensions import Buffer

from ._options import HashName
from ._shapes import ExchangeKey, Items, PreparedKey, Scalar, SigningKey

__all__ = ["exchange", "hash_with_domain", "mul", "sign", "verify", "verify_all", "verify_prepared"]

def sign(
    key: SigningKey[Any], messages: Items, *, raw: bool = False, prehashed: HashName | None = None
) -> list[bytes]: ...
def verify(
    keys: Items,
    messages: Items,
    signatures: Items,
    *,
    raw: bool = False,
    prehashed: HashName | None = None,
) -> list[bool]: ...
def verify_all(
    keys: Items,
    messages: Items,
    signatures: Items,
    *,
    raw: bool = False,
    prehashed: HashName | None = None,
) -> None: ...
def verify_prepared(
    key: PreparedKey[Any] | Iterable[PreparedKey[Any]],
    messages: Items,
    signatures: Items,
    *,
    raw: bool = False,
    prehashed: HashName | None = None,
) -> list[bool]: ...
def exchange(key: ExchangeKey, peers: Items) -> list[bytes | None]: ...
def mul(k: Scalar | int, elements: Items) -> list[bytes | None]: ...
def hash_with_domain(domain: Buffer, items: Items) -> list[bytes]: ...
