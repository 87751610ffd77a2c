from collections.abc import Iterable

from oddcurve._shapes import Ed25519Verifier, Items, ItemsOr
from typing_extensions import Buffer

from . import HashName, PreparedKey, Rules, SigningKey

__all__ = ["sign", "verify", "verify_all", "verify_prepared"]

def sign(
    key: SigningKey,
    messages: Items,
    *,
    context: Buffer | None = None,
    ph: bool = False,
    prehashed: HashName | None = None,
) -> list[bytes]: ...
def verify(
    keys: Ed25519Verifier | ItemsOr[Ed25519Verifier],
    messages: Items,
    signatures: Items,
    *,
    context: Buffer | None = None,
    ph: bool = False,
    prehashed: HashName | None = None,
    rules: Rules | None = None,
) -> list[bool]: ...
def verify_all(
    keys: Ed25519Verifier | ItemsOr[Ed25519Verifier],
    messages: Items,
    signatures: Items,
    *,
    context: Buffer | None = None,
    ph: bool = False,
    prehashed: HashName | None = None,
    rules: Rules | None = None,
) -> None: ...
def verify_prepared(
    key: PreparedKey | Iterable[PreparedKey],
    messages: Items,
    signatures: Items,
    *,
    context: Buffer | None = None,
    ph: bool = False,
    prehashed: HashName | None = None,
    rules: Rules | None = None,
) -> list[bool]: ...
