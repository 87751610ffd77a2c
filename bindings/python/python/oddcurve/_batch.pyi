"""The batch calls that several schemes share. A key must be of the module's own scheme."""

from collections.abc import Iterable
from typing import Any, TypeVar

from typing_extensions import Buffer

from ._options import HashName
from ._shapes import (
    DoubleOddVerifier,
    Element,
    ExchangeKey,
    Items,
    ItemsOr,
    PreparedKey,
    Scalar,
    SigningKey,
)

__all__ = [
    "exchange",
    "hash_with_domain",
    "invert",
    "mul",
    "sign",
    "verify",
    "verify_all",
    "verify_prepared",
]

_Scalar = TypeVar("_Scalar", bound=Scalar)

def sign(
    key: SigningKey[Any],
    messages: Items,
    *,
    raw: bool = False,
    prehashed: HashName | None = None,
    seed: Buffer | None = None,
) -> list[bytes]: ...
def verify(
    keys: DoubleOddVerifier | ItemsOr[DoubleOddVerifier],
    messages: Items,
    signatures: Items,
    *,
    raw: bool = False,
    prehashed: HashName | None = None,
) -> list[bool]: ...
def verify_all(
    keys: DoubleOddVerifier | ItemsOr[DoubleOddVerifier],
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
def invert(scalars: Iterable[_Scalar | int]) -> list[_Scalar]: ...
def mul(k: Scalar | int, elements: ItemsOr[Element[Any]]) -> list[bytes | None]: ...
def hash_with_domain(domain: Buffer, items: Items) -> list[bytes]: ...
